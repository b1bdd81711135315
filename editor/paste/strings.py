"""Boards written as quoted strings: a list of rows, or one string with `\\n` in it. They become lines again."""

import re
from functools import cache
from typing import NamedTuple

from editor.model.errors import LevelError
from editor.model.messages import msg
from editor.paste.lines import ESCAPED_BREAK, LONGEST_LINE, shape_of
from editor.paste.passage import CLOSER, NEARBY, Passage, filler

_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
_METHOD = r"""(?:\.\w{1,20}\((?:""|''|"\ "|'\ ')?\)|\.chars\b){0,3}"""
_LAST_ITEM = re.compile(r"-?\w{1,12}\s*+[\]}]")  # such as the expected answer
_LITERAL = re.compile(r"[\]})]\s?,?\s?[\[{(]|[\[{]\s?[\[{]")
_MOST_STRINGS = 2**17


class _Grammar(NamedTuple):
    lead: re.Pattern[str]
    gap: re.Pattern[str]
    wrapped_gap: re.Pattern[str]  # where each string has brackets of its own: list("..."), list("...")


class Unquoted(NamedTuple):
    lines: list[tuple[int, str]]  # empty if the strings hold no board
    start: int
    end: int
    is_enclosed: bool = False  # in brackets, so that the lines around it are no part of it


@cache
def _grammar(commented: bool) -> _Grammar:
    space = filler(commented=commented)
    size = rf"(?:(?P<size>[0-9]{{1,9}}(?:\s*+,\s*+[0-9]{{1,9}})?)\s*+,{space})?"
    prefix = r"""(?:[rbL](?=["']))?"""
    return _Grammar(
        re.compile(rf"(?P<outer>[\[{{(]){space}{size}{prefix}\Z"),
        re.compile(rf"{_METHOD}{space}(?:[,+]{space})?{prefix}"),
        re.compile(rf"{_METHOD}\ ?[\]}})]{space}(?:[,;]{space})?[\w.]{{0,30}}[\[{{(](?:\*|\.\.\.)?\ ?{prefix}"),
    )


def strings_at(passage: Passage, start: int) -> Unquoted:
    """The run of strings whose first quote is at `start`."""
    text, commented = passage.text, passage.is_commented(start)
    if commented and not passage.before(start).strip(" \t#/->"):
        line_start = start - len(passage.before(start))
        live = _grammar(False).lead.search(text, max(0, line_start - NEARBY), line_start)
        if live and not passage.is_commented(live.start()):  # a first row that was commented out
            string = _STRING.match(text, start)
            return Unquoted([], start, string.end() if string else start + 1)
    grammar = _grammar(commented)
    run = _run(text, start, grammar)
    if not run:
        return Unquoted([], start, start + 1)
    nothing = Unquoted([], start, run[-1].end())
    _check_quotes_pair_up(passage, run[-1])
    is_lone = len(run) == 1 and "\\n" not in run[0][0]
    if is_lone and not text[max(0, start - 40) : start].rstrip().endswith(("[", "{", ",")):
        return nothing
    lines = [(passage.line(string.start()), part) for string in run for part in _parts(string[0][1:-1])]
    shapes = [shape for _, part in lines[:2000] if (shape := shape_of(part, passage.alphabet)).kinds]
    if not shapes:
        return nothing
    lead = grammar.lead.search(text, max(0, start - NEARBY), start)
    tail = grammar.gap.match(text, run[-1].end())
    assert tail is not None  # every part of it is optional
    opener = lead["outer"] if lead and lead["outer"] != "(" else None
    is_closed = opener is not None and text.startswith(CLOSER[opener], tail.end())
    rows = [shape for shape in shapes if len(shape.cells) > 1 and not shape.is_word]
    if lead and lead["size"]:
        lines.insert(0, (passage.line(lead.start("size")), lead["size"]))
    elif lead and is_closed and _is_thin_board(passage, lead.start(), lines):
        # Only a size makes one row or one column a board.
        size = f"{len(lines)} {len(shapes[0].cells)}"
        return Unquoted([(lines[0][0], size), *lines], lead.start(), tail.end(), is_enclosed=True)
    is_list = len(lines) <= len(run) + 1 and any(len(shape.cells) > 2 and not shape.is_number for shape in rows)
    if is_list and len(run) < _MOST_STRINGS:
        looks_cut = len(rows) > 1 or text.startswith(("'", '"', "..."), tail.end())
        if opener and looks_cut and not is_closed and not _LAST_ITEM.match(text, tail.end()):
            raise passage.unclosed(tail.end(), opener)
        is_wrapped = len(run) > 1 and grammar.wrapped_gap.match(text, run[0].end())
        if not lead and not is_wrapped and len(rows) > 1 and text.startswith(("]", "}"), tail.end()):
            _check_beginning(passage, start)
    is_csv = len(run) > 1 and 2 * sum(len(part) == 1 for _, part in lines) > len(lines)
    if is_csv or len(lines) < 2 or not any(len(shape.cells) > 1 for shape in shapes):
        return nothing
    if lead and is_closed:
        return Unquoted(lines, lead.start(), tail.end(), is_enclosed=True)
    return Unquoted(lines, start, run[-1].end())


def _run(text: str, start: int, grammar: _Grammar) -> list[re.Match[str]]:
    """A string with a literal inside it is left to the other scanner."""
    first = _STRING.match(text, start)
    if first is None or _LITERAL.search(first[0]):
        return []
    for gaps in (grammar.gap, grammar.wrapped_gap):
        run = [first]
        while len(run) < _MOST_STRINGS and (gap := gaps.match(text, run[-1].end())):
            if not (string := _STRING.match(text, gap.end())) or _LITERAL.search(string[0]):
                break
            run.append(string)
        if len(run) > 1:
            break
    return run


def _parts(content: str) -> list[str]:
    if "\\" not in content:
        return [content]
    parts = ESCAPED_BREAK.split(content.replace("\\t", "\t"))
    return parts if parts[-1] else parts[:-1]


def _is_thin_board(passage: Passage, opening: int, lines: list[tuple[int, str]]) -> bool:
    """One row, or one column with each cell on its own line, under a board's name."""
    is_column = all(len(part) == 1 for _, part in lines) and len({line for line, _ in lines}) == len(lines)
    if not (len(lines) == 1 or is_column) or "=" not in passage.before(opening) or not passage.is_called_board(opening):
        return False
    shape = shape_of("".join(part for _, part in lines), passage.alphabet)
    is_subscript = passage.before(opening)[-1:] not in "= ("
    return bool(shape.kinds) and not (shape.is_word or shape.cells.isdigit() or is_subscript)


def _check_beginning(passage: Passage, start: int) -> None:
    """A list that closes but never opened; though `{"name": "...", "..."}` and the like are no such thing."""
    if passage.before(start).rstrip()[-1:] in ("", ",", "="):
        raise passage.unopened(start)


def _check_quotes_pair_up(passage: Passage, last: re.Match[str]) -> None:
    """After a lost quote, what passes for a string is the comma between two rows."""
    if last[0][1:-1].rstrip().endswith(","):
        row = _STRING.match(passage.text, last.end() - 1, last.end() + LONGEST_LINE)
        if (
            row
            and len(row[0]) > 4
            and (shape := shape_of(row[0][1:-1], passage.alphabet)).is_clean
            and not shape.is_word
        ):
            raise LevelError(msg("A quote is missing in this list of rows."), passage.line(last.start()))
