"""Where there are more tiles than digits, a tile's letter is its key."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from editor.kit.puzzle import Puzzle
from editor.ui.widgets.modifiers import holds_at_most


def letter_typed(puzzle: Puzzle, event: QKeyEvent) -> str:
    """Either case will do, unless both are tiles. It goes by the key, which a Korean layout gives another text."""
    if not (holds_at_most(event, Qt.KeyboardModifier.ShiftModifier) and Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z):
        return ""
    capital = chr(event.key())
    meant = (capital, capital.lower()) if event.modifiers() else (capital.lower(), capital)
    return next((letter for letter in meant if letter in puzzle.letter_keys), "")
