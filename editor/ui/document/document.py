"""One open level: its history, where it is stored, and how it is being looked at."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.kit.parts import Game, Story
from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.model.edits.painting import Turn, convert, erase
from editor.model.edits.patch import Patch
from editor.model.edits.regions import Region, clamped
from editor.model.level import Cell, Level, Mask
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of
from editor.ui.canvas.viewport import Viewport

_lineages = itertools.count(1)


@dataclass(frozen=True)
class Answer:
    level: Level
    outcome: Outcome
    story: Story


@dataclass(frozen=True)
class Origin:
    """Where an untitled level was read from. Saving never writes there."""

    path: Path
    index: int = 0
    bundled: bool = False


def name_of(level: Level, path: Path | None) -> str:
    return path.name if path else " ".join(level.title[:200].split())[:60] or tr("Untitled")


class Document(QObject):
    changed = Signal()  # the level, drafts included
    status_changed = Signal()  # name, modified, history

    def __init__(self, parent: QObject, level: Level, origin: Origin | None = None, unsaved: bool = False) -> None:
        super().__init__(parent)
        self.committed = level
        self._draft: Level | None = None
        self.origin = origin
        self.number = 1  # tells apart unsaved levels of one name
        self.path: Path | None = None
        # A digest of what the file held when we last read or wrote it; None if it is gone.
        self.stored: str | None = None
        self.disputed = False  # the file holds another program's version, which saving would replace
        # Each conversion to another puzzle starts a new lineage, which is not saved over the old one's file.
        self.lineage = self._saved_lineage = 0

        self.history = QUndoStack(self)
        if unsaved:
            self.history.resetClean()
        self.history.indexChanged.connect(self.status_changed)
        self.history.cleanChanged.connect(self.status_changed)

        self.viewport = Viewport()
        self.cursor: Cell = (level.height // 2, level.width // 2)
        self.selection: Region | None = None
        # After a block was laid: the level then, the block's place, and the level without it.
        self._floating: tuple[Level, Region, Level] | None = None
        self.locked: Mask | None = None
        self.games: list[Game] = []  # the positions played so far; empty in Edit
        self.played: object = None  # the question that those games are for
        self.last_answer: Answer | None = None
        # An example that gives its tab to the next level opened, unless it has been edited.
        self.passing = False

    @property
    def level(self) -> Level:
        """What is on screen: during a gesture, its draft."""
        return self._draft or self.committed

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.level)

    @property
    def answer(self) -> Answer | None:
        """Only ever the answer for the board as it is now."""
        last = self.last_answer
        return last if last and last.level.question == self.level.question else None

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def is_untouched_example(self) -> bool:
        return self.origin is not None and self.origin.bundled and self.history.count() == 0

    @property
    def is_untouched_blank(self) -> bool:
        fresh = self.path is None and self.origin is None and self.history.count() == 0 and not self.modified
        return fresh and self.level == self.puzzle.new_level()

    @property
    def needs_name(self) -> bool:
        return self.path is None or self.lineage != self._saved_lineage

    @property
    def name(self) -> str:
        name = name_of(self.level, self.path)
        return name if self.path or self.number == 1 else f"{name} ({self.number})"

    def mark_stored(self, path: Path, digest: str | None) -> None:
        self.path, self.stored, self.origin, self._saved_lineage = path, digest, None, self.lineage
        self.disputed = False
        self.history.setClean()
        self.status_changed.emit()

    def adopt_source(self, source: str) -> None:
        self.committed = replace(self.committed, source=source)

    def beneath(self, region: Region) -> Level:
        """The level with a block lifted off. One that was just pasted or moved uncovers what it was laid on."""
        if self._floating is not None and self._floating[:2] == (self.committed, region):
            return self._floating[2]
        return erase(self.committed, region)

    def keep_afloat(self, region: Region, beneath: Level) -> None:
        self._floating = (self.committed, region, beneath)

    def preview(self, draft: Level | None) -> None:
        if draft is not self._draft:
            self._draft = draft
            self.changed.emit()

    def apply(self, name: str, level: Level, merge: object = None, turn: Turn | None = None) -> None:
        """Make one undo step. Consecutive steps with the same `merge`, such as keystrokes in a field, become one.

        `turn` is how the whole board was rotated or mirrored, for the locks to follow.
        """
        if level == self.committed:
            self.preview(None)
        else:
            self.history.push(_Step(self, name, level, self.lineage, merge, turn))

    def load(self, name: str, level: Level) -> None:
        """One step to the file's own content. Undoing it must not put another puzzle in line to replace that file."""
        foreign = self.needs_name or level.puzzle != self.committed.puzzle
        self.history.push(_Step(self, name, level, next(_lineages) if foreign else self.lineage))
        self.adopt_source(level.source)

    def switch_puzzle(self, puzzle: Puzzle) -> bool:
        """Convert the level, as one step. False if that only took the last conversion back."""
        puzzle.check_size(self.committed.height, self.committed.width)
        last = self.history.command(self.history.index() - 1)
        if isinstance(last, _Step) and last.converts:
            self.history.undo()
        if self.committed.puzzle == puzzle.id:
            return False
        name = tr("Convert to {puzzle}", puzzle=puzzle.name)
        step = _Step(self, name, convert(self.committed, puzzle), next(_lineages))
        step.converts = True
        self.history.push(step)
        return True

    def become(self, level: Level, lineage: int) -> None:
        """For undo steps alone."""
        if level.grid.shape != self.committed.grid.shape:
            self.selection = None
            self.cursor = clamped(level, self.cursor)
        self.committed, self._draft, self.lineage = level, None, lineage
        self.changed.emit()


class _Step(QUndoCommand):
    converts = False

    def __init__(
        self, document: Document, name: str, level: Level, lineage: int, merge: object = None, turn: Turn | None = None
    ) -> None:
        super().__init__(name)
        self._document = document
        self._patch = Patch(document.committed, level)
        self._lineages = (document.lineage, lineage)
        self._merge = merge
        self._first: Level | None = level
        # The locks on either side, if this step moves cells from under them.
        self._locks: tuple[Mask | None, Mask | None] | None = None
        if turn is not None or level.grid.shape != document.committed.grid.shape:
            locked = document.locked
            self._locks = (locked, None if turn is None or locked is None else turn(locked.view("u1")).astype(bool))

    def redo(self) -> None:
        level, self._first = self._first or self._patch.redo(self._document.committed), None
        self._arrive(1, level)

    def undo(self) -> None:
        self._arrive(0, self._patch.undo(self._document.committed))

    def _arrive(self, side: int, level: Level) -> None:
        if self._locks is not None:
            self._document.locked = self._locks[side]
        self._document.become(level, self._lineages[side])

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        now = self._document.committed
        before = self._patch.undo(other._patch.undo(now))
        self._patch = Patch(before, now)
        self.setObsolete(before == now)
        return True
