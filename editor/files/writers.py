"""A level as a level file, as judge input, or as a literal in a programming language."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from editor.files.board import Board
from editor.files.saving import dumps
from editor.kit.inputs.notation import Notation, as_string
from editor.kit.puzzle import Puzzle
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import Message, msg, quoted
from editor.puzzles import puzzle_of


class Reader(Protocol):
    def __call__(self, text: str, *, puzzle: str) -> list[Board]: ...


FORMS: Mapping[str, Message] = {
    "grid": msg("Level file"),
    "judge": msg("Judge input"),
    "python": msg("Python literal"),
    "java": msg("Java literal"),
    "cpp": msg("C++ literal"),
}


class Written(NamedTuple):
    text: str
    losses: tuple[Message, ...]  # what of the board and its rules the text does not hold


class _Language(NamedTuple):
    numbers: str  # opens a matrix of numbers
    strings: str  # opens a list of strings
    row: str
    end: str


_LANGUAGES = {
    "python": _Language("board = [", "board = [", "[{}]", "]"),
    "java": _Language("int[][] board = {", "String[] board = {", "{{{}}}", "};"),
    "cpp": _Language("vector<vector<int>> board = {", "vector<string> board = {", "{{{}}}", "};"),
}


def write(level: Level, form: str, read: Reader) -> Written:
    if form not in FORMS:
        cause = msg("There is no form {name}. Choose from: {known}.", name=quoted(form), known=", ".join(FORMS))
        raise LevelError(cause)
    if form == "grid":
        return Written(dumps(level), ())
    puzzle = puzzle_of(level)
    check_shape(puzzle, level)
    # Where judges differ in notation, the one whose rules these are; otherwise any would write the same.
    judge = puzzle.judge_for(level) if len(puzzle.notations) > 2 else next(iter(puzzle.judges), None)
    notation = judge.notation if judge else puzzle.notations[0]
    if form != "judge":
        text = _literal(level, notation, _LANGUAGES[form])
    elif judge:
        text = judge.write(level.with_rules({**puzzle.default_rules, **level.rules}))
    else:
        text = "\n".join((f"{level.height} {level.width}", *level.rows, ""))
    losses = _lost_places(puzzle, notation, level)
    # A small or unfinished board may pass for something else, and only the reader can tell.
    if not losses and level.size <= 4096 and not _reads_back(level, text, read):
        losses.append(msg("This board has too little on it to be recognised when the text is read again."))
    if judge and judge is not puzzle.judges[0] and (form == "judge" or not judge.given):
        losses.append(msg("It is written as {judge} has it, whose rules are the level's.", judge=judge.title))
    else:
        losses += _lost_rules(puzzle, level, notation)
    return Written(text, tuple(losses))


def _literal(level: Level, notation: Notation, language: _Language) -> str:
    rows = notation.written(level)
    if notation.is_digits:
        start, items = language.numbers, [language.row.format(", ".join(row)) for row in rows]
    else:
        start, items = language.strings, list(map(as_string, rows))
    return "\n".join((start, *(f"    {item}," for item in items), language.end, ""))


def _lost_places(puzzle: Puzzle, notation: Notation, level: Level) -> list[Message]:
    losses, implied = [], notation.implied_on(*level.shape)
    for symbol in notation.implied:
        cells = [cell for cell in sorted(implied) if implied[cell] == symbol]
        if cells and (level.count(symbol) != len(cells) or any(level.at(cell) != symbol for cell in cells)):
            loss = msg(
                "This form cannot say where the {piece} is: it always stands at ({row}, {column}).",
                piece=puzzle.tile(symbol).single or puzzle.tile(symbol).name,
                row=cells[0][0],
                column=cells[0][1],
            )
            losses.append(loss)
    return losses


def _lost_rules(puzzle: Puzzle, level: Level, notation: Notation) -> list[Message]:
    """It is read back with the rules of the first judge that has its notation."""
    losses, theirs = [], next((judge.rules for judge in puzzle.judges if judge.notation is notation), {})
    for rule in puzzle.rules:
        if (value := level.rules.get(rule.key, rule.default)) != (default := theirs.get(rule.key, rule.default)):
            loss = msg(
                "This form holds no rules: {key} = {value} goes back to {default}.",
                key=rule.key,
                value=value,
                default=default,
            )
            losses.append(loss)
    return losses


def _reads_back(level: Level, text: str, read: Reader) -> bool:
    try:
        return [(board.level.puzzle, board.level.rows) for board in read(text, puzzle=level.puzzle)] == [
            (level.puzzle, level.rows)
        ]
    except LevelError:
        return False
