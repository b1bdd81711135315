"""The design tools' times. The full run takes about seven minutes; `--quick` about one."""

import statistics
import sys
import time
from random import Random

import editor
from editor.design.counting import count_solutions
from editor.design.generator import generate
from editor.design.whatif import what_if
from editor.engine.jobs import finish
from editor.engine.kernels import prepared
from editor.kit.search import search
from editor.locations import bundled
from editor.puzzles import PUZZLES
from editor.puzzles.candies import annealing_kernels

JUDGE_SIZES = {"candies": (10, 10), "racetrack": (25, 25), "surveillance": (6, 6)}
HARDEST_BOX = bundled("levels") / "candies" / "hardest-box.grid"


def timed(job):
    start = time.perf_counter()
    return finish(job), time.perf_counter() - start


def judge_size_boards(puzzle):
    """Built without a search, so that nothing is compiled yet: 20 scattered boards and the hardest kind."""
    blank, design = PUZZLES[puzzle].new_level(JUDGE_SIZES[puzzle]), PUZZLES[puzzle].design()
    hard = editor.load(HARDEST_BOX) if puzzle == "candies" else design.construct(blank, 1.0, Random(0))
    return [*(design.scatter(blank, Random(seed)) for seed in range(20)), hard]


def main(quick):
    print("| Work | Result |\n|---|---|")
    for puzzle, (height, width) in JUDGE_SIZES.items():
        boards = judge_size_boards(puzzle)
        mapping = max(timed(what_if(board))[1] for board in boards)
        counting = max(timed(count_solutions(board, finish(search(PUZZLES[puzzle], board))))[1] for board in boards)
        name = f"{PUZZLES[puzzle].name}, {height}×{width}"
        print(f"| {name}, slowest of 21 boards, not compiled | what-if map {mapping:.2f} s, count {counting:.3f} s |")

    for kernels in (annealing_kernels, *filter(None, (puzzle.parts.kernels for puzzle in PUZZLES.values()))):
        finish(prepared(kernels))
    seeds, seconds = range(10), 3 if quick else 30
    runs = [timed(generate("candies", (10, 10), target=n, seed=s, seconds=30)) for n in range(1, 31) for s in seeds]
    times = [taken for _, taken in runs]
    print(
        f"| Two Candies, 10×10, each `--target` from 1 to 30, 10 seeds | {sum(made.reached for made, _ in runs)} of"
        f" {len(runs)} reached; median {statistics.median(times):.2f} s, slowest {max(times):.2f} s |",
        flush=True,
    )
    for puzzle, size in JUDGE_SIZES.items():
        chosen = seeds if puzzle == "candies" else seeds[:1]
        bests = sorted(finish(generate(puzzle, size, target=None, seed=seed, seconds=seconds)).best for seed in chosen)
        result = str(PUZZLES[puzzle].measure(bests[0]))
        if puzzle == "candies":
            result = f"85 tilts or more on {sum(best >= 85 for best in bests)} seeds of 10: {str(bests)[1:-1]}"
        print(f"| {PUZZLES[puzzle].name}, {size[0]}×{size[1]}, `--hardest`, {seconds} s | {result} |", flush=True)


if __name__ == "__main__":
    main("--quick" in sys.argv)
