"""One pass over a text, which is anything but a level file:

text --cleaning--> plain text --finding--> matrices --choosing--> boards
"""

import time
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from editor.engine.jobs import Job, Progress
from editor.files.board import MAX_BOARDS, Board, NoBoardError, too_many_boards
from editor.files.cleaning import clean
from editor.files.matrix import Matrix
from editor.model.errors import LevelError
from editor.model.messages import msg
from editor.paste.choosing import Chooser
from editor.paste.embedded import Stretch, read_level_file, stretches
from editor.paste.finding.alphabet import Alphabet
from editor.paste.finding.blocks import Blocks
from editor.paste.finding.passage import Passage
from editor.paste.finding.scanner import Scanner

_SLICE_SECONDS = 0.01
_LONGEST_PATTERN = 64
_CLEANED_AT_ONCE = 2**16
_READING = msg("Reading the text")


class Pass(NamedTuple):
    """With an error, `boards` has some of the sound ones, where the text has any."""

    boards: list[Board]
    error: LevelError | None = None
    is_weak: bool = False  # it holds nothing, or only what counts where the text has no other board

    @property
    def is_settled(self) -> bool:
        return self.error is None and not any(board.candidates for board in self.boards)

    def board_on(self, line: int | None) -> Board | None:
        earlier = bisect_right(self.boards, line or 0, key=lambda board: board.line)
        return self.boards[earlier - 1] if line and earlier and line <= self.boards[earlier - 1].last_line else None


class Pacer:
    def __init__(self) -> None:
        self._due = time.monotonic() + _SLICE_SECONDS

    def pause(self, fraction: float | None = None) -> Job[None]:
        """If one is due."""
        if time.monotonic() > self._due:
            yield Progress(_READING, fraction)
            self._due = time.monotonic() + _SLICE_SECONDS


def one_pass(text: str, chooser: Chooser) -> Job[Pass]:
    boards, weak = list[Board](), list[Matrix]()
    pacer, damage = Pacer(), None
    try:
        for found, position in _findings(text, chooser.alphabet):
            if isinstance(found, Matrix) and found.may_be_data and not chooser.is_sound(found):
                found = None
            if isinstance(found, Matrix) and found.is_weak and len(found.rows) <= chooser.alphabet.max_side:
                weak = [*weak[:1], found]
            elif found is not None:
                if len(boards) == MAX_BOARDS:
                    raise too_many_boards(found.line)
                try:
                    boards.append(found if isinstance(found, Board) else chooser.board(found))
                except LevelError as error:
                    damage = damage or error
            if damage and boards:
                break
            yield from pacer.pause(min(1.0, position / len(text)))
    except LevelError as error:
        return Pass(boards, damage or error)
    try:
        return Pass(boards, damage) if boards or damage else Pass([_only(weak, chooser)], is_weak=True)
    except LevelError as error:
        return Pass([], error, is_weak=True)


def _only(weak: list[Matrix], chooser: Chooser) -> Board:
    if len(weak) == 1:
        return chooser.board(weak[0])
    if weak:
        cause = msg(
            "This could be a very small board, or just data like that on line {other}. Give one such board at a time.",
            other=weak[1].line,
        )
        raise NoBoardError(cause, weak[0].line)
    raise NoBoardError(msg("There is no board in this text. Give a level file, a judge's input, or a list of rows."))


def _findings(text: str, alphabet: Alphabet) -> Iterator[tuple[Board | Matrix | None, int]]:
    """What is found, with None in between at short intervals, and how far the reading has come."""
    for part, done in parts_of(text):
        if isinstance(part, Stretch):
            scanner = Scanner(Passage(part.text, part.line, alphabet))
            yield from ((matrix, done + scanner.done) for matrix in Blocks(scanner.items(), alphabet).matrices())
        else:
            yield part, done


def parts_of(text: str) -> Iterator[tuple[Board | Stretch | None, int]]:
    """Its level files and the cleaned text between them, with None at short intervals; and where each starts."""
    parts, done = stretches(text), 0
    for stretch in parts:
        rest: Stretch | None = stretch
        if stretch.is_level_file:
            is_alone = len(parts) == 1 and len(stretch.text) == len(text)
            board, rest = read_level_file(stretch, is_alone=is_alone)
            yield board, done
        if rest is not None:
            cleaned = []
            for chunk in _chunks(rest.text):
                cleaned.append(clean(chunk))
                yield None, done
            yield rest._replace(text=_without_long_repeats("".join(cleaned))), done
        done += len(stretch.text)


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CLEANED_AT_ONCE) + 1 or len(text)
        yield text[start:end]
        start = end


def _without_long_repeats(text: str) -> str:
    """A short pattern that repeats more often than a text may hold boards has shown all it can. Its lines stay."""
    pieces, done = [], 0
    for start in range(0, len(text), MAX_BOARDS):
        period = text.find(text[start : start + _LONGEST_PATTERN], start + 1, start + 2 * _LONGEST_PATTERN) - start
        unit = text[start : start + max(0, period)]
        if unit and start >= done and text.startswith(unit * (MAX_BOARDS + 2), start):
            cut = end = start + period * (MAX_BOARDS + 2)
            while text.startswith(unit * 100, end):
                end += period * 100
            pieces += [text[done:cut], "\n" * text.count("\n", cut, end)]
            done = end
    return "".join((*pieces, text[done:]))
