"""What tomllib leaves out: on which line a key stands, a quick refusal of hostile text, and writing a string."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from editor.model.errors import LevelError
from editor.model.messages import msg, quoted

_KEY = r"""(?:[\w-]++|"[^"\n]{0,200}"|'[^'\n]{0,200}')"""
_NAME = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY}){{0,30}}"
_TOKEN = re.compile(
    rf"""^[^\S\n]*+(?:(?P<key>{_NAME})[^\S\n]*+=|\[\[?[ \t]*+(?P<table>{_NAME})[ \t]*+\](?=\]?[ \t]*+(?:\#|$)))"""
    # tomllib takes time with the square of a dotted key's length, and Python will not print an enormous number.
    rf"""|(?P<hostile>(?<![\w."'-])(?:{_KEY}[ \t]*+\.[ \t]*+){{32}}|0[xob]\w{{200}})"""
    r"""|\#[^\n]*+|(?P<quote>'''|\"\"\"|['"])""",
    re.MULTILINE,
)
_UNESCAPED = {quote: re.compile(rf"(?<!\\)(?:\\\\)*+{quote}") for quote in ('"', '"""')}
_CONTROL = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff"
_NEEDS_ESCAPES = re.compile(f"[{_CONTROL}]|'''|'\\Z")
_ESCAPED = re.compile(f'[{_CONTROL}\t\n"\\\\]')
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


class TomlError(LevelError):
    """The text is not TOML."""


class Token(NamedTuple):
    kind: str  # key, table, string, unclosed or hostile
    name: str
    start: int
    end: int


def tokens(text: str, position: int = 0) -> Iterator[Token]:
    """Keys, tables and strings, never from inside a string or a comment. The text need not be valid."""
    while match := _TOKEN.search(text, position):
        kind, position = match.lastgroup, match.end()
        if kind == "quote":
            end = _string_end(text, match[0], position)
            yield Token("unclosed" if end is None else "string", match[0], match.start(), end or position)
            if end is None and len(match[0]) == 3:
                return
            position = end or text.find("\n", position) + 1 or len(text)
        elif kind is not None:
            yield Token(kind, re.sub(r"""[\s"']""", "", match[kind]), match.start(), position)


def _string_end(text: str, quote: str, start: int) -> int | None:
    end = text.find(quote, start)
    if end > 0 and quote[0] == '"' and text[end - 1] == "\\":
        match = _UNESCAPED[quote].search(text, start, len(text) if len(quote) == 3 else _line_end(text, start))
        end = match.end() - len(quote) if match else -1
    if end < 0 or (len(quote) == 1 and text.find("\n", start, end) >= 0):
        return None
    end += len(quote)
    # Up to two more quotes are the end of the content.
    return end + (2 - len(text[end : end + 2].ljust(2).lstrip(quote[0])) if len(quote) == 3 else 0)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


class TomlText:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self.text = text
        self.first_line = first_line
        self._values: dict[str, tuple[int, int]] = {}  # by dotted name: where each starts, and ends if it is a string
        self._fault: Token | None = None
        table = name = ""
        for token in tokens(text):
            if token.kind in ("unclosed", "hostile"):
                self._fault = token
                break
            if token.kind == "string":
                if name:
                    self._values[name] = self._values[name][0], token.end
                name = ""
                continue
            name = token.name if token.kind == "table" else table + token.name
            if token.kind == "table":
                table = token.name + "."
            if name in self._values:
                name = ""
            else:
                self._values[name] = token.end, _line_end(text, token.end)

    def has(self, key: str) -> bool:
        """In any table."""
        return self._find(key) is not None

    def _find(self, key: str) -> tuple[int, int] | None:
        return self._values.get(key) or next(
            (at for name, at in self._values.items() if name.endswith(f".{key}")), None
        )

    def value_text(self, key: str) -> str:
        start, end = self._values.get(key, (0, 0))
        return self.text[start:end]

    def line_of(self, *keys: str) -> int:
        """Of the first of these keys that is there."""
        return self._line(next((place[0] for key in keys if (place := self._find(key))), 0))

    def _line(self, position: int) -> int:
        return self.first_line + self.text.count("\n", 0, position)

    def with_value(self, key: str, value_text: str) -> str:
        start, end = self._values[key]
        return self.text[:start] + value_text + self.text[end:]

    def with_lines_after(self, key: str, lines: str) -> str:
        position = _line_end(self.text, self._values[key][1]) + 1 if key in self._values else 0
        return self.text[:position] + lines + self.text[position:]

    def parse(self) -> dict[str, Any]:
        import tomllib

        fault = self._fault
        text = self.text if fault is None else self.text[: self.text.rfind("\n", 0, fault.start) + 1]
        try:
            data = tomllib.loads(text)
        except RecursionError:
            raise self._invalid(self._line(max(0, text.find("[[[")))) from None
        except ValueError as error:
            if place := re.search(r"\(at line (\d+)", str(error)):
                raise self._invalid(self.first_line + int(place[1]) - 1, str(error)) from None
            if fault is None:
                raise self._invalid(self._line(len(text.rstrip())), str(error)) from None
        if fault is None:
            return data
        if fault.kind == "hostile":
            raise self._invalid(self._line(fault.start))
        raise TomlError(
            msg("The quote {quote} that opens here is never closed.", quote=fault.name), self._line(fault.start)
        )

    def _invalid(self, line: int, detail: str = "") -> TomlError:
        lines = self.text.split("\n", line - self.first_line + 1)
        shown = quoted(lines[min(line - self.first_line, len(lines) - 1)][:200].strip(), 40)
        if "overwrite" in detail or "twice" in detail:
            return TomlError(msg("{text} sets something that is already set above.", text=shown), line)
        cause = msg('{text} is not valid in a level file. Its lines look like key = 3 or key = "text".', text=shown)
        return TomlError(cause, line)


def string(text: str) -> str:
    """A TOML string that holds exactly this text, over several lines if it has several."""
    if "\n" in text and not _NEEDS_ESCAPES.search(text):
        return f"'''\n{text}'''"
    return f'"{_ESCAPED.sub(_escape, text)}"'


def _escape(match: re.Match[str]) -> str:
    code = 0xFFFD if "\ud800" <= match[0] <= "\udfff" else ord(match[0])  # half a pair is no character
    return _ESCAPES.get(match[0]) or f"\\u{code:04X}"
