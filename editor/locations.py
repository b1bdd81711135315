"""Where the program's own files are, and where it keeps the user's."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """`resources` or `levels`: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def data_folder() -> Path:
    return _user_folder("data")


def settings_folder() -> Path:
    return _user_folder("config")


def cache_folder() -> Path:
    return _user_folder("cache")


def _user_folder(kind: str) -> Path:
    if home := os.environ.get("GRIDWRIGHT_HOME"):
        return Path(home) / kind
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("gridwright", appauthor=False))
