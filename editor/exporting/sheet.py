"""The layout of an exported picture: a title, the numbered board, and a caption."""

import math
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.drawing.board import paint_board, paint_numbers
from editor.drawing.theme import LIGHT, Theme
from editor.drawing.tiles import blank_image, smooth
from editor.drawing.view import View, snapped
from editor.exporting.lettering import Label, height_of, paint_lines, wrapped
from editor.model.level import Level
from editor.model.scene import Scene

MARGIN = 24
_MOST_VECTOR_CELLS = 128 * 128


@dataclass(frozen=True)
class Caption:
    headline: str = ""
    detail: str = ""


def title_lines(title: str, width: int) -> list[Label]:
    return wrapped(title, MARGIN, 16, width - 2 * MARGIN, size=17, bold=True, most=3)


@dataclass(frozen=True)
class Sheet:
    level: Level
    captions: tuple[Caption, ...]  # room is kept for the longest of these
    title: str = ""
    theme: Theme = LIGHT
    first_index: int = 0
    board_side: int = 1024  # the board is never larger than this
    largest_cell: int = 64
    least_width: int = 380

    @cached_property
    def cell(self) -> float:
        return snapped(min(self.largest_cell, self.board_side / max(self.level.grid.shape)))

    @cached_property
    def width(self) -> int:
        return max(self.least_width, math.ceil(self.cell * self.level.width) + 2 * MARGIN + 28)

    @cached_property
    def height(self) -> int:
        captions = (height_of(self._caption_lines(caption)) for caption in self.captions)
        return math.ceil(self._caption_top + max(captions, default=0) + MARGIN - 8)

    @cached_property
    def _title_lines(self) -> list[Label]:
        return title_lines(self.title, self.width)

    @property
    def _board_top(self) -> int:
        return 36 + (height_of(self._title_lines) + 10 if self._title_lines else 0)

    @property
    def _caption_top(self) -> int:
        return math.ceil(self._board_top + self.cell * self.level.height) + 16

    def _caption_lines(self, caption: Caption) -> list[Label]:
        top, room = self._caption_top, self.width - 2 * MARGIN
        headline = wrapped(caption.headline, MARGIN, top, room, size=23, bold=True, most=2)
        return headline + wrapped(caption.detail, MARGIN, top + height_of(headline), room, size=14, most=12)

    def words(self, caption: Caption) -> list[Label]:
        return self._title_lines + self._caption_lines(caption)

    def paint(self, painter: QPainter, scene: Scene, ratio: float = 1, vector: bool = False) -> None:
        """All but the words."""
        page = QRectF(0, 0, self.width, self.height)
        painter.fillRect(page, self.theme.colour("canvas"))
        left = round((self.width - self.cell * self.level.width) / 2) + 8
        vector = vector and self.level.grid.size <= _MOST_VECTOR_CELLS
        view = View(left, self._board_top, self.cell, page, self.theme, ratio, vector)
        paint_board(smooth(painter), view, self.level, scene)
        paint_numbers(painter, view, self.level, self.first_index)

    def image(self, scene: Scene, caption: Caption, ratio: int = 1) -> QImage:
        image = blank_image(self.width * ratio, self.height * ratio)
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            self.paint(painter, scene, ratio)
            paint_lines(painter, self.words(caption), self.theme)
        image.setDevicePixelRatio(1)
        return image
