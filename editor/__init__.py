"""Gridwright's Python API. The names in `__all__`, and their documented attributes, are all of it."""

from typing import TYPE_CHECKING

__all__ = ["Level", "LevelError", "Reason", "Result", "load", "parse", "save", "solve"]

if TYPE_CHECKING:
    from editor.api import load, parse, save, solve
    from editor.model.errors import LevelError
    from editor.model.level import Level
    from editor.model.outcome import Reason, Result
else:
    # Loaded at first use: every module is imported through this one, and the window opens before NumPy is needed.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'editor' has no attribute {name!r}")
        from editor import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
