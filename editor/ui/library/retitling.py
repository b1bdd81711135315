"""Giving a title to a level that is not open. Its file may hold prose and other boards too, which all stay."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from editor.files.disk import read_bytes, write_safely
from editor.files.rewriting import Original, plain
from editor.files.saving import dumps, save_level
from editor.model.errors import LevelError, UserError
from editor.model.messages import msg
from editor.paste.reader import read


def retitle(path: Path, number: int, title: str) -> None:
    boards = read(data := read_bytes(path))
    levels = [replace(board.level, title=title) if at == number else board.level for at, board in enumerate(boards)]
    if boards[0].is_level_file and number == 0:
        save_level(levels[0], path)
        return
    with suppress(LevelError, IndexError):
        original, old = Original(data), plain(boards[number].level.source)
        *above, rest = original.text.split("\n", boards[number].line - 1)
        if old and rest.startswith(old):
            rewritten = original.rewritten("\n".join((*above, dumps(levels[number]) + rest.removeprefix(old))))
            if [board.level for board in read(rewritten)] == levels:
                write_safely(path, rewritten)
                return
    cause = msg(
        "{name} has no place for this board's title, so it is left as it is. "
        "Duplicate gives the board a file of its own.",
        name=path.name,
    )
    raise UserError(cause)
