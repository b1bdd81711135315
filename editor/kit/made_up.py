"""Showing the board on which a user's rules failed, when a tool made it up and the user has never seen it."""

from collections.abc import Iterator
from contextlib import contextmanager

from editor.kit.cell_words import words_of
from editor.kit.guard import RulesError
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, verbatim

_MOST_SHOWN = 300  # cells, or entries of a list


@contextmanager
def naming_the_board(puzzle: Puzzle, level: Level) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        if error.level is not None:
            raise
        named = RulesError(joined((error.message, _where(puzzle, level)), "\n"))
        named.level = level
        raise named from None


def _where(puzzle: Puzzle, level: Level) -> Message:
    """On one line, which is all that a notice has."""
    if level.size > _MOST_SHOWN:
        board = msg("It happened on a board of {height} × {width}.", height=level.height, width=level.width)
    else:
        rows = map(" ".join, words_of(puzzle, level.packed)) if level.layers or puzzle.numbers else level.rows
        board = msg("It happened on this board, row by row: {rows}", rows=" | ".join(rows))
    values = {**level.rules, **{key: list(map(list, each[:_MOST_SHOWN])) for key, each in level.lists.items()}}
    return joined((board, *(verbatim(f"{key} = {value}") for key, value in values.items())), " · ")
