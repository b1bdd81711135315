import gc
import os
import sys
import tempfile

import pytest
from hypothesis import settings

if sys.platform == "linux":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"

# Tests never touch the user's settings, recovery files or cache.
_home = tempfile.TemporaryDirectory(prefix="gridwright-tests-", ignore_cleanup_errors=True)
os.environ["GRIDWRIGHT_HOME"] = _home.name

# A worker comes to hold Qt, Numba and every puzzle, which the collector would otherwise go through again and again.
gc.set_threshold(20_000, 20, 50)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _temporary_home():
    yield
    _home.cleanup()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a text one of the user's puzzle files, and gives the faults that loading finds."""
    from editor.puzzles import PUZZLES, own

    folder = tmp_path / "puzzles"
    monkeypatch.setattr(own, "folder", lambda: folder)
    for name, value in vars(type(PUZZLES)()).items():
        monkeypatch.setattr(PUZZLES, name, value)

    def write(text, name="mine.py"):
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
        PUZZLES.reload()
        return [str(fault) for fault in PUZZLES.faults]

    return write


@pytest.fixture
def unhurried(monkeypatch):
    """Time enough to settle a cause, however slowly the machine starts programs."""
    from editor.checking import check, single_run

    monkeypatch.setattr(single_run, "_DIAGNOSIS_SECONDS", (100, 100))
    monkeypatch.setitem(check.check.__kwdefaults__, "seconds", 100)
