"""The bar across the top: puzzle, mode, Live and Solve."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame

from editor.kit.puzzle import Puzzle
from editor.language import show, tr
from editor.puzzles import FIRST
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, Segments, as_menu_text, push_button, restyle, row

_MORE = "+"
_NARROWEST, _UNFOLDED, _ROOMY, _WIDEST_NAME = 620, 720, 840, 84  # pixels


def has_button(puzzle: Puzzle) -> bool:
    return puzzle.id in FIRST


class TopBar(QFrame):
    puzzle_chosen = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self.setMinimumWidth(_NARROWEST)
        self._shell, self._busy = shell, False
        commands = shell.commands
        names = {key: show(name) for key, name in FIRST.items()}
        self.puzzles = Segments(tr("Puzzle"), names | {_MORE: ""}, repeatable=(_MORE,))
        self.puzzles.chosen.connect(self._choose)
        self.more = self.puzzles.buttons[_MORE]
        self.more.setToolTip(commands[Command.MORE_PUZZLES].toolTip())
        self.modes = Segments(tr("Mode"), {"draw": tr("Draw"), "play": tr("Play"), "code": tr("Code")})
        self.modes.chosen.connect(self._choose_mode)

        self.live = QCheckBox(tr("Live"))
        self.live.setChecked(commands[Command.LIVE].isChecked())
        self.live.setToolTip(tr("Solve again after every edit"))
        self.live.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.live.clicked.connect(lambda: commands[Command.LIVE].trigger())
        commands[Command.LIVE].toggled.connect(self.live.setChecked)

        self.solve = push_button("", "primary")
        self.solve.clicked.connect(lambda: commands[Command.CANCEL if self._busy else Command.SOLVE].trigger())
        self.solve.setObjectName("solve")
        self.solve.setIconSize(QSize(18, 18))
        self.solve.setToolTip(commands[Command.SOLVE].toolTip())

        self.setLayout(row(self.puzzles, STRETCH, self.modes, self.live, self.solve, margins=(10, 4), spacing=12))
        for signal in (shell.workspace.question_changed, shell.mode.changed):
            signal.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget in (*self.puzzles.buttons.values(), *self.modes.buttons.values()):
            restyle(widget, "room", "short" if self.width() < _ROOMY else "")
        self._refresh()

    def show_busy(self, busy: bool) -> None:
        self._busy = busy
        self._refresh()

    def _choose(self, key: str) -> None:
        if key == _MORE:
            self._shell.commands[Command.MORE_PUZZLES].trigger()
        else:
            self.puzzle_chosen.emit(key)

    def _choose_mode(self, key: str) -> None:
        is_about_code = key == "code" or (key == "draw" and self._shell.mode.coding)
        self._shell.commands[Command.CODE_MODE if is_about_code else Command.PLAY_MODE].trigger()

    def _refresh(self) -> None:
        shell, busy = self._shell, self._busy
        puzzle = shell.document.puzzle
        is_folded = self.window().width() < _UNFOLDED  # into the one chooser
        for key in FIRST:
            self.puzzles.buttons[key].setHidden(is_folded)
        is_named = has_button(puzzle) and not is_folded
        self.puzzles.set_current(puzzle.id if is_named else _MORE)
        name = tr("More") if is_named else show(puzzle.name)
        room = _WIDEST_NAME * (1 + is_folded) + max(0, self.width() - _ROOMY) // 2
        self.more.setText(
            as_menu_text(self.more.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)) + " ▾"
        )
        self.modes.buttons["play"].setVisible(puzzle.has_plan)
        self.modes.set_current("play" if shell.playing else "code" if shell.mode.coding else "draw")
        text = tr("Cancel") if busy else tr("Solve")
        if self.solve.text() != text:
            self.solve.setText(text)
            self.solve.setIcon(shell.look.icon("stop" if busy else "play", "white"))
