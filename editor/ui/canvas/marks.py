"""What the canvas draws for editing alone, and no picture shows: cursors, the selection, the handles."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from editor.drawing.tiles import paint_tile
from editor.drawing.view import View
from editor.model.edits.regions import Region
from editor.model.level import Cell, Level
from editor.model.tiles import Tile

_GRIP = 14  # how far outside the board an edge can be taken hold of


def edges_at(view: View, level: Level, point: QPointF) -> Cell:
    """For each axis: -1 just before the board, 1 just past it, else 0."""
    board = view.box(0, 0, level.height, level.width)
    if not board.adjusted(-_GRIP, -_GRIP, _GRIP, _GRIP).contains(point):
        return 0, 0
    down = (point.y() >= board.bottom()) - (point.y() < board.top())
    return down, (point.x() >= board.right()) - (point.x() < board.left())


def edge_cursor(edges: Cell) -> Qt.CursorShape:
    if 0 in edges:
        return Qt.CursorShape.SizeVerCursor if edges[0] else Qt.CursorShape.SizeHorCursor
    return Qt.CursorShape.SizeFDiagCursor if edges[0] == edges[1] else Qt.CursorShape.SizeBDiagCursor


def paint_handles(painter: QPainter, view: View, level: Level, held: Cell) -> None:
    board = view.box(0, 0, level.height, level.width).adjusted(-6, -6, 6, 6)
    middle = board.center()
    for axis, side in ((0, -1), (0, 1), (1, -1), (1, 1)):
        colour = view.theme.colour("accent" if held[axis] == side else "faint")
        painter.setPen(QPen(colour, 3, c=Qt.PenCapStyle.RoundCap))
        across = QPointF(side * board.width() / 2, 0) if axis else QPointF(0, side * board.height() / 2)
        along = QPointF(0, 11) if axis else QPointF(11, 0)
        painter.drawLine(middle + across - along, middle + across + along)


def paint_selection(painter: QPainter, view: View, region: Region) -> None:
    box = view.box(*region).intersected(view.exposed.adjusted(-9, -9, 9, 9))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(view.theme.colour("accent", 0.16))
    painter.setPen(QPen(view.theme.colour("white"), 2))
    painter.drawRect(box)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(view.theme.colour("accent"), 2, Qt.PenStyle.DashLine))
    painter.drawRect(box)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def paint_cursor(painter: QPainter, view: View, cell: Cell, ghost: Tile | None, bold: bool) -> None:
    box = view.box(*cell)
    if ghost is not None:
        painter.setOpacity(0.35)
        paint_tile(painter, box, view.theme, ghost)
        painter.setOpacity(1)
    side = max(view.cell - 2, 9.0)
    frame = QRectF(0, 0, side, side)
    frame.moveCenter(box.center())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    # White around the accent shows on walls and on floor alike.
    for role, width in (("white", 5.0), ("accent", 3.0)) if bold else (("accent", 1.5),):
        painter.setPen(QPen(view.theme.colour(role), width))
        painter.drawRoundedRect(frame, side * 0.1, side * 0.1)
