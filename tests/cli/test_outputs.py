"""What a command may write over."""

import pytest

import editor
from editor.engine.jobs import finish
from editor.files.packs import add_level, read_pack, write_index
from tests.cli.running import gridwright
from tests.texts import box_file, sized_box

PROGRAM = "import sys\nn = int(input())\nprint(n)\n"
COMMANDS = {
    "generate": ("generate", "--puzzle", "ricochet", "--size", "4x4", "--target", 2, "--seed", 1, "--steps", 9999),
    "convert": ("convert", "--to", "java"),
    "export": ("export", "-", "--to", "json"),
}


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("name", "text", "is_kept"),
    [
        ("Main.java", "class Main {}", True),
        ("main.rs", "fn main() {}", True),
        ("level.txt", box_file, True),
        ("solution", PROGRAM, True),
        ("case.txt", sized_box, False),
        ("Empty.java", "", False),
    ],
)
def test_levels_and_programs_are_replaced_only_by_force(tmp_path, command, name, text, is_kept):
    (path := tmp_path / name).write_text(text)
    ran = gridwright(*COMMANDS[command], "-o", path, given=sized_box)
    assert (ran.code, path.read_text() == text, "--force" in ran.err) == (2 * is_kept, is_kept, is_kept)
    assert gridwright(*COMMANDS[command], "-o", path, "--force", given=sized_box).code == 0
    assert path.read_text() != text


@pytest.mark.parametrize("words", [COMMANDS["generate"], ("convert", "--to", "grid")])
def test_even_a_broken_level_file_is_kept(tmp_path, words):
    (path := tmp_path / "mine.grid").write_text("half a level")
    assert gridwright(*words, "-o", path, given=sized_box).code == 2
    assert path.read_text() == "half a level"


@pytest.mark.parametrize(
    ("words", "named", "beside"),
    [(("convert", "--to", "tmx"), "map.tmx", "map-tiles.png"), (("render",), ".", "board-answer.png")],
)
def test_a_file_that_was_not_named_is_replaced_only_by_force(tmp_path, qapp, words, named, beside):
    (picture := tmp_path / beside).write_text("mine")
    assert gridwright(*words, "-o", tmp_path / named, given=sized_box).code == 2
    assert list(tmp_path.iterdir()) == [picture] and picture.read_text() == "mine"
    assert gridwright(*words, "-o", tmp_path / named, "--force", given=sized_box).code == 0
    assert picture.read_bytes()[1:4] == b"PNG"


@pytest.mark.parametrize(("words", "name"), [(("render",), "a.svg"), (("export", "-", "--to", "html"), "a.html")])
def test_a_named_picture_or_page_is_replaced(tmp_path, qapp, words, name):
    assert [gridwright(*words, "-o", tmp_path / name, given=sized_box).code for _ in range(2)] == [0, 0]


def test_generating_into_a_pack_keeps_its_title_and_the_users_levels_in_their_places(tmp_path):
    words = ("generate", "--puzzle", "ricochet", "--size", "5x5", "--target", "2-4", "--seed", 1, "-o", tmp_path)
    assert gridwright(*words, "--count", 2).code == 0
    for stem, after in (("warm-up", "01.grid"), ("a-finale", None)):
        add_level(tmp_path, editor.parse(box_file)[0], stem, after)
    write_index(tmp_path, title="Week 3")
    assert gridwright(*words, "--count", 3, "--force").code == 0
    pack = finish(read_pack(tmp_path))
    assert (str(pack.title), pack.names) == (
        "Week 3",
        ("01.grid", "warm-up.grid", "02.grid", "a-finale.grid", "03.grid"),
    )
