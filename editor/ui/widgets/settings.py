"""The user's settings: one JSON object. Whatever is missing, damaged or of the wrong type reads as its default."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QStandardPaths

from editor.locations import settings_folder, usable_folder
from editor.ui.widgets.stored import Values, change_object, read_object

T = TypeVar("T", str, int, bool)
_ListChange = tuple[str, Callable[[object], list[str]]]
_SHARED = ("packs", "recent", "played_solved", "played_best")  # the rest stay as this window has them


def _listed(value: object, kind: type[Any]) -> list[Any]:
    return [each for each in value if isinstance(each, kind)] if isinstance(value, list) else []


class Settings:
    def __init__(self) -> None:
        self.folder = settings_folder()
        self._path = self.folder / "settings.json"
        self._values = read_object(self._path)
        # Not yet written.
        self._set: Values = {}
        self._list_changes: list[_ListChange] = []
        self._guard, self._writing = threading.Lock(), threading.Lock()

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def items(self, key: str, kind: type[Any]) -> list[Any]:
        return _listed(self._values.get(key), kind)

    def paths(self, key: str) -> list[Path]:
        return [Path(name) for name in self.items(key, str) if "\0" not in name]

    @property
    def last_folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return usable_folder(self.get("folder", ""), documents)

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) != value:
            with self._guard:
                self._values[key] = self._set[key] = value

    def change_list(self, key: str, change: Callable[[list[str]], list[str]]) -> None:
        """The change is made to the list on disk too, whatever another window has made of that. None comes twice."""

        def changed(value: object) -> list[str]:
            return list(dict.fromkeys(change(_listed(value, str))))

        with self._guard:
            self._values[key] = changed(self._values.get(key))
            self._list_changes.append((key, changed))

    def synchronise(self) -> None:
        """Writes this window's changes, and takes in another's to the shared lists. What fails is tried again."""
        with self._writing, suppress(OSError):
            with self._guard:
                values, changes = dict(self._set), list(self._list_changes)
            if values or changes:
                stored = change_object(self._path, lambda stored: values | _changed(stored, changes))
            else:
                stored = read_object(self._path)
            with self._guard:
                self._set = {key: value for key, value in self._set.items() if values.get(key, ...) is not value}
                del self._list_changes[: len(changes)]
                shared = {key: stored[key] for key in _SHARED if key in stored and key not in self._set}
                self._values |= shared | _changed(shared, [each for each in self._list_changes if each[0] in shared])


def _changed(stored: Values, changes: Sequence[_ListChange]) -> Values:
    lists: Values = {}
    for key, change in changes:
        lists[key] = change(lists.get(key, stored.get(key)))
    return lists
