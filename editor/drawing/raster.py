"""Many cells at once, through NumPy: a Python loop over a large board takes a quarter of a second a frame."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from editor.drawing.theme import Theme
from editor.drawing.tiles import blank_image, paint_tile, smooth
from editor.drawing.view import View
from editor.model.arrays import NDArray, np
from editor.model.level import Codes, Mask
from editor.model.tiles import Tile

Pixels = NDArray["np.uint32"]


def pixels_of(image: QImage) -> Pixels:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()).copy()


def paint_pixels(painter: QPainter, target: QRectF, pixels: Pixels, opaque: bool) -> None:
    height, width = pixels.shape
    layout = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    _paint_scaled(painter, target, QImage(pixels.data, width, height, width * 4, layout))


def _paint_scaled(painter: QPainter, target: QRectF, image: QImage) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    # Blend only when shrinking, where picking single pixels would drop whole rows.
    shrinking = target.width() * painter.deviceTransform().m11() < image.width() - 0.5
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinking)
    painter.drawImage(target, image)
    painter.restore()


def paint_mask(painter: QPainter, view: View, cells: Mask, colour: QColor) -> None:
    rows, columns = view.window(cells.shape)
    part = cells[rows, columns]
    if part.any():
        pixels = np.multiply(part, pixels_of(blank_image(1, 1, colour))[0, 0], order="C")
        paint_pixels(painter, view.box(rows.start, columns.start, *part.shape), pixels, opaque=False)


def paint_dots(painter: QPainter, target: QRectF, grid: Codes, tiles: tuple[Tile, ...], theme: Theme) -> None:
    """One pixel a cell. Symbols that are not among `tiles` are floor."""
    colours = [theme.colour("floor").rgba()] * 128
    for tile in tiles:
        colours[ord(tile.symbol)] = theme.colour(tile.colour).rgba()
    symbols = grid.copy()
    image = QImage(symbols.data, grid.shape[1], grid.shape[0], grid.shape[1], QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    _paint_scaled(painter, target, image.convertToFormat(QImage.Format.Format_RGB32))


def mosaic(grid: Codes, tiles: tuple[Tile, ...], theme: Theme, side: int, on_floor: bool) -> Pixels:
    """A sprite of `side` pixels a cell. Symbols that are not among `tiles` are left bare."""
    first_line = np.zeros(256, np.intp)
    for number, tile in enumerate(tiles, 1):
        first_line[ord(tile.symbol)] = number * side
    lines = first_line[grid][:, None, :] + np.arange(side)[None, :, None]
    sprites = _sprites(tiles, theme, side, on_floor)
    return sprites.take(lines, axis=0, mode="clip").reshape(grid.shape[0] * side, grid.shape[1] * side)


@lru_cache(maxsize=32)
def _sprites(tiles: tuple[Tile, ...], theme: Theme, side: int, on_floor: bool) -> Pixels:
    """A bare cell and then each tile, one below the other."""
    image = blank_image(side, side * (len(tiles) + 1), theme.colour("floor") if on_floor else None)
    with QPainter(image) as painter:
        for number in range(len(tiles) + 1):
            if on_floor and side >= 8:
                painter.fillRect(side - 1, number * side, 1, side, theme.colour("grid"))
                painter.fillRect(0, number * side + side - 1, side, 1, theme.colour("grid"))
            if number:
                paint_tile(smooth(painter), QRectF(0, number * side, side, side), theme, tiles[number - 1])
    return pixels_of(image)
