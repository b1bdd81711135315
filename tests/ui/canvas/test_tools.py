"""Tools, the selection, resizing, the view and the keyboard."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QSlider, QWidget

from editor.ui.shell.commands import Command
from tests.boards import level
from tests.ui.driver import LEFT, MIDDLE, RIGHT

BARE = "...../...../...../...../....."


@pytest.fixture
def hall(ui):
    ui.open(level("surveillance", BARE))
    return ui


@pytest.mark.parametrize(
    ("key", "drawn"),
    [
        ("L", "...../.#.../..#../...#./....."),
        ("Ctrl+3", "...../.###./.#.#./.###./....."),
        ("Shift+R", "...../.###./.###./.###./....."),
        ("F", "#####/#####/#####/#####/#####"),
    ],
)
def test_a_tool_previews_and_escape_abandons(hall, key, drawn):
    hall.keys(key)
    hall.press((1, 1))
    hall.move((4, 0))
    hall.move((3, 3))
    assert hall.board == drawn and hall.document.history.count() == 0
    hall.keys("Esc")
    hall.release((3, 3))
    assert hall.board == BARE and hall.document.history.count() == 0
    hall.drag((1, 1), (3, 3))
    assert hall.board == drawn and hall.document.history.count() == 1
    hall.drag((1, 1), (3, 3), button=RIGHT)
    assert hall.board == BARE


def test_picking_takes_the_tile_and_goes_back_to_painting(ui):
    ui.open(level("surveillance", "T.S/.../..."))
    ui.keys("L", "I")
    ui.drag((0, 2))
    assert (ui.parts.toolbox.tool, ui.parts.toolbox.ink) == (Command.LINE, "S")
    ui.drag((0, 0), modifier=Qt.KeyboardModifier.AltModifier)
    assert ui.parts.toolbox.ink == "T" and not ui.document.modified


def test_a_selection_floats_over_what_it_passes(ui):
    ui.open(level("surveillance", "T#.../..S../....."))
    ui.keys("S")
    ui.drag((0, 0), (0, 1))
    ui.drag((0, 0), (1, 1))
    assert ui.board == "...../.T#../....." and "Student × 1" in ui.notice
    ui.keys("Alt+Down")
    assert ui.board == "...../..S../.T#.."
    ui.keys("Ctrl+J")
    assert ui.board == "...../..S../.#T.."
    ui.keys("Del")
    assert ui.board == "...../..S../....."


def test_cut_and_paste_move_a_single_piece_and_paste_as_a_selection(ui):
    ui.open(level("racetrack", "S#../..../...F"))
    ui.keys("S")
    ui.drag((0, 0), (0, 1))
    ui.keys("Ctrl+C")
    ui.move((1, 3))
    ui.keys("Ctrl+V")
    assert ui.board == ".#../..S#/...F" and ui.document.selection == (1, 2, 1, 2)
    ui.keys("Ctrl+X")
    assert ui.board == ".#../..../...F"
    ui.open(level("surveillance", BARE))
    ui.keys("Ctrl+V")
    assert ui.board.count("#") == 1 and "S" not in ui.board and "another puzzle" in ui.notice


def test_rotating_and_mirroring_the_board(ui):
    ui.open(level("racetrack", "S#./..F"))
    for key, board in (("Ctrl+R", ".S/.#/F."), ("Ctrl+Shift+J", "F./.#/.S"), ("Ctrl+Shift+R", ".#S/F..")):
        ui.keys(key)
        assert ui.board == board
    assert ui.action("undo").text() == "Undo: Rotate anticlockwise"
    ui.menu("clear")
    assert ui.board == ".../..."


@pytest.mark.parametrize(
    ("edge", "cells", "board"),
    [
        ((1, 1), (0, 1), "######/#R.B.#/#..O.#/######"),
        ((1, -1), (0, -1), "######/#.R.B#/#...O#/######"),
        ((-1, 1), (-1, 0), "#####/#...#/#R.B#/#..O#/#####"),
        ((1, 1), (-5, 0), "#####/#ROB#/#####"),
        ((1, 1), (1, 1), "######/#R.B.#/#..O.#/#....#/######"),
    ],
)
def test_dragging_a_handle_resizes_and_keeps_the_border(ui, edge, cells, board):
    ui.open(level("candies", "#####/#R.B#/#..O#/#####"))
    view = ui.canvas.view
    start = QPointF(ui.handle(edge))
    path = [start + QPointF(cells[1], cells[0]) * view.cell * share / 5 for share in range(6)]
    ui.drag(*(point.toPoint() for point in path))
    assert ui.board == board and ui.document.history.count() == 1
    assert ("hole was moved" in ui.notice) == (cells == (-5, 0))


def test_rows_columns_and_the_size_field(ui):
    ui.open(level("surveillance", "T../.#./..S"))
    ui.move((1, 1))
    ui.keys("Ctrl+I", "Ctrl+Shift+D")
    assert ui.board == "T./../../.S"
    ui.type_into(ui.parts.rules.size_field, "2x3")
    ui.keys("Return")
    assert ui.board == "T../..." and "Student × 1" in ui.notice
    ui.type_into(ui.parts.rules.size_field, "999999999")
    ui.keys("Return")
    assert ui.board == "T../..." and "1024" in ui.notice


def test_a_right_click_on_a_rows_number_offers_to_delete_it(ui):
    ui.open(level("surveillance", "T../.#./..S"))
    ui.drag(ui.point((1, -0.7)), button=RIGHT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(ui.action("delete_row")).center())
    assert ui.board == "T../..S"


def test_the_wheel_zooms_at_the_cursor_and_fingers_pan(hall):
    anchor, before = hall.point((1, 3)), hall.canvas.view
    hall.wheel(anchor, (0, 240))
    zoomed = hall.canvas.view
    assert zoomed.cell > before.cell * 1.5 and (hall.point((1, 3)) - anchor).manhattanLength() <= 3
    hall.wheel(anchor, (16, -40), pixels=(8, -20), phase=Qt.ScrollPhase.ScrollUpdate)
    hall.drag(QPoint(200, 200), QPoint(230, 200), button=MIDDLE)
    panned = hall.canvas.view
    assert (panned.cell, panned.left - zoomed.left, panned.top - zoomed.top) == (zoomed.cell, 38, -20)
    hall.keys("Ctrl+0")
    assert hall.canvas.view == before and hall.board == BARE


def test_a_level_can_be_drawn_with_the_keyboard_alone(hall):
    hall.keys("Ctrl+B", "Home", "PgUp", "3", "Return")
    floor = hall.colour_at((4, 4.48))
    hall.keys("End", "4", "Return", "Down", "Down", "2")
    QTest.keyPress(hall.canvas, Qt.Key.Key_Return)
    hall.keys("Left", "Left")
    QTest.keyRelease(hall.canvas, Qt.Key.Key_Return)
    assert hall.board == "T...S/...../..###/...../....."
    hall.keys("Ctrl+2", "Down", "Down", "Home", "Return", "End", "Return")
    assert hall.board == "T...S/...../..###/...../#####"
    assert hall.colour_at((4, 4.48)) != floor
    hall.keys("Shift+Left", "Shift+Up", "Shift+Up", "Del", "Esc", "PgUp", "End", "Return", "Down", "Return")
    assert hall.board == "T..../....S/..#../...../###.."
    assert "row 1, column 4: Student" in hall.canvas.accessibleDescription()


def test_counting_from_one_reaches_the_status_bar_and_the_steps(ui):
    ui.open(level("candies", "######/#R..##/#B#.##/###O##/######"))
    ui.solve()
    ui.menu("count_from", "From 1")
    ui.move((2, 3))
    assert ui.parts.status.cell.text() == "row 3, column 4"
    assert "(2, 4)" in ui.parts.answer.steps.model().index(0, 0).data()


def test_no_key_is_bound_twice_and_letters_are_never_the_only_key(ui):
    bound = [key.toString() for action in ui.window.actions() for key in action.shortcuts()]
    assert len(bound) == len(set(bound))
    for action in ui.shell.commands.with_keys():
        keys = [key.toString().removeprefix("Shift+") for key in action.shortcuts()]
        assert any(len(key) > 1 for key in keys), action.text()


def test_help_lists_the_keys(ui):
    def read(dialog):
        texts = [dialog.grid.itemAt(index).widget().text() for index in range(dialog.grid.count())]
        assert texts[texts.index("Flood fill") + 1].startswith("F  |  ")
        dialog.accept()

    ui.with_dialog(lambda: ui.keys("F1"), read)


def test_every_control_has_a_name(ui):
    for panel in ("level", "library", "answer"):
        ui.panel(panel)
        QApplication.processEvents()
        for widget in ui.window.findChildren(QWidget):
            if widget.isVisible() and isinstance(widget, QAbstractButton):
                assert widget.accessibleName() or widget.text()
            elif widget.isVisible() and isinstance(widget, QLineEdit | QPlainTextEdit | QComboBox | QSlider):
                assert widget.accessibleName()
