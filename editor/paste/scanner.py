"""One pass over a cleaned text, which turns it into literals that are boards and the lines between them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from editor.files.cleaning import SOFT_BREAK
from editor.files.matrix import Matrix
from editor.model.errors import LevelError
from editor.model.messages import msg
from editor.paste.alphabet import Alphabet
from editor.paste.inline import inline_boards
from editor.paste.lines import BARRIER, ESCAPED_BREAK, Line, Shape, is_table_rule, shape_of
from editor.paste.literals import commented_out, literal_at
from editor.paste.neighbours import is_alike
from editor.paste.passage import Passage
from editor.paste.strings import strings_at

MOST_OPEN_BRACKETS = 10_000
_BRACKETS = b"[{(]})"
_ONE_KIND = bytes.maketrans(_BRACKETS, b"[[[]]]")
_ALL_BUT_BRACKETS = bytes(code for code in range(256) if code not in _BRACKETS)
_WINDOW = 2**14  # characters searched at a time, so that lines keep coming and the reader can report and stop
_REACH = 200  # more than the pattern below looks ahead


@lru_cache(maxsize=2)
def _code_start(alphabet: Alphabet) -> re.Pattern[str]:
    """A quote that opens a string, or an innermost bracket with a size or a lone symbol early in it."""
    cell = rf"""(?<![\w.#]){alphabet.symbol}(?:\.0?)?['"]?(?![^\s,;\]}})])"""
    row = rf"(?=[^\[\]{{}}()]{{0,100}}?{cell}|\ ?[0-9]{{1,9}}(?:,\ ?[0-9]{{1,9}})?\ ?[\]}})],)"
    not_code = r"(?!(?<=[A-Za-z_]\[)|(?<=\()[^,()]{0,100}\))"  # a subscript, or brackets round one thing
    return re.compile(rf"""[\[{{("'](?:(?<=["'])(?<![^\WrbfL].)|(?<=[\[{{(]){not_code}{row})""")


def _refuse_deep_nesting(passage: Passage) -> None:
    """Each open bracket might begin a board, so a flood of them would take seconds to find none in."""
    data = passage.text.encode("ascii", "replace")
    run = data.translate(_ONE_KIND, _ALL_BUT_BRACKETS).find(b"[" * (MOST_OPEN_BRACKETS + 1))
    if run >= 0:
        position = int(np.flatnonzero(np.isin(np.frombuffer(data, np.uint8), list(_BRACKETS)))[run])
        cause = msg(
            "More than {most:,} brackets open here without one closing, so this is no board.", most=MOST_OPEN_BRACKETS
        )
        raise LevelError(cause, passage.line(position))


class Scanner:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._alphabet = passage.alphabet
        self._gap = 0
        self._last = BARRIER
        self.done = 0  # how much of the text has been handed on

    def items(self) -> Iterator[Line | Matrix]:
        passage, text, position = self._passage, self._passage.text, 0
        _refuse_deep_nesting(passage)
        starts = _code_start(self._alphabet)
        while position < len(text):
            limit = position + _WINDOW
            match = starts.search(text, position, limit + _REACH)
            if match is None or match.start() >= limit:
                position = limit
            elif match[0] in "\"'":
                lines, start, position, is_enclosed = strings_at(passage, match.start())
                if lines:
                    yield from self._up_to_code(start)
                    if is_enclosed:
                        yield self._next(lines[0][0], BARRIER)
                    for number, part in lines:
                        yield from self._line(number, part)
                    yield from self._after_code(position)
            else:
                matrix, start, position = literal_at(passage, match.start())
                if matrix is not None:
                    yield from self._up_to_code(start)
                    yield from sorted((matrix, *commented_out(passage, start, position)), key=lambda each: each.line)
                    yield from self._after_code(position)
            if position - self.done > _WINDOW and position < len(text):
                yield from self._lines(text.rfind("\n", max(self.done, position - _WINDOW), position) + 1)
        yield from self._lines(len(text))

    def _up_to_code(self, start: int) -> Iterator[Line]:
        text = self._passage.text
        yield from self._lines(text.rfind("\n", self.done, start) + 1)
        if shape_of(text[self.done : start], self._alphabet).text not in ("", "#"):
            yield self._next(self._passage.line(start), BARRIER)

    def _after_code(self, end: int) -> Iterator[Line]:
        """What is left of the line is never a row; it is passed over, though more code may be found in it."""
        text = self._passage.text
        self.done = end
        if text[end : end + 80].partition("\n")[0].strip(" \t,"):
            yield self._next(self._passage.line(end), BARRIER)

    def _lines(self, end: int) -> Iterator[Line]:
        """Hand on the text as far as `end`, which is the start of a line or the end of the text."""
        text = self._passage.text
        if self.done and text[self.done - 1] != "\n" and self.done < end:
            self.done = text.find("\n", self.done, end) + 1 or end
        while self.done < end:
            stop = text.find("\n", self.done + _WINDOW, end) + 1 or end
            chunk, first = text[self.done : stop], self._passage.line(self.done)
            self.done = stop
            if chunk.isspace():
                self._gap += chunk.count("\n")
                continue
            for number, (line, below) in enumerate(pairwise((*chunk.removesuffix("\n").split("\n"), "")), first):
                if SOFT_BREAK in line or "\\n" in line:
                    parts = ESCAPED_BREAK.sub(SOFT_BREAK, line).strip().split(SOFT_BREAK)
                    for part in parts:
                        yield from self._line(number, part)
                else:
                    yield from self._line(number, line, below)

    def _line(self, number: int, text: str, below: str = "") -> Iterator[Line]:
        shape = shape_of(text, self._alphabet)
        is_in_comment = self._last.is_hashed or self._last.text.startswith("# ")
        if not shape.text or (shape.text == "#" and is_in_comment):
            self._gap += 1
        elif shape.is_clean or (shape.kinds and shape.is_spaced and self._is_among_rows(shape, below)):
            yield self._next(number, shape)
        elif boards := inline_boards(text if "/" in shape.text else shape.text, self._alphabet):
            for rows in boards:
                yield self._next(number, BARRIER)
                yield from (self._next(number, shape_of(row, self._alphabet)) for row in rows if row)
            yield self._next(number, BARRIER)
        elif not ((self._last.kinds or self._last.size) and is_table_rule(shape)):
            yield self._next(number, shape)

    def _is_among_rows(self, shape: Shape, below: str) -> bool:
        """Then a digit at its start is a stray symbol, and not the size of a board on one line."""
        return any(each.is_clean and is_alike(each, shape) for each in (self._last, shape_of(below, self._alphabet)))

    def _next(self, number: int, shape: Shape) -> Line:
        line = Line(number, self._gap, shape)
        self._gap, self._last = 0, shape
        return line
