"""The Design menu's commands. Their dialogs and algorithms are imported when first used."""

from PySide6.QtCore import QObject

from editor.model.edits.regions import Region, no_cells
from editor.model.errors import UserError
from editor.model.level import WALL, Mask
from editor.model.messages import msg, plural
from editor.model.scene import Scene, Tint
from editor.ui.shell.commands import Command
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.shell import Shell


class Designing(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        add = shell.commands.add
        add(Command.GENERATE, msg("Generate a level…"), self._generate)
        add(Command.HARDER, msg("Make it harder…"), self._make_harder)
        add(Command.TIDY, msg("Tidy"), self._tidy)
        add(Command.LOCK, msg("Lock or unlock the selected cells"), self._toggle_lock)
        add(Command.UNLOCK, msg("Unlock all cells"), lambda: shell.document.lock(None))
        shell.workspace.level_changed.connect(self._refresh)

    @property
    def _locked(self) -> Mask:
        document = self._shell.document
        return no_cells(document.level) if document.locked is None else document.locked

    def _generate(self) -> None:
        from editor.ui.design.generate import GenerateDialog

        self._shell.workspace.open(GenerateDialog(self._shell).taken().level, unsaved=True)
        self._shell.commands[Command.SOLVE].trigger()

    def _make_harder(self) -> None:
        from editor.ui.design.generate import HarderDialog

        if self._shell.is_finished():
            found = HarderDialog(self._shell, self._shell.level, self._locked).taken()
            self._shell.edit(msg("Make it harder"), lambda _: found.level)
            self._shell.commands[Command.SOLVE].trigger()

    def _tidy(self) -> None:
        from editor.design.tidy import tidy

        shell = self._shell
        if not shell.is_finished():
            return
        try:
            tidied = shell.wait_for(msg("Tidying…"), tidy(shell.level, self._locked))
        except UserError as error:
            shell.notify(error.message)
            return
        gone = shell.level.count(WALL) - tidied.count(WALL)
        shell.edit(msg("Tidy"), lambda _: tidied)
        removed = plural("Removed {n:,} wall that changed nothing.", "Removed {n:,} walls that changed nothing.", gone)
        shell.notify(removed if gone else msg("There is nothing to remove: every wall that may go matters."))

    def _toggle_lock(self) -> None:
        document, locked = self._shell.document, self._locked.copy()
        cells = (document.selection or Region(*document.cursor, 1, 1)).slices
        locked[cells] = not locked[cells].all()
        self._shell.document.select(None)
        document.lock(locked if locked.any() else None)
        if locked[cells].all():
            self._shell.notify(msg("Locked. Make it harder and Tidy leave these cells alone."))

    def _refresh(self) -> None:
        shell, document = self._shell, self._shell.document
        for key in (Command.HARDER, Command.TIDY, Command.LOCK, Command.UNLOCK):
            shell.commands[key].setVisible(document.puzzle.design is not None)
        shell.commands[Command.UNLOCK].setEnabled(document.locked is not None)
        if document.locked is None or document.locked.shape != document.level.grid.shape:
            shell.overlays.drop(Overlay.LOCKS)
        else:
            shell.overlays.put(Overlay.LOCKS, document.level, Scene((Tint("muted", document.locked, 0.35, "■"),)))
