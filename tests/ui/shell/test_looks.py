"""Languages and colours."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

import editor
from editor.drawing.theme import DARK
from editor.puzzles import PUZZLES
from editor.ui.widgets.controls import OneLine
from tests.boards import level


def set_language(tmp_path, language):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings" / "settings.json").write_text(json.dumps({"language": language}))


def test_korean_reaches_bundled_levels_but_not_the_users_words(launch, tmp_path):
    set_language(tmp_path, "ko")
    ui = launch()
    assert not ui.shell.level.title.isascii() and not ui.parts.top_bar.solve.text().isascii()
    (file := tmp_path / "mine.grid").write_text('format = 1\npuzzle = "racetrack"\ntitle = "First box"\ngrid = "SF"')
    assert launch(file).shell.level.title == editor.load(file).title == "First box"


def test_the_dark_theme_reaches_the_board_and_is_remembered(ui, launch):
    ui.open(level("racetrack", "S#F"))
    ui.menu("theme", "Dark")
    assert ui.colour_at((0, 1)) == DARK.names["wall"]
    ui.window.close()
    assert launch().shell.look.theme is DARK


@pytest.mark.parametrize("language", ["en", "ko"])
def test_nothing_is_clipped_on_a_small_screen(launch, tmp_path, language):
    set_language(tmp_path, language)
    ui = launch()
    for puzzle in PUZZLES:
        ui.choose_puzzle(puzzle)
        ui.solve()
        for panel in ("level", "library", "check", "answer"):
            ui.panel(panel)
            QApplication.processEvents()
            for _ in range(5):  # each pass lays out one more level of parents
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            assert ui.window.width() <= 1280 and ui.window.height() <= 720
            for widget in (*ui.window.findChildren(QAbstractButton), *ui.window.findChildren(QLabel)):
                icon_only = widget.property("toolButtonStyle") == Qt.ToolButtonStyle.ToolButtonIconOnly
                if widget.isVisible() and not (icon_only or isinstance(widget, OneLine) or widget.property("wordWrap")):
                    assert widget.fontMetrics().horizontalAdvance(widget.text()) <= widget.width(), widget.text()
                if widget.isVisible():
                    assert widget.geometry().right() < widget.parentWidget().width(), widget.text()


def test_the_frame_can_be_shown_before_numpy_is_loaded():
    code = "import sys, editor.cli.main, editor.cli.window, editor.ui.app; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(editor.__file__).parents[1], check=True)
