"""Puzzles without a tuned solver at their judges' limits, and Live on the bundled levels. `solvers.py` runs these."""

import numpy as np

import editor
from editor.engine import compiler
from editor.engine.jobs import finish
from editor.kit import flood_kernels
from editor.kit.search import why_not_posed
from editor.locations import bundled
from editor.puzzles import PUZZLES, judge_named
from tests.benchmarks.shapes import peak_mebibytes
from tests.benchmarks.solver_boards import EMPTY, WALL, crate, level_of, spiral, toll_road
from tests.benchmarks.timing import timed

PURIFIER = (24, 0), (25, 0)


def blank(puzzle, side, pieces=(), **rules):
    return level_of(puzzle, np.full((side, side), EMPTY), pieces, **rules)


def drawn(puzzle, side, symbols, pieces=(), seed=0):
    return level_of(puzzle, np.random.default_rng(seed).choice(list(symbols.encode()), (side, side)), pieces)


def numbered(level, lowest, highest):
    return level.with_numbers(np.random.default_rng(0).integers(lowest, highest + 1, level.shape))


def chessboard(side):
    return np.indices((side, side)).sum(axis=0) % 2 == 0


def islets(side):
    return level_of("islands", np.where(chessboard(side), ord("L"), EMPTY))


def town():
    grid = np.full(2500, EMPTY)
    grid[np.random.default_rng(0).choice(2500, 113, replace=False)] = list(b"H" * 100 + b"C" * 13)
    return level_of("shops", grid.reshape(50, 50), keep=7)


def valley():
    """A 0 spreads down a corridor of ones, a cell a day."""
    people = np.where(spiral(50)[0] == WALL, 100, 1)
    people[0, 0] = 0
    return blank("borders", 50, low=1, high=1).with_numbers(people)


def free_ends(level):
    return level.with_cells({(0, 0): 0, (level.height - 1, level.width - 1): 0})


def slow_boards():
    """For each judge, legal boards of its largest size that are built to be slow."""
    ice = np.pad(np.full((100, 100), 10), 100)
    room = level_of("vacuum", np.pad(np.full((48, 48), EMPTY), 1, constant_values=WALL))
    orchard = blank("snake", 100, {"S": (0, 0)}).with_cells({(99, column): "A" for column in range(100)})
    hall = numbered(blank("runners", 10, {"E": (9, 9)}, seconds=100), 9, 9).with_cells({(9, 9): 0, (0, 0): 0})
    return {
        "boj2667": [islets(25)],
        "boj1012": [islets(50)],
        "boj4963": [islets(50).with_rules({"diagonals": 1})],
        "boj2468": [numbered(blank("highground", 100), 1, 100)],
        "boj2573": [blank("iceberg", 300).with_numbers(ice)],
        "programmers159993": [blank("lever", 100, {"S": (0, 0), "L": (-1, -1), "E": (0, 1)})],
        "boj4485": [toll_road(125, 0, free) for free in (0.1, 0.6)],
        "swea1249": [free_ends(toll_road(100, 0, free)) for free in (0.1, 0.6)],
        "programmers42898": [blank("schoolrun", 100, {"H": (0, 0), "S": (-1, -1)})],
        "boj15686": [town()],
        "programmers17679": [drawn("blocks", 30, "AB", seed=seed) for seed in range(20)],
        "boj16236": [drawn("shark", 20, fish, {"S": (9, 9)}) for fish in ("1", "1112345")],
        "boj16234": [valley()],
        "boj14503": [room.with_pieces("V", [(24, 24)])],
        "boj3190": [orchard.with_entries("turns", [(99 * turn, "D") for turn in range(1, 101)])],
        "boj17144": [numbered(blank("dust", 50, seconds=1000), 0, 1000).with_cells(dict.fromkeys(PURIFIER, "P"))],
        "codetree-maze-runner": [hall.with_pieces("R", [(0, 0)] * 10)],
        "boj7576": [
            crate(1000, 0, 0.2),
            level_of("tomatoes", spiral(1000)[0], {"R": (0, 0)}),
            level_of("tomatoes", np.where(chessboard(1000), ord("R"), EMPTY)),
        ],
    }


def at_the_limits():
    """Run it in a new process. The peak only rises, so each row's includes those above it."""
    compiler.start(flood_kernels).wait()
    print("| Judge | Puzzle | Slowest board's answer | Time | Process peak |")
    print("|---|---|--:|--:|--:|")
    for name, levels in slow_boards().items():
        puzzle, judge = judge_named(name)
        for level in levels:
            assert (objection := why_not_posed(puzzle, judge, level)) is None, f"{name}: {objection}"
        solves = [timed(lambda level, name=name: editor.solve(level, judge=name), level, 2) for level in levels]
        (result, took), peak = max(solves, key=lambda solve: solve[1]), peak_mebibytes()
        best = "none" if result.best is None else f"{result.best:{',' if result.best < 10**9 else '.1e'}}"
        print(f"| `{name}` | {puzzle.name} | {best} | {took:,.1f} ms | {peak:.0f} MiB |", flush=True)
    print(flush=True)


def live():
    from editor.ui.solve.solving import answering

    print("| Live, without Numba | Levels | Median | Slowest |\n|---|--:|--:|--:|")
    for puzzle in PUZZLES.values():
        levels = [editor.load(file) for file in sorted((bundled("levels") / puzzle.id).glob("*.grid"))]
        times = [timed(lambda level: finish(answering(level)), level, 3)[1] for level in levels]
        print(f"| {puzzle.name} | {len(times)} | {np.median(times):.1f} ms | {max(times):.1f} ms |", flush=True)
    print(flush=True)
