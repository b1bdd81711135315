"""Many cells at once, through NumPy: a Python loop over a large board takes a quarter of a second a frame."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from editor.drawing.tiles import blank_image, smooth
from editor.drawing.view import View
from editor.model.arrays import NDArray, np
from editor.model.level import Codes, Mask

Pixels = NDArray["np.uint32"]
_LAYOUTS = {True: QImage.Format.Format_RGB32, False: QImage.Format.Format_ARGB32_Premultiplied}  # by being opaque


def pixels_of(image: QImage) -> Pixels:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()).copy()


def paint_pixels(painter: QPainter, target: QRectF, pixels: Pixels, opaque: bool) -> None:
    height, width = pixels.shape
    _paint_scaled(painter, target, QImage(pixels.data, width, height, width * 4, _LAYOUTS[opaque]))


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


def paint_dots(painter: QPainter, target: QRectF, indices: Codes, colours: Sequence[int], opaque: bool) -> None:
    """One pixel a cell."""
    indices = np.array(indices, order="C")
    image = QImage(indices.data, indices.shape[1], indices.shape[0], indices.shape[1], QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    _paint_scaled(painter, target, image.convertToFormat(_LAYOUTS[opaque]))


def mosaic(codes: NDArray[Any], sprite_of: Callable[[int], Pixels]) -> Pixels:
    """A sprite a cell, each made once."""
    kinds = np.unique(codes)
    sprites = np.concatenate([sprite_of(code) for code in kinds.tolist()])
    side = sprites.shape[1]
    lines = (np.searchsorted(kinds, codes) * side)[:, None, :] + np.arange(side)[None, :, None]
    pixels: Pixels = sprites.take(lines, axis=0, mode="clip")
    return pixels.reshape(codes.shape[0] * side, codes.shape[1] * side)


@lru_cache(maxsize=2048)
def sprite(paint: Callable[..., None], side: int, cell: float, *what: Hashable) -> Pixels:
    """`side` pixels of what `paint` puts in a box of `cell` units."""
    image = blank_image(side, side)
    with QPainter(image) as painter:
        smooth(painter).scale(side / cell, side / cell)
        paint(painter, QRectF(0, 0, cell, cell), *what)
    return pixels_of(image)
