"""Painting each kind of layer in a scene."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from editor.drawing import raster
from editor.drawing.tiles import CENTRED, SMALLEST_TEXT, font, paint_art, paint_plate, plate_for, printable
from editor.drawing.view import View
from editor.model.arrays import NDArray, np
from editor.model.level import WALL, Cell, Codes, Mask
from editor.model.scene import Badges, Pieces, Points, Strokes, Tint
from editor.model.tiles import Figure

# Past this many marks in view they are too small to tell apart, and are painted as the cells that they cover.
MOST_MARKS = 1200
MOST_VECTOR_MARKS = 20_000
SMALLEST_CELL_WITH_TEXT, SMALLEST_CELL_WITH_LABELS = 30, 18
_FEW_PIECES = 200  # more that fill whole cells are painted from one sprite

_covered: WeakKeyDictionary[Strokes | Pieces, Mask] = WeakKeyDictionary()


def paint_tint(painter: QPainter, view: View, tint: Tint, grid: Codes) -> None:
    colour = view.theme.colour(tint.colour, tint.strength)
    rows, columns = view.window(tint.cells.shape)
    signed = bool(tint.sign) and view.cell >= 16
    if not view.vector:
        raster.paint_mask(painter, view, tint.cells, colour)
    if not (view.vector or signed):
        return
    painter.setFont(font(round(max(10, view.cell * 0.26)), bold=True))
    for row, column in np.argwhere(tint.cells[rows, columns]).tolist():
        box = view.box(rows.start + row, columns.start + column)
        if view.vector:
            painter.fillRect(box, colour)
        if signed:
            on_wall = grid[rows.start + row, columns.start + column] == ord(WALL)
            painter.setPen(view.theme.colour("white" if on_wall else tint.colour))
            # On the floor, in a corner: roads and arrows run through the middle.
            painter.drawText(
                box if on_wall else QRectF(box.topLeft(), box.size() * 0.34), CENTRED, printable(tint.sign)
            )


def paint_strokes(
    painter: QPainter, view: View, strokes: Strokes, shape: tuple[int, int], is_rim: bool = False
) -> None:
    style = strokes.pen
    if view.cell < style.smallest_cell:
        return
    role = style.colour_from_afar if style.colour_from_afar and view.cell < 6 else strokes.colour
    colour = view.theme.colour("floor" if is_rim else role, style.opacity * strokes.opacity)
    ends = strokes.ends[view.shows(strokes.ends[:, :2], strokes.ends[:, 2:])]
    if _too_many(view, len(ends)):
        if style.has_head or not style.dashes:
            raster.paint_mask(painter, view, cells_under(strokes, shape), colour)
        return
    starts, tips = view.centres(ends[:, :2]), view.centres(ends[:, 2:])
    width = max(style.least_pixels, style.width * view.cell)
    wide = width + is_rim * max(1.5, view.cell * 0.04)
    pen = QPen(colour, wide, c=Qt.PenCapStyle.RoundCap if style.is_round else Qt.PenCapStyle.FlatCap)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, view.cell >= 8)
    dashes = [length * width / wide for length in style.dashes or ()]
    _draw(painter, _dashed(pen, *dashes) if dashes and view.cell >= 8 else pen, _lines(starts, tips))
    if style.has_head and view.cell >= 6:
        _draw(painter, pen, _arrow_heads(starts, tips, max(4.0, width * 2)))
    painter.restore()


def paint_pieces(painter: QPainter, view: View, pieces: Pieces, shape: tuple[int, int]) -> None:
    if pieces.is_detail and view.cell < 12:
        return
    shown = np.flatnonzero(view.shows(pieces.at, pieces.at))
    if _too_many(view, len(shown)):
        raster.paint_mask(painter, view, cells_under(pieces, shape), view.theme.colour(pieces.colour, pieces.opacity))
        return
    side = max(view.cell, 12 if len(pieces.at) <= 2 else 3) * pieces.scale
    art = pieces.art or (Figure(pieces.shape, pieces.colour),)
    painter.setOpacity(pieces.opacity)
    is_crowd = len(shown) > _FEW_PIECES and not view.vector and isinstance(pieces.labels, str)
    if is_crowd and side == view.cell and not (pieces.at[shown] % 1).any():
        rows, columns = view.window(shape)
        sprite = raster.sprite(paint_art, view.pixels, view.cell, view.theme, art, _label(pieces, 0))
        pixels = raster.mosaic(cells_under(pieces, shape)[rows, columns], lambda is_here: sprite * np.uint32(is_here))
        box = view.box(rows.start, columns.start, rows.stop - rows.start, columns.stop - columns.start)
        raster.paint_pixels(painter, box, pixels, opaque=False)
    else:
        for index, (x, y) in zip(shown.tolist(), view.centres(pieces.at[shown]).tolist(), strict=True):
            box = QRectF(x - side / 2, y - side / 2, side, side)
            paint_art(painter, box, view.theme, art, str(_label(pieces, index)))
    painter.setOpacity(1)


class Room:
    """Where labels stand already."""

    _SIDE = 32

    def __init__(self) -> None:
        self._boxes: defaultdict[tuple[int, ...], list[QRectF]] = defaultdict(list)

    def take(self, box: QRectF) -> bool:
        spans = ((box.left(), box.right()), (box.top(), box.bottom()))
        squares = list(product(*(range(int(low // self._SIDE), int(high // self._SIDE) + 1) for low, high in spans)))
        inner = box.adjusted(2, 2, -2, -2)  # rounded labels may touch
        if any(inner.intersects(other) for square in squares for other in self._boxes[square]):
            return False
        for square in squares:
            self._boxes[square].append(box)
        return True


def paint_badges(
    painter: QPainter, view: View, badges: Badges, room: Room, is_lettered: Callable[[Cell], bool]
) -> None:
    is_few = len(badges.at) == 1 and badges.shape == "pill"  # a running cost is worth reading at any zoom
    if (
        view.cell < {"text": SMALLEST_CELL_WITH_TEXT, "figure": 12}.get(badges.shape, SMALLEST_CELL_WITH_LABELS)
        and not is_few
    ):
        return
    shown = np.flatnonzero(view.shows(badges.at, badges.at))
    colour = view.theme.colour(badges.colour)
    size = max(SMALLEST_TEXT + 1, round(view.cell * view.emphasis * (0.2 if badges.shape != "ring" else 0.18)))
    size = int(min(max(12, view.cell * 0.32), view.cell * 0.72)) if badges.shape == "figure" else size
    is_bare = badges.shape in ("text", "figure")
    painter.setOpacity(badges.opacity)
    for index, (x, y) in zip(shown.tolist(), view.centres(badges.at[shown]).tolist(), strict=True):
        text = badges.template.format(_label(badges, index))
        if badges.shape == "figure" and is_lettered(cell := (round(badges.at[index, 0]), round(badges.at[index, 1]))):
            _paint_aside(painter, view, cell, text)
            continue
        face = font(size, bold=not is_bare)
        length = QFontMetricsF(face).horizontalAdvance(text)
        if is_bare:
            if length > view.cell * 0.9:
                face = font(max(1, int(size * view.cell * 0.9 / length)))
            box = QRectF(x, y, 0, 0)
        else:
            height = max(size + 5, view.cell * view.emphasis * (0.34 if badges.shape == "ring" else 0.3))
            width = max(height, length + height * (0.3 if badges.shape == "ring" else 0.45))
            box = QRectF(x - width / 2, y - height / 2, width, height)
            if not room.take(box):
                continue
            painter.setPen(QPen(colour, max(1.2, view.cell * 0.028)))
            painter.setBrush(view.theme.colour("floor") if badges.shape == "ring" else colour)
            painter.drawRoundedRect(box, height / 2, height / 2)
        painter.setFont(face)
        painter.setPen(view.theme.lettering(badges.colour) if badges.shape == "pill" else colour)
        painter.drawText(box, CENTRED, printable(text))
    painter.setOpacity(1)


def _paint_aside(painter: QPainter, view: View, cell: Cell, text: str) -> None:
    """In the corner of a cell whose own letter has the middle."""
    box = view.box(*cell)
    size = int(min(max(SMALLEST_TEXT + 1, view.cell * 0.27), max(1, view.cell * 1.42 / max(1, len(text)))))
    plate = plate_for(text, size, box)
    plate.moveBottomRight(box.bottomRight() - QPointF(1, 1))
    paint_plate(painter, plate, view.theme.colour("floor"))
    painter.setPen(view.theme.colour("ink"))
    painter.setFont(font(size))
    painter.drawText(plate, CENTRED, printable(text))


def _label(layer: Pieces | Badges, index: int) -> Any:
    return layer.labels if isinstance(layer.labels, str) else layer.labels[index]


def _too_many(view: View, count: int) -> bool:
    return count > (MOST_VECTOR_MARKS if view.vector else MOST_MARKS) and view.cell < 18


def _lines(starts: Points, ends: Points) -> list[QLineF]:
    return [QLineF(*line) for line in np.hstack((starts, ends)).tolist()]


def _draw(painter: QPainter, pen: QPen, lines: list[QLineF]) -> None:
    if lines:
        painter.setPen(pen)
        painter.drawLines(lines)


def _dashed(pen: QPen, dash: float, gap: float) -> QPen:
    dashed = QPen(pen)
    dashed.setDashPattern([dash, gap])
    return dashed


def _arrow_heads(starts: Points, tips: Points, size: float) -> list[QLineF]:
    lengths = np.hypot(*(tips - starts).T)
    long_enough = lengths > 1
    tips = tips[long_enough]
    back = (starts[long_enough] - tips) / lengths[long_enough, None] * size
    side = back[:, ::-1] * (0.8, -0.8)
    return _lines(tips, tips + back + side) + _lines(tips, tips + back - side)


def cells_under(layer: Strokes | Pieces, shape: tuple[int, int]) -> Mask:
    """The cells that level or upright spans pass through, worked out once for a layer."""
    if layer not in _covered or _covered[layer].shape != shape:
        mask = np.zeros(shape, np.bool_)
        mask.put(_along(layer.ends, shape) if isinstance(layer, Strokes) else _numbers(layer.at, shape), True, "clip")
        _covered[layer] = mask
    return _covered[layer]


def _numbers(spots: Points, shape: tuple[int, int]) -> NDArray["np.intp"]:
    """Of the nearest cells, counted row by row."""
    rows, columns = (np.rint(spots[:, axis]).astype(np.intp).clip(0, shape[axis] - 1) for axis in (0, 1))
    numbers: NDArray[np.intp] = rows * shape[1] + columns
    return numbers


def _along(ends: Points, shape: tuple[int, int]) -> NDArray["np.intp"]:
    first, last = _numbers(ends[:, :2], shape), _numbers(ends[:, 2:], shape)
    counts = np.abs(np.subtract(np.divmod(last, shape[1]), np.divmod(first, shape[1]))).max(axis=0) + 1
    strides = (last - first) // np.maximum(counts - 1, 1)
    along = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    numbers: NDArray[np.intp] = np.repeat(first, counts) + np.repeat(strides, counts) * along
    return numbers
