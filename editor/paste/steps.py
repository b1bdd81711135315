"""Any text but a level file takes three steps:

text --cleaning--> plain text --finding--> matrices --choosing--> boards
"""

import time
from collections.abc import Iterator
from functools import lru_cache

from editor.engine.jobs import Job, Progress
from editor.files.board import MAX_BOARDS, Board, NoBoardError, too_many_boards
from editor.files.cleaning import clean
from editor.files.matrix import Matrix
from editor.model.messages import msg
from editor.paste.choosing import Claimants
from editor.paste.embedded import Stretch, read_level_file, stretches
from editor.paste.finding.alphabet import Alphabet
from editor.paste.finding.blocks import Blocks
from editor.paste.finding.passage import Passage
from editor.paste.finding.scanner import Scanner
from editor.paste.posted import with_posted_answers
from editor.puzzles import PUZZLES

_SLICE_SECONDS = 0.01
_LONGEST_PATTERN = 64
_CLEANED_AT_ONCE = 2**16
_READING = msg("Reading the text")
_claimants = lru_cache(maxsize=2)(Claimants)


def boards_in(text: str, prefer: str | None) -> Job[list[Board]]:
    return with_posted_answers((yield from _pasted(text, prefer)), text)


def _pasted(text: str, prefer: str | None) -> Job[list[Board]]:
    claimants = _claimants(*PUZZLES.values())
    boards: list[Board] = []
    weak: list[Matrix] = []
    due = time.monotonic() + _SLICE_SECONDS
    for found, position in _findings(text, claimants.alphabet):
        if isinstance(found, Matrix) and found.may_be_data and not claimants.is_sound(found, prefer):
            found = None
        if isinstance(found, Matrix) and found.is_weak and len(found.rows) <= claimants.alphabet.max_side:
            weak = [*weak[:1], found]
        elif found is not None:
            if len(boards) == MAX_BOARDS:
                raise too_many_boards(found.line)
            boards.append(found if isinstance(found, Board) else claimants.board(found, prefer))
        if time.monotonic() > due:
            yield Progress(_READING, min(1.0, position / len(text)))
            due = time.monotonic() + _SLICE_SECONDS
    if boards:
        return boards
    if len(weak) == 1:
        return [claimants.board(weak[0], prefer)]
    if weak:
        cause = msg(
            "This could be a very small board, or just data like that on line {other}. Give one such board at a time.",
            other=weak[1].line,
        )
        raise NoBoardError(cause, weak[0].line)
    raise NoBoardError(msg("There is no board in this text. Give a level file, a judge's input, or a list of rows."))


def _findings(text: str, alphabet: Alphabet) -> Iterator[tuple[Board | Matrix | None, int]]:
    """What is found, with None in between at short intervals, and how far the reading has come."""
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
            scanner = Scanner(Passage(_without_long_repeats("".join(cleaned)), rest.line, alphabet))
            for matrix in Blocks(scanner.items(), alphabet).matrices():
                yield matrix, done + scanner.done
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
