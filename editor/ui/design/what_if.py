"""The what-if map on the board, and its legend."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QWidget

from editor.engine.jobs import Anytime, Progress
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import msg
from editor.ui.shell.commands import Command
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.shell import Panel, Shell
from editor.ui.widgets.controls import STRETCH, button, column, label, row
from editor.ui.widgets.jobs import Worker

if TYPE_CHECKING:
    from editor.design.whatif import WhatIf


class WhatIfBox(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.worker = Worker(self)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._start)
        self._action = shell.commands.add(Command.WHAT_IF, msg("What-if map"), self._toggle, checkable=True)
        self.state = label(kind="small")
        self.change, self._legend = label(kind="small"), QGridLayout()
        heading = row(
            label(tr("What-if map"), "heading", wrap=False), STRETCH, button(tr("Hide"), self._action.trigger)
        )
        self.setLayout(column(heading, self.change, self._legend, self.state, spacing=6))
        self.hide()
        self.worker.progressed.connect(self._advance)
        shell.workspace.question_changed.connect(self._restart)
        shell.stoppers.append(self.cancel)
        shell.look.changed.connect(self._fill_legend)

    def cancel(self) -> bool:
        if not self.worker.busy:
            return False
        self.worker.cancel()
        self.state.setText(tr("Cancelled. The grey cells have not been tried."))
        return True

    def _toggle(self) -> None:
        if self._action.isChecked():
            self._shell.show_panel(Panel.ANSWER)
            self._shell.overlays.uncovering.emit()
        self._restart()

    def _restart(self) -> None:
        wanted = self._action.isChecked()
        self.setVisible(wanted)
        self.worker.cancel()
        self._pause.stop()
        self._shell.overlays.drop(Overlay.WHAT_IF)
        if wanted:
            self._fill_legend()
            self._pause.start()

    def _start(self) -> None:
        document = self._shell.document
        lack = document.puzzle.lacks(document.level)
        self.state.setText(show(lack) if lack else tr("Trying each cell…"))
        if lack is None:
            self.worker.start(_mapping(document.level), self._finish, self._fail, interim=self._show)

    def _advance(self, progress: Progress) -> None:
        self.state.setText(show(progress.message) + " " + tr("Esc cancels."))

    def _finish(self, result: "WhatIf") -> None:
        self.state.setText(tr("Point at a cell for the number."))
        self._show(result)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.state.setText(show(error.message))

    def _show(self, result: "WhatIf") -> None:
        self._shell.overlays.put(Overlay.WHAT_IF, self._shell.level, result.scene, result.caption, result.about)

    def _fill_legend(self) -> None:
        if not self._action.isChecked():
            return
        from editor.design.tweaks import tweak_of
        from editor.design.whatif import legend

        puzzle = self._shell.document.puzzle
        self.change.clear()
        with suppress(UserError):  # the map itself says so
            self.change.setText(show(tweak_of(puzzle).caption))
        while item := self._legend.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        for number, (role, sign, meaning) in enumerate(legend(puzzle)):
            entry = label(f"{sign}\xa0\xa0{show(meaning)}")
            wash = self._shell.look.theme.colour(role, 0.28).name(QColor.NameFormat.HexArgb)
            entry.setStyleSheet(f"background: {wash}; border-radius: 5px; padding: 3px 5px")
            self._legend.addWidget(entry, number // 2, number % 2)


def _mapping(level: Level) -> Anytime["WhatIf", "WhatIf"]:
    from editor.design.whatif import what_if

    return (yield from what_if(level))
