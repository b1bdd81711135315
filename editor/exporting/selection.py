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
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.outcome import Outcome
from editor.paste import reader
from editor.puzzles import puzzle_of


class Item(NamedTuple):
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
    items: tuple[Item, ...]
    left_out: tuple[Message, ...] = ()


def finished(name: str, level: Level, is_bundled: bool = False) -> Item:
    return Item(name, posed(puzzle_of(level), level), is_bundled)


def of_pack(folder: Path, in_place: Mapping[Path, Level] | None = None) -> Job[Selection]:
    """A level that is missing, broken or unfinished is named, and left out. `in_place` are levels as they are now."""
    pack = yield from read_pack(folder)
    items, left_out, is_own = [], list(pack.faults), is_bundled(folder)
    for done, (name, path) in enumerate(zip(pack.names, pack.paths, strict=True)):
        progress = Progress(msg("Reading…"), done / len(pack.names))
        yield progress
        try:
            level = (in_place or {}).get(path) or (
                yield from reported_as(reader.reading(disk.read_bytes(path)), progress)
            )[0].level
            items.append(finished(name, level, is_own))
        except (OSError, UserError) as error:
            left_out.append(msg("{name} is left out. {cause}", name=name, cause=cause_of(error)))
    return Selection(pack.title, tuple(items), tuple(left_out))


def solved(selection: Selection, seconds: float | None = None) -> Job[list[tuple[Item, Outcome]]]:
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


def refusal(causes: Sequence[tuple[Item, Message]]) -> UserError:
    lines = (msg("{file}: {cause}", file=item.name, cause=cause) for item, cause in causes[:20])
    return UserError(joined((msg("Nothing was exported."), *lines), "\n"))


def refuse_larger(selection: Selection, side: int, what: Message) -> None:
    cause = msg("{what} takes boards of up to {side} cells a side.", what=what, side=side)
    if large := [(item, cause) for item in selection.items if max(item.level.shape) > side]:
        raise refusal(large)
