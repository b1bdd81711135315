"""In the palette, where cells hold numbers: the brush's number, and the way to a random fill."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from editor.language import tr
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import action_button, column


class NumberBox(QWidget):
    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        super().__init__()
        self._shell, self._toolbox = shell, toolbox
        self.field = QSpinBox()
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setAccessibleName(tr("The brush's number"))
        self.field.setToolTip(self.field.accessibleName())
        self.field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.field.valueChanged.connect(toolbox.choose)
        self.field.editingFinished.connect(lambda: shell.take_keys_from(self))
        self.random = action_button(shell.commands[Command.RANDOM_FILL], tr("Random…"), "quiet")
        self.setLayout(column(self.field, self.random, margins=(4, 2), spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        if (numbers := self._shell.document.puzzle.numbers) is None:
            self._shell.take_keys_from(self)
        elif (self.field.minimum(), self.field.maximum(), self.field.value()) != (*numbers[1:3], self._toolbox.number):
            with QSignalBlocker(self.field):
                self.field.setRange(numbers.lowest, numbers.highest)
                self.field.setValue(self._toolbox.number)
        self.setVisible(numbers is not None)
