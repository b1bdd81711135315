"""The Library panel: the bundled levels, and any folder of the user's as a level pack."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from natsort import natsorted, ns
from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from editor.engine.jobs import Job, Progress
from editor.files import disk
from editor.files.bundled import is_bundled, translated
from editor.files.disk import explain_os_error
from editor.language import show, tr
from editor.locations import bundled
from editor.model.level import Level
from editor.model.messages import msg, plural
from editor.paste import reader
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, button, chooser, column, label, row
from editor.ui.widgets.gallery import Entry, Gallery
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.pending import settled

_MOST_FILES = 10_000
_LISTING = Progress(msg("Reading…"))


class LibraryPanel(QWidget):
    def __init__(self, shell: Shell, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__()
        self._shell, self._open_files = shell, open_files
        self._paths: list[Path] = []
        self._listed: object = None
        self._puzzle = ""
        self._worker = Worker(self)
        self.source = chooser(tr("Level pack"), {})
        self.gallery = Gallery(shell.look, tr("Levels"))
        self.count = label(kind="small")
        self.forget = button(tr("Forget"), self._forget_folder, "compact")
        self.forget.setToolTip(tr("Take this folder off the list. Its files stay."))
        self.adding = button(tr("Add a folder…"), self._choose_folder, "compact")
        self.hiding = QCheckBox(tr("Hide the answers"))
        self.hiding.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hiding.toggled.connect(self.gallery.hide_answers)
        self.hiding.setChecked(shell.settings.get("hide_answers", False))
        self.hiding.toggled.connect(partial(shell.settings.set, "hide_answers"))
        footer = row(self.count, self.hiding)
        footer.setStretch(0, 1)
        self.setLayout(
            column(
                self.source, self.gallery, footer, row(self.adding, STRETCH, self.forget), margins=(12, 8), spacing=5
            )
        )
        self._fill_sources(shell.settings.get("pack", ""))
        self.source.currentIndexChanged.connect(self.refresh)
        self.gallery.clicked.connect(self._open)
        self.gallery.activated.connect(self._open)
        shell.workspace.level_changed.connect(self._follow_puzzle)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def add_folder(self, folder: Path) -> None:
        packs = dict.fromkeys((*self._shell.settings.paths("packs"), folder))
        self._shell.settings.set("packs", [str(pack) for pack in packs])
        self._fill_sources(str(folder))
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            pack, self._puzzle = self.source.currentData(), self._shell.level.puzzle
            self._shell.settings.set("pack", pack)
            self.forget.setVisible(bool(pack))
            if pack or not self._shell.document.puzzle.file:
                self._worker.start(
                    _listing(Path(pack) if pack else bundled("levels") / self._puzzle), self._show, self._fail
                )
            else:
                self._show([])
                self.count.setText(tr("No levels come with a puzzle of your own. Add the folder where you save yours."))

    def _follow_puzzle(self) -> None:
        if self._puzzle != self._shell.level.puzzle:
            self.refresh()

    def _show(self, listing: list[tuple[Path, int]]) -> None:
        self.count.setText(show(plural("{n:,} level", "{n:,} levels", len(listing))))
        if not listing:
            self.count.setText(tr("There are no .grid files in this folder."))
        if listing != self._listed:
            own = bool(self.source.currentData())
            self._listed, self._paths = listing, [path for path, _ in listing]
            self.gallery.show_entries([Entry(path.name, partial(_reading, path), own) for path in self._paths])

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, OSError):
            raise error
        self._show([])
        self.count.setText(tr("This folder cannot be read. {cause}", cause=explain_os_error(error)))

    def _open(self, index: QModelIndex) -> None:
        settled(self._open_files)([self._paths[index.row()]])
        self._shell.document.let_pass(self._shell.document.is_untouched_example)

    def _fill_sources(self, current: str) -> None:
        with QSignalBlocker(self.source):
            self.source.clear()
            self.source.addItem(tr("Gridwright's levels"), "")
            for pack in self._shell.settings.paths("packs"):
                self.source.addItem(pack.name or str(pack), str(pack))
            self.source.setCurrentIndex(max(0, self.source.findData(current)))

    def _choose_folder(self) -> None:
        self.add_folder(self._shell.prompts.folder(msg("Choose a folder of levels"), self._shell.settings.last_folder))

    def _forget_folder(self) -> None:
        settings = self._shell.settings
        settings.set("packs", [pack for pack in settings.items("packs", str) if pack != self.source.currentData()])
        self._fill_sources("")
        self.refresh()


def _reading(path: Path) -> Job[Level]:
    level = (yield from reader.reading(disk.read_bytes(path)))[0].level
    return translated(level) if is_bundled(path) else level


def _listing(folder: Path) -> Job[list[tuple[Path, int]]]:
    """Level files in a folder and below it, each with the time it was changed."""
    found: list[tuple[Path, int]] = []
    os.scandir(folder).close()  # raises, where walking would find an empty folder
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")] if len(found) < _MOST_FILES else []
        for name in names:
            yield _LISTING
            path = Path(parent, name)
            with suppress(OSError):  # gone since it was listed, or not ours to look at
                if path.suffix.lower() == ".grid" and not name.startswith(".") and path.is_file():
                    found.append((path, path.stat().st_mtime_ns))
    order = _lesson_order if is_bundled(folder) else str
    return natsorted(found, key=lambda each: order(each[0]), alg=ns.IGNORECASE)


def _lesson_order(path: Path) -> str:
    order = re.search(rb"(?m)^order = ([0-9]+)", path.read_bytes())
    return f"{int(order[1]) if order else 999_999} {path.name}"
