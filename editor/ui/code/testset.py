"""Writing a test set."""

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from editor.checking import testset
from editor.checking.testset_files import replaced_by, write_pairs
from editor.files.disk import cause_of
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import joined, msg, plural
from editor.puzzles import PUZZLES, judge_named
from editor.ui.code.judges import JudgeBox
from editor.ui.shell.consent import allow_reference
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import label
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.numbers import read_number


class CasesDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Write a test set"), tr("Choose a folder…"))
        self.judge = JudgeBox()
        self.judge.list_judges_of(PUZZLES.values())
        self.judge.setMinimumWidth(300)
        own = shell.document.judge or shell.document.puzzle.judge_for(shell.level)
        self.judge.setCurrentIndex(max(0, self.judge.findData(own.id if own else "")))
        self.count = QLineEdit(str(testset.DEFAULT_COUNT))
        self.count.setAccessibleName(tr("Cases"))
        self.numbered = QCheckBox(tr("Name them 1.in, 1.out and so on, as school judges import them"))
        self.numbered.setChecked(shell.settings.get("numbered_tests", False))
        form = QFormLayout()
        form.addRow(tr("Judge"), self.judge)
        form.addRow(tr("Cases"), self.count)
        about = tr("Pairs of .in and .out files: edge cases, traps for known mistakes, and varied boards.")
        self.lay_out(label(about, "small"), form, self.numbered)


def write_test_set(shell: Shell) -> None:
    dialog = CasesDialog(shell)
    dialog.run()
    judge, working = dialog.judge.currentData(), msg("Writing a test set…")
    allow_reference(shell, judge_named(judge)[0])
    shell.settings.set("numbered_tests", numbered := dialog.numbered.isChecked())
    try:
        count = read_number(dialog.count.text())
        folder = shell.prompts.folder(msg("Choose a folder for the test set"), shell.settings.last_folder)
        pairs = shell.wait_for(working, testset.make_pairs(judge, count, numbered=numbered))
        if clashes := len(shell.wait_for(working, replaced_by(pairs, folder))):
            question = plural(
                "{n:,} file in that folder would be replaced.", "{n:,} files in that folder would be replaced.", clashes
            )
            shell.prompts.confirm(question, msg("Replace"))
        shell.wait_for(working, write_pairs(pairs, folder))
    except (OSError, UserError) as error:
        shell.prompts.tell(cause_of(error))
    else:
        done = plural("Wrote {n:,} case to {folder}.", "Wrote {n:,} cases to {folder}.", len(pairs), folder=str(folder))
        shell.notify(joined(filter(None, (done, testset.caveat(judge)))))
