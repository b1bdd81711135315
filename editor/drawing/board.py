"""A level with a scene over it. The canvas, thumbnails and every exported picture are painted here."""

from itertools import product

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from editor.drawing import layers, raster
from editor.drawing.theme import Theme
from editor.drawing.tiles import CENTRED, blank_image, font, paint_tile, smooth
from editor.drawing.view import SMALLEST_SPRITE, View, snapped
from editor.model.arrays import np
from editor.model.level import Level
from editor.model.scene import NOTHING, Badges, Pieces, Scene, Strokes, Tint
from editor.model.tiles import Tile
from editor.puzzles import puzzle_of

_LARGEST_SPRITE = 120
_SMALL_BOARD = 16 * 16
_FEW_PIECES = 40
_NUMBER_SIZE = 11
_FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


def paint_board(painter: QPainter, view: View, level: Level, scene: Scene) -> None:
    shape = level.shape
    tiles = tuple(tile for tile in puzzle_of(level).tiles if tile.symbol not in scene.lifted)
    _paint_card(smooth(painter), view, level)
    _paint_ground(painter, view, level, tiles)
    for layer in scene.layers:
        if isinstance(layer, Tint):
            layers.paint_tint(painter, view, layer, level.grid)
    for layer in scene.layers:
        if isinstance(layer, Strokes):
            layers.paint_strokes(painter, view, layer, shape)
    _paint_own_pieces(painter, view, level, tiles)
    for layer in scene.layers:
        if isinstance(layer, Pieces):
            layers.paint_pieces(painter, view, layer, shape)
    room = layers.Room()
    for layer in reversed(scene.layers):
        if isinstance(layer, Badges):
            layers.paint_badges(painter, view, layer, room)


def _paint_card(painter: QPainter, view: View, level: Level) -> None:
    card = view.box(0, 0, level.height, level.width).adjusted(-2.5, -2.5, 2.5, 2.5)
    painter.setPen(QPen(view.theme.colour("border"), 1))
    painter.setBrush(view.theme.colour("floor"))
    radius = min(7.0, 2 + view.cell * 0.1)
    painter.drawRoundedRect(card.intersected(view.exposed.adjusted(-20, -20, 20, 20)), radius, radius)


def _one_by_one(view: View, level: Level) -> bool:
    """A small board does not need sprites, and so does not wait for NumPy."""
    is_small = level.size <= _SMALL_BOARD and view.pixels >= SMALLEST_SPRITE
    return is_small or view.vector or view.pixels > _LARGEST_SPRITE


def _paint_ground(painter: QPainter, view: View, level: Level, tiles: tuple[Tile, ...]) -> None:
    rows, columns = view.window(level.shape)
    if rows.start >= rows.stop or columns.start >= columns.stop:
        return
    target = view.box(rows.start, columns.start, rows.stop - rows.start, columns.stop - columns.start)
    ground = tuple(tile for tile in tiles if tile.is_flat)
    if _one_by_one(view, level):
        thin = 1.0 if view.vector else 1 / view.ratio
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(view.theme.colour("grid"))
        for row in range(max(1, rows.start), rows.stop):
            painter.drawRect(QRectF(target.left(), view.box(row, 0).top() - thin, target.width(), thin))
        for column in range(max(1, columns.start), columns.stop):
            painter.drawRect(QRectF(view.box(0, column).left() - thin, target.top(), thin, target.height()))
        _paint_each(painter, view, level, tuple(tile for tile in ground if tile.shape != "floor"))
    elif view.pixels >= SMALLEST_SPRITE:
        pixels = raster.mosaic(level.grid[rows, columns], ground, view.theme, view.pixels, True)
        raster.paint_pixels(painter, target, pixels, opaque=True)
    else:
        raster.paint_dots(painter, target, level.grid[rows, columns], tiles, view.theme)


def _paint_own_pieces(painter: QPainter, view: View, level: Level, tiles: tuple[Tile, ...]) -> None:
    rows, columns = view.window(level.shape)
    pieces = tuple(tile for tile in tiles if not tile.is_flat)
    if view.pixels >= SMALLEST_SPRITE and not _one_by_one(view, level):
        part = level.grid[rows, columns]
        if sum(np.count_nonzero(part == ord(tile.symbol)) for tile in pieces) > _FEW_PIECES:
            pixels = raster.mosaic(part, pieces, view.theme, view.pixels, False)
            raster.paint_pixels(painter, view.box(rows.start, columns.start, *part.shape), pixels, opaque=False)
            pieces = ()
    if view.pixels >= SMALLEST_SPRITE or view.vector:
        _paint_each(painter, view, level, pieces)
    # On a large board, the pieces that matter most stay large enough to find.
    side = min(16.0, view.cell * max(level.shape) / 12)
    if view.cell < min(side, 10):
        for tile in tiles:
            if tile.single and ord(tile.symbol) in level.symbols:
                box = QRectF(0, 0, side, side)
                box.moveCenter(view.box(*level.find(tile.symbol)).center())
                paint_tile(painter, box, view.theme, tile)


def _paint_each(painter: QPainter, view: View, level: Level, tiles: tuple[Tile, ...]) -> None:
    rows, columns = view.window(level.shape)
    for tile, row in product(tiles, range(rows.start, rows.stop)):
        column = columns.start - 1
        while (column := level.rows[row].find(tile.symbol, column + 1, columns.stop)) >= 0:
            paint_tile(painter, view.box(row, column), view.theme, tile)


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


def thumbnail(level: Level, theme: Theme, side: int) -> QImage:
    image = blank_image(side, side)
    cell = snapped((side - 6) / max(level.shape))
    left, top = (round((side - cell * length) / 2) for length in (level.width, level.height))
    with QPainter(image) as painter:
        paint_board(painter, View(left, top, cell, QRectF(image.rect()), theme), level, NOTHING)
    return image
