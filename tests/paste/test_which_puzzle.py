"""Which puzzle a text holds: what is chosen, then what is named, then the first three, then the only one that fits."""

import pytest

import editor
from editor.paste.reader import read
from tests.cli.running import gridwright

DIGITS = "3 4\n0100\n0110\n0000\n"
SPACED = "3 3\n2 0 0\n0 1 0\n0 0 2\n"


def reading(text, **choice):
    (level,) = editor.parse(text, **choice)
    return level.puzzle, "/".join(level.rows), *level.rules.values()


def test_a_level_file_outranks_a_judge_which_outranks_a_puzzle():
    assert reading('format = 1\npuzzle = "maze"\ngrid = "SF"', puzzle="racetrack")[0] == "maze"
    assert reading(DIGITS, judge="boj2206", puzzle="racetrack") == ("maze", "S#../.##./...F", 1)
    assert reading("2 3\n101\n111", puzzle="maze") == ("maze", "S#./..F", 0)
    assert reading(DIGITS.replace("3 4", "3 4 7"), judge="boj14442") == ("maze", "S#../.##./...F", 7)


@pytest.mark.parametrize(
    "heading",
    ["백준 2206", "BOJ 2206번", "벽 부수고 이동하기", "벽부수고 이동하기", "https://www.acmicpc.net/problem/2206"],
)
def test_the_problem_that_a_text_names(heading):
    assert reading(f"{heading}\n\n{DIGITS}") == ("maze", "S#../.##./...F", 1)


def test_a_title_that_holds_another_names_only_itself():
    assert reading(f"벽 부수고 이동하기 2\n\n{DIGITS.replace('3 4', '3 4 3')}")[2] == 3
    assert reading(f"연구소\n{SPACED}")[0] == "laboratory"
    assert reading(f"백준 15683 감시\n{SPACED}")[0] == "cameras"
    assert reading("감시 피하기\n3\nT X S\nX X X\nX X X")[0] == "surveillance"


@pytest.mark.parametrize(
    "heading", ["", "메모리 2206 KB", "백준 22060", "벽 부수고 이동하기 4", "백준 13460", "백준 4179"]
)
def test_otherwise_zeros_and_ones_stay_a_track_with_a_note(heading):
    ran = gridwright("solve", given=f"{heading}\n\n{DIGITS}")
    assert (ran.code, ran.out) == (0, "1000\n")
    assert "boj2206" in ran.err


def test_letters_that_only_one_puzzle_has():
    assert reading("3 3\n#F#\n#J.\n###") == ("fire", "#F#/#J./###")
    assert reading('["R.D", "...", "G.."]') == ("ricochet", "R.#/.../G..")


@pytest.mark.parametrize("text", [SPACED, "2 3\n0 6 0\n5 0 3", "[[0, 1], [1, 1]]"])
def test_other_digits_are_never_guessed(text):
    ran = gridwright("solve", given=text)
    assert (ran.code, ran.out) == (2, "")
    assert "cameras" in ran.err and "--puzzle" in ran.err


def test_a_table_beside_a_track_stays_ignored():
    (board,) = read("0 0 0\n0 1 0\n0 0 0\n\ndist:\n1 2 3\n2 0 4\n3 4 5\n")
    assert board.level.puzzle == "racetrack"


def test_damage_to_a_track_is_still_named_first():
    with pytest.raises(editor.LevelError, match=r"(?s)Line 2: '2'.*Race Track.*laboratory"):
        editor.parse("0 0 0 0\n0 1 2 0\n0 0 0 0\n0 0 1 0")
