"""The levels that are to leave together, read and solved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from editor.engine.jobs import Deadline, Job, Progress, reported_as
from editor.files import disk
from editor.files.bundled import is_bundled
from editor.files.disk import cause_of
from editor.files.packs import read_pack
from editor.kit.search import posed, search
from editor.model.errors import UserError
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.outcome import Outcome
from editor.paste import reader
from editor.puzzles import puzzle_of

UNTITLED = msg("Puzzles")


class SelectedItem(NamedTuple):
    name: str  # for messages: its file's
    level: Level
    is_bundled: bool = False  # then its words have translations

    def worded(self, text: str) -> Message:
        return Message(text.replace("{", "{{").replace("}", "}}")) if self.is_bundled else verbatim(text)

    @property
    def title(self) -> Message:
        return self.worded(self.level.title) if self.level.title.strip() else verbatim(Path(self.name).stem)


@dataclass(frozen=True)
class Selection:
    title: Message
    items: tuple[SelectedItem, ...]
    left_out: tuple[Message, ...] = ()


def finished(name: str, level: Level, is_bundled: bool = False) -> SelectedItem:
    return SelectedItem(name, posed(puzzle_of(level), level), is_bundled)


def of_pack(
    folder: Path, in_tabs: Mapping[tuple[Path, int], Level] | None = None, **whose: str | None
) -> Job[Selection]:
    """A level that is missing, broken or unfinished is named, and left out.

    `in_tabs` are levels as they are now, by their file and their place in it. `whose` is for the reader.
    """
    pack = yield from read_pack(folder)
    items, left_out, is_own = [], list(pack.faults), is_bundled(folder)
    edited = {(disk.identity(path), index): level for (path, index), level in (in_tabs or {}).items()}
    for done, (name, path) in enumerate(zip(pack.names, pack.paths, strict=True)):
        yield (progress := Progress(msg("Reading…"), done / len(pack.names)))
        file = disk.identity(path)
        try:
            boards = yield from reported_as(reader.reading(disk.read_bytes(path), **whose), progress)
            levels = [edited.get((file, index), board.level) for index, board in enumerate(boards)]
        except (OSError, UserError) as error:
            if not (levels := [level for (each, _), level in edited.items() if each == file]):
                left_out.append(_left_out(name, error))
        for number, level in enumerate(levels, 1):
            own = f"{name.removesuffix(path.suffix)}-{number}{path.suffix}" if levels[1:] else name
            try:
                items.append(finished(own, level, is_own))
            except UserError as error:
                left_out.append(_left_out(f"{name} ({number})" if levels[1:] else name, error))
    return Selection(pack.title, tuple(items), tuple(left_out))


def _left_out(name: str, error: OSError | UserError) -> Message:
    return msg("{name} is left out. {cause}", name=name, cause=cause_of(error))


def solved(selection: Selection, seconds: float | None = None) -> Job[list[tuple[SelectedItem, Outcome]]]:
    """`seconds` are for each level."""
    if not selection.items:
        raise UserError(msg("There is no level to export."))
    found = []
    for done, item in enumerate(selection.items):
        job = search(puzzle_of(item.level), item.level, Deadline(seconds))
        yield (progress := Progress(msg("Solving…"), done / len(selection.items)))
        outcome = yield from reported_as(job, progress)
        if outcome.status == "gave_up":
            raise refusal([(item, outcome.why or msg("No answer yet"))])
        found.append((item, replace(outcome, prepared=None)))
    return found


def refusal(causes: Sequence[tuple[SelectedItem, Message]]) -> UserError:
    lines = (msg("{file}: {cause}", file=item.name, cause=cause) for item, cause in causes[:20])
    return UserError(joined((msg("Nothing was exported."), *lines), "\n"))


def refuse_larger(selection: Selection, side: int, what: Message) -> None:
    cause = msg("{what} takes boards of up to {side} cells a side.", what=what, side=side)
    if large := [(item, cause) for item in selection.items if max(item.level.shape) > side]:
        raise refusal(large)


def is_layered(level: Level) -> bool:
    """Whether a cell may hold more than one symbol says. It goes by the puzzle, so that its levels leave alike."""
    puzzle = puzzle_of(level)
    has_ground = any(tile.symbol not in (EMPTY, WALL) for tile in puzzle.grounds)
    return bool(
        level.layers or puzzle.numbers or has_ground or any(tile.turns or tile.shares for tile in puzzle.pieces)
    )
