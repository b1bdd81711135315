"""The Design menu's commands. Their dialogs and algorithms are imported when first used."""

from dataclasses import replace

from PySide6.QtCore import QObject

from editor.model.errors import UserError
from editor.model.messages import msg
from editor.model.scene import Scene, Tint
from editor.ui.shell.commands import Command
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.shell import Shell

_LOCKED = msg("Locked. Make it harder and Tidy leave these cells alone.")


class Designing(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        add = shell.commands.add
        add(Command.GENERATE, msg("Generate a level…"), self._generate)
        add(Command.HARDER, msg("Make it harder…"), self._make_harder)
        add(Command.TIDY, msg("Tidy"), self._tidy)
        add(Command.LOCK, msg("Lock or unlock the selected cells"), self._toggle_lock)
        add(Command.UNLOCK, msg("Unlock all cells"), self._unlock)
        shell.workspace.level_changed.connect(self._refresh)

    def _generate(self) -> None:
        from editor.ui.design.generate import GenerateDialog

        self._shell.workspace.open(GenerateDialog(self._shell).taken().level, unsaved=True)
        self._shell.commands[Command.SOLVE].trigger()

    def _make_harder(self) -> None:
        from editor.ui.design.generate import HarderDialog

        if self._shell.is_finished():
            found = HarderDialog(self._shell, self._shell.level, self._shell.level.locked).taken()
            self._shell.edit(msg("Make it harder"), lambda _: found.level)
            self._shell.commands[Command.SOLVE].trigger()

    def _tidy(self) -> None:
        from editor.design.tidy import tidy
        from editor.design.tweaks import tweak_of

        shell = self._shell
        if not shell.is_finished():
            return
        try:
            tidied = shell.wait_for(msg("Tidying…"), tidy(shell.level, self._shell.level.locked))
        except UserError as error:
            shell.notify(error.message)
            return
        tweak = tweak_of(shell.document.puzzle)
        gone = int(tweak.filled(shell.level).sum() - tweak.filled(tidied).sum())
        shell.edit(msg("Tidy"), lambda _: tidied)
        shell.notify(tweak.tidied(gone))

    def _toggle_lock(self) -> None:
        cells, locked = self._shell.target().slices, self._shell.level.locked.copy()
        locked[cells] = locking = not locked[cells].all()
        self._shell.document.select(None)
        self._shell.edit(msg("Lock cells") if locking else msg("Unlock cells"), lambda level: level.with_locks(locked))
        if locking:
            self._shell.notify(_LOCKED)

    def _unlock(self) -> None:
        self._shell.edit(msg("Unlock cells"), lambda level: replace(level, locks=()))

    def _refresh(self) -> None:
        shell, level = self._shell, self._shell.level
        shell.commands[Command.UNLOCK].setEnabled(bool(level.locks))
        if level.locks:
            scene = Scene((Tint("accent", level.locked, 0.25, "⊘"),))
            shell.overlays.put(Overlay.LOCKS, level, scene, about=lambda cell: _LOCKED if level.locked[cell] else None)
        else:
            shell.overlays.drop(Overlay.LOCKS)
