"""The solvers beside their peers, in one process and with equal answers. `docs/figures.md` has the method.

In Tomatoes, cells that would never ripen are made vacant. The heaps stop at the finish. `ndimage.label` only counts the
islands, while we also list their sizes; and our Fire Escape floods the whole board, for the replay to check the route.
"""

import random
import statistics
import subprocess
import sys
import tempfile

import editor
from editor.engine import compiler
from editor.kit import flood_kernels
from editor.locations import bundled
from editor.puzzles import PUZZLES
from tests.benchmarks import solver_boards as boards
from tests.benchmarks import solver_limits as limits
from tests.benchmarks import solver_peers as peers
from tests.benchmarks.timing import timed

BOXES = 200


def race(level, peer, runs=3):
    """The answer, our time and the peer's."""
    result, ours = timed(editor.solve, level, runs)
    answer, theirs = timed(peer, level, runs)
    if answer != (result.best if result.status == "solved" else -1):
        sys.exit(f"The answers differ on a {level.puzzle} board: {result.status} {result.best}, and {answer}.")
    return answer, ours, theirs


def row(work, peer, races, summary=statistics.median):
    ours, theirs = (summary([times[side] for times in races]) for side in (1, 2))
    print(f"| {work} | {peer} | {ours:,.1f} ms | {theirs:,.1f} ms | {theirs / ours:,.1f}× |", flush=True)


def large_boards(cpp):
    cpp_racetrack, cpp_candies = cpp["racetrack"], cpp["candies"]
    print("| Work | Peer | Ours | Peer's | Faster by |\n|---|---|--:|--:|--:|")
    tracks = [boards.random_track(1024, seed) for seed in range(3)]
    for name, peer in (("C++ heap", cpp_racetrack), ("SciPy", peers.scipy_racetrack)):
        races = [race(track, peer) for track in tracks]
        assert all(answer > 0 for answer, _, _ in races)
        row("Race Track 1024×1024, median of 3", name, races)

    races = [race(boards.random_box(128, seed), cpp_candies, runs=2) for seed in range(BOXES)]
    won, lost = [times for times in races if times[0] > 0], [times for times in races if times[0] < 0]
    row(f"Two Candies 128×128, median of {len(won)} solvable", "C++ bitmap", won)
    row("The same, total", "C++ bitmap", won, summary=sum)
    ratios = [theirs / ours for _, ours, theirs in won]
    own = statistics.median(ratios)
    print(f"| The same, median of each board's own ratio | C++ bitmap | | | {own:.1f}× |")
    row(f"Two Candies 128×128, total of {len(lost)} unsolvable", "C++ bitmap", lost, sum)
    races = [race(boards.hopeless_box(128, seed), cpp_candies, runs=2) for seed in range(3)]
    row("Total of 3 built so that every pair must be searched", "C++ bitmap", races, sum)

    halls = [boards.just_enough(boards.hall(1024, 111_000, seed)) for seed in range(5)]
    races = [race(hall, peers.scipy_surveillance, runs=5) for hall in halls]
    row("Surveillance 1024×1024, 100,000 people, median of 5", "NumPy and SciPy", races)

    for breaks, density in ((1, 0.2), (10, 0.35)):
        races = [race(boards.random_maze(1000, breaks, density, seed), cpp["maze"]) for seed in range(5)]
        row(f"Maze 1000×1000, `breaks` {breaks}, {density:.0%} walls, median of 5", "C++ queue", races)
    races = [race(boards.burning_hall(1000, 1 + seed, seed), cpp["fire"], runs=5) for seed in range(9)]
    row("Fire Escape 1000×1000, 1 to 9 fires, median of 9", "C++ queue", races)

    for vacant in (0, 0.2):
        races = [race(boards.crate(1000, seed, vacant), cpp["tomatoes"], runs=5) for seed in range(5)]
        row(f"Tomatoes 1000×1000, 20 ripe, {vacant:.0%} vacant, median of 5", "C++ queue", races)
    for free, tolls in ((0.1, "tolls 0 to 9"), (0.6, "60% of tolls 0")):
        races = [race(boards.toll_road(1000, seed, free), cpp["toll"]) for seed in range(3)]
        row(f"Toll Road 1000×1000, {tolls}, median of 3", "C++ heap", races)
    races = [race(boards.archipelago(1000, seed), peers.scipy_islands, runs=5) for seed in range(5)]
    row("Islands 1000×1000, half land, median of 5", "`ndimage.label`", races)


def relatives_at_judge_size(cpp):
    cases = {
        "Ricochet 100×100": (boards.random_rink, 100),
        "Long Robot 100×100": (boards.random_yard, 100),
        "Laboratory 8×8": (boards.random_laboratory, 8),
        "Cameras 8×8": (boards.random_office, 8),
    }
    print("| 200 boards, without Numba | Ours: median | Slowest | C++: median | Slowest |")
    print("|---|--:|--:|--:|--:|")
    for name, (make, side) in cases.items():
        _, ours, theirs = zip(
            *(race(level := make(side, seed), cpp[level.puzzle], 2) for seed in range(200)), strict=True
        )
        times = " | ".join(f"{pick(each):.1f} ms" for each in (ours, theirs) for pick in (statistics.median, max))
        print(f"| {name} | {times} |", flush=True)
    print()


def slowest_small(starts, symbols, steps=1500):
    """Climb from the slowest of some boards, keeping each change of a cell that makes it slower still."""
    rng, judge = random.Random(0), PUZZLES[starts[0].puzzle].judges[0]
    level = max((start for start in starts if not judge.objection(start)), key=lambda x: timed(editor.solve, x, 2)[1])
    for _ in range(steps):
        cell = rng.randrange(level.height), rng.randrange(level.width)
        changed = level.with_cells({cell: rng.choice(symbols)})
        if level.at(cell) in symbols and changed != level and not judge.objection(changed):
            level = max((level, changed), key=lambda x: timed(editor.solve, x, 2)[1])
    return timed(editor.solve, level, 5)[1]


def small_boards():
    library = [editor.load(file) for file in sorted((bundled("levels") / "candies").glob("*.grid"))]
    cases = {
        "Two Candies 10×10": (library + [boards.random_box(10, seed) for seed in range(1000)], ".#"),
        "Race Track 25×25": ([boards.random_track(25, seed) for seed in range(100)], ".#"),
        "Surveillance 6×6": ([boards.hall(6, 9, seed) for seed in range(300)], ".TS"),
    }
    print("| Slowest judge-size board found, without Numba | Time |\n|---|--:|")
    for name, case in cases.items():
        took = slowest_small(*case)
        print(f"| {name} | {took:.1f} ms |", flush=True)
    assert "numba" not in sys.modules
    print()


def apart(function):
    """In a process of its own, which has neither the peers nor anything compiled."""
    subprocess.run([sys.executable, "-c", f"import {function.__module__} as it; it.{function.__name__}()"], check=True)


def main():
    apart(limits.live)
    apart(limits.at_the_limits)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cpp = peers.build_cpp(folder)
        relatives_at_judge_size(cpp)
        small_boards()
        for kernels in filter(None, (flood_kernels, *(puzzle.parts.kernels for puzzle in PUZZLES.values()))):
            compiler.start(kernels).wait()
        if "numba" not in sys.modules:
            sys.exit("The rest of this benchmark needs Numba.")
        large_boards(cpp)


if __name__ == "__main__":
    main()
