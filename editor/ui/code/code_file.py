"""The file that the code was opened from or saved to. A change made in another editor is loaded, or asked about."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from editor.checking.languages import LANGUAGES
from editor.checking.reading import read_code
from editor.checking.submissions import guess_language
from editor.files.disk import cause_of, identity, write_safely
from editor.files.rewriting import Original
from editor.language import tr
from editor.locations import usable_folder
from editor.model.errors import LevelError, UserError
from editor.model.messages import joined, msg
from editor.ui.code.drafts import COMMAND, Draft, digest
from editor.ui.code.editor import CodeEditor
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Worker, deferred
from editor.ui.widgets.prompts import Role

_READING = msg("Reading…")


def _read(file: str) -> str | None:
    with suppress(UserError, ValueError):  # gone, or in the middle of being saved
        return read_code(Path(file).expanduser()).text
    return None


def _original(path: Path | None) -> Original | None:
    """None if it is there, but is no source code any more."""
    with suppress(UserError):
        return read_code(path) if path and path.is_file() else Original()
    return None


def _write(path: Path, code: str, original: Original, is_own: bool) -> None:
    """Under another name, code that the old encoding cannot hold is written afresh."""
    try:
        data = original.rewritten(code)
    except LevelError:
        if is_own:
            raise
        data = Original().rewritten(code)
    write_safely(path, data)


class CodeFile(QObject):
    changed = Signal()
    saved_elsewhere = Signal()  # and loaded

    def __init__(self, shell: Shell, editor: CodeEditor, draft: Callable[[], Draft]) -> None:
        super().__init__(editor)
        self._shell, self._editor, self._draft, self._worker = shell, editor, draft, Worker(self)
        self._declined: tuple[str, str] | None = None  # a file, and the digest of a version that was not wanted
        timer = QTimer(self, interval=600)
        timer.timeout.connect(self._look)
        timer.start()

    def choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for language in LANGUAGES.values() for suffix in language.suffixes)
        kinds = tr("Source code") + f" ({patterns} *.md *.txt);;" + tr("All files") + " (*)"
        self.open(self._shell.prompts.files_to_open(msg("Choose the program"), self._folder(), kinds)[0])

    def open(self, path: Path) -> None:
        try:
            code = self._shell.wait_for(_READING, deferred(partial(read_code, path))).text
        except UserError as error:
            self._shell.prompts.tell(error.message)
        else:
            draft = self._draft()
            draft.file, draft.language = str(path.absolute()), ""
            self._take(code)
            self._editor.document().clearUndoRedoStacks()  # or Undo would bring another file's code into this one

    def save(self, draft: Draft, ask: bool = False) -> bool:
        """Whether it went through."""
        shell, own = self._shell, Path(draft.file).expanduser() if draft.file else None
        path = (
            own if own and not ask else shell.prompts.name_to_save(msg("Save the code"), own or self._name_for(draft))
        )
        is_own = own is not None and identity(path) == identity(own)
        original = shell.wait_for(_READING, deferred(partial(_original, own)))
        has_changed = original is None or (original.text and digest(original.text) != draft.file_digest)
        if is_own and has_changed:
            question = msg("Another program has changed {name}. Replace its version with yours?", name=path.name)
            shell.prompts.confirm(question, msg("Replace"))
            draft.set_aside(original.text if original else "")
        writing = partial(_write, path, draft.code, original or Original(), is_own)
        try:
            shell.wait_for(msg("Saving…"), deferred(writing), cancellable=False)
        except (OSError, LevelError) as error:
            advice = [msg("Change that, or save the code under another name.")] * (
                is_own and isinstance(error, LevelError)
            )
            cause = joined((cause_of(error), *advice))
            shell.prompts.tell(msg("{name} could not be saved.\n\n{cause}", name=path.name, cause=cause))
            return False
        draft.file, draft.file_digest = str(path.absolute()), digest(draft.code)
        self.changed.emit()
        return True

    def _name_for(self, draft: Draft) -> Path:
        language = LANGUAGES.get(draft.language) or LANGUAGES.get(guess_language(draft.code[:20_000]) or "")
        return self._folder() / f"solution{language.suffixes[0] if language else '.txt'}"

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
        if draft.file and self._shell.mode.coding and not (self._worker.busy or self._shell.occupied):
            self._worker.start(deferred(partial(_read, draft.file)), partial(self._notice, draft, draft.file_digest))

    def _notice(self, draft: Draft, known: str, theirs: str | None) -> None:
        before = draft.file_digest
        self._compare(draft, known, theirs)
        if draft.file_digest != before:
            self.saved_elsewhere.emit()

    def _compare(self, draft: Draft, known: str, theirs: str | None) -> None:
        is_current = draft is self._draft() and draft.file and draft.file_digest == known and draft.language != COMMAND
        if not (is_current and theirs) or digest(theirs) == known or self._declined == (draft.file, digest(theirs)):
            return
        if known and digest(draft.code) not in (known, digest(theirs)):
            if self._shell.occupied:
                return
            self._declined = draft.file, digest(theirs)
            choice = self._shell.prompts.ask(
                msg("Another program changed {name}, and you have unsaved edits here.", name=Path(draft.file).name),
                {"mine": (msg("Keep mine"), Role.RejectRole), "theirs": (msg("Load its version"), Role.AcceptRole)},
            )
            if choice == "mine":
                return
        self._declined = None
        self._take(theirs)

    def _take(self, code: str) -> None:
        draft = self._draft()
        if digest(draft.code) != draft.file_digest and draft.code != code:
            draft.set_aside(draft.code)
        draft.file_digest = digest(code)
        self._editor.replace_all(code)
        self.changed.emit()
