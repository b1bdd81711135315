"""The open documents, and which of them is current."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from editor.files.bundled import example_level, example_path
from editor.files.disk import identity
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.ui.document.document import Document, Origin

T = TypeVar("T")


class Workspace(QObject):
    tabs_changed = Signal()  # which documents are open, their names, whether they are modified
    edited = Signal()  # any document's level
    closed = Signal(object)
    rules_changed = Signal()  # puzzles were loaded again, so nothing that followed from their rules holds
    # These are about the current document. When another becomes current, all are sent, in this order.
    switched = Signal()
    level_changed = Signal()
    selection_changed = Signal()
    question_changed = Signal()  # the part of the level that an answer depends on

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._documents: list[Document] = []
        self._current: Document | None = None
        self._question: object = None

    @property
    def documents(self) -> list[Document]:
        return list(self._documents)

    @property
    def document(self) -> Document:
        assert self._current is not None, "the window always has a level open"
        return self._current

    def document_at(self, path: Path) -> Document | None:
        file = identity(path)
        return next((each for each in self._documents if each.path and identity(each.path) == file), None)

    def document_from(self, origin: Origin) -> Document | None:
        return next((each for each in reversed(self._documents) if each.origin == origin), None)

    def open(self, level: Level, origin: Origin | None = None, unsaved: bool = False) -> Document:
        """A new tab. It takes the place of an example or a copy that was only looked at."""
        previous = self._current
        gives_way = previous is not None and previous.passing and not (previous.path or previous.history.count())
        staying = (each for each in self._documents if not (gives_way and each is previous))
        taken = {each.number for each in staying if not each.path and each.level.title == level.title}
        document = Document(self, level, origin, min(set(range(1, len(taken) + 2)) - taken), unsaved)
        self._add(document)
        if previous is not None and gives_way:
            self.remove(previous)
        elif previous is not None and previous.needs_name:
            previous.take_back_conversion()  # the click on a puzzle was only the way to this level
        return document

    def open_example(self, puzzle: Puzzle) -> None:
        self.open(example_level(puzzle), Origin(example_path(puzzle), bundled=True)).let_pass()

    def renew_example(self, document: Document) -> None:
        """After its puzzle has been loaded again."""
        self._current = document
        self._add(Document(self, example_level(document.puzzle), document.origin, document.number, unsaved=False))
        self.document.let_pass(document.passing)
        self.remove(document)

    def announce_new_rules(self) -> None:
        self.rules_changed.emit()
        self._question = None
        self._announce_level()

    def replace_current(self, level: Level) -> None:
        """For a tab that holds nothing worth keeping."""
        previous = self.document
        self._add(Document(self, level, None, previous.number, unsaved=False))
        self.remove(previous)

    def activate(self, document: Document) -> None:
        if document is not self._current:
            self._current, self._question = document, None
            self.switched.emit()
            self._announce_level()
            self.tabs_changed.emit()

    def move(self, start: int, end: int) -> None:
        self._documents.insert(end, self._documents.pop(start))
        self.tabs_changed.emit()

    def remove(self, document: Document) -> None:
        """Close a tab without asking. It must not be the only one."""
        index = self._documents.index(document)
        if document is self._current:
            self.activate(self._documents[index - 1 if index + 1 == len(self._documents) else index + 1])
        self._documents.remove(document)
        self.closed.emit(document)
        self.tabs_changed.emit()
        document.history.blockSignals(True)
        document.deleteLater()

    def _add(self, document: Document) -> None:
        document.changed.connect(self._on_changed)
        document.selected.connect(self.selection_changed)
        document.status_changed.connect(self.tabs_changed)
        self._documents.insert(self._documents.index(self._current) + 1 if self._current else 0, document)
        self.activate(document)

    def _on_changed(self) -> None:
        if self.sender() is self._current:
            self._announce_level()
        self.edited.emit()

    def _announce_level(self) -> None:
        self.level_changed.emit()
        self.selection_changed.emit()
        if self.document.level.question != self._question:
            self._question = self.document.level.question
            self.question_changed.emit()


class PerDocument(Generic[T]):
    """A feature's own state for each document, made at first use and dropped with the tab."""

    def __init__(self, workspace: Workspace, make: Callable[[], T], follows_rules: bool = False) -> None:
        self._workspace, self._make = workspace, make
        self._states: dict[Document, T] = {}
        workspace.closed.connect(lambda document: self._states.pop(document, None))
        if follows_rules:
            workspace.rules_changed.connect(lambda: self._states.clear())

    def __getitem__(self, document: Document) -> T:
        if document not in self._states:
            self._states[document] = self._make()
        return self._states[document]

    def __setitem__(self, document: Document, state: T) -> None:
        self._states[document] = state

    @property
    def current(self) -> T:
        return self[self._workspace.document]
