"""Languages and colours."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPushButton

import editor
from editor.drawing.theme import DARK
from editor.model.messages import msg
from editor.puzzles import PUZZLES
from editor.ui.widgets.controls import OneLine
from editor.ui.widgets.prompts import Prompts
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
    ui.window.resize(640, 450)
    for puzzle in PUZZLES:
        ui.switch_to(puzzle)
        ui.solve()
        for panel in ("level", "library", "answer", "code"):
            ui.code_mode() if panel == "code" else ui.panel(panel)
            assert ui.place(ui.window).size() == QSize(640, 450)
            assert ui.window.minimumSizeHint().boundedTo(QSize(640, 450)) == ui.window.minimumSizeHint()
            assert ui.canvas.width() > (240 if panel == "code" else 280) and ui.canvas.height() > (
                120 if panel == "code" else 190
            )
            for widget in (*ui.window.findChildren(QAbstractButton), *ui.window.findChildren(QLabel)):
                icon_only = widget.property("toolButtonStyle") == Qt.ToolButtonStyle.ToolButtonIconOnly
                if widget.isVisible() and not (icon_only or isinstance(widget, OneLine) or widget.property("wordWrap")):
                    assert widget.fontMetrics().horizontalAdvance(widget.text()) <= widget.width(), widget.text()
                if widget.isVisible():
                    assert widget.geometry().right() < widget.parentWidget().width(), widget.text()
        ui.menu("code_mode")


FIRST_SCREEN = """
import os, sys
from editor.ui import app
from editor.ui.canvas.surface import Surface
paint = Surface.paintEvent
def painted(self, event):
    paint(self, event)
    os._exit(any(name in sys.modules for name in ("numpy", "tomlrt", "editor.paste.inputs", "editor.puzzles.maze")))
Surface.paintEvent, app._load_the_rest = painted, lambda application: None
app.run_window([app.bundled("levels") / sys.argv[1]])
"""


@pytest.mark.parametrize("name", ["candies/pinwheel", "racetrack/old-town", "surveillance/exam-hall"])
def test_a_small_board_is_shown_without_waiting_for_numpy(name, tmp_path):
    def loads_numpy(code, *arguments):
        environment, root = {**os.environ, "GRIDWRIGHT_HOME": str(tmp_path)}, Path(editor.__file__).parents[1]
        return subprocess.run([sys.executable, "-c", code, *arguments], cwd=root, env=environment).returncode

    if loads_numpy("import sys, PySide6.QtWidgets; sys.exit('numpy' in sys.modules)"):
        pytest.skip("this PySide6 imports NumPy itself")
    assert not loads_numpy(FIRST_SCREEN, f"{name}.grid")


def test_qts_file_dialog_is_in_korean_and_gives_the_suggested_name(launch, tmp_path):
    set_language(tmp_path, "ko")
    ui, words = launch(), []

    def read():
        dialog = QApplication.activeModalWidget()
        words.extend(each.text() for kind in (QLabel, QPushButton) for each in dialog.findChildren(kind))
        dialog.accept()

    QTimer.singleShot(0, read)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    chosen = Prompts(ui.window).name_to_save(msg("Save"), tmp_path / "새 레벨.grid")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, False)
    assert chosen == tmp_path / "새 레벨.grid"
    assert len(words) == 5 and not any(map(str.isascii, words))
