"""A Jupyter notebook as the text that its cells show. Each piece keeps the line that it has in the file."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from editor.files.cleaning import unify_line_ends

_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"(\s*+:)?')
_NOT_PYTHON = re.compile(r"(?m)^(?=(?:!|%%?)[a-z]{2})")  # `!pip install`, `%%time`


def cells_in(text: str, *, only_code: bool = False) -> str | None:
    """None for any other text."""
    if not re.match(r"\s*+\{\s*+\"", text) or '"nbformat"' not in text:
        return None
    line, done = 1, 0

    def numbered(string: re.Match[str]) -> str:
        nonlocal line, done
        line, done = line + text.count("\n", done, string.start()), string.start()
        return string[0] if string[2] else f'"{line}:{string[1]}"'

    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):  # it is no notebook after all
        parts, reached = [], 1
        for block in _blocks(json.loads(_STRING.sub(numbered, text))["cells"], only_code):
            pieces = [piece.split(":", 1) for piece in ([block] if isinstance(block, str) else block)]
            for number, piece in pieces:
                piece = _NOT_PYTHON.sub("# ", piece) if only_code else piece
                parts.append("\n" * (int(number) - reached) + unify_line_ends(piece))
                reached += parts[-1].count("\n")
            if pieces:  # words come between cells, so that the rows of two are never one board
                parts.append("\n" * (not parts[-1].endswith("\n")) + "(the end of a cell)\n" * (not only_code))
                reached += parts[-1].count("\n")
        return "".join(parts) or "\n"
    return None


def _blocks(cells: list[dict[str, Any]], only_code: bool) -> Iterator[str | list[str]]:
    for cell in cells:
        if not only_code or cell["cell_type"].endswith(":code"):
            yield cell.get("source", [])
        for output in () if only_code else cell.get("outputs", ()):
            yield output.get("text") or output.get("data", {}).get("text/plain", [])
