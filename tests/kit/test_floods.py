"""`regions` and `distances` against literal floods, plain and compiled."""

from copy import deepcopy
from itertools import accumulate
from random import Random

import numpy as np
import pytest

from editor.engine import compiler, kernels
from editor.engine.jobs import finish
from editor.kit import cheapest_moves, distances, flood_kernels, regions
from editor.model.directions import neighbour
from editor.model.errors import UserError
from tests import literal_processes as literal


@pytest.fixture(params=["plain", "compiled"])
def boards(request, monkeypatch):
    """In slices so short that every kernel has to resume."""
    if request.param == "plain":
        monkeypatch.setattr(compiler, "compiled", lambda function: None)
    else:
        pytest.importorskip("numba")
        finish(kernels.prepared(flood_kernels))
        assert compiler.compiled(flood_kernels.join)
    for name in ("PLAIN_SLICE", "COMPILED_SLICE"):
        monkeypatch.setattr(kernels, name, 7)
    sized = ((rng, rng.randint(1, 9), rng.randint(1, 9)) for rng in map(Random, range(150)))
    return [[rng.choices(range(rng.randint(2, 4)), k=width) for _ in range(height)] for rng, height, width in sized]


def test_regions(boards):
    for board in (*boards, np.indices((9, 9)).sum(axis=0) % 2 == 0):
        for diagonals in (False, True):
            land = [cell for cell, value in literal.cells(board).items() if value]
            groups = literal.groups(land, literal.SIDES + literal.CORNERS * diagonals)
            labels, sizes, firsts = regions(board, diagonals)
            assert (sizes, firsts) == (list(map(len, groups)), list(map(min, groups)))
            numbered = {cell: number for number, group in enumerate(groups, 1) for cell in group}
            assert {cell: label for cell, label in literal.cells(labels).items() if label} == numbered


def test_distances(boards):
    for board in boards:
        sources = list(dict.fromkeys([(0, 0), (len(board) // 2, len(board[0]) - 1)]))
        steps, is_open = dict.fromkeys(sources, 0), {cell for cell, value in literal.cells(board).items() if value}
        queue = list(sources)
        for cell in queue:
            queue += (new := literal.around(cell, is_open - steps.keys()))
            steps |= dict.fromkeys(new, steps[cell] + 1)
        assert literal.cells(distances(sources, board)) == dict.fromkeys(literal.cells(board), -1) | steps
        assert literal.cells(distances([(0, 0)], costs=board) + board[0][0]) == literal.least_sums(board, (0, 0))


def test_steps_are_16_bit_only_when_asked_for():
    assert [distances([(0, 0)], [[1, 1, 0]], small=small).itemsize for small in (False, True)] == [8, 2]


def test_a_way_of_more_steps_than_the_kernel_counts():
    corridor = np.ones((1, 2 * flood_kernels.LAP + 9), np.bool_)
    corridor[0, -2] = False
    for small in (False, True):
        assert distances([(0, 1)], corridor, small=small).tolist() == [[1, *range(corridor.size - 3), -1, -1]]


def test_large_costs_and_closed_cells(boards):
    for board in boards[:40]:
        costs = np.array(board) * 333_331 + np.indices(np.shape(board))[0]
        assert literal.cells(distances([(0, 0)], costs=costs) + costs[0, 0]) == literal.least_sums(
            costs.tolist(), (0, 0)
        )
        assert (distances([(0, 0)], board, np.ones_like(board)) == distances([(0, 0)], board)).all()
        assert (distances([], costs=board) == -1).all()


def test_cheapest_moves_are_the_fewest_of_the_cheapest(boards):
    for board in boards:
        start, end = (len(board) // 2, 0), (0, len(board[0]) - 1)
        both = (np.array(board) * 100 + 1).tolist()  # the cost, and then the steps
        way = accumulate(cheapest_moves(start, end, board), neighbour, initial=start)
        *_, last = cells = list(way)
        assert last == end and sum(map(literal.cells(both).get, cells)) == literal.least_sums(both, start)[end]


def test_a_copy_of_regions_has_lists_of_its_own():
    _, sizes, firsts = twin = deepcopy(found := regions([[1, 0, 1, 1]]))
    deepcopy(twin).firsts.pop()
    sizes.pop()
    assert (found.sizes, firsts) == ([1, 2], [(0, 0), (0, 2)])


@pytest.mark.parametrize(
    "call",
    [
        lambda: regions(["LL", ".."]),
        lambda: distances([(0, 0)]),
        lambda: cheapest_moves((0, 0), (0, 2), [[1, 1]]),
        lambda: distances((0, 0), [[1]]),
        lambda: distances([(0, 0)], costs=[[0, -1]]),
        lambda: distances([(0, 0)], [[1, 1]], [[1]]),
    ],
)
def test_what_is_no_table_or_no_cost_is_refused(call):
    with pytest.raises(UserError):
        call()
