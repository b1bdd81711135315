"""The answers that a text posts beside its boards. Where the pairing is not sure, there is none."""

import re
from dataclasses import replace
from itertools import groupby

from editor.files.board import Board
from editor.files.cleaning import SOFT_BREAK, clean
from editor.puzzles import judge_named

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
_DECORATION = " \t#*>/[]<"
_NEARBY = 12  # lines


def with_posted_answers(boards: list[Board], text: str) -> list[Board]:
    lines, found, in_table = text.split("\n"), list[Board](), False
    inputs = [list(cases) for _, cases in groupby(boards, lambda board: board.input_lines or id(board))]
    spans = [cases[0].input_lines or (cases[0].line, cases[0].last_line) for cases in inputs]
    for index, (cases, (first, last)) in enumerate(zip(inputs, spans, strict=True)):
        start = spans[index - 1][1] if index else 0
        end = spans[index + 1][0] - 1 if index + 1 < len(spans) else len(lines)
        above = _words(lines[max(start, first - 1 - _NEARBY) : first - 1])
        below = _words(lines[last : min(end, last + _NEARBY + len(cases) - 1)])
        in_table = bool(_LAST_HEADING.search(above[-1])) if above else in_table
        cell = _LAST_COLUMN.search(clean(lines[first - 1][-100:]).strip().lower()) if in_table else None
        posted = [cell["value"]] if cell and first == last else _labelled(above, _unlabelled(below, cases[0]), index)
        is_alone = start < first and last <= end and not cases[0].level.source
        if is_alone and len(posted) == len(cases) and (len(cases) == 1 or _has_one_value(cases[0])):
            cases[:] = (replace(board, posted=value.upper()) for board, value in zip(cases, posted, strict=True))
        found += cases
    return found


def _has_one_value(board: Board) -> bool:
    """Then the lines of an output go with the cases one for one."""
    return board.judge is not None and judge_named(board.judge)[1].output is None


def _unlabelled(lines: list[str], board: Board) -> list[str]:
    """Without the judge's "Problem 1: " or "#1 "."""
    if not (label := judge_named(board.judge)[1].label.lower().strip(_DECORATION) if board.judge else ""):
        return lines
    pattern = re.compile(r"\A" + "[0-9]+".join(map(re.escape, label.split("{}"))) + r"(?![0-9])\s*+(?=\S)")
    return [pattern.sub("", line) for line in lines]


def _words(lines: list[str]) -> list[str]:
    """Without decoration, fences, table rules and blank lines."""
    parts = clean("\n".join(line[:200] for line in lines)).lower().replace(SOFT_BREAK, "\n").split("\n")
    return [bare for part in parts if (bare := part.strip(_DECORATION)).strip("-|: ") and not bare.startswith("```")]


def _labelled(above: list[str], below: list[str], index: int) -> list[str]:
    answers: list[tuple[re.Match[str], list[str]]] = []
    while below and (label := _LABEL.fullmatch(below.pop(0).replace("*", ""))):
        values = [label["value"]] if label["value"] else []
        while below and re.fullmatch(_VALUE, below[0]):
            values.append(below.pop(0))
        answers += [(label, values)] if values else []
    answers = [answer for answer in answers if answer[0]["right"]] or answers
    if len(answers) != 1:
        return []
    (label, values), heading = answers[0], _INPUT.fullmatch(above[-1]) if above else None
    own_number = heading["number"] if heading and heading["number"] else str(index + 1)
    return values if label["number"] in (None, own_number) else []
