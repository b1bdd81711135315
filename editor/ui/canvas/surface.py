"""The part of the canvas that shows the board: painting, zoom and pan."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QNativeGestureEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from editor.drawing.board import paint_board, paint_numbers
from editor.drawing.tiles import smooth
from editor.drawing.view import View
from editor.ui.canvas.viewport import Viewport
from editor.ui.document.workspace import PerDocument
from editor.ui.shell.shell import Shell

_ZOOM_STEP = 1.25
_WHEEL_NOTCH = 120


class Surface(QWidget):
    view_changed = Signal()
    is_snug = False  # with room round the board for nothing but the numbers of its rows and columns

    def __init__(self, shell: Shell, viewport: Callable[[], Viewport] = Viewport) -> None:
        super().__init__()
        self.shell = shell
        self._viewports = PerDocument(shell.workspace, viewport)
        # Kept between frames, so that a moving cursor does not repaint the board.
        self._board = QImage()
        self._painted: View | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 120)
        for signal in (shell.workspace.level_changed, shell.overlays.changed, shell.look.changed):
            signal.connect(self._repaint_board)

    @property
    def viewport(self) -> Viewport:
        viewport, level = self._viewports.current, self.shell.level
        viewport.lay_out(QRectF(self.rect()), level.shape, self.devicePixelRatioF(), self.is_snug)
        return viewport

    @property
    def view(self) -> View:
        return self.viewport.view(self.shell.look.theme)

    def zoom_anchor(self) -> QPointF:
        return QRectF(self.rect()).center()

    def zoom(self, factor: float, anchor: QPointF) -> None:
        self.viewport.zoom(factor, anchor)
        self._moved()

    def zoom_by_steps(self, steps: int) -> None:
        self.zoom(_ZOOM_STEP**steps, self.zoom_anchor())

    def pan(self, offset: QPointF) -> None:
        self.viewport.pan(offset)
        self._moved()

    def fit(self) -> None:
        self.viewport.fitted = True
        self._moved()

    def paint_numbers(self, painter: QPainter, view: View) -> None:
        paint_numbers(painter, view, self.shell.level, self.shell.look.first_index)

    def paint_marks(self, painter: QPainter, view: View) -> None:
        """Whatever a subclass draws over the board."""

    def paintEvent(self, event: QPaintEvent) -> None:
        view, level = self.view, self.shell.level
        if view != self._painted:
            if self._board.size() != self.size() * view.ratio:
                self._board = QImage(self.size() * view.ratio, QImage.Format.Format_RGB32)
            self._board.setDevicePixelRatio(view.ratio)
            self._board.fill(view.theme.colour("canvas"))
            with QPainter(self._board) as painter:
                paint_board(painter, view, level, self.shell.overlays.scene(level))
                self.paint_numbers(painter, view)
            self._painted = view
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._board)
            self.paint_marks(smooth(painter), view)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms and two fingers pan. With Ctrl, or as a pinch, fingers zoom too."""
        angle, modifiers = event.angleDelta(), event.modifiers()
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or angle.x() != 0 or angle.y() % _WHEEL_NOTCH != 0
        offset = QPointF(angle) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            self.zoom(_ZOOM_STEP ** (angle.y() / _WHEEL_NOTCH), event.position())
        elif fingers:
            self.pan(offset)
        elif modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPointF(offset.y(), 0))
        else:
            self.zoom(_ZOOM_STEP ** (angle.y() / _WHEEL_NOTCH), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def _moved(self) -> None:
        self.view_changed.emit()
        self.update()

    def _repaint_board(self) -> None:
        self._painted = None
        self.update()
