"""The syntax tree of a program in C, C++, Java or JavaScript."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_PARSES = 4


def parsed(code: str, language: str) -> Node:
    """Broken code has a tree too. Its places count bytes of UTF-8."""
    from tree_sitter import Language, Parser

    parser = Parser(Language(import_module(f"tree_sitter_{language}").language()))
    true = code.encode(errors="replace")
    if language != "cpp":
        return parser.parse(true).root_node
    # The grammar fails on `new int*[n]`, and may take `x < n && y > 0` for a template. It is shown a text of the same
    # length that it cannot mistake. The tree keeps that buffer, so it gives the true text once that is put back.
    shown = bytearray(re.sub(rb"\bnew [\w :<>,]++[* ]++(?=\[)", lambda new: new[0].replace(b"*", b" "), true))
    for _ in range(_MOST_PARSES):
        root = parser.parse(shown).root_node
        lists = (node for node in descendants(root) if node.type == "template_argument_list")
        if not (mistaken := [node for node in lists if re.search(r"(?:&&|\|\||\band\b|\bor\b) *[\w(!]", source(node))]):
            break
        for node in mistaken:
            shown[node.start_byte] = ord(">")
    shown[:] = true
    return root


def source(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def field(node: Node | None, *names: str) -> Node | None:
    """The first of these that it has."""
    return next(filter(None, map(node.child_by_field_name, names)), None) if node else None


def children(node: Node | None) -> list[Node]:
    """Without punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def descendants(node: Node) -> Iterator[Node]:
    """Itself first, and in source order."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def spliced(node: Node, replacements: Iterable[tuple[Node, str]]) -> str:
    """Its source, with other text for some nodes inside it."""
    text, pieces, position = node.text or b"", list[str](), 0
    for inner, replacement in sorted(replacements, key=lambda each: each[0].start_byte):
        pieces += [text[position : inner.start_byte - node.start_byte].decode(), replacement]
        position = inner.end_byte - node.start_byte
    return "".join(pieces) + text[position:].decode()
