"""A level with a scene over it. The canvas, thumbnails and every exported picture are painted here."""

from itertools import takewhile

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from editor.drawing import heat, layers
from editor.drawing.cells import CellsInView
from editor.drawing.theme import Theme
from editor.drawing.tiles import CENTRED, blank_image, font, smooth
from editor.drawing.view import View, snapped
from editor.model.level import Level
from editor.model.scene import NOTHING, Badges, Pieces, Scene, Strokes, Tint

_NUMBER_SIZE = 11
_SMALLEST_RAISED = 14  # on smaller cells a line would hide the piece that it passes
_FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


def paint_board(painter: QPainter, view: View, level: Level, scene: Scene) -> None:
    shape = level.shape
    _paint_card(smooth(painter), view, level)
    if any(span.start >= span.stop for span in view.window(shape)):
        return
    cells, numbers = CellsInView(view, level, scene.lifted), heat.heat_of(level, scene)
    cells.paint_ground(painter)
    if numbers:
        heat.paint_tint(painter, view, numbers, level)
    for layer in scene.layers:
        if isinstance(layer, Tint):
            layers.paint_tint(painter, view, layer, level.grid)
    pieces = [layer for layer in scene.layers if isinstance(layer, Pieces)]
    strokes = [layer for layer in scene.layers if isinstance(layer, Strokes)]
    # A later line lies on an earlier one, so all that follow a raised one are raised.
    low = list(takewhile(lambda layer: not layer.pen.is_raised or view.cell < _SMALLEST_RAISED, strokes))
    raised = strokes[len(low) :]
    for piece in pieces:
        if piece.is_flat:
            layers.paint_pieces(painter, view, piece, shape)
    for stroke in low:
        layers.paint_strokes(painter, view, stroke, shape)
    cells.paint_pieces(painter)
    for stroke in raised:
        if stroke.pen.is_raised:
            layers.paint_strokes(painter, view, stroke, shape, is_rim=True)
    for stroke in raised:
        layers.paint_strokes(painter, view, stroke, shape)
    cells.paint_bodies(painter)
    for piece in pieces:
        if not piece.is_flat:
            layers.paint_pieces(painter, view, piece, shape)
    if numbers:
        heat.paint_figures(painter, view, numbers, level, scene)
    room = layers.Room()
    for layer in reversed(scene.layers):
        if isinstance(layer, Badges):
            layers.paint_badges(painter, view, layer, room, cells.is_lettered)


def _paint_card(painter: QPainter, view: View, level: Level) -> None:
    card = view.box(0, 0, level.height, level.width).adjusted(-2.5, -2.5, 2.5, 2.5)
    painter.setPen(QPen(view.theme.colour("border"), 1))
    painter.setBrush(view.theme.colour("floor"))
    radius = min(7.0, 2 + view.cell * 0.1)
    painter.drawRoundedRect(card.intersected(view.exposed.adjusted(-20, -20, 20, 20)), radius, radius)


def paint_numbers(painter: QPainter, view: View, level: Level, first_index: int) -> None:
    """Row and column numbers beside the board, or along the edge of the view where the board runs past it."""
    rows, columns = view.window(level.shape)
    if rows.start >= rows.stop or columns.start >= columns.stop:
        return
    shown = view.box(rows.start, columns.start, rows.stop - rows.start, columns.stop - columns.start)
    wide = 7 * len(str(level.height)) + 8
    above = QRectF(shown.left(), max(view.exposed.top(), view.top - 24), shown.width(), 18)
    beside = QRectF(max(view.exposed.left(), view.left - wide - 7), shown.top(), wide, shown.height())
    for strip in (above, beside):
        if strip.intersects(shown):
            painter.fillRect(strip, view.theme.colour("canvas", 0.92))
    painter.setFont(font(_NUMBER_SIZE))
    painter.setPen(view.theme.colour("muted"))
    for column in _numbered(columns, first_index, (7 * len(str(level.width)) + 5) / view.cell):
        box = QRectF(view.box(0, column).left(), above.top(), view.cell, above.height())
        if box.center().x() > beside.right():
            painter.drawText(box, CENTRED, str(column + first_index))
    for row in _numbered(rows, first_index, 15 / view.cell):
        box = QRectF(beside.left(), view.box(row, 0).top(), wide - 4, view.cell)
        if box.center().y() > above.bottom():
            painter.drawText(box, _FLUSH_RIGHT, str(row + first_index))


def _numbered(span: slice, first_index: int, cells_needed: float) -> range:
    """Every cell of a span, or only the round numbers where they would not all fit."""
    every = next((step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step >= cells_needed * (1 + (step > 2))), 500)
    return range(span.start + -(span.start + first_index) % every, span.stop, every)


def thumbnail(level: Level, theme: Theme, side: int, scene: Scene = NOTHING) -> QImage:
    image = blank_image(side, side)
    cell = snapped((side - 6) / max(level.shape))
    left, top = (round((side - cell * length) / 2) for length in (level.width, level.height))
    with QPainter(image) as painter:
        paint_board(painter, View(left, top, cell, QRectF(image.rect()), theme), level, scene)
    return image
