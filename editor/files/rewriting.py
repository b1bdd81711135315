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
    """As it is edited: with one kind of line end, and a sign for each byte that is no character."""
    return re.sub("[\ud800-\udfff]", LOST, re.sub(_BREAK, "\n", text))


class Original:
    def __init__(self, data: bytes = b"") -> None:
        encoding = decode(data).encoding
        if encoding in ("utf_16", "utf_32"):  # these would write a mark of their own
            encoding += "_le" if data.startswith(b"\xff\xfe") else "_be"
        self._declared = _declared_in(data.decode("latin_1"))
        if self._declared != "utf_8" and not data.isascii():
            with suppress(UnicodeDecodeError):  # the line may be wrong
                _, encoding = data.decode(self._declared), self._declared
        self._is_ascii, self._encoding = data.isascii(), encoding
        self._errors = "surrogatepass" if encoding.startswith(("utf_16", "utf_32")) else "surrogateescape"
        whole = data.decode(encoding, self._errors)
        self._mark, self._whole = "\ufeff" * whole.startswith("\ufeff"), whole.removeprefix("\ufeff")
        self.text = plain(self._whole)

    def rewritten(self, text: str) -> bytes:
        """Raises LevelError for a character that the file's encoding lacks."""
        declared, is_marked = _declared_in(text), self._mark or self._errors == "surrogatepass"
        encoding = declared if not is_marked and (self._is_ascii or declared != self._declared) else self._encoding
        whole = self._mark + "".join(self._merged(text))
        if LOST in whole and LOST in self.text and LOST not in self._whole:
            cause = msg(
                "{character} stands for bytes that cannot be shown, and they would be lost.", character=quoted(LOST)
            )
            raise LevelError(cause, plain(whole[: whole.index(LOST)]).count("\n") + 1)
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
        damaged = {plain(words): words for line in lines if LOST in plain(words := line.strip())}

        def restored(line: str) -> str:
            words = line.strip()
            return moved.get(line) or line.replace("\n", usual).replace(words, damaged.get(words, words), 1)

        for old, new, is_same in _stretches(lines, _LINE.findall(text)):
            if is_same:
                yield from old
            elif any(line in moved for line in new) or sum(map(len, (*old, *new))) > _LONGEST_COMPARED * 2:
                yield from map(restored, new)
            else:
                for was, now, is_kept in _stretches(_CHARACTER.findall("".join(old)), list("".join(new))):
                    yield "".join(was) if is_kept else "".join(now).replace("\n", usual)


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str], bool]]:
    """And whether each is unchanged."""
    matcher = SequenceMatcher(None, list(map(plain, old)), new, autojunk=len(new) > _LONGEST_COMPARED)
    return ((old[a:b], new[c:d], kind == "equal") for kind, a, b, c, d in matcher.get_opcodes())


def _declared_in(text: str) -> str:
    """Python obeys a coding line, so the bytes follow when that line changes."""
    lines = iter(text.encode("ascii", "replace").split(b"\n", 2)[:2])
    with suppress(SyntaxError, LookupError, UnicodeError):
        name = tokenize.detect_encoding(lambda: next(lines, b""))[0]
        if name != "utf-8" and "#".encode(name) == b"#":
            return name
    return "utf_8"
