"""The board as a class sees it. It can be pointed at, zoomed and panned, and never changed."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from editor.drawing.view import View
from editor.model.level import Cell
from editor.ui.canvas.surface import Surface
from editor.ui.canvas.viewport import Viewport
from editor.ui.shell.shell import Shell

_NUMBER_SCALE = 1.9  # of the rows' and columns' numbers
_DRAG = 8  # pixels


class Screen(Surface):
    pointed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, partial(Viewport, spare=(124, 96), largest_fitted=400))
        self.cell: Cell | None = None
        self._pressed, self._is_panning = QPointF(), False
        shell.workspace.question_changed.connect(lambda: self.point_at(None))

    @property
    def view(self) -> View:
        return replace(super().view, is_for_a_room=True)

    def point_at(self, cell: Cell | None) -> None:
        self.cell = cell
        self.pointed.emit()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._is_panning = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Only a board that was zoomed can be dragged, so that an unsteady click still points."""
        moved = event.position() - self._pressed
        if not self.viewport.fitted and (self._is_panning or moved.manhattanLength() > _DRAG):
            self._pressed, self._is_panning = event.position(), True
            self.pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_panning:
            cell = self.view.cell_at(event.position())
            self.point_at(cell if self.shell.level.holds(cell) and cell != self.cell else None)

    def paint_numbers(self, painter: QPainter, view: View) -> None:
        left, top, cell = (length / _NUMBER_SCALE for length in (view.left, view.top, view.cell))
        exposed = QRectF(QPointF(), view.exposed.size() / _NUMBER_SCALE)
        painter.scale(_NUMBER_SCALE, _NUMBER_SCALE)
        super().paint_numbers(painter, replace(view, left=left, top=top, cell=cell, exposed=exposed))

    def paint_marks(self, painter: QPainter, view: View) -> None:
        if self.cell is not None:
            radius = max(16.0, view.cell * 0.62)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for role, width in (("white", 0.24), ("red", 0.14)):
                painter.setPen(QPen(view.theme.colour(role), radius * width))
                painter.drawEllipse(view.box(*self.cell).center(), radius, radius)
