"""The problem, in sight beside the board: its rules, input, output and example, and a program to start from."""

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from editor.checking.languages import LANGUAGES
from editor.checking.languages.starters import WITH_STARTERS, starter
from editor.checking.statement import Statement, address, statement
from editor.checking.submissions import Source
from editor.language import show, tr
from editor.model.errors import UserError
from editor.puzzles import judge_named
from editor.ui.widgets.controls import (
    STRETCH,
    Prose,
    as_tooltip,
    boxed,
    button,
    chooser,
    code_box,
    column,
    label,
    row,
    scrolling,
)
from editor.ui.widgets.jobs import Worker


def _fit(box: QPlainTextEdit, text: str, lines: int) -> None:
    box.setPlainText(text.rstrip())
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 34)


class ProblemPage(QFrame):
    starter_chosen = Signal(object)  # a Source

    def __init__(self) -> None:
        super().__init__()
        self._judge, self._is_stale, self._answer, self.worker = "", False, "0", Worker(self)
        self.rules, self.input, self.output = Prose(), Prose(), Prose()
        self.example_input, self.example_output = (
            code_box(tr("Example input"), True),
            code_box(tr("Example output"), True),
        )
        self.link = button(tr("Open the judge's site") + " ↗", self._open_site, "quiet")
        self.language = chooser(tr("Language"), {key: LANGUAGES[key].name for key in WITH_STARTERS})
        self.language.setMinimumContentsLength(7)
        self.start = button(tr("Use starter code"), self._start)
        self.start.setToolTip(
            tr("Puts a program that only reads the input into the editor. What is there goes to Earlier code.")
        )
        input_side, self._output_side = (
            boxed(column(label(box.accessibleName(), "heading"), box, spacing=2))
            for box in (self.example_input, self.example_output)
        )
        self._example = boxed(example := row(input_side, self._output_side))
        example.setStretch(0, 3)
        example.setStretch(1, 2)
        for box in (self.example_input, self.example_output):
            box.setMinimumWidth(40)
        page = scrolling(
            column(
                row(label(tr("Rules"), "heading"), STRETCH, self.link),
                self.rules,
                label(tr("Input"), "heading"),
                self.input,
                label(tr("Output"), "heading"),
                self.output,
                self._example,
                STRETCH,
                margins=(6, 2),
                spacing=5,
            )
        )
        page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        page.setAccessibleName(tr("Problem"))
        self.setLayout(column(page, spacing=0))
        self.starting = boxed(row(self.language, self.start, STRETCH, spacing=6))  # the pane has it in place of Run
        self.language.currentIndexChanged.connect(self._offer_starter)

    def show_judge(self, judge: str) -> None:
        self._judge, self._is_stale = judge, True
        if self.isVisible():
            self._load()

    def prefer(self, language: str) -> None:
        if language in WITH_STARTERS:
            self.language.setCurrentIndex(WITH_STARTERS.index(language))

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._load()

    def _load(self) -> None:
        self._is_stale = False
        self.worker.cancel()
        self._present(Statement((), (), (), None))
        site = address(judge_named(self._judge)[1]) if self._judge else None
        self.link.setVisible(site is not None)
        self.link.setToolTip(as_tooltip(site or ""))
        if self._judge:
            self.worker.start(statement(self._judge), self._present, self._fail, patience=0.05, interim=self._present)

    def _present(self, told: Statement) -> None:
        for prose, paragraphs in ((self.rules, told.rules), (self.input, told.input), (self.output, told.output)):
            prose.setText("\n".join(map(show, paragraphs)))
        texts = told.example or ("", "0")
        for box, text in zip((self.example_input, self.example_output), texts, strict=True):
            _fit(box, text, min(24, max(each.rstrip().count("\n") for each in texts) + 1))
        self._output_side.setVisible(bool(texts[1]))
        self._answer = texts[1] or "0"
        self._example.setVisible(bool(told.example))
        self._offer_starter()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self._present(Statement([error.message], (), (), None))

    def _starter(self) -> str | None:
        if not (self._judge and self.output.text()):
            return None
        return starter(judge_named(self._judge)[1], self.language.currentData(), tr("Solve it here."), self._answer)

    def _offer_starter(self) -> None:
        self.start.setEnabled(self._starter() is not None)

    def _start(self) -> None:
        if code := self._starter():
            self.starter_chosen.emit(Source(code, self.language.currentData()))

    def _open_site(self) -> None:
        QDesktopServices.openUrl(QUrl(address(judge_named(self._judge)[1]) or ""))
