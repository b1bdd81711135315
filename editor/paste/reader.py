"""Finds every board in a text. It is read whole or not at all: a damaged board is an error, and is never skipped."""

from dataclasses import replace

from editor.engine.jobs import Job, finish
from editor.files import level_file
from editor.files.board import MAX_BYTES, Board, too_much_text
from editor.files.cleaning import unify_line_ends
from editor.files.decoding import LOST, Decoded, decode
from editor.files.matrix import at_line
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.search import other_puzzles_judge
from editor.model.errors import LevelError
from editor.model.messages import msg
from editor.puzzles import judge_named, puzzle_named, puzzle_of


def read(
    text: str | bytes, *, prefer: str | None = None, puzzle: str | None = None, judge: str | None = None
) -> list[Board]:
    return finish(reading(text, prefer=prefer, puzzle=puzzle, judge=judge))


def reading(
    text: str | bytes, *, prefer: str | None = None, puzzle: str | None = None, judge: str | None = None
) -> Job[list[Board]]:
    """Every board in a text, in order; at least one.

    A level file's own puzzle comes first, then `judge`, then `puzzle`. `prefer` only breaks a tie.
    """
    text, damaged_line = _decoded(text)
    whose, poser = judge_named(judge) if judge is not None else (None if puzzle is None else puzzle_named(puzzle), None)
    if board := level_file.whole(text):
        boards = [board]
    else:
        from editor.paste.steps import boards_in  # which a start with only level files need not wait for

        boards = [_as_chosen(board, whose, poser) for board in (yield from boards_in(text, prefer, whose, poser))]
    return [_with_damage(board, damaged_line) for board in boards] if damaged_line else boards


def _as_chosen(board: Board, puzzle: Puzzle | None, judge: Judge | None) -> Board:
    if puzzle is None or board.level.source:
        return board
    if board.level.puzzle == puzzle.id:
        return replace(board, level=board.level.with_rules(judge.rules)) if judge else board
    if judge:
        raise LevelError(other_puzzles_judge(judge, puzzle_of(board.level)), board.line)
    cause = msg("This board is {found}, not {puzzle}.", found=puzzle_of(board.level).name, puzzle=puzzle.name)
    raise LevelError(cause, board.line)


def _decoded(text: str | bytes) -> Decoded:
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    if len(text) > MAX_BYTES or (isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES):
        raise too_much_text()
    decoded = Decoded(text) if isinstance(text, str) else decode(bytes(text))
    return decoded._replace(text=unify_line_ends(decoded.text).lstrip("\ufeff"))


def _with_damage(board: Board, line: int) -> Board:
    """A lost byte does no harm in the prose around a board. A level file's would be saved back."""
    cause = msg("A byte here is not UTF-8, though the rest of the text is. Type that part again.")
    if any(LOST in getattr(board.level, key) for key in level_file.WORDS):
        raise LevelError(cause, line)
    return replace(board, notices=(*board.notices, at_line(line, cause))) if LOST in board.level.source else board
