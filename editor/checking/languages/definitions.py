"""Finding where a program in C, C++ or JavaScript defines the function that its judge calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from editor.checking.languages.syntax import ancestors, children, descendants, field, source

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_specifier", "struct_specifier", "class_declaration")
_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")


class Definition(NamedTuple):
    returns: str
    parameters: list[str]
    owners: list[str]  # the namespaces and classes round it, outermost first
    is_method: bool


def native_definitions(root: Node, name: str) -> Iterator[Definition]:
    """Only a function's head is looked at, since macros or a slip may keep its body from being parsed."""
    text = root.text or b""
    for head in descendants(root):
        *qualifiers, own = source(field(head, "declarator")).replace(" ", "").split("::")
        if head.type != "function_declarator" or own != name:
            continue
        if not text[head.end_byte - root.start_byte :].lstrip().startswith(b";"):
            whole = next(each for each in ancestors(head) if not each.type.endswith("declarator"))
            returns = text[whole.start_byte - root.start_byte : head.start_byte - root.start_byte].decode()
            parameters = [source(each) for each in children(field(head, "parameters")) if source(each) != "void"]
            scopes = [each for each in ancestors(head) if each.type in (*_CLASSES, "namespace_definition")]
            owners = [source(field(each, "name")) for each in reversed(scopes) if field(each, "name")]
            is_method = bool(qualifiers or (scopes and scopes[0].type in _CLASSES))
            yield Definition(returns.strip().rpartition("\n")[2], parameters, owners + qualifiers, is_method)


def script_definitions(root: Node, name: str) -> Iterator[tuple[Node | None, str]]:
    """The body of each, unless it is a name for something else; and its class, if it is a method."""
    for node in descendants(root):
        if source(field(node, "name", "left")).rpartition(".")[2] != name:
            continue
        if node.type in _FUNCTIONS:
            owner = node.parent.parent if node.parent and node.parent.type == "class_body" else None
            yield field(node, "body"), source(field(owner, "name"))
        elif node.type in ("variable_declarator", "assignment_expression") and (value := field(node, "value", "right")):
            is_unnamed = value.type in _FUNCTIONS and source(field(value, "name")) != name
            yield field(value, "body") if is_unnamed else None, ""
