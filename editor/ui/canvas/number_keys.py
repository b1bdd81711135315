"""Where cells hold numbers, digits type one: into the selection or the keyboard's cell, or else for the brush."""

import time
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from editor.ui.canvas.gestures import Typing
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.shell.shell import Shell

_PAUSE = 1.0  # seconds, after which a digit begins another number for the brush
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class NumberKeys:
    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        self._shell, self._toolbox = shell, toolbox
        self._text, self._when = "", 0.0

    def character(self, event: QKeyEvent) -> str:
        """What a key adds to a number, if anything. An input method may send its full-width form."""
        numbers, text = self._shell.document.puzzle.numbers, unicodedata.normalize("NFKC", event.text())
        if numbers is None or self._shell.playing or event.modifiers() & _COMMANDING:
            return ""
        return text if text in {*"0123456789", *("-" if numbers.lowest < 0 else "")} else ""

    def begin(self, character: str) -> Typing | None:
        """The gesture that takes this character, unless it was for the brush."""
        document = self._shell.document
        if (numbers := document.puzzle.numbers) is None:
            return None
        # The mouse is over the board while it paints, so its cell is not meant.
        if region := document.selection if document.pointer == "mouse" else document.target:
            return Typing(self._shell, region, numbers)
        so_far = self._text if time.monotonic() - self._when < _PAUSE and character != "-" else ""
        self._text, self._when = character, time.monotonic()
        for text in (so_far + character, character) if character != "-" else ():
            if numbers.lowest <= int(text) <= numbers.highest:
                self._text = text
                self._toolbox.choose(int(text))
                break
        return None

    def end(self) -> None:
        self._text = ""
