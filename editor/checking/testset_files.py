"""A test set on disk. A new one takes the place of the whole of an earlier one, and leaves other files alone."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from editor.checking.cases import Examiner
from editor.checking.testset import Pair
from editor.engine.jobs import Job, Progress
from editor.files.disk import explain_os_error, read_bytes, write_safely
from editor.kit.judge import Judge
from editor.model.errors import LevelError, UserError
from editor.model.messages import msg
from editor.paste.reader import read
from editor.puzzles import judge_ids

_NAMED = re.compile(r"[0-9]{3,5}-(?:edge|trap|varied|several|large)\.(?:in|out)")
_LONGEST_PAUSE = 30  # seconds between two files of one set
_WIDEST_GAP = 4  # between two numbers, since tests get deleted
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
    """People call their own tests 1.in too. Ours start with a judge's first edge cases, and were written in one go."""
    numbers = sorted(int(path.stem) for path in folder.glob("*.in") if re.fullmatch("[1-9][0-9]*", path.stem))
    sets: list[list[Path]] = []
    with suppress(OSError, LevelError):
        for judge_id in judge_ids() if numbers and numbers[0] <= _WIDEST_GAP else ():
            yield _LOOKING
            examiner = Examiner(judge_id)
            opening = next(
                islice(filter(None, map(examiner.pose, examiner.checks.edge_cases())), numbers[0] - 1, None), None
            )
            if opening and examiner.judge.write(opening.level).encode() == _input(folder / f"{numbers[0]}.in"):
                sets.append((yield from _written_together(folder, numbers, examiner.judge)))  # judges may start alike
    return max(sets, key=len, default=[])


def _written_together(folder: Path, numbers: Sequence[int], judge: Judge) -> Job[list[Path]]:
    found: list[Path] = []
    last, last_written = 0, (folder / f"{numbers[0]}.in").stat().st_mtime
    for number in numbers:
        yield _LOOKING
        if number - last > _WIDEST_GAP:
            break
        with suppress(OSError, LevelError):
            data, written = _input(path := folder / f"{number}.in"), path.stat().st_mtime
            levels = [board.level for board in read(data, judge=judge.id)]
            is_ours = judge.write(*levels[: None if judge.input.cases else 1]).encode() == data
            if is_ours and abs(written - last_written) <= _LONGEST_PAUSE:
                found += path, path.with_suffix(".out")
                last, last_written = number, written
    return found


def _input(path: Path) -> bytes:
    return read_bytes(path).replace(b"\r\n", b"\n")  # as Git on Windows leaves it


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
