"""A level file's text, with the messages and line numbers that users need.

tomlrt reads and changes it. That is slow to import, so tomllib reads a text that is short and sound.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from editor.files.repair import comments_in, outside_quotes, unclosed_quote
from editor.model.errors import LevelError
from editor.model.level import Entry
from editor.model.messages import msg, quoted

if TYPE_CHECKING:
    import tomlrt

# Parsing a dotted key takes time with the square of its length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{0,99}"|'[^'\n]{0,99}')[ \t]*+){100}""")


class TomlError(LevelError):
    """The text is not TOML."""


class TomlText:
    """It never changes: an edit makes another. A path is a key, with the keys of the tables around it first."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text, self.first_line = text, first_line
        keyed = [line for line in text.split("\n") if "=" in line or "[" in line or "]" in line]
        if any(len(line) >= 200 for line in keyed) and (key := next(outside_quotes(_ENDLESS_KEY, text), None)):
            raise _invalid(key[0], self.line_at(key.start()))
        try:
            self.data = _read_quickly(text, "".join(keyed)) or self._document().to_dict()
        except RecursionError:
            raise _invalid(text[text.find("{") :], self.line_at(text.find("{"))) from None

    def _document(self) -> "tomlrt.Document":
        import tomlrt

        try:
            return tomlrt.loads(self.text)
        except tomlrt.TOMLParseError as error:
            raise self._explained(error) from None

    def _explained(self, error: "tomlrt.TOMLParseError") -> TomlError:
        if quote := unclosed_quote(self.text, error.offset):
            cause = msg("The quote {quote} that opens here is never closed.", quote=quote["opening"])
            return TomlError(cause, self.line_at(quote.start()))
        position = min(error.offset, len(self.text.rstrip()))
        start = self.text.rfind("\n", 0, position) + 1
        line = self.text[start : start + 200].partition("\n")[0]
        if re.match("duplicate|redefinition|cannot (?:define|extend)", str(error)):
            cause = msg("{text} sets something that is already set above.", text=quoted(line.strip(), 40))
            return TomlError(cause, self.line_at(position))
        return _invalid(line, self.line_at(position))

    def line_at(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)

    def span(self, *path: str) -> tuple[int, int]:
        """Where a value is written. The library does not say, but shows it when the value is replaced."""
        document, marker = self._document(), os.urandom(16).hex()
        document.install(path, marker)
        before, _, after = document.render().partition(f'"{marker}"')
        return len(before), len(self.text) - len(after)

    @contextmanager
    def blaming(self, *path: str) -> Iterator[None]:
        """Gives a LevelError the line of this value; for a table, that of its first."""
        try:
            yield
        except LevelError as error:
            while isinstance(value := self._value(path), dict) and value:
                path += (next(iter(value)),)
            raise LevelError(error.cause, self.line_at(self.span(*path)[0])) from None

    def _value(self, path: tuple[str, ...]) -> Any:
        value: Any = self.data
        for key in path:
            value = value[key]
        return value

    def with_value(self, path: tuple[str, ...], value: str | int) -> "TomlText":
        if isinstance(value, str):
            return self._spliced(*self.span(*path), spelt(value))
        document = self._document()
        document.install(path, value)
        return TomlText(document.render())

    def with_list(self, path: tuple[str, ...], entries: Iterable[Entry]) -> "TomlText":
        """Comments among the old entries stay, above the new ones."""
        toml = self if path[-1] in self.data.get(path[0], {}) else self.with_value(path, 0)
        start, end = toml.span(*path)
        return toml._spliced(start, end, spelt_list(entries, comments_in(toml.text[start:end])))

    def with_line_under(self, key: str, line: str) -> "TomlText":
        end = self.text.index("\n", self.span(key)[1])
        return self._spliced(end, end, f"\n{line}")

    def without(self, *path: str) -> "TomlText":
        """The comments above and beside the key stay, which the library would take away with it."""
        start, end = self.span(*path)
        inner = "".join(f"{comment}\n" for comment in comments_in(self.text[start:end]))
        start, rest = self.text.rfind("\n", 0, start) + 1, self.text[end:].lstrip(" \t")
        if rest[0] in "#\n":
            return TomlText(self.text[:start] + inner + rest.removeprefix("\n"))
        text, lines = self._deleted(path)  # from an inline table
        return TomlText(text + as_comment(lines) if text.count("#") < self.text.count("#") else text)

    def commented_out(self, *path: str) -> "TomlText":
        text, lines = self._deleted(path)
        return TomlText(text + as_comment(lines))

    def _deleted(self, path: tuple[str, ...]) -> tuple[str, str]:
        """The text without a key, and the lines that went with it."""
        document = self._document()
        del (document.table(path[:-1]) if path[:-1] else document)[path[-1]]
        text = document.render()
        gone = Counter(self.text.split("\n")) - Counter(text.split("\n"))
        return text, "\n".join(filter(None, gone.elements()))

    def _spliced(self, start: int, end: int, text: str) -> "TomlText":
        return TomlText(self.text[:start] + text + self.text[end:])


def _read_quickly(text: str, keyed_lines: str) -> dict[str, Any] | None:
    import tomllib

    with suppress(ValueError):
        # Few of these signs mean no deeper nesting than tomlrt can edit.
        if len(text) < 2**14 and sum(map(keyed_lines.count, "[{.")) < 90:
            return tomllib.loads(text)
    return None


def _invalid(line: str, number: int) -> TomlError:
    shown = quoted(line[:200].strip(), 40)
    cause = msg('{text} is not valid in a level file. Its lines look like key = 3 or key = "text".', text=shown)
    return TomlError(cause, number)


def spelt(text: str) -> str:
    """A TOML string that holds this text, over several lines if it has several."""
    import tomlrt

    is_plain = text.replace("\n", "").replace("\t", "").isprintable() and "'''" not in text and text[-1:] != "'"
    if "\n" in text and is_plain:
        return f"'''\n{text}'''"
    return tomlrt.dumps({"key": text}).removeprefix("key = ").removesuffix("\n")


def spelt_entry(entry: Sequence[int | str]) -> str:
    return f"[{', '.join(spelt(value) if isinstance(value, str) else str(int(value)) for value in entry)}]"


def spelt_list(entries: Iterable[Entry], comments: Iterable[str] = ()) -> str:
    """An entry a line."""
    lines = "".join(f"    {line}\n" for line in (*comments, *(f"{spelt_entry(entry)}," for entry in entries)))
    return f"[\n{lines}]" if lines else "[]"


def as_comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in text.removesuffix("\n").split("\n"))
