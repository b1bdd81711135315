"""Crashes, damaged settings and unexpected exceptions."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import editor
from editor.ui.shell.faults import FaultReporter
from tests.boards import level
from tests.tutorial import FUEL

EDIT_AND_WAIT = """
import sys
from pathlib import Path
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from editor.ui.widgets.settings import Settings
from editor.ui.shell.window import MainWindow
from editor.ui.assembly import Assembly
application = QApplication([])
window = MainWindow(Settings())
window.show()
parts = Assembly(window, Settings())
application.processEvents()
parts.start([Path(name) for name in sys.argv[1:]])
QTest.mousePress(parts.canvas, Qt.MouseButton.LeftButton, pos=parts.canvas.view.box(2, 1).center().toPoint())
application.exec()
"""


def copies(tmp_path):
    return sorted((tmp_path / "data" / "recovery").glob("*/*.grid"))


@pytest.fixture
def kill_in_mid_stroke(qtbot, tmp_path):
    def run(*paths):
        environment = {**os.environ, "GRIDWRIGHT_HOME": str(tmp_path)}
        command = [sys.executable, "-c", EDIT_AND_WAIT, *map(str, paths)]
        with subprocess.Popen(command, env=environment, cwd=Path(editor.__file__).parents[1]) as process:
            try:
                qtbot.waitUntil(lambda: bool(copies(tmp_path)) or process.poll() is not None, timeout=120_000)
            finally:
                process.kill()
        return editor.load(copies(tmp_path)[0])

    return run


def test_a_killed_program_gives_the_edit_back(kill_in_mid_stroke, launch, tmp_path):
    editor.save(level("racetrack", "S../.../..F"), file := tmp_path / "road.grid")
    kill_in_mid_stroke(file)
    later = launch(replies=["later"])
    assert "road.grid" in later.prompts.asked[0] and not later.document.modified
    ui = launch(file, replies=["restore"])
    assert (ui.board, ui.document.modified, len(ui.workspace.documents)) == ("S../.../.#F", True, 1)
    assert len(copies(tmp_path)) == 1
    ui.keys("Ctrl+S")
    assert editor.load(file).rows[2] == ".#F"
    ui.until(lambda: not copies(tmp_path))


def test_an_untitled_level_is_kept_too_and_can_be_discarded(kill_in_mid_stroke, launch, tmp_path):
    assert kill_in_mid_stroke().rows[2][1] == "#"
    launch(replies=["discard"])
    assert not copies(tmp_path)


def test_two_running_copies_leave_each_other_alone(launch, tmp_path):
    first = launch()
    first.drag((2, 2))
    first.until(lambda: copies(tmp_path))
    second = launch()
    assert second.window.close() and not second.prompts.asked
    assert [editor.load(copy).rows for copy in copies(tmp_path)] == [first.shell.level.rows]


@pytest.mark.parametrize("lock", [b"", b"\0" * 40, b"nonsense\n", b"1\npython\n", None])
def test_copies_are_offered_whatever_has_become_of_the_lock(launch, tmp_path, lock):
    (folder := tmp_path / "data" / "recovery" / "old").mkdir(parents=True)
    editor.save(level("racetrack", "S#F"), folder / "1.grid")
    folder.with_suffix(".lock").mkdir() if lock is None else folder.with_suffix(".lock").write_bytes(lock)
    assert launch(replies=["restore"]).board == "S#F"


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody write to a held lock")
def test_a_living_owner_keeps_its_copies_though_its_lock_file_is_emptied(launch, tmp_path):
    first = launch()
    first.drag((2, 2))
    first.until(lambda: copies(tmp_path))
    copies(tmp_path)[0].parent.with_suffix(".lock").write_bytes(b"")
    assert not launch().prompts.asked


def test_a_tab_whose_copy_cannot_be_written_is_named_and_stops_no_other(ui, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("editor.files.saving.MAX_BYTES", 1000)
    ui.workspace.open(replace(level("racetrack", "S.F"), title="Huge", notes="x" * 1000), unsaved=True)
    ui.new_level()
    ui.drag((2, 2))
    ui.until(lambda: "No recovery copy of Huge" in ui.notice and copies(tmp_path))
    ui.drag((3, 3))
    ui.parts.shut_down()
    ui.parts.recovery.write_now()
    assert [editor.load(copy) for copy in copies(tmp_path)] == [ui.shell.level]
    assert "Huge" in capsys.readouterr().err


def test_a_damaged_recovery_file_is_set_aside(launch, tmp_path):
    (folder := tmp_path / "data" / "recovery" / "old").mkdir(parents=True)
    (folder / "1.grid").write_bytes(b"format = 1\npuzzle = 'cand")
    editor.save(level("racetrack", "S#F"), folder / "2.grid")
    (folder / "2.json").write_text('{"path": 7')
    ui = launch(replies=["restore"])
    assert ui.board == "S#F" and "could not be read" in ui.prompts.told[0]
    assert (folder.parent / "damaged" / "old-1.grid").exists() and not folder.exists()


@pytest.mark.parametrize(
    "content",
    [
        b"\xff\x00 not json",
        b"[" * 100_000,
        b'{"live": "yes", "theme": 3, "tabs": [7, {"path": 1}, {"path": "\\u0000"}, {"path": ""}], "recent": "x"}',
        b'{"geometry": "\\ud800 nonsense", "count_from": 99, "language": "xx", "packs": [null], "folder": "\\u0000"}',
    ],
    ids=["binary", "nested", "wrong types", "wrong values"],
)
def test_damaged_settings_never_stop_the_start(launch, tmp_path, content):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings" / "settings.json").write_bytes(content)
    ui = launch(replies=[None])
    ui.keys("Ctrl+S")
    assert ui.solve() is not None and ui.window.close()


def test_an_unwritable_data_folder_is_said_once(launch, tmp_path):
    (tmp_path / "data").write_text("a file in the folder's place")
    ui = launch()
    ui.drag((2, 2))
    ui.until(lambda: "No recovery copy" in ui.notice)


def test_an_unexpected_exception_shows_a_dialog_and_keeps_the_work(ui, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError("planted")

    ui.drag((2, 2))
    board = ui.board
    monkeypatch.setattr(sys, "excepthook", FaultReporter(ui.shell))
    monkeypatch.setattr("editor.ui.solve.solving.searching", broken)
    ui.solve()
    ui.until(lambda: ui.prompts.told)
    assert "planted" in ui.prompts.told[0] and ui.board == board and ui.document.modified


@pytest.mark.parametrize(
    ("old", "new"), [("class Rules", "class Rules("), ('piece("f"', 'piece("g"'), ('"tank", "Tank"', '"fuel", "Tank"')]
)
def test_a_copy_waits_for_its_puzzle_and_is_offered_once_that_loads(install, launch, tmp_path, old, new):
    (folder := tmp_path / "data" / "recovery" / "crashed").mkdir(parents=True)
    (folder / "1.grid").write_text("format = 1\npuzzle = 'fuel'\ngrid = 'C.f.H'\n[rules]\ntank = 2\n")
    install(FUEL.replace(old, new))
    ui = launch()
    assert "kept until its puzzle is back" in ui.notice and ui.prompts.told == []
    (tmp_path / "puzzles" / "mine.py").write_text(FUEL, "utf-8")
    ui.prompts.replies.append("restore")
    ui.keys("F5")
    ui.until(lambda: ui.board == "C.f.H")
    assert ui.document.modified and not (tmp_path / "data" / "recovery" / "damaged").exists()
