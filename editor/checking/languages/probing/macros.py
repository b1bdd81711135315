"""Expanding those of a program's own macros that hide its syntax, such as `FOR(i, n)`. No line moves."""

import re

from editor.checking.languages.lexing import Edit, edited, mask
from editor.checking.languages.probing.dialects import CHANGES

_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)(?:[ \t]+(\w+)(?:\(([^()\n]*)\))?)?((?:\\\n|.)*)", re.MULTILINE)
_WORD = re.compile(r"\w+")
_MOST_ROUNDS, _MOST_CHARACTERS = 6, 1 << 20


def expanded(code: str, language: str) -> str:
    for _ in range(_MOST_ROUNDS):
        if len(code) > _MOST_CHARACTERS or not (edits := _expansions(code, mask(code, language))):
            break
        code = edited(code, edits)
    return code


def _expansions(code: str, masked: str) -> list[Edit]:
    """One round. A macro stays if its meaning depends on a condition, or takes more than putting words in."""
    directives, depth = list(_DIRECTIVE.finditer(masked)), 0
    macros, names = dict[str, re.Match[str]](), [each[2] for each in directives]
    for each in directives:
        kind, name, parameters, body = each.groups()
        depth += kind.startswith("if") - (kind == "endif")
        if kind != "define" or depth or names.count(name) > 1 or name in _WORD.findall(body):
            continue
        hides = parameters is not None or body.strip() in CHANGES or re.search(r"[;{\[]|\b(?:for|while|if)\b", body)
        if hides and not re.search(r"#|\.\.\.", f"{parameters}{body}"):
            macros[name] = each
    plain = edited(masked, ((*each.span(), " " * len(each[0])) for each in directives))
    edits: list[Edit] = []
    for word in _WORD.finditer(plain):
        if not (macro := macros.get(word[0])) or word.start() < max(macro.end(), edits[-1][1] if edits else 0):
            continue
        wanted = _WORD.findall(macro[3] or "")
        spans, end = _arguments(plain, word.end()) if macro[3] is not None else ([], word.end())
        if end and (len(spans) == len(wanted) or not wanted):
            given = {name: _on_one_line(code, masked, *span) for name, span in zip(wanted, spans, strict=False)}
            body = _on_one_line(code, masked, *macro.span(4))
            uses = [each for each in _WORD.finditer(mask(body, "cpp")) if each[0] in given]
            text = edited(body, ((*each.span(), given[each[0]]) for each in uses))
            edits.append((word.start(), end, f" {text} " + "\n" * code.count("\n", word.start(), end)))
    return edits


def _arguments(masked: str, start: int) -> tuple[list[tuple[int, int]], int]:
    """Where each stands, and where the call ends; 0 if there is none."""
    spans, depth = list[tuple[int, int]](), 0
    if re.compile(r"\s*\(").match(masked, start):
        for mark in re.compile(r"[(),]").finditer(masked, start):
            if depth == 1 and mark[0] != "(":
                spans.append((start, mark.start()))
            if depth == (mark[0] != "("):
                start = mark.end()
            if not (depth := depth + (mark[0] == "(") - (mark[0] == ")")):
                return spans, mark.end()
    return [], 0


def _on_one_line(code: str, masked: str, start: int, end: int) -> str:
    """Without comments, which are blank in `masked`, as is the text between quotes."""
    kept = re.compile(r""""[^"]*"|'[^']*'|[^\s\\"']+""").finditer(masked, start, end)
    pieces, position = [], start
    for piece in kept:
        pieces.append(" " * (piece.start() > position) + code[piece.start() : piece.end()])
        position = piece.end()
    return "".join(pieces).strip()
