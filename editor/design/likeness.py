"""Telling levels apart."""

import hashlib
from collections.abc import Iterator

import numpy as np

from editor.model.level import HEADING, Level
from editor.puzzles import puzzle_of


def likeness(level: Level) -> bytes:
    """The same for a level that is only turned or mirrored."""
    rest = repr((level.puzzle, sorted(level.rules.items()), sorted(level.lists.items())))
    return hashlib.sha256(rest.encode() + min(_orientations(level))).digest()


def _orientations(level: Level) -> Iterator[bytes]:
    """Transposing and flipping by turns goes through all eight. Headings count clockwise from up."""
    turning = [ord(tile.symbol) for tile in puzzle_of(level).pieces if tile.turns]
    cells = level.packed if level.layers or turning else level.grid
    for number in range(8):
        yield hashlib.sha256(repr(cells.shape).encode() + cells.tobytes()).digest()
        cells = cells[::-1] if number % 2 else cells.T
        if turning:
            heading = cells >> HEADING & 3
            turned = ((2 if number % 2 else 3) - heading) % 4
            cells = cells + np.isin(cells & 0xFF, turning) * (turned - heading << HEADING)
