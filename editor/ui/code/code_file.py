"""The file that the code was opened from or saved to. A change made in another editor is loaded."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from editor.checking.languages import LANGUAGES
from editor.checking.reading import read_code
from editor.files.disk import cause_of, write_safely
from editor.language import tr
from editor.locations import usable_folder
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.ui.code.drafts import COMMAND, Draft, digest
from editor.ui.code.editor import CodeEditor
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Worker, deferred

_READING = msg("Reading…")


def _read(file: str) -> str | None:
    with suppress(UserError, ValueError):  # gone, or in the middle of being saved
        return read_code(Path(file).expanduser())
    return None


class CodeFile(QObject):
    changed = Signal()

    def __init__(self, shell: Shell, editor: CodeEditor, draft: Callable[[], Draft]) -> None:
        super().__init__(editor)
        self._shell, self._editor, self._draft, self._worker = shell, editor, draft, Worker(self)
        timer = QTimer(self, interval=600)
        timer.timeout.connect(self._look)
        timer.start()

    def choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for language in LANGUAGES.values() for suffix in language.suffixes)
        kinds = tr("Source code") + f" ({patterns} *.md *.txt);;" + tr("All files") + " (*)"
        self.open(self._shell.prompts.files_to_open(msg("Choose the program"), self._folder(), kinds)[0])

    def open(self, path: Path) -> None:
        try:
            code = self._shell.wait_for(_READING, deferred(partial(read_code, path)))
        except UserError as error:
            self._shell.prompts.tell(error.message)
        else:
            draft = self._draft()
            draft.file, draft.language = str(path.absolute()), ""
            self._take(code)

    def save(self, suffix: str, ask: bool = False) -> None:
        draft = self._draft()
        if ask or not draft.file:
            suggestion = Path(draft.file) if draft.file else self._folder() / f"solution{suffix}"
            path = self._shell.prompts.name_to_save(msg("Save the code"), suggestion)
        else:
            path = Path(draft.file).expanduser()
            if (theirs := self._shell.wait_for(_READING, deferred(partial(_read, draft.file)))) and digest(
                theirs
            ) != draft.file_digest:
                draft.set_aside(theirs)
        try:
            data = draft.code.encode(errors="replace")
            self._shell.wait_for(msg("Saving…"), deferred(partial(write_safely, path, data)), cancellable=False)
        except OSError as error:
            self._shell.prompts.tell(msg("{file}: {cause}", file=path.name, cause=cause_of(error)))
        else:
            draft.file, draft.file_digest = str(path.absolute()), digest(draft.code)
            self.changed.emit()

    def forget(self) -> None:
        self._draft().file = ""
        self.changed.emit()

    def catch_up(self) -> None:
        """Before a run, which may come sooner after a save than the next look."""
        if (draft := self._draft()).file:
            self._compare(
                draft, draft.file_digest, self._shell.wait_for(_READING, deferred(partial(_read, draft.file)))
            )

    def _folder(self) -> Path:
        return (
            usable_folder(Path(self._draft().file).parent) if self._draft().file else self._shell.settings.last_folder
        )

    def _look(self) -> None:
        draft = self._draft()
        if draft.file and self._editor.isVisible() and not (self._worker.busy or self._shell.occupied):
            self._worker.start(deferred(partial(_read, draft.file)), partial(self._compare, draft, draft.file_digest))

    def _compare(self, draft: Draft, known: str, theirs: str | None) -> None:
        is_current = draft is self._draft() and draft.file and draft.file_digest == known and draft.language != COMMAND
        if is_current and theirs and digest(theirs) != known:
            had_edits, name = bool(known) and digest(draft.code) != known, Path(draft.file).name
            self._take(theirs)
            if had_edits:
                self._shell.notify(
                    msg("{name} was changed by another program, and loaded. Undo brings your edits back.", name=name)
                )

    def _take(self, code: str) -> None:
        draft = self._draft()
        if digest(draft.code) != draft.file_digest and draft.code != code:
            draft.set_aside(draft.code)
        draft.file_digest = digest(code)
        self._editor.replace_all(code)
        self.changed.emit()
