"""A JSON object in the settings folder, which several windows may change at once."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile

from editor.files.disk import read_bytes, write_safely

Values = dict[str, Any]
_LONGEST_WAIT_MS = 2000


def read_object(path: Path) -> Values:
    with suppress(OSError):
        return _read(path) or {}
    return {}


def _read(path: Path) -> Values | None:
    """None if it is damaged."""
    try:
        stored = json.loads(read_bytes(path))
    except FileNotFoundError:
        return {}
    except (ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None


def change_object(path: Path, change: Callable[[Values], Values]) -> Values:
    """`change` is given the values as they are now, and returns those to replace. A damaged file is set aside."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.tryLock(_LONGEST_WAIT_MS)  # where that fails, writing either fails too and says why, or is better than not
    try:
        if (values := _read(path)) is None:
            path.replace(path.with_suffix(".damaged"))
        values = {"format": 1, **(values or {}), **change(values or {})}
        write_safely(path, json.dumps(values, indent=1).encode())
        return values
    finally:
        lock.unlock()
