"""The art of one cell."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from editor.drawing.theme import Theme
from editor.model.colours import Colour
from editor.model.tiles import Figure, Tile

SMALLEST_TEXT = 7
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


@lru_cache(maxsize=256)
def font(size: int, bold: bool = False) -> QFont:
    face = QFont()
    face.setPixelSize(max(1, size))
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return face


def printable(text: str) -> str:
    """Control characters have no glyph, and would make an SVG file malformed."""
    return text if text.isprintable() else "".join(c if c.isprintable() or c == "\xa0" else " " for c in text)


def smooth(painter: QPainter) -> QPainter:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    return painter


def blank_image(width: int, height: int, fill: QColor | None = None) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(fill or QColor(0, 0, 0, 0))
    return image


def shrunk(box: QRectF, share: float) -> QRectF:
    inset = box.width() * (1 - share) / 2
    return box.adjusted(inset, inset, -inset, -inset)


def paint_figure(painter: QPainter, box: QRectF, theme: Theme, figure: Figure, label: str = "") -> None:
    (shape, colour, scale, corners), side = figure, box.width()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour))
    if shape == "floor" and colour != "floor":
        line = 1 if side >= 8 else 0  # of the grid
        painter.fillRect(box.adjusted(0, 0, -line, -line), painter.brush())
    elif shape == "block":
        gap = max(1, round(side * 0.03)) if side >= 20 else 0.5 if side >= 8 else 0
        radius = side * 0.1 if gap else 0
        painter.drawRoundedRect(box.adjusted(gap, gap, -gap, -gap), radius, radius)
    elif shape == "disc":
        painter.drawEllipse(shrunk(box, min(0.96, scale * (0.66 if side >= 24 else 0.86))))
    elif shape == "square":
        painter.drawRoundedRect(shrunk(box, scale * (0.62 if side >= 24 else 0.8)), side * 0.11, side * 0.11)
    elif shape == "polygon":
        painter.drawPolygon([box.center() + QPointF(right, down) * side * scale for down, right in corners])
    size = round(side * (0.36 if side >= 30 else 0.48) * min(1, 2.3 / max(1, len(label))))
    if label and size >= SMALLEST_TEXT:
        painter.setPen(theme.lettering(colour))
        painter.setFont(font(size, bold=True))
        painter.drawText(box, CENTRED, printable(label))


def paint_art(painter: QPainter, box: QRectF, theme: Theme, art: tuple[Figure, ...], label: str) -> None:
    *beneath, top = art
    for figure in beneath:
        paint_figure(painter, box, theme, figure)
    paint_figure(painter, box, theme, top, label)


def paint_tile(painter: QPainter, box: QRectF, theme: Theme, tile: Tile) -> None:
    paint_art(painter, box, theme, tile.figures, tile.lettering)


def paint_tag(painter: QPainter, box: QRectF, theme: Theme, text: str, colour: Colour = "ink") -> None:
    """In a cell's top right corner."""
    size = max(SMALLEST_TEXT + 1, round(box.width() * 0.22))
    if box.width() >= 16:
        plate = plate_for(text, size, box)
        plate.moveTopRight(box.topRight() + QPointF(-1, 1))
        paint_plate(painter, plate, theme.colour(colour))
        painter.setPen(theme.lettering(colour))
        painter.setFont(font(size, bold=True))
        painter.drawText(plate, CENTRED, printable(text))


def plate_for(text: str, size: int, box: QRectF) -> QRectF:
    """Room for some figures, in the middle of a cell."""
    plate = QRectF(0, 0, min(box.width() - 1, size * max(1.2, 0.62 * len(text) + 0.35)), size * 1.2)
    plate.moveCenter(box.center())
    return plate


def paint_plate(painter: QPainter, plate: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(plate, plate.height() * 0.4, plate.height() * 0.4)
