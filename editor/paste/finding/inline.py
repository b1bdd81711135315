"""Boards on one line: rows split by slashes, or a judge's input whose line breaks have turned into spaces."""

import re
from functools import lru_cache
from itertools import pairwise

from editor.paste.finding.alphabet import Alphabet
from editor.paste.finding.lines import LONGEST_LINE, shape_of

_SLASH = re.compile(r" ?/ ?")


@lru_cache(maxsize=2)
def _slashed(alphabet: Alphabet) -> re.Pattern[str]:
    part = r"""[^\s/|`'"(),;:=\uac00-\ud7a3]++"""
    edge = r"""(?<![^\s|`'"(,;:=])"""
    return re.compile(rf"{edge}(?:[0-9]{{1,9}}(?: [0-9]{{1,9}})? ?/ ?)?{part}(?: ?/ ?{part}){{1,1100}}")


def inline_boards(text: str, alphabet: Alphabet) -> list[list[str]]:
    """The lines of each board that stands in this line."""
    if "/" not in text:
        rows = _unflattened(text, alphabet)
        return [rows] if rows else []
    boards, text = [], text.strip()
    for match in _slashed(alphabet).finditer(text):
        parts = _SLASH.split(match[0])
        is_whole_line = match[0] == text
        if not is_whole_line and parts[-1].endswith(".") and len(parts[-1]) == len(parts[-2]) + 1:
            parts[-1] = parts[-1][:-1]  # the sentence's full stop
        if _are_rows(parts, alphabet, fewest=2 if is_whole_line else 3):
            boards.append(parts)
    return boards


def _are_rows(parts: list[str], alphabet: Alphabet, fewest: int) -> bool:
    """Dates, paths and fractions have too few parts, or parts that are too short or are not symbols."""
    shapes = [shape_of(part, alphabet) for part in parts]
    rows = [shape for shape in shapes if shape.kinds and len(shape.cells) > 2]
    is_plain = any(shape.is_clean and not shape.is_number and not shape.is_word for shape in rows)
    return is_plain and len(rows) >= fewest - (len(parts) >= fewest > 2) and 2 * len(rows) > len(parts)


def _unflattened(text: str, alphabet: Alphabet) -> list[str]:
    if " " not in text or len(text) > LONGEST_LINE:
        return []
    if not (_is_side(text.partition(" ")[0]) or text.rstrip()[-1:] in alphabet.written):
        return []
    if 3 * alphabet.count(text) < len(text):
        return []
    words = text.split()
    count = next((index for index, word in enumerate(words[:3]) if not _is_side(word)), 0)
    size, rest = words[:count], words[count:]
    if len(rest) < 3:
        return []
    if size and 4 * sum(len(word) > 1 for word in rest) < len(rest):
        width = int(size[-1])
        is_near = abs(len(rest) - int(size[0]) * width) <= width  # a few cells too many or too few are damage
        if len(rest) < 8 or not is_near or not shape_of("".join(rest), alphabet).kinds:
            return []
        cuts = (*range(0, int(size[0]) * width, width), len(rest))  # the last row takes whatever is left
        return [" ".join(size), *(" ".join(rest[start:end]) for start, end in pairwise(cuts))]
    if size and 2 * sum(len(word) == int(size[-1]) for word in rest) > len(rest) and _are_rows(rest, alphabet, 3):
        return [" ".join(size), *rest]
    if sum(len(word) == len(rest[1]) > 2 for word in rest) < max(3, len(rest) - 1):
        return []
    is_board = _are_rows(rest, alphabet, 3) and all(shape_of(word, alphabet).kinds for word in rest)
    return [" ".join(size), *rest] if is_board else []


def _is_side(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 2 and word[0] != "0" and word != "1"
