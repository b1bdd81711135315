"""From samples to a form, and from a form to legal inputs."""

import json
from itertools import islice
from random import Random

import pytest

from editor.checking.submissions import Source
from editor.kit import Columns, Count, Entries, Grid, Line, Position, Rows, Side
from editor.model.errors import UserError
from editor.problems import stored
from editor.problems.declaring import drafted, puzzle_from
from editor.problems.describing import described, in_brief, rows_of
from editor.problems.guessing import forms_of
from editor.problems.outlines import is_call
from editor.problems.problem import Problem

WALKERS = "4 3 2\n0 1 0 0\n0 0 1 2\n1 0 0 0\n0 2 0 0\n3 3 1\n1 1 0\n2 2 3\n3 1\n1 0\n"
SAMPLES = {
    "rows, columns  /  the board": ["3 4\n1011\n1110\n0011\n", "2 2\n11\n01\n"],
    "columns, rows  /  the board": ["4 3\n#..S\n.#..\nE..#\n"],
    "side, Number 2  /  the board": ["3 2\n5 -7 1\n-2 0 9\n4 4 12\n"],
    "side  /  the board  /  List 1": ["3\n0 1 0\n1 0 0\n0 0 1\n5 6 7\n1 9 3\n2 8 4\n"],
    "side, the count of List 1, the count of List 2  /  the board  /  List 1, with cells  /  List 2": [WALKERS],
    "side, Number 2  /  the board  /  where Q is": ["4 7\n0 0 0 1\n0 1 0 0\n0 0 0 0\n1 0 0 0\n3 2\n"],
    "side, the count of “P”  /  where P is": ["6 3\n1 2\n3 3\n6 4\n"],
    "side  /  the count of “P”  /  where P is  /  the count of List 1  /  List 1": [
        "6\n2\n2 5\n3 4\n3\n3 D\n8 L\n9 D\n"
    ],
    "side, the count of “2”, Number 3  /  the board": [
        "3 2 9\n2 0 1\n0 0 1\n2 1 1\n",
        "4 3 8\n2 0 1 0\n0 2 0 0\n0 0 0 0\n1 2 0 0\n",
    ],
    "the board": ["..R.\n.RG.\nGGRR\nRRGG\nGRGR\n"],
    "side, the count of List 1  /  the board  /  List 1": ["3 5\n1 2 3\n4 5 6\n7 8 8\nLRFFL\n"],
    "the count of List 1  /  List 1": ["6\n3 1 4 1 5 9\n"],
    "cases  /  side  /  the board": ["2\n2\n1 0\n0 5\n3\n1 2 3\n4 0 6\n7 8 9\n"],
    "cases  /  columns, rows  /  the board": ["3 2\n1 0 1\n0 0 1\n4 3\n1 1 0 0\n0 0 0 0\n0 1 0 1\n0 0\n"],
    "the board  /  Number 1": ['["SOO","OXO","OOE"], 7\n'],
    "columns  /  rows  /  the board  /  List 1": ["5, 2, [[1,0,3,4,7],[2,2,9,0,1]], [1,2,1]\n"],
    "side  /  List 1, with cells": ["5, [[1,2,9],[4,4,7],[2,5,30],[3,1,8]]\n"],
}


def form_of(*samples):
    return forms_of(samples, is_call(samples[0]))[0]


def made(samples, count=40, form=None):
    """Inputs as the checker makes them: at random, changed and cut down."""
    puzzle = puzzle_from(Problem("", samples, Source("", "python"), form or form_of(*samples)), "problem")
    checks, rng = puzzle.checks(judge := puzzle.judges[0]), Random(1)
    levels = [checks.random_board(rng) for _ in range(count)]
    levels += [*(checks.mutate(level, rng) for level in levels), *islice(checks.smaller(levels[0]), count)]
    return list(dict.fromkeys(judge.write(level) for level in levels if checks.space.holds(level)))


@pytest.mark.parametrize("outline", SAMPLES)
def test_samples_are_read_allowed_stored_and_varied(outline):
    form = form_of(*(samples := SAMPLES[outline]))
    assert str(in_brief(form)) == outline
    puzzle, levels = drafted(form, samples)
    judge = puzzle.judges[0]
    assert [judge.objection(level) or puzzle.lacks(level) for level in levels] == [None] * len(levels)
    written = [judge.write(*levels)] if form.cases else list(map(judge.write, levels))
    read = (lambda text: json.loads(f"[{text}]")) if form.is_function else str
    assert list(map(read, written)) == list(map(read, samples))
    problem = Problem("미로 '1'", samples, Source("print('''1''')\n", "python"), form)
    text = stored.dumps(problem, "own")
    again, id = stored.loads(text)
    assert (id, again.name, again.program, stored.dumps(again, id)) == ("own", problem.name, problem.program, text)
    assert list(map(str, described(again.form))) == list(map(str, described(form)))
    inputs = made(samples, 12, again.form)
    assert len(inputs) >= 10
    assert len(drafted(form, inputs)[1]) == len(inputs)


def test_what_holds_in_every_sample_holds_in_every_input():
    for text in made([WALKERS]):
        (side, walkers, orders), *lines = [list(map(int, line.split())) for line in text.splitlines()]
        board, places, rest = lines[:side], lines[side : side + walkers], lines[side + walkers :]
        assert len(rest) == orders and all(1 <= who <= walkers and way in (0, 1) for who, way in rest)
        assert all(min(r, c) >= 1 and board[r - 1][c - 1] == 0 and 0 <= way <= 3 for r, c, way in places)
        assert len({(r, c) for r, c, _ in places}) == walkers


def test_a_rim_a_single_piece_and_a_square_are_kept():
    for text in made(["4 4\n####\n#.S#\n#*.#\n####\n", "5 5\n#####\n#S**#\n#.#.#\n#...#\n#####\n"]):
        size, *rows = text.splitlines()
        assert size == f"{len(rows)} {len(rows)}" and text.count("S") == 1
        assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}


def test_numbered_entries_stay_numbered_and_keep_off_a_position():
    inputs = made(["6 3\n3 3\n2 1 2\n3 5 1\n1 2 5\n"])
    for text in inputs:
        (_, count), start, *entries = [tuple(map(int, line.split())) for line in text.splitlines()]
        assert sorted(entry[0] for entry in entries) == list(range(1, count + 1))
        assert len({start, *(entry[1:] for entry in entries)}) == count + 1
    assert len({text.count("\n") for text in inputs}) > 3


def test_cells_stay_within_a_number_and_strengths_stay_apart():
    for text in made(["4 3 4\n3 1 0 2\n2 0 0 3\n0 1 2 1\n1 0 3 2\n2 2 9\n1 3 5\n4 2 20\n3 1 7\n"], 20):
        (side, colours, _), *lines = [list(map(int, line.split())) for line in text.splitlines()]
        assert max(map(max, lines[:side])) <= colours
        assert len({strength for *_, strength in lines[side:]}) == len(lines[side:])
    form = form_of("3 2\n0 1 2\n2 -1 1\n0 0 -1\n", "4 3\n3 1 0 2\n2 0 -1 3\n0 1 2 1\n-1 0 -1 2\n")
    assert form.input.grid.up_to == "number2"


def test_two_equal_numbers_may_be_a_size_or_a_side_and_a_value():
    first, *others = forms_of(["3 3\n1 2 3\n4 5 6\n7 8 8\n"], False)
    assert first.parts[0] == Line(Rows(3, 5), Columns(3, 5)) and first.input.is_square
    assert any(isinstance(form.parts[0].items[0], Side) for form in others)


def test_a_number_may_equal_a_count_by_chance():
    first, second, *_ = forms_of(["3 2\n1 0 4\n3 -1 5\n0 6 -1\n"], False)
    assert first.input.every(Count) and not first.input.given and list(second.input.given) == ["number2"]


def test_a_correction_changes_the_inputs():
    form = form_of(*(samples := ["4 7\n0 0 0 1\n0 1 0 0\n0 0 0 0\n1 0 0 0\n3 2\n"]))
    rows = {str(row.words): row for row in rows_of(form)}
    rows["Number 2"].set_span((20, 21))
    rows["The side of a square board"].set_span((2, 3))
    rows["Only on cells that hold 0"].set_kept(False)
    assert form.input.every(Position)[0].on == ()
    assert {text.splitlines()[0] for text in made(samples, form=form)} == {"2 20", "2 21", "3 20", "3 21"}


def test_a_further_grid_and_negative_numbers():
    form = form_of("2 3\n-5 1 2\n3 -9 4\n7 7 8\n9 7 7\n")
    assert form.input.every(Grid)[0].numbers == (-9, 4) and not form.input.every(Count)
    assert form.input.every(Entries)[0].length == "cells"


@pytest.mark.parametrize(
    ("samples", "said"),
    [
        (["4\n1 0 1 1\n1 0 1\n0 0 1 1\n1 1 1 1\n"], "Sample 1: Line 3: This row has 3 cells"),
        (["5 4\n1011\n1001\n1111\n"], "Sample 1: Line 4: The board ends here"),
        (["2 3\n1 0 1\n0 0 1\n", "2 3\n1 0 1\n0 0 1\n9 9\n9 9\n"], "Sample 2: Line 4: From here on"),
        (["40\n" + "1 2\n" * 9], "Sample 1: Line 2: No number before"),
        (["[[1,2],\n[3,4]] x"], "Sample 1: Line 2: Write the arguments"),
        (["[[1,2],[3,4]]", "5"], "Sample 2: Its arguments are not like"),
        (["[1.5, 2]"], "An argument must be a whole number"),
        (['[[1,2],[3,4]], ""'], "An argument is empty"),
        (["[[1,2],[3,4]], []", "[[1,2],[3,5]], [[]]"], "An argument is empty"),
        ([" "], "Sample 1: Give a small input"),
    ],
)
def test_samples_that_cannot_be_read_say_where(samples, said):
    with pytest.raises(UserError) as caught:
        form_of(*samples)
    assert str(caught.value).startswith(said)
