"""What one line of text could be: a row, a size, a number, or just words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from editor.files.matrix import cells_of
from editor.paste.finding.alphabet import Alphabet

ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n")
LONGEST_LINE = 30_000  # more than any row within the limits takes; a stray symbol stands for the rest of a line

_MARGIN = re.compile(r"(?:(?:>|//[/!]*+|/\*++|<!--|%|(?:\*|--?|;)(?=\s|\Z))\s*+){0,20}")
# After a row; but not the size or the row of a second board.
_POSTED_ANSWER = r"(?<=...)\s(?:[-=]{1,3}>|→)\s?(?:(?![01]{3,}\Z)-?[0-9]+|(?i:yes|no)|[가-힣].*)\Z"
_REMARK = re.compile(_POSTED_ANSWER + r"|\s(?://|/\*|<-|←|#\s[^\W\d]{2}).*|\*/\Z|-->\Z|\\\Z")
_FENCE = re.compile(r"(?:```|~~~)[`~]*+[a-z+]*+")
# The ends of a string that runs over several lines, with any language's prefix and fence: r#", R"x(, @", )x".
_OPENING = re.compile(
    r"""(?:.{0,200}?(?:[=(:,+\[{]|echo|printf|return|yield)\ ?)?(?:[rRbfuL@$8]{1,3}\#{0,3})?"""
    r"""(?:\"\"\"|'''|```|"(?:\w{0,16}\()?|['`])|[^:]{1,30}:\s"""
)
_CLOSING = re.compile(
    r"""(?:\"\"\"|'''|```|(?:\)\w{0,16})?"(?:\#{1,3}(?=[;,)]))?|['`])(?:[\s;:,+)\]}].*|\.[a-z]{3}.*)?\Z"""
)
# Marks without a space after them could be the walls that start a row.
_COMMENT_MARKS = re.compile(r"(?:(?:\#{1,3}|//|>)\ ++){1,8}+|\#{1,3}(?=\d++\ \d)|\#")
_DELIMITER = re.compile(r"[\t,;|]")
_SIZE = re.compile(r"([1-9][0-9]{0,17})(?:(?:\ ?[x×*]\ ?|[X ])([1-9][0-9]{0,17}))?")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})")
_NUMBERS = re.compile(r"[1-9][0-9]{0,8}(?: -?[0-9]{1,18}){2,7}")
_WORDS = re.compile(r"[\w\s:]*+[.!?:]*+")
_LETTERS = re.compile(r"[^\W\d_]{2}")
TABLE_RULE = re.compile(r"\|?(?:\s*+:?-++:?\s*+\|)+(?:\s*+:?-++:?)?")


class LineShape(NamedTuple):
    text: str  # without quoting and comment marks; empty for a blank line
    cells: str = ""
    tokens: Sequence[str] = ()
    kinds: int = 0  # the spellings that most of its cells fit, as bits; 0 if it is no row
    misfits: int = 0
    is_spaced: bool = False
    size: tuple[int, ...] = ()
    is_number: bool = False  # could be a posted answer
    is_word: bool = False  # could be prose, such as "to", "Test" or "boss"
    hashes: int = 0  # how many leading # were taken for comment marks
    opens: bool = False  # it follows a label or an opening quote, so no row above belongs with it
    closes: bool = False
    numbers: tuple[int, ...] = ()  # three or more, as a judge's first line may have

    @property
    def is_clean(self) -> bool:
        return bool(self.kinds) and not self.misfits


BARRIER = LineShape("code")


class TextLine(NamedTuple):
    number: int
    gap: int  # the blank lines above it
    shape: LineShape


def is_table_rule(shape: LineShape) -> bool:
    """The line under the first row of a Markdown table."""
    return "|" in shape.text and TABLE_RULE.fullmatch(shape.text) is not None


def shape_of(text: str, alphabet: Alphabet) -> LineShape:
    text = text.strip()
    if len(text) > 200:
        text = text.rstrip(",; \t")
        return _shape_of(text if len(text) <= LONGEST_LINE else text[:LONGEST_LINE] + "…", alphabet)
    return _short_shape_of(text, alphabet)


def _shape_of(text: str, alphabet: Alphabet) -> LineShape:
    if not text.strip(alphabet.written) and "#" not in text[:1]:
        return _split(text, alphabet)
    text = text[_match_end(_MARGIN, text) :]
    if _FENCE.fullmatch(text):
        return BARRIER
    if _is_prose(text, alphabet):
        return LineShape(text, text, is_word=True)
    if text.startswith("#") and (hashed := _behind_hashes(text, alphabet)):
        return hashed
    shape = _split(text, alphabet)
    return (
        shape
        if shape.is_clean or shape.size or shape.numbers or not shape.text
        else _undecorated(text, alphabet) or shape
    )


_short_shape_of = lru_cache(maxsize=4096)(_shape_of)


def _is_prose(text: str, alphabet: Alphabet) -> bool:
    """A short cut for most lines of an article: long, poor in symbols, and with no row or size at either end."""
    if len(text) < 30 or alphabet.row_edge.search(text[:6]) or alphabet.row_edge.search(text[-5:]):
        return False
    return 2 * alphabet.count(text) < len(text) - sum(map(text.count, " \t,;|\"'"))


def _match_end(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0


def _behind_hashes(text: str, alphabet: Alphabet) -> LineShape | None:
    """The line without its # marks, where the spacing or a number shows that they are comment marks and no walls."""
    rest = text[_match_end(_COMMENT_MARKS, text) :]
    marks = text.removesuffix(rest)
    hashes, is_set_off = marks.count("#"), marks.endswith(" ")
    if not rest or not (is_set_off or rest[0].isdigit() or (rest[0].isalpha() and rest[1:2] == " ")):
        return None
    shape = _split(rest, alphabet)
    if not (shape.is_clean or shape.size or shape.numbers):
        shape = _undecorated(rest, alphabet) or shape
    is_row = len(shape.cells) > 1 and is_set_off
    if shape.is_spaced:  # one spaced mark could be a stray wall, which `rows_of` tells from the other rows
        cannot_be_walls = len(marks.split()) + hashes > 2 and alphabet.survey("#" + shape.cells)[1] > shape.misfits
        is_row = len(shape.cells) > 2 and not {"#", "."} & set(rest) and (cannot_be_walls or not is_set_off)
    is_size = (shape.size or shape.numbers) and not (shape.is_clean and len(shape.cells) > 2)
    return shape._replace(hashes=hashes) if (shape.kinds and is_row) or is_size else None


def bare_line(text: str) -> tuple[str, bool]:
    """Without its margin and all that `_inside` takes off; and whether a label or a quote opens it."""
    text = text[_match_end(_MARGIN, text) :]
    marks = _COMMENT_MARKS.match(text)
    return _inside(text[marks.end() :] if marks and marks[0].endswith(" ") else text)[:2]


def _inside(text: str) -> tuple[str, bool, bool]:
    """Without a remark, a label, or the ends of a long string; and whether one opened, and one closed."""
    bare = _REMARK.sub("", text, count=1).rstrip()
    if len(bare) > 2 and bare[0] == bare[-1] and bare[0] in "`*\"'":
        return bare.strip(bare[0]), False, False
    closer = _CLOSING.search(bare)
    bare = bare[: closer.start()] if closer else bare
    end = _match_end(_OPENING, bare)
    return bare[end:].strip() if end else bare, end > 0, closer is not None


def _undecorated(text: str, alphabet: Alphabet) -> LineShape | None:
    """The row or size in a line that also holds other things."""
    bare, opening, closing = _inside(text)
    if bare == text:
        return None
    shape = _split(bare, alphabet)
    is_label = not shape.is_clean and shape.is_word
    is_wanted = (shape.kinds and not is_label) or shape.size or shape.numbers
    return shape._replace(opens=opening, closes=closing) if is_wanted else None


def _split(text: str, alphabet: Alphabet) -> LineShape:
    # A long row with one comma, tab or space between its cells need not be taken apart.
    if len(text) > 6 and text[1] in " ,;\t" and len(text) % 2 and text.count(text[1]) == len(text) // 2:
        cells = text[::2]
        if not cells.strip(alphabet.written):
            return LineShape(text, cells, (), *alphabet.survey(cells), is_spaced=True, numbers=_numbers(cells))
    tokens = _tokens(text)
    if not tokens:
        return LineShape("")
    if len(tokens) == 1:
        text = tokens[0]
    cells, odd = cells_of(tokens) if len(tokens) > 1 else (text, ())
    is_spaced = len(tokens) > 1
    if odd and 2 * sum(len(token) > 1 for token in odd) >= len(odd) and max(map(len, odd)) > 2 and not _are_costs(odd):
        cells, odd, is_spaced = text, (), False  # words, or an unspaced row with a stray space in it
    kinds, misfits = alphabet.survey(cells)
    size = _SIZE.fullmatch(" ".join(tokens)) if len(tokens) <= 3 else None
    is_word = not is_spaced and bool(_WORDS.fullmatch(cells) and _LETTERS.search(cells))
    return LineShape(
        text,
        cells,
        odd,
        kinds,
        misfits,
        is_spaced,
        tuple(int(side) for side in size.groups() if side) if size else (),
        _NUMBER.fullmatch(text) is not None,
        is_word and not (kinds and not misfits and cells.isupper()),
        numbers=_numbers(tokens),
    )


def _numbers(tokens: Sequence[str]) -> tuple[int, ...]:
    return tuple(map(int, tokens)) if 2 < len(tokens) < 9 and _NUMBERS.fullmatch(" ".join(tokens)) else ()


def _are_costs(tokens: Sequence[str]) -> bool:
    """Numbers such as `0 100 700` are rich in 0 and 1, but each is one cell."""
    return len(tokens) > 2 and all(map(_NUMBER.fullmatch, tokens))


def _tokens(text: str) -> list[str]:
    if not _DELIMITER.search(text):
        return text.split()
    tokens = [token.strip() for token in _DELIMITER.split(text)]
    if '"' in text or "'" in text:
        tokens = [t[1:-1].strip() if len(t) > 1 and t[0] == t[-1] and t[0] in "\"'" else t for t in tokens]
    filled = [index for index, token in enumerate(tokens) if token]
    if not filled:
        return []
    tokens = tokens[filled[0] : filled[-1] + 1]  # a spreadsheet pads its rows with empty cells
    if " " in "".join(tokens):
        return [part for token in tokens for part in token.split() or [""]]
    return tokens
