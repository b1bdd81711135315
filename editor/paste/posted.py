"""The answers that a text posts beside its boards. Where the pairing is not sure, there is none."""

import re
from dataclasses import replace

from editor.files.board import Board
from editor.files.cleaning import SOFT_BREAK, clean

_VALUE = r"(?P<value>-?[0-9]{1,18}|yes|no|impossible)"
_NUMBER = r"(?:\s*+\#?(?P<number>[0-9]{1,3})(?![0-9]))?"  # which example it is
_RIGHT = r"예제\s?출력|출력\s?예[시제]?|(?:sample|example|expected|correct)\s(?:output|answer)|expected|answer|정답|답"
# In a counterexample, a bare "output" may as well be what the wrong program printed. With =, it is code.
_LABEL = re.compile(
    rf"(?:(?P<right>{_RIGHT})|output|출력|result|결과){_NUMBER}(?:\s?(?:복사|copy))?\s*+:?\s*+{_VALUE}?"
)
_INPUT = re.compile(rf"(?:예제\s?|sample\s|example\s)?(?:입력(?:\s?예[시제]?)?|input){_NUMBER}(?:\s?(?:복사|copy))?:?")
_LAST_COLUMN = re.compile(rf"[\]}}]`?(?:\s*+\||\s)\s*+`?{_VALUE}`?\s*+\|?\Z")
_LAST_HEADING = re.compile(r"[|\t ]\s*+\**+(?:result|return|answer|결과|정답)\**+\s*+\|?\Z")
_NEARBY = 12  # lines


def with_posted_answers(boards: list[Board], text: str) -> list[Board]:
    lines, found, in_table = text.split("\n"), [], False
    for index, board in enumerate(boards):
        start = boards[index - 1].last_line if index else 0
        end = boards[index + 1].line - 1 if index + 1 < len(boards) else len(lines)
        above = _words(lines[max(start, board.line - 1 - _NEARBY) : board.line - 1])
        below = _words(lines[board.last_line : min(end, board.last_line + _NEARBY)])
        in_table = bool(_LAST_HEADING.search(above[-1])) if above else in_table
        is_alone = start < board.line and board.last_line <= end
        cell = _LAST_COLUMN.search(clean(lines[board.line - 1][-100:]).strip().lower()) if in_table else None
        posted = cell["value"] if cell and board.line == board.last_line else _labelled(above, below, index)
        found.append(replace(board, posted=posted.upper()) if posted and is_alone and not board.level.source else board)
    return found


def _words(lines: list[str]) -> list[str]:
    """Without decoration, fences, table rules and blank lines."""
    parts = clean("\n".join(line[:200] for line in lines)).lower().replace(SOFT_BREAK, "\n").split("\n")
    return [bare for part in parts if (bare := part.strip(" \t#*>/[]<")).strip("-|: ") and not bare.startswith("```")]


def _labelled(above: list[str], below: list[str], index: int) -> str | None:
    answers: list[tuple[re.Match[str], str]] = []
    while below and (label := _LABEL.fullmatch(below.pop(0).replace("*", ""))):
        if label["value"]:
            answers.append((label, label["value"]))
        elif below and re.fullmatch(_VALUE, below[0]):
            answers.append((label, below.pop(0)))
        if below and re.fullmatch(_VALUE, below[0]):  # a list of answers, for several boards
            return None
    answers = [answer for answer in answers if answer[0]["right"]] or answers
    if len(answers) != 1:
        return None
    (label, value), heading = answers[0], _INPUT.fullmatch(above[-1]) if above else None
    own_number = heading["number"] if heading and heading["number"] else str(index + 1)
    return value if label["number"] in (None, own_number) else None
