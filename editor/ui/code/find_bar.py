"""Finding text in the code."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from editor.language import tr
from editor.ui.widgets.controls import button, label, row, say


class FindBar(QWidget):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__()
        self._editor = editor
        self.text, self.missing = QLineEdit(placeholderText=tr("Find")), label(kind="error", wrap=False)
        self.text.setAccessibleName(tr("Find"))
        self.text.textEdited.connect(lambda: self.find_next(stay=True))
        buttons = {
            tr("Previous match"): button("‹", lambda: self.find_next(backwards=True), "quiet"),
            tr("Next match"): button("›", self.find_next, "quiet"),
            tr("Close"): button("✕", self.dismiss, "quiet"),
        }
        for name, each in buttons.items():
            each.setAccessibleName(name)
            each.setToolTip(name)
        self.setLayout(row(self.text, self.missing, *buttons.values(), spacing=3))
        self.hide()

    def call_up(self) -> None:
        self.show()
        self.text.setText(self._editor.textCursor().selectedText().partition("\u2029")[0] or self.text.text())
        self.text.selectAll()
        self.text.setFocus()

    def dismiss(self) -> bool:
        if was_shown := self.isVisible():
            self._editor.setFocus()
            self.hide()
        return was_shown

    def find_next(self, backwards: bool = False, stay: bool = False) -> None:
        """Round the end, if need be."""
        document, cursor, text = self._editor.document(), self._editor.textCursor(), self.text.text()
        flags = QTextDocument.FindFlag.FindBackward if backwards else QTextDocument.FindFlag(0)
        if stay:
            cursor.setPosition(cursor.selectionStart())
        if (found := document.find(text, cursor, flags)).isNull():
            cursor.movePosition(QTextCursor.MoveOperation.End if backwards else QTextCursor.MoveOperation.Start)
            found = document.find(text, cursor, flags)
        say(self.missing, tr("Not found") if text and found.isNull() else "")
        if not found.isNull():
            self._editor.setTextCursor(found)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.find_next(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
