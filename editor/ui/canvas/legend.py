"""A puzzle's rules in words, what its tiles and numbers mean, and the problems that pose it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QWidget

from editor.drawing.theme import Theme
from editor.drawing.tiles import blank_image, paint_tile, smooth
from editor.kit.puzzle import Puzzle
from editor.language import show, tr
from editor.model.tiles import Tile
from editor.ui.canvas.marks import tile_of
from editor.ui.widgets.controls import boxed, column, label, row

_SIDE, _SHOWN_SIDE = 40, 26
_SWATCHES_ACROSS = 7


def needs_caption(tile: Tile) -> bool:
    """One that bears its whole name does not."""
    return show(tile.name) != tile.lettering


def tile_icon(tile: Tile, theme: Theme) -> QIcon:
    image = blank_image(_SIDE * 3, _SIDE * 3)
    with QPainter(image) as painter:
        smooth(painter).scale(3, 3)
        if tile.shape == "floor":
            painter.setPen(QPen(theme.colour("faint"), 1))
            painter.setBrush(theme.colour("floor"))
            painter.drawRoundedRect(QRectF(1.5, 1.5, _SIDE - 3, _SIDE - 3), 4, 4)
        inset = 2 if tile.shape == "floor" else 0
        box = QRectF(0, 0, _SIDE, _SIDE).adjusted(inset, inset, -inset / 2, -inset / 2)
        paint_tile(painter, box, theme, tile)
    return QIcon(QPixmap.fromImage(image))


def rules_of(puzzle: Puzzle, theme: Theme) -> QWidget:
    words = (show(each) for each in dict.fromkeys((puzzle.goal, puzzle.about)))
    settings = (f"{show(rule.name)}: {show(rule.hint)}" for rule in puzzle.rules)
    items: list[QWidget | QLayout] = [label(tr("Rules"), "heading"), *map(label, words)]
    items += (*(label(each, "small") for each in settings), label(tr("Legend"), "heading"), *_legend(puzzle, theme))
    if puzzle.judges:
        items += (label(tr("Judges"), "heading"), label("\n".join(show(judge.name) for judge in puzzle.judges)))
    page = boxed(column(*items, spacing=6))
    for each in page.findChildren(QLabel):
        each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return page


def _legend(puzzle: Puzzle, theme: Theme) -> list[QLayout]:
    tiles = [tile_of(puzzle, symbol) for symbol in puzzle.symbols]
    named = [(tile, show(tile.name)) for tile in tiles if needs_caption(tile)]
    if numbers := puzzle.numbers:
        words = tr(
            "{name}: {lowest:,} to {highest:,}", name=numbers.name, lowest=numbers.lowest, highest=numbers.highest
        )
        named.insert(0, (tile_of(puzzle, min(5, numbers.highest)), words))
    swatches = QGridLayout()
    swatches.setSpacing(3)
    swatches.setColumnStretch(_SWATCHES_ACROSS, 1)
    for index, tile in enumerate(tile for tile in tiles if not needs_caption(tile)):
        swatches.addWidget(_swatch(tile, theme), *divmod(index, _SWATCHES_ACROSS))
    return [*(row(_swatch(tile, theme), label(words)) for tile, words in named), swatches]


def _swatch(tile: Tile, theme: Theme) -> QLabel:
    swatch = QLabel(pixmap=tile_icon(tile, theme).pixmap(_SHOWN_SIDE))
    swatch.setFixedSize(_SHOWN_SIDE, _SHOWN_SIDE)
    swatch.setAccessibleName(show(tile.name))
    return swatch
