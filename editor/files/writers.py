"""A level as a level file, as judge input, or as a literal in a programming language."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from editor.files.board import Board
from editor.files.saving import dumps
from editor.kit.puzzle import Notation, Puzzle
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import EMPTY, Level
from editor.model.messages import Message, msg, quoted
from editor.puzzles import puzzle_of

Reader = Callable[[str], list[Board]]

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
    if form != "judge":
        text = _literal(level, puzzle.notations[0], _LANGUAGES[form])
    elif puzzle.judges:
        text = puzzle.judges[0].write(level)
    else:
        raise LevelError(msg("No judge poses {puzzle}.", puzzle=puzzle.name))
    return Written(text, _losses(puzzle, level, text, read))


def _literal(level: Level, notation: Notation, language: _Language) -> str:
    spelling = {symbol: written for written, symbol in reversed(list(notation.symbols.items()))}
    spelling |= dict.fromkeys(notation.implied, spelling[EMPTY])
    table = str.maketrans(spelling)
    rows = [row.translate(table) for row in level.rows]
    if "".join(notation.symbols).isdigit():
        start, items = language.numbers, [language.row.format(", ".join(row)) for row in rows]
    else:
        start, items = language.strings, [f'"{row}"' for row in rows]
    return "\n".join((start, *(f"    {item}," for item in items), language.end, ""))


def _losses(puzzle: Puzzle, level: Level, text: str, read: Reader) -> tuple[Message, ...]:
    losses = []
    for symbol, (row, column) in puzzle.notations[0].implied.items():
        row, column = row % level.height, column % level.width
        if level.at((row, column)) != symbol or level.count(symbol) != 1:
            loss = msg(
                "This form cannot say where the {piece} is: it always stands at ({row}, {column}).",
                piece=puzzle.tile(symbol).single or puzzle.tile(symbol).name,
                row=row,
                column=column,
            )
            losses.append(loss)
    # A small or unfinished board may pass for something else, and only the reader can tell.
    if not losses and level.size <= 4096 and not _reads_back(level, text, read):
        losses.append(msg("This board has too little on it to be recognised when the text is read again."))
    for rule in puzzle.rules:
        if (value := level.rules.get(rule.key, rule.default)) != rule.default:
            loss = msg(
                "This form holds no rules: {key} = {value} goes back to {default}.",
                key=rule.key,
                value=value,
                default=rule.default,
            )
            losses.append(loss)
    return tuple(losses)


def _reads_back(level: Level, text: str, read: Reader) -> bool:
    try:
        return [(board.level.puzzle, board.level.rows) for board in read(text)] == [(level.puzzle, level.rows)]
    except LevelError:
        return False
