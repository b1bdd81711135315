"""The current puzzle's rules, for Help."""

from PySide6.QtCore import Qt

from editor.language import show, tr
from editor.ui.canvas.legend import rules_of
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, column, scrolling
from editor.ui.widgets.dialog import Dialog

_WIDTH = 480


class RulesDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, show(shell.document.puzzle.name), tr("Close"))
        self.cancel.hide()
        area = scrolling(column(rules := rules_of(shell.document.puzzle, shell.look.theme), STRETCH))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        area.setAccessibleName(tr("Rules"))
        self.lay_out(area)
        self.ensurePolished()
        self.resize(_WIDTH, rules.heightForWidth(_WIDTH - 48) + 80)
