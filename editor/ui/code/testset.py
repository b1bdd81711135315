"""Writing a test set."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from editor.checking import testset
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import joined, msg, plural
from editor.ui.code.check_panel import judge_chooser
from editor.ui.document.workspace import Workspace
from editor.ui.edit.rules_form import read_number
from editor.ui.files.opening import cause_of, last_folder
from editor.ui.widgets.controls import label
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import deferred


class CasesDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Write a test set"), tr("Choose a folder…"))
        self.judge = judge_chooser()
        self.judge.setMinimumWidth(300)
        self.judge.setCurrentIndex(max(0, self.judge.findData(workspace.document.puzzle.judges[0].id)))
        self.count = QLineEdit(str(testset.DEFAULT_COUNT))
        self.count.setAccessibleName(tr("Cases"))
        form = QFormLayout()
        form.addRow(tr("Judge"), self.judge)
        form.addRow(tr("Cases"), self.count)
        about = tr("Pairs of .in and .out files: edge cases, traps for known mistakes, and varied boards.")
        self.lay_out(label(about, "small"), form)


def write_test_set(workspace: Workspace) -> None:
    dialog = CasesDialog(workspace)
    dialog.run()
    judge, working = dialog.judge.currentData(), msg("Writing a test set…")
    try:
        count = read_number(dialog.count.text())
        folder = workspace.prompts.folder(msg("Choose a folder for the test set"), last_folder(workspace))
        pairs = workspace.wait_for(working, testset.make_pairs(judge, count))
        if clashes := len(workspace.wait_for(working, deferred(lambda: testset.clashes(pairs, folder)))):
            question = plural(
                "{n:,} file in that folder would be replaced.", "{n:,} files in that folder would be replaced.", clashes
            )
            workspace.prompts.confirm(question, msg("Replace"))
        workspace.wait_for(working, testset.write_pairs(pairs, folder))
    except (OSError, UserError) as error:
        workspace.prompts.tell(cause_of(error))
    else:
        done = plural("Wrote {n:,} case to {folder}.", "Wrote {n:,} cases to {folder}.", len(pairs), folder=str(folder))
        workspace.notify(joined(filter(None, (done, testset.caveat(judge)))))
