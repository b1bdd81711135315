"""The Design menu's commands. Their dialogs and algorithms are imported when first used."""

from PySide6.QtCore import QObject

from editor.model.edits.regions import Region, no_cells
from editor.model.errors import UserError
from editor.model.level import WALL, Mask
from editor.model.messages import msg, plural
from editor.model.scene import Scene, Tint
from editor.ui.document.workspace import Workspace
from editor.ui.solve.solving import Solving


class Designing(QObject):
    def __init__(self, workspace: Workspace, solving: Solving) -> None:
        super().__init__(workspace)
        self._workspace, self._solving = workspace, solving
        add = workspace.actions.add
        add("generate", msg("Generate a level…"), self._generate)
        add("harder", msg("Make it harder…"), self._make_harder)
        add("tidy", msg("Tidy"), self._tidy)
        add("lock", msg("Lock or unlock the selected cells"), self._toggle_lock)
        add("unlock", msg("Unlock all cells"), lambda: self._lock(None))
        add("test_set", msg("Write a test set…"), self._write_test_set)
        workspace.level_changed.connect(self._refresh)

    @property
    def _locked(self) -> Mask:
        document = self._workspace.document
        return no_cells(document.level) if document.locked is None else document.locked

    def _generate(self) -> None:
        from editor.ui.design.generate import GenerateDialog

        self._workspace.settling.emit()
        self._workspace.open(GenerateDialog(self._workspace).taken().level, unsaved=True)
        self._solving.solve()

    def _make_harder(self) -> None:
        from editor.ui.design.generate import HarderDialog

        if self._workspace.is_finished():
            found = HarderDialog(self._workspace, self._workspace.level, self._locked).taken()
            self._workspace.edit(msg("Make it harder"), lambda _: found.level)
            self._solving.solve()

    def _tidy(self) -> None:
        from editor.design.tidy import tidy

        workspace = self._workspace
        if not workspace.is_finished():
            return
        try:
            tidied = workspace.wait_for(msg("Tidying…"), tidy(workspace.level, self._locked))
        except UserError as error:
            workspace.notify(error.message)
            return
        gone = workspace.level.count(WALL) - tidied.count(WALL)
        workspace.edit(msg("Tidy"), lambda _: tidied)
        removed = plural("Removed {n:,} wall that changed nothing.", "Removed {n:,} walls that changed nothing.", gone)
        workspace.notify(removed if gone else msg("There is nothing to remove: every wall that may go matters."))

    def _write_test_set(self) -> None:
        from editor.ui.code.testset import write_test_set

        write_test_set(self._workspace)

    def _toggle_lock(self) -> None:
        document, locked = self._workspace.document, self._locked.copy()
        cells = (document.selection or Region(*document.cursor, 1, 1)).slices
        locked[cells] = not locked[cells].all()
        self._workspace.select(None)
        self._lock(locked if locked.any() else None)
        if locked[cells].all():
            self._workspace.notify(msg("Locked. Make it harder and Tidy leave these cells alone."))

    def _lock(self, locked: Mask | None) -> None:
        self._workspace.document.locked = locked
        self._refresh()

    def _refresh(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        for key in ("harder", "tidy", "lock", "unlock"):
            workspace.actions[key].setVisible(document.puzzle.design is not None)
        workspace.actions["unlock"].setEnabled(document.locked is not None)
        if document.locked is None or document.locked.shape != document.level.grid.shape:
            workspace.overlays.drop("locks")
        else:
            workspace.overlays.put("locks", document.level, Scene((Tint("muted", document.locked, 0.35, "■"),)))
