"""Scoring as plain data, for a game played without its rules. Any can be listed; some have a shorter form."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from editor.engine.jobs import Job, Progress
from editor.kit.rules import Placements
from editor.model.level import Cell
from editor.model.messages import msg
from editor.model.outcome import Placement, Put
from editor.model.scene import Layer, Tint


class Cover(NamedTuple):
    """Each put covers some items. The score is the items left over; or, if all must be covered, the puts used."""

    covers: Mapping[Put, Collection[int]]
    left_over: Sequence[Sequence[Layer]]  # how each item looks while it is not covered
    must_cover: bool = False
    most: int | None = None  # puts, where the rules give no exact count


class Spread(NamedTuple):
    """Something spreads from its sources along links, but into no cell with a put. The score is the cells spared."""

    sources: Sequence[Cell]
    links: Mapping[Cell, Sequence[Cell]]
    reached: Tint  # its cells are all that can be reached or spared
    spared: Tint


class Listing(NamedTuple):
    """Every allowed placement, with its score if it is a solution, and the cells that it affects."""

    entries: Mapping[Placement, tuple[int | None, frozenset[Cell]]]


def listing(rules: Placements, most: int) -> Job[Listing | None]:
    """None if there are more than `most`. The puts of each are in the order of the choices."""
    choices, count, entries = (
        list(rules.choices()),
        rules.count(),
        dict[Placement, tuple[int | None, frozenset[Cell]]](),
    )
    stack: list[tuple[Placement, int]] = [((), 0)]
    shared: dict[frozenset[Cell], frozenset[Cell]] = {}
    while stack:
        placement, start = stack.pop()
        placed = dict(placement)
        is_solution = count in (None, len(placed)) and rules.won(placed)
        affected = frozenset(rules.affected(placed))
        entries[placement] = rules.score(placed) if is_solution else None, shared.setdefault(affected, affected)
        if len(entries) > most:
            return None
        yield Progress(msg("{count:,} positions…", count=len(entries)))
        for index, (cell, symbol) in enumerate(choices[start:] if len(placed) != count else (), start):
            if cell not in placed and rules.allowed({**placed, cell: symbol}):
                stack.append(((*placement, (cell, symbol)), index + 1))
    return Listing(entries)
