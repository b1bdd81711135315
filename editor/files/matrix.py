"""Rows that were found in a text, before anyone knows whose they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from editor.model.errors import LevelError
from editor.model.messages import Message

ODD = "\ufffd"  # stands for a cell that is not one character
_WHOLE_FLOAT = re.compile(r"[0-9](?:\.0*)?(?:[eE]\+?0+)?")  # as spreadsheets and NumPy write a digit


class Row(NamedTuple):
    line: int
    cells: str
    tokens: Sequence[str] = ()  # the cells as written, if any is ODD
    lines: Sequence[int] = ()  # each cell's line, if the row is wrapped


@dataclass(frozen=True)
class Matrix:
    rows: Sequence[Row]
    line: int  # of its size, if it has one
    size: tuple[int, ...] = ()  # as declared: one side, or rows and columns
    # Programs and prose hold such things by chance, so it counts only where the text holds no other board.
    is_weak: bool = False
    # Directions and coordinates look like this too, so it counts only if some puzzle finds no fault in it.
    may_be_data: bool = False
    notices: tuple[Message, ...] = ()
    layout: Literal["list", "spaced", "unspaced"] = "list"
    # A line of numbers above the rows that is more than a size. If it starts with theirs, that is `size` too.
    first_line: tuple[int, ...] = ()


def cells_of(tokens: list[str]) -> tuple[str, Sequence[str]]:
    """A row's `cells` and `tokens`."""
    cells = "".join(tokens)
    if len(cells) == len(tokens) and all(tokens):
        return cells, ()
    cells = "".join(t if len(t) == 1 else t[0] if _WHOLE_FLOAT.fullmatch(t) else ODD for t in tokens)
    return cells, tokens if ODD in cells else ()


def at_line(line: int, cause: Message) -> Message:
    return LevelError(cause, line).message
