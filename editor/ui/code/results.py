"""The foot of Code mode: the boards that have failed, the verdict and why, and expected beside got."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QPushButton, QSizePolicy

from editor.checking.cases import Boards
from editor.checking.report import UNFINISHED, Report
from editor.checking.trials import PASSED
from editor.language import show, tr
from editor.model.messages import joined, msg, verbatim
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import (
    STRETCH,
    Card,
    boxed,
    button,
    code_box,
    column,
    label,
    push_button,
    row,
    scrolling,
)

_ROOMY = 1000  # pixels
_MOST_LINES = 8  # of an answer, in view at once
MENDED = "mended"  # in place of a verdict: it has just passed, having failed before


def questions(boards: Boards) -> object:
    return tuple(level.question for level in boards)


class FailingList(QFrame):
    chosen = Signal(object)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._inputs: Sequence[Boards] = ()
        self.list, self.clear = QListWidget(), push_button(tr("Clear"), "quiet")
        self.list.setObjectName("failing")
        self.list.setAccessibleName(tr("Failing boards"))
        self.list.setToolTip(tr("Check tries these first. Click one to see it."))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda item: self.chosen.emit(self._inputs[self.list.row(item)]))
        self.setLayout(column(row(label(tr("Failed"), "heading"), self.clear, spacing=0), self.list, spacing=0))

    def present(self, inputs: Sequence[Boards], verdicts: Mapping[object, str]) -> None:
        self._inputs = inputs
        self.list.clear()
        for boards in inputs:
            sign, words, colour = {
                None: ("·", tr("not tried"), "muted"),
                PASSED: ("✓", tr("passes"), "good"),
                MENDED: ("✓", tr("mended"), "good"),
            }.get(verdicts.get(questions(boards)), ("✕", tr("fails"), "bad"))
            size = tr("{count} cases", count=len(boards)) if boards[1:] else f"{boards[0].height}×{boards[0].width}"
            item = QListWidgetItem(f"{sign} {size}  {words}", self.list)
            item.setForeground(self._shell.look.theme.colour(colour))
        self.setVisible(bool(inputs))


class Results(QFrame):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setMinimumHeight(76)
        self._shell, self._input = shell, ""
        self.failing, self.card = FailingList(shell), Card(tr("Verdict"))
        self.card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.card.detail.setProperty("kind", "")
        self.card.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.go_to_line, self.keep_checking = push_button("", "quiet"), push_button(tr("Keep checking"), "quiet")
        self.copy: QPushButton = button(tr("Copy the input"), lambda: shell.copy_text(self._input), "quiet")
        self.card.add_beside_verdict(self.keep_checking, self.go_to_line, self.copy)
        self.expected, self.got, self.prints = (
            code_box(name, True) for name in (tr("Expected"), tr("Got"), tr("Prints"))
        )
        sides = [column(label(box.accessibleName(), "heading"), box, spacing=0) for box in (self.expected, self.got)]
        for box in (self.expected, self.got, self.prints):
            box.setMinimumSize(40, 30)
        self._answers = boxed(row(*sides, spacing=4))
        self._scroller = scrolling(column(self.card, STRETCH, spacing=0))
        outputs = column(self._answers, self.prints, STRETCH, spacing=3)
        outputs.setStretch(1, 100)
        self._outputs = boxed(outputs)
        self._row = row(self.failing, self._scroller, self._outputs, margins=(6, 5), spacing=6)
        self.setLayout(self._row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.card.set_compact(self.width() < _ROOMY)
        self.failing.setFixedWidth(110 if self.width() < _ROOMY else 140)

    def say(self, tone: str, verdict: str, detail: str = "") -> None:
        self.card.present(tone, verdict, detail=detail)
        for widget in (self._outputs, self.go_to_line, self.keep_checking, self.copy):
            widget.hide()

    def present(self, report: Report, line: int | None) -> None:
        tone, sign = {PASSED: ("good", "✓"), UNFINISHED: ("caution", "▲")}.get(report.verdict, ("bad", "✕"))
        observation, attempt = report.observation, report.attempt
        first = [observation.difference.finding.words] if observation and observation.difference else []
        words = [*first, *report.remarks, *([observation.note] if observation and observation.note else [])]
        if attempt and len(attempt.boards) > 1:
            which = {"number": attempt.shown + 1, "count": len(attempt.boards)}
            words.append(msg("The board in view is case {number} of the input's {count}. Run tries them all.", **which))
        if len(words) > 1:
            words = [joined((verbatim("•"), each)) for each in words]
        self.say(tone, f"{sign}  {show(report.headline)}", show(joined(words, "\n")))
        self._scroller.verticalScrollBar().setValue(0)
        self.go_to_line.setText(tr("Go to line {line}", line=line))
        self.go_to_line.setVisible(line is not None)
        self.keep_checking.setVisible(report.can_go_on)
        prints = (attempt.prints if attempt else report.compiler_output).strip()
        self.prints.setPlainText("\n".join(line[:2000] for line in prints.split("\n")))
        if attempt:
            self._input = attempt.input
            lines = min(_MOST_LINES, max(each.strip().count("\n") for each in (attempt.expected, attempt.got)) + 1)
            self._answers.setMaximumHeight(68 + (lines - 1) * self.got.fontMetrics().lineSpacing())
            self.expected.setPlainText(attempt.expected.strip())
            self.got.setPlainText(attempt.got.strip()[:2000])
        for widget, is_shown in (
            (self.copy, attempt),
            (self._answers, attempt),
            (self.prints, prints),
            (self._outputs, attempt or prints),
        ):
            widget.setVisible(bool(is_shown))
        is_wordy = attempt and len(attempt.expected) > 10
        self._row.setStretch(1, 7)
        self._row.setStretch(2, 7 if report.line else 4 if prints or is_wordy else 2)
