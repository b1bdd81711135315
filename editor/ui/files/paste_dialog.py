"""What the dialogs about a pasted text have in common."""

from editor.language import tr
from editor.ui.widgets.dialog import Dialog


class PasteDialog(Dialog):
    """A dialog about a pasted text, which may hold a program too."""

    check_wanted = False

    def offer_check(self) -> None:
        self.check = self.add_button(tr("Check this code"))
        self.check.setToolTip(tr("The text also holds a program. This opens it in Code mode; nothing runs yet."))
        self.check.clicked.connect(self._want_check)

    def _want_check(self) -> None:
        self.check_wanted = True
        self.accept()
