"""Containers, from the watcher's notes or from what a program printed."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from editor.checking.watching.fitting import Container
from editor.checking.watching.table import Content
from editor.model.level import Level
from editor.model.messages import msg

_MOST_PRINTED = 200
UNNAMED = msg("printed table")


def noted(notes: bytes) -> tuple[list[Container], bool]:
    """And whether the whole run was watched."""
    try:
        read = json.loads(notes)
    except ValueError:  # the program was killed, or left no time to write them
        return [], False
    containers: dict[tuple[str, int], Container] = {}
    places = []
    for table in read["tables"]:
        name, shape = table["name"], table["shape"]
        container = containers.setdefault((name, len(shape)), Container(name, shape, table["made_on"]))
        places.append((container, len(container.copies)))
        container.copies.append((table["usual"], {tuple(path): value for path, value in table["others"]}))
    for table, path, value, line in read["writes"]:
        container, copy = places[table]
        container.writes.append((copy, tuple(path), value, line))
    return [container for container in containers.values() if container.writes], read["whole"]


def printed(text: str, level: Level, unnamed: str) -> list[Container]:
    """Blocks of lines in the board's shape, or a little larger. A line of words above one names it."""
    containers: dict[tuple[str, int, int], Container] = {}
    for count, (name, rows) in enumerate(_blocks(text, level)):
        if count == _MOST_PRINTED:
            break
        shape = len(rows), len(rows[0])
        container = containers.setdefault((name, *shape), Container(name or unnamed, shape))
        cells = ((r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
        container.writes += [(len(container.copies), (r, c), value, None) for r, c, value in cells]
        container.copies.append((None, {}))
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
