"""Each judge's code, kept in a file of its own in the settings folder, and written soon after every change."""

import hashlib
import json
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PySide6.QtCore import QObject, QTimer

from editor.files.disk import cause_of, write_safely
from editor.kit.search import check_shape
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.model.messages import msg
from editor.puzzles import FIRST, judge_named
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Worker, deferred
from editor.ui.widgets.settings import read_object

COMMAND = "command"  # in place of a language
_MOST_EARLIER, _MOST_FAILING = 10, 20


def digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


@dataclass
class Draft:
    code: str = ""
    language: str = ""  # empty to have it recognised
    command: str = ""
    folder: str = ""  # that the command is typed in
    file: str = ""  # that the code was opened from or saved to
    file_digest: str = ""  # of that file's text, when it was last read or written
    earlier: list[str] = field(default_factory=list)  # code that was replaced, the latest first
    failing: list[dict[str, Any]] = field(default_factory=list)  # the rows and rules of each board

    def set_aside(self, code: str) -> None:
        if code.strip():
            self.earlier = list(dict.fromkeys((code, *self.earlier)))[:_MOST_EARLIER]

    def failing_levels(self, judge: str) -> list[Level]:
        puzzle, levels = judge_named(judge)[0], []
        for board in self.failing:
            with suppress(LevelError, TypeError, KeyError, ValueError, AttributeError):  # from a damaged file
                check_shape(puzzle, level := Level(puzzle.id, board["rows"], board["rules"]))
                levels.append(level)
        return levels

    def add_failing(self, level: Level) -> None:
        if (board := {"rows": list(level.rows), "rules": dict(level.rules)}) not in self.failing:
            self.failing = [*self.failing, board][-_MOST_FAILING:]


class Drafts(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._worker = shell, Worker(self)
        self._all: dict[str, Draft] = {}
        self._stored: dict[str, dict[str, Any]] = {}  # as each file was last read or written
        self._writing, self._has_warned = threading.Lock(), False
        self._timer = QTimer(self, interval=300)
        self._timer.timeout.connect(self.write_soon)
        self._timer.start()

    def __getitem__(self, judge: str) -> Draft:
        if judge not in self._all:
            stored, blank = read_object(self._path(judge)), Draft()
            names = (each.name for each in fields(Draft))
            sound = {name: stored[name] for name in names if type(stored.get(name)) is type(getattr(blank, name))}
            draft = self._all[judge] = Draft(**sound) if stored else self._from_the_first_release(judge)
            draft.earlier = [code for code in draft.earlier if isinstance(code, str)]
            self._stored[judge] = asdict(draft)
        return self._all[judge]

    def write_soon(self) -> None:
        if not self._worker.busy and (changes := self._changes()):
            self._worker.start(deferred(partial(self._write, changes)), bool, self._warn)

    def write_now(self) -> None:
        with suppress(OSError):
            self._write(self._changes())

    def _changes(self) -> dict[str, dict[str, Any]]:
        return {judge: asdict(draft) for judge, draft in self._all.items() if vars(draft) != self._stored[judge]}

    def _write(self, changes: dict[str, dict[str, Any]]) -> None:
        with self._writing:
            for judge, values in changes.items():
                (path := self._path(judge)).parent.mkdir(parents=True, exist_ok=True)
                theirs = read_object(path)
                if not theirs and path.exists():
                    path.replace(path.with_suffix(".damaged"))
                # Another running copy has written it since.
                if isinstance(code := theirs.get("code"), str) and code not in (
                    self._stored[judge]["code"],
                    values["code"],
                ):
                    self._all[judge].set_aside(code)
                    values["earlier"] = list(self._all[judge].earlier)
                write_safely(path, json.dumps({"format": 1, **theirs, **values}, indent=1).encode())
                self._stored[judge] = values

    def _warn(self, error: Exception) -> None:
        if not isinstance(error, OSError):
            raise error
        self._timer.setInterval(5000)
        if not self._has_warned:
            self._has_warned = True
            self._shell.notify(
                msg("Your code cannot be kept for next time. Save it to a file. {cause}", cause=cause_of(error))
            )

    def _path(self, judge: str) -> Path:
        return self._shell.settings.folder / "code" / f"{quote(judge, safe='')}.json"

    def _from_the_first_release(self, judge: str) -> Draft:
        """It kept one program in the settings, for whichever of its judges."""
        if judge_named(judge)[0] not in FIRST:
            return Draft()
        old = {
            key: self._shell.settings.get(f"check_{key}", "") for key in ("kind", "code", "file", "command", "folder")
        }
        language, file = COMMAND * (old["kind"] == "command"), old["file"].strip().strip('"') * (old["kind"] == "file")
        return Draft(old["code"], language, old["command"], old["folder"], file)
