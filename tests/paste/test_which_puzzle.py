"""Which puzzle a text holds: what is chosen, then what is named, then the only one that fits."""

import json

import pytest

import editor
from editor.files.board import UnclearError
from editor.files.notebook import cells_in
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
def test_otherwise_zeros_and_ones_are_never_guessed(heading):
    ran = gridwright("solve", given=f"{heading}\n\n{DIGITS}")
    assert (ran.code, ran.out) == (2, "")
    assert ran.err.splitlines()[1].startswith("  --judge boj2206") and "racetrack" not in ran.err


@pytest.mark.parametrize(
    ("heading", "answer"),
    [
        ("", "2"),
        ("백준 13459", "1"),
        ("구슬 탈출 3", "2\nRD"),
        ("백준 15644 구슬 탈출", "2\nRD"),
        ("백준 13459, 백준 15644", "2"),
    ],
)
def test_the_first_puzzles_problems_can_be_named_too(heading, answer):
    assert gridwright("solve", given=f"{heading}\n4 5\n#####\n#R..#\n#B#O#\n#####\n").out == f"{answer}\n"


def test_a_size_line_rules_out_a_judge_that_has_none():
    with pytest.raises(UnclearError):
        read(f"경주로 건설\n{DIGITS}")
    with pytest.raises(UnclearError) as caught:
        read(DIGITS, prefer="racetrack")
    assert [each.level.puzzle for each in caught.value.boards[0].candidates][::3] == ["maze", "racetrack"]


@pytest.mark.parametrize(
    ("rows", "puzzle"),
    [
        ("000 010 000", "racetrack"),
        ("111 101 111", "maze"),
        ("00000 00000 00000 00000 00000", None),
        ("00111 10111 10111 10111 10000", "racetrack"),  # the robot has no way, so its judge would not pose it
        ("010 100 000", None),
        ("0000 0100 0000", None),
    ],
)
def test_a_list_of_digits_is_taken_if_exactly_one_judge_would_pose_it(rows, puzzle):
    text = json.dumps([list(map(int, row)) for row in rows.split()])
    if puzzle:
        assert reading(text)[0] == puzzle
    else:
        with pytest.raises(UnclearError):
            read(text)


def test_a_puzzle_takes_the_judge_whose_form_the_text_has():
    assert reading(DIGITS, puzzle="maze") == ("maze", "S#../.##./...F", 1)
    assert reading(DIGITS.replace("3 4", "3 4 7"), puzzle="maze")[2] == 7
    assert reading('"2 2 4\\n01\\n10\\n"', puzzle="maze") == ("maze", "S#/#F", 4)
    assert reading("1 1 3\n0", puzzle="maze") == ("maze", "S", 3)
    assert read("[[1, 0], [1, 1]]", puzzle="maze")[0].judge == "programmers1844"


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("3 3 5\n0 0 0\n0 1 0\n0 0 0", "cameras"),
        ("3 3 1\n0 0 0\n0 1 0\n0 0 0", "racetrack"),
        ("3 4 1\n0100\n0110\n0000", "racetrack"),
        ("4 10 50\n2 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 2", "laboratory"),
        ("# 4 5 20\n# #####\n# #R..#\n# #B#O#\n# #####", None),
        ("3 3 2\n#F#\n#J.\n###", None),
    ],
)
def test_a_first_line_that_the_judge_lacks_is_neither_dropped_nor_a_row(text, puzzle):
    with pytest.raises(editor.LevelError, match="Line 1: The first line has 3 numbers"):
        read(text, puzzle=puzzle)


def test_under_a_size_line_a_row_may_look_like_one():
    assert reading("3 3\n2 3 5\n0 1 0\n0 0 0", puzzle="cameras")[1] == "235/.1./..."


def test_the_window_takes_its_own_puzzle_unless_the_text_names_another():
    spaced = "0 0 0\n0 1 0\n0 0 0"
    for puzzle in ("racetrack", "maze", "cameras"):
        assert read(spaced, prefer=puzzle)[0].level.puzzle == puzzle
    assert read(f"백준 2206\n{spaced}", prefer="racetrack")[0].level.puzzle == "maze"
    for heading in ("백준 17070", "리코쳇 로봇"):
        with pytest.raises(UnclearError):
            read(f"{heading}\n{spaced}", prefer="racetrack")


def test_symbols_that_two_puzzles_share_are_neither_ones():
    with pytest.raises(UnclearError, match=r"(?s)--puzzle racetrack.*--puzzle maze"):
        read("S..\n.#.\n..F")


NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": ["# 미로 탐색\n", "A test:"]},
        {
            "cell_type": "code",
            "source": ["n, m = map(int, input().split())\n", "print(n + m - 1)"],
            "outputs": [
                {"text": ["2 3\n", "110\n", "011\n"]},
                {"data": {"text/plain": "[[1, 1],\n [0, 1],\n [0, 1]]"}},
            ],
        },
    ],
    "nbformat": 4,
}


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_read_by_its_cells(indent):
    assert gridwright("solve", given=json.dumps(NOTEBOOK, indent=indent)).out == "4\n4\n"


def test_damage_in_a_notebook_has_its_line_in_the_file():
    text = json.dumps(NOTEBOOK, indent=1).replace("011", "01?")
    with pytest.raises(editor.LevelError) as caught:
        read(text, judge="boj2178")
    assert "01?" in text.splitlines()[caught.value.line - 1]


def test_a_notebooks_code_can_be_run(tmp_path):
    (path := tmp_path / "maze.ipynb").write_text(json.dumps(NOTEBOOK, indent=1))
    assert gridwright("run", "--judge", "boj2178", path, given="2 2\n11\n01").out.startswith("Passed")


def test_letters_that_only_one_puzzle_has():
    assert reading("3 3\n#F#\n#J.\n###") == ("fire", "#F#/#J./###")
    assert reading('["R.D", "...", "G.."]') == ("ricochet", "R.#/.../G..")


@pytest.mark.parametrize("text", [SPACED, "2 3\n0 6 0\n5 0 3", "[[0, 1], [1, 1]]"])
def test_other_digits_are_never_guessed(text):
    ran = gridwright("solve", given=text)
    assert (ran.code, ran.out) == (2, "")
    assert "--puzzle cameras" in ran.err


def test_a_table_beside_a_board_stays_ignored():
    table = "\n\ndist:\n1 2 3\n2 0 4\n3 4 5\n"
    assert len(read(f"[[0,0,0],[0,1,0],[0,0,0]]{table}")) == len(read(f"3 3\n#F#\n#J.\n###{table}")) == 1


@pytest.mark.parametrize("moves", ["DRDR\nDDD", "RDL\nDRD", "tries = ['DR', 'RD', 'DD']"])
def test_moves_beside_a_board_are_no_board(moves):
    assert reading(f"3 5\n#####\n#ROB#\n#####\n\n{moves}\n")[0] == "candies"
    assert reading(f"#####\n#ROB#\n#...#\n#####\n{moves}\n")[0] == "candies"


@pytest.mark.parametrize("text", ["0,0,1\n\n0,0,0\n1,0,0", "001\n\n000\n100", "0,0,1\n0,0,0\n\n1,0,0"])
def test_a_row_that_a_blank_line_cuts_off_is_not_lost(text):
    (board,) = read(text, puzzle="maze")
    assert board.level.rows == ("S.#", "...", "#.F") and "blank line" in str(board.notices[0])


@pytest.mark.parametrize(
    "text",
    [
        "프로그래머스 43162 네트워크\n[[1,1,0],[1,1,0],[0,0,1]]",
        "백준 16933 벽 부수고 이동하기 3\n백준 14442에 낮과 밤이 더해진 문제다.\n\n1 4 1\n0010",
    ],
)
def test_digits_under_the_heading_of_an_unknown_problem_get_no_answer(text):
    with pytest.raises(UnclearError):
        read(text)


def test_a_later_mention_or_a_year_is_no_heading():
    assert reading(f"백준 2206\n\n{DIGITS}\n다음 글: 백준 16933")[0] == "maze"
    assert reading("프로그래머스 2020 카카오 인턴십\n[[0,0,0],[0,0,0],[0,0,0]]")[0] == "racetrack"


def test_a_text_that_names_two_of_a_puzzles_problems_says_which_was_taken():
    ran = gridwright("solve", given="백준 15653\n백준 13460과 비슷하다.\n\n3 5\n#####\n#ROB#\n#####\n")
    assert ran.code == 0 and "several problems" in ran.err and "13460" in ran.err


def test_a_notebooks_own_commands_are_not_taken_for_python():
    cells = [{"cell_type": "code", "source": ["%%time\n", "!pip install numpy\n", "print(7\n", "% 4)"]}]
    code = cells_in(json.dumps({"cells": cells, "nbformat": 4}), only_code=True)
    assert code == "# %%time\n# !pip install numpy\nprint(7\n% 4)\n"


@pytest.mark.parametrize(("text", "words"), [(DIGITS, "should have 3 values"), (DIGITS[4:], "size, which is missing")])
def test_a_first_line_that_the_judge_has_is_not_made_up(text, words):
    with pytest.raises(editor.LevelError, match=words):
        read(text, judge="boj14442")
