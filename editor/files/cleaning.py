"""Undoes what web pages, word processors and input methods do to plain text. Never for a level's own words."""

import re
import unicodedata

# A line break that the user's editor does not show as one, and so is not counted in line numbers.
SOFT_BREAK = "\v"

_UNUSUAL = "[^\0-\x7f가-힣]"  # slow to compile, and most texts never need it
# Unicode holds these to be characters in their own right, so no normal form replaces them.
_TYPESET = str.maketrans(
    "‘’‚′“”„″−–\u2800\u3164\x85\u2028\u2029\f", "''''\"\"\"\"--  " + SOFT_BREAK * 4, "\ufe0e\ufe0f\x1a"
)
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|pre|li|tr|table|tbody|blockquote)(?:\s[^<>\n]{0,300})?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:code|span|font|strong|em|b|td|th)(?:\s[^<>\n]{0,300})?>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARKDOWN_ESCAPE = re.compile(r"\\([#\[\]])")


def unify_line_ends(text: str) -> str:
    # CR CR LF is what comes of writing CR LF through Windows' text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    """Without invisible characters, and with plain spaces. Safe for source code."""
    return text.translate({ord(char): _visible(char) for char in _unusual(text)})


def clean(text: str) -> str:
    """The text in plain characters, on the same lines."""
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(SOFT_BREAK, text.replace("</td>", "\t")))
    text = _ENTITY.sub(_unescaped, text)
    text = text.translate({ord(char): _narrow(_visible(char)) for char in _unusual(text)} | _TYPESET)
    return _MARKDOWN_ESCAPE.sub(r"\1", text)


def _unescaped(entity: re.Match[str]) -> str:
    import html  # its tables are slow to load

    return html.unescape(entity[0]).replace("\n", SOFT_BREAK)


def _unusual(text: str) -> set[str]:
    return set() if text.isascii() else set(re.findall(_UNUSUAL, text))


def _visible(char: str) -> str:
    return {"Cf": "", "Zs": " "}.get(unicodedata.category(char), char)


def _narrow(char: str) -> str:
    """Only full-width forms and rows of dots: the whole normal form would turn ① into a wall."""
    is_widened = char and unicodedata.decomposition(char).startswith(("<wide>", "<compat> 002E"))
    return unicodedata.normalize("NFKC", char) if is_widened else char
