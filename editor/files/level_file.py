"""Reading the level file: TOML, one level a file."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from editor.files.board import Board
from editor.files.building import build
from editor.files.cleaning import clean, unify_line_ends
from editor.files.matrix import Matrix, Row, at_line
from editor.files.repair import repaired
from editor.files.toml_text import TomlError, TomlText, spelt_entry
from editor.kit.cell_words import read_cells
from editor.kit.puzzle import Puzzle
from editor.kit.settings import EntryList
from editor.model.errors import LevelError
from editor.model.level import EMPTY, LOCKED, Entry, Level
from editor.model.messages import joined, msg
from editor.puzzles import displaced, puzzle_named

FORMAT = 2  # the newest
WORDS = ("title", "author", "notes")
# Users may have taken any plain name for keys of their own, so all that is added since format 1 goes in this table,
# in the grid's own cells, or under [rules].
LOCKS = ("gridwright", "locks")
_MOST_SIGNATURES = 1000
_LONG = 2**16
_ESCAPED_KEY = re.compile(r'\\[uU]00[\\\w]{0,60}"[ \t]*+=')
_DECLARED_FORMAT = re.compile(r"(?:\s*+#.*+)*+\s*+format *= *([0-9]{1,9})(?=\s|#|\Z)")


def loads(text: str) -> Level:
    return parse(unify_line_ends(text).removeprefix("\ufeff")).level


def whole(text: str) -> Board | None:
    """The level, if the whole text is TOML and says that it is a level file."""
    # A long list in a program is TOML too, and so are many files end to end; both are slow to parse.
    signatures = len(re.findall(r"""format["' \t]*+=""", text))
    if signatures > _MOST_SIGNATURES or not (signatures or _ESCAPED_KEY.search(text)):
        return None
    with suppress(TomlError):
        toml = TomlText(text)
        is_signed = type(toml.data.get("format")) is int and {"puzzle", "grid"} & toml.data.keys()
        if is_signed and not any(map(_holds_level, toml.data.values())):
            return replace(_board(toml), is_level_file=True)
    return None


def _holds_level(value: object) -> bool:
    """A file that was put after another reads as part of its last table."""
    if isinstance(value, list):
        return any(map(_holds_level, value[-1:]))
    return isinstance(value, dict) and (
        {"format", "puzzle", "grid"} <= value.keys() or any(map(_holds_level, value.values()))
    )


def parse(text: str, first_line: int = 1) -> Board:
    """One level file, whose lines end in LF."""
    if declared := _DECLARED_FORMAT.match(text):  # first, as a later format may not even be TOML
        _check_format(int(declared[1]), first_line + declared[0].count("\n"))
    for key in ("puzzle", "grid"):
        if len(text) > _LONG and key not in text and not _ESCAPED_KEY.search(text):  # spares a slow parse
            raise _missing(key, first_line)
    try:
        return _board(TomlText(text, first_line))
    except TomlError as error:
        if (mended := repaired(text)) == text:
            raise
        try:
            return _board(TomlText(mended, first_line))
        except TomlError as second:
            raise max(error, second, key=lambda each: each.line or 0) from None


def _board(toml: TomlText) -> Board:
    number = _required(toml, "format")
    with toml.blaming("format"):
        _check_format(number)
    name = _text(toml, "puzzle")
    with toml.blaming("puzzle"):
        puzzle = puzzle_named(clean(name).strip().lower())
    for path in misplaced_rules(puzzle, toml):
        with toml.blaming(*path):
            raise LevelError(msg("{key} is a rule: put it under a line that says [rules].", key=path[-1]))
    try:
        rules, lists = _rules(puzzle, toml)
        board = _grid(puzzle, toml)
    except LevelError as error:
        if why := displaced(puzzle.id):
            raise LevelError(joined((error.cause, why)), error.line) from None
        raise
    title, author, notes = (_text(toml, key) if key in toml.data else "" for key in WORDS)
    level = replace(board.level, rules=rules, lists=lists, title=title, notes=notes, author=author, source=toml.text)
    return _with_locks(replace(board, level=level, line=toml.first_line), toml)


def _with_locks(board: Board, toml: TomlText) -> Board:
    table = toml.data.get(LOCKS[0])
    if not isinstance(table, dict) or LOCKS[1] not in table:
        return board
    rows, level = tuple(table[LOCKS[1]].split()) if isinstance(table[LOCKS[1]], str) else (), board.level
    if list(map(len, rows)) == [level.width] * level.height and not "".join(rows).strip(EMPTY + LOCKED):
        return replace(board, level=level.with_locks(Level("", rows).mask(LOCKED)))
    # An earlier release may have resized the board, keeping this table as an unknown one.
    notice = at_line(toml.line_at(toml.span(*LOCKS)[0]), msg("The locks do not fit the board, so no cell is locked."))
    return replace(board, notices=(*board.notices, notice))


def _check_format(number: object, line: int | None = None) -> None:
    if type(number) is int and number > FORMAT:
        raise LevelError(msg("A newer release of Gridwright wrote this level. Update Gridwright to open it."), line)
    if type(number) is not int or number < 1:
        raise LevelError(msg("format must be 1 or 2, without quotes."), line)


def _required(toml: TomlText, key: str) -> object:
    if key in toml.data:
        return toml.data[key]
    for name, table in toml.data.items():
        if isinstance(table, dict) and key in table:
            with toml.blaming(name, key):
                raise LevelError(msg("{key} must stand above the first [table].", key=key))
    raise _missing(key, toml.first_line)


def _missing(key: str, line: int) -> LevelError:
    return LevelError(msg("The level file has no line that starts with {key} =", key=key), line)


def _text(toml: TomlText, key: str) -> str:
    if not isinstance(value := _required(toml, key), str):
        with toml.blaming(key):
            raise LevelError(msg("{key} must be text in quotes.", key=key))
    return value


def misplaced_rules(puzzle: Puzzle, toml: TomlText) -> list[tuple[str, ...]]:
    """Above any table, or under a misspelt [rules], a rule would be ignored; and that changes the answer."""
    paths: list[tuple[str, ...]] = []
    for name, value in toml.data.items():
        is_misspelt = name != "rules" and name.lower() in ("rule", "rules") and isinstance(value, dict)
        paths += [(name, key) for key in value] if is_misspelt else [(name,)]
    return [path for path in paths if path[-1] in {*puzzle.default_rules, *puzzle.default_lists}]


def _rules(puzzle: Puzzle, toml: TomlText) -> tuple[dict[str, int], dict[str, tuple[Entry, ...]]]:
    if not isinstance(table := toml.data.get("rules", {}), dict):
        with toml.blaming("rules"):
            raise LevelError(msg("The rules must be a table: a line that says [rules], then one a line."))
    rules, lists = dict(puzzle.default_rules), dict(puzzle.default_lists)
    for key, value in table.items():
        with toml.blaming("rules", key):
            if key in (*WORDS, "grid"):
                raise LevelError(msg("{key} must stand above the first [table].", key=key))
            if key in lists or (lists and key not in rules and isinstance(value, list)):
                lists[key] = _entries(puzzle.entry_list(key), value)
            else:
                rules[key] = puzzle.rule(key).check(_printable(value))
    return rules, lists


def _printable(value: object) -> object:
    """Python refuses to print a very long number, in a list or alone."""
    return "[…]" if isinstance(value, list | dict) else min(value, 2**64) if type(value) is int else value


def _entries(declared: EntryList, value: object) -> tuple[Entry, ...]:
    if not (isinstance(value, list) and all(isinstance(entry, list) for entry in value)):
        example = spelt_entry([column.default for column in declared.columns])
        raise LevelError(msg("{key} must be a list of entries, such as [{entry}].", key=declared.key, entry=example))
    entries = []
    for number, entry in enumerate(value, 1):
        try:
            entries.append(declared.check(list(map(_printable, entry))))
        except LevelError as error:
            raise LevelError(msg("Entry {number}: {cause}", number=number, cause=error.cause)) from None
    return tuple(entries)


def _grid(puzzle: Puzzle, toml: TomlText) -> Board:
    grid = _text(toml, "grid")
    # Numbers can only mean format 2, whatever the file says.
    built = _of_words if toml.data["format"] > 1 or (puzzle.numbers and re.search("[0-9]", grid)) else _of_symbols
    is_plain = grid.isascii() if built is _of_words else not grid.strip(puzzle.symbols + "\n")
    if not is_plain:  # a user's symbols may look like markup
        grid = clean(grid)
    with suppress(LevelError):  # finding the grid's lines takes a second parse, and only a message needs them
        if not (board := built(puzzle, _lines(puzzle, grid, 0, 0), 0)).notices:
            return replace(board, last_line=toml.line_at(len(toml.text.rstrip())))
    start, end = toml.span("grid")
    first = toml.line_at(start)
    line = first + (toml.text[start + 3 : start + 4] == "\n")  # TOML drops a line break straight after the quotes
    if not grid.strip():
        puzzle.check_size(0, 0, first)
    return built(puzzle, _lines(puzzle, grid, line, step=int(toml.text.find("\n", start, end) >= 0)), first)


def _lines(puzzle: Puzzle, grid: str, line: int, step: int) -> list[tuple[int, str]]:
    rows, position = [], 0
    for match in islice(re.finditer(r"\S[^\n]*", grid), puzzle.max_side + 1):
        line, position = line + step * grid.count("\n", position, match.start()), match.start()
        rows.append((line, match[0].rstrip()))
    if not rows:
        puzzle.check_size(0, 0)
    return rows


def _of_symbols(puzzle: Puzzle, lines: list[tuple[int, str]], first: int) -> Board:
    rows = [Row(line, row[::2] if len(row) % 2 and row[1::2].isspace() else row) for line, row in lines]
    return build(Matrix(rows, first), puzzle, puzzle.notations[-1])


def _of_words(puzzle: Puzzle, lines: list[tuple[int, str]], first: int) -> Board:
    rows = [(line, row.split()) for line, row in lines]
    try:
        cells = read_cells(puzzle, rows)
    except LevelError:
        # Where no number has two digits, a character a cell will do as well.
        if any(len(words) > 1 for _, words in rows) or (puzzle.numbers and puzzle.numbers.highest > 9):
            raise
        cells = read_cells(puzzle, lines)
    return Board(Level(puzzle.id, ()).with_packed(cells), first)
