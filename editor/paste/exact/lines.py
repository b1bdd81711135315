"""The lines of a text that could be part of an input, as words."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Sequence

from editor.files.cleaning import SOFT_BREAK
from editor.kit.inputs.sources import Words
from editor.paste.finding.lines import ESCAPED_BREAK, LONGEST_LINE, TABLE_RULE, bare_line

_ONLY_INTEGERS = re.compile(r"-?[0-9]++(?:(?:\ ++-?[0-9]++)++|(?:\t-?[0-9]++)++|(?:,\ ?-?[0-9]++)++)?")
_NUMERIC = re.compile(r"[-+]?[0-9][0-9.,eE+]*+")
_AFTER_SYMBOL = re.compile(r"-?[0-9]|[<>^v]\Z|[<>^v]?[*/]")  # in a level file's words, such as S5
# As spreadsheets and NumPy write a whole number. 1.000 could be a thousand.
_DECIMAL = re.compile(r"-?[0-9]{1,10}(?:\.(?!000\Z)0*|(?:\.[0-9]{1,20})?[eE]\+?0?[0-9])")
_GROUPED = re.compile(r"-?[0-9]{1,3}(?:,[0-9]{3})+")
_QUOTED = re.compile(r""""([^"]*+)"|'([^']*+)'""")
_PRINTED_ROW = re.compile(r"\[[^][]*+\]")
_BRACKET = re.compile(r"[][{}()]")
_LINE = re.compile(r"([^\n]*+)\n?(\n*+)")
_WIDEST_GAP = 8  # more blank lines say no more
_SAMPLE = 16  # words, or characters of a lone word, by which a line is judged


class Vocabulary:
    """What an input is made of, besides numbers."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {each for word in words for each in (word, word.swapcase())}
        self._characters = "".join(word for word in self._words if len(word) == 1) + "0123456789"
        word = f"[0-9{re.escape(''.join(self._words))}]++"
        self._start = re.compile(rf"[\W_]{{0,40}}?(?:{word}(?!\w)|\Z)")
        self._end = re.compile(rf"(?<!\w){word}\Z")

    def is_at_an_end(self, line: str) -> bool:
        """A short cut for most lines of prose and code."""
        return bool(self._start.match(line) or self._end.search(line, max(0, len(line) - 2 * _SAMPLE)))

    def share(self, words: Sequence[str]) -> float:
        """How much of a line is made of it. One stray character counts as half, so that damage can be named."""
        if len(words) == 1 and not self._has(words[0]):
            sample = words[0][:_SAMPLE]
            return sum(char in self._characters for char in sample) / max(1, len(sample))
        some = words[:_SAMPLE]
        return sum(self._has(word) or (len(word) < 2 and word.isascii()) / 2 for word in some) / max(1, len(some))

    def _has(self, word: str) -> bool:
        is_symbol = word in self._words or (word[:1] in self._words and _AFTER_SYMBOL.match(word, 1) is not None)
        return is_symbol or _NUMERIC.fullmatch(word) is not None


def data_lines(text: str, first: int, vocabulary: Vocabulary, taken: Container[int]) -> Iterator[Words | None]:
    """With None for each other line that is not blank, and for those that are `taken`."""
    held, gap, gap_above = None, 0, 0
    for number, piece in _pieces(text, first):
        words, opens = _words(piece, vocabulary) if number not in taken else (None, False)
        if words == []:
            gap += 1
            continue
        # Where every line has a blank one under it, that parts nothing.
        if held:
            yield held._replace(is_apart=True) if words and gap < gap_above else held
        is_apart = opens or (held is not None and 0 <= gap_above < gap)
        held, gap, gap_above = Words(words, number, is_apart) if words else None, 0, gap if held else -1
        if held is None:
            yield None
    if held:
        yield held


def _pieces(text: str, number: int) -> Iterator[tuple[int, str]]:
    """Each line; or several, where a string or a web page's table holds them in one."""
    for match in _LINE.finditer(text):
        line, blanks = match[1].rstrip(), len(match[2])
        if "\\n" in line:
            strings = [one or other for one, other in _QUOTED.findall(line)] or [line]
            pieces = [
                piece for string in strings for piece in ESCAPED_BREAK.split(string.replace("\\t", "\t")) if piece
            ]
        elif SOFT_BREAK in line:
            pieces = line.strip().replace("|", SOFT_BREAK * 2).split(SOFT_BREAK)
        else:
            pieces = [] if "|" in line and TABLE_RULE.fullmatch(line.strip()) else [line]
        for piece in pieces + [""] * min(blanks, _WIDEST_GAP):
            yield number, piece
        number += 1 + blanks


def _words(line: str, vocabulary: Vocabulary) -> tuple[list[str] | None, bool]:
    """None if it is no data; and whether it follows a label or an opening quote."""
    line = line.strip(" ")
    if not line or _ONLY_INTEGERS.fullmatch(line):
        return line.replace(",", " ").split(), False
    if len(line) > LONGEST_LINE or not vocabulary.is_at_an_end(line):
        return None, False
    words = _split(line)
    if not words or (vocabulary.share(words) == vocabulary.share(words[-1:]) == 1):
        return words, False
    if line.lstrip().startswith(("```", "~~~")):
        return None, False
    line, opens = bare_line(line.strip())
    words = _split(line[1:-1] if _PRINTED_ROW.fullmatch(line) else line)
    is_data = not words or (vocabulary.share(words) > 0.5 and not _BRACKET.search(words[0] + words[-1]))
    return words if is_data else None, opens


def _split(line: str) -> list[str]:
    if (delimiter := next((mark for mark in "\t|;," if mark in line), None)) is None:
        words = line.split()
    else:
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
        filled = [index for index, cell in enumerate(cells) if cell]  # a spreadsheet pads its rows with empty cells
        cells = cells[filled[0] : filled[-1] + 1] if filled else []
        words = [word for cell in cells for word in cell.split() or [""]]
    return [word if word.isdigit() else plain_number(word) for word in words]


def plain_number(word: str) -> str:
    if _DECIMAL.fullmatch(word) and float(word).is_integer():
        return str(int(float(word)))
    return word.replace(",", "") if _GROUPED.fullmatch(word) else word
