"""Solve, Cancel and Live."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from editor.engine.jobs import Anytime
from editor.kit.parts import Story
from editor.kit.search import replayed, searching, stopped
from editor.kit.second_opinion import disagreement
from editor.kit.story import tell
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of
from editor.ui.document.document import Document
from editor.ui.document.workspace import PerDocument
from editor.ui.shell.commands import Command
from editor.ui.shell.consent import allow_reference
from editor.ui.shell.shell import Panel, Shell
from editor.ui.widgets.jobs import Cancelled, Worker

# Up to here, Live waits for the answer before the next frame, so that the overlay never blinks.
SMALL_BOARD = 32 * 32
PATIENCE = 0.035
_PAUSE_MS = 300
_CANCELLED = Outcome("gave_up", best_known=False, code="time", why=msg("The search was cancelled before it ended."))


@dataclass(frozen=True)
class Answer:
    level: Level
    outcome: Outcome
    story: Story
    remark: Message | None = None  # where the text that the level came from gives another answer


def patience_for(level: Level) -> float:
    return PATIENCE if level.size <= SMALL_BOARD else 0


def answering(level: Level, outcome: Outcome | None = None, posted: str | None = None) -> Anytime[Outcome, Answer]:
    puzzle = puzzle_of(level)
    try:
        outcome = outcome or (yield from searching(puzzle, level))
        remark = (yield from disagreement(puzzle, level, outcome, posted)) if posted else None
        return Answer(level, outcome, (yield from tell(puzzle, level, outcome)), remark)
    except UserError as error:  # from a user's own rules
        outcome = Outcome("gave_up", best_known=False, code="rules", why=error.message)
        return Answer(level, outcome, Story(msg("The rules failed"), error.message))


def _stopped_at(level: Level, so_far: Outcome) -> Anytime[Outcome, Answer]:
    puzzle = puzzle_of(level)
    return (yield from answering(level, (yield from replayed(puzzle, level, stopped(puzzle, so_far, _CANCELLED)))))


class Solving(QObject):
    changed = Signal()  # whether it is busy
    answer_changed = Signal()  # follows every change of the question too

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self.worker = Worker(self)
        self._answers: PerDocument[Answer | None] = PerDocument(shell.workspace, lambda: None, follows_rules=True)
        self._posted = PerDocument(shell.workspace, dict[object, str])  # by question
        self._asked: tuple[Document, object] | None = None
        self._cancelled: tuple[Document, object] | None = None
        self._so_far: Outcome | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        shell.commands.add(Command.SOLVE, msg("Solve"), self.solve)
        self._live = shell.commands.add(Command.LIVE, msg("Live"), self._toggle_live, checkable=True)
        self._live.setChecked(shell.settings.get("live", False))
        self.worker.busy_changed.connect(self.changed)
        shell.workspace.question_changed.connect(self._follow_board)
        shell.workspace.question_changed.connect(self.answer_changed)
        shell.workspace.rules_changed.connect(self.worker.cancel)
        shell.stoppers.append(self.cancel)
        shell.workspace.closed.connect(self._forget)

    @property
    def answer(self) -> Answer | None:
        """Only ever the answer for the board as it is now."""
        last = self._answers.current
        return last if last and last.level.question == self._shell.level.question else None

    @property
    def story(self) -> Story | None:
        return self.answer.story if self.answer else None

    @property
    def posted(self) -> str | None:
        return self._posted.current.get(self._shell.level.question)

    def expect(self, posted: str) -> None:
        self._posted.current[self._shell.level.question] = posted

    @property
    def busy(self) -> bool:
        """With the board on screen."""
        return self._pause.isActive() or (self.worker.busy and self._asked == self._on_screen)

    @property
    def was_cancelled(self) -> bool:
        return self._cancelled == self._on_screen

    @property
    def _on_screen(self) -> tuple[Document, object]:
        return self._shell.document, self._shell.level.question

    def solve(self) -> None:
        self._shell.show_panel(Panel.ANSWER, reopen=False)
        self._shell.overlays.uncovering.emit()
        if self._shell.is_finished():
            allow_reference(self._shell, self._shell.document.puzzle)
            self._start()

    def solve_quietly(self) -> None:
        if self.answer is None and not self.busy:
            self._start()

    def deliver(self, document: Document, answer: Answer) -> None:
        self._answers[document] = answer
        if document is self._shell.document:
            self.answer_changed.emit()

    def wait_for_answer(self) -> Answer | None:
        """It is not shown. If the level is unfinished or the user cancels, there is none."""
        if self.answer is None and self._shell.document.puzzle.lacks(self._shell.level) is None:
            with suppress(Cancelled):
                return self._shell.wait_for(msg("Solving…"), answering(self._shell.level))
        return self.answer

    def wait_for_story(self) -> Story | None:
        return answer.story if (answer := self.wait_for_answer()) else None

    def show_in_full(self) -> None:
        """Where "past the limit" would leave the board bare, the solution that is past it is drawn."""
        if answer := self.wait_for_answer():
            self.deliver(self._shell.document, answer)
            if not answer.story.still.layers:
                self.take_offer()

    def take_offer(self) -> None:
        if self.answer is not None and self.answer.story.offer is not None:
            self._shell.overlays.uncovering.emit()
            self.deliver(self._shell.document, replace(self.answer, story=self.answer.story.offer[1]))

    def cancel(self) -> bool:
        if not self.busy:
            return False
        self._cancelled = self._on_screen
        so_far = self._so_far if self.worker.busy else None
        self._pause.stop()
        self.worker.cancel()
        if so_far is not None and so_far.status == "gave_up":
            job = _stopped_at(self._shell.level, so_far)
            self.worker.start(job, partial(self.deliver, self._shell.document), None, PATIENCE)
        self.changed.emit()
        return True

    def _start(self) -> None:
        document = self._shell.document
        self._pause.stop()
        if document.puzzle.lacks(document.level) is None:
            # One search runs at a time; another tab's says that it was cancelled.
            displaced = self._asked if self.worker.busy and self._asked != self._on_screen else None
            self._asked, self._cancelled = self._on_screen, displaced
            job, self._so_far = answering(document.level, None, self.posted), None
            self.worker.start(job, partial(self.deliver, document), None, patience_for(document.level), self._note)

    def _note(self, so_far: Outcome) -> None:
        self._so_far = so_far

    def _toggle_live(self) -> None:
        self._shell.settings.set("live", self._live.isChecked())
        self._follow_board()
        self.changed.emit()

    def _follow_board(self) -> None:
        document = self._shell.document
        self._pause.stop()
        if self._asked is not None and self._asked[0] is document and self._asked != self._on_screen:
            self.worker.cancel()
        if not self._live.isChecked() or self.answer is not None or self.busy:
            return
        if document.level.size <= SMALL_BOARD:
            self._start()
        elif document.puzzle.lacks(document.level) is None:
            self._pause.start()

    def _forget(self, document: Document) -> None:
        if self._asked is not None and self._asked[0] is document:
            self.worker.cancel()
