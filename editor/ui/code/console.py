"""The console: a run's input, its output and prints, and the boards that have failed."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from editor.checking.cases import Boards
from editor.checking.report import Report
from editor.checking.trials import PASSED
from editor.language import tr
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, boxed, button, code_box, column, label, push_button, row

MENDED = "mended"  # in place of a verdict: it has just passed, having failed before
INPUT, OUTPUT, FAILED = range(3)
_LONGEST_LINE, _MOST_LINES = 2000, 2000


def questions(boards: Boards) -> object:
    return tuple(level.question for level in boards)


def tab_bar(name: str, *titles: str) -> QTabBar:
    bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
    bar.setObjectName("sideTabs")
    bar.setAccessibleName(name)
    for title in titles:
        bar.addTab(title)
    return bar


def _fill(box: QPlainTextEdit, text: str) -> None:
    lines = text.strip("\n").rstrip().split("\n", _MOST_LINES)
    lines[_MOST_LINES:] = "…" * (len(lines) > _MOST_LINES)
    box.setPlainText("\n".join(line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in lines))


def _headed(box: QPlainTextEdit) -> QWidget:
    box.setMinimumSize(40, 32)
    box.document().setDocumentMargin(1)
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    whole = column(label(box.accessibleName(), "heading", wrap=False), box, spacing=0)
    whole.setStretch(1, 1)
    return boxed(whole)


class FailingList(QListWidget):
    chosen = Signal(object)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._inputs: Sequence[Boards] = ()
        self.setObjectName("failing")
        self.setAccessibleName(tr("Failing boards"))
        self.setToolTip(tr("Check tries these first. Click one to see it."))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(28)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.chosen.emit(self._inputs[self.row(item)]))

    def present(self, inputs: Sequence[Boards], verdicts: Mapping[object, str]) -> None:
        self._inputs = inputs
        self.clear()
        for boards in inputs:
            sign, words, colour = {
                None: ("·", tr("not tried"), "muted"),
                PASSED: ("✓", tr("passes"), "good"),
                MENDED: ("✓", tr("mended"), "good"),
            }.get(verdicts.get(questions(boards)), ("✕", tr("fails"), "bad"))
            size = tr("{count} cases", count=len(boards)) if boards[1:] else f"{boards[0].height}×{boards[0].width}"
            item = QListWidgetItem(f"{sign} {size}  {words}", self)
            item.setForeground(self._shell.look.theme.colour(colour))


class Console(QFrame):
    """A page with nothing on it has no tab."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._report: Report | None = None
        self._input, self._wanted = "", OUTPUT
        self.tabs, self.failing = tab_bar(tr("Console"), tr("Input"), tr("Output"), tr("Failed")), FailingList(shell)
        self.copy = button(tr("Copy the input"), lambda: shell.copy_text(self._input), "quiet")
        self.clear = push_button(tr("Clear"), "quiet")
        self.input, self.expected, self.got, self.prints = (
            code_box(name, True) for name in (tr("Input"), tr("Expected"), tr("Your output"), tr("Prints and errors"))
        )
        self.input.setMinimumHeight(28)
        self._answers, self._prints = (
            boxed(row(_headed(self.expected), _headed(self.got), spacing=4)),
            _headed(self.prints),
        )
        self._outputs, self._pages = row(self._answers, self._prints, spacing=4), QStackedWidget()
        for page in (self.input, boxed(self._outputs), self.failing):
            self._pages.addWidget(page)
        self._pages.setMinimumSize(1, 56)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        whole = column(row(self.tabs, STRETCH, self.copy, self.clear, spacing=0), self._pages, spacing=2)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.tabs.currentChanged.connect(self._turn_page)
        self._offer()

    def present(self, report: Report | None) -> None:
        if report is self._report:
            return
        self._report, attempt = report, report and report.attempt
        self._input = attempt.input if attempt else ""
        _fill(self.input, self._input)
        _fill(self.expected, attempt.expected if attempt else "")
        _fill(self.got, attempt.got if attempt else "")
        _fill(self.prints, attempt.prints if attempt else report.compiler_output if report else "")
        self._answers.setVisible(bool(attempt))
        self._prints.setVisible(self.has_prints)
        if report and not attempt:  # the compiler's words are all that there is to see
            self._wanted = OUTPUT
        self._arrange()
        self._offer()

    @property
    def has_prints(self) -> bool:
        return not self.prints.document().isEmpty()

    def list_failing(self, inputs: Sequence[Boards], verdicts: Mapping[object, str]) -> None:
        self.failing.present(inputs, verdicts)
        self.tabs.setTabText(FAILED, f"{tr('Failed')} {len(inputs)}")
        self._offer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        ways, is_long = QBoxLayout.Direction, max(self.got.blockCount(), self.expected.blockCount()) > 2
        self._outputs.setDirection(ways.TopToBottom if self.height() > 170 else ways.LeftToRight)
        self._outputs.setStretch(0, 3 if is_long else 1)
        self._outputs.setStretch(1, 2)

    def _offer(self) -> None:
        has = [bool(self._input), bool(self._input) or self.has_prints, self.failing.count() > 0]
        wanted = self._wanted
        for page, is_offered in enumerate(has):
            self.tabs.setTabVisible(page, is_offered)
        self.tabs.setCurrentIndex(next((page for page in (wanted, OUTPUT) if has[page]), FAILED))
        self.tabs.updateGeometry()
        self._turn_page()
        self._wanted = wanted
        self.setVisible(any(has))

    def _turn_page(self) -> None:
        page = self._wanted = self.tabs.currentIndex()
        self._pages.setCurrentIndex(page)
        self.copy.setVisible(page != FAILED and bool(self._input))
        self.clear.setVisible(page == FAILED)
