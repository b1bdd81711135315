"""Cut, copy and paste: cells within Gridwright, and boards as text to and from anywhere."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from editor.files import writers
from editor.model.arrays import np
from editor.model.edits import painting
from editor.model.edits.regions import whole
from editor.model.errors import LevelError
from editor.model.level import Codes
from editor.model.messages import msg
from editor.paste.reader import read
from editor.ui.edit.editing import Editing
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import deferred
from editor.ui.widgets.mime import contents

# The puzzle's id, then the rows, a line each.
CELLS_TYPE = "application/x-gridwright-cells"


class Clipboard(QObject):
    def __init__(self, shell: Shell, editing: Editing, open_pasted: Callable[[list[Path], str], None]) -> None:
        super().__init__(shell)
        self._shell, self._editing, self._open_pasted = shell, editing, open_pasted
        commands = shell.commands
        commands.add(Command.CUT, msg("Cut"), self._cut)
        commands.add(Command.COPY, msg("Copy"), self._copy)
        commands.add(Command.PASTE, msg("Paste"), self._paste)
        forms = [
            (partial(commands.add, Command.COPY_JUDGE) if key == "judge" else commands.make)(
                name, partial(self._copy_as, key)
            )
            for key, name in writers.FORMS.items()
        ]
        commands.add_menu(Command.COPY_AS, msg("Copy as"), forms)
        shell.workspace.selection_changed.connect(self._refresh)
        shell.mode.changed.connect(self._refresh)

    def _copy(self) -> None:
        level = self._shell.level
        region = self._shell.document.selection or whole(level)
        text = "\n".join(row[region.slices[1]] for row in level.rows[region.slices[0]])
        data = QMimeData()
        data.setText(text + "\n")
        data.setData(CELLS_TYPE, QByteArray(f"{level.puzzle}\n{text}".encode()))
        QGuiApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._editing.delete(msg("Cut"))

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        cells = _read_cells(bytes(data.data(CELLS_TYPE).data())) if data is not None else None
        if cells is not None:
            self._paste_cells(*cells)
        else:
            self._open_pasted(*contents(data))

    def _paste_cells(self, puzzle_id: str, block: Codes) -> None:
        shell, document = self._shell, self._shell.document
        if shell.playing:
            shell.notify(msg("Switch to Draw to paste cells."))
            return
        known = np.isin(block, list(document.puzzle.symbols.encode())).all()
        if (puzzle_id != document.level.puzzle or not known) and not painting.terrain(block).all():
            block = painting.walls_only(block)
            shell.notify(msg("These cells come from another puzzle, so only their walls were pasted."))
        beneath = painting.making_way_for(document.puzzle, document.level, block)
        corner = document.selection[:2] if document.selection and not document.pointer else document.cursor
        self._editing.lay(msg("Paste"), beneath, block, corner)

    def _copy_as(self, form: str) -> None:
        shell = self._shell
        try:
            written = shell.wait_for(msg("Copying…"), deferred(partial(writers.write, shell.level, form, read)))
        except LevelError as error:
            shell.notify(error.message)
            return
        shell.copy_text(written.text, *written.losses)

    def _refresh(self) -> None:
        shell = self._shell
        shell.commands[Command.CUT].setEnabled(shell.document.selection is not None and not shell.playing)


def _read_cells(data: bytes) -> tuple[str, Codes] | None:
    puzzle, *rows = data.split(b"\n")
    if not rows or not rows[0] or len(set(map(len, rows))) != 1:
        return None
    return puzzle.decode(errors="replace"), np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
