"""Saving and closing. Unsaved work is never dropped, and no file is replaced, without asking."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.files.bundled import is_bundled
from editor.files.disk import cause_of
from editor.files.saving import save_level
from editor.locations import usable_folder
from editor.model.errors import LevelError
from editor.model.messages import joined, msg, plural
from editor.ui.document.document import Document
from editor.ui.document.workspace import PerDocument
from editor.ui.files.on_disk import OnDisk, digest, digest_on_disk
from editor.ui.files.opening import remember
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, deferred
from editor.ui.widgets.prompts import CANCEL, Role

_SAVING = msg("Saving…")


class Saving(QObject):
    """Each method raises Cancelled unless it went through."""

    saved = Signal()

    def __init__(self, shell: Shell, on_disk: PerDocument[OnDisk]) -> None:
        super().__init__(shell)
        self._shell, self._on_disk = shell, on_disk
        add = shell.commands.add
        add(Command.SAVE, msg("Save"), lambda: self.save(shell.document))
        add(Command.SAVE_AS, msg("Save as…"), lambda: self.save(shell.document, rename=True))
        add(Command.SAVE_ALL, msg("Save all"), self._save_all)
        add(Command.CLOSE, msg("Close tab"), lambda: self.close(shell.document))

    def save(self, document: Document, rename: bool = False) -> None:
        path = self._ask_name(document) if rename or document.needs_name or document.path is None else document.path
        self.save_to(document, path)

    def save_to(self, document: Document, path: Path) -> None:
        shell = self._shell
        try:
            if path == document.path:
                self._guard_outside_changes(document, path)
            job = deferred(partial(save_level, document.committed, path))
            self._on_disk[document] = OnDisk(digest(shell.wait_for(_SAVING, job, cancellable=False)))
            document.mark_stored(path)
        except (OSError, LevelError) as error:
            shell.prompts.tell(
                msg(
                    "{name} could not be saved.\n\n{cause}\n\nThe level is still open. Try saving it somewhere else.",
                    name=path.name,
                    cause=cause_of(error),
                )
            )
            raise Cancelled from None
        remember(shell, path)
        self.saved.emit()

    def close(self, document: Document) -> None:
        shell = self._shell
        self.release([document])
        if shell.workspace.documents == [document]:
            shell.workspace.open_example(document.puzzle)
        if document in shell.workspace.documents:
            shell.workspace.remove(document)

    def release(self, documents: list[Document]) -> None:
        """Make sure that these documents may go."""
        unsaved = [document for document in documents if document.modified]
        while unsaved:
            self._shell.workspace.activate(document := unsaved.pop(0))
            question = msg("Save the changes to {name}?", name=document.name)
            choices = {"save": (msg("Save"), Role.AcceptRole), "discard": (msg("Don't save"), Role.DestructiveRole)}
            if unsaved:
                others = plural("{n} other level is unsaved too.", "{n} other levels are unsaved too.", len(unsaved))
                question = joined((question, others))
                choices["discard_all"] = (msg("Save none of them"), Role.DestructiveRole)
            choice = self._shell.prompts.ask(question, choices | CANCEL)
            if choice == "cancel":
                raise Cancelled
            if choice == "discard_all":
                return
            if choice == "save":
                self.save(document)

    def _save_all(self) -> None:
        for document in list(self._shell.workspace.documents):
            if document.modified:
                if document.needs_name:
                    self._shell.workspace.activate(document)
                self.save(document)

    def _ask_name(self, document: Document) -> Path:
        shell = self._shell
        stem = document.file_stem
        if document.path is not None and document.needs_name:
            stem += f"-{document.level.puzzle}"
        folder = usable_folder(document.path.parent) if document.path else shell.settings.last_folder
        while True:
            path = shell.prompts.file_to_save(msg("Save the level"), folder / f"{stem}.grid")
            if is_bundled(path):
                shell.prompts.tell(msg("That folder holds Gridwright's own levels. Choose another one."))
            elif shell.workspace.document_at(path) not in (None, document):
                shell.prompts.tell(msg("{name} is open in another tab. Choose another name.", name=path.name))
            else:
                return path

    def _guard_outside_changes(self, document: Document, path: Path) -> None:
        found = self._shell.wait_for(_SAVING, deferred(partial(digest_on_disk, path)))
        if found is not None and OnDisk(found) != self._on_disk[document]:
            self._shell.prompts.confirm(
                msg("Another program has changed {name}. Replace its version with yours?", name=path.name),
                msg("Replace"),
            )
