"""Finding a problem, New, and a puzzle's rules and legend."""

import unicodedata
from itertools import groupby

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from editor.puzzles import PUZZLES, all_judges
from editor.ui.puzzles.finding import GROUP_NAMES, everything, group_of, matching
from tests.boards import level
from tests.tutorial import TEMPLATE


def find(ui, query, keys="Ctrl+Shift+U"):
    def search(picker):
        picker.search.setText(query)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)

    ui.with_dialog(lambda: ui.keys(keys), search)


def words_in(widget):
    return [each.text() or each.accessibleName() for each in widget.findChildren(QLabel) if each.isVisibleTo(widget)]


def test_every_judge_comes_first_for_its_title_its_id_and_its_number():
    for puzzle, judge in all_judges().values():
        for query in filter(None, (judge.problem, judge.id, judge.number)):
            first = matching(query, by_judge=False)[0]
            assert first.judge is judge or (first.puzzle is puzzle and puzzle.judges == (judge,)), query


@pytest.mark.parametrize(
    "query",
    [
        "백준 14442번",
        "https://www.acmicpc.net/problem/14442",
        "벽부수고이동하기2",
        unicodedata.normalize("NFD", "벽 부수고 이동하기 2"),
    ],
)
def test_a_problem_is_found_as_people_write_it(query):
    assert matching(query, by_judge=False)[0].judge.id == "boj14442"


@pytest.mark.parametrize("query", ["BFS", "breadth-first search", "너비 우선 탐색"])
def test_puzzles_are_found_by_their_method(query):
    found = {each.puzzle.id for each in matching(query, by_judge=False)}
    assert {"maze", "tomatoes", "islands"} <= found and "surveillance" not in found


def test_the_list_goes_kind_by_kind_and_a_kind_can_be_shown_alone(install, launch):
    install(TEMPLATE)
    assert [group for group, _ in groupby(group_of(each.puzzle) for each in everything(by_judge=False))] == list(
        GROUP_NAMES
    )
    ui = launch()

    def look(picker):
        assert [each.heading for each in picker.gallery.model().entries if each.heading] == list(
            map(str, GROUP_NAMES.values())
        )
        ui.click(picker.groups.buttons["regions"])
        assert [each.puzzle.id for each in picker.listed] == ["islands", "highground"]
        ui.click(picker.groups.buttons["own"])
        ui.click_row(picker.gallery, 0)

    ui.with_dialog(lambda: ui.click(ui.parts.top_bar.more), look)
    assert ui.shell.level.puzzle == "my_puzzle"


def test_a_judge_brings_its_rules_and_its_form_of_input(ui):
    find(ui, "4963")
    assert (ui.shell.level.puzzle, dict(ui.shell.level.rules)) == ("islands", {"diagonals": 1})
    assert "섬의 개수" in ui.notice and len(ui.workspace.documents) == 1 and not ui.document.modified
    find(ui, "14442")
    ui.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().text().split("\n")[0].split() == [*map(str, ui.shell.level.shape), "1"]
    assert ui.code_mode().judge == "boj14442"


def test_a_drawn_level_takes_the_rules_as_one_undo_step(ui):
    ui.open(level("maze", "S#./..F", breaks=3))
    find(ui, "벽 부수고 이동하기")
    assert (ui.board, ui.shell.level.rules["breaks"], ui.document.judge.id) == ("S#./..F", 1, "boj2206")
    ui.keys("Ctrl+Z")
    assert ui.shell.level.rules["breaks"] == 3 and ui.document.judge is None


def test_in_code_mode_a_problem_brings_its_own_board(ui):
    ui.open(drawn := level("maze", "S#./..F"))
    code, first = ui.code_mode(), ui.document
    box = code.pane.judge
    assert box.itemText(3) == "벽 부수고 이동하기 2 (Baekjoon 14442)" and box.count() == 5
    find(ui, "4963")
    assert (code.judge, box.currentData(), ui.shell.level.rules["diagonals"]) == ("boj4963", "boj4963", 1)
    assert first in ui.workspace.documents and first.level == drawn
    box.setFocus()
    ui.with_dialog(lambda: ui.keys("Down"), lambda picker: picker.reject())
    assert box.currentData() == code.judge == "boj4963"


def test_new_asks_for_the_puzzle_and_the_size_and_converts_nothing(ui):
    ui.open(drawn := level("maze", "S#./..F"))
    first = ui.document

    def fill_in(dialog):
        QTest.keyClicks(dialog.search, "15653")
        for size, fault in (("big", "not a size"), ("300", "too large"), ("3x3", "at least"), ("1x9", "too small")):
            ui.type_into(dialog.size_field, f"{size}\r")
            assert dialog.isVisible() and fault in dialog.fault.text()
        ui.type_into(dialog.size_field, "5x7\r")

    ui.with_dialog(lambda: ui.keys("Ctrl+N"), fill_in)
    assert ui.shell.level == PUZZLES["candies"].new_level((5, 7)).with_rules({"max_tilts": 0})
    assert first.level == drawn and not first.history.count()
    ui.workspace.activate(first)
    ui.new_level()
    assert ui.shell.level == PUZZLES["maze"].new_level()


def test_the_rules_and_the_legend_are_in_help_and_in_the_level_panel(ui):
    def read(dialog):
        said = words_in(dialog)
        assert {str(PUZZLES["candies"].about), "Red", "Blue", "Hole", "Wall"} <= set(said)
        assert "구슬 탈출 2 (Baekjoon 13460)" in said[-1]
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.keys("Shift+F1"), read)
    panel = ui.panel("level")
    ui.workspace.open_example(toll := PUZZLES["toll"])
    said = words_in(panel.rules)
    assert str(toll.about) in said and any(each.startswith(f"{toll.numbers.name}: 0 to") for each in said)
    ui.workspace.open_example(PUZZLES["blocks"])
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZ") <= set(words_in(panel.rules))


def test_where_tiles_are_many_all_are_in_sight_and_letters_are_their_keys(ui):
    ui.open(level("blocks", "AA/AA"))
    tiles = ui.parts.tiles
    assert all(ui.place(tiles).contains(ui.place(button)) for button in tiles.buttons[:27])
    ui.click(tiles.buttons[26])
    ui.drag((0, 0))
    ui.keys("L")  # elsewhere the line tool
    ui.drag((1, 1))
    assert ui.board == "ZA/AL" and ui.action("brush").isChecked()
    ui.keys("Ctrl+B", "Up", "Left", "S", "Shift+R", "B")
    assert ui.board == "SR/BL"
    ui.keys("Ctrl+A", "Q")
    assert ui.board == "QQ/QQ"
    ui.open(level("maze", "S.F"))
    ui.keys("L")
    assert ui.action("line").isChecked() and [each.text()[0] for each in tiles.buttons if each.isVisible()] == list(
        "1234"
    )


def test_a_fresh_board_takes_a_judges_rules_and_stays_fresh(ui):
    ui.new_level()
    find(ui, "2206")
    assert ui.shell.level == PUZZLES["maze"].new_level().with_rules({"breaks": 1}) and not ui.document.modified
    ui.choose_puzzle("racetrack")
    assert ui.shell.level == PUZZLES["racetrack"].new_level()


@pytest.mark.parametrize(
    ("text", "judge"),
    [
        ("3\n1 5 2\n7 3 9\n4 8 6\n", "boj2468"),
        ("3\n1 5 2\n7 3 9\n4 8 6\n0\n", "boj4485"),
        ("3 2\n0 0 1\n0 0 0\n", "boj7576"),
        ("1\n3 2 2\n0 0\n2 1\n", "boj1012"),
    ],
)
def test_an_unsure_paste_offers_the_likeliest_problem_first_and_keeps_the_choice(ui, text, judge):
    def take_the_first(dialog):
        entries = dialog.gallery.model().entries
        assert len(entries) <= 5 and entries[0].name == str(all_judges()[judge][1].name)
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.paste(text), take_the_first)
    assert ui.document.judge.id == ui.shell.last_judge == judge


def test_the_short_list_can_be_made_whole(ui):
    def take_the_sixth(dialog):
        assert dialog.gallery.model().rowCount() == 5
        ui.click(dialog.show_all)
        names.extend(each.name for each in dialog.gallery.model().entries)
        ui.click(dialog.ok)

    names = []
    ui.with_dialog(lambda: ui.paste("0 1 0\n0 0 1\n1 0 0\n"), take_the_sixth)
    assert str(all_judges()[ui.shell.last_judge][1].name) == names[5]
