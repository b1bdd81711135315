"""The level file: TOML, one level a file.

tomllib reads it, being some ten times faster than tomlkit. tomlkit edits the text that a level came from when that
is saved again, so that its comments and unknown keys survive.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from editor.files import toml_text
from editor.files.board import Board
from editor.files.cleaning import clean, unify_line_ends
from editor.files.matrix import Matrix, Row, build, too_large
from editor.files.toml_text import TomlError, TomlText
from editor.kit.puzzle import Puzzle
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg
from editor.paste.alphabet import Spelling
from editor.puzzles import PUZZLES, puzzle_named, puzzle_of

FORMAT = 1
WORDS = ("title", "author", "notes")


def loads(text: str) -> Level:
    return parse(unify_line_ends(text).removeprefix("\ufeff")).level


def parse(text: str, first_line: int = 1) -> Board:
    """One level file, whose lines end in LF."""
    try:
        return _board(TomlText(text, first_line))
    except TomlError as error:
        # A blog or a word processor may have curled its quotes. Only then are they touched, as a title may hold some.
        if (cleaned := clean(text)) == text:
            raise
        try:
            return _board(TomlText(cleaned, first_line))
        except TomlError as second:
            raise max(error, second, key=lambda each: each.line or 0) from None


def _board(toml: TomlText) -> Board:
    declared = re.match(r"\s*([0-9]{1,9})\s*(?:#|$)", toml.value_text("format").partition("\n")[0])
    if declared:
        _check_format(int(declared[1]), toml.line_of("format"))  # first, as a later format may not even be TOML
    _refuse_huge_grid(toml)
    data = toml.parse()
    _check_format(_required(data, "format", toml), toml.line_of("format"))
    puzzle = puzzle_named(_text(data, "puzzle", toml).strip().lower(), toml.line_of("puzzle"))
    _refuse_misplaced_rules(puzzle, data, toml)
    rules = _rules(puzzle, data.get("rules", {}), toml)
    board = _grid(puzzle, _text(data, "grid", toml), toml)
    title, author, notes = (_text(data, key, toml) if key in data else "" for key in WORDS)
    level = Level(puzzle.id, board.level.rows, rules, title=title, notes=notes, author=author, source=toml.text)
    return replace(board, level=level, line=toml.first_line)


def _check_format(number: object, line: int) -> None:
    if type(number) is int and number > FORMAT:
        raise LevelError(msg("A newer release of Gridwright wrote this level. Update Gridwright to open it."), line)
    if type(number) is not int or number < 1:
        raise LevelError(msg("format must be {format}, without quotes.", format=FORMAT), line)


def _refuse_huge_grid(toml: TomlText) -> None:
    """Before parsing, which takes a while for a long string in double quotes."""
    largest = max(PUZZLES.values(), key=lambda puzzle: puzzle.max_side)
    grid = toml.value_text("grid")
    if len(grid) > 3 * largest.max_side**2 and sum(map(grid.count, " \t\n")) < len(grid) - 2 * largest.max_side**2:
        puzzle = PUZZLES.get(toml.value_text("puzzle").strip().strip("\"'"), largest)
        raise too_large(Spelling(puzzle, puzzle.notations[-1]), toml.line_of("grid"))


def _required(data: Mapping[str, Any], key: str, toml: TomlText) -> Any:
    if key in data:
        return data[key]
    if toml.has(key):
        raise LevelError(msg("{key} must stand above the first [table].", key=key), toml.line_of(key))
    raise LevelError(msg("The level file has no line that starts with {key} =", key=key), toml.first_line)


def _text(data: Mapping[str, Any], key: str, toml: TomlText) -> str:
    if not isinstance(value := _required(data, key, toml), str):
        raise LevelError(msg("{key} must be text in quotes.", key=key), toml.line_of(key))
    return value


def _refuse_misplaced_rules(puzzle: Puzzle, data: Mapping[str, Any], toml: TomlText) -> None:
    """Above any table, or under a misspelt [rules], a rule would be ignored; and that changes the answer."""
    for name, value in data.items():
        is_misspelt = name != "rules" and name.lower() in ("rule", "rules") and isinstance(value, dict)
        for key in value if is_misspelt else (name,):
            if key in puzzle.default_rules:
                cause = msg("{key} is a rule: put it under a line that says [rules].", key=key)
                raise LevelError(cause, toml.line_of(f"{name}.{key}", name))


def _rules(puzzle: Puzzle, table: object, toml: TomlText) -> dict[str, int]:
    if not isinstance(table, dict):
        raise LevelError(
            msg("The rules must be a table: a line that says [rules], then one a line."), toml.line_of("rules")
        )
    rules = dict(puzzle.default_rules)
    for key, value in table.items():
        line = toml.line_of(f"rules.{key}", "rules")
        if key in (*WORDS, "grid"):
            raise LevelError(msg("{key} must stand above the first [table].", key=key), line)
        rules[key] = puzzle.rule(key, line).check(value, line)
    return rules


def _grid(puzzle: Puzzle, grid: str, toml: TomlText) -> Board:
    written, first = toml.value_text("grid").lstrip(), toml.line_of("grid")
    first += written[3:4] == "\n"  # TOML drops a line break straight after the quotes
    step = int("\n" in written)
    rows, line, position = [], first, 0
    grid = clean(grid)
    spelling = Spelling(puzzle, puzzle.notations[-1])
    for match in re.finditer(r"\S[^\n]*", grid):
        line, position = line + step * grid.count("\n", position, match.start()), match.start()
        row = match[0].rstrip()
        is_spaced = len(row) % 2 and row[1::2].isspace()
        rows.append(Row(line, row[::2] if is_spaced else row))
        if len(rows) > puzzle.max_side:
            break
    if not rows:
        puzzle.check_size(0, 0, toml.line_of("grid"))
    return build(Matrix(rows, toml.line_of("grid")), spelling)


def dumps(level: Level) -> str:
    puzzle = puzzle_of(level)
    check_shape(puzzle, level)
    level = level.with_rules({key: int(value) for key, value in {**puzzle.default_rules, **level.rules}.items()})
    if level.source:
        with suppress(LevelError):  # a source that is no level file has nothing worth keeping
            return _edited(level, _as_read(level.source), puzzle)
    return _fresh(level)


@lru_cache(maxsize=2)
def _as_read(source: str) -> Level:
    """Kept, since recovery copies are written from the same source twice a second."""
    return loads(source)


def _values(level: Level) -> dict[str, str]:
    words = {key: toml_text.string(getattr(level, key)) for key in WORDS if getattr(level, key)}
    return {"puzzle": toml_text.string(level.puzzle), **words, "grid": "\n".join(("'''", *level.rows, "'''"))}


def _fresh(level: Level) -> str:
    lines = [f"format = {FORMAT}", *(f"{key} = {value}" for key, value in _values(level).items())]
    if level.rules:
        lines += ["", "[rules]", *(f"{key} = {int(value)}" for key, value in level.rules.items())]
    return "\n".join((*lines, ""))


def _edited(level: Level, old: Level, puzzle: Puzzle) -> str:
    """The old text, changed only where the level has changed."""
    if level == old:
        return old.source
    import tomlkit

    values, old_values = _values(level), _values(old)
    toml = TomlText(old.source if old.source.endswith("\n") else old.source + "\n")
    # tomlkit reads a character at a time, so the grid is taken out first and put back last.
    grid = toml.value_text("grid") if level.rows == old.rows else f" {values['grid']}"
    toml = TomlText(toml.with_value("grid", ' ""'))
    # New words go under `puzzle`, where people look for them; tomlkit would put them after the grid.
    added = "".join(f'{key} = ""\n' for key in WORDS if key in values and key not in toml.parse())
    try:
        document = tomlkit.parse(toml.with_lines_after("puzzle", added))
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError):  # valid, but nested too deeply for tomlkit
        return _fresh(level)
    for key in ("puzzle", *WORDS):
        if key not in values and key in old_values:
            _remove(document, key)
        elif values.get(key) != old_values.get(key):
            document[key] = tomlkit.value(values[key])
    # A key that meant nothing to the old puzzle may be a rule of the new one, in the wrong place.
    for key in level.rules.keys() & document.keys():
        _remove(document, key)
    table: Any = document.get("rules", {})
    for key in [key for key in table if key not in level.rules]:
        _remove(table, key)
    for key, value in level.rules.items():
        if table.get(key, puzzle.default_rules[key]) != value:
            table[key] = int(value)
    if table and "rules" not in document:
        document["rules"] = table
    return TomlText(tomlkit.dumps(document)).with_value("grid", grid)


def _remove(table: Any, key: str) -> None:
    """Take a key out, but not the comment beside it."""
    import tomlkit

    comment = getattr(getattr(table[key], "trivia", None), "comment", "")
    del table[key]
    if comment and hasattr(table, "add"):
        table.add(tomlkit.comment(comment.lstrip("# ")))
