"""New, More, the rules, New puzzle type and Reload."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices

from editor.files.disk import explain_os_error
from editor.kit.judge import Judge
from editor.model.errors import UserError
from editor.model.messages import Message, joined, msg, plural
from editor.puzzles import PUZZLES, judge_ids
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, Worker, deferred

if TYPE_CHECKING:
    from editor.problems.problem import Problem


class PuzzleTypes(QObject):
    def __init__(self, shell: Shell, switch_to: Callable[[str, Judge | None], None]) -> None:
        super().__init__(shell)
        self._shell, self._switch_to = shell, switch_to
        self._loader = Worker(self)
        self._sought = ""  # what the picker did not find, which names the problem that is made from there
        shell.commands.add(Command.NEW, msg("New…"), self._new)
        shell.commands.add(Command.HELP_RULES, msg("Rules of this puzzle"), self._show_rules)
        shell.commands.add(Command.MORE_PUZZLES, msg("Choose a puzzle…"), self._choose)
        shell.commands.add(Command.NEW_PUZZLE, msg("New puzzle type…"), self._write_template)
        shell.commands.add(Command.RELOAD_PUZZLES, msg("Reload puzzle types"), self._reload)
        shell.commands.add(Command.ANOTHER_PROBLEM, msg("Another problem…"), self._make_problem)
        shell.commands.add(Command.PROBLEM_FORM, msg("This problem's form…"), self._correct_problem)
        ruling_out = partial(self._correct_problem, rules_out=True)
        shell.commands.add(Command.INPUT_NOT_ALLOWED, msg("Rule out this input…"), ruling_out)
        shell.workspace.question_changed.connect(self._offer_form)

    def load_quietly(self) -> None:
        self._loader.start(
            deferred(PUZZLES.load), lambda faults: self._shell.notify(joined(faults) if faults else None)
        )

    def _choose(self) -> None:
        from editor.ui.puzzles.picker import Picker

        picker = Picker(self._shell)
        picker.another.clicked.connect(lambda: setattr(self, "_sought", "" if picker.listed else picker.search.text()))
        puzzle, judge = picker.chosen()
        self._switch_to(puzzle.id, judge)

    def _new(self) -> None:
        from editor.ui.puzzles.picker import NewDialog

        judge = (dialog := NewDialog(self._shell)).chosen().judge
        self._shell.workspace.open(dialog.level)
        self._shell.board_wanted.emit()
        if judge:
            self._shell.choose_judge(judge.id)

    def _show_rules(self) -> None:
        from editor.ui.puzzles.rules_dialog import RulesDialog

        RulesDialog(self._shell).run()

    def _write_template(self) -> None:
        from editor.puzzles import own

        try:
            path, puzzle_id = own.write_template(PUZZLES)
        except OSError as error:
            self._shell.prompts.tell(msg("{file}: {cause}", file=own.folder(), cause=explain_os_error(error)))
            return
        self._load_again()
        self._shell.workspace.open_example(PUZZLES[puzzle_id])
        QDesktopServices.openUrl(QUrl.fromLocalFile(path.parent))
        self._shell.notify(msg("Edit {file}, then choose Design → Reload puzzle types.", file=path))

    def _offer_form(self) -> None:
        for command in (Command.PROBLEM_FORM, Command.INPUT_NOT_ALLOWED):
            self._shell.commands[command].setEnabled(self._shell.document.puzzle.parts.reference is not None)

    def _make_problem(self) -> None:
        from editor.ui.puzzles.problem_dialog import ProblemDialog

        dialog, name, self._sought = ProblemDialog(self._shell), self._sought.strip(), ""
        dialog.name.setText(name)
        dialog.run()
        path = self._open_new(dialog.problem, is_trusted=True)
        self._shell.notify(
            msg("Solve runs the accepted program, and Code checks yours. It is saved as {file}.", file=path)
        )

    def _open_new(self, problem: "Problem", is_trusted: bool) -> Path:
        from editor.problems import stored

        id, path = stored.new_place(problem.name, [*PUZZLES, *judge_ids()])
        self._keep(problem, id, path, is_trusted)
        self._shell.workspace.open_example(PUZZLES[id])
        self._shell.choose_judge(id)
        return path

    def _correct_problem(self, rules_out: bool = False) -> None:
        from editor.problems.describing import have_the_same_levels
        from editor.problems.reference import Reference
        from editor.ui.puzzles.problem_dialog import ProblemDialog

        puzzle, level = self._shell.document.puzzle, self._shell.level
        if not (isinstance(old := puzzle.parts.reference, Reference) and old.path):
            return
        is_shown = rules_out and not (puzzle.lacks(level) or old.judge.unwritable(level))
        (dialog := ProblemDialog(self._shell, old.problem, old.judge.write(level) if is_shown else "")).run()
        problem, is_given = dialog.problem, dialog.problem.program != old.problem.program
        if have_the_same_levels(problem.form, old.problem.form):
            self._keep(problem, puzzle.id, old.path, is_given)
        else:
            path = self._open_new(problem, is_given)
            self._shell.notify(
                msg("Its earlier boards cannot be read that way, so it is a new problem: {file}", file=path)
            )

    def _keep(self, problem: "Problem", id: str, path: Path, is_trusted: bool) -> None:
        """`is_trusted` is whether the user has given the program here. Correcting a form is not reading it."""
        from editor.problems import stored

        try:
            stored.save(problem, id, path)
        except OSError as error:
            raise UserError(msg("{file}: {cause}", file=path, cause=explain_os_error(error))) from None
        if faults := self._load_again():
            self._shell.prompts.tell(joined(faults, "\n\n"))
        if id not in PUZZLES:
            raise Cancelled
        if is_trusted and (reference := PUZZLES[id].parts.reference):
            reference.trust()

    def _reload(self) -> None:
        faults = self._load_again()
        count = len(PUZZLES.own())
        if faults:
            self._shell.prompts.tell(joined(faults, "\n\n"))
        else:
            self._shell.notify(plural("Loaded {n:,} puzzle of your own.", "Loaded {n:,} puzzles of your own.", count))

    def _load_again(self) -> tuple[Message, ...]:
        """An example that was only looked at gives way to the new one."""
        workspace = self._shell.workspace
        current = workspace.document
        examples = [each for each in workspace.documents if each.puzzle.is_own and each.is_untouched_example]
        in_use = [each.committed for each in workspace.documents if each not in examples]
        self._shell.wait_for(msg("Loading…"), deferred(partial(PUZZLES.reload, in_use)), cancellable=False)
        for example in examples:
            workspace.renew_example(example)
        if current in workspace.documents:
            workspace.activate(current)
        workspace.announce_new_rules()
        return PUZZLES.faults
