"""Which modifier keys are held."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent


def holds_at_most(event: QKeyEvent, modifier: Qt.KeyboardModifier) -> bool:
    """On Windows, `~modifier` leaves out every other modifier too."""
    return event.modifiers() in (Qt.KeyboardModifier.NoModifier, modifier)
