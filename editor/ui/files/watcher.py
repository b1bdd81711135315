"""Notices when another program changes or deletes an open file.

It polls, off the GUI thread: change notifications miss network drives, and lose a file that is saved by renaming.
"""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from editor.engine.jobs import Job, Progress
from editor.files import disk, level_file
from editor.files.decoding import decode
from editor.files.disk import cause_of
from editor.language import tr
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg
from editor.ui.document.document import Document
from editor.ui.document.workspace import PerDocument
from editor.ui.files.on_disk import OnDisk, digest, digest_on_disk
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, Worker, deferred
from editor.ui.widgets.prompts import Role

_LOOKING = Progress(msg("Reading…"))
_Known = tuple[Document, Path, str | None]


class Watcher(QObject):
    def __init__(self, shell: Shell, on_disk: PerDocument[OnDisk]) -> None:
        super().__init__(shell)
        self._shell, self._on_disk = shell, on_disk
        self._worker = Worker(self)
        self._seen: dict[Path, tuple[object, str | None]] = {}  # by path: its stamp, and its digest then
        self._asking = False
        self.timer = QTimer(self, interval=1000)
        self.timer.timeout.connect(self.look)
        self.timer.start()

    def look(self) -> None:
        known = [
            (each, each.path, self._on_disk[each].digest)
            for each in self._shell.workspace.documents
            if each.path is not None
        ]
        if known and not self._worker.busy and not self._asking:
            self._worker.start(self._find_change(known), self._deal_with)

    def _find_change(self, known: list[_Known]) -> Job[tuple[_Known, str | None] | None]:
        for each in known:
            yield _LOOKING
            with suppress(OSError):  # unreadable for now
                if (found := self._digest(each[1])) != each[2]:
                    return each, found
        return None

    def _digest(self, path: Path) -> str | None:
        try:
            status = path.stat()
        except FileNotFoundError:
            return None
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if self._seen.get(path, (None,))[0] != stamp:
            self._seen[path] = (stamp, digest_on_disk(path))
        return self._seen[path][1]

    def _deal_with(self, change: tuple[_Known, str | None] | None) -> None:
        if change is None or self._shell.occupied:
            return
        (document, path, stored), found = change
        if document not in self._shell.workspace.documents or (document.path, self._on_disk[document].digest) != (
            path,
            stored,
        ):
            return
        self._asking = True
        try:
            with suppress(Cancelled):
                if found is None:
                    self._keep(document, None)
                    self._shell.notify(
                        msg("{name} was deleted or moved. The level is still here: save it to keep it.", name=path.name)
                    )
                else:
                    self._ask(document, path, found)
        finally:
            self._asking = False

    def _ask(self, document: Document, path: Path, found: str) -> None:
        shell = self._shell
        try:
            theirs, found = shell.wait_for(_LOOKING.message, deferred(partial(_read, path)))
        except (OSError, LevelError) as error:
            self._keep(document, found, disputed=True)
            shell.prompts.tell(
                msg(
                    "Another program changed {name}, and it cannot be read now.\n\n{cause}\n\n"
                    "Your version is still here.",
                    name=path.name,
                    cause=cause_of(error),
                )
            )
            return
        if theirs == document.committed:  # only its comments or spacing changed
            document.adopt_source(theirs.source)
            self._take(document, path, found)
            return
        shell.workspace.activate(document)
        choice = shell.prompts.ask(
            msg("Another program changed {name}.", name=path.name),
            {
                "theirs": (msg("Load its version"), Role.AcceptRole),
                "both": (msg("Keep both"), Role.ActionRole),
                "mine": (msg("Keep mine"), Role.RejectRole),
            },
        )
        if choice == "mine":
            self._keep(document, found, disputed=True)
            return
        if choice == "both":
            shell.workspace.open(document.committed, unsaved=True)
        document.load(tr("Load the changed file"), theirs)
        self._take(document, path, found)

    def _keep(self, document: Document, found: str | None, disputed: bool = False) -> None:
        self._on_disk[document] = OnDisk(found, disputed)
        document.mark_unsaved()

    def _take(self, document: Document, path: Path, found: str) -> None:
        self._on_disk[document] = OnDisk(found)
        document.mark_stored(path)


def _read(path: Path) -> tuple[Level, str]:
    data = disk.read_bytes(path)
    return level_file.loads(decode(data).text), digest(data)
