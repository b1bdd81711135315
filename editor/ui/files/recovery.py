"""Recovery copies of unsaved levels.

Each running copy of the program has a folder of its own, and holds a lock on it. A folder whose lock
can be taken was left by a crash. `N.grid` is an ordinary level file; `N.json` says which file it belongs to.
"""

import itertools
import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from editor.engine.jobs import Job, Progress, finish
from editor.files import disk
from editor.files.disk import cause_of, read_bytes
from editor.files.level_file import FORMAT
from editor.files.saving import save_level
from editor.language import show, tr
from editor.locations import data_folder
from editor.model.errors import LevelError, UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.paste.reader import read
from editor.puzzles import BUNDLED, puzzle_of
from editor.ui.document.document import name_of
from editor.ui.document.workspace import PerDocument
from editor.ui.files.on_disk import OnDisk
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.prompts import Role
from editor.ui.widgets.stored import read_object

_DELAY_MS = 400
_LARGE_BOARD, _IN_MID_STROKE_MS = 512 * 512, 2000  # writing such a board slows the brush
_WORKING = Progress(msg("Looking after unsaved work…"))


class RecoveryCopy(NamedTuple):
    level: Level
    path: Path | None  # the file that it was an edit of
    stored: str | None  # that file's digest at the time

    @property
    def name(self) -> str:
        kind = f"{show(puzzle_of(self.level).name)}, {self.level.height} × {self.level.width}"
        return f"{name_of(self.level, self.path)} ({kind})"


def _lock_for(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone, however long that lives
    return lock


def _take_over(lock: QLockFile) -> bool:
    """Whether its owner is gone, whatever the file says: it may be empty or damaged, or name a process id in new use.

    A living owner also holds the system's own lock on the file, and Qt removes no file that is held so.
    """
    if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
        return True
    name = lock.fileName()
    return Path(name).is_dir() or not os.access(name, os.W_OK)  # no running copy makes such a lock


def _may_open_later(file: Path) -> bool:
    """A sound copy is refused while its puzzle's file is missing, faulty or changed, or the disk cannot be read."""
    import tomllib

    try:
        values = tomllib.loads(read_bytes(file).decode())
    except OSError:
        return True
    except (ValueError, RecursionError):
        return False
    is_whole = all(isinstance(values.get(key), str) for key in ("puzzle", "grid"))
    return is_whole and (values.get("format") not in range(1, FORMAT + 1) or values["puzzle"] not in BUNDLED)


class Recovery(QObject):
    def __init__(self, shell: Shell, on_disk: PerDocument[OnDisk]) -> None:
        super().__init__(shell)
        self._shell, self._on_disk = shell, on_disk
        self._root = data_folder() / "recovery"
        self._folder = self._root / os.urandom(8).hex()
        self._lock = _lock_for(self._folder)
        self._numbers = PerDocument(shell.workspace, itertools.count(1).__next__)
        self._written: dict[int, RecoveryCopy] = {}
        self._warned: set[int] = set()
        self._worker = Worker(self)
        # Not restarted by further edits, so that a long stroke is kept too.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        for signal in (shell.workspace.edited, shell.workspace.tabs_changed):
            signal.connect(self._schedule)
        self._is_waiting = False  # for a puzzle
        shell.workspace.rules_changed.connect(lambda: QTimer.singleShot(0, self, self._offer_again))

    def offer(self) -> None:
        """Offer what crashed copies of the program left behind."""
        locks = {folder: _lock_for(folder) for folder in self._folders() if folder != self._folder}
        abandoned = [folder for folder, lock in locks.items() if _take_over(lock)]
        try:
            if abandoned:
                self._offer(abandoned)
        finally:
            for folder in abandoned:
                locks[folder].unlock()

    def _offer_again(self) -> None:
        if self._is_waiting:
            self._shell.when_free(self.offer)

    def write_now(self) -> None:
        """Once every job has ended."""
        for failure in finish(self._bring_up_to_date(self._wanted())).values():
            if sys.stderr is not None:
                print(show(failure), file=sys.stderr)

    def discard(self) -> None:
        """At a clean exit, once every job has ended."""
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.unlock()

    def _folders(self) -> list[Path]:
        try:
            return sorted(path for path in self._root.iterdir() if path.is_dir() and path.name != "damaged")
        except OSError:
            return []

    def _offer(self, folders: list[Path]) -> None:
        shell = self._shell
        copies, damaged, waiting = shell.wait_for(_WORKING.message, self._read(folders), cancellable=False)
        self._is_waiting = bool(waiting)
        if damaged:
            shell.prompts.tell(
                msg("A recovery copy could not be read. It is kept in {folder}", folder=str(self._root / "damaged"))
            )
        for cause in list(waiting.values())[:1]:
            shell.notify(msg("Some unsaved work is kept until its puzzle is back. {cause}", cause=cause))
        if copies:
            names = "\n".join(f"• {copy.name}" for copy in copies[:12]) + ("\n…" if len(copies) > 12 else "")
            choice = shell.prompts.ask(
                msg("Gridwright did not close properly. This unsaved work was kept:\n\n{names}", names=names),
                {
                    "restore": (msg("Restore"), Role.AcceptRole),
                    "discard": (msg("Discard"), Role.DestructiveRole),
                    "later": (msg("Ask next time"), Role.RejectRole),
                },
            )
            if choice == "later" or (choice == "restore" and not self._restore(copies)):
                return
        for folder in folders:
            kept = {file for file in (*damaged, *waiting) if file.parent == folder and file.exists()}
            if not kept:
                shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                for file in set(folder.glob("*.grid")) - kept:
                    file.unlink()

    def _restore(self, copies: list[RecoveryCopy]) -> bool:
        """Whether the old copies may go, which they may once new ones are on disk."""
        shell = self._shell
        for copy in copies:
            reopened = shell.workspace.document_at(copy.path) if copy.path else None
            document = shell.workspace.open(copy.level, unsaved=True)
            if reopened is None or not reopened.modified:
                self._on_disk[document] = OnDisk(copy.stored)
                document.belong_to(copy.path)
                if reopened is not None:
                    shell.workspace.remove(reopened)
        self._timer.stop()
        failures = shell.wait_for(_WORKING.message, self._bring_up_to_date(self._wanted()), cancellable=False)
        self._warn(failures)
        return not failures

    def _read(self, folders: list[Path]) -> Job[tuple[list[RecoveryCopy], list[Path], dict[Path, Message]]]:
        """The sound copies, the damaged ones, and those that wait for their puzzle."""
        copies, damaged, waiting = [], [], {}
        for file in (file for folder in folders for file in sorted(folder.glob("*.grid"))):
            yield _WORKING
            about = read_object(file.with_suffix(".json"))
            name, stored = about.get("path"), about.get("stored")
            path = Path(name) if isinstance(name, str) and "\0" not in name else None
            try:
                copies.append(
                    RecoveryCopy(read(read_bytes(file))[0].level, path, stored if isinstance(stored, str) else None)
                )
            except (OSError, LevelError) as error:
                if _may_open_later(file):
                    waiting[file] = error.cause if isinstance(error, LevelError) else cause_of(error)
                    continue
                damaged.append(file)
                with suppress(OSError):
                    (self._root / "damaged").mkdir(exist_ok=True)
                    file.replace(self._root / "damaged" / f"{file.parent.name}-{file.name}")
        return copies, damaged, waiting

    def _schedule(self) -> None:
        document = self._shell.document
        would_stutter = document.level is not document.committed and document.level.size > _LARGE_BOARD // (
            8 if document.level.layers else 1
        )
        delay = _IN_MID_STROKE_MS if would_stutter else _DELAY_MS
        if not self._timer.isActive() or self._timer.remainingTime() > delay:
            self._timer.start(delay)

    def _wanted(self) -> dict[int, RecoveryCopy]:
        wanted = {}
        for document in self._shell.workspace.documents:
            if document.modified or document.level is not document.committed:
                stored, disputed = self._on_disk[document]
                path = None if document.needs_name else document.path
                wanted[self._numbers[document]] = RecoveryCopy(document.level, path, "" if disputed else stored)
        return wanted

    def _write(self) -> None:
        if self._worker.busy:
            self._schedule()
        elif (wanted := self._wanted()) != self._written:
            self._worker.start(self._bring_up_to_date(wanted), self._warn)

    def _bring_up_to_date(self, wanted: dict[int, RecoveryCopy]) -> Job[dict[int, Message]]:
        """Each copy stands alone. Returns what to say of those that could not be written."""
        failures = {}
        for number, copy in wanted.items():
            yield _WORKING
            try:
                self._keep(number, copy)
            except Exception as error:  # even a fault of ours in one level must not cost the others their copies
                cause = cause_of(error) if isinstance(error, OSError | UserError) else verbatim(repr(error))
                name = name_of(copy.level, copy.path)
                failures[number] = msg(
                    "No recovery copy of {name} can be kept, so save it often. {cause}", name=name, cause=cause
                )
        for number in set(self._written) - set(wanted):
            with suppress(OSError):
                for suffix in ("grid", "json"):
                    (self._folder / f"{number}.{suffix}").unlink(missing_ok=True)
                del self._written[number]
        return failures

    def _keep(self, number: int, copy: RecoveryCopy) -> None:
        self._root.mkdir(parents=True, exist_ok=True)
        # Locked before it exists, so that another copy of the program never sees it unlocked.
        if not self._lock.isLocked() and not self._lock.tryLock(0):
            raise OSError(tr("The folder could not be locked."))
        self._folder.mkdir(exist_ok=True)
        old = self._written.get(number)
        if old is None or old[1:] != copy[1:]:
            about = {"path": copy.path and str(copy.path), "stored": copy.stored}
            disk.write_safely(self._folder / f"{number}.json", json.dumps(about).encode())
        if old != copy:
            save_level(copy.level, self._folder / f"{number}.grid")
            self._written[number] = copy

    def _warn(self, failures: dict[int, Message]) -> None:
        """Once for each tab, until its copy has been written again."""
        if new := [failure for number, failure in failures.items() if number not in self._warned]:
            self._shell.notify(joined(new))
        self._warned = set(failures)
