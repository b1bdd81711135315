"""Zoom and pan."""

from PySide6.QtCore import QPointF, QRectF

from editor.drawing.theme import Theme
from editor.drawing.view import View, snapped
from editor.model.level import Cell

LARGEST_CELL = 200.0
NATURAL_CELL = 64.0  # shown as 100%
_LARGEST_FITTED_CELL = 130.0
_MARGIN = 30
_ROOMY, _SNUG = (74, 48), (32, 30)  # the width and the height that a fitted board leaves free
_ALWAYS_IN_SIGHT = 60


class Viewport:
    def __init__(self, spare: tuple[int, int] = _ROOMY, largest_fitted: float = _LARGEST_FITTED_CELL) -> None:
        self._roomy, self._largest_fitted = spare, largest_fitted
        # While fitted, the board follows the canvas's size and its own.
        self.fitted = True
        self._wanted = NATURAL_CELL  # unrounded, so that many small wheel steps add up
        self._corner = QPointF()
        self._area = QRectF()
        self._shape: Cell = (1, 1)
        self._ratio, self._spare = 1.0, self._roomy

    @property
    def cell(self) -> float:
        return snapped(self._wanted, self._ratio)

    def lay_out(self, area: QRectF, shape: Cell, ratio: float, is_snug: bool = False) -> None:
        self._area, self._shape, self._ratio = area, shape, ratio
        self._spare, shift = (_SNUG, QPointF(9, 9)) if is_snug else (self._roomy, QPointF(6, 1))
        if self.fitted:
            self._wanted = self._fitting_cell()
            self._corner = area.center() + shift - QPointF(shape[1], shape[0]) * self.cell / 2

    def view(self, theme: Theme) -> View:
        left, top = (round(value * self._ratio) / self._ratio for value in (self._corner.x(), self._corner.y()))
        return View(left, top, self.cell, self._area, theme, self._ratio)

    def zoom(self, factor: float, anchor: QPointF) -> None:
        """The point of the board under `anchor` stays under it."""
        before = self.cell
        self._wanted = max(
            min(4.0, self._fitting_cell() / 2), min(self._wanted * factor, max(LARGEST_CELL, self._largest_fitted))
        )
        self._corner = anchor + (self._corner - anchor) * (self.cell / before)
        self.pan(QPointF())

    def pan(self, offset: QPointF) -> None:
        self.fitted = False
        corner, area = self._corner + offset, self._area
        width, height = self._shape[1] * self.cell, self._shape[0] * self.cell
        wide, high = min(width, _ALWAYS_IN_SIGHT), min(height, _ALWAYS_IN_SIGHT)
        self._corner = QPointF(
            max(wide - width, min(corner.x(), area.width() - wide)),
            max(high - height, min(corner.y(), area.height() - high)),
        )

    def shift(self, down: int, right: int) -> None:
        """Move the board by whole cells, as when it grows at its top or left."""
        self._corner += QPointF(right, down) * self.cell

    def reveal(self, box: QRectF) -> None:
        area = self._area.adjusted(_MARGIN, _MARGIN, -8, -8)
        right = max(0.0, area.left() - box.left()) + min(0.0, area.right() - box.right())
        down = max(0.0, area.top() - box.top()) + min(0.0, area.bottom() - box.bottom())
        if (right or down) and not self.fitted:
            self.pan(QPointF(right, down))

    def _fitting_cell(self) -> float:
        wide = (self._area.width() - self._spare[0]) / self._shape[1]
        high = (self._area.height() - self._spare[1]) / self._shape[0]
        return max(0.05, min(wide, high, self._largest_fitted))
