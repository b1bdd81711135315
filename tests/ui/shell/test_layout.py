"""Nothing moves or covers, and the panels are the user's to arrange."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

import editor
from editor.locations import bundled
from editor.model.messages import verbatim
from tests.ui.driver import LEFT, PLAIN


def test_nothing_moves_for_an_answer_or_a_notice_and_a_notice_covers_nothing(ui):
    parts = ui.parts
    fixed = (parts.rules.size_field, parts.rules.fields["max_tilts"], parts.goal, parts.canvas, parts.top_bar.solve)
    before = [ui.place(widget) for widget in fixed]
    ui.solve()
    ui.shell.notify(verbatim("long " * 200))
    assert [ui.place(widget) for widget in fixed] == before
    assert not any(ui.place(parts.notice).intersects(place) for place in before) and not parts.status.isVisible()
    ui.click(parts.notice)
    assert ui.prompts.told == ["long " * 200] and parts.status.isVisible()


def test_the_steps_take_the_height_that_is_left(ui):
    ui.open(editor.load(bundled("levels") / "candies" / "hardest-box.grid"))
    ui.solve()
    steps = ui.parts.answer.steps
    # With room to spare, since the verdict and the notes take more room in a tall or wide font, such as Noto Sans CJK.
    for size, rows in (((720, 450), 3), ((1280, 720), 9), ((1900, 1000), 19)):
        ui.window.resize(*size)
        assert ui.place(steps).height() >= rows * steps.rowHeight(0)
        assert ui.place(ui.parts.side).contains(ui.place(steps))


def test_the_verdict_stays_in_sight(ui):
    ui.solve()
    assert not ui.parts.chip.isVisible()
    for key in ("Alt+3", "F8"):
        ui.keys(key)
        assert "3 tilts" in ui.parts.chip.text()
        ui.click(ui.parts.chip)
        assert ui.parts.answer.card.isVisible()


def test_panels_resize_and_close_and_that_is_remembered_until_it_is_restored(ui, launch):
    usual, edge = ui.place(ui.parts.side).width(), ui.parts.columns.handle(2)
    QTest.mousePress(edge, LEFT, PLAIN, QPoint(0, 50))
    QTest.mouseMove(edge, QPoint(-100, 50))
    QTest.mouseRelease(edge, LEFT, PLAIN, QPoint(0, 50))
    dragged = ui.place(ui.parts.side).width()
    assert dragged > usual + 90
    ui.keys("F7")
    assert ui.window.close()
    again = launch()
    assert (again.place(again.parts.side).width(), again.parts.tiles.isVisible()) == (dragged, False)
    again.menu("restore_layout")
    assert (again.place(again.parts.side).width(), again.parts.tiles.isVisible()) == (usual, True)


def test_play_shows_nothing_that_it_has_no_use_for(ui):
    drawing = (ui.parts.tiles, ui.parts.rules, ui.parts.timeline)
    assert not ui.parts.timeline.isVisible()
    ui.solve()
    for mode in ("play", "draw"):
        ui.click(ui.parts.top_bar.modes.buttons[mode])
        assert [widget.isVisible() for widget in drawing] == [mode == "draw"] * 3


def test_the_judge_is_prominent_only_for_its_own_input(ui):
    about_the_judge = (ui.parts.status.judge, ui.parts.answer.copy_judge)
    assert not any(widget.isVisible() for widget in about_the_judge)
    ui.paste("[[0,0,0],[0,0,0],[0,0,0]]")
    assert all(widget.isVisible() for widget in about_the_judge)


def test_the_generate_dialog_holds_still(ui):
    def watch(dialog):
        def places():
            ui.place(ui.window)
            return dialog.size(), *(each.mapTo(dialog, each.rect().center()) for each in (dialog.go, dialog.ok))

        before = places()
        for target in ("5", "nonsense", "9999"):
            ui.type_into(dialog.target, target)
            ui.click(dialog.go)
            ui.until(lambda: not dialog.worker.busy)
            assert places() == before
        ui.click(dialog.cancel)

    ui.with_dialog(lambda: ui.keys("Ctrl+G"), watch)


def test_the_tools_keep_their_places_in_every_puzzle(ui):
    brush = next(each for each in ui.parts.tiles.findChildren(QToolButton) if each.accessibleName() == "Brush")
    before = ui.place(brush)
    ui.choose_puzzle("racetrack")
    assert ui.place(brush) == before
