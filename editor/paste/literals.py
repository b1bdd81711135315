"""Boards written as rows in brackets: `[[0,1],[0,0]]`, `{{'T','X'},...}`, `arrayOf(intArrayOf(0, 1), ...)`.

Nothing is evaluated, and brackets are never matched up, since the prose around a literal need not balance them.
A row is an innermost pair of brackets; rows with nothing but commas, comments and constructors between them form a
chain; and a chain made mostly of one puzzle's symbols is a board, whose outer brackets must then be in order.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from editor.files.matrix import Matrix, Row, cells_of, too_large, two_by_two_could_be_board
from editor.paste.passage import CLOSER, NEARBY, Passage, filler

_ROW = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_CONSTRUCTOR = (
    r"(?:(?:new\b\ ?)?(?:[\w.:]{0,24}(?i:array|list|vec|seq|tuple)[\w.:]{0,24}!?(?:<[\w:<> ]{0,40}>)?"
    r"|\w{0,12}\ ?\[\d{0,4}\]\w{0,12}(?=\s*+(?:\{|\Z)))\s*+|[&@]|c(?=\())?"
)
_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[^\s,]+|,""")
_MARGIN = re.compile(r"^\s*(?:>\s*|\*\s|//)+")
_COMMENT = re.compile(r"/\*.{0,300}?\*/|//.*|(?<=[0-9,])\s+#\s+\w.*")
_INTEGER = re.compile(r"[-+]?[0-9]{1,9}")
_BROKEN_ROW = re.compile(r"""\.\.\.|[\[{(]?\s*+['"]?[^\s,]['"]?\s*+(?:,|\Z)|[\[{(]?\s*+\Z|\S{1,3}\s*+,?\s*+[\[{(]""")
_CUT_ROW = re.compile(r"""(?:\s*+['"]?[^\s,]['"]?,){2}[^\[\]{}()\n]*+(?:\n|\Z)""")
_WORK_LIST = re.compile(
    r"(?:(?<![a-z])(?:[dhp]?q|que|stack|starts?)|queue|deque|heap(?:ify|q)?)\d?"
    r"(?:\.\w{1,12}|<.{0,60}>|:[^=]{1,60})?\ ?(?:=\ ?\(?|\()\ ?\Z",
    re.IGNORECASE,
)
_COMMENTED_ROWS = re.compile(r"\n[ \t]*+(?://|#)[ \t]*+([\[{(].*)")
_LONGEST_ROW = 2**17  # characters, however the row is laid out


class _Grammar(NamedTuple):
    lead: re.Pattern[str]  # from the outer bracket to the first row
    gap: re.Pattern[str]  # from one row to the next, or to the outer bracket


class Found(NamedTuple):
    matrix: Matrix | None
    start: int
    end: int  # where to look next, whether or not there was a board


@cache
def _grammar(commented: bool) -> _Grammar:
    space = filler(commented=commented)
    size = rf"(?:(?P<size>[1-9][0-9]{{0,8}}(?:\s*+,\s*+[1-9][0-9]{{0,8}})?)\s*+,{space})?"
    return _Grammar(
        re.compile(rf"(?P<outer>[\[{{(]){space}{size}{_CONSTRUCTOR}\Z"),
        re.compile(rf"{space}(?P<comma>,{space})?(?P<next>{_CONSTRUCTOR})"),
    )


def literal_at(passage: Passage, start: int) -> Found:
    """The board whose first row opens at `start`, if there is one."""
    text, commented = passage.text, passage.is_commented(start)
    if commented and _is_in_live_list(passage, start):
        return Found(None, start, text.find("\n", start) + 1 or len(text))
    chain = _chain(passage, start, _grammar(commented).gap)
    if not chain:
        if text[start - 1 : start] == text[start] != "(" and _CUT_ROW.match(text, start + 1):
            raise passage.unclosed(start, text[start])
        return Found(None, start, start + 1)
    nothing = Found(None, start, chain[-1].end() if len(chain) > 1 else start + 1)
    if len(chain) == 1 and text[start] == "[" and ";" in chain[0][1]:
        matrix = _matrix(passage, _semicolon_rows(passage, chain[0]), (), is_enclosed=True)
        return Found(matrix, start, chain[0].end()) if matrix and len(matrix.rows) > 1 else nothing
    leads, floor = _grammar(commented).lead, max(0, start - NEARBY)
    if len(chain) > 1:
        lead = leads.match(text, max(0, start - 1), start) or leads.search(text, floor, start)
    else:  # far the commonest case, so it is settled cheaply: one row counts only inside brackets of its own kind
        outer = text.rfind(text[start], floor, start)
        lead = leads.match(text, outer, start) if outer >= 0 and text[start] != "(" else None
        if lead is None:
            return nothing
    size = tuple(map(int, lead["size"].split(","))) if lead and lead["size"] else ()
    rows = [_row(passage, match.start(), match[1]) for match in chain]
    matrix = _matrix(passage, rows, size, is_enclosed=lead is not None)
    if matrix is None or (lead and _is_work_list(passage, lead.start(), rows)):
        return nothing
    tail = _grammar(commented).gap.match(text, chain[-1].end())
    assert tail is not None  # every part of it is optional
    end = tail.start("next")
    if lead is None:
        _check_bare_rows(passage, start, tail)
        return Found(matrix, start, chain[-1].end())
    is_closed = text.startswith(CLOSER[lead["outer"]], end)
    if len(chain) == 1:
        # `queue = [[0, 0, 0]]`, `[[0] * n for ...]` and `push({0, 0, 0})` are all over people's programs.
        width = len(rows[0].cells)
        if is_closed and width > 1 and passage.is_called_board(lead.start()) and not _is_repeated(text, end + 1):
            return Found(matrix, lead.start(), end + 1)
        if is_closed or width < 3 or not _BROKEN_ROW.match(text, end):
            return nothing
    if is_closed:
        return Found(matrix, lead.start(), end + 1)
    if matrix.is_weak:
        return nothing
    raise passage.unclosed(end, lead["outer"])


def commented_out(passage: Passage, start: int, end: int) -> list[Matrix]:
    """Other boards kept inside a list's brackets, each as one line of comment. A lone row there is none."""
    matrices = []
    for comment in () if passage.is_commented(start) else _COMMENTED_ROWS.finditer(passage.text, start, end):
        matches = islice(_ROW.finditer(passage.text, *comment.span(1)), passage.alphabet.max_side + 1)
        rows = [_row(passage, match.start(), match[1]) for match in matches]
        is_about_square = len(rows) > 2 and abs(len(rows) - len(rows[0].cells)) <= 1
        if is_about_square and (matrix := _matrix(passage, rows, (), is_enclosed=True)):
            matrices.append(matrix)
    return matrices


def _is_work_list(passage: Passage, opening: int, rows: Sequence[Row]) -> bool:
    """The first states of a search, as in `deque([(0, 0, 0, 0), (0, 0, 0, 1)])`: at most one for each direction."""
    if len(rows) > 4 or not _WORK_LIST.search(passage.before(opening)[-100:]):
        return False
    texts = [row.cells for row in rows]
    is_square = all(len(text) == len(texts) > 2 for text in texts)
    return not is_square or passage.alphabet.best("".join(texts))[1] > 0


def _is_in_live_list(passage: Passage, start: int) -> bool:
    """Whether this is a commented-out first row of a list that is not itself commented out."""
    line_start = start - len(passage.before(start))
    lead = _grammar(False).lead.search(passage.text, max(0, line_start - NEARBY), line_start)
    alone = not passage.before(start).strip(" \t#/->")
    return alone and lead is not None and not passage.is_commented(lead.start())


def _is_repeated(text: str, position: int) -> bool:
    return text[position : position + 3].lstrip(" ").startswith("*")


def _chain(passage: Passage, start: int, gaps: re.Pattern[str]) -> list[re.Match[str]]:
    text, spacing = passage.text, 0
    chain: list[re.Match[str]] = []
    row = _ROW.match(text, start)
    while row and len(chain) <= passage.alphabet.max_side + 1:  # one for a size, one to show that there are too many
        chain.append(row)
        gap = gaps.match(text, row.end())
        assert gap is not None
        following = _ROW.match(text, gap.end())
        if following and not gap["comma"]:
            is_subscript = not gap[0] and "," not in row[1]
            # Rows printed one to a line, with a blank line before the next board.
            breaks = gap[0].count("\n")
            is_next_board = len(chain) > 1 and breaks > max(1, spacing)
            if is_subscript or is_next_board or gap["next"] or following[0][0] != row[0][0]:
                break
            spacing = breaks
        row = following
    return chain


def _row(passage: Passage, start: int, content: str) -> Row:
    line = passage.line(start)
    if len(content) > _LONGEST_ROW:
        content = content[:_LONGEST_ROW] + " ..."
    if "\n" not in content:
        plain = content.replace(" ", "").removesuffix(",")
        if len(plain) % 2 and plain.count(",") == len(plain) // 2 and "," not in plain[::2]:
            return Row(line, plain[::2])
    tokens: list[str] = []
    lines: list[int] = []
    after_comma = True
    hashed = passage.before(start).lstrip().startswith("#")
    for offset, part in enumerate(content.split("\n")):
        if offset:
            part = _MARGIN.sub("", part.lstrip().removeprefix("#") if hashed else part)
        for token in _TOKEN.findall(_COMMENT.sub(" ", part)):
            if token != "," or after_comma:
                is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
                tokens.append(token[1:-1] if is_quoted else token.strip(","))
                lines.append(line + offset)
            after_comma = token == ","
    return Row(line, *cells_of(tokens), lines)


def _semicolon_rows(passage: Passage, match: re.Match[str]) -> list[Row]:
    """MATLAB's and Julia's `[0 1; 0 0]`."""
    rows, position = [], match.start(1)
    for part in match[1].split(";", passage.alphabet.max_side + 1):
        if part.strip():
            rows.append(_row(passage, position + len(part) - len(part.lstrip()), part.strip()))
        position += len(part) + 1
    return rows


def _matrix(passage: Passage, rows: list[Row], size: tuple[int, ...], *, is_enclosed: bool) -> Matrix | None:
    if not rows or _is_direction_table(rows):
        return None
    line = rows[0].line
    if not size and (size := _size_in(rows)):
        rows = rows[1:]
    cells = "".join(row.cells for row in rows)
    spellings, misfits = passage.alphabet.best(cells)
    width = max(len(row.cells) for row in rows)
    if 2 * misfits >= len(cells) or (width < 2 and not is_enclosed):
        return None
    if max(len(rows), width) > passage.alphabet.max_side and len(rows) > 1:
        raise too_large(spellings[0], line)
    if size:
        return Matrix(rows, line, size)
    if not spellings[0].is_numeric:
        are_variables = cells.isalpha() and not cells.isupper() and (len(cells) < 9 or width < 3)  # [(x, s), (x, t)]
        return (
            Matrix(rows, line, is_weak=are_variables or len(rows) == width == 2)
            if not (are_variables and misfits)
            else None
        )
    texts = [row.cells for row in rows]
    if width == 2 and all(len(text) == 2 for text in texts):
        if len(rows) == 2:
            return Matrix(rows, line, is_weak=True) if two_by_two_could_be_board(texts) else None
        # Different pairs are directions or coordinates, unless they begin and end as a board does.
        if len(rows) > 2 and not is_enclosed:
            return Matrix(rows, line, is_weak=True)
        if len(set(texts)) == len(texts) > 2:
            has_free_corners = texts[0][0] == texts[-1][1] == "0"
            return Matrix(rows, line, is_weak="00" not in texts) if has_free_corners else None
    return Matrix(rows, line)


def _integers(row: Row) -> list[int | None]:
    return [int(token) if _INTEGER.fullmatch(token) else None for token in (row.tokens or row.cells)[:10]]


def _size_in(rows: Sequence[Row]) -> tuple[int, ...]:
    """A first row such as `[4]` or `[5, 6]`."""
    if len(rows) < 2 or len(rows[0].cells) > 2:
        return ()
    size = tuple(number for number in _integers(rows[0]) if number is not None and number > 0)
    if len(size) != len(rows[0].cells) or not size or max(size) < 2:
        return ()
    return size if len(rows[1].cells) > 2 or (size[0], size[-1]) == (len(rows) - 1, len(rows[1].cells)) else ()


def _is_direction_table(rows: Sequence[Row]) -> bool:
    """Steps such as (0, 1) and (-1, 0): one a row, perhaps with a label, or as a row of dx and a row of dy."""
    if len(rows) > 9 or not any(row.tokens for row in rows):
        return False
    table = [_integers(row) for row in rows]
    width = len(table[0])
    if any(len(row) != width for row in table):
        return False
    readings = [list(zip(*table, strict=True))] if len(table) == 2 else []
    if 2 <= width <= 4:
        readings += [[tuple(row[:2]) for row in table], [tuple(row[-2:]) for row in table]]
    for steps in readings:
        parts = {part for step in steps for part in step}
        is_labelled = len(steps) == len(table) and width > 2
        # With labels, one stray -1 in a small board must not pass for a table: it takes all four directions.
        if is_labelled and not {(0, 1), (1, 0), (0, -1), (-1, 0)} <= set(steps):
            continue
        if parts <= {-2, -1, 0, 1, 2} and parts & {-1, -2} and (len(set(steps)) == len(steps) or len(steps) <= 5):
            return True
    return False


def _check_bare_rows(passage: Passage, start: int, tail: re.Match[str]) -> None:
    """Rows without outer brackets are fine, but not with half a pair, nor with half a row at either end."""
    text, end = passage.text, tail.start("next")
    opener = text[start]
    symbol = rf"""['"]?{passage.alphabet.symbol}['"]?\s*+"""
    earlier = text[max(0, start - NEARBY) : start]
    if text.startswith(CLOSER[opener], end) or re.search(rf"[\[{{(,]\s*+{symbol}[\]}})]?\s*+,\s*+\Z", earlier):
        raise passage.unopened(start)
    if re.compile(rf"\.\.\.|[\[{{(]\s*+{symbol}(?:,|\Z)|{symbol},").match(text, end) and tail[0].count("\n") < 2:
        raise passage.unclosed(end, opener)
