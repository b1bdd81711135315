"""The list of puzzles, and what is imported for one of them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import editor
from editor.puzzles import BUNDLED, FIRST, PUZZLES, built_in, judge_ids, judge_named, own
from tests.puzzles.test_catalogue import source_of
from tools import puzzle_tables

COMMAND = """
import sys
from editor.cli.main import main
assert main(sys.argv[1:]) == 0
print(*{name.split(".")[2] for name in sys.modules if name.startswith("editor.puzzles.")} - {"own"})
"""


def test_the_list_agrees_with_the_declarations():
    assert {puzzle.id: tuple(judge.id for judge in puzzle.judges) for puzzle in built_in()} == BUNDLED
    assert {key: PUZZLES[key].name for key in FIRST} == FIRST


def test_each_has_a_group_its_rules_in_words_and_its_problems_titles():
    for puzzle in built_in():
        assert puzzle.group and puzzle.about != puzzle.goal
        assert all(str(judge.name).startswith(f"{judge.problem} (") for judge in puzzle.judges)


@pytest.mark.parametrize(
    ("words", "text", "puzzle"),
    [
        (["--judge", "boj2178"], "2 2\n11\n01\n", "maze"),
        (["--judge", "boj7576"], "2 2\n1 0\n0 -1\n", "tomatoes"),
        (["--puzzle", "fire"], "1 2\nJF\n", "fire"),
        (["levels/racetrack/first-road.grid"], "", "racetrack"),
    ],
)
def test_solve_imports_only_the_puzzle_that_it_needs(tmp_path, words, text, puzzle):
    where = {"cwd": Path(editor.__file__).parents[1], "env": {**os.environ, "GRIDWRIGHT_HOME": str(tmp_path)}}
    out = subprocess.check_output([sys.executable, "-c", COMMAND, "solve", *words], input=text.encode(), **where)
    assert out.decode().splitlines()[-1] == puzzle


def test_a_bundled_puzzle_gets_its_ids_back_when_the_users_file_goes(install):
    bundled = PUZZLES["islands"]
    install(source_of("islands").replace("boj1012", "other"))
    assert PUZZLES["islands"].file and "other" in judge_ids() and "boj1012" not in judge_ids()
    (own.folder() / "mine.py").unlink()
    PUZZLES.reload()
    assert PUZZLES["islands"] is judge_named("boj1012")[0] is bundled and len(PUZZLES) == len(BUNDLED)


def test_the_manual_has_the_tables_that_follow_from_the_declarations():
    page = puzzle_tables.PAGE.read_text("utf-8")
    assert page == puzzle_tables.page(), "run python -m tools.puzzle_tables"
    assert all(f"| `{judge}` " in page for judge in judge_ids())
    wants = page.partition("| Judge | Wants |")[2].partition("\n\n")[0]
    own_output = {judge.id for puzzle in built_in() for judge in puzzle.judges if judge.output}
    assert set(re.findall(r"(?m)^\| `(.+?)`", wants)) == own_output


def test_no_puzzle_needs_numpy_to_be_declared():
    code = "import sys; from editor.puzzles import built_in; built_in(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(editor.__file__).parents[1]).returncode == 0
