"""`regions` and `distances` against literal floods, plain and compiled."""

from random import Random

import numpy as np
import pytest

from editor.engine import compiler, kernels
from editor.engine.jobs import finish
from editor.kit import distances, flood_kernels, regions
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
        assert compiler.compiled(flood_kernels.label)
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


@pytest.mark.parametrize(
    "call",
    [
        lambda: regions(["LL", ".."]),
        lambda: distances([(0, 0)]),
        lambda: distances((0, 0), [[1]]),
        lambda: distances([(0, 0)], costs=[[0, -1]]),
        lambda: distances([(0, 0)], [[1, 1]], [[1]]),
    ],
)
def test_what_is_no_table_or_no_cost_is_refused(call):
    with pytest.raises(UserError):
        call()
