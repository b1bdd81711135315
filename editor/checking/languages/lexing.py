"""Just enough reading of source text to tell code from comments and strings.

Every pattern treats its closing mark as optional, so an unclosed one costs one pass and never a retry.
Pygments takes some 5 s a MiB for this, and every pasted article is read several times over.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_SLASH_COMMENT = r"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))"
_TRIPLE_DOUBLE = r'"""(?:[^"\\]|\\.|"(?!""))*+(?:""")?'
_TRIPLE_SINGLE = _TRIPLE_DOUBLE.replace('"', "'")
_TEMPLATE = r"`(?:[^`\\]|\\.)*+`?"
# A slash starts a regular expression only where a value is due.
_REGEX = r"(?:(?<=[(,=:&|!?])|(?<=[(,=:&|!?] ))/(?:[^/\\\n\[]|\\.|\[[^\]\n]*+\]?)*+/?"
_NATIVE = rf"""{_SLASH_COMMENT}|(?P<number>\b\d++(?:'\d++)++)|(?<=R)"\(.*?(?:\)"|\Z)|{_QUOTED}"""
_TOKENS = {
    "c": _NATIVE,
    "cpp": _NATIVE,
    "java": f"{_SLASH_COMMENT}|{_TRIPLE_DOUBLE}|{_QUOTED}",
    "kotlin": f"{_SLASH_COMMENT}|{_TRIPLE_DOUBLE}|{_QUOTED}",
    "javascript": f"{_SLASH_COMMENT}|{_TEMPLATE}|{_QUOTED}|{_REGEX}",
    "python": rf"(?P<comment>#[^\n]*)|{_TRIPLE_DOUBLE}|{_TRIPLE_SINGLE}|{_QUOTED}",
}

Edit = tuple[int, int, str]
"""The start and end of a stretch of text, and what replaces it."""


@dataclass(frozen=True)
class Definition:
    start: int
    parameters: str
    body: int
    """Just past the opening brace."""


def mask(code: str, language: str) -> str:
    """The code with its comments and the insides of its strings blanked. Everything keeps its place."""

    def blanked(token: re.Match[str]) -> str:
        text = token[0]
        if token.lastgroup == "comment":
            return _blank(text)
        if token.lastgroup == "number" or len(text) < 3:
            return text
        return text[0] + _blank(text[1:-1]) + text[-1]

    return re.sub(_TOKENS[language], blanked, code, flags=re.DOTALL)


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def string_spans(code: str, language: str) -> Iterator[tuple[int, int]]:
    """Where the text of each string literal starts and ends, quotes excluded."""
    for token in re.finditer(_TOKENS[language], code, flags=re.DOTALL):
        text = token[0]
        if token.lastgroup is None and len(text) > 2 and text[0] == text[-1] != "/":
            yield token.start() + 1, token.end() - 1


def edited(code: str, edits: Iterable[Edit]) -> str:
    pieces, position = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [code[position:start], replacement]
        position = end
    return "".join(pieces) + code[position:]


def definitions(masked: str, name: str) -> list[Definition]:
    """The functions and methods of that name, in a language with braces."""
    pattern = rf"\b{re.escape(name)}\s*\(((?:[^()]|\([^()]*+\))*+)\)\s*+(?:const\s*|noexcept\s*|->[\w\s:<>]++)*\{{"
    return [Definition(found.start(), found[1].strip(), found.end()) for found in re.finditer(pattern, masked)]


def enclosing_scopes(masked: str, position: int) -> list[tuple[str, str]]:
    """The keyword and name of each block around a position, outermost first; both empty for a plain block."""
    scopes: list[tuple[str, str]] = []
    for token in re.finditer(r"\b(class|struct|namespace)\s+(\w+)[^;{}()]{0,200}\{|[{}]", masked[:position]):
        if token[0] != "}":
            scopes.append((token[1] or "", token[2] or ""))
        elif scopes:
            scopes.pop()
    return scopes
