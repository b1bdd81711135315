"""Saving and closing. Unsaved work is never dropped, and no file is replaced, without asking."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from editor.files import disk
from editor.files.saving import save_level
from editor.model.errors import LevelError
from editor.model.messages import joined, msg, plural
from editor.ui.document.document import Document
from editor.ui.document.examples import is_bundled, open_example
from editor.ui.document.workspace import Workspace
from editor.ui.files.opening import cause_of, digest, document_for, last_folder, remember
from editor.ui.widgets.jobs import Cancelled, deferred
from editor.ui.widgets.prompts import CANCEL, Role

_SAVING = msg("Saving…")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def file_stem(document: Document) -> str:
    """A name that is safe on every system, whatever the title holds."""
    known = document.path or (document.origin.path if document.origin and document.origin.bundled else None)
    stem = known.stem if known else re.sub(r"\W+", "-", document.level.title.lower()).strip("-")[:60]
    return stem if stem and not _RESERVED_ON_WINDOWS.fullmatch(stem) else document.level.puzzle


def digest_on_disk(path: Path) -> str | None:
    try:
        return digest(disk.read_bytes(path))
    except FileNotFoundError:
        return None
    except LevelError:  # grown past the limit
        return ""


class Saving(QObject):
    """Each method raises Cancelled unless it went through."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        add = workspace.actions.add
        add("save", msg("Save"), lambda: self.save(workspace.document))
        add("save_as", msg("Save as…"), lambda: self.save(workspace.document, rename=True))
        add("save_all", msg("Save all"), self._save_all)
        add("close", msg("Close tab"), lambda: self.close(workspace.document))

    def save(self, document: Document, rename: bool = False) -> None:
        workspace = self._workspace
        workspace.settling.emit()
        path = self._ask_name(document) if rename or document.needs_name or document.path is None else document.path
        try:
            if path == document.path:
                self._guard_outside_changes(document, path)
            job = deferred(partial(save_level, document.committed, path))
            document.mark_stored(path, digest(workspace.wait_for(_SAVING, job, cancellable=False)))
        except (OSError, LevelError) as error:
            workspace.prompts.tell(
                msg(
                    "{name} could not be saved.\n\n{cause}\n\nThe level is still open. Try saving it somewhere else.",
                    name=path.name,
                    cause=cause_of(error),
                )
            )
            raise Cancelled from None
        remember(workspace, path)
        workspace.saved.emit()

    def close(self, document: Document) -> None:
        workspace = self._workspace
        self.release([document])
        if workspace.documents == [document]:
            open_example(workspace, document.puzzle)
        if document in workspace.documents:
            workspace.remove(document)

    def release(self, documents: list[Document]) -> None:
        """Make sure that these documents may go."""
        self._workspace.settling.emit()
        unsaved = [document for document in documents if document.modified]
        while unsaved:
            self._workspace.activate(document := unsaved.pop(0))
            question = msg("Save the changes to {name}?", name=document.name)
            choices = {"save": (msg("Save"), Role.AcceptRole), "discard": (msg("Don't save"), Role.DestructiveRole)}
            if unsaved:
                others = plural("{n} other level is unsaved too.", "{n} other levels are unsaved too.", len(unsaved))
                question = joined((question, others))
                choices["discard_all"] = (msg("Save none of them"), Role.DestructiveRole)
            choice = self._workspace.prompts.ask(question, choices | CANCEL)
            if choice == "cancel":
                raise Cancelled
            if choice == "discard_all":
                return
            if choice == "save":
                self.save(document)

    def _save_all(self) -> None:
        self._workspace.settling.emit()
        for document in list(self._workspace.documents):
            if document.modified:
                if document.needs_name:
                    self._workspace.activate(document)
                self.save(document)

    def _ask_name(self, document: Document) -> Path:
        workspace = self._workspace
        stem = file_stem(document)
        if document.path is not None and document.needs_name:
            stem += f"-{document.level.puzzle}"
        folder = document.path.parent if document.path else last_folder(workspace)
        while True:
            path = workspace.prompts.file_to_save(msg("Save the level"), folder / f"{stem}.grid")
            if is_bundled(path):
                workspace.prompts.tell(msg("That folder holds Gridwright's own levels. Choose another one."))
            elif document_for(workspace, path) not in (None, document):
                workspace.prompts.tell(msg("{name} is open in another tab. Choose another name.", name=path.name))
            else:
                return path

    def _guard_outside_changes(self, document: Document, path: Path) -> None:
        found = self._workspace.wait_for(_SAVING, deferred(partial(digest_on_disk, path)))
        if found is not None and (document.disputed or found != document.stored):
            self._workspace.prompts.confirm(
                msg("Another program has changed {name}. Replace its version with yours?", name=path.name),
                msg("Replace"),
            )
