"""Code mode, with real keys and clicks."""

import json

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import editor
from editor.checking import program
from editor.checking.check import check
from editor.model.scene import Badges
from editor.ui.code.drafts import Draft
from tests import brute
from tests.boards import level
from tests.checking import catalogue, submitted

ONE_COST = (submitted.FOLDER / "wrong" / "programmers67259-one-cost.py.txt").read_text("utf-8")
RIGHT = (submitted.FOLDER / "right" / "programmers67259-dijkstra.py.txt").read_text("utf-8")
TRAP = "S..#./.#.../..#.#/.#.../...#F"


@pytest.fixture
def code(ui):
    ui.choose_puzzle("racetrack")
    return ui.code_mode()


def paste_over(ui, text):
    ui.parts.code.pane.editor.setFocus()
    ui.keys("Ctrl+A")
    ui.paste(text)


def finished(ui, key):
    ui.keys(key)
    ui.until(lambda: not ui.parts.code.worker.busy)
    return ui.parts.code.results.card.accessibleDescription()


def figures(ui):
    return [text for layer in ui.scene.layers if isinstance(layer, Badges) for text in layer.labels]


def test_from_check_to_the_line_at_fault_and_on_to_a_mended_board(ui, code, unhurried):
    assert "Paste the code" in finished(ui, "Ctrl+F9")
    paste_over(ui, ONE_COST)
    said, results = finished(ui, "Ctrl+F9"), code.results
    assert "Wrong answer" in said and "thrown away" in said and "third index" in said
    assert (
        results.console.expected.toPlainText() == str(brute.best(ui.shell.level)) != results.console.got.toPlainText()
    )
    assert f"{int(results.console.got.toPlainText()):,}" in figures(ui)
    ui.click(results.console.copy)
    assert editor.parse(QApplication.clipboard().text())[0].rows == ui.shell.level.rows
    ui.canvas.setFocus()
    ui.click(results.go_to_line)
    assert code.pane.editor.hasFocus() and "nc <= cost[nx][ny]" in code.pane.editor.textCursor().block().text()
    paste_over(ui, RIGHT)
    assert results.card.verdict.text() == "Before the change: Wrong answer"
    (item,) = map(results.failing.item, range(results.failing.count()))
    assert "fails" in item.text()
    results.console.tabs.setCurrentIndex(2)
    QTest.mouseClick(
        results.failing.viewport(),
        Qt.MouseButton.LeftButton,
        pos=results.failing.visualItemRect(item).center(),
    )
    ui.until(lambda: not code.worker.busy)
    assert "Passed" in results.card.verdict.text() and "mended" in results.failing.item(0).text()
    ui.choose_puzzle("candies")
    assert ui.document.is_untouched_example


def test_painting_and_running_again_compiles_nothing(ui, code, monkeypatch):
    builds, build = [], program.build
    monkeypatch.setattr(program, "build", lambda *arguments, **named: builds.append(1) or build(*arguments, **named))
    ui.open(level("racetrack", "S../.../..F"))
    paste_over(ui, ONE_COST.replace("    return", "    print('하나')\n    return"))
    assert "Passed" in finished(ui, "F9") and code.results.console.prints.toPlainText() == "하나"
    ui.canvas.setFocus()
    ui.click(code.view.clicks.buttons["paint"])
    ui.drag((0, 2))
    assert "Not run on this board" in code.results.card.verdict.text() and not figures(ui)
    ui.keys("Ctrl+Z")
    assert "Passed" in code.results.card.verdict.text() and figures(ui) and "MiB" in code.results.cost.text()
    ui.click(ui.parts.tiles.buttons[1])
    ui.drag((0, 2))
    ui.drag((2, 0))
    finished(ui, "F9")
    assert (code.results.console.got.toPlainText(), len(builds)) == ("1400", 1)


def test_the_timeline_of_writes_leads_to_their_lines_also_after_an_edit(ui, code):
    ui.open(level("racetrack", TRAP))
    paste_over(ui, ONE_COST)
    finished(ui, "F9")
    ui.keys("Ctrl+Home", "Return", "Return")
    code.view.slider.setFocus()
    ui.keys("Home", "Right", "Right")
    assert (figures(ui), code.pane.editor.shown_line) == (["100", "100"], 14)
    assert str(ui.shell.overlays.about(ui.shell.level, (0, 1))) == "cost[r][c] = 100 (line 12)"
    ui.click(ui.parts.top_bar.modes.buttons["draw"])
    assert "100" not in figures(ui) and ui.parts.timeline.isVisible() and not code.pane.isVisible()


@pytest.mark.parametrize("text", ["def solution(b):\n  x = 1\n  y = (\n", "def solution(b):\n  x = 1\n  b[9]\n"])
def test_an_error_leads_to_its_line(ui, code, text):
    paste_over(ui, text)
    finished(ui, "F9")
    assert code.pane.editor.marked_line == 3 and "Error" in code.results.console.prints.toPlainText()


def test_a_check_that_did_not_finish_can_be_kept_going(ui, code, monkeypatch):
    monkeypatch.setitem(check.__kwdefaults__, "seconds", 0)
    paste_over(ui, RIGHT)
    assert "did not finish" in finished(ui, "Ctrl+F9")
    ui.click(code.results.keep_checking)
    ui.until(lambda: not code.worker.busy)
    assert code.report.complete and not code.results.keep_checking.isVisible()


def test_a_cause_that_the_time_ran_out_for_can_be_sought_further(ui, code, monkeypatch):
    monkeypatch.setattr("editor.checking.single_run._DIAGNOSIS_SECONDS", (0, 0))
    paste_over(ui, "def solution(board): return 7")
    assert "time ran out" in finished(ui, "F9")
    ui.click(code.results.keep_checking)
    ui.until(lambda: not code.worker.busy)
    assert code.report.cause.id == "same_answer" and not code.results.keep_checking.isVisible()


def test_indenting_finding_and_the_size_of_the_text(ui, code):
    box = code.pane.editor
    QTest.keyClicks(box, "if a:")
    ui.keys("Return", "B", "Return", "Backspace", "C", "Ctrl+A", "Tab")
    assert box.toPlainText() == "    if a:\n        b\n    c"
    ui.keys("Shift+Tab", "Ctrl+F", "B", "Escape")
    assert (box.toPlainText(), box.textCursor().selectedText(), box.hasFocus()) == ("if a:\n    b\nc", "b", True)
    size = box.font().pixelSize()
    ui.keys("Ctrl+=", "Ctrl+Z")
    assert (box.font().pixelSize(), box.toPlainText()[:6]) == (size + 1, "    if")
    paste_over(ui, "def f():\n\treturn '''\nif'''")
    ui.until(
        lambda: (
            box.document().lastBlock().layout().formats()[:1]
            and box.document().lastBlock().layout().formats()[0].length == 5
        )
    )
    ui.keys("Ctrl+Home", "End", "Return")
    assert box.textCursor().block().text() == "\t"


def test_keys_in_the_editor_never_change_the_level(ui, code):
    before = ui.shell.level
    ui.document.select(None)
    ui.menu("select_all")
    code.pane.editor.setFocus()
    ui.keys("Ctrl+R", "Ctrl+J", "Ctrl+D", "Ctrl+I", "Ctrl+U", "Ctrl+W", "Ctrl+Z", "Del", "Ctrl+Shift+L")
    assert ui.shell.level == before


def test_each_judge_keeps_its_code_and_neither_a_paste_nor_a_kill_loses_it(ui, code, launch, tmp_path):
    paste_over(ui, ONE_COST)
    paste_over(ui, RIGHT)
    ui.choose_puzzle("candies")
    assert code.pane.editor.toPlainText() == ""
    paste_over(ui, "print(-1)")
    ui.until(lambda: len(list((tmp_path / "settings" / "code").glob("*.json"))) == 2)
    other = launch()  # while the first never gets to shut down
    other.choose_puzzle("candies")
    pane = other.code_mode().pane
    assert pane.editor.toPlainText() == "print(-1)"
    other.choose_puzzle("racetrack")
    assert pane.editor.toPlainText() == RIGHT
    pane.earlier.aboutToShow.emit()
    pane.earlier.actions()[0].trigger()
    assert pane.editor.toPlainText() == ONE_COST


@pytest.mark.parametrize("content", ["{", json.dumps({"code": 5, "failing": [1, {"rows": ["?"], "rules": {}}]})])
def test_a_damaged_draft_harms_nothing(launch, tmp_path, content):
    (file := tmp_path / "settings" / "code" / "boj13460.json").parent.mkdir(parents=True)
    file.write_text(content)
    ui = launch()
    assert not ui.code_mode().results.failing.isVisible()
    paste_over(ui, "print(1)")
    ui.window.close()
    assert json.loads(file.read_text())["code"] == "print(1)"


def test_a_source_file_that_is_opened_as_a_level_goes_to_code_mode(launch, tmp_path):
    (file := tmp_path / "a.py").write_text("print(input())")
    assert launch(file).parts.code.pane.editor.toPlainText() == "print(input())"


def test_another_puzzles_judge_brings_its_board(ui, code):
    def search(picker):
        QTest.keyClicks(picker.search, "18428\r")

    code.pane.judge.setFocus()
    ui.with_dialog(lambda: ui.keys("Down"), search)
    assert (code.judge, ui.shell.level.puzzle) == ("boj18428", "surveillance")


@pytest.mark.parametrize(
    "name", ["programmers67259-relaxing.c", "programmers67259-bfs.java", "programmers67259-bfs.js"]
)
def test_the_line_to_paste_prints_a_table_that_is_drawn(ui, code, name):
    source = submitted.runnable(submitted.FOLDER / "right" / name)
    frame = {
        "c": "#include <stdio.h>\nint solution(int **dist, long n, long m) {\nLINE\nreturn 900; }",
        "java": "public class Solution { public int solution(int[][] dist) {\nLINE\nreturn 900; } }",
        "javascript": "function solution(dist) {\nLINE\nreturn 900 }",
    }[source.language]
    ui.open(level("racetrack", "S#./.../..F"))
    paste_over(ui, frame)
    ui.until(lambda: code.pane.language.itemText(0) != "Auto")
    next(each for each in code.pane.more.menu().actions() if "prints a table" in each.text()).trigger()
    paste_over(ui, frame.replace("LINE", QApplication.clipboard().text()))
    assert "Passed" in finished(ui, "F9") and sorted(figures(ui)) == ["0"] * 8 + ["1"]


def test_closing_the_window_ends_the_program_under_check(ui, code, tmp_path):
    paste_over(
        ui,
        f"import os, time\ndef solution(b):\n os.mkdir({str(tmp_path / 'pid')!r} + str(os.getpid()))\n time.sleep(99)",
    )
    ui.click(code.pane.check)
    ui.until(lambda: list(tmp_path.glob("pid*")))
    assert ui.window.close()
    assert not any(psutil.pid_exists(int(folder.name[3:])) for folder in tmp_path.glob("pid*"))


def test_choosing_command_leads_to_its_field(ui, code):
    code.pane.language.setFocus()
    ui.keys("End")
    QTest.keyClicks(QApplication.focusWidget(), "./mine")
    assert code.pane.draft.command == "./mine"


def test_an_input_of_several_cases_is_shown_run_and_kept_as_one(ui, unhurried):
    ui.open(level("islands", "L"))
    code = ui.code_mode()
    ui.with_dialog(lambda: ui.keys("Ctrl+Shift+U"), lambda picker: QTest.keyClicks(picker.search, "1012\r"))
    paste_over(ui, catalogue.source_of("boj1012-dfs.py", "marks-kept").code)
    said, results = finished(ui, "Ctrl+F9"), code.results
    assert "kept from the case before" in said and "case 2 of the input's 2" in said
    assert (results.console.expected.toPlainText(), results.console.got.toPlainText()) == ("1\n1", "1\n0")
    assert "Wrong answer" in finished(ui, "F9") and results.failing.item(0).text() == "✕ 2 cases  fails"
    paste_over(ui, catalogue.source_of("boj1012-dfs.py").code)
    assert "Passed" in finished(ui, "F9") and "mended" in results.failing.item(0).text()


def test_failing_inputs_are_kept_with_their_numbers():
    draft, boards = Draft(), (editor.parse("2\n1 2\n3 4\n2\n0 0\n0 9\n0\n", judge="boj4485"))
    draft.add_failing(tuple(boards))
    assert Draft(**json.loads(json.dumps(vars(draft)))).failing_inputs("boj4485") == [tuple(boards)]


def test_a_long_title_of_a_judge_is_in_sight_in_a_narrow_window(ui):
    ui.open(level("maze", "S.F", breaks=1))
    pane = ui.code_mode().pane
    ui.window.resize(720, 600)
    assert ui.place(pane.judge).width() > pane.judge.fontMetrics().horizontalAdvance(pane.judge.currentText()) + 36
