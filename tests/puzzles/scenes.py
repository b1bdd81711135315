"""Reading scenes back as plain cells, so that tests can compare them with brute force."""

import numpy as np

from editor.engine.jobs import finish
from editor.kit.search import search
from editor.model.scene import Strokes, Tint
from editor.puzzles import puzzle_of
from tests import brute


def solve(board):
    return finish(search(puzzle_of(board), board))


def layers(scene, kind, colour=None):
    return [layer for layer in scene.layers if isinstance(layer, kind) and colour in (None, layer.colour)]


def tinted(scene, colour):
    return {tuple(cell) for tint in layers(scene, Tint, colour) for cell in np.argwhere(tint.cells).tolist()}


def strokes(scene, pen, colour=None):
    chosen = (layer for layer in layers(scene, Strokes, colour) if layer.pen == pen)
    return [(tuple(ends[:2]), tuple(ends[2:])) for layer in chosen for ends in layer.ends.tolist()]


def marks(scene, kind, colour=None):
    return [tuple(at) for layer in layers(scene, kind, colour) for at in layer.at.tolist()]


def labelled(scene, kind, colour=None):
    """Where each label is."""
    return {
        layer.labels if isinstance(layer.labels, str) else layer.labels[index]: tuple(at)
        for layer in layers(scene, kind, colour)
        for index, at in enumerate(layer.at.tolist())
    }


def cells_in(start, end):
    """Along a row or a column, in order, with both ends."""
    down, right = (int(np.sign(b - a)) for a, b in zip(start, end, strict=True))
    length = int(abs(end[0] - start[0]) + abs(end[1] - start[1]))
    return [(start[0] + down * index, start[1] + right * index) for index in range(length + 1)]


def lines_of(rows):
    """Each teacher and student who face each other over nothing but empty cells."""
    return {
        (teacher, student)
        for teacher in brute.cells_of(rows, "T")
        for student in brute.cells_of(rows, "S")
        if (teacher[0] == student[0] or teacher[1] == student[1])
        and all(brute.symbol_at(rows, cell) == "." for cell in cells_in(teacher, student)[1:-1])
    }
