"""The bar across the top: puzzle, tools, mode, Live and Solve."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QFrame

from editor.language import show, tr
from editor.puzzles import PUZZLES
from editor.ui.canvas.toolbox import TOOLS
from editor.ui.document.workspace import Workspace
from editor.ui.edit.editing import Editing
from editor.ui.solve.solving import Solving
from editor.ui.widgets.controls import STRETCH, Segments, button, row, tool_button


class TopBar(QFrame):
    def __init__(self, workspace: Workspace, editing: Editing, solving: Solving) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._workspace, self._solving = workspace, solving
        actions = workspace.actions
        self.puzzles = Segments(tr("Puzzle"), {key: show(puzzle.name) for key, puzzle in PUZZLES.items()})
        self.puzzles.chosen.connect(editing.switch_puzzle)
        self.modes = Segments(tr("Mode"), {"edit": tr("Edit"), "play": tr("Play")})
        self.modes.chosen.connect(lambda: actions["play_mode"].trigger())

        self.live = QCheckBox(tr("Live"))
        self.live.setChecked(actions["live"].isChecked())
        self.live.setToolTip(tr("Solve again after every edit"))
        self.live.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.live.clicked.connect(lambda: actions["live"].trigger())
        actions["live"].toggled.connect(self.live.setChecked)

        self.solve = button("", self._solve_or_cancel, "primary")
        self.solve.setObjectName("solve")
        self.solve.setIconSize(QSize(18, 18))
        self.solve.setToolTip(actions["solve"].toolTip())

        tools = row(*(tool_button(actions[key], captioned=True) for key in TOOLS), spacing=1)
        history = row(*(tool_button(actions[key], captioned=True) for key in ("undo", "redo")), spacing=1)
        items = (self.puzzles, tools, history, STRETCH, self.modes, self.live, self.solve)
        self.setLayout(row(*items, margins=(12, 5), spacing=14))
        for signal in (workspace.answer_changed, workspace.mode_changed, solving.changed):
            signal.connect(self._refresh)

    def _solve_or_cancel(self) -> None:
        if not self._solving.cancel():
            self._workspace.actions["solve"].trigger()

    def _refresh(self) -> None:
        workspace, busy = self._workspace, self._solving.busy
        self.puzzles.set_current(workspace.level.puzzle)
        self.modes.set_current("play" if workspace.playing else "edit")
        self.modes.setVisible(workspace.actions["play_mode"].isVisible())
        text = tr("Cancel") if busy else tr("Solve")
        if self.solve.text() != text:
            self.solve.setText(text)
            self.solve.setIcon(workspace.look.icon("stop" if busy else "play", "white"))
