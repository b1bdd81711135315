"""Undoes what web pages, word processors and input methods do to plain text."""

import re

# A line break that the user's editor does not show as one, and so is not counted in line numbers.
SOFT_BREAK = "\v"

_PLAIN = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys((0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x2800, 0x3000, 0x3164), " "),
    **dict.fromkeys((0xAD, 0x180E, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A)), ""),
    **dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF), ""),
    **dict.fromkeys((0x85, 0x2028, 0x2029), SOFT_BREAK),
    **dict.fromkeys(map(ord, "‘’‚′"), "'"),
    **dict.fromkeys(map(ord, "“”„″"), '"'),
    **dict.fromkeys(map(ord, "−–"), "-"),
    ord("…"): "...",
    ord("‥"): "..",
}
_UNUSUAL = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|pre|li|tr|table|tbody|blockquote)(?:\s[^<>\n]{0,300})?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:code|span|font|strong|em|b|td|th)(?:\s[^<>\n]{0,300})?>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{2,5}|#x[0-9a-fA-F]{2,4});")
_MARKDOWN_ESCAPE = re.compile(r"\\([#\[\]])")


def unify_line_ends(text: str) -> str:
    # CR CR LF is what comes of writing CR LF through Windows' text mode.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def clean(text: str) -> str:
    """The text in plain characters, on the same lines."""
    if "<" in text:
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(SOFT_BREAK, text.replace("</td>", "\t")))
    if "&" in text:
        text = _ENTITY.sub(_entity, text)
    if not text.isascii() and _UNUSUAL.search(text):
        text = text.translate(_PLAIN)
    if "\\" in text:
        text = _MARKDOWN_ESCAPE.sub(r"\1", text)
    return text.replace("\x1a", "").replace("\f", SOFT_BREAK)  # DOS's end of file; a page break


def _entity(match: re.Match[str]) -> str:
    import html

    return html.unescape(match[0]).replace("\n", SOFT_BREAK)
