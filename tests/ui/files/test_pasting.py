"""Boards in and out through the clipboard."""

import pytest
from PySide6.QtWidgets import QApplication

import editor
from editor.files.writers import FORMS
from tests.boards import level

ARTICLE = """A case that it gets wrong:

[[0,0,0],[0,1,0],[0,0,0]]

```python
def solution(board):
    open("ran.txt", "w").close()
    return 900
```
"""


def test_pasted_text_opens_in_a_new_tab_with_its_repairs_said(ui):
    ui.drag((2, 2))
    ui.paste("3 7\n#######\n#B.R.0#\n#######\n")
    assert ui.board == "#######/#B.R.O#/#######" and "'0'" in ui.notice
    assert len(ui.workspace.documents) == 2 and ui.document.needs_name


def test_several_boards_open_a_chooser_with_answers(ui):
    def choose(dialog):
        ui.until(lambda: dialog.gallery.summary(1))
        assert [dialog.gallery.summary(row).answer for row in (0, 1)] == ["₩900", "No solution"]
        dialog.gallery.setCurrentIndex(dialog.gallery.model().index(1, 0))
        ui.click(dialog.ok)

    ui.choose_puzzle("racetrack")
    ui.with_dialog(lambda: ui.paste("[[0,0,0],[0,0,0],[0,0,0]]\n[[0,1,0],[1,0,0],[0,0,0]]"), choose)
    assert ui.board == "S#./#../..F"


def test_a_failed_paste_marks_the_line_and_can_be_corrected(ui):
    def correct(dialog):
        assert "Line 3" in dialog.cause.text()
        assert dialog.text.extraSelections()[0].cursor.blockNumber() == 2
        dialog.text.textCursor().insertText("X ")
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.paste("3\nT X S\nX X\nX X X"), correct)
    assert ui.board == "T.S/.../..."


def test_an_articles_program_is_offered_but_not_run(ui):
    ui.with_dialog(lambda: ui.paste(ARTICLE), lambda dialog: ui.click(dialog.check))
    panel = ui.parts.code
    assert panel.pane.isVisible() and "def solution" in panel.pane.editor.toPlainText()
    assert panel.judge == "programmers67259"
    assert not panel.worker.busy and panel.report is None


@pytest.mark.parametrize("form", ["judge", "python", "java", "cpp", "grid"])
def test_what_is_copied_reads_back(ui, form):
    ui.menu("copy_as", str(FORMS[form]))
    assert [board.rows for board in editor.parse(QApplication.clipboard().text())] == [ui.shell.level.rows]


def test_what_a_form_would_lose_and_what_the_judge_would_not_pose_is_said(ui):
    ui.code_mode()
    assert ui.parts.status.judge.isVisible()
    ui.until(lambda: ui.parts.status.judge.text() == "Within the judge's limits")
    ui.open(level("racetrack", ".S./.../..F"))
    ui.menu("copy_judge")
    assert "start" in ui.notice
    ui.until(lambda: "top left" in ui.parts.status.judge.text())


def test_a_program_alone_is_offered_to_the_checker(ui):
    ui.prompts.replies.append("check")
    ui.paste("def solution(board):\n    return 900\n")
    assert "return 900" in ui.parts.code.pane.editor.toPlainText()


def test_a_posted_answer_that_differs_is_said_until_the_board_changes(ui):
    ui.paste("예제 입력 1\n4 5\n#####\n#R..#\n#B#O#\n#####\n예제 출력 1\n1\n")
    ui.solve()
    remark = ui.parts.answer.remark
    assert remark.text() == "The text says 1; the answer is 2. The text is right for 구슬 탈출 (Baekjoon 13459)."
    ui.drag((1, 2))
    ui.solve()
    assert not remark.isVisible()


def test_the_judge_chosen_for_the_first_case_holds_for_the_others(ui):
    def choose(dialog):
        if hasattr(dialog, "open_all"):
            ui.click(dialog.open_all)
        else:
            ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.paste("2 2\n1 0\n0 1\n3 1\n1 0 1\n0 0\n"), choose, choose)
    levels = [document.level for document in ui.workspace.documents[-2:]]
    assert [(level.rows, level.rules["diagonals"]) for level in levels] == [(("L.", ".L"), 1), (("L.L",), 1)]
