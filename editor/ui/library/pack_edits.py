"""Changes to a pack, made on the disk at once. Each raises Cancelled unless it went through."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QFile

from editor.engine.jobs import Job, finish
from editor.files import packs
from editor.files.disk import cause_of
from editor.files.packs import Pack
from editor.files.saving import save_level
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import msg
from editor.ui.document.document import Document
from editor.ui.library import survey
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, deferred

T = TypeVar("T")
_ASIDE = ".removed"


class PackEdits:
    def __init__(self, shell: Shell, save: Callable[[Document], None], close: Callable[[Document], None]) -> None:
        self._shell, self._save, self._close = shell, save, close

    def make(self, folder: Path, title: str, levels: Sequence[Level] = ()) -> None:
        self._do(lambda: packs.write_pack(folder, title, levels))

    def retitle(self, pack: Pack) -> None:
        title = self._shell.prompts.text(msg("Rename the pack"), show(pack.title))
        self._do(lambda: packs.write_index(pack.folder, title=title))

    def reorder(self, pack: Pack, names: Sequence[str]) -> None:
        self._do(lambda: packs.write_index(pack.folder, names=names))

    def sort(self, pack: Pack) -> None:
        self.reorder(pack, self._wait(survey.by_difficulty(pack), cancellable=True))

    def add(self, pack: Pack, document: Document) -> Path:
        level, stem = document.committed, document.file_stem
        return self._do(lambda: packs.add_level(pack, level, stem))

    def duplicate(self, pack: Pack, row: int) -> None:
        level = self._wait(survey.reading(path := pack.paths[row]))
        copy = replace(level, title=tr("{title} (copy)", title=level.title or path.stem))
        self._do(lambda: packs.add_level(pack, copy, path.stem, after=row))

    def rename(self, pack: Pack, row: int) -> None:
        """Its title, which is what lists and exports show. The file keeps its name."""
        document, level = self._open_as(path := pack.paths[row]), self._wait(survey.reading(path))
        title = self._shell.prompts.text(msg("Rename the level"), (document.level if document else level).title)
        if document is None:
            self._do(lambda: save_level(replace(finish(survey.reading(path)), title=title), path))
            return
        had_edits = document.modified
        document.apply(tr("Rename the level"), replace(document.committed, title=title))
        self._shell.notify(msg("It is renamed in its tab, which has unsaved edits.")) if had_edits else self._save(
            document
        )

    def remove(self, pack: Pack, row: int) -> None:
        path = pack.paths[row]
        if document := self._open_as(path):
            self._close(document)

        def removing() -> str | None:
            packs.write_index(pack.folder, names=[name for name in pack.names if name != pack.names[row]])
            if not path.exists() or QFile(str(path)).moveToTrash():
                return None
            (aside := pack.folder / _ASIDE).mkdir(exist_ok=True)  # a USB stick or a share may have no trash
            return str(path.rename(packs.free_name(aside, path.stem, path.suffix)))

        was_there = path.exists()
        if place := self._do(removing):
            self._shell.notify(
                msg("There is no trash here, so {name} was moved to {place}.", name=path.name, place=place)
            )
        elif was_there:
            self._shell.notify(msg("{name} was moved to the trash.", name=path.name))

    def _open_as(self, path: Path) -> Document | None:
        return next((each for each in self._shell.workspace.documents if each.path == path), None)

    def _do(self, change: Callable[[], T]) -> T:
        return self._wait(deferred(change))

    def _wait(self, job: Job[T], cancellable: bool = False) -> T:
        try:
            return self._shell.wait_for(msg("Working…"), job, cancellable)
        except (OSError, UserError) as error:
            self._shell.prompts.tell(msg("The pack could not be changed.\n\n{cause}", cause=cause_of(error)))
            raise Cancelled from None
