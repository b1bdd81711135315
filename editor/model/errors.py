"""Failures that are the input's or the system's doing, and so get a message instead of a traceback."""

from editor.model.messages import Message, msg, plural


class UserError(Exception):
    """Something that the user can put right."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class LevelError(UserError, ValueError):
    """A text that holds no sound board, or a level that cannot be solved as it stands.

    `line` counts from 1, and is None where no one line is at fault.
    """

    def __init__(self, cause: Message, line: int | None = None) -> None:
        super().__init__(cause if line is None else msg("Line {line}: {cause}", line=line, cause=cause))
        self.cause = cause
        self.line = line

    def __reduce__(self) -> tuple[type["LevelError"], tuple[Message, int | None]]:
        return type(self), (self.cause, self.line)


def ragged_row(cells: int, width: int) -> Message:
    return plural(
        "This row has {n} cell, but the board's rows have {width}.",
        "This row has {n} cells, but the board's rows have {width}.",
        cells,
        width=width,
    )
