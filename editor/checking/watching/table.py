"""A table of a program, laid on the board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from editor.model.level import Cell
from editor.model.messages import Message, msg, verbatim

Content = bool | int | float | str | None
Path = tuple[int | str, ...]  # indices, from the outside in


class Key(NamedTuple):
    cell: Cell
    rest: Path = ()  # its further indices


class Write(NamedTuple):
    copy: int
    key: Key
    value: Content
    line: int | None  # none for a table that was printed


class Difference(NamedTuple):
    cell: Cell
    words: Message
    table: "ProgramTable"
    write: int | None  # the one to blame, as an index
    line: int | None


@dataclass(frozen=True, eq=False)
class ProgramTable:
    """All the containers that went by one name. A program may make a new one for each try."""

    name: str
    copies: Sequence[Mapping[Key, Content]]  # what each held at first, leaving out what means nothing yet
    writes: Sequence[Write]
    blank: Callable[[Cell], Content]  # what means nothing yet
    is_board: bool = False  # whether it began as the board itself, in the judge's spelling
    place: Callable[[int, int], Cell] = lambda row, column: (row, column)  # of a further pair of indices
    spelling: str = "[r][c]"  # of its indices; each further one is {}
    made_on: int | None = None  # the line that gives it its name

    @cached_property
    def layers(self) -> list[Path]:
        keys = (*(key for copy in self.copies for key in copy), *(write.key for write in self.writes))
        return sorted({key.rest for key in keys}, key=lambda rest: [(isinstance(each, str), each) for each in rest])

    @property
    def quoted(self) -> str:
        return f"`{self.name}`"

    def label(self, rest: Path) -> str:
        return self.name + self.spelling.format(*rest)

    def after(self, count: int) -> dict[Key, tuple[Content, int | None]]:
        """The copy in use after this many writes: each value, and the index of its write."""
        copy = self.writes[max(0, min(count, len(self.writes)) - 1)].copy if self.writes else 0
        entries: dict[Key, tuple[Content, int | None]] = {
            key: (value, None) for key, value in self.copies[copy].items()
        }
        for index, write in enumerate(self.writes[:count]):
            if write.copy == copy:
                entries[write.key] = write.value, index
        return entries

    def history(self) -> Iterator[tuple[Key, Content, int | None]]:
        """All that it ever held, in order, with the index of each write."""
        met = set()
        for index, (copy, key, value, _) in enumerate(self.writes):
            if copy not in met:
                met.add(copy)
                yield from ((key, value, None) for key, value in self.copies[copy].items())
            yield key, value, index

    def source(self, write: int | None) -> Message:
        """To follow a statement about an entry."""
        line = None if write is None else self.writes[write].line
        return verbatim("") if line is None else msg(" (line {line})", line=line)


def spelt(value: Content) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return "∞" if value == float("inf") else f"{value:,}"
