import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.files.level_file import loads
from editor.files.saving import dumps
from editor.model.errors import LevelError
from editor.paste.reader import read
from tests.boards import level, random_level
from tests.texts import BOX, box, box_file

ANNOTATED = f"""# top
format = 1  # beside the format
puzzle = 'candies'  # beside the puzzle
title = 'Old'  # beside the title
stars = [1, 2]

# above the grid
grid = '''
{box}
'''  # beside the grid

[rules]  # beside the rules
# above the limit
max_tilts = 7  # beside the limit

[extra]
format = 3
title = "theirs"
"""
WORDS = st.lists(
    st.text()
    | st.sampled_from(["'''", '"""', "'", '"', "\\", "\n", "\r\n", "\n```\n", box_file, "“벽”", "<br>", "\x7f"]),
    max_size=5,
).map("".join)


def test_a_new_file_is_easy_to_read():
    saved = dumps(replace(level("racetrack", "S#/.F"), title="굽은 길", notes="One\nTwo"))
    assert saved == (
        "format = 1\npuzzle = \"racetrack\"\ntitle = \"굽은 길\"\nnotes = '''\nOne\nTwo'''\n"
        "grid = '''\nS#\n.F\n'''\n\n[rules]\nstraight_cost = 100\ncorner_cost = 500\n"
    )


@given(WORDS, WORDS, WORDS, st.sampled_from(["", box_file, ANNOTATED]), st.integers(0, 99))
def test_any_words_and_any_change_read_back_exactly(title, notes, author, source, seed):
    board = random_level(("candies", "racetrack", "surveillance")[seed % 3], seed)
    board = board.with_rules(dict.fromkeys(list(board.rules)[: seed % 2], seed + 1))
    board = replace(board, title=title, notes=notes, author=author, source=source)
    saved = dumps(board)
    assert loads(saved) == board
    assert [(each.level, each.is_level_file) for each in read(saved.encode())] == [(board, True)]
    assert tomllib.loads(saved).get("notes", "") == notes


def test_an_unchanged_level_is_saved_as_it_was_typed():
    assert dumps(loads(ANNOTATED)) == ANNOTATED


def test_an_edit_changes_only_its_own_lines():
    edited = loads(ANNOTATED).with_cells({(1, 2): "#"}).with_rules({"max_tilts": 9})
    assert dumps(edited) == ANNOTATED.replace("#R..#", "#R#.#").replace("= 7", "= 9")


def test_comments_and_unknown_keys_survive_a_change_of_everything():
    changed = replace(level("racetrack", "S./.F", corner_cost=1), author="Me", source=ANNOTATED)
    saved = dumps(changed)
    assert loads(saved) == changed
    for comment in (line[line.index("# ") :] for line in ANNOTATED.splitlines() if "# " in line):
        assert comment in saved
    data = tomllib.loads(saved)
    assert (data["stars"], data["extra"], data["rules"]) == (
        [1, 2],
        {"format": 3, "title": "theirs"},
        {"corner_cost": 1},
    )
    assert saved.index("author") < saved.index("# above the grid")


@pytest.mark.parametrize("rules", ["", "rules = {max_tilts = 3}\n", "rules.max_tilts = 3\n", "[rules]"])
def test_rules_in_any_toml_spelling_can_be_changed(rules):
    old = loads(box_file + rules)
    for new in (
        old.with_rules({"max_tilts": 5}),
        replace(level("surveillance", "T.S", obstacles=1), source=old.source),
    ):
        assert loads(dumps(new)) == new


@pytest.mark.parametrize("rows", ["...", "RR.B/####", "#"])
def test_an_unfinished_level_saves_and_opens(rows):
    assert loads(dumps(level("candies", rows))) == level("candies", rows)


@pytest.mark.parametrize(
    "grid",
    [
        '"' + "\\n".join(BOX) + '"',
        f'"""\n{box}"""',
        f"'''{box.lower()}'''",
        f"'''\n\n{box.replace('O', '0')}\n\n'''",
        "'''\n" + "\n".join(" ".join(row) for row in BOX) + "\n'''",
    ],
)
def test_a_grid_as_people_type_it(grid):
    assert loads(f"format = 1\npuzzle = 'candies'\ngrid = {grid}").rows == BOX


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (box_file.replace("= 1", "= 3") + "<<< anything >>>", 1, "newer release"),
        ("format = 7\nlayers = []\n", 1, "newer release"),
        (box_file.replace("= 1", '= "1"'), 1, "format must be 1"),
        (box_file.replace("= 1", "= true"), 1, "format must be 1"),
        (box_file.replace("format = 1\n", ""), 1, "format ="),
        (box_file.replace('puzzle = "candies"\n', ""), 1, "puzzle ="),
        (box_file.replace("grid", "gird"), 1, "grid ="),
        (box_file.replace("candies", "sweets"), 2, "'sweets' is not installed"),
        (box_file.replace('"candies"', "candies"), 2, "'puzzle = candies'"),
        (box_file.replace(box, ""), 3, "at least one row"),
        (box_file.removesuffix("'''\n"), 3, "never closed"),
        (box_file.replace("#.#..B#", "\n#.#..T#"), 7, "'T'"),
        (box_file + "title = 3", 10, "title must be text"),
        (box_file + 'puzzle = "racetrack"', 10, "already set"),
        (box_file + "max_tilts = 3", 10, "under a line that says [rules]"),
        (box_file + "[rules]\n\nmax tilts = 3\n", 12, "'max tilts = 3'"),
        (box_file + "my note = 1\n", 10, "'my note = 1'"),
        (box_file.replace("format", "Format").replace("puzzle", "Puzzle").replace("grid", "Grid"), 1, "format ="),
        (box_file + "x=" + ("{" + "a." * 95 + "a=") * 12 + "1" + "}" * 12, 10, "not valid"),
        (box_file + "rules = 3", 10, "must be a table"),
        (box_file + "notes = '''\nmax_tilt = 1\n'''\n[rules]\n\nmax_tilt = 1", 15, "no rule 'max_tilt'"),
        (box_file + "[rules]\nmax_tilts = -1", 11, "at least 0"),
        (box_file + "[rules]\nmax_tilts = 2.5", 11, "whole number"),
        (box_file + "[rules]\ntitle = 'x'", 11, "above the first"),
        (box_file.replace("grid", "[about]\ngrid"), 4, "above the first"),
    ],
)
def test_a_broken_file_names_its_line(text, line, words):
    with pytest.raises(LevelError) as caught:
        read(text)
    assert (caught.value.line, words in str(caught.value)) == (line, True), str(caught.value)


@pytest.mark.parametrize("table", ["rule", "Rules"])
def test_a_rule_under_a_misspelt_table_is_not_ignored(table):
    with pytest.raises(LevelError, match="max_tilts is a rule") as caught:
        loads(f"{box_file}[{table}]\nmax_tilts = 3\n")
    assert caught.value.line == 11
    assert loads(f"{box_file}[earlier]\nmax_tilts = 3\n").rules == {"max_tilts": 10}
