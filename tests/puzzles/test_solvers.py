"""Each solver against brute force: answers, reasons, and the plans and proofs that come with them."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from editor.engine.jobs import finish
from editor.kit.search import search
from editor.model.outcome import Plan
from editor.puzzles import PUZZLES, puzzle_of
from editor.puzzles.candies import rules as candy_rules
from editor.puzzles.surveillance.rules import sight_lines
from tests import boards, brute
from tests.benchmarks import solver_boards


def solved(level):
    return finish(search(puzzle_of(level), level))


def cells(plan):
    return [tuple(cell) for cell in plan.tolist()]


def check_candies(level):
    outcome, (best, code), limit = solved(level), brute.candies(level.rows), level.rules["max_tilts"]
    code = "over_limit" if best and 0 < limit < best else code
    assert (outcome.best, outcome.code, outcome.solved, outcome.best_known) == (best, code, code is None, True), level
    if best:
        red, blue = brute.play(level.rows, outcome.moves)
        assert red is None and blue and len(outcome.moves) == best, level
    if code == "blue_falls":
        assert brute.play(level.rows, outcome.attempt) == (None, None), level
    return code


def test_candies_agrees_with_brute_force():
    levels = (boards.random_level("candies", seed).with_rules({"max_tilts": seed % 7}) for seed in range(4000))
    codes = Counter(map(check_candies, levels))
    assert min(codes[code] for code in (None, "over_limit", "hole_unreachable", "blue_falls")) > 100


def test_candies_in_boxes_that_take_many_rounds():
    codes = {check_candies(solver_boards.random_box(10 + seed % 7, seed)) for seed in range(200)}
    assert codes >= {None, "hole_unreachable"}
    assert check_candies(solver_boards.hopeless_box(22)) == "hole_unreachable"


def test_a_tilt_is_what_creeping_cell_by_cell_gives():
    for seed in range(1000):
        level = boards.random_level("candies", seed)
        moves = "".join(random.Random(seed).choices("UDLR", k=6))
        for count, position in enumerate(candy_rules.positions(level, moves)):
            assert position == tuple(candy or level.find("O") for candy in brute.play(level.rows, moves[:count]))


COSTS = [(100, 500), (1, 0), (1, 1), (3, 2), (1, 10**6), (10**6, 1), (10**6, 10**6)]


def check_track(level, best):
    outcome = solved(level)
    assert (outcome.best, outcome.code) == (best, "no_route" if best is None else None), level
    if best is None:
        assert set(cells(np.argwhere(outcome.evidence[0]))) == {cell for cell, _ in brute.arrival_costs(level.rows)}
        return False
    track = brute.track(level.rows, outcome.moves)
    assert [level.at(cell) for cell in track] == ["S", *"." * (len(track) - 2), "F"], level
    assert len(set(track)) == len(track)
    assert all((b[0] - a[0], b[1] - a[1]) in brute.STEPS.values() for a, b in pairwise(track))
    assert brute.track_cost(track, level.rules["straight_cost"], level.rules["corner_cost"]) == best
    return True


@pytest.mark.parametrize(("straight", "corner"), COSTS)
def test_racetrack_agrees_with_brute_force(straight, corner):
    rules, first = {"straight_cost": straight, "corner_cost": corner}, COSTS.index((straight, corner)) * 500
    small = [boards.random_level("racetrack", first + seed).with_rules(rules) for seed in range(500)]
    assert {check_track(level, brute.racetrack(level.rows, straight, corner)) for level in small} == {True, False}
    for seed in range(150):
        level = boards.random_level("racetrack", first + seed, largest=25).with_rules(rules)
        check_track(level, brute.best(level))


def check_proof(level, outcome):
    """As many true sight lines as obstacles, no two sharing a cell: so the plan is the smallest there is."""
    taken, count = [], 0
    for lines, chosen in zip(sight_lines(level.grid), outcome.evidence, strict=True):
        for top, left, bottom, right in lines.ends()[chosen].tolist():
            line = [(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]
            symbols = "".join(map(level.at, line))
            assert symbols[0] + symbols[-1] in ("TS", "ST") and not symbols[1:-1].strip(".")
            taken += line[1:-1]
            count += 1
    assert count == outcome.best and len(set(taken)) == len(taken)


def check_placement(level, plan, count):
    placed = set(cells(plan))
    assert len(placed) == len(plan) == count and all(level.at(cell) == "." for cell in placed)
    assert not brute.someone_is_seen(level.rows, placed)


def test_surveillance_agrees_with_brute_force():
    codes = Counter()
    for seed in range(3000):
        allowed = seed // 10 % 6
        level = boards.random_level("surveillance", seed).with_rules({"obstacles": allowed})
        outcome, best = solved(level), brute.surveillance(level.rows)
        code = "adjacent" if best is None else "over_limit" if best > allowed else None
        code = code or ("too_few_cells" if allowed > len(brute.cells_of(level.rows, ".")) else None)
        assert (outcome.best, outcome.code) == (best, code), level
        assert outcome.solved == any(True for _ in brute.hiding_placements(level.rows, allowed))
        if outcome.solved:
            check_placement(level, np.array(puzzle_of(level).solution(level, outcome)), allowed)
        if code == "over_limit":
            check_proof(level, outcome)
        codes[code] += 1
    assert min(codes[code] for code in (None, "adjacent", "over_limit", "too_few_cells")) > 50


def test_surveillance_proves_its_answers_where_brute_force_cannot_follow():
    halls = [solver_boards.hall(side, side * side // (4 + side % 17), side) for side in range(12, 110)]
    for level in (*halls, solver_boards.chains(60), solver_boards.lattice(64)):
        outcome = solved(level.with_rules({"obstacles": 0}))
        check_placement(level, outcome.cells, outcome.best)
        check_proof(level, outcome)


def test_rules_far_beyond_the_board():
    assert solved(boards.level("surveillance", "T.S", obstacles=2**63 - 1)).code == "too_few_cells"
    assert solved(boards.level("candies", "BR.O/#...", max_tilts=2**63 - 1)).best == brute.candies(("BR.O", "#..."))[0]


@pytest.mark.parametrize(
    ("puzzle", "text", "best", "plan"),
    [
        ("candies", "BRO", 1, "R"),  # blue follows
        ("candies", "RO/B#", 2, "RU"),  # a tilt after the win
        ("candies", "RO/B#", 2, "R"),
        ("candies", "RO/B#", 1, "L"),
        ("racetrack", "S#F", 200, "RR"),
        ("racetrack", "S.F", 100, "R"),
        ("racetrack", "S.F", 300, "RR"),
        ("racetrack", "S.F", 400, "RRLR"),
        ("racetrack", "SF", 1300, "URD"),
        ("racetrack", "SF", 1300, "DRU"),
        ("surveillance", "T.S/...", 1, [[1, 0]]),
        ("surveillance", "T.S/...", 1, [[0, 0]]),
        ("surveillance", "T.S/...", 1, [[0, 1], [1, 1]]),
        ("surveillance", "T.S/...", 2, [[0, 1], [0, 1]]),
        ("surveillance", "T.S/...", 2, [[0, 1], [-1, 2]]),
        ("surveillance", "T.S/...", 4, [[0, 1], [1, 0], [1, 1], [1, 2]]),  # more than are allowed
        ("surveillance", "T.S", 1, [[0, 1]]),  # no room for the spares
    ],
)
def test_the_replay_refuses_a_bad_plan(puzzle, text, best, plan):
    level = boards.level(puzzle, text)
    plan = Plan(plan) if isinstance(plan, str) else Plan(places=plan, symbols="#" * len(plan))
    outcome = replace(solved(level), status="solved", best=best, plan=plan)
    assert not PUZZLES[puzzle].verify(level, outcome)
