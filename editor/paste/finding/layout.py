"""Several boards in one block of lines: printed side by side, or one under the other with nothing between."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from editor.model.errors import LevelError
from editor.model.level import WALL
from editor.model.messages import msg
from editor.paste.finding.alphabet import Alphabet
from editor.paste.finding.lines import LineShape, TextLine, shape_of
from editor.paste.finding.neighbours import evidence, is_alike

_GUTTER = re.compile(r"\s++(?:[-=]{1,3}>|→)\s++|\s{2,}+|\t")
_MOST_ABREAST = 16
_FEWEST = 3  # rows, and cells in a row: anything smaller is more likely damage or chance than a board of its own


def side_by_side(line_at: Callable[[int], TextLine], alphabet: Alphabet) -> list[list[TextLine]]:
    """The lines of each board, if several stand side by side from the first line on."""
    head = line_at(0)
    text = head.shape.text
    if not any(mark in text for mark in ("  ", "\t", ">", "→")):  # most lines, so settled without a pattern
        return []
    if not (text[0].isdigit() or alphabet.row_edge.match(text)):
        return []
    parts = _columns(head, alphabet)
    is_sized = all(part.size and not _is_row(part) for part in parts)
    if len(parts) < 2 or not (is_sized or all(map(_is_row, parts))):
        return []
    boards = [[TextLine(head.number, head.gap, part)] for part in parts]
    count, spacing = 1, line_at(1).gap
    while count <= alphabet.max_side + 1 and (line := line_at(count)).gap <= spacing:
        unfinished = [board for board in boards if not is_sized or len(board) <= board[0].shape.size[0]]
        parts = _columns(line, alphabet)
        if not any(map(_is_row, parts)):
            break
        if len(parts) != len(unfinished):
            if count < _FEWEST or (len(parts) == 1 and parts[0].is_word):
                break
            cause = msg("Boards stand side by side here, and this line does not fit them. Put one under the other.")
            raise LevelError(cause, line.number)
        for board, part in zip(unfinished, parts, strict=True):
            board.append(TextLine(line.number, 0, part))
        count += 1
    return boards if min(map(len, boards)) >= _FEWEST else []


def _columns(line: TextLine, alphabet: Alphabet) -> list[LineShape]:
    parts = _GUTTER.split(line.shape.text, _MOST_ABREAST)
    return [shape_of(part, alphabet) for part in parts] if 1 < len(parts) <= _MOST_ABREAST else [line.shape]


def _is_row(shape: LineShape) -> bool:
    return bool(shape.kinds) and len(shape.cells) >= _FEWEST


def seams(lines: Sequence[TextLine], alphabet: Alphabet) -> list[int]:
    """Where a new board starts: at a change of width or between two walls, if that leaves only whole boards."""
    starts = [
        index
        for index, (above, below) in enumerate(pairwise(line.shape for line in lines), 1)
        if not is_alike(above, below) or not (above.cells.strip(WALL) or below.cells.strip(WALL))
    ]
    boards = (lines[start:end] for start, end in pairwise((0, *starts, len(lines))))
    return starts if starts and all(_is_complete(board, alphabet) for board in boards) else []


def _is_complete(lines: Sequence[TextLine], alphabet: Alphabet) -> bool:
    rows = [line.shape.cells for line in lines]
    if len(rows) < _FEWEST or not alphabet.is_whole(rows) or evidence(lines, alphabet) != "strong":
        return False
    spellings, misfits = alphabet.best("".join(rows))
    # With neither a square shape nor single pieces to show it, any few rows would pass for a whole board.
    return not misfits and any(each.square or each.singles for each in spellings)
