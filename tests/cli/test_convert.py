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


def test_a_level_is_written_for_the_judge_that_holds_it_or_for_one_that_is_named():
    def convert(text, puzzle, form):
        return gridwright("convert", "--puzzle", puzzle, "--to", form, given=text)

    wide = convert("L..\n..L", "islands", "judge")
    assert wide.out == "1\n3 2 2\n0 0\n2 1\n" and "Baekjoon 1012" in wide.err
    assert convert("0 1\n2 0", "toll", "swea1249") == (0, "1\n2\n01\n20\n", "")
    assert "cannot say where the Start is" in convert("0 S1\n2 F", "toll", "python").err
    assert '"P5 0",' in convert("0 0\nP5 0\nP 0\n0 1", "dust", "python").out
    for text, form, why in (
        ("0 S1\n2 F", "judge", "top left to bottom right"),
        ("0 1 2\n3 4 5", "judge", "square"),
        ("0 10\n2 0", "swea1249", "row 1, column 2"),
        ("0 1\n2 0", "boj7576", "another puzzle"),
    ):
        ran = convert(text, "toll", form)
        assert (ran.code, ran.out) == (2, "") and why in ran.err
