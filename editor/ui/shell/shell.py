"""What a feature is given: the window's shared services. It holds no state of any feature."""

from collections.abc import Callable
from enum import Enum
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTabBar, QWidget

from editor.engine.jobs import Anytime
from editor.language import show
from editor.model.edits.regions import Region
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg
from editor.ui.document.document import Document
from editor.ui.document.workspace import Workspace
from editor.ui.shell.commands import Command, Commands
from editor.ui.shell.mode import Mode
from editor.ui.shell.overlays import Overlays
from editor.ui.widgets.jobs import Cancelled, wait_for
from editor.ui.widgets.look import Look
from editor.ui.widgets.pending import is_pending
from editor.ui.widgets.prompts import Prompts
from editor.ui.widgets.settings import Settings

T = TypeVar("T")


class Panel(Enum):
    ANSWER = msg("Answer"), Command.PANEL_ANSWER
    LEVEL = msg("Level"), Command.PANEL_LEVEL
    LIBRARY = msg("Library"), Command.PANEL_LIBRARY


class Shell(QObject):
    panel_wanted = Signal(object, bool)
    board_wanted = Signal()  # the keys go back to it
    noticed = Signal(str)
    judge_chosen = Signal()

    def __init__(self, window: QWidget, settings: Settings, prompts: Prompts) -> None:
        super().__init__(window)
        self.window, self.settings, self.prompts = window, settings, prompts
        self.workspace, self.mode, self.overlays = Workspace(self), Mode(self), Overlays(self)
        self.look = Look(self, settings)
        self.commands = Commands(window, self.look)
        # Esc calls these until one says that it had something to stop.
        self.stoppers: list[Callable[[], bool]] = []
        self._waits = 0
        self.workspace.switched.connect(self.overlays.clear)

    @property
    def document(self) -> Document:
        return self.workspace.document

    @property
    def level(self) -> Level:
        return self.document.level

    @property
    def playing(self) -> bool:
        return self.mode.controls is not None

    def show_panel(self, panel: Panel, reopen: bool = True) -> None:
        if isinstance(self.window.focusWidget(), QTabBar):  # or the arrow keys would lead away from it again
            self.board_wanted.emit()
        self.panel_wanted.emit(panel, reopen)

    def take_keys_from(self, leaving: QWidget) -> None:
        """Before it is hidden or disabled: Qt would pass the focus on to a field, where a tile's digit is typed."""
        if leaving.isAncestorOf(self.window.focusWidget() or self.window):
            self.board_wanted.emit()

    def leave_text(self) -> None:
        """For a click that shows the user to be done with typing, on a button that does not take the focus itself."""
        if isinstance(self.window.focusWidget(), QLineEdit | QPlainTextEdit):
            self.board_wanted.emit()

    def edit(self, name: Message, change: Callable[[Level], Level]) -> None:
        """One named undo step. If it is refused, the user is told why."""
        try:
            self.document.apply(show(name), change(self.document.committed))
        except UserError as error:
            self.notify(error.message)

    @property
    def last_judge(self) -> str:
        """The id of the one that was last chosen for the current puzzle, if any."""
        return self.settings.get(f"judge_for_{self.level.puzzle}", "")

    def choose_judge(self, judge: str) -> None:
        """One of the current puzzle's: for this level, and for the puzzle's code."""
        self.settings.set(f"judge_for_{self.level.puzzle}", judge)
        self.document.adopt_judge(judge)
        self.judge_chosen.emit()

    def target(self) -> Region:
        """The cells that a command is for. If none are shown, the user is told, and the command ends."""
        if self.document.target is None:
            self.notify(msg("Point at a cell or select some first."))
            raise Cancelled
        return self.document.target

    def notify(self, message: Message | None) -> None:
        if message is not None:
            self.noticed.emit(show(message))

    def copy_text(self, text: str, *remarks: Message) -> None:
        QApplication.clipboard().setText(text)
        self.notify(joined((msg("Copied."), *remarks)))

    def is_finished(self) -> bool:
        """Whether the level can be solved. If not, the user is told what it lacks."""
        lack = self.document.puzzle.lacks(self.level)
        self.notify(lack)
        return lack is None

    def wait_for(self, title: Message, job: Anytime[object, T], cancellable: bool = True) -> T:
        self._waits += 1
        try:
            return wait_for(QApplication.activeModalWidget() or self.window, title, job, cancellable)
        finally:
            self._waits -= 1

    @property
    def occupied(self) -> bool:
        """The user or a command is in the middle of something, so background events must not ask or switch tabs."""
        held = QApplication.activeModalWidget() or QApplication.activePopupWidget() or QApplication.mouseButtons()
        return bool(self._waits or held) or is_pending()

    def when_free(self, action: Callable[[], object]) -> None:
        if self.occupied:
            QTimer.singleShot(100, self, lambda: self.when_free(action))
        else:
            action()
