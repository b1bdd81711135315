"""Letting a problem's accepted program run. One from elsewhere is shown first."""

from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import code_box, label
from editor.ui.widgets.dialog import Dialog


class ProgramDialog(Dialog):
    def __init__(self, shell: Shell, puzzle: Puzzle, code: str) -> None:
        super().__init__(shell.window, tr("Run this program?"), tr("Run it"))
        self.code = code_box(tr("Accepted program"), read_only=True)
        self.code.setPlainText(code)
        self.code.setLineWrapMode(self.code.LineWrapMode.WidgetWidth)  # so that nothing hides past the edge
        self.ok.setDefault(False)
        self.cancel.setDefault(True)
        warning = tr(
            "The answers of “{name}” come from this program, which was not given on this computer. "
            "It would run with your own rights, so read it first.",
            name=puzzle.name,
        )
        self.lay_out(label(warning), self.code)
        self.resize(720, 560)


def allow_reference(shell: Shell, puzzle: Puzzle) -> None:
    """For the commands that ask for an answer. Raises Cancelled if the user will not have it run."""
    if reference := puzzle.parts.reference:
        if not reference.is_trusted:
            ProgramDialog(shell, puzzle, reference.code).run()
            reference.trust()
        reference.allow()
