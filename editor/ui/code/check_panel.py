"""The Check panel: look for the smallest board on which someone's program is wrong."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from editor.checking.check import Report, check
from editor.checking.submissions import Submission
from editor.engine.jobs import Job
from editor.files.disk import cause_of
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import joined
from editor.puzzles import all_judges
from editor.ui.code.program_picker import ProgramPicker
from editor.ui.shell.shell import Panel, Shell
from editor.ui.widgets.controls import STRETCH, Card, boxed, button, chooser, code_box, column, label, row, scrolling
from editor.ui.widgets.jobs import Worker


def _judge_names() -> dict[str, str]:
    return {key: f"{show(judge.title)} · {show(puzzle.name)}" for key, (puzzle, judge) in all_judges().items()}


def judge_chooser() -> QComboBox:
    return chooser(tr("Judge"), _judge_names())


class CheckPanel(QWidget):
    def __init__(self, shell: Shell, show_answer: Callable[[], None]) -> None:
        super().__init__()
        self._shell, self._show_answer = shell, show_answer
        self.worker = Worker(self)
        self.report: Report | None = None
        self._puzzle = ""
        self.judge = judge_chooser()
        self.program = ProgramPicker(shell)
        self.go = button(tr("Check"), self._check_or_cancel, "primary")
        self.card = Card(tr("Verdict"))
        self.expected, self.got = code_box(tr("Expected"), True), code_box(tr("Got"), True)
        self.errors = code_box(tr("Error output"), True)
        for box, height in ((self.expected, 50), (self.got, 50), (self.errors, 130)):
            box.setFixedHeight(height)
        sides = (column(label(box.accessibleName(), "heading"), box, spacing=3) for box in (self.expected, self.got))
        self.copy = button(tr("Copy the input"), self._copy_input)
        self._failure = boxed(column(row(*sides), row(self.copy, button(tr("See why"), self._see_why))))
        self._errors = boxed(column(label(tr("Error output"), "heading"), self.errors, spacing=3))
        warning = label(
            tr("The program runs on this computer with your own rights. Check only code that you trust."), "small"
        )
        body = column(self.judge, self.program, self.card, self._failure, self._errors, STRETCH, margins=(14, 10))
        body.setStretchFactor(self.program, 1000)
        self._scroller = scrolling(body)
        self.setLayout(column(self._scroller, column(warning, self.go, margins=(14, 10)), spacing=0))
        self.card.present(
            "plain", tr("Passes the samples, but fails?"), detail=tr("Check looks for a small board that shows why.")
        )
        self._show_details(None)
        self.worker.progressed.connect(self.card.advance)
        self.worker.busy_changed.connect(self._refresh_button)
        self.program.changed.connect(self._outdate)
        self.judge.currentIndexChanged.connect(self._forget)
        shell.stoppers.append(self.cancel)
        shell.workspace.level_changed.connect(self._follow_puzzle)
        shell.workspace.rules_changed.connect(self._list_judges)
        self._follow_puzzle()

    def cancel(self) -> bool:
        if not self.worker.busy:
            return False
        found = self.worker.so_far
        self.worker.cancel()
        if found is not None:
            self._show_report(found)
        else:
            self.card.present("open", tr("■  Cancelled"), detail=tr("No failing board had been found yet."))
        return True

    def _check_or_cancel(self) -> None:
        if self.cancel():
            return
        first = (*(self.report.failing if self.report else ()), self._shell.level)
        self._show_details(None)
        self.card.present("busy", tr("Checking…"))
        try:
            self.worker.start(
                _checking(self.program.reader(), self.judge.currentData(), first), self._show_report, self._fail
            )
        except UserError as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        cause = cause_of(error) if isinstance(error, OSError | UserError) else None
        self.card.present("caution", tr("▲  It could not be checked"), detail=show(cause) if cause else "")
        if cause is None:
            raise error

    def _show_report(self, report: Report) -> None:
        # A compile error between two tries should not lose the boards that failed before.
        self.report = report if report.failing or self.report is None else replace(report, failing=self.report.failing)
        passed = report.verdict == "passed"
        verdict = f"{'✓' if passed else '✕'}  {show(report.headline)}"
        self.card.present("good" if passed else "bad", verdict, detail=show(joined(report.remarks, "\n")))
        self._show_details(report)
        if report.failure is not None:
            self._shell.when_free(partial(self._open, replace(report.failure.level, title=tr("Failing board"))))
        QTimer.singleShot(50, self, lambda: self._scroller.verticalScrollBar().setValue(self.card.y() - 8))

    def _open(self, level: Level) -> None:
        shell = self._shell
        if same := next((each for each in shell.workspace.documents if each.level.question == level.question), None):
            shell.workspace.activate(same)
        else:
            shell.workspace.open(level).mark_judge_input()
        self._show_answer()

    def _see_why(self) -> None:
        if self.report is not None and self.report.failure is not None:
            self._open(self.report.failure.level)
            self._shell.show_panel(Panel.ANSWER)

    def _outdate(self) -> None:
        """A verdict is for the code that was run."""
        if self.worker.busy or self.report is None:
            return
        if self.report.failure is None and not self.report.compiler_output:
            self.card.present("plain", tr("Not checked yet"))
        else:
            self.card.verdict.setText(tr("Before the change: {verdict}", verdict=self.report.headline))

    def _forget(self) -> None:
        if not self.worker.busy and self.report is not None:
            self.report = None
            self.card.present("plain", tr("Not checked yet"))
            self._show_details(None)

    def _show_details(self, report: Report | None) -> None:
        failure = report.failure if report else None
        errors = (failure.errors if failure else report.compiler_output if report else "").strip()
        self._failure.setVisible(failure is not None)
        self._errors.setVisible(bool(errors))
        self.errors.setPlainText(errors)
        if failure is not None:
            self.expected.setPlainText(failure.expected.strip())
            self.got.setPlainText(failure.got.strip()[:2000])
        self._refresh_button()

    def _refresh_button(self) -> None:
        for widget in (self.judge, self.program):
            widget.setEnabled(not self.worker.busy)
        again = self.report is not None and bool(self.report.failing)
        self.go.setText(tr("Cancel") if self.worker.busy else tr("Check again") if again else tr("Check"))

    def _copy_input(self) -> None:
        if self.report is not None and self.report.failure is not None:
            self._shell.copy_text(self.report.failure.input)

    def _list_judges(self) -> None:
        chosen, names = self.judge.currentData(), _judge_names()
        with QSignalBlocker(self.judge):
            self.judge.clear()
            for key, name in names.items():
                self.judge.addItem(name, key)
            self.judge.setCurrentIndex(max(0, self.judge.findData(chosen)))

    def _follow_puzzle(self) -> None:
        puzzle = self._shell.document.puzzle
        if puzzle.id != self._puzzle and not self.worker.busy:
            self._puzzle = puzzle.id
            judge = puzzle.judge_for(self._shell.level)
            index = self.judge.findData(judge.id if judge else "")
            if index >= 0 and self.judge.currentData() not in [judge.id for judge in puzzle.judges]:
                self.judge.setCurrentIndex(index)


def _checking(read: Callable[[], Submission], judge: str, first: Sequence[Level]) -> Job[Report]:
    return (yield from check(read(), judge, first=first))
