"""A line of text between a back and a forward button."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from editor.ui.widgets.controls import label, row


class Pager(QWidget):
    stepped = Signal(int)

    def __init__(self, back_name: str, forward_name: str) -> None:
        super().__init__()
        self.text = label(kind="muted")
        self.back, self.forward = (self._button(*each) for each in (("‹", back_name, -1), ("›", forward_name, 1)))
        layout = row(self.text, self.back, self.forward, spacing=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _button(self, sign: str, name: str, step: int) -> QToolButton:
        button = QToolButton()
        button.setText(sign)
        button.setAutoRepeat(True)
        button.setObjectName("pager")
        button.setAccessibleName(name)
        button.setToolTip(name)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(lambda: self.stepped.emit(step))
        return button

    def present(self, text: str, index: int, count: int) -> None:
        self.text.setText(text)
        for button, usable in ((self.back, index > 0), (self.forward, index + 1 < count)):
            button.setVisible(count > 1)
            button.setEnabled(usable)
