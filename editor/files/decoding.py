"""Bytes to text, in the encodings that people's editors and spreadsheets really write."""

import codecs
from typing import NamedTuple

from editor.model.errors import LevelError
from editor.model.messages import msg

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WESTERN = "cp1252"


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    encodings = _candidates(data)
    line = 1
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            if encoding == encodings[0]:
                line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            continue
        if "\0" not in text.rstrip("\0"):
            return Decoded(text.rstrip("\0"), encoding)
    raise LevelError(msg("This is not text in UTF-8, UTF-16 or CP949, so no board can be read from it."), line)


def _candidates(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    head = data[:4096].rstrip(b"\0")
    odd, even = head[1::2].count(0), head[::2].count(0)
    if odd + even > len(head) // 16:
        return ("utf-16-le" if odd > even else "utf-16-be",)
    return ("utf-8", "cp949", WESTERN)
