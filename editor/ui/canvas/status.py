"""The status bar: how to use the tool, the cell under the cursor, the judge's opinion, and the zoom."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from editor.kit.judge import Judge
from editor.kit.search import why_not_posed
from editor.language import show, tr
from editor.model.level import Cell, Level
from editor.model.messages import Message, joined, msg
from editor.puzzles import puzzle_of
from editor.ui.canvas.canvas import Canvas
from editor.ui.canvas.cell_names import beyond_symbol
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.canvas.viewport import NATURAL_CELL
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import OneLine, label, row
from editor.ui.widgets.jobs import Worker, deferred


def judges_opinion(level: Level, chosen: Judge | None) -> Message:
    puzzle = puzzle_of(level)
    if (judge := chosen or puzzle.judge_for(level)) is None:
        return msg("No judge poses {puzzle}.", puzzle=puzzle.name)
    objection = why_not_posed(puzzle, judge, level)
    if objection is not None:
        return msg("The judge would not pose it: {why}", why=objection)
    if not judge.has_rules_of(level):
        return msg("The judge could pose it, but under its own rules")
    return msg("Within the judge's limits")


class StatusBar(QFrame):
    def __init__(self, shell: Shell, canvas: Canvas, toolbox: Toolbox) -> None:
        super().__init__()
        self.setObjectName("status")
        self._shell, self._canvas, self._toolbox = shell, canvas, toolbox
        self.hint = OneLine()
        self.cell, self.judge, self.zoom = (label(wrap=False) for _ in range(3))
        self.setLayout(line := row(self.hint, self.cell, self.judge, self.zoom, margins=(10, 0), spacing=16))
        line.setStretch(0, 1)
        # The judge may need a search or a user's own code, which a stroke should not wait for.
        self._worker = Worker(self)
        self._soon = QTimer(self, singleShot=True, interval=60)
        self._soon.timeout.connect(self._ask_judge)
        for signal in (shell.workspace.question_changed, shell.judge_chosen):
            signal.connect(self._soon.start)
        self._pointed: Cell | None = None
        canvas.pointed.connect(self._show_cell)
        shell.workspace.level_changed.connect(lambda: self._show_cell(self._pointed))
        for signal in (toolbox.changed, shell.mode.changed, shell.workspace.selection_changed, canvas.view_changed):
            signal.connect(self._refresh)

    def show_judge(self, wanted: bool) -> None:
        was_hidden = self.judge.isHidden()
        self.judge.setVisible(wanted)
        if was_hidden:
            self._ask_judge()

    def _ask_judge(self) -> None:
        if not self.judge.isHidden():
            job = deferred(partial(judges_opinion, self._shell.level, self._shell.document.judge))
            self._worker.start(job, lambda opinion: self.judge.setText(show(opinion)), patience=0.02)

    def _show_cell(self, cell: Cell | None) -> None:
        document, first, self._pointed = self._shell.document, self._shell.look.first_index, cell
        if cell is None or not document.level.holds(cell):
            self.cell.clear()
            return
        place = msg("row {row}, column {column}", row=cell[0] + first, column=cell[1] + first)
        self.cell.setText(show(joined((place, *beyond_symbol(document.puzzle, document.level, cell)), " · ")))

    def _refresh(self) -> None:
        document = self._shell.document
        play = self._shell.mode.controls
        hint = show(play.instructions if play else self._toolbox.hint)
        if document.selection is not None and play is None:
            size = document.selection
            hint = tr("{height} × {width} selected", height=size.height, width=size.width) + " · " + hint
        self.hint.setText(hint)
        viewport = self._canvas.viewport
        self.zoom.setText(tr("fit") if viewport.fitted else f"{max(0.01, viewport.cell / NATURAL_CELL):.0%}")
