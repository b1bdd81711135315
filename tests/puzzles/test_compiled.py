"""Kernels give the same outcome plain, compiled, and switched at any slice; and large boards get right answers."""

import random

import numpy as np
import pytest

from editor.engine import compiler, kernels
from editor.engine.jobs import finish
from editor.kit.search import search
from editor.puzzles import PUZZLES, puzzle_of
from tests import boards, brute
from tests.benchmarks import solver_boards as shapes

pytest.importorskip("numba")
COMPILED = [puzzle.id for puzzle in PUZZLES.values() if puzzle.parts.kernels]
DEAREST = {"straight_cost": 10**6, "corner_cost": 10**6}


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    for module in (PUZZLES[puzzle].parts.kernels for puzzle in COMPILED):
        compiler.start(module).wait()
        assert all(compiler.compiled(item) for item in vars(module).values() if hasattr(item, "is_kernel"))


def solved(level):
    return finish(search(puzzle_of(level), level))


def facts(level):
    outcome = solved(level)
    arrays = (
        outcome.moves,
        outcome.cells,
        *(outcome.evidence if isinstance(outcome.evidence, tuple) else [outcome.evidence]),
    )
    return outcome.status, outcome.best, outcome.code, [np.asarray(array).tolist() for array in arrays]


def medium_boards(puzzle):
    if puzzle == "candies":
        wide = shapes.box(np.full((256, 256), shapes.WALL), (0, 0), (0, 0), (0, 0))
        corner = shapes.random_box(12, 3).grid  # cells past 32,767 fill a pair's top bit
        wide = wide.with_grid(np.pad(corner, ((244, 0), (244, 0)), constant_values=shapes.WALL))
        return [wide, shapes.hopeless_box(26), *(shapes.random_box(30, seed) for seed in range(8))]
    if puzzle == "racetrack":
        return [shapes.track(*shapes.stairs(90), **DEAREST), shapes.random_track(50, 0), shapes.track(shapes.maze(41))]
    if puzzle == "maze":
        return [shapes.random_maze(60, seed, 0.45, seed) for seed in range(11)]
    if puzzle == "fire":
        return [shapes.burning_hall(60, seed, seed) for seed in range(8)]
    return [shapes.chains(40), shapes.lattice(30), *(shapes.hall(70, 150 * seed, seed) for seed in range(1, 6))]


@pytest.mark.parametrize("puzzle", COMPILED)
def test_plain_compiled_and_switching_agree(puzzle, monkeypatch):
    levels = [*(boards.random_level(puzzle, seed, largest=10) for seed in range(500)), *medium_boards(puzzle)]
    compiled, rng, real = [facts(level) for level in levels], random.Random(0), compiler.compiled
    monkeypatch.setattr(compiler, "compiled", lambda function: None)
    assert [facts(level) for level in levels] == compiled
    monkeypatch.setattr(compiler, "compiled", lambda function: rng.choice((None, real(function))))
    monkeypatch.setattr(kernels, "PLAIN_SLICE", 1)
    monkeypatch.setattr(kernels, "COMPILED_SLICE", 23)
    assert [facts(level) for level in levels] == compiled


@pytest.mark.parametrize(
    "corridor", [shapes.spiral(1024), shapes.stairs(1024), shapes.stairs(90)], ids=["spiral", "stairs", "short stairs"]
)
def test_the_longest_tracks_at_the_largest_costs(corridor):
    outcome = solved(level := shapes.track(*corridor, **DEAREST))
    assert outcome.best == brute.track_cost(brute.track(level.rows, outcome.moves), 10**6, 10**6) > 2**32
    assert len(outcome.moves) > 0.99 * np.count_nonzero(corridor[0] == shapes.EMPTY)


def test_large_tracks_with_known_answers():
    assert solved(shapes.track(shapes.scattered_walls(1024, 0, 0))).best == 2046 * 100 + 500
    for level in (shapes.track(shapes.maze(151)), shapes.random_track(120, 0)):
        assert solved(level).best == brute.best(level)


def test_the_longest_games():
    for grid, end in (shapes.spiral(253), shapes.stairs(254)):
        turns = solved(shapes.track(grid, end, straight_cost=1, corner_cost=10**6)).best // 10**6
        walled = np.pad(grid, ((0, 2), (0, 0)), constant_values=shapes.WALL)
        assert solved(shapes.box(walled, (0, 0), (-1, -1), end)).best == turns + 1


def test_large_boxes_agree_with_brute_force():
    for level in (shapes.hopeless_box(30), *(shapes.random_box(30, seed) for seed in range(8))):
        outcome = solved(level)
        assert (outcome.best, outcome.code) == brute.candies(level.rows)


def test_a_box_with_the_most_lanes_there_can_be():
    grid = np.where(np.indices((256, 256)).sum(axis=0) % 2, shapes.WALL, shapes.EMPTY)
    assert solved(shapes.box(grid, (255, 253), (0, 0), (255, 254))).moves == "R"


def test_the_largest_halls_come_with_their_proof():
    assert solved(shapes.lattice(1024)).best == 1022
    for level in (shapes.chains(1024), shapes.hall(1024, 30_000), shapes.hall(1024, 300_000)):
        outcome = solved(level)
        assert sum(np.count_nonzero(chosen) for chosen in outcome.evidence) == outcome.best > 10_000
