"""The layout of an exported picture: a title and the goal, one or more numbered boards, and captions."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editor.drawing.board import paint_board, paint_numbers
from editor.drawing.tiles import blank_image, smooth
from editor.drawing.view import View, snapped
from editor.engine.jobs import Job, Progress
from editor.exporting.lettering import Label, height_of, paint_lines, wrapped
from editor.exporting.subject import PicturePanel, Subject
from editor.language import show
from editor.model.messages import msg
from editor.model.scene import Caption

DRAWING = msg("Drawing…")
_MARGIN = 24
_NUMBERED_CELL = 22  # on which an arrow's number can be read
_MOST_VECTOR_CELLS = 128 * 128
_FILLS = {"grey": "canvas", "white": "white"}


class Sheet:
    """Measured in units, of which `ratio` pixels make one."""

    def __init__(
        self,
        subject: Subject,
        panels: Sequence[PicturePanel],
        footer: Caption | None = None,
        *,
        is_film: bool = False,
        later: Sequence[Caption] = (),
    ) -> None:
        self._level, self._style, self.panels = subject.level, subject.style, panels
        several = len(panels) > 1
        board_side, largest_cell = (560, 52) if is_film else (400, 44) if several else (1024, 64)
        if footer and max(self._level.shape) * _NUMBERED_CELL <= 1024:  # the panels are the answer itself
            board_side = max(board_side, max(self._level.shape) * _NUMBERED_CELL)
        if self._style.width and not several:  # the board gives way, so that the words stay legible
            board_side = min(board_side, max(304, self._style.width - 2 * _MARGIN - 28))
        self._cell = snapped(min(largest_cell, board_side / max(self._level.shape)))
        self._across = math.ceil(len(panels) / math.ceil(len(panels) / (4 if len(panels) <= 12 else 6)))
        self._panel_width = max(280 if several else 380, math.ceil(self._cell * self._level.width) + 2 * _MARGIN + 28)
        self.width = self._panel_width * self._across
        self.ratio = (self._style.width or self.width * (1 if is_film or len(panels) > 12 else 2)) / self.width

        room = self.width - 2 * _MARGIN
        title = wrapped(self._level.title, _MARGIN, 16, room, size=17, bold=True, most=3)
        self._heading = title + wrapped(subject.goal, _MARGIN, 16 + height_of(title), room, size=14, most=6)
        self._top = height_of(self._heading) + 10 if self._heading else 0
        self._caption_top = math.ceil(36 + self._cell * self._level.height) + 16
        # A film's later frames have captions of their own, for which room is kept.
        captions = (*(panel.caption for panel in panels), *later)
        tallest = max(53 * is_film, *(height_of(self._caption(each, 0, 0, self._panel_width)) for each in captions))
        self._panel_height = self._caption_top + tallest + (0 if several else _MARGIN - 8)
        bottom = self._top + self._panel_height * math.ceil(len(panels) / self._across)
        self._footer = self._caption(footer, 0, bottom + 12, self.width)
        self.height = bottom + height_of(self._footer) + (_MARGIN if several else 0)

    @staticmethod
    def _caption(caption: Caption | None, left: int, top: int, width: int) -> list[Label]:
        if caption is None:
            return []
        left, room = left + _MARGIN, width - 2 * _MARGIN
        lines = wrapped(show(caption.headline), left, top, room, size=23, bold=True, most=2)
        for paragraph in show(caption.detail).split("\n", 2):
            lines += wrapped(paragraph, left, top + height_of(lines), room, size=14, most=12)
        return lines

    def _placed(self, panels: Sequence[PicturePanel]) -> Iterator[tuple[PicturePanel, int, int]]:
        for number, panel in enumerate(panels):
            row, column = divmod(number, self._across)
            yield panel, column * self._panel_width, self._top + row * self._panel_height

    def words(self, panels: Sequence[PicturePanel] = ()) -> list[Label]:
        captions = (
            self._caption(panel.caption, left, top + self._caption_top, self._panel_width)
            for panel, left, top in self._placed(panels or self.panels)
        )
        return [*self._heading, *(line for caption in captions for line in caption), *self._footer]

    def paint(self, painter: QPainter, panels: Sequence[PicturePanel] = (), vector: bool = False) -> Job[None]:
        """All but the words."""
        theme, panels = self._style.theme, panels or self.panels
        if self._style.background != "clear":
            painter.fillRect(
                QRectF(0, 0, self.width + 1, self.height + 1), theme.colour(_FILLS[self._style.background])
            )
        # Sprites are sharp only at a whole number of pixels a unit.
        vector = (vector or self.ratio % 1 > 0) and self._level.size <= _MOST_VECTOR_CELLS
        for number, (panel, left, top) in enumerate(self._placed(panels)):
            yield Progress(DRAWING, number / len(panels))
            area = QRectF(left, top, self._panel_width, self._panel_height)
            left += round((self._panel_width - self._cell * self._level.width) / 2) + 8
            view = View(left, top + 36, self._cell, area, theme, self.ratio, vector)
            paint_board(smooth(painter), view, self._level, panel.scene)
            paint_numbers(painter, view, self._level, self._style.first_index)

    def image(self, panels: Sequence[PicturePanel] = ()) -> Job[QImage]:
        image = blank_image(round(self.width * self.ratio), round(self.height * self.ratio))
        with QPainter(image) as painter:
            painter.scale(self.ratio, self.ratio)
            yield from self.paint(painter, panels)
            paint_lines(painter, self.words(panels), self._style.theme)
        return image
