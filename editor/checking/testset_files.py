"""A test set on disk. A new one takes the place of the whole of an earlier one, and leaves other files alone."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from editor.checking.cases import Poser
from editor.checking.testset import Pair
from editor.engine.jobs import Job, Progress
from editor.files.disk import explain_os_error, read_bytes, write_safely
from editor.model.errors import LevelError, UserError
from editor.model.messages import msg
from editor.paste.reader import read
from editor.puzzles import all_judges

_NAMED = re.compile(r"[0-9]{3,5}-(?:edge|trap|varied|large)\.(?:in|out)")
_LONGEST_PAUSE = 30  # seconds between two files of one set
_LOOKING = Progress(msg("Reading…"))


def _files(pairs: Sequence[Pair], folder: Path) -> Iterator[tuple[Path, str]]:
    for pair in pairs:
        yield folder / f"{pair.name}.in", pair.input
        yield folder / f"{pair.name}.out", pair.output


def replaced_by(pairs: Sequence[Pair], folder: Path) -> Job[list[Path]]:
    """The files that writing would replace or remove."""
    named = [path for path in folder.iterdir() if _NAMED.fullmatch(path.name)] if folder.is_dir() else []
    paths = {*named, *(yield from _numbered_set(folder)), *(path for path, _ in _files(pairs, folder))}
    return sorted(path for path in paths if os.path.lexists(path))


def _numbered_set(folder: Path) -> Job[list[Path]]:
    """People call their own tests 1.in too. Ours start with a judge's first edge case, and were written in one go."""
    found: list[Path] = []
    with suppress(OSError, LevelError):
        first, written_at = read_bytes(folder / "1.in"), (folder / "1.in").stat().st_mtime
        for judge_id in all_judges():
            yield _LOOKING
            poser = Poser(judge_id)
            opening = next(filter(None, map(poser.pose, poser.checks.edge_cases())), None)
            if opening and poser.judge.write(opening.level).encode() == first:
                break
        else:
            return found
        for number in count(1):
            yield _LOOKING
            data, before = read_bytes(path := folder / f"{number}.in"), written_at
            written_at, level = path.stat().st_mtime, read(data, puzzle=poser.puzzle.id)[0].level
            if abs(written_at - before) > _LONGEST_PAUSE or not any(
                judge.write(level).encode() == data for judge in poser.puzzle.judges
            ):
                break
            found += path, path.with_suffix(".out")
    return found


def write_pairs(pairs: Sequence[Pair], folder: Path) -> Job[None]:
    """Ask first, if anything is `replaced_by` them. Stopping leaves no input without output, and no mixed set."""
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in (yield from replaced_by(pairs, folder)):
            path.unlink()
        for done, pair in enumerate(pairs):
            yield Progress(msg("Writing the test set…"), done / len(pairs))
            for path, text in _files([pair], folder):
                write_safely(path, text.encode())
    except FileExistsError as error:
        raise UserError(msg("{file} is a file, not a folder.", file=str(path))) from error
    except OSError as error:
        raise UserError(msg("{file}: {cause}", file=str(path), cause=explain_os_error(error))) from error
