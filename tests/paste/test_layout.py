"""Boards that share their lines, touch each other, or stand among things that only look like boards."""

from itertools import permutations, zip_longest

import pytest

from editor.files.board import NoBoardError
from editor.model.errors import LevelError
from tests.texts import (
    BOX,
    BOX_LEVEL,
    DIGITS,
    HALL_LEVEL,
    TRACK_LEVEL,
    box,
    found,
    hall,
    lines,
    literal,
    read,
    sized_box,
    sized_hall,
    track,
)

LOW = ("#####", "#BOR#", "#...#", "#####")
LOW_LEVEL = ("candies", LOW)
sized_low = f"4 5\n{lines(LOW)}"


def abreast(*texts, gutter="   "):
    rows = zip_longest(*(text.split("\n") for text in texts), fillvalue="")
    return "\n".join(gutter.join(row) for row in rows)


def refused_at(text):
    with pytest.raises(LevelError) as caught:
        read(text)
    assert not isinstance(caught.value, NoBoardError)
    return caught.value.line


@pytest.mark.parametrize("gutter", ["  ", "\t", " " * 30, " -> "])
@pytest.mark.parametrize(
    ("text", "level"),
    [(box, BOX_LEVEL), (sized_box, BOX_LEVEL), (hall, HALL_LEVEL), (sized_hall, HALL_LEVEL), (track, TRACK_LEVEL)],
)
def test_boards_side_by_side(text, level, gutter):
    assert found(f"Look:\n{abreast(text, text, gutter=gutter)}\n3 (RDL)   -1\n\n{literal}") == [
        level,
        level,
        TRACK_LEVEL,
    ]


def test_sizes_tell_which_board_the_lower_rows_belong_to():
    assert found(abreast(sized_low, sized_box, sized_hall)) == [LOW_LEVEL, BOX_LEVEL, HALL_LEVEL]
    assert refused_at(abreast(lines(LOW), box)) == 5


@pytest.mark.parametrize("row", range(5))
@pytest.mark.parametrize("damage", [lambda row: row[1:], lambda row: row + "#", lambda row: row[:-1] + "?"])
def test_damage_side_by_side_is_named(row, damage):
    damaged = lines((*BOX[:row], damage(BOX[row]), *BOX[row + 1 :]))
    assert refused_at(abreast(box, damaged)) == refused_at(abreast(damaged, box)) == row + 1


def test_cells_far_apart_are_one_board():
    assert found(sized_hall.replace(" ", "    ")) == [HALL_LEVEL]


def test_boards_with_nothing_between_them():
    boards = [(box, BOX_LEVEL), (lines(LOW), LOW_LEVEL), (hall, HALL_LEVEL), (track, TRACK_LEVEL)]
    for order in permutations(boards):
        assert found("\n".join(text for text, _ in order)) == [level for _, level in order]
    assert found(f"{box}\n{box}") == found(f"{sized_box}\n{box}") == [BOX_LEVEL, BOX_LEVEL]
    assert found(f"{sized_hall}\n{lines(['0000'] * 4, ',')}")[0] == HALL_LEVEL


def test_only_whole_boards_are_parted():
    assert refused_at(f"{box}\n{lines(LOW).replace('O', '.')}") == 6
    assert found(f"board = {list(BOX + BOX)}") == [("candies", BOX + BOX)]


def test_two_squares_that_touch_are_one_board_and_say_so():
    [board] = read(f"{track}\n{track}")
    assert board.level.height == 10
    assert "several" in str(board.notices[0])


@pytest.mark.parametrize(
    "code",
    [
        "q = deque([(0,0,0,0),(0,0,0,1)])",
        "q = deque([(0,0,0,0),(0,0,0,1),(0,0,0,2),(0,0,0,3)])",
        "min_heap = [(0, 0, 0), (0, 1, 0)]",
        "const queue = [\n  [0, 1, 1, 100],\n  [1, 0, 2, 100],\n];",
        "pq.extend([(0,0,0,0),(0,0,1,0)])",
        "0 100 200\n100 700 800\n200 800 900",
        "0 0\n0 1\n1 1",
    ],
)
def test_search_states_costs_and_coordinates_are_no_boards(code):
    assert found(f"{code}\n\nprint(solution({literal}))") == [TRACK_LEVEL]


def test_a_board_may_be_called_q():
    assert found(f"q = {literal}") == [TRACK_LEVEL]
    assert len(found("q = [[0,0,0],[0,1,0],[0,0,0]]") + found("seq = [[0,0,0],[0,1,0]]")) == 2


def test_boards_commented_out_inside_a_list():
    live, other = lines(DIGITS, ",", "{", "}", ","), "//{0,0,0},{0,1,0},{0,0,0}"
    small = ("racetrack", ("S..", ".#.", "..F"))
    assert found(f"int b[][] = {{\n{other}\n{live}\n{other}\n//{{0,0,0,0,0}}\n}};") == [small, TRACK_LEVEL, small]


@pytest.mark.parametrize("answer", [" -> 3", " => -1", " → NO"])
def test_an_answer_after_the_last_row(answer):
    assert found(f"{sized_box}{answer}\n{sized_hall}{answer}") == [BOX_LEVEL, HALL_LEVEL]


def test_a_first_row_damaged_beyond_recognition_is_not_dropped():
    assert refused_at("5 7\n(the top row is lost)\n" + lines(BOX[1:])) == 2


@pytest.mark.parametrize("end", ["", " X X", "X"])
def test_a_board_on_one_line_with_a_cell_too_few_or_too_many(end):
    flat = sized_hall.replace("\n", " ")
    assert refused_at(f"{literal}\n{flat[:-2]}{end}") == 2


def test_a_damaged_box_on_one_line_is_not_skipped():
    flat = sized_box.replace("\n", " ")
    assert refused_at(f"{literal}\n{flat.replace('B#', 'B #')}") == 2


@pytest.mark.parametrize("row", [0, 2, 4])
@pytest.mark.parametrize(("side", "stray"), [(5, "2"), (10, "3")])
def test_a_stray_digit_that_starts_a_row_is_not_a_size(side, stray, row):
    rows = ["0" * side] * side
    rows[row] = stray + rows[row][1:]
    assert refused_at(lines(rows, " ")) == row + 1
