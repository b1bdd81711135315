import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.files.writers import FORMS, write
from editor.model.errors import LevelError
from editor.paste.reader import read
from editor.puzzles import PUZZLES
from tests.boards import RELATIVES, level, random_level


@st.composite
def finished_levels(draw):
    """Of any shape that the judge's notation can hold."""
    puzzle = draw(st.sampled_from(["candies", "racetrack", "surveillance"]))
    height, width = draw(st.tuples(st.integers(1, 12), st.integers(1, 12)).filter(lambda size: size[0] * size[1] > 2))
    background = ".#TS" if puzzle == "surveillance" else ".#"
    cells = draw(st.lists(st.sampled_from(background), min_size=height * width, max_size=height * width))
    places = [0, -1] if puzzle == "racetrack" else draw(st.permutations(range(len(cells))))
    for place, piece in zip(places, {"candies": "RBO", "racetrack": "SF", "surveillance": "TS"}[puzzle], strict=False):
        cells[place] = piece
    return PUZZLES[puzzle].level(tuple("".join(cells[row * width : (row + 1) * width]) for row in range(height)))


@settings(max_examples=150)
@given(finished_levels())
def test_every_form_reads_back_equal(board):
    for form in FORMS:
        written = write(board, form, read)
        assert [each.level for each in read(written.text, puzzle=board.puzzle)] == [board], written.text
        assert written.losses == ()


@settings(max_examples=80)
@given(st.lists(finished_levels().filter(lambda board: board.width > 2), min_size=2, max_size=4), st.data())
def test_forms_can_be_put_end_to_end(boards, data):
    texts = [
        write(board, data.draw(st.sampled_from(["judge", "python", "java", "cpp"])), read).text for board in boards
    ]
    assert [each.level for each in read("".join(texts), prefer="racetrack")] == boards


def test_the_forms_are_what_their_languages_take():
    track, hall = level("racetrack", "S#./..F"), level("surveillance", "T.#/..S/...")
    assert write(hall, "judge", read).text == "3\nT X O\nX X S\nX X X\n"
    assert ast.literal_eval(write(track, "python", read).text.removeprefix("board = ")) == [[0, 1, 0], [0, 0, 0]]
    assert write(track, "java", read).text == "int[][] board = {\n    {0, 1, 0},\n    {0, 0, 0},\n};\n"
    assert write(hall, "cpp", read).text == 'vector<string> board = {\n    "TXO",\n    "XXS",\n    "XXX",\n};\n'


@pytest.mark.parametrize("form", ["judge", "python", "java", "cpp"])
def test_what_a_form_cannot_hold_is_said(form):
    moved = level("racetrack", ".S./.../..F", corner_cost=7)
    start, rule = map(str, write(moved, form, read).losses)
    assert "start" in start
    assert "corner_cost = 7" in rule
    assert write(level("candies", "###/#.#/###"), form, read).losses == ()
    assert write(moved, "grid", read).losses == ()


@pytest.mark.parametrize("name", ["candies", "racetrack", "surveillance", *RELATIVES])
def test_what_is_written_reads_back_under_its_puzzle(name):
    puzzle, failures = PUZZLES[name], []
    for seed in range(80):
        board = random_level(name, seed)
        implied = puzzle.notations[0].implied_on(*board.shape)
        lifted = str.maketrans(dict.fromkeys(implied.values(), "."))
        board = (
            puzzle.level(tuple(row.translate(lifted) for row in board.rows)).with_cells(implied).with_rules(board.rules)
        )
        for form in () if puzzle.lacks(board) else ("judge", "python", "java", "cpp"):
            text = write(board, form, read).text
            try:
                if [each.level.rows for each in read(text, puzzle=name)] != [board.rows]:
                    failures.append(text)
            except LevelError as error:
                failures.append((text, str(error)))
    assert failures == []


def test_a_literal_cannot_hold_the_breaks_that_a_judges_first_line_does():
    maze = level("maze", "S#./.#./.#F", breaks=3)
    assert read(write(maze, "judge", read).text, puzzle="maze")[0].level == maze
    assert "breaks = 3 goes back to 1" in str(*write(maze, "python", read).losses)
