"""Where the program's own files are, and where it keeps the user's."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """`resources`, `levels` or `docs`: inside the package when installed from a wheel, beside it in a checkout."""
    installed = _PACKAGE / "bundled" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def usable_folder(*candidates: str | Path) -> Path:
    """The first that is there and may be entered, or else the home folder."""
    usable = (Path(each) for each in candidates if os.path.isdir(each) and os.access(each, os.R_OK | os.X_OK))  # noqa: PTH112 - Path.is_dir raises
    return next(usable, Path.home())


def working_folder() -> Path:
    try:
        return usable_folder(Path.cwd())
    except OSError:  # it was deleted
        return Path.home()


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
