"""Code that is opened from a file, and code that is kept between starts."""

import errno

import pytest

from tests.boards import level
from tests.ui.code.test_code_mode import paste_over


@pytest.fixture
def text(ui):
    return ui.code_mode().pane.editor.toPlainText


def open_code(ui, file, data):
    file.write_bytes(data)
    ui.prompts.replies.append([file])
    ui.keys("Ctrl+O", "Ctrl+End")
    return file


@pytest.mark.parametrize(
    "data",
    [
        "# coding: cp949\r\n# 한글 주석\r\n".encode("cp949"),
        "// 너비 우선 탐색\n".encode() + "// 옛 주석\n".encode("cp949"),
        "s = 'a\xa0b\u2028c\u2029🍬'\r\n".encode("utf-8-sig"),
    ],
)
def test_saving_keeps_every_byte_that_was_not_edited(ui, text, tmp_path, data):
    file = open_code(ui, tmp_path / "풀이.py", data)
    ui.keys("Y", "Ctrl+S")
    assert file.read_bytes() == data + b"y" and "•" not in ui.parts.code.pane.file_name.text()


def test_code_that_the_encoding_cannot_hold_is_saved_only_under_another_name(ui, text, tmp_path):
    file = open_code(ui, tmp_path / "a.py", data := "# 한글 주석\n".encode("cp949"))
    ui.paste("# 🍬")
    ui.keys("Ctrl+S")
    assert file.read_bytes() == data and "Line 2" in ui.prompts.told[0]
    ui.prompts.replies.append(other := tmp_path / "b.py")
    ui.keys("Ctrl+Shift+S")
    assert other.read_text("utf-8") == "# 한글 주석\n# 🍬"


def test_undo_stays_within_a_file(ui, text, tmp_path):
    open_code(ui, tmp_path / "a.py", b"print('a')")
    second = open_code(ui, tmp_path / "b.py", b"print('b')")
    ui.keys("Y", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
    assert second.read_text() == text() == "print('b')"


def test_an_outside_change_is_loaded_if_nothing_here_is_unsaved(ui, text, tmp_path):
    open_code(ui, tmp_path / "a.py", b"x = 1").write_text("theirs")
    ui.until(lambda: text() == "theirs")
    ui.keys("Ctrl+Z")
    assert text() == "x = 1"


@pytest.mark.parametrize(("reply", "kept"), [("theirs", "theirs"), ("mine", "x = 1y")])
def test_an_outside_change_is_asked_about_if_something_is(ui, text, tmp_path, reply, kept):
    file = open_code(ui, tmp_path / "a.py", b"x = 1")
    ui.keys("Y")
    ui.prompts.replies.append(reply)
    file.write_text("theirs")
    ui.until(lambda: not ui.prompts.replies)
    assert (text(), file.read_text()) == (kept, "theirs")


@pytest.mark.parametrize(("reply", "kept"), [("cancel", "theirs"), ("go", "x = 1y")])
def test_saving_just_after_an_outside_change_asks(ui, text, tmp_path, monkeypatch, reply, kept):
    monkeypatch.setattr(ui.parts.code.pane.file, "_compare", lambda *arguments: None)  # it has not been noticed yet
    file = open_code(ui, tmp_path / "a.py", b"x = 1")
    file.write_text("theirs")
    ui.prompts.replies.append(reply)
    ui.keys("Y", "Ctrl+S")
    assert file.read_text() == kept and "Another program" in ui.prompts.asked[-1]


def test_quitting_asks_if_the_code_cannot_be_kept(ui, text, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr("editor.ui.widgets.stored.write_safely", full)
    paste_over(ui, "print(input())")
    ui.prompts.replies += ["cancel", "save", None]
    assert not ui.window.close() and not ui.window.close()
    assert "disk is full" in ui.prompts.asked[0]
    ui.prompts.replies += ["save", tmp_path / "rescued.py"]
    assert ui.window.close()
    assert (tmp_path / "rescued.py").read_text() == "print(input())"


def test_two_windows_keep_each_others_code_and_failing_boards(launch):
    boards = [level("candies", f"#####/#{row}#/#####") for row in ("ROB", "BOR", "RBO")]
    windows = [launch() for _ in boards]
    drafts = [ui.code_mode().pane.draft for ui in windows]
    for ui, draft, board, code in zip(windows, drafts, boards, ("print(1)", "print(2)", None), strict=True):
        ui.activate()
        if code:
            paste_over(ui, code)
        draft.add_failing((board,))
        ui.window.close()
    draft = launch().code_mode().pane.draft
    assert (draft.code, draft.earlier, draft.failing_inputs("boj13460")) == (
        "print(2)",
        ["print(1)"],
        list(zip(boards)),
    )


def test_a_no_break_space_can_be_typed_over_and_none_is_pasted(ui, text, tmp_path):
    file = open_code(ui, tmp_path / "a.py", "x =\xa01\n".encode())
    ui.paste("y =\xa02\n")
    ui.keys("Ctrl+Home", "Right", "Right", "Right", "Del", "Space", "Ctrl+S")
    assert file.read_bytes() == b"x = 1\ny = 2\n"


def test_typing_in_two_windows_by_turns_does_not_crowd_out_earlier_code(launch):
    windows = [launch(), launch()]
    panes = [ui.code_mode().pane for ui in windows]
    panes[0].draft.set_aside("print('precious')")
    for turn in range(24):
        (ui := windows[turn % 2]).activate()
        panes[turn % 2].editor.setFocus()
        if turn < 2:
            paste_over(ui, ("print('the first window')", "import sys  # second")[turn])
        ui.keys("Y")
        panes[turn % 2]._drafts.write_now()
    earlier = launch().code_mode().pane.draft.earlier
    assert "print('precious')" in earlier and "print('the first window')" + "y" * 12 in earlier
