"""Cut, copy and paste: cells within Gridwright, and boards as text to and from anywhere."""

from functools import partial

import numpy as np
from PySide6.QtCore import QByteArray, QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from editor.files import writers
from editor.model.edits import painting
from editor.model.edits.regions import whole
from editor.model.errors import LevelError
from editor.model.level import Grid
from editor.model.messages import joined, msg
from editor.paste.reader import read
from editor.ui.document.workspace import Workspace
from editor.ui.edit.editing import Editing
from editor.ui.files.opening import Opening, contents
from editor.ui.widgets.jobs import deferred

# The puzzle's id, then the rows, a line each.
CELLS_TYPE = "application/x-gridwright-cells"


class Clipboard(QObject):
    def __init__(self, workspace: Workspace, editing: Editing, opening: Opening) -> None:
        super().__init__(workspace)
        self._workspace, self._editing, self._opening = workspace, editing, opening
        actions = workspace.actions
        actions.add("cut", msg("Cut"), self._cut)
        actions.add("copy", msg("Copy"), self._copy)
        actions.add("paste", msg("Paste"), self._paste)
        forms = [actions.add(f"copy_{key}", name, partial(self._copy_as, key)) for key, name in writers.FORMS.items()]
        actions.add_menu("copy_as", msg("Copy as"), forms)
        workspace.selection_changed.connect(self._refresh)
        workspace.mode_changed.connect(self._refresh)

    def _copy(self) -> None:
        self._workspace.settling.emit()
        level = self._workspace.level
        region = self._workspace.document.selection or whole(level)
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
            self._opening.take(*contents(data))

    def _paste_cells(self, puzzle_id: str, block: Grid) -> None:
        workspace, document = self._workspace, self._workspace.document
        if workspace.playing:
            workspace.notify(msg("Switch to Edit to paste cells."))
            return
        workspace.settling.emit()
        known = np.isin(block, list(document.puzzle.symbols.encode())).all()
        if (puzzle_id != document.level.puzzle or not known) and not painting.terrain(block).all():
            block = painting.walls_only(block)
            workspace.notify(msg("These cells come from another puzzle, so only their walls were pasted."))
        beneath = painting.making_way_for(document.puzzle, document.level, block)
        self._editing.lay(msg("Paste"), beneath, block, document.cursor)

    def _copy_as(self, form: str) -> None:
        workspace = self._workspace
        workspace.settling.emit()
        try:
            written = workspace.wait_for(msg("Copying…"), deferred(partial(writers.write, workspace.level, form, read)))
        except LevelError as error:
            workspace.notify(error.message)
            return
        QGuiApplication.clipboard().setText(written.text)
        workspace.notify(joined((msg("Copied."), *written.losses)))

    def _refresh(self) -> None:
        workspace = self._workspace
        workspace.actions["cut"].setEnabled(workspace.document.selection is not None and not workspace.playing)


def _read_cells(data: bytes) -> tuple[str, Grid] | None:
    puzzle, *rows = data.split(b"\n")
    if not rows or not rows[0] or len(set(map(len, rows))) != 1:
        return None
    return puzzle.decode(errors="replace"), np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
