"""A cleaned text being scanned for code, and the patterns that its two scanners share."""

import re

from editor.model.errors import LevelError
from editor.model.messages import msg, quoted
from editor.paste.alphabet import Alphabet

CLOSER = {"[": "]", "{": "}", "(": ")"}
NEARBY = 400  # how far back a list's opening bracket is looked for

_BLOCK_COMMENT = r"/\*(?s:.{0,300}?)\*/"
# A comment's quotes come in pairs; a row of walls that has lost its opening quote is not a comment.
_LINE_COMMENT = r"""(?:\#|//|--\ )(?>(?:[^"\n]++|"[^"\n]*+"){0,40})(?=\n|\Z)"""
_QUOTING = r"""\n[ \t]*+(?:>[ \t]*+|\*(?!/)[ \t]*+|\.\.\.\ ++(?=[\[\]{("']))"""
_COMMENTED_OUT = re.compile(r"[\s>]*(?:#|//|-- )")


def filler(*, commented: bool) -> str:
    """A pattern for what may stand between the items of a list.

    In a list that is `commented` out as a whole, the mark that starts each line hides nothing.
    """
    margin = r"\n[ \t>]*+(?:\#++|//++|--)|" if commented else ""
    return rf"(?>(?:{margin}{_QUOTING}|\n++(?=\n)|\n|[^\S\n]++|[>\\]|{_BLOCK_COMMENT}|{_LINE_COMMENT}){{0,400}})"


class Passage:
    def __init__(self, text: str, first_line: int, alphabet: Alphabet) -> None:
        self.text = text
        self.alphabet = alphabet
        self._known = 0, first_line

    def line(self, position: int) -> int:
        """Counted from the last position asked for, which is always near."""
        known, line = self._known
        line += self.text.count("\n", known, position) - self.text.count("\n", position, known)
        self._known = position, line
        return line

    def before(self, position: int) -> str:
        """The end of what precedes a position on its line."""
        return self.text[max(0, position - NEARBY) : position].rpartition("\n")[2]

    def is_commented(self, position: int) -> bool:
        return _COMMENTED_OUT.match(self.before(position)) is not None

    def is_called_board(self, position: int) -> bool:
        """Whether the list that opens here stands alone or is given a board's name."""
        before = self.before(position)
        return not before.strip() or self.alphabet.board_name.search(before) is not None

    def unclosed(self, position: int, opener: str) -> LevelError:
        """The error for a list of rows that goes on at `position` with something other than a row or its end."""
        rest = self.text[position : position + 40].partition("\n")[0].strip()
        if not rest:
            line = self.line(len(self.text[:position].rstrip()))
            return LevelError(
                msg("The list of rows is cut off: {closer} is missing.", closer=quoted(CLOSER[opener])), line
            )
        cause = msg(
            "The list of rows is cut off or broken at {text}: a whole row or {closer} should come here.",
            text=quoted(rest),
            closer=quoted(CLOSER[opener]),
        )
        return LevelError(cause, self.line(position))

    def unopened(self, position: int) -> LevelError:
        cause = msg("The list of rows has lost its beginning: a bracket or a quote is missing before this row.")
        return LevelError(cause, self.line(position))
