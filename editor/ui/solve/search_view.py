"""The search, made visible."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from editor.drawing.layers import SMALLEST_CELL_WITH_TEXT
from editor.kit.parts import SearchView
from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.canvas.canvas import Canvas
from editor.ui.shell.commands import Command
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.shell import Panel, Shell
from editor.ui.solve.solving import Solving, patience_for
from editor.ui.widgets.controls import action_button, button, column, label, say
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.pager import Pager


class SearchViewBox(QWidget):
    toggled = Signal()

    def __init__(self, shell: Shell, solving: Solving, canvas: Canvas) -> None:
        super().__init__()
        self._shell, self._solving, self._canvas = shell, solving, canvas
        self._search_view: SearchView | None = None
        self._page = 0
        self._worker = Worker(self)
        self._action = shell.commands.add(Command.SEARCH_VIEW, msg("Show the search"), self._toggle, checkable=True)
        self.switch = action_button(self._action, kind="quiet")
        self.caption = label(kind="small")
        self.pager = Pager(tr("Previous page"), tr("Next page"))
        self.copy = button(tr("Copy the table"), self._copy_table)
        self.setLayout(column(self.pager, self.caption, self.copy))
        self.pager.stepped.connect(lambda step: self._show_page(self._page + step))
        self._worker.progressed.connect(lambda progress: say(self.caption, show(progress.message)))
        solving.answer_changed.connect(self._refresh)
        for signal in (shell.overlays.uncovering, shell.workspace.switched):
            signal.connect(self._turn_off)

    @property
    def is_on(self) -> bool:
        return self._action.isChecked()

    def _turn_off(self) -> None:
        if self.is_on:
            self._action.trigger()

    def _toggle(self) -> None:
        if self.is_on and self._shell.is_finished():
            self._shell.show_panel(Panel.ANSWER)
            self._solving.solve_quietly()
        self._page = 0
        self._refresh()
        self.toggled.emit()

    def _refresh(self) -> None:
        document = self._shell.document
        if not document.puzzle.has_plan:
            self._turn_off()
        answer = self._solving.answer
        usable = answer is not None and answer.outcome.status != "gave_up" and document.puzzle.has_plan
        self._action.setEnabled(document.puzzle.has_plan)
        self.switch.setVisible(usable)
        self.setVisible(usable and self.is_on)
        self._worker.cancel()
        self._search_view = None
        self._shell.overlays.drop(Overlay.SEARCH_VIEW)
        for widget in (self.caption, self.pager, self.copy):
            widget.hide()
        if usable and self.is_on and answer is not None:
            patience = patience_for(answer.level)
            self._worker.start(
                document.puzzle.explain().search_view(answer.level, answer.outcome), self._show, None, patience
            )

    def _show(self, search_view: SearchView) -> None:
        self._search_view = search_view
        small = self._canvas.viewport.cell < SMALLEST_CELL_WITH_TEXT
        say(self.caption, (tr("Zoom in to read the board.") + " " if small else "") + show(search_view.caption))
        self.pager.show()
        self.copy.show()
        self._show_page(self._page)

    def _show_page(self, page: int) -> None:
        if (search_view := self._search_view) is not None:
            self._page = page = max(0, min(page, search_view.pages - 1))
            self.pager.present(show(search_view.title(page)), page, search_view.pages)
            self._shell.overlays.put(
                Overlay.SEARCH_VIEW,
                self._shell.level,
                search_view.scene(page),
                search_view.caption_of(page),
                partial(search_view.about, page),
            )

    def _copy_table(self) -> None:
        if self._search_view is not None:
            table = self._shell.wait_for(msg("Copying…"), self._search_view.table(self._shell.look.first_index))
            self._shell.copy_text(table)
