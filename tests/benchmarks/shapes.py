"""The solvers on shapes that hurt, at ten times the cells, and on first use. Each row is a process of its own."""

import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil

from editor.engine import compiler
from editor.engine.jobs import finish
from editor.kit.search import search
from editor.puzzles import PUZZLES
from tests.benchmarks import solver_boards as boards
from tests.benchmarks.timing import clock


def corridor_box(grid, end, blue_falls=False):
    """Red runs the corridor. Blue is walled in, or else starts beside the hole."""
    grid = np.pad(grid, ((0, 2), (0, 0)), constant_values=boards.WALL)
    return boards.box(grid, (0, 0), (end[0] + 1, end[1]) if blue_falls else (-1, -1), end)


# Each is made from a side; the smaller side has a tenth of the cells.
SHAPES = {
    "Race Track, 20% walls": lambda side: boards.random_track(side, 0),
    "Race Track, empty": lambda side: boards.track(boards.scattered_walls(side, 0, 0)),
    "Race Track, maze": lambda side: boards.track(boards.maze(side - 1)),
    "Race Track, spiral": lambda side: boards.track(*boards.spiral(side)),
    "Race Track, stairs": lambda side: boards.track(*boards.stairs(side)),
    "Two Candies, 20% walls": lambda side: boards.random_box(side, 1),
    "Two Candies, empty": lambda side: boards.random_box(side, 0, 0),
    "Two Candies, maze": lambda side: boards.box(boards.maze(side - 1), (0, 0), (0, -1), (-1, -1)),
    "Two Candies, spiral": lambda side: corridor_box(*boards.spiral(side - 2)),
    "Two Candies, stairs": lambda side: corridor_box(*boards.stairs(side - 2)),
    "Two Candies, stairs where blue falls": lambda side: corridor_box(*boards.stairs(side - 2), blue_falls=True),
    "Two Candies, no solution, 20% walls": boards.hopeless_box,
    "Two Candies, no solution, 30% walls": lambda side: boards.hopeless_box(side, 1, 0.3),
    "Surveillance, 10% people": lambda side: boards.just_enough(boards.hall(side, side * side // 10)),
    "Surveillance, 3% people": lambda side: boards.just_enough(boards.hall(side, side * side * 3 // 100)),
    "Surveillance, every line crosses": lambda side: boards.just_enough(boards.lattice(side)),
    "Surveillance, long chains": lambda side: boards.just_enough(boards.chains(side)),
}


def peak_mebibytes():
    if sys.platform == "linux":  # getrusage would count the parent's peak too
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 2**10
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def measure(level):
    """One search: its answer, its time, its longest stretch without a yield, and the memory that it added."""
    puzzle = PUZZLES[level.puzzle]
    compiler.start(puzzle.parts.kernels).wait()
    finish(search(puzzle, puzzle.new_level()))
    before, moments = peak_mebibytes(), [clock()]
    outcome = finish(search(puzzle, level), lambda _: moments.append(clock()))
    moments.append(clock())
    gap = max(later - earlier for earlier, later in pairwise(moments))
    answer = f"{outcome.best:,}" if outcome.solved else f"`{outcome.code}`"
    return answer, (moments[-1] - moments[0]) * 1000, gap * 1000, peak_mebibytes() - before, peak_mebibytes()


def prepare(puzzle, home, as_window):
    """The seconds that the kernels take to get ready, and the longest that they keep another thread waiting."""
    os.environ["GRIDWRIGHT_HOME"] = home
    if as_window:
        compiler.keep_pauses_short()
    start = last = clock()
    done, longest = compiler.start(PUZZLES[puzzle].parts.kernels), 0
    while not done.is_set():
        done.wait(0.001)
        longest, last = max(longest, clock() - last), clock()
    return clock() - start, longest * 1000, peak_mebibytes()


def apart(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        print("| Preparing | First time | From the cache | Longest hold on the GIL | With `keep_pauses_short` |")
        print("|---|--:|--:|--:|--:|")
        for puzzle in (each for each in PUZZLES.values() if each.parts.kernels):
            first, cached = (apart(prepare, puzzle.id, home, False) for _ in range(2))
            window = apart(prepare, puzzle.id, f"{home}/window", True)
            print(
                f"| {puzzle.name} | {first[0]:.1f} s | {cached[0]:.1f} s | {first[1]:.0f} ms, peak {first[2]:.0f} MiB "
                f"| {window[1]:.0f} ms, peak {window[2]:.0f} MiB |",
                flush=True,
            )
        os.environ["GRIDWRIGHT_HOME"] = home
        print("\n| Shape | Best | Time: a tenth → largest | Memory added | Process peak | Longest slice |")
        print("|---|--:|--:|--:|--:|--:|")
        for name, make in SHAPES.items():
            sides = (81, 256) if name.startswith("Two Candies") else (324, 1024)
            small, (answer, took, gap, added, peak) = (apart(measure, make(side)) for side in sides)
            print(
                f"| {name} | {answer} | {small[1]:,.1f} → {took:,.1f} ms | {small[3]:.0f} → {added:.0f} MiB "
                f"| {peak:.0f} MiB | {gap:.0f} ms |",
                flush=True,
            )


if __name__ == "__main__":
    main()
