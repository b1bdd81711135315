"""What the canvas draws for editing alone, and no picture shows: cursors, the selection, the handles."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QRegion

from editor.drawing.board import paint_board
from editor.drawing.tiles import CENTRED, font, paint_tag, paint_tile
from editor.drawing.view import View
from editor.kit.puzzle import Puzzle
from editor.model.edits.painting import Ink
from editor.model.edits.regions import Region
from editor.model.level import HEADINGS, Cell, Level
from editor.model.scene import NOTHING
from editor.model.tiles import Tile

# From a corner to its handle's middle, far enough that a stroke begun just outside misses it; and half a handle.
_ASIDE, _BEYOND, _REACH = 22, 12, 8
# For each axis: -1 at the board's near edge, 1 at its far one. Only corners, since strokes begin beside the edges.
_HANDLES = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def handle_box(view: View, level: Level, edges: Cell) -> QRectF:
    board = view.box(0, 0, level.height, level.width).adjusted(-_ASIDE, -_BEYOND, _ASIDE, _BEYOND)
    box = QRectF(0, 0, 2 * _REACH, 2 * _REACH)
    box.moveCenter(board.center() + QPointF(edges[1] * board.width(), edges[0] * board.height()) / 2)
    return box


def edges_at(view: View, level: Level, point: QPointF) -> Cell:
    """The handle under a point, or (0, 0)."""
    return next((edges for edges in _HANDLES if handle_box(view, level, edges).contains(point)), (0, 0))


def edge_cursor(edges: Cell) -> Qt.CursorShape:
    return Qt.CursorShape.SizeFDiagCursor if edges[0] == edges[1] else Qt.CursorShape.SizeBDiagCursor


def paint_handles(painter: QPainter, view: View, level: Level, held: Cell) -> None:
    for edges in _HANDLES:
        painter.setPen(QPen(view.theme.colour("accent" if held == edges else "faint"), 1.5))
        painter.setBrush(view.theme.colour("accent" if held == edges else "field"))
        painter.drawRoundedRect(handle_box(view, level, edges).adjusted(3, 3, -3, -3), 2.5, 2.5)


def paint_resize(painter: QPainter, view: View, level: Level, before: Level, grown: Cell) -> None:
    """The new size, and in red what would be cut off. `grown` is how far the top left corner has moved out."""
    old, new = view.box(*grown, before.height, before.width), view.box(0, 0, level.height, level.width)
    painter.save()
    painter.setClipRegion(QRegion(old.toRect()).subtracted(QRegion(new.adjusted(-2, -2, 2, 2).toRect())))
    paint_board(painter, replace(view, left=old.left(), top=old.top()), before, NOTHING)
    painter.fillRect(old, view.theme.colour("canvas", 0.5))
    painter.fillRect(old, view.theme.colour("red", 0.2))
    painter.fillRect(old, QBrush(view.theme.colour("red", 0.7), Qt.BrushStyle.BDiagPattern))
    painter.restore()
    box = QRectF(0, 0, 96, 28)
    box.moveCenter(new.intersected(view.exposed).center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(view.theme.colour("accent"))
    painter.drawRoundedRect(box, 14, 14)
    painter.setPen(view.theme.colour("white"))
    painter.setFont(font(14, bold=True))
    painter.drawText(box, CENTRED, f"{level.height} × {level.width}")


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


def tile_of(puzzle: Puzzle, ink: Ink) -> Tile:
    """A number looks like a tile that bears it."""
    if isinstance(ink, str):
        tile = puzzle.tile(ink)
        return tile.facing(HEADINGS[0]) if tile.turns else tile
    assert puzzle.numbers is not None
    return Tile("", puzzle.numbers.name, "block", puzzle.numbers.colour, label=str(ink))


def paint_cursor(painter: QPainter, view: View, cell: Cell, ghost: Tile | None, bold: bool) -> None:
    box = view.box(*cell)
    if ghost is not None and not ghost.symbol:  # a number, which must not blur the cell's own
        paint_tag(painter, box, view.theme, ghost.lettering, "accent")
    elif ghost is not None:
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
