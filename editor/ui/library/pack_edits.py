"""Changes to a pack, made on the disk at once. Each raises Cancelled unless it went through."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QFile

from editor.engine.jobs import Job, finish
from editor.files import packs
from editor.files.disk import cause_of, identity
from editor.files.packs import Pack
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import joined, msg
from editor.ui.document.document import Document, Origin
from editor.ui.library import survey
from editor.ui.library.retitling import retitle
from editor.ui.library.survey import LibraryRow
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, deferred

T = TypeVar("T")
_ASIDE = ".removed"


class PackEdits:
    def __init__(self, shell: Shell, save: Callable[[Document, Path], None], close: Callable[[Document], None]) -> None:
        self._shell, self._save, self._close = shell, save, close

    def make(self, folder: Path, title: str, levels: Sequence[Level] = ()) -> None:
        self._do(lambda: packs.write_pack(folder, title, levels))

    def retitle(self, pack: Pack) -> None:
        title = self._shell.prompts.text(msg("Rename the pack"), show(pack.title))
        self._do(lambda: packs.write_index(pack.folder, title=title))

    def reorder(self, pack: Pack, order: packs.Reordering) -> None:
        self._do(lambda: packs.write_index(pack.folder, order))

    def sort(self, pack: Pack) -> None:
        now = self._wait(packs.read_pack(pack.folder))
        self.reorder(pack, packs.in_order(self._wait(survey.by_difficulty(now), cancellable=True)))

    def add(self, pack: Pack, document: Document) -> Path | None:
        """Its tab goes on with the pack's file, so that the pack never holds an old copy."""
        before, stem = document.path, document.file_stem
        if before and not document.needs_name and self._do(lambda: identity(before) in map(identity, pack.paths)):
            self._shell.notify(msg("This level is in the pack already. Save keeps your changes to it."))
            return None
        self._save(document, path := self._do(lambda: packs.place_for(pack.folder, stem)))
        self.reorder(pack, packs.beside(path.name, None))
        words = [msg("This tab is now the pack's level, {name}.", name=path.name)]
        words += [msg("{file} stays as it was last saved.", file=str(before))] * bool(before)
        self._shell.notify(joined(words))
        return path

    def duplicate(self, pack: Pack, row: LibraryRow) -> None:
        level = self._wait(survey.reading(row))
        copy = replace(level, title=tr("{title} (copy)", title=level.title or row.path.stem))
        self._do(lambda: packs.add_level(pack.folder, copy, row.path.stem, after=row.name))

    def rename(self, pack: Pack, row: LibraryRow) -> None:
        """Its title, which is what lists and exports show. The file keeps its name."""
        document, level = self._shell.workspace.document_at(row.path), self._wait(survey.reading(row))
        title = self._shell.prompts.text(msg("Rename the level"), (document.level if document else level).title)
        if document is None or document.path is None:
            self._do(lambda: retitle(row.path, row.number, title))
            if copy := self._shell.workspace.document_from(Origin(row.path, row.number)):
                had_edits = copy.modified
                copy.apply(tr("Rename the level"), replace(copy.committed, title=title))
                if not had_edits:
                    copy.history.setClean()
            return
        had_edits = document.modified
        document.apply(tr("Rename the level"), replace(document.committed, title=title))
        if had_edits:
            self._shell.notify(msg("It is renamed in its tab, which has unsaved edits."))
        else:
            self._save(document, document.path)

    def remove(self, pack: Pack, row: LibraryRow) -> None:
        path = row.path
        if (boards := self._do(partial(_boards_in, path))) > 1:
            question = msg("{name} holds {count:,} levels, and they would all go.", name=path.name, count=boards)
            self._shell.prompts.confirm(question, msg("Move to the trash"))
        if document := self._shell.workspace.document_at(path):
            self._close(document)

        def removing() -> str | None:
            packs.write_index(pack.folder, lambda names: [name for name in names if name != row.name])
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

    def _do(self, change: Callable[[], T]) -> T:
        return self._wait(deferred(change))

    def _wait(self, job: Job[T], cancellable: bool = False) -> T:
        try:
            return self._shell.wait_for(msg("Working…"), job, cancellable)
        except (OSError, UserError) as error:
            self._shell.prompts.tell(msg("The pack could not be changed.\n\n{cause}", cause=cause_of(error)))
            raise Cancelled from None


def _boards_in(path: Path) -> int:
    with suppress(OSError, UserError):
        return len(finish(survey.levels_in(path)))
    return 0
