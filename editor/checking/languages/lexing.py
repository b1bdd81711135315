"""Just enough reading of source text to tell code from comments and strings.

Every pattern treats its closing mark as optional, so an unclosed one costs one pass and never a retry.
Pygments takes some 5 s a MiB for this, and every pasted article is read several times over.
"""

import re
from collections.abc import Iterable, Iterator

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
