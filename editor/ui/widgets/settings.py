"""The user's settings: one JSON object. Whatever is missing, damaged or of the wrong type reads as its default."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QStandardPaths

from editor.files.disk import read_bytes, write_safely
from editor.locations import settings_folder, usable_folder

T = TypeVar("T", str, int, bool)


def read_object(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(read_bytes(path))
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}


class Settings:
    def __init__(self) -> None:
        self.folder = settings_folder()
        self._path = self.folder / "settings.json"
        self._values = read_object(self._path)
        self.changed: dict[str, object] = {}  # and not yet written

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def items(self, key: str, kind: type[Any]) -> list[Any]:
        values = self._values.get(key)
        return [value for value in values if isinstance(value, kind)] if isinstance(values, list) else []

    def paths(self, key: str) -> list[Path]:
        return [Path(name) for name in self.items(key, str) if "\0" not in name]

    @property
    def last_folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return usable_folder(self.get("folder", ""), documents)

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) != value:
            self._values[key] = self.changed[key] = value

    def write(self) -> None:
        """Merged into the file as it is now, so that another running copy's changes, and unknown keys, stay."""
        changes, self.changed = self.changed, {}
        if changes:
            with suppress(OSError):  # losing a preference is not worth an interruption
                self._path.parent.mkdir(parents=True, exist_ok=True)
                merged = {"format": 1, **read_object(self._path), **changes}
                write_safely(self._path, json.dumps(merged, indent=1).encode())
