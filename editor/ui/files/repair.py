"""A pasted text that could not be read, with its bad line marked, to be corrected in place."""

from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from editor.language import show, tr
from editor.model.errors import LevelError
from editor.ui.files.paste_dialog import PasteDialog
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import code_box, label

# A text box takes seconds to lay out more than this, so such a text is only told about.
LONGEST_TEXT = 300_000


class RepairDialog(PasteDialog):
    def __init__(self, shell: Shell, text: str, error: LevelError, has_program: bool) -> None:
        super().__init__(shell.window, tr("The text could not be read"), tr("Try again"))
        self.cause = label(show(error.message), "error")
        self.text = code_box(tr("Pasted text"))
        self.text.setPlainText(text)
        block = self.text.document().findBlockByNumber((error.line or 0) - 1)
        if block.isValid():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(shell.look.theme.colour("red", 0.28))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self.text.setExtraSelections([mark])
            self.text.setTextCursor(mark.cursor)
        if has_program:
            self.offer_check()
        self.lay_out(self.cause, self.text, label(tr("Correct the text here, then try again."), "small"))
        self.resize(560, 440)
        self.text.setFocus()
        self.text.centerCursor()

    def corrected(self) -> str:
        self.run()
        return self.text.toPlainText()
