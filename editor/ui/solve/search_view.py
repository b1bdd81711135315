"""The search, made visible."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from editor.drawing.layers import SMALLEST_CELL_WITH_TEXT
from editor.kit.parts import Insight
from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.document.workspace import Workspace
from editor.ui.solve.solving import Solving, patience_for
from editor.ui.widgets.controls import action_button, button, column, label, say
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.pager import Pager


class InsightBox(QWidget):
    toggled = Signal()

    def __init__(self, workspace: Workspace, solving: Solving) -> None:
        super().__init__()
        self._workspace, self._solving = workspace, solving
        self._insight: Insight | None = None
        self._page = 0
        self._worker = Worker(self)
        self._action = workspace.actions.add("insight", msg("Show the search"), self._toggle, checkable=True)
        self.switch = action_button(self._action)
        self.caption = label(kind="small")
        self.pager = Pager(tr("Previous page"), tr("Next page"))
        self.copy = button(tr("Copy the table"), self._copy_table)
        self.setLayout(column(self.switch, self.pager, self.caption, self.copy))
        self.pager.stepped.connect(lambda step: self._show_page(self._page + step))
        self._worker.progressed.connect(lambda progress: say(self.caption, show(progress.message)))
        workspace.answer_changed.connect(self._refresh)
        workspace.answer_wanted.connect(self.turn_off)

    @property
    def is_on(self) -> bool:
        return self._action.isChecked()

    def turn_off(self) -> bool:
        was_on = self.is_on
        if was_on:
            self._action.trigger()
        return was_on

    def _toggle(self) -> None:
        if self.is_on and self._workspace.is_finished():
            self._workspace.panel_wanted.emit("answer")
            self._solving.solve_quietly()
        self._page = 0
        self._refresh()
        self.toggled.emit()

    def _refresh(self) -> None:
        document = self._workspace.document
        answer = document.answer
        self._action.setVisible(document.puzzle.has_part("explain"))
        usable = answer is not None and answer.outcome.status != "gave_up" and self._action.isVisible()
        self.setVisible(usable)
        self._worker.cancel()
        self._insight = None
        self._workspace.overlays.drop("insight")
        for widget in (self.caption, self.pager, self.copy):
            widget.hide()
        if usable and self.is_on and answer is not None and document.puzzle.explain is not None:
            patience = patience_for(answer.level)
            self._worker.start(
                document.puzzle.explain.insight(answer.level, answer.outcome), self._show, None, patience
            )

    def _show(self, insight: Insight) -> None:
        self._insight = insight
        small = self._workspace.document.viewport.cell < SMALLEST_CELL_WITH_TEXT
        say(self.caption, show(insight.caption) + (" " + tr("Zoom in to read the board.") if small else ""))
        self.pager.show()
        self.copy.show()
        self._show_page(self._page)

    def _show_page(self, page: int) -> None:
        if (insight := self._insight) is not None:
            self._page = page = max(0, min(page, insight.pages - 1))
            self.pager.present(show(insight.title(page)), page, insight.pages)
            self._workspace.overlays.put(
                "insight", self._workspace.level, insight.scene(page), partial(insight.about, page)
            )

    def _copy_table(self) -> None:
        if self._insight is not None:
            table = self._workspace.wait_for(msg("Copying…"), self._insight.table(self._workspace.look.first_index))
            QGuiApplication.clipboard().setText(table)
            self._workspace.notify(msg("Copied."))
