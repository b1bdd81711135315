"""Fills the gaps of Wine 8, in the Python that runs under it. None of this is in the product."""

import sys
from importlib.machinery import PathFinder
from typing import Any


def _qt(module: Any) -> None:
    """Wine has no UISettings, and Qt aborts when it asks for the accent colour."""
    module.QGuiApplication.setDesktopSettingsAware(False)


def _psutil(module: Any) -> None:
    """Process.name() fails."""
    module.Process.name = lambda self: (self.cmdline() or [""])[0].replace("/", "\\").rpartition("\\")[2]


class _MendOnImport:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        mend = {"PySide6.QtGui": _qt, "psutil": _psutil}.get(name)
        spec: Any = mend and PathFinder.find_spec(name, path)
        if mend and spec:
            load = spec.loader.exec_module

            def load_and_mend(module: Any) -> None:
                load(module)
                mend(module)

            spec.loader.exec_module = load_and_mend
        return spec


sys.meta_path.insert(0, _MendOnImport())
vars(sys.modules["_winapi"]).pop("CopyFile2", None)  # missing; shutil then does without
