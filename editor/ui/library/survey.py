"""What is worked out over a whole pack, on a job's thread."""

import math
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.design.likeness import likeness
from editor.engine.jobs import Deadline, Job, Progress, reported_as
from editor.files import disk
from editor.files.bundled import is_bundled, translated
from editor.files.packs import Pack, read_pack
from editor.kit.design_part import hardness
from editor.kit.search import search
from editor.model.errors import LevelError, UserError
from editor.model.level import Level
from editor.model.messages import msg
from editor.paste import reader
from editor.puzzles import puzzle_of

Stamp = tuple[Path, int, int]  # a file as it was: its time and size too
_READING = Progress(msg("Reading…"))
_SECONDS_A_LEVEL = 5


class Identity(NamedTuple):
    fingerprint: str
    likeness: bytes
    title: str
    level: Level | None = None  # kept where its file has several, which is then read only once


class LibraryRow(NamedTuple):
    name: str  # of its file, in the pack
    stamp: Stamp
    number: int = 0  # among the file's boards, from 0
    boards: int = 1

    @property
    def path(self) -> Path:
        return self.stamp[0]

    @property
    def label(self) -> str:
        return self.path.name + f" ({self.number + 1}/{self.boards})" * (self.boards > 1)


def levels_in(path: Path) -> Job[list[Level]]:
    levels = [board.level for board in (yield from reader.reading(disk.read_bytes(path)))]
    return list(map(translated, levels)) if is_bundled(path) else levels


def reading(row: LibraryRow) -> Job[Level]:
    if len(levels := (yield from levels_in(row.path))) <= row.number:
        raise LevelError(msg("Another program changed {name}.", name=row.path.name))
    return levels[row.number]


def listing(folder: Path) -> Job[tuple[Pack, list[Stamp]]]:
    pack, stamps = (yield from read_pack(folder)), []
    for path in pack.paths:
        yield _READING
        stamps.append((path, 0, 0))
        with suppress(OSError):
            stamps[-1] = path, (status := path.stat()).st_mtime_ns, status.st_size
    return pack, stamps


def identities(stamps: list[Stamp], known: dict[Stamp, list[Identity]]) -> Job[dict[Stamp, list[Identity]]]:
    """Of each board, in the files that can be read."""
    found = {}
    for stamp in stamps:
        yield _READING
        with suppress(OSError, UserError):
            if stamp not in known:
                levels, known[stamp] = (yield from levels_in(stamp[0])), []
                for level in levels:
                    yield _READING
                    title = " ".join(level.title[:60].split()) or stamp[0].name
                    known[stamp].append(
                        Identity(level.fingerprint, likeness(level), title, level if levels[1:] else None)
                    )
            found[stamp] = known[stamp]
    return found


def by_difficulty(pack: Pack) -> Job[list[str]]:
    """Answers of different puzzles do not compare, so each puzzle's levels stay together. Those without one go last."""
    ranks, puzzles = {}, list[str]()
    for done, (name, path) in enumerate(zip(pack.names, pack.paths, strict=True)):
        yield (progress := Progress(msg("Solving…"), done / len(pack.names)))
        ranks[name] = math.inf, math.inf
        with suppress(OSError, UserError):
            level = (yield from reported_as(levels_in(path), progress))[0]  # a file goes by its first
            puzzles += [level.puzzle] * (level.puzzle not in puzzles)
            ranks[name] = puzzles.index(level.puzzle), math.inf
            if not puzzle_of(level).lacks(level):
                job = search(puzzle_of(level), level, Deadline(_SECONDS_A_LEVEL), wanted="ways")
                outcome = yield from reported_as(job, progress)
                if outcome.solved and outcome.best is not None:
                    ranks[name] = puzzles.index(level.puzzle), hardness(outcome.best, outcome.ways)
    return sorted(pack.names, key=ranks.__getitem__)
