"""Playing a pack through: which of its levels this is, its mark, and the way to the next."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.engine.jobs import Job
from editor.files.disk import read_bytes
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.puzzles import puzzle_of
from editor.ui.shell.commands import Command
from editor.ui.shell.packs import Place, marks, pack_of, place_of
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import action_button, column, label, restyle, say
from editor.ui.widgets.jobs import Worker


def _listing(folder: Path, known: dict[tuple[Path, int], list[int]]) -> Job[tuple[str, list[Place]]]:
    """The levels with something to play. `known` remembers which of a file's those are, by when it was written."""
    from editor.files.packs import read_pack
    from editor.paste import reader

    with suppress(OSError):
        pack, places = (yield from read_pack(folder)), list[Place]()
        for path in pack.paths:
            playable = [0]
            with suppress(OSError, UserError):
                if (stamp := (path, path.stat().st_mtime_ns)) not in known:
                    boards = yield from reader.reading(read_bytes(path))
                    known[stamp] = [number for number, each in enumerate(boards) if puzzle_of(each.level).has_plan]
                playable = known[stamp]
            places += [(path, board) for board in playable]
        return show(pack.title), places
    return "", []


class ThroughPack(QWidget):
    def __init__(self, shell: Shell, open_files: Callable[[list[Path], int], None]) -> None:
        super().__init__()
        self._shell, self._open_files, self._worker = shell, open_files, Worker(self)
        self._title, self._places = "", list[Place]()
        self._known: dict[tuple[Path, int], list[int]] = {}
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
            self._worker.start(_listing(folder, self._known), self._take, patience=0.02)

    def present(self, is_won: bool) -> None:
        self._is_won, place = is_won, place_of(self._shell.document)
        number = self._places.index(place) + 1 if place in self._places and len(self._places) > 1 else 0
        self._action.setEnabled(0 < number < len(self._places))
        self.next.setVisible(self._action.isEnabled())
        restyle(self.next, "kind", "primary" if is_won else "")
        words = [tr("{pack}: level {number:,} of {count:,}", pack=self._title, number=number, count=len(self._places))]
        if mark := number and marks(self._shell).get(self._shell.level.fingerprint):
            words.append(tr("★ best") if mark == "best" else tr("✓ solved"))
        say(self.place, " · ".join(words) if number else "")

    def _take(self, pack: tuple[str, list[Place]]) -> None:
        self._title, self._places = pack
        self.present(self._is_won)

    def _go_on(self) -> None:
        """A level that cannot be opened or played says so, and is passed over."""
        shell, left = self._shell, self._shell.document
        later = self._places[self._places.index(place) + 1 :] if (place := place_of(left)) in self._places else []
        shell.commands[Command.PLAY_MODE].trigger()
        for path, board in later:
            self._open_files([path], board)
            if shell.document is not left and shell.document.puzzle.has_plan and shell.is_finished():
                break
        if shell.document is not left:
            shell.document.let_pass(shell.document.is_untouched_example)
            if left in shell.workspace.documents and not left.history.count():
                shell.workspace.remove(left)
        if not shell.playing:
            shell.commands[Command.PLAY_MODE].trigger()
