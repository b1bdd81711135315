"""Making, ordering, playing and exporting packs, with real keys and clicks."""

import json
from types import SimpleNamespace

import pypdf
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import editor
from editor.engine.jobs import finish
from editor.files.packs import read_pack, write_pack
from editor.ui.export import leaving
from tests.boards import level

LEFT = Qt.MouseButton.LeftButton
ROWS = ("R../.../..G", "R.G", "G../.../..R")


@pytest.fixture
def pack(ui, tmp_path):
    write_pack(folder := tmp_path / "week", "Week", [level("ricochet", rows) for rows in ROWS])
    ui.parts.opening.open_files([folder])
    listed(ui, 3)
    return folder


def listed(ui, count):
    gallery = ui.parts.library.gallery
    ui.until(lambda: gallery.model().rowCount() == count and all(map(gallery.summary, range(min(count, 3)))))
    return gallery


def names(folder):
    return [name.removesuffix(".grid") for name in finish(read_pack(folder)).names]


def middle(gallery, row):
    return gallery.visualRect(gallery.model().index(row, 0)).center()


def click_row(ui, row):
    ui.click_row(ui.parts.library.gallery, row)
    ui.until(lambda: not ui.parts.library._lister.busy)


def test_a_new_pack_takes_the_open_level_of_any_puzzle(ui, tmp_path):
    def name(dialog):
        ui.type_into(dialog.name, "a/b: 1")
        ui.click(dialog.ok)

    ui.shell.settings.set("packs_folder", str(tmp_path))
    ui.with_dialog(lambda: ui.menu("new_pack"), name)
    library = ui.parts.library
    ui.until(library.adding.isVisible)
    ui.click(library.adding)
    listed(ui, 1)
    ui.workspace.open(level("maze", "S.F"), unsaved=True)
    ui.until(lambda: not library._lister.busy)
    ui.click(library.adding)
    listed(ui, 2)
    made = finish(read_pack(tmp_path / "ab 1"))
    assert (str(made.title), [editor.load(path).puzzle for path in made.paths]) == ("a/b: 1", ["candies", "maze"])
    assert (ui.document.path, any(each.modified for each in ui.workspace.documents)) == (made.paths[1], False)


def test_a_generated_pack_is_shown(ui, tmp_path):
    def fill(dialog):
        for field, text in ((dialog.count, "3"), (dialog.answers, "4-2")):
            ui.type_into(field, text)
        ui.click(dialog.ok)
        assert "must rise" in dialog.error.text()
        ui.type_into(dialog.answers, "2~4")
        ui.click(dialog.ok)

    ui.choose_puzzle("ricochet")
    ui.shell.settings.set("packs_folder", str(tmp_path))
    ui.with_dialog(lambda: ui.menu("generate_pack"), fill)
    gallery = listed(ui, 3)
    assert [gallery.summary(row).answer[:8] for row in range(3)] == ["2 slides", "3 slides", "4 slides"]


def test_rows_tell_of_answers_and_duplicates_and_are_dragged_and_sorted(ui, pack):
    gallery = listed(ui, 3)
    assert [gallery.summary(row).answer for row in (0, 1)] == ["2 slides · 2 solutions", "1 slide · only solution"]
    ui.until(lambda: "turned or mirrored" in gallery.note(2).warning)
    assert not gallery.note(0).warning and "1 duplicate" in ui.parts.library.count.text()
    before, end = ui.document, middle(gallery, 2) + QPoint(0, 30)
    QTest.mousePress(gallery.viewport(), LEFT, pos=middle(gallery, 0))
    QTest.mouseMove(gallery.viewport(), end)
    QTest.mouseRelease(gallery.viewport(), LEFT, pos=end)
    assert (names(pack), ui.document) == (["02", "03", "01"], before)
    ui.until(lambda: gallery.currentIndex().row() == 2)
    gallery.setFocus()
    ui.keys("Alt+Up")
    ui.until(lambda: gallery.currentIndex().row() == 1)
    ui.keys("Alt+Up")
    ui.until(lambda: gallery.currentIndex().row() == 0)
    assert names(pack) == ["01", "02", "03"]
    ui.click(ui.parts.library.sorting)
    assert names(pack) == ["02", "01", "03"]


def test_rename_duplicate_and_remove(ui, pack, monkeypatch):
    monkeypatch.setattr("editor.ui.library.pack_edits.QFile", lambda name: SimpleNamespace(moveToTrash=bool))
    click_row(ui, 1)
    board = ui.shell.level.rows
    ui.parts.library.gallery.setFocus()
    ui.prompts.replies.append("첫걸음")
    ui.keys("F2")
    assert editor.load(pack / "02.grid").title == ui.shell.level.title == "첫걸음" and not ui.document.modified
    ui.until(lambda: not ui.parts.library._lister.busy)
    ui.keys("Ctrl+D")
    gallery = listed(ui, 4)
    assert (names(pack), gallery.summary(2).title, ui.shell.level.rows) == (
        ["01", "02", "02-2", "03"],
        "첫걸음 (copy)",
        board,
    )
    ui.keys("Del")
    listed(ui, 3)
    assert names(pack) == ["01", "02-2", "03"] and editor.load(pack / ".removed" / "02.grid").title == "첫걸음"
    assert pack / "02.grid" not in [each.path for each in ui.workspace.documents]


def test_play_goes_through_a_pack_past_a_broken_level_and_marks_are_remembered(ui, pack, launch):
    (pack / "02.grid").write_text("format = 1\npuzzle = 'ricochet'\ngrid = 'R?G'")
    click_row(ui, 0)
    ui.keys("Ctrl+P", "Right", "Down")
    through = ui.parts.play.pack
    ui.until(lambda: through.place.text() == "Week: level 1 of 3 · ★ best")
    ui.click(through.next)
    assert ui.shell.playing and ui.document.path == pack / "03.grid" and "02.grid" in ui.prompts.told[0]
    ui.keys("Left", "Right", "Left", "Up")
    ui.until(lambda: through.place.text() == "Week: level 3 of 3 · ✓ solved")
    assert not through.next.isVisible() and pack / "01.grid" not in [each.path for each in ui.workspace.documents]
    ui.window.close()
    gallery = (again := launch()).panel("library").gallery
    again.until(lambda: [gallery.note(row).sign for row in range(3)] == ["★", "", "✓"])


def test_the_bundled_levels_are_played_through_in_teaching_order(ui):
    order = finish(read_pack(ui.document.origin.path.parent)).paths
    following = order[order.index(ui.document.origin.path) + 1]
    ui.keys("Ctrl+P")
    ui.until(ui.parts.play.pack.next.isVisible)
    ui.keys("N")
    assert (ui.document.origin.path, ui.shell.playing, len(ui.workspace.documents)) == (following, True, 1)


def choose(ui, kind):
    def handle(dialog):
        dialog.kind.setCurrentIndex(dialog.kind.findData(kind))
        ui.click(dialog.ok)

    return handle


def test_each_export_and_print(ui, pack, tmp_path, monkeypatch):
    (pack / "03.grid").unlink()
    for kind in ("html", "pdf", "json"):
        ui.prompts.replies += ["go", tmp_path / f"out.{kind}"]
        ui.with_dialog(lambda: ui.menu("export_pack"), choose(ui, kind))
        assert "03.grid is left out" in ui.prompts.asked[-2] and ui.prompts.suggestion.name == f"Week.{kind}"
    assert [each["best"] for each in json.loads((tmp_path / "out.json").read_text("utf-8"))["levels"]] == [2, 1]
    assert "<title>Week</title>" in (tmp_path / "out.html").read_text("utf-8")
    monkeypatch.setattr(
        leaving, "choose_printer", lambda shell, printer: printer.setOutputFileName(str(tmp_path / "p.pdf"))
    )
    ui.prompts.replies.append("go")
    ui.with_dialog(lambda: ui.menu("print"), lambda dialog: ui.click(dialog.ok))
    printed, exported = (
        [page.extract_text().split() for page in pypdf.PdfReader(tmp_path / name).pages]
        for name in ("p.pdf", "out.pdf")
    )
    assert printed == exported and len(printed) == 2


def test_a_tileset_picture_is_not_replaced_unasked(ui, tmp_path):
    (picture := tmp_path / "map-tiles.png").write_text("mine")
    ui.prompts.replies += [tmp_path / "map.tmx", "cancel"]
    ui.menu("export_tiled")
    assert picture.read_text() == "mine" and not (tmp_path / "map.tmx").exists()
    ui.prompts.replies += [tmp_path / "map.tmx", "go"]
    ui.menu("export_tiled")
    assert picture.read_bytes()[1:4] == b"PNG" and "map-tiles.png" in (tmp_path / "map.tmx").read_text("utf-8")
