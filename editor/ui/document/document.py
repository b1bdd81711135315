"""One open level: its history, its selection, and where it is stored. All of it changes through methods that signal."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.model.edits.blocks import erase
from editor.model.edits.converting import convert
from editor.model.edits.patch import Patch
from editor.model.edits.regions import Region, clamped
from editor.model.level import Cell, Level
from editor.puzzles import puzzle_of

# What has put the cursor where it is; None while it is not shown.
Pointer = Literal["mouse", "keys"] | None


@dataclass(frozen=True)
class Origin:
    """Where an untitled level was read from. Saving never writes there."""

    path: Path | None  # none for the example in a user's own puzzle
    index: int = 0
    bundled: bool = False


def name_of(level: Level, path: Path | None) -> str:
    return path.name if path else " ".join(level.title[:200].split())[:60] or tr("Untitled")


class Document(QObject):
    changed = Signal()  # the level, drafts included
    selected = Signal()  # the selection or the cursor
    status_changed = Signal()  # name, modified, history

    def __init__(self, parent: QObject, level: Level, origin: Origin | None, number: int, unsaved: bool) -> None:
        super().__init__(parent)
        self._committed = level
        self._draft: Level | None = None
        self._origin = origin
        self._number = number  # tells apart unsaved levels of one name
        self._path: Path | None = None
        self._saved_puzzle = level.puzzle  # a conversion is not saved over the file unasked
        self._is_judge_input = False
        self._judge = ""
        self._cursor: Cell = (level.height // 2, level.width // 2)
        self._selection: Region | None = None
        # After a block was laid: the level then, the block's place, and the level without it.
        self._floating: tuple[Level, Region, Level] | None = None
        self._pointer: Pointer = None
        self._passing = False
        self._history = QUndoStack(self)
        if unsaved:
            self._history.resetClean()
        self._history.indexChanged.connect(self.status_changed)
        self._history.cleanChanged.connect(self.status_changed)

    @property
    def committed(self) -> Level:
        return self._committed

    @property
    def history(self) -> QUndoStack:
        return self._history

    @property
    def origin(self) -> Origin | None:
        return self._origin

    @property
    def number(self) -> int:
        return self._number

    @property
    def path(self) -> Path | None:
        return self._path

    @property
    def cursor(self) -> Cell:
        return self._cursor

    @property
    def selection(self) -> Region | None:
        return self._selection

    @property
    def pointer(self) -> Pointer:
        return self._pointer

    @property
    def target(self) -> Region | None:
        """What a command acts on: the selection, or else the cursor's cell if that is shown."""
        return self._selection or (Region(*self._cursor, 1, 1) if self._pointer else None)

    @property
    def is_judge_input(self) -> bool:
        return self._is_judge_input

    @property
    def judge(self) -> Judge | None:
        """The one that the user chose for it, while the level has that one's rules."""
        return next(
            (each for each in self.puzzle.judges if each.id == self._judge and each.has_rules_of(self.level)), None
        )

    @property
    def passing(self) -> bool:
        """An example or a copy that gives its tab to the next level opened, unless it has been edited."""
        return self._passing

    @property
    def level(self) -> Level:
        """What is on screen: during a gesture, its draft."""
        return self._draft or self._committed

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.level)

    @property
    def modified(self) -> bool:
        return not self._history.isClean()

    @property
    def is_untouched_example(self) -> bool:
        return self._origin is not None and self._origin.bundled and self._history.count() == 0

    @property
    def is_untouched_blank(self) -> bool:
        fresh = self._path is None and self._origin is None and self._history.count() == 0 and not self.modified
        return fresh and self.level.with_rules(self.puzzle.default_rules) == self.puzzle.new_level()

    @property
    def needs_name(self) -> bool:
        return self._path is None or self._committed.puzzle != self._saved_puzzle

    @property
    def name(self) -> str:
        name = name_of(self.level, self._path)
        return name if self._path or self._number == 1 else f"{name} ({self._number})"

    @property
    def file_stem(self) -> str:
        """A name that is legal on every system, whatever the title holds."""
        from pathvalidate import is_valid_filename

        known = self._path or (self._origin.path if self._origin and self._origin.bundled else None)
        stem = known.stem if known else re.sub(r"\W+", "-", self.level.title.lower()).strip("-")[:60]
        return stem if is_valid_filename(stem, platform="universal") else self.level.puzzle

    def belong_to(self, path: Path | None) -> None:
        self._path, self._origin, self._saved_puzzle = path, None, self._committed.puzzle
        self.status_changed.emit()

    def mark_stored(self, path: Path) -> None:
        self.belong_to(path)
        self._history.setClean()

    def mark_unsaved(self) -> None:
        self._history.resetClean()
        self.status_changed.emit()

    def let_pass(self, passing: bool = True) -> None:
        self._passing = passing
        self.status_changed.emit()

    def mark_judge_input(self) -> None:
        self._is_judge_input = True
        self.status_changed.emit()

    def adopt_judge(self, judge: str) -> None:
        self._judge = judge
        self.status_changed.emit()

    def point_at(self, cell: Cell, pointer: Pointer) -> None:
        if (new := (clamped(self.level, cell), pointer)) != (self._cursor, self._pointer):
            self._cursor, self._pointer = new
            self.selected.emit()

    def select(self, region: Region | None) -> None:
        self._selection = region
        self.selected.emit()

    def adopt_source(self, source: str) -> None:
        self._committed = replace(self._committed, source=source)
        self.status_changed.emit()

    def adopt_shelf(self, shelf: tuple[Level, ...]) -> None:
        self._committed = replace(self._committed, shelf=shelf)
        self.status_changed.emit()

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

    def apply(self, name: str, level: Level, merge: object = None) -> None:
        """Make one undo step. Consecutive steps with the same `merge`, such as keystrokes in a field, become one."""
        if level == self.committed:
            self.preview(None)
        else:
            self.history.push(_Step(self, name, level, merge))

    def load(self, name: str, level: Level) -> None:
        """One step to the file's own content."""
        self.apply(name, level)
        self.adopt_source(level.source)

    def switch_puzzle(self, puzzle: Puzzle) -> bool:
        """Convert the level, as one step. False if that only took the last conversion back."""
        puzzle.check_size(self.committed.height, self.committed.width)
        self.take_back_conversion()
        if self.committed.puzzle == puzzle.id:
            return False
        name = tr("Convert to {puzzle}", puzzle=puzzle.name)
        step = _Step(self, name, convert(puzzle_of(self.committed), self.committed, puzzle))
        step.converts = self.committed.shelved(puzzle.id) is None  # a return is meant to last
        self.history.push(step)
        return True

    def take_back_conversion(self) -> None:
        """If nothing has been done since."""
        last = self.history.command(self.history.index() - 1)
        if isinstance(last, _Step) and last.converts:
            self.history.undo()

    def _become(self, level: Level) -> None:
        if level.shape != self.committed.shape:
            self._selection = None
            self._cursor = clamped(level, self.cursor)
        self._committed, self._draft = level, None
        self.changed.emit()


class _Step(QUndoCommand):
    """The other half of Document, whose private state it moves to and fro."""

    converts = False

    def __init__(self, document: Document, name: str, level: Level, merge: object = None) -> None:
        super().__init__(name)
        self._document = document
        self._patch = Patch(document.committed, level)
        self._merge = merge
        self._first: Level | None = level

    def redo(self) -> None:
        level, self._first = self._first or self._patch.redo(self._document.committed), None
        self._document._become(level)

    def undo(self) -> None:
        self._document._become(self._patch.undo(self._document.committed))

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
