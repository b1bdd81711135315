"""What every feature of the window shares: the open documents, and the signals that say what changed."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from editor.engine.jobs import Job
from editor.language import show
from editor.model.edits.painting import Turn
from editor.model.edits.regions import Region
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, msg
from editor.ui.document.document import Answer, Document, Origin
from editor.ui.shell.commands import Actions
from editor.ui.shell.overlays import Overlays
from editor.ui.widgets.jobs import wait_for
from editor.ui.widgets.look import Look
from editor.ui.widgets.prompts import Prompts
from editor.ui.widgets.settings import Settings

T = TypeVar("T")


class Workspace(QObject):
    tabs_changed = Signal()  # which documents are open, their names, whether they are modified
    switched = Signal()  # another document is current
    level_changed = Signal()  # the current level; follows `switched` too
    question_changed = Signal()  # the part of it that an answer depends on; follows `switched` too
    answer_changed = Signal()  # follows `question_changed` too
    selection_changed = Signal()
    mode_changed = Signal()  # between Edit and Play, or from one position in Play to another
    move_taken_back = Signal()  # Undo, in Play
    panel_wanted = Signal(str)
    answer_wanted = Signal()  # whatever hides the answer makes way
    edited = Signal(object)  # any document's level
    closed = Signal(object)
    saved = Signal()
    # Half-made input, such as a typed value or a drag, must now be applied or dropped.
    settling = Signal()
    noticed = Signal(str)

    def __init__(self, window: QWidget, settings: Settings, prompts: Prompts) -> None:
        super().__init__(window)
        self.window = window
        self.settings = settings
        self.prompts = prompts
        self.look = Look(self, settings)
        self.actions = Actions(window, self.look)
        self.overlays = Overlays(self)
        self.documents: list[Document] = []
        self._current: Document | None = None
        self._question: object = None
        self._waits = 0
        # A syllable that is still being composed belongs to what was typed.
        self.settling.connect(QApplication.inputMethod().commit)

    @property
    def document(self) -> Document:
        assert self._current is not None, "the window always has a level open"
        return self._current

    @property
    def level(self) -> Level:
        return self.document.level

    @property
    def playing(self) -> bool:
        return bool(self.document.games)

    def open(self, level: Level, origin: Origin | None = None, unsaved: bool = False) -> Document:
        """A new tab. It takes the place of an example that was only looked at."""
        self.settling.emit()
        previous, document = self._current, Document(self, level, origin, unsaved)
        taken = {each.number for each in self.documents if not each.path and each.level.title == level.title}
        document.number = min(set(range(1, len(taken) + 2)) - taken)
        document.changed.connect(self._on_changed)
        document.status_changed.connect(self.tabs_changed)
        self.documents.insert(self.documents.index(previous) + 1 if previous else 0, document)
        self.activate(document)
        if previous is not None and previous.passing and previous.is_untouched_example:
            self.remove(previous)
        self.edited.emit(document)
        return document

    def activate(self, document: Document) -> None:
        if document is not self._current:
            self.settling.emit()
            self._current, self._question = document, None
            self.overlays.clear()
            self.switched.emit()
            self._announce_level()
            self.mode_changed.emit()
            self.tabs_changed.emit()

    def remove(self, document: Document) -> None:
        """Close a tab without asking. It must not be the only one."""
        index = self.documents.index(document)
        if document is self._current:
            self.activate(self.documents[index - 1 if index + 1 == len(self.documents) else index + 1])
        self.documents.remove(document)
        self.closed.emit(document)
        self.tabs_changed.emit()
        document.history.blockSignals(True)
        document.deleteLater()

    def edit(self, name: Message, change: Callable[[Level], Level], turn: Turn | None = None) -> None:
        """One named undo step. If it is refused, the user is told why."""
        self.settling.emit()
        had_locks = self.document.locked is not None
        try:
            self.document.apply(show(name), change(self.document.committed), turn=turn)
        except UserError as error:
            self.notify(error.message)
            return
        if had_locks and self.document.locked is None:
            self.notify(msg("The size changed, so all cells are unlocked."))

    def select(self, region: Region | None) -> None:
        self.document.selection = region
        self.selection_changed.emit()

    def set_answer(self, document: Document, answer: Answer) -> None:
        document.last_answer = answer
        if document is self._current:
            self.answer_changed.emit()

    def notify(self, message: Message | None) -> None:
        if message is not None:
            self.noticed.emit(show(message))

    def is_finished(self) -> bool:
        """Whether the level can be solved. If not, the user is told what it lacks."""
        self.settling.emit()
        lack = self.document.puzzle.lacks(self.level)
        self.notify(lack)
        return lack is None

    def wait_for(self, title: Message, job: Job[T], cancellable: bool = True) -> T:
        self._waits += 1
        try:
            return wait_for(self.window, title, job, cancellable)
        finally:
            self._waits -= 1

    @property
    def occupied(self) -> bool:
        """The user or a command is in the middle of something, so background events must not ask or switch tabs."""
        focus = QApplication.focusWidget()
        typing = isinstance(focus, QLineEdit) and bool(focus.property("applies_later")) and focus.isModified()
        held = QApplication.activeModalWidget() or QApplication.activePopupWidget() or QApplication.mouseButtons()
        return bool(self._waits or typing or held) or self.level is not self.document.committed

    def when_free(self, action: Callable[[], object]) -> None:
        if self.occupied:
            QTimer.singleShot(100, self, lambda: self.when_free(action))
        else:
            action()

    def _on_changed(self) -> None:
        if self.sender() is self._current:
            self._announce_level()
        self.edited.emit(self.sender())

    def _announce_level(self) -> None:
        self.level_changed.emit()
        self.selection_changed.emit()
        if self.level.question != self._question:
            self._question = self.level.question
            self.question_changed.emit()
            self.answer_changed.emit()
