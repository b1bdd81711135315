"""What the reader finds, and the limits within which it looks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from editor.model.errors import LevelError
from editor.model.messages import Message, msg

if TYPE_CHECKING:
    from editor.model.level import Level

MAX_BYTES = 16 * 2**20
MAX_BOARDS = 10_000


@dataclass(frozen=True)
class Board:
    level: "Level"
    line: int  # where it starts in the text, from 1
    notices: tuple[Message, ...] = ()  # what was repaired or assumed
    is_level_file: bool = False  # whether the whole text is this one level file
    last_line: int = 0
    input_lines: tuple[int, int] | None = None  # the first and the last of the judge's input that it is a case of
    posted: str | None = None  # the answer that the text gives for it, if it surely gives one
    judge: str | None = None  # whose notation and rules it was read with
    # If the text does not settle whose it is: each reading, the likeliest first. `level` is then only a guess.
    candidates: tuple["Board", ...] = ()


class NoBoardError(LevelError):
    """The text simply holds no board."""


class UnclearError(LevelError):
    """The text holds boards, but does not say whose they all are."""

    boards: Sequence[Board]


def too_much_text() -> LevelError:
    return LevelError(msg("The text is too large: the limit is {limit} MiB.", limit=MAX_BYTES // 2**20))


def too_many_boards(line: int) -> LevelError:
    return LevelError(msg("There are too many boards: the limit is {limit:,} in one text.", limit=MAX_BOARDS), line)
