"""Writing an edited text back, so that every byte that was not edited stays: encoding, mark, line ends and all."""

import re
import tokenize
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher

from editor.files.decoding import LOST, decode
from editor.model.errors import LevelError
from editor.model.messages import msg, quoted

# As Qt's text boxes give a text back.
_BREAK = "\r\r\n|\r\n|[\r\n\u2028\u2029\ufdd0\ufdd1]"
_LINE = re.compile(f"(?s:.)*?(?:{_BREAK})|(?s:.)+")
_CHARACTER = re.compile(f"{_BREAK}|.")
_LONGEST_COMPARED = 5000  # characters in a row that differ; comparing takes time with their square


def plain(text: str) -> str:
    """As it is edited: with one kind of line end and of space, and a sign for each byte that is no character."""
    return re.sub("[\ud800-\udfff]", LOST, re.sub(_BREAK, "\n", text)).replace("\xa0", " ")


class Original:
    def __init__(self, data: bytes = b"") -> None:
        encoding = decode(data).encoding
        if encoding in ("utf_16", "utf_32"):  # these would write a mark of their own
            encoding += "_le" if data.startswith(b"\xff\xfe") else "_be"
        self._data, self._encoding = data, encoding
        self._errors = "surrogatepass" if encoding.startswith(("utf_16", "utf_32")) else "surrogateescape"
        whole = data.decode(encoding, self._errors)
        self._mark, self._whole = "\ufeff" * whole.startswith("\ufeff"), whole.removeprefix("\ufeff")
        self.text = plain(self._whole)

    def rewritten(self, text: str) -> bytes:
        """Raises LevelError for a character that the file's encoding lacks."""
        encoding = _declared_in(text) if self._data.isascii() and self._encoding == "utf_8" else self._encoding
        whole = self._mark + "".join(self._merged(text))
        try:
            return whole.encode(encoding, self._errors)
        except UnicodeEncodeError as error:
            cause = msg(
                "{character} cannot be written in this file's encoding, {encoding}.",
                character=quoted(whole[error.start]),
                encoding=encoding.upper(),
            )
            raise LevelError(cause, plain(whole[: error.start]).count("\n") + 1) from None

    def _merged(self, text: str) -> Iterator[str]:
        ends = Counter(re.findall("\r\n|[\r\n]", self._whole.replace("\r\r\n", "\r\n")))
        usual = max(ends, key=ends.__getitem__, default="\n")
        lines = _LINE.findall(self._whole)
        moved = {plain(line): line for line in lines if line.rstrip("\r\n") != plain(line).rstrip("\n")}
        for old, new, is_same in _stretches(lines, _LINE.findall(text)):
            if is_same:
                yield from old
            elif any(line in moved for line in new) or sum(map(len, (*old, *new))) > _LONGEST_COMPARED * 2:
                yield from (moved.get(line) or line.replace("\n", usual) for line in new)
            else:
                for was, now, is_kept in _stretches(_CHARACTER.findall("".join(old)), list("".join(new))):
                    yield "".join(was) if is_kept else "".join(now).replace("\n", usual)


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str], bool]]:
    """And whether each is unchanged."""
    matcher = SequenceMatcher(None, list(map(plain, old)), new, autojunk=len(new) > _LONGEST_COMPARED)
    return ((old[a:b], new[c:d], kind == "equal") for kind, a, b, c, d in matcher.get_opcodes())


def _declared_in(text: str) -> str:
    """Python obeys a coding line, so that settles the encoding of a file that is all ASCII so far."""
    lines = iter(text.encode("ascii", "replace").split(b"\n", 2)[:2])
    with suppress(SyntaxError):
        return tokenize.detect_encoding(lambda: next(lines, b""))[0]
    return "utf_8"
