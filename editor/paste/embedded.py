"""Finds level files in a longer text: several in a row, or inside a fence, a comment or a quoted reply."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from editor.files import level_file
from editor.files.board import MAX_BOARDS, Board, too_many_boards
from editor.files.repair import outside_quotes
from editor.files.toml_text import TomlError
from editor.puzzles import PUZZLES

_SPACE = r"[ \t\xa0\u3000\ufeff\u200b]"
_MARGIN = rf"(?:{_SPACE}{{0,40}}(?:>|//|\*|\#)){{0,8}}"
_EQUALS = rf"""["']?{_SPACE}*+[=＝]{_SPACE}*+"""
_SIGNED = re.compile(
    # Opening with a plain set of letters makes the search several times quicker.
    rf"""[fFpP](?i:ormat(?<=format){_EQUALS}[0-9]++{_SPACE}*+(?:\#|$)"""
    rf"""|uzzle(?<=puzzle){_EQUALS}["'“”‘’][\w -]{{1,40}}["'”’])""",
    re.MULTILINE,
)
_LEFT = re.compile(rf"""(?P<margin>{_MARGIN}){_SPACE}*+["']?""")
_NEWER = re.compile(r"\s*+format *= *[2-9]")
_GRID = re.compile(f"(?i:grid){_EQUALS}")
_KEY_LINE = re.compile(r"""\s*+["']?[\w.-]++["']?\s*+[=＝]""")
_SLIP = re.compile(r"\s*+(?:\[|[\w ]{1,40}= *+\S++ *+(?:\n|\Z))")
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)", re.MULTILINE)
_KEYS = ("format", "puzzle", "grid", *level_file.WORDS)
_KEY_OR_TABLE = re.compile(rf"^{_SPACE}*+(?:(?P<key>{'|'.join(_KEYS)})\s*[=＝]|\[\[?[\w. -]++\])", re.MULTILINE)


class Stretch(NamedTuple):
    text: str
    line: int
    is_level_file: bool


def stretches(text: str) -> list[Stretch]:
    """The text, cut into level files and whatever lies between them."""
    found: list[Stretch] = []
    count, done, line, position = 0, 0, 1, 0
    is_toml = _starts_as_toml(text)
    while match := _SIGNED.search(text, position):
        position = match.end()
        start = text.rfind("\n", max(0, match.start() - 200), match.start()) + 1
        left = _LEFT.fullmatch(text, start, match.start())
        if is_toml and not done:
            start, margin = 0, ""
        elif left is None or start < done:
            continue
        else:
            margin = left["margin"]
            start = _first_key_above(text, start, done, margin)
        fences = (fence.start() for fence in outside_quotes(_FENCE, text, start))
        end = _margin_end(text, start, margin) if margin else next(fences, len(text))
        position = max(position, end)
        body = re.sub(rf"(?m)^{re.escape(margin)} ?", "", text[start:end]) if margin else text[start:end]
        # Programs have variables called puzzle or format too.
        if not (_GRID.search(body) or (start == 0 and len(_SIGNED.findall(body[:4096])) > 1) or _NEWER.match(body)):
            is_toml = False
            continue
        found.append(Stretch(text[done:start], line, False))
        line += text.count("\n", done, start)
        for part in _split(body) if _GRID.search(body) else [body]:
            count += 1
            if count > MAX_BOARDS:
                raise too_many_boards(line)
            found.append(Stretch(part, line, True))
            line += part.count("\n")
        done = end
    found.append(Stretch(text[done:], line, False))
    return [stretch for stretch in found if stretch.text and not stretch.text.isspace()]


def _starts_as_toml(text: str) -> bool:
    """Whether the first thing after any comments is a key, and the signature is a key too, not part of a comment."""
    first = re.search(r"(?m)^[ \t]*+[^#\s]", text)
    if first is None or not _KEY_LINE.match(text, first.start()):
        return False
    return any(match["key"] in ("format", "puzzle") for match in outside_quotes(_KEY_OR_TABLE, text))


def _first_key_above(text: str, start: int, floor: int, margin: str) -> int:
    while start > floor:
        above = max(floor, text.rfind("\n", floor, start - 1) + 1)
        line = text[above:start]
        key = line.removeprefix(margin).partition("=")[0].strip()
        if not line.startswith(margin) or key not in _KEYS:
            break
        start = above
    return start


def _margin_end(text: str, start: int, margin: str) -> int:
    mark = re.escape(margin)
    match = re.compile(rf"\n(?!{mark})(?!\n{mark})|\n{mark}[ \t]*+(?:```|~~~|/$)", re.MULTILINE).search(text, start)
    return match.start() + 1 if match else len(text)


def _split(body: str) -> Iterator[str]:
    """Level files that were simply put end to end: a new one starts where a key of the last comes again."""
    start = 0
    keys: dict[str, int] = {}
    again: list[tuple[str, int]] = []
    for match in outside_quotes(_KEY_OR_TABLE, body):
        if (key := match["key"]) is None:
            again = []
        elif "grid" not in keys or (not again and key not in keys):
            keys[key] = match.start()
        else:
            again.append((key, match.start()))
        if {"puzzle", "grid"} <= {name for name, _ in again[-len(_KEYS) :]}:
            yield body[start : again[0][1]]
            start, keys, again = again[0][1], dict(again), []
    yield body[start:]


def read_level_file(stretch: Stretch, *, is_alone: bool) -> tuple[Board, Stretch | None]:
    """The level, and any other text that follows it."""
    try:
        return replace(level_file.parse(stretch.text, stretch.line), is_level_file=is_alone), None
    except TomlError as error:
        *lines, rest = stretch.text.split("\n", (error.line or stretch.line) - stretch.line)
        head = "\n".join((*lines, ""))
        # What is not TOML may be prose after the file; but a slip in the file must never cut its rules off.
        rules = "|".join(key.replace("_", r"[\\_ ]*") for puzzle in PUZZLES.values() for key in puzzle.default_rules)
        ours = re.compile(rf"(?im)^[ \t\\]*+(?:\[? ?rules\b|'''|(?:{rules or 'rules'})\b|(?:{'|'.join(_KEYS)}) *[=:])")
        if not _GRID.search(head) or ours.search(rest) or _KEY_LINE.match(rest) or _SLIP.match(rest):
            raise
        if lines[-1].strip() and re.search(r"(?m)^[ \t]*+\[rules", head):
            raise
        try:
            board = level_file.parse(head, stretch.line)
        except TomlError:
            raise error from None
        return board, Stretch(rest, stretch.line + len(lines), False)
