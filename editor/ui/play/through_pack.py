"""Playing a pack through: which of its levels this is, its mark, and the way to the next."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.engine.jobs import Job
from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.shell.commands import Command
from editor.ui.shell.packs import marks, pack_of, path_of
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import action_button, column, label, restyle, say
from editor.ui.widgets.jobs import Worker


def _listing(folder: Path) -> Job[tuple[str, list[Path]]]:
    from editor.files.packs import read_pack

    with suppress(OSError):
        pack = yield from read_pack(folder)
        return show(pack.title), pack.paths
    return "", []


class ThroughPack(QWidget):
    def __init__(self, shell: Shell, open_files: Callable[[list[Path]], None]) -> None:
        super().__init__()
        self._shell, self._open_files, self._worker = shell, open_files, Worker(self)
        self._title, self._paths = "", list[Path]()
        self._is_won = False
        self._action = shell.commands.add(Command.NEXT_LEVEL, msg("Next level"), self._go_on)
        self._action.setEnabled(False)
        self.next, self.place = action_button(self._action), label(kind="small")
        self.setLayout(column(self.next, self.place, spacing=3))

    def look_up(self) -> None:
        """When a game begins or ends."""
        self._worker.cancel()
        self._take(("", []))
        if self._shell.playing and (folder := pack_of(self._shell, self._shell.document)):
            self._worker.start(_listing(folder), self._take, patience=0.02)

    def present(self, is_won: bool) -> None:
        self._is_won, path = is_won, path_of(self._shell.document)
        number = self._paths.index(path) + 1 if path in self._paths and len(self._paths) > 1 else 0
        self._action.setEnabled(0 < number < len(self._paths))
        self.next.setVisible(self._action.isEnabled())
        restyle(self.next, "kind", "primary" if is_won else "")
        words = [tr("{pack}: level {number:,} of {count:,}", pack=self._title, number=number, count=len(self._paths))]
        if mark := number and marks(self._shell).get(self._shell.level.fingerprint):
            words.append(tr("★ best") if mark == "best" else tr("✓ solved"))
        say(self.place, " · ".join(words) if number else "")

    def _take(self, pack: tuple[str, list[Path]]) -> None:
        self._title, self._paths = pack
        self.present(self._is_won)

    def _go_on(self) -> None:
        """A level that cannot be opened or played says so, and is passed over."""
        shell, left = self._shell, self._shell.document
        later = self._paths[self._paths.index(path) + 1 :] if (path := path_of(left)) in self._paths else []
        shell.commands[Command.PLAY_MODE].trigger()
        for path in later:
            self._open_files([path])
            if shell.document is not left and shell.is_finished():
                break
        if shell.document is not left:
            shell.document.let_pass(shell.document.is_untouched_example)
            if left in shell.workspace.documents and not left.history.count():
                shell.workspace.remove(left)
        if not shell.playing:
            shell.commands[Command.PLAY_MODE].trigger()
