"""Routes that double back or push, read back from their scenes."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from editor.drawing.board import paint_board
from editor.drawing.theme import LIGHT
from editor.drawing.tiles import blank_image
from editor.drawing.view import View
from editor.engine.jobs import finish
from editor.kit import Moves, Picture, define, neighbour, piece
from editor.kit.search import search
from editor.model.scene import ARROW, BODY, DASHED_ARROW, NOTHING, Badges, Pieces
from editor.puzzles import PUZZLES
from tests.boards import level
from tests.puzzles.scenes import labelled, marks, strokes, tinted


class Pushing(Moves):
    def start(self):
        return self.level.find("P"), frozenset(self.level.find_all("B"))

    def move(self, state, key):
        ahead = neighbour(state[0], key)
        boxes = frozenset(neighbour(box, key) if box == ahead else box for box in state[1])
        is_free = len(boxes) == len(state[1]) and "#" not in map(self.level.at, (ahead, *boxes))
        return (ahead, boxes) if is_free else None

    def won(self, state):
        return state[1] == frozenset(self.level.find_all("X"))

    def where(self, state):
        return {"P": [state[0]], "B": state[1]}


PUSH = define(
    Pushing,
    id="push",
    name="Push",
    goal="Push each box home.",
    pieces=[piece("P", "Porter", single=True), piece("B", "Box", "amber"), piece("X", "Home", "green", "ring")],
    example="PB.X",
)


def told(puzzle, board):
    outcome = finish(search(puzzle, board))
    return outcome.moves, finish(puzzle.explain().story(board, outcome))


def pixel(board, scene, row, column):
    image = blank_image(60 * board.width, 60 * board.height)
    with QPainter(image) as painter:
        paint_board(painter, View(0, 0, 60, QRectF(image.rect()), LIGHT), board, scene)
    return image.pixelColor(round(60 * (column + 0.5)), round(60 * (row + 0.5))).name()


def test_passes_along_one_row_keep_apart_in_order_and_the_boxes_show_where_they_went():
    moves, story = told(PUSH, PUSH.level(("X.BP.B.X",)))
    assert moves == "LLRRRRR"
    assert labelled(story.still, Badges, "blue").keys() == {1, 3}
    arrows = strokes(story.still, ARROW) + strokes(story.still, DASHED_ARROW)
    assert [(round(start[1]), round(end[1])) for start, end in arrows] == [(3, 1), (1, 6), (2, 0), (5, 7)]
    assert all(abs(one[0][0] - other[0][0]) > 0.2 for one, other in combinations(arrows[:3], 2))
    assert sorted(marks(story.still, Pieces, "amber")) == [(0, 0), (0, 7)]


def test_a_crowded_route_comes_in_parts_that_number_every_turn():
    moves, story = told(PUSH, PUSH.level(("XX...", "##B#.", "..B..", "..P..")))
    size, count = story.playback.at_once, len(moves)
    assert size < count and sorted(marks(story.still, Pieces, "amber")) == [(0, 0), (0, 1)]
    for first in range(0, count, size):
        steps = range(first, min(first + size, count))
        turns = {step + 1 for step in steps if step == first or moves[step] != moves[step - 1]}
        assert labelled(story.playback.excerpt(steps), Badges, "blue").keys() == turns
    assert all(story.playback.scene(half / 2).layers for half in range(2 * count + 1))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ([(0, 0), (0, 2), (0, 1)], {"1", "2"}),
        ([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)], set()),
        ([(0, 0), (0, 1), (0, 0), (0, 1), (1, 1)], {"1+", "2", "4"}),
    ],
)
def test_a_route_that_rules_draw_is_numbered_if_it_doubles_back(cells, numbers):
    picture = Picture(PUSH, PUSH.level(("...", "...")))
    picture.route(cells)
    assert labelled(picture.scene(), Badges).keys() == numbers


def test_a_route_lies_over_a_piece_that_it_passes(qapp):
    board = level("lever", "S.E.L")
    there = told(PUZZLES["lever"], board)[1].still
    assert pixel(board, there, -0.13, 2.2) == LIGHT.colour("amber").name()


def test_a_piece_of_two_cells_is_one_body(qapp):
    assert pixel(level("robot", "RR./..F"), NOTHING, 0.28, 0.5) == LIGHT.colour("blue").name()


def test_the_runner_is_ahead_of_the_fire_in_every_cell():
    _, story = told(PUZZLES["fire"], level("fire", "######/#FJ.../######"))
    assert labelled(story.still, Badges, "blue") == {1: (1, 3), 2: (1, 4), 3: (1, 5)}
    assert {int(minute): np.rint(at[1]) for minute, at in labelled(story.still, Badges, "bad").items()}[2] == 3
    assert tinted(story.still, None) == {(1, 1)}


def test_a_tile_that_bears_a_digit_is_chosen_with_it():
    assert PUZZLES["cameras"].digit_keys == {**{kind: kind for kind in "12345"}, "#": "6", ".": "7"}
    assert PUZZLES["maze"].digit_keys == {".": "1", "#": "2", "S": "3", "F": "4"}


class Gliding(Moves):
    def start(self):
        return tuple(self.level.find_all("T"))

    def move(self, state, key):
        after = tuple(neighbour(cell, key) for cell in state)
        return after if all(map(self.level.holds, after)) else None

    def won(self, state):
        return self.level.find("X") in state

    def where(self, state):
        return {"T": state}


def test_a_users_piece_of_two_cells_moves_as_one_body():
    pieces = [piece("T", "Truck", single=True, cells=2), piece("X", "Home", single=True)]
    puzzle = define(Gliding, id="truck", name="Truck", goal="Drive home.", pieces=pieces, example="TTX")
    halfway = told(puzzle, puzzle.level(("TTX",)))[1].playback.scene(0.5)
    assert strokes(halfway, BODY) == [((0, 0.5), (0, 1.5))] and labelled(halfway, Pieces)["T"] == (0, 1)
