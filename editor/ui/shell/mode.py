"""Whether the board is being edited or played, for those who must not know the feature that plays it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.model.level import Cell
from editor.model.messages import Message


class Controls(NamedTuple):
    """What the keys and the mouse do in place of editing."""

    instructions: Message
    steer: Callable[[str], None] | None  # without it, arrow keys move the cursor
    touch: Callable[[Cell, bool], None]  # a cell, and whether it was dragged into
    undo: Callable[[], None] | None


class Mode(QObject):
    changed = Signal()
    controls: Controls | None = None

    def hand_over(self, controls: Controls | None) -> None:
        self.controls = controls
        self.changed.emit()
