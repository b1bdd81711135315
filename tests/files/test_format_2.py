"""Numbers, ground under a piece, headings, shared cells and lists in the level file."""

from dataclasses import replace
from random import Random

import pytest

import editor
from editor.files.level_file import loads
from editor.files.saving import dumps
from editor.puzzles import PUZZLES
from tests.depot import SOURCE, any_level

TYPED = """# top
format = 2  # beside
puzzle = "hills"
stars = 3
grid = '''
@1>/~    ~2 3  g
    0 b4*3/g # 12
    =     = -5 0
'''

[rules]
turns = [
    [3, "D"],  # first
    [15, "L"],
]
"""


@pytest.fixture(autouse=True)
def _installed(install):
    assert install(SOURCE) == []


def test_every_part_of_a_cell_is_read():
    level = loads(TYPED)
    assert level.rows == ("@~.g", ".b#.", "==..")
    assert level.numbers.tolist() == [[1, 2, 3, 0], [0, 4, 0, 12], [0, 0, -5, 0]]
    assert (level.under((0, 0)), level.heading((0, 0)), level.under((1, 1)), level.copies((1, 1))) == ("~", "R", "g", 3)
    assert level.entries("turns") == ((3, "D"), (15, "L"))
    assert dumps(level) == TYPED


def test_a_new_file_has_its_columns_in_line():
    assert dumps(replace(loads(TYPED), source="")) == (
        "format = 2\npuzzle = \"hills\"\ngrid = '''\n"
        "@1>/~     ~2  3  g\n"
        "    0 b4*3/g  # 12\n"
        "    =      = -5  0\n"
        '\'\'\'\n\n[rules]\nturns = [\n    [3, "D"],\n    [15, "L"],\n]\n'
    )


def test_any_level_reads_back_in_the_oldest_format_that_holds_it_and_keeps_comments():
    formats = set()
    for seed in range(60):
        level = any_level(PUZZLES["hills" if seed % 2 else "depot"], Random(seed), largest=seed % 5 + 1)
        for source in ("", TYPED, TYPED.replace("[rules]\n", "rules.")):
            saved = dumps(replace(level, source=source))
            assert editor.parse(saved) == [level]
            formats.add(number := 2 if level.layers or level.lists else 1)
            assert f"format = {number}" in saved
            assert not source or all(kept in saved for kept in ("# top", "# beside", "\nstars = 3", "# first"))
    assert formats == {1, 2}


def test_the_signs_of_the_format_may_be_symbols_too(install):
    source = SOURCE.replace("@", ">").replace("~", "/").replace('"b"', '"*"').replace(".b", ".*").replace("b4", "*4")
    assert install(source) == []
    for rows in ((">",), (">", "*"), (">>", "//")):
        level = editor.Level("depot", tuple("/" * len(row) for row in rows)).with_pieces(">", [(0, 0)], "R")
        for each in (level, level.with_pieces("*", [(1, 0)] * 2) if rows[1:] else editor.Level("depot", rows)):
            assert loads(dumps(each)) == each


def test_a_list_that_is_left_out_has_its_default_and_may_be_emptied(install):
    assert install(SOURCE.replace("COLUMNS)", 'COLUMNS, [(1, "L")])')) == []
    level = loads(TYPED.partition("[rules]")[0])
    assert level.entries("turns") == ((1, "L"),)
    assert loads(dumps(level.with_entries("turns", []))).entries("turns") == ()


def test_small_numbers_need_no_spaces(install):
    assert install(SOURCE.replace("-9, 999", "0, 9").replace(" 12", " 1").replace("-5", "5")) == []
    for number in (1, 2):
        level = loads(f'format = {number}\npuzzle = "hills"\ngrid = """\n001\n@23"""')
        assert (level.rows, level.numbers.tolist()) == (("...", "@.."), [[0, 0, 1], [0, 2, 3]])


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (" 12", " 1000", 7, "'1000', cell 4 of this row, is out of range: Hills takes -9 to 999"),
        ("-5", "-" + "9" * 5000, 8, "cell 3 of this row, cannot be read"),
        (" 12", "", 7, "This row has 3 cells, but the board's rows have 4"),
        ("-5", "2.5", 8, "'2.5', cell 3 of this row, cannot be read"),
        ("-5", "z", 8, "'z', cell 3 of this row, is not a symbol"),
        ("b4*3", "b4>", 7, "Box has no heading"),
        ("@1>", "@1*2", 6, "at most 1 of Cart"),
        ("*3", "*257", 7, "at most 256 of Box"),
        ("*3/g", "/#", 7, "Box cannot stand on Wall"),
        ("*3/g", "/@", 7, "Box cannot stand on Cart"),
        ("[15,", "[100,", 12, "Entry 2: second must be at most 99"),
        ('"L"', '"R"', 12, "Entry 2: way must be one of L, D"),
        ('"L"', "0x" + "f" * 5000, 12, "Entry 2: way must be one of L, D"),
        (', "L"', "", 12, "Entry 2: An entry of turns is 2 values"),
        ('[15, "L"]', "15", 12, 'such as [[1, "L"]]'),
        ("turns", "turn", 12, "has no list 'turn'"),
        ("[rules]", "", 12, "under a line that says [rules]"),
    ],
)
def test_a_fault_is_told_with_its_place(old, new, line, words):
    with pytest.raises(editor.LevelError) as caught:
        editor.parse(TYPED.replace(old, new))
    assert (caught.value.line, words in str(caught.value)) == (line, True), str(caught.value)
