"""Whether the board is being drawn, played or coded against, for those who must not know those features."""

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
    coding = False
    asking_changed = Signal()
    ask: Callable[[Cell], None] | None = None  # what a click on a cell does in place of painting

    def set_ask(self, ask: Callable[[Cell], None] | None) -> None:
        if ask != self.ask:
            self.ask = ask
            self.asking_changed.emit()

    def set_coding(self, coding: bool) -> None:
        if coding != self.coding:
            self.coding = coding
            self.changed.emit()

    def hand_over(self, controls: Controls | None) -> None:
        self.controls, self.coding = controls, self.coding and controls is None
        self.changed.emit()
