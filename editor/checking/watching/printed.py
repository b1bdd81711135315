"""The tables that a program printed."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from editor.checking.watching.containers import Change, Container, Content, Copy
from editor.model.level import Level
from editor.model.messages import Message, msg

_MOST_PRINTED = 200
UNNAMED = msg("printed table")


def named(name: str) -> Message:
    """Where a watched table has the same name."""
    return msg("{name}, printed", name=name)


def printed(text: str, level: Level, unnamed: str) -> list[Container]:
    """Blocks of lines in the board's shape, or a little larger. A line of words above one names it."""
    containers: dict[str, Container] = {}
    for time, (name, rows) in enumerate(islice(_blocks(text, level), _MOST_PRINTED)):
        cells = [Change(time, (r, c), value, None) for r, row in enumerate(rows) for c, value in enumerate(row)]
        copy = Copy(time, None, [len(rows), len(rows[0])], changes=cells)
        containers.setdefault(name, Container(name or unnamed)).bindings.append((time, copy))
    return list(containers.values())


def _blocks(text: str, level: Level) -> Iterator[tuple[str, list[list[Content]]]]:
    heights = {wide + more: tall + more for more in (2, 1, 0) for tall, wide in (level.shape[::-1], level.shape)}
    # A nested list on one line is a row to a line like any other.
    lines = re.sub(r"\]\s*,?[ \t]*\[", "\n", text).splitlines()
    rows, above = [_cells(line, level.width) for line in lines], ""
    for width, group in groupby(zip(lines, rows, strict=True), lambda each: len(each[1])):
        block, tall = list(group), heights.get(width, 0)
        if tall and len(block) % tall == 1 and tall > 1:  # a heading or an answer that happens to be as wide
            above, block = block[0][0], block[1:]
        if tall and len(block) % tall == 0:
            name = re.search(r"[^\W\d]\w{0,23}", above)
            for start in range(0, len(block), tall):
                yield name[0] if name else "", [row for _, row in block[start : start + tall]]
        above = block[-1][0] if len(block) == 1 else ""


def _cells(line: str, width: int) -> list[Content]:
    words = re.findall(r"[^\s,|\[\]'\"]+", line)
    if len(words) == 1 and 1 < width == len(words[0]) and not re.fullmatch(r"[a-z_]+:?", words[0]):
        words = list(words[0])
    known: dict[str, Content] = {"true": True, "false": False, "inf": float("inf"), "infinity": float("inf")}
    return [int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else known.get(word.lower(), word[:12]) for word in words]
