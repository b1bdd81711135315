"""What users stored with any release opens whole. The samples in tests/stored are never edited."""

import shutil
from dataclasses import replace
from pathlib import Path

import editor
from editor.drawing.theme import DARK
from editor.exporting.subject import Style
from editor.ui.export.choices import remembered_style

STORED = Path(__file__).parents[1] / "stored"


def test_locks():
    assert editor.load(STORED / "format-1-locks" / "level.grid").locks == (".x.", "x..")


def test_further_puzzles_and_the_users_own(install):
    for file in (STORED / "format-1-more" / "puzzles").iterdir():
        assert install(file.read_text("utf-8"), file.stem) == []
    bests = {file.stem: editor.solve(editor.load(file)).best for file in (STORED / "format-1-more").glob("*.grid")}
    assert bests == {
        "maze": 29,
        "fire": 12,
        "ricochet": 5,
        "robot": 8,
        "laboratory": 24,
        "cameras": 13,
        "fuel": 10,
        "lamps": 3,
    }


def test_picture_and_layout_choices(launch, tmp_path):
    shutil.copytree(STORED / "format-1-locks" / "config", tmp_path / "settings")
    ui = launch()
    assert remembered_style(ui.shell, False) == Style(False, 0, 800, "white", True)
    assert (ui.place(ui.parts.side).width(), ui.parts.tiles.isVisible()) == (400, False)
    assert ui.panel("library").hiding.isChecked()


def test_format_1(launch, tmp_path, monkeypatch):
    shutil.copytree(STORED / "format-1", tmp_path, dirs_exist_ok=True)
    (tmp_path / "config").rename(tmp_path / "settings")
    monkeypatch.chdir(tmp_path)
    ui = launch(replies=["restore"])
    assert [document.level for document in ui.workspace.documents] == [
        editor.Level(
            "racetrack", ("S#.", "..F"), {"straight_cost": 3, "corner_cost": 0}, "굽은 길", "Two\nlines", "Gridwright"
        ),
        editor.Level("surveillance", ("T.S", ".#."), {"obstacles": 1}, "Half done"),
    ]
    look = ui.shell.look
    assert (look.theme, look.first_index, ui.parts.top_bar.live.isChecked()) == (DARK, 1, True)
    assert ui.panel("library").source.count() == 2
    assert ui.code_mode().pane.command.text() == "./solution" and ui.parts.code.pane.command.isVisible()


def test_code_and_failing_boards(launch, tmp_path):
    shutil.copytree(STORED / "format-1-code" / "config", tmp_path / "settings")
    ui = launch()
    assert ui.code_mode().pane.editor.toPlainText() == "print(-1)  # 첫 출시\n"
    ui.menu("code_mode")
    ui.choose_puzzle("maze")
    code = ui.code_mode()
    assert (code.judge, code.pane.editor.toPlainText(), code.pane.draft.earlier) == (
        "boj14442",
        "print(1)\n",
        ["print(0)\n"],
    )
    assert code.pane.draft.failing_inputs(code.judge) == [(editor.Level("maze", ("S#F",), {"breaks": 2}),)]
    assert code.pane.editor.font().pixelSize() == 16


def test_a_failing_input_of_several_cases_with_numbers(launch, tmp_path):
    shutil.copytree(STORED / "format-2-code" / "config", tmp_path / "settings")
    ui = launch()
    ui.open(editor.parse("2\n0 0\n0 0\n0\n", judge="boj4485")[0])
    (boards,) = ui.code_mode().pane.draft.failing_inputs("boj4485")
    assert [each.numbers.tolist() for each in boards] == [[[1, 2], [3, 4]], [[0, 0], [0, 9]]]


def test_a_pack_and_its_marks(launch, tmp_path, monkeypatch):
    shutil.copytree(STORED / "format-1-pack", tmp_path, dirs_exist_ok=True)
    (tmp_path / "config").rename(tmp_path / "settings")
    monkeypatch.chdir(tmp_path)
    library = (ui := launch()).panel("library")
    ui.until(lambda: [library.gallery.note(row).sign for row in (0, 1)] == ["✓", "★"])
    assert library.source.currentText() == "3주 차"


def test_format_2(install, launch, tmp_path):
    folder = STORED / "format-2"
    assert install((folder / "puzzles" / "yard.py.txt").read_text("utf-8")) == []
    toll, dust, yard = (editor.load(folder / f"{name}.grid") for name in ("toll", "dust", "yard"))
    assert [editor.solve(each).best for each in (toll, dust, yard)] == [7, 162, 6]
    assert (toll.rows, toll.numbers.tolist()) == (("S..", "...", "..F"), [[1, 9, 1], [2, 120, 1], [1, 0, 3]])
    assert (toll.title, toll.locks, dust.find_all("P")) == ("먼 길", ("...", ".x.", "..."), [(2, 0), (3, 0)])
    expected = editor.Level("yard", ("~~g", ".#."), lists={"turns": ((3, "D"), (15, "L"))})
    assert yard == expected.with_pieces("@", [(0, 0)], "L").with_pieces("b", [(0, 2)] * 3)
    assert [each.fingerprint for each in (toll, yard)] == ["48700155acaf838b", "55a063d4a679c37e"]
    shutil.copytree(folder / "data", tmp_path / "data")
    ui = launch(replies=["restore"])
    (copy,) = (tmp_path / "data" / "recovery").glob("*/*.grid")  # the new one that this window wrote
    assert ui.shell.level == editor.load(copy) == replace(yard, title="Half done")
