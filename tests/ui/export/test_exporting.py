"""Pictures show what is on screen."""

import pytest
from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.boards import level


@pytest.fixture
def box(ui):
    ui.open(level("candies", "######/#.##B#/##R..#/#..#.#/#O...#/######"))
    return ui


def copied(ui):
    ui.keys("Ctrl+Shift+P")
    return QApplication.clipboard().image().convertToFormat(QImage.Format.Format_RGB32)


def export(ui, path, **choices):
    def choose(dialog):
        for name, value in choices.items():
            control = getattr(dialog, name)
            ui.click(control) if value is True else control.setCurrentIndex(control.findData(value))
        ui.click(dialog.ok)

    ui.prompts.replies.append(path)
    ui.with_dialog(lambda: ui.keys("Ctrl+Shift+E"), choose)
    return ui.prompts.suggestion.name


def test_each_view_is_copied_and_exported_as_it_is_seen(box, tmp_path):
    seen = [copied(box)]

    def check(name):
        picture = copied(box)
        assert picture not in seen
        seen.append(picture)
        assert export(box, tmp_path / "out.png") == f"candies-{name}.png"
        assert QImage(str(tmp_path / "out.png")) == picture

    box.solve()
    check("answer")
    box.keys("Ctrl+Right", "Ctrl+Right")
    box.until(lambda: box.parts.timeline.position == 2)
    check("step-2")
    box.keys("Ctrl+F")
    box.until(box.parts.answer.search_view.copy.isVisible)
    check("search-1")
    box.keys("Ctrl+Shift+W")
    box.until(lambda: "Point at a cell" in box.parts.what_if.state.text())
    check("what-if")


def test_choices_are_remembered_and_an_exercise_has_a_name_of_its_own(box, launch, tmp_path):
    choices = {"content": "exercise", "picture_width": "800", "background": "clear", "goal": True}
    assert export(box, tmp_path / "one.png", **choices) == "candies-exercise.png"
    assert box.window.close()
    again = launch()
    again.open(box.shell.level)
    export(again, tmp_path / "two.png")
    assert (tmp_path / "one.png").read_bytes() == (tmp_path / "two.png").read_bytes()
    with Image.open(tmp_path / "two.png") as image:
        assert (image.width, image.getpixel((0, 0))[3]) == (800, 0)
    assert export(again, tmp_path / "three.png", content="answer") == "candies-answer.png"


def test_exporting_solves_first_and_writes_an_animation(box, tmp_path):
    export(box, tmp_path / "box", kind="gif")
    with Image.open(tmp_path / "box.gif") as gif:
        assert gif.n_frames > 30
