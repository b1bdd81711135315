import editor
from tests.cli.running import gridwright
from tests.texts import BOX, box_file, literal, sized_box, sized_hall


def test_to_standard_output_and_to_a_file(tmp_path):
    assert gridwright("convert", "--to", "judge", given=box_file) == (0, sized_box + "\n", "")
    assert gridwright("convert", "--to", "grid", "-o", tmp_path / "a.grid", given=sized_box) == (0, "", "")
    assert editor.load(tmp_path / "a.grid").rows == BOX


def test_several_boards_need_a_choice():
    text = f"{sized_box}\n{sized_hall}\n{literal}"
    for words in ((), ("--board", 4)):
        ran = gridwright("convert", "--to", "judge", *words, given=text)
        assert (ran.code, ran.out, "holds 3 boards" in ran.err) == (2, "", True)
    assert gridwright("convert", "--to", "judge", "--board", 2, given=text).out == sized_hall + "\n"


def test_repairs_and_losses_are_said():
    ran = gridwright("convert", "--to", "judge", given=box_file.replace("O", "0") + "[rules]\nmax_tilts = 4")
    assert (ran.code, ran.out) == (0, sized_box + "\n")
    assert "'0' was read as 'O'" in ran.err
    assert "max_tilts = 4" in ran.err


def test_the_input_is_never_replaced_by_something_less(tmp_path):
    path = tmp_path / "a"
    for text, form, code in ((box_file, "judge", 2), (f"Notes\n{sized_box}", "grid", 2), (box_file, "grid", 0)):
        path.write_text(text)
        assert gridwright("convert", path, "--to", form, "-o", path).code == code
        assert path.read_text() == text
