"""Showing other people's programs in Code mode, while the user's own code is kept."""

from collections.abc import Callable
from dataclasses import replace

from editor.checking.grading import NOT_YET, Mark
from editor.checking.submissions import Source
from editor.model.messages import joined, msg
from editor.puzzles import judge_named
from editor.ui.code.code_mode import CodeMode
from editor.ui.code.drafts import Draft
from editor.ui.shell.shell import Shell


class Visiting:
    def __init__(self, shell: Shell, enter_code: Callable[[], CodeMode]) -> None:
        self._shell, self._enter_code = shell, enter_code
        self._own: dict[str, Draft] = {}  # by judge, as it was before the first visit
        self._shown: dict[str, str] = {}  # by judge, the code that was last put in

    @property
    def is_away(self) -> bool:
        return bool(self._own)

    def visit(self, judge: str, mark: Mark) -> None:
        """A copy of it, so that no save can change what was handed in."""
        entry, report = mark
        assert entry.source is not None
        code = self._enter_code()
        code.worker.cancel()
        self._turn_to(judge)
        self._own.setdefault(judge, replace(code.pane.draft))
        self._put(code, judge, entry.source)
        code.present(report or NOT_YET)
        kept = [msg("Your own code is under Earlier code.")] if self._own[judge].code.strip() else []
        self._shell.notify(joined((msg("This is a copy of {name}.", name=entry.name), *kept)))

    def go_back(self) -> None:
        code = self._enter_code()
        code.worker.cancel()
        judge, own = self._own.popitem()
        self._turn_to(judge)
        self._put(code, judge, Source(own.code, own.language))
        draft = code.pane.draft
        draft.language, draft.file, draft.file_digest = own.language, own.file, own.file_digest
        del self._shown[judge]
        code.pane.file.changed.emit()

    def _turn_to(self, judge: str) -> None:
        shell, puzzle = self._shell, judge_named(judge)[0]
        if shell.document.puzzle.id != puzzle.id:
            shell.workspace.open_example(puzzle)
        shell.choose_judge(judge)
        shell.window.activateWindow()

    def _put(self, code: CodeMode, judge: str, source: Source) -> None:
        """Only so much earlier code is kept, and a class's programs would push the user's own out of it."""
        draft = code.pane.draft
        earlier, is_untouched = draft.earlier, draft.code == self._shown.get(judge)
        code.pane.take_source(source)
        code.pane.editor.document().clearUndoRedoStacks()  # or Undo would bring one student's code into another's
        self._shown[judge] = draft.code
        if is_untouched:
            draft.earlier = earlier
