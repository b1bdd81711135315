"""Bytes to text, in the encodings that people's editors and spreadsheets really write."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from typing import NamedTuple

from editor.model.errors import LevelError
from editor.model.messages import msg

LOST = "\ufffd"  # stands for a byte that is no character
DAMAGED_BYTE = msg("A byte here is not UTF-8, though the rest of the text is. Type that part again.")

# Two Korean syllables, or a whole run of other letters or signs, as only UTF-8 would spell them.
_KOREAN_UTF_8 = re.compile(rb"(?:[\xea-\xed][\x80-\xbf]{2}){2}")
_UTF_8_RUN = re.compile(
    rb"(?<![\x80-\xff])(?:[\xc2-\xc5\xce-\xd1][\x80-\xbf]|[\xe2-\xf0][\x80-\xbf]{2,3}+)++(?![\x80-\xff])"
)
_IN_LATIN_WORD = re.compile(rb"[A-Za-z](?:[\x85\x91-\x97]|[\xc0-\xff]{2}[a-z])")  # punctuation, or two accented letters
_USUAL_CP949 = re.compile(rb"[\xa1-\xc8][\xa1-\xfe]")


class Decoded(NamedTuple):
    text: str
    damaged_line: int | None = None  # the first with a LOST byte
    encoding: str = "utf_8"


def decode(data: bytes) -> Decoded:
    if b"\0" in data.rstrip(b"\0"):
        return _best_of(data, "utf_16", "utf_16_le", "utf_16_be", "utf_32")
    data = data.rstrip(b"\0")
    # Our own encoding is never guessed at: the library takes `€5` in UTF-8 for Windows-1252.
    with suppress(UnicodeDecodeError):
        return Decoded(data.decode("utf-8-sig"))
    # It knows no damaged files either, and Windows-1252 takes any bytes, so one stray byte would garble the rest.
    sound, beyond_ascii = sum(map(len, _UTF_8_RUN.findall(data))), len(data) - len(data.decode("ascii", "ignore"))
    if data.startswith(BOM_UTF8) or 2 * sound > beyond_ascii or _KOREAN_UTF_8.search(data):
        text = data.decode("utf-8-sig", "replace")
        return Decoded(text, text.count("\n", 0, text.index(LOST)) + 1)
    # To its statistics, `It’s` in Windows-1252 is as good as the rare Korean syllable that CP949 makes of it.
    is_western = _IN_LATIN_WORD.search(data) and not _USUAL_CP949.search(data)
    return _best_of(data, "cp1252") if is_western else _best_of(data, "cp949", "cp1252")


def _best_of(data: bytes, *encodings: str) -> Decoded:
    from charset_normalizer import from_bytes

    # The language threshold keeps short Korean titles Korean; the other lets boards pass for text.
    match = from_bytes(data, cp_isolation=list(encodings), language_threshold=1, threshold=100).best()
    if match is None or "\0" in (text := str(match).rstrip("\0")):
        raise LevelError(msg("This is not text in UTF-8, UTF-16 or CP949, so no board can be read from it."), 1)
    return Decoded(text, None, match.encoding)
