"""Solve, Cancel and Live."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from editor.engine.jobs import Job
from editor.kit.search import search
from editor.kit.story import tell
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of
from editor.ui.document.document import Answer, Document
from editor.ui.document.workspace import Workspace
from editor.ui.widgets.jobs import Worker

# Up to here, Live waits for the answer before the next frame, so that the overlay never blinks.
SMALL_BOARD = 32 * 32
PATIENCE = 0.035
_PAUSE_MS = 300


def patience_for(level: Level) -> float:
    return PATIENCE if level.grid.size <= SMALL_BOARD else 0


def answering(level: Level, outcome: Outcome | None = None) -> Job[Answer]:
    puzzle = puzzle_of(level)
    outcome = outcome or (yield from search(puzzle, level))
    return Answer(level, outcome, (yield from tell(puzzle, level, outcome)))


class Solving(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.worker = Worker(self)
        self._asked: tuple[Document, object] | None = None
        self._cancelled: tuple[Document, object] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        workspace.actions.add("solve", msg("Solve"), self.solve)
        self._live = workspace.actions.add("live", msg("Live"), self._toggle_live, checkable=True)
        self._live.setChecked(workspace.settings.get("live", False))
        self.worker.busy_changed.connect(self.changed)
        workspace.question_changed.connect(self._follow_board)
        workspace.closed.connect(self._forget)

    @property
    def busy(self) -> bool:
        """With the board on screen."""
        return self._pause.isActive() or (self.worker.busy and self._asked == self._on_screen)

    @property
    def was_cancelled(self) -> bool:
        return self._cancelled == self._on_screen

    @property
    def _on_screen(self) -> tuple[Document, object]:
        return self._workspace.document, self._workspace.level.question

    def solve(self) -> None:
        self._workspace.panel_wanted.emit("answer")
        self._workspace.answer_wanted.emit()
        if self._workspace.is_finished():
            self._start()

    def solve_quietly(self) -> None:
        if self._workspace.document.answer is None and not self.busy:
            self._start()

    def cancel(self) -> bool:
        if not self.busy:
            return False
        self._cancelled = self._on_screen
        self._pause.stop()
        self.worker.cancel()
        self.changed.emit()
        return True

    def _start(self) -> None:
        document = self._workspace.document
        self._pause.stop()
        if document.puzzle.lacks(document.level) is None:
            # One search runs at a time; another tab's says that it was cancelled.
            displaced = self._asked if self.worker.busy and self._asked != self._on_screen else None
            self._asked, self._cancelled = self._on_screen, displaced
            patience = patience_for(document.level)
            self.worker.start(answering(document.level), partial(self._workspace.set_answer, document), None, patience)

    def _toggle_live(self) -> None:
        self._workspace.settings.set("live", self._live.isChecked())
        self._follow_board()
        self.changed.emit()

    def _follow_board(self) -> None:
        document = self._workspace.document
        self._pause.stop()
        if self._asked is not None and self._asked[0] is document and self._asked != self._on_screen:
            self.worker.cancel()
        if not self._live.isChecked() or document.answer is not None or self.busy:
            return
        if document.level.grid.size <= SMALL_BOARD:
            self._start()
        elif document.puzzle.lacks(document.level) is None:
            self._pause.start()

    def _forget(self, document: Document) -> None:
        if self._asked is not None and self._asked[0] is document:
            self.worker.cancel()
