"""Where a reader's words come from: the lines of standard input, or a function's arguments."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.kit.inputs.declared import Parameter
from editor.model.errors import LevelError
from editor.model.messages import Message, msg, plural

_LINE = re.compile(r"\S[^\n]*")
_GAP = re.compile(r"\s*(?:,\s*)?")


class Words(NamedTuple):
    words: Sequence[str]
    line: int
    row: int | None = None  # from 1, where a whole list stands on one line

    def error(self, cause: Message) -> LevelError:
        return LevelError(
            cause if self.row is None else msg("Row {row}: {cause}", row=self.row, cause=cause), self.line
        )


class Lines:
    """Blank lines are passed over."""

    def __init__(self, text: str, offset: int, line: int) -> None:
        self._text, self.offset, self.line = text, offset, line

    def peek(self) -> list[str] | None:
        return found[0].split() if (found := _LINE.search(self._text, self.offset)) else None

    def take(self, wanted: Message) -> Words:
        if (found := _LINE.search(self._text, self.offset)) is None:
            raise LevelError(msg("The input ends here, but {wanted} should follow.", wanted=wanted), self.line)
        self.line += self._text.count("\n", self.offset, found.start())
        self.offset = found.end()
        return Words(found[0].split(), self.line)

    def values(self, widths: Sequence[int], wanted: Message) -> Words:
        taken = self.take(wanted)
        if len(taken.words) != sum(widths):
            cause = plural(
                "This line should have {n} value ({wanted}), but has {count}.",
                "This line should have {n} values ({wanted}), but has {count}.",
                sum(widths),
                wanted=wanted,
                count=len(taken.words),
            )
            raise taken.error(cause)
        return taken

    def block(self, count: int | None, wanted: Message) -> Iterator[Words]:
        """Without a count, all that is left."""
        done = 0
        while done != count and (count is not None or self.peek()):
            done += 1
            yield self.take(msg("line {number} of {count} of {wanted}", number=done, count=count, wanted=wanted))


class Arguments:
    def __init__(self, text: str, offset: int, line: int, signature: Sequence[Parameter]) -> None:
        self._text, self.offset, self.line, self._signature = text, offset, line, iter(signature)

    def _take(self, wanted: Message) -> tuple[list[object], int]:
        gap = _GAP.match(self._text, self.offset)
        start, is_list = gap.end() if gap else self.offset, next(self._signature).depth > 0
        line = self.line + self._text.count("\n", self.offset, start)
        try:
            value, end = json.JSONDecoder().raw_decode(self._text, start)
        except (ValueError, RecursionError):
            value, end = None, start
        if value is None or isinstance(value, list) != is_list:
            cause = msg("A list should stand here: {wanted}.", wanted=wanted)
            raise LevelError(cause if is_list else msg("One value should stand here: {wanted}.", wanted=wanted), line)
        self.offset, self.line = end, line + self._text.count("\n", start, end)
        return value if is_list else [value], line

    def values(self, widths: Sequence[int], wanted: Message) -> Words:
        words, first = list[str](), None
        for width in widths:
            values, line = self._take(wanted)
            if len(values) != width:
                raise LevelError(msg("A position is a list of two numbers."), line)
            words, first = words + list(map(str, values)), first or line
        return Words(words, first or self.line)

    def block(self, count: int | None, wanted: Message) -> Iterator[Words]:
        values, line = self._take(wanted)
        values = [] if values == [[]] else values  # as some judges write an empty list
        if count not in (None, len(values)):
            words = {"wanted": wanted, "count": count, "length": len(values)}
            raise LevelError(msg("The list of {wanted} should have {count} items, but has {length}.", **words), line)
        for row, value in enumerate(values, 1):
            yield Words(list(map(str, value)) if isinstance(value, list) else str(value).split(), line, row)
