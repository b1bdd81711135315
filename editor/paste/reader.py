"""Finds every board in a text, however it was pasted.

    bytes -> decoding -> embedded -> level_file ----------------------------------> Board
                                  -> cleaning -> scanner -> literals --> matrix -> Board
                                                         -> lines -> blocks -^

A text is read whole or not at all: a damaged board is an error, and is never skipped.
"""

import time
from collections.abc import Iterator

from editor.engine.jobs import Job, Progress, finish
from editor.files.board import MAX_BOARDS, MAX_BYTES, Board, NoBoardError, too_many_boards, too_much_text
from editor.files.cleaning import clean, unify_line_ends
from editor.files.decoding import decode
from editor.files.matrix import Matrix, to_board
from editor.model.messages import msg
from editor.paste.alphabet import Alphabet, current_alphabet
from editor.paste.blocks import Blocks
from editor.paste.embedded import Stretch, read_level_file, stretches
from editor.paste.passage import Passage
from editor.paste.scanner import Scanner

__all__ = ["Board", "NoBoardError", "read", "reading"]

_SLICE_SECONDS = 0.01
_CLEANED_AT_ONCE = 2**16
_READING = msg("Reading the text")


def read(text: str | bytes, *, prefer: str | None = None) -> list[Board]:
    """Every board in a text, in order; at least one. `prefer` is the puzzle to take where a board fits several."""
    return finish(reading(text, prefer=prefer))


def reading(text: str | bytes, *, prefer: str | None = None) -> Job[list[Board]]:
    text = _decoded(text)
    alphabet = current_alphabet()
    boards: list[Board] = []
    weak: list[Matrix] = []
    due = time.monotonic() + _SLICE_SECONDS
    for found, position in _findings(text, alphabet):
        if isinstance(found, Matrix) and found.is_weak:
            weak = [*weak[:1], found]
        elif found is not None:
            if len(boards) == MAX_BOARDS:
                raise too_many_boards(found.line)
            boards.append(found if isinstance(found, Board) else to_board(found, alphabet, prefer))
        if time.monotonic() > due:
            yield Progress(_READING, min(1.0, position / len(text)))
            due = time.monotonic() + _SLICE_SECONDS
    if boards:
        return boards
    if len(weak) == 1:
        return [to_board(weak[0], alphabet, prefer)]
    if weak:
        cause = msg(
            "This could be a very small board, or just data like that on line {other}. Give one such board at a time.",
            other=weak[1].line,
        )
        raise NoBoardError(cause, weak[0].line)
    raise NoBoardError(msg("There is no board in this text. Give a level file, a judge's input, or a list of rows."))


def _decoded(text: str | bytes) -> str:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise too_much_text()
    if not isinstance(text, str):
        text = decode(bytes(text)).text
    elif not text.isascii() and len(text.encode(errors="replace")) > MAX_BYTES:
        raise too_much_text()
    return unify_line_ends(text).lstrip("\ufeff")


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
            scanner = Scanner(Passage("".join(cleaned), rest.line, alphabet))
            for matrix in Blocks(scanner.items(), alphabet).matrices():
                yield matrix, done + scanner.done
        done += len(stretch.text)


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CLEANED_AT_ONCE) + 1 or len(text)
        yield text[start:end]
        start = end
