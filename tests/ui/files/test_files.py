"""Opening, saving, tabs, the library, and files that change underneath."""

import errno
import os
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import editor
from editor.locations import bundled
from tests.boards import level
from tests.ui.driver import LEFT, PLAIN

ROAD = level("racetrack", "S../.../..F")


@pytest.fixture
def file(tmp_path):
    editor.save(ROAD, path := tmp_path / "road.grid")
    return path


def test_saving_in_place_keeps_comments(launch, file):
    file.write_text("# mine\n" + file.read_text())
    ui = launch(file)
    ui.drag((1, 1))
    assert "•" in ui.parts.tabs.tabText(0)
    ui.keys("Ctrl+S")
    assert editor.load(file).rows[1] == ".#." and file.read_text().startswith("# mine")
    assert ui.parts.tabs.tabText(0) == "road.grid"
    ui.keys("Ctrl+Z")
    assert ui.document.modified


def test_a_failed_save_leaves_the_file_whole_and_the_level_open(launch, file, monkeypatch):
    ui, before = launch(file), file.read_bytes()
    ui.drag((1, 1))

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ui.prompts.replies.append("save")
    assert not ui.window.close()
    assert "disk is full" in ui.prompts.told[0]
    assert file.read_bytes() == before and ui.document.modified


def test_unsaved_work_is_never_dropped_without_asking(ui):
    ui.drag((2, 2))
    board = ui.board
    ui.prompts.replies += ["cancel", "save", None, "cancel"]
    ui.keys("Ctrl+W", "Ctrl+W")
    assert not ui.window.close() and ui.board == board
    ui.prompts.replies.append("discard")
    ui.keys("Ctrl+W")
    assert ui.board != board and len(ui.workspace.documents) == 1


def test_a_broken_file_names_its_line(launch, tmp_path):
    (bad := tmp_path / "bad.grid").write_text("format = 1\npuzzle = 'racetrack'\ngrid = '''\nS..\n.?F\n'''\n")
    ui = launch(bad, tmp_path / "missing.grid")
    assert "Line 5" in ui.prompts.told[0] and "missing.grid" in ui.prompts.told[1]


def test_a_board_from_text_opens_untitled_and_never_overwrites_it(launch, tmp_path):
    (source := tmp_path / "in.txt").write_text("[[0,0,0],[0,1,0],[0,0,0]]")
    ui = launch(source, replies=[source])
    ui.keys("Ctrl+S")
    assert source.read_text() == "[[0,0,0],[0,1,0],[0,0,0]]"
    assert editor.load(tmp_path / "in.txt.grid").rows == ("S..", ".#.", "..F")


def test_adding_the_suffix_does_not_replace_a_file_unasked(ui, file):
    ui.prompts.replies += [file.with_suffix(""), "cancel"]
    ui.keys("Ctrl+S")
    assert editor.load(file) == ROAD


def test_bundled_levels_are_never_overwritten(launch):
    example = bundled("levels") / "racetrack" / "first-road.grid"
    ui, before = launch(example, replies=[example, None]), example.read_bytes()
    ui.drag((0, 1))
    ui.keys("Ctrl+S")
    assert example.read_bytes() == before and "own levels" in ui.prompts.told[0]


def test_tabs_come_back_and_save_all_saves_each(launch, file, tmp_path):
    editor.save(ROAD, other := tmp_path / "other.grid")
    ui = launch(file, other, file)
    assert [document.path for document in ui.workspace.documents] == [file, other]
    ui.drag((1, 0))
    ui.keys("Ctrl+PgDown")
    ui.drag((1, 2))
    ui.keys("Ctrl+Alt+S", "Ctrl+PgUp")
    assert [editor.load(path).rows[1] for path in (file, other)] == ["#..", "..#"]
    assert ui.window.close()
    again = launch()
    assert [document.path for document in again.workspace.documents] == [file, other]
    assert again.document.path == file
    again.keys("Ctrl+W")
    recent = again.action("recent").menu()
    recent.aboutToShow.emit()
    next(action for action in recent.actions() if action.text().startswith("road.grid")).trigger()
    assert again.document.path == file


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # PySide6 6.8 has only the constructor that 6.12 deprecates
def test_a_dropped_file_opens(ui, file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(ui.window, kind(QPoint(400, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    ui.until(lambda: ui.document.path == file)


@pytest.mark.parametrize(("choice", "boards"), [("theirs", ["S#./.../..F"]), ("both", ["S#./.../..F", "S../.#./..F"])])
def test_a_change_by_another_program_is_noticed(launch, file, choice, boards):
    ui = launch(file, replies=[choice])
    ui.drag((1, 1))
    editor.save(level("racetrack", "S#./.../..F"), file)
    ui.until(lambda: ui.prompts.asked)
    assert ["/".join(document.level.rows) for document in ui.workspace.documents] == boards
    ui.workspace.documents[0].history.undo()
    assert ui.workspace.documents[0].level.rows[1] == ".#."


@pytest.mark.parametrize("noticed", [True, False])
def test_saving_over_another_programs_change_asks(launch, file, noticed):
    ui = launch(file)
    file.write_text(theirs := file.read_text().replace("S..", "S#."))
    if noticed:
        ui.prompts.replies.append("mine")
        ui.until(lambda: ui.prompts.asked)
    else:
        ui.parts.watcher.timer.stop()
    ui.prompts.replies += ["cancel", "go"]
    ui.keys("Ctrl+S")
    assert file.read_text() == theirs
    ui.keys("Ctrl+S")
    assert editor.load(file) == ROAD


def test_a_deleted_file_leaves_the_level_unsaved(launch, file):
    ui = launch(file)
    file.unlink()
    ui.until(lambda: ui.document.modified)
    assert "deleted" in ui.notice
    ui.keys("Ctrl+S")
    assert editor.load(file) == ROAD


def test_the_library_browses_examples_in_one_tab(ui):
    gallery = ui.panel("library").gallery
    ui.until(lambda: gallery.summary(2))
    assert (gallery.summary(0).title, gallery.summary(0).answer) == ("First box", "3 tilts · only solution")
    for row in (1, 2):
        ui.click_row(gallery, row)
        assert ui.shell.level.title == gallery.summary(row).title
    assert len(ui.workspace.documents) == 1


def test_a_folder_is_a_level_pack_and_only_what_is_seen_is_read(ui, file, tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for number in range(2, 1001):
        (pack / f"{number}.grid").write_bytes(file.read_bytes())
    (pack / "1.grid").write_bytes(b"format = 1\npuzzle = 'racetrack'\ngrid = 3")
    library = ui.panel("library")
    ui.prompts.replies.append(pack)
    next(each for each in library.more.menu().actions() if each.text() == "Add a folder…").trigger()
    ui.until(lambda: library.count.text().startswith("1,000 levels") and library.gallery.summary(1))
    assert library.gallery.summary(0).broken and library.gallery.summary(1).answer == "₩900 · 2 solutions"
    library.gallery.scrollToBottom()
    ui.until(lambda: library.gallery.summary(999))
    assert library.gallery.summary(500) is None
    ui.click_row(library.gallery, 999)
    assert ui.document.path == pack / "1000.grid"


def test_the_library_hides_the_answers_and_remembers_that(ui, launch):
    ui.click(ui.panel("library").hiding)
    assert ui.window.close()
    again = launch()
    gallery = again.panel("library").gallery
    again.until(lambda: gallery.summary(0))
    assert (gallery.summary(0).title, gallery.summary(0).answer, gallery.summary(0).notes) == ("First box", "", "")


@pytest.fixture
def barred(tmp_path, monkeypatch):
    """A folder that may not be entered. File modes cannot make one on Windows, or for root."""
    (folder := tmp_path / "barred" / "levels").mkdir(parents=True)

    def guarded(function):
        def call(path=".", *arguments, **options):
            if str(path).startswith(str(folder)):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return function(path, *arguments, **options)

        return call

    for name in ("stat", "scandir"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    monkeypatch.setattr(os, "access", lambda path, mode, ask=os.access: Path(path) != folder and ask(path, mode))
    return folder


@pytest.mark.parametrize("key", ["Ctrl+O", "Ctrl+S", "Ctrl+Shift+S"])
def test_a_remembered_folder_that_cannot_be_entered_gives_way(ui, barred, key):
    ui.shell.settings.set("folder", str(barred))
    ui.prompts.replies.append(None)
    ui.keys(key)
    assert ui.prompts.suggestion.is_relative_to(Path.home()) and not ui.prompts.suggestion.is_relative_to(barred)


def test_a_library_folder_that_cannot_be_read_says_so(ui, barred):
    library = ui.panel("library")
    ui.prompts.replies.append(barred)
    next(each for each in library.more.menu().actions() if each.text() == "Add a folder…").trigger()
    ui.until(lambda: "cannot be read. Permission" in library.count.text())


@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete a working folder")
def test_code_mode_opens_though_the_working_folder_is_gone(ui, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    ui.keys("Alt+4")
    assert ui.parts.code.pane.isVisible()
