"""Finding and replacing text in the code."""

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from editor.language import tr
from editor.ui.widgets.controls import STRETCH, boxed, button, column, label, row, say


class FindBar(QWidget):
    called_up = Signal()

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__()
        self._editor = editor
        self.text, self.missing = QLineEdit(placeholderText=tr("Find")), label(kind="small", wrap=False)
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
        self.new = QLineEdit(placeholderText=tr("Replace with"))
        self.new.setAccessibleName(tr("Replace with"))
        self.one, self.all = (
            button(tr("This one"), self._replace, "quiet"),
            button(tr("All of them"), self._replace_all, "quiet"),
        )
        self._replacing = boxed(row(self.one, self.all, spacing=3))
        finding = row(STRETCH, self.missing, *buttons.values(), spacing=3)
        self.setLayout(
            whole := row(column(self.text, self.new, spacing=3), column(finding, self._replacing, spacing=3), spacing=3)
        )
        whole.setStretch(0, 1)
        self.hide()

    def call_up(self, replacing: bool = False) -> None:
        self.called_up.emit()
        self._replacing.setVisible(replacing)
        self.new.setVisible(replacing)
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
        flags |= self._exactness
        if stay:
            cursor.setPosition(cursor.selectionStart())
        if (found := document.find(self._pattern, cursor, flags)).isNull():
            cursor.movePosition(QTextCursor.MoveOperation.End if backwards else QTextCursor.MoveOperation.Start)
            found = document.find(self._pattern, cursor, flags)
        say(self.missing, tr("Not found") if text and found.isNull() else "")
        if not found.isNull():
            self._editor.setTextCursor(found)

    @property
    def _exactness(self) -> QTextDocument.FindFlag:
        """What is to be replaced must match in case."""
        return QTextDocument.FindFlag(0) if self._replacing.isHidden() else QTextDocument.FindFlag.FindCaseSensitively

    def _matches(self) -> list[QTextCursor]:
        found, cursor = [], QTextCursor(self._editor.document())
        while not (cursor := self._editor.document().find(self._pattern, cursor, self._exactness)).isNull():
            found.append(cursor)
        return found

    @property
    def _pattern(self) -> QRegularExpression:
        """A name that is to be replaced must be whole: n is not in int."""
        text = QRegularExpression.escape(self.text.text()) or "(?!)"
        is_name = self.text.text().isidentifier() and not self._replacing.isHidden()
        return QRegularExpression(
            rf"\b{text}\b" if is_name else text, QRegularExpression.PatternOption.UseUnicodePropertiesOption
        )

    def _replace(self) -> None:
        cursor = self._editor.textCursor()
        span = cursor.selectionStart(), cursor.selectionEnd()
        if any((each.selectionStart(), each.selectionEnd()) == span for each in self._matches()):
            cursor.insertText(self.new.text())
        self.find_next()

    def _replace_all(self) -> None:
        matches, cursor = self._matches(), self._editor.textCursor()
        cursor.beginEditBlock()
        for each in reversed(matches):
            each.insertText(self.new.text())
        cursor.endEditBlock()
        say(self.missing, tr("{count:,} replaced", count=len(matches)) if matches else tr("Not found"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.new.hasFocus():
            self._replace()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.find_next(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)
