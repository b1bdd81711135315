"""What the dialogs have in common."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

from editor.language import tr
from editor.ui.widgets.controls import LayoutItem, column
from editor.ui.widgets.jobs import Cancelled


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, accept_text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.buttons = QDialogButtonBox()
        self.ok = self.buttons.addButton(accept_text, QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        self.cancel = self.buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.cancel.setAutoDefault(False)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def add_button(self, text: str) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        return button

    def lay_out(self, *items: LayoutItem) -> None:
        self.setLayout(column(*items, self.buttons, margins=(16, 10), spacing=8))

    def run(self) -> None:
        """Raises Cancelled unless it is accepted. Its widgets can be read until the event loop next runs."""
        self.setMaximumHeight(max(self.minimumSizeHint().height(), self.screen().availableSize().height() - 30))
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        if not accepted:
            raise Cancelled
