"""The list of keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout

from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.ui.shell.commands import key_names
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import label, scrolling
from editor.ui.widgets.dialog import Dialog


def _held(modifier: str, what: str) -> str:
    """With the modifier as this system writes it."""
    return QKeySequence(f"{modifier}+A").toString(QKeySequence.SequenceFormat.NativeText)[:-1] + what


def _on_the_board(puzzle: Puzzle) -> list[tuple[str, str]]:
    arrows = "← ↑ → ↓"
    numbers = [
        (tr("Type a number, for the selection or else the brush"), "0 … 9"),
        (tr("Go on to the next cell"), "Space, Tab"),
    ]
    return [
        *(numbers if puzzle.numbers else [(tr("Choose a tile"), " ".join(sorted(puzzle.digit_keys.values())))]),
        *[(tr("Choose a tile, or type it into the selection"), "A … Z")] * bool(puzzle.letter_keys),
        (tr("Move the cursor"), f"{arrows}, Home, End, PgUp, PgDown"),
        (tr("Paint; hold it and move to draw a stroke"), "Enter"),
        (tr("Start or end a line, a rectangle or a piece's move"), "Enter"),
        (tr("Erase"), _held("Shift", "Enter")),
        (tr("Select"), _held("Shift", arrows)),
        (tr("Move the selection"), _held("Alt", arrows)),
        (tr("Pick the tile under the mouse"), _held("Alt", tr("click"))),
        (tr("Play back or pause"), "Space"),
        (tr("Zoom"), tr("Wheel, or pinch")),
        (tr("Pan"), tr("Two fingers, middle-drag, or Space and drag")),
        (tr("Resize the board"), tr("Drag a handle at a corner")),
    ]


class KeysDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Keys"), tr("Close"))
        self.cancel.hide()
        commands = [(_name(action), key_names(action)) for action in shell.commands.with_keys()]
        self.grid = QGridLayout()
        self.grid.setHorizontalSpacing(24)
        for heading, rows in (
            (tr("On the board"), _on_the_board(shell.document.puzzle)),
            (tr("Commands"), commands),
        ):
            self.grid.addWidget(label(heading, "heading"), self.grid.rowCount(), 0)
            for what, keys in rows:
                line = self.grid.rowCount()
                self.grid.addWidget(label(what, wrap=False), line, 0)
                self.grid.addWidget(label(keys, "muted", wrap=False), line, 1)
        area = scrolling(self.grid)
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        area.setAccessibleName(tr("Keys"))
        self.lay_out(area)
        self.resize(self.sizeHint().width() + 70, 600)


def _name(action: QAction) -> str:
    return action.text().partition(":")[0].rstrip("…")
