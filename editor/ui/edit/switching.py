"""What a click on another puzzle does to the open level."""

from dataclasses import replace

from PySide6.QtCore import QObject

from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.model.edits.contents import has_wall
from editor.model.edits.converting import carried_over, convert
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg
from editor.puzzles import PUZZLES, puzzle_of
from editor.ui.document.document import Document, Origin
from editor.ui.document.workspace import PerDocument
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell


class Switching(QObject):
    """People often click a puzzle to begin their next level, so one that is in a file is converted only as a copy."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        # For such a copy: the document that it was made of, and that one's level at the time.
        self._originals: PerDocument[tuple[Document, Level] | None] = PerDocument(shell.workspace, lambda: None)
        shell.commands.add(Command.NEXT_PUZZLE, msg("Switch to the next puzzle"), self._next_puzzle)

    def switch_to(self, puzzle_id: str, judge: Judge | None = None) -> None:
        """A judge brings its rules. In Code mode it is another problem that is wanted, so no level is converted."""
        shell, puzzle, notice = self._shell, PUZZLES[puzzle_id], None
        shell.leave_text()
        if puzzle is not shell.document.puzzle and judge and shell.mode.coding:
            own = next((each for each in shell.workspace.documents if each.puzzle is puzzle), None)
            shell.workspace.activate(own) if own else shell.workspace.open_example(puzzle)
        elif puzzle is not shell.document.puzzle:
            try:
                notice = self._switch(shell.document, puzzle)
            except LevelError as error:
                shell.notify(error.message)
                return
        shell.notify(joined(filter(None, (self._adopt(judge), notice))) if judge else notice)

    def _adopt(self, judge: Judge) -> Message:
        shell, document = self._shell, self._shell.document
        level = judge.with_own_rules(document.committed)
        # What has not been touched stays so, and nobody is asked to save it.
        if document.is_untouched_example and level != document.committed:
            document.let_pass()
            shell.workspace.open(level, Origin(None, bundled=True)).let_pass()
        elif document.is_untouched_blank:
            shell.workspace.replace_current(level)
        else:
            document.apply(tr("Take the rules of {judge}", judge=judge.name), level)
        shell.choose_judge(judge.id)
        return msg("The judge is now {judge}, with its rules.", judge=judge.name)

    def _switch(self, document: Document, puzzle: Puzzle) -> Message | None:
        workspace, original = self._shell.workspace, self._original_of(document)
        if original is not None and original.puzzle is puzzle:
            return self._back(document, original)
        if copy := next((each for each in workspace.documents if self._is_copy(each, document, puzzle)), None):
            workspace.activate(copy)
            return None
        if document.path is not None:
            copy = workspace.open(convert(document.puzzle, document.committed, puzzle))
            copy.let_pass()
            self._originals[copy] = document, document.committed
            if not _keeps_walls(document.puzzle, puzzle):
                return msg(
                    "This is a copy of {name}. Switch back to leave it, or choose File → New.", name=document.name
                )
            return msg(
                "This is a copy with the walls of {name}. Switch back to take any changes there, "
                "or choose File → New for a fresh board.",
                name=document.name,
            )
        is_only_shown = document.passing and document.is_judge_input and not document.history.count()
        if document.is_untouched_example or is_only_shown:
            document.let_pass()
            workspace.open_example(puzzle)
        elif document.is_untouched_blank and original is None:
            workspace.replace_current(puzzle.new_level())
        else:
            return _convert_in_place(document, puzzle)
        return None

    def _back(self, copy: Document, original: Document) -> Message:
        """The original takes the walls. The copy closes only if that was all the work in it."""
        copy.take_back_conversion()
        stays = copy.modified
        if _keeps_walls(copy.puzzle, original.puzzle) or not stays:
            level = convert(copy.puzzle, copy.committed, original.puzzle)
            original.apply(tr("Edit as {puzzle}", puzzle=copy.puzzle.name), level)
            original.adopt_shelf(level.shelf)
            self._originals[copy] = original, original.committed
            stays = stays and _has_more(copy.committed, level)
        self._shell.workspace.activate(original)
        if stays:
            return msg("Back to {name}. The copy that you edited stays in its own tab.", name=original.name)
        self._shell.workspace.remove(copy)
        return _back_to(original.puzzle)

    def _is_copy(self, copy: Document, original: Document, puzzle: Puzzle) -> bool:
        return copy.puzzle is puzzle and self._original_of(copy) is original

    def _original_of(self, copy: Document) -> Document | None:
        """Only while neither has gone its own way."""
        original, level = self._originals[copy] or (None, None)
        is_open = original is not None and original in self._shell.workspace.documents
        return original if original and is_open and original.committed == level and copy.path is None else None

    def _next_puzzle(self) -> None:
        side = max(self._shell.level.shape)
        ids = [puzzle.id for puzzle in PUZZLES.values() if side <= puzzle.max_side]
        self.switch_to(ids[(ids.index(self._shell.level.puzzle) + 1) % len(ids)])


def _keeps_walls(old: Puzzle, new: Puzzle) -> bool:
    return has_wall(old) and has_wall(new)


def _has_more(copy: Level, original: Level) -> bool:
    """Than a fresh copy would; or it had more than walls in a puzzle on the way."""
    if copy != convert(puzzle_of(original), replace(original, shelf=()), puzzle_of(copy)):
        return True
    between = ((puzzle_of(each), each) for each in copy.shelf if each.puzzle != original.puzzle)
    return any(each != its.level(each.rows).with_packed(carried_over(its, each.packed & 0xFF)) for its, each in between)


def _back_to(puzzle: Puzzle) -> Message:
    return msg("Back to {puzzle}, with the pieces and rules that it had.", puzzle=puzzle.name)


def _convert_in_place(document: Document, puzzle: Puzzle) -> Message:
    remembered, old = document.level.shelved(puzzle.id) is not None, document.puzzle
    if not document.switch_puzzle(puzzle) or remembered:
        return _back_to(puzzle)
    if not _keeps_walls(old, puzzle):
        return msg("Converted to {puzzle}. Switch back for all that the board had.", puzzle=puzzle.name)
    return msg(
        "Converted to {puzzle}: the walls stay. Switch back for the old pieces, "
        "or choose File → New for a fresh board.",
        puzzle=puzzle.name,
    )
