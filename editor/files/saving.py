"""Writing the level file. A level that came from one is saved as an edit of its text, so that none of that is lost."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from editor.files.board import MAX_BYTES, too_much_text
from editor.files.disk import write_safely
from editor.files.level_file import FORMAT, LOCKS, WORDS, loads, misplaced_rules
from editor.files.toml_text import TomlText, as_comment, spelt
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg
from editor.puzzles import puzzle_of

# Kept, since recovery copies are written from the same source twice a second.
_as_read = lru_cache(maxsize=2)(loads)


def save_level(level: Level, path: Path) -> bytes:
    """Returns what was written."""
    data = dumps(level).encode()
    if len(data) > MAX_BYTES:  # it could never be opened again
        raise too_much_text()
    write_safely(path, data)
    return data


def dumps(level: Level) -> str:
    """A text that has been read back as this level."""
    puzzle = puzzle_of(level)
    check_shape(puzzle, level)
    level = level.with_rules({key: int(value) for key, value in {**puzzle.default_rules, **level.rules}.items()})
    level = replace(level, title=_writable(level.title), author=_writable(level.author), notes=_writable(level.notes))
    level = level.with_locks(level.locked) if level.locks else level
    for text in _attempts(level):
        with suppress(LevelError):
            if loads(text) == level:
                return text
    raise LevelError(msg("The level was not saved, because the file would not read back as the same level."))


def _writable(words: str) -> str:
    """Half a surrogate pair is no character, and no file can hold it."""
    return words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _attempts(level: Level) -> Iterator[str]:
    try:
        old = _as_read(level.source)
    except LevelError:  # a source that is no level file has nothing worth keeping
        yield _fresh(level)
        return
    with suppress(LevelError):
        yield old.source if level == old else _edited(level, old)
    yield f"{_fresh(level)}\n{as_comment(old.source)}"


def _texts(level: Level) -> dict[str, str]:
    words = {key: getattr(level, key) for key in WORDS if getattr(level, key)}
    return {"puzzle": level.puzzle, **words, "grid": _lines(level.rows)}


def _fresh(level: Level) -> str:
    lines = [f"format = {FORMAT}", *(f"{key} = {spelt(text)}" for key, text in _texts(level).items())]
    if level.rules:
        lines += ["", "[rules]", *(f"{key} = {int(value)}" for key, value in level.rules.items())]
    if level.locks:
        lines += ["", f"[{LOCKS[0]}]", f"{LOCKS[1]} = {spelt(_lines(level.locks))}"]
    return _lines(lines)


def _edited(level: Level, old: Level) -> str:
    """The old text, changed only where the level has changed."""
    puzzle, texts, old_texts = puzzle_of(level), _texts(level), _texts(old)
    toml = TomlText(old.source.removesuffix("\n") + "\n")
    # A key that meant nothing to the old puzzle may be a rule of the new one, in the wrong place.
    for path in misplaced_rules(puzzle, toml):
        toml = toml.commented_out(*path)
    for key, value in level.rules.items():
        if toml.data.get("rules", {}).get(key, puzzle.default_rules[key]) != value:
            toml = toml.with_value(("rules", key), int(value))
    for key in [key for key in toml.data.get("rules", {}) if key not in level.rules]:
        toml = toml.without("rules", key)
    for key in [key for key in old_texts if key not in texts]:
        toml = toml.without(key)
    for key, text in reversed(texts.items()):
        if key not in toml.data:
            toml = toml.with_line_under("puzzle", f"{key} = {spelt(text)}")
        elif text != old_texts.get(key):
            toml = toml.with_value((key,), text)
    return (toml if level.locks == old.locks else _with_locks(toml, level.locks)).text


def _with_locks(toml: TomlText, locks: tuple[str, ...]) -> TomlText:
    if not locks:
        toml = toml.without(*LOCKS)
        return TomlText(re.sub(rf"\n\[{LOCKS[0]}\]\n\Z", "", toml.text))
    if not isinstance(toml.data.get(LOCKS[0], {}), dict):
        toml = toml.commented_out(LOCKS[0])
    return toml.with_value(LOCKS, 0).with_value(LOCKS, _lines(locks))  # the number makes its place


def _lines(lines: Iterable[str]) -> str:
    return "\n".join((*lines, ""))
