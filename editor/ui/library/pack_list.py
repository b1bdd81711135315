"""The list of a pack's levels, whose rows can be dragged into another order."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from editor.language import tr
from editor.ui.widgets.gallery import Gallery
from editor.ui.widgets.look import Look

_EDGE = 24  # pixels within which a drag scrolls the list


class PackList(Gallery):
    moved = Signal(int, int)  # from one row to another

    def __init__(self, look: Look) -> None:
        super().__init__(look, tr("Levels"))
        self.is_movable = False
        self._grip: tuple[int, QPoint] | None = None
        self._pointer: QPoint | None = None  # while a row is being dragged
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll)

    def event(self, event: QEvent) -> bool:
        # Its own actions' keys would be ambiguous with the window's.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination())
            if any(keys in action.shortcuts() for action in self.actions()):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence(event.keyCombination())
        action = next((action for action in self.actions() if keys in action.shortcuts()), None)
        action.trigger() if action else super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        row = self.indexAt(at := event.position().toPoint()).row()
        self._grip = (row, at) if self.is_movable and row >= 0 and event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._grip is None:
            super().mouseMoveEvent(event)
        elif self._pointer is not None or (at - self._grip[1]).manhattanLength() > QApplication.startDragDistance():
            self._pointer = at
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()
            self._scroller.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grip, gap = self._grip, self._gap
        self._grip = self._pointer = None
        self._scroller.stop()
        self.viewport().unsetCursor()
        self.viewport().update()
        if grip is not None and gap is not None:
            self.moved.emit(grip[0], gap - (gap > grip[0]))
        elif event.button() == Qt.MouseButton.LeftButton:  # the other button only brings the menu
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (gap := self._gap) is not None:
            top = gap * self.sizeHintForRow(0) - self.verticalScrollBar().value()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, max(0, top - 2), self.viewport().width(), 3, self._look.theme.colour("accent"))

    @property
    def _gap(self) -> int | None:
        """The number of rows above the place where the dragged one would go."""
        if self._pointer is None or not (count := self.model().rowCount()):
            return None
        top = min(max(self._pointer.y(), 0), self.viewport().height()) + self.verticalScrollBar().value()
        return min(count, round(top / self.sizeHintForRow(0)))

    def _scroll(self) -> None:
        if self._pointer is not None:
            down = self._pointer.y()
            beyond = min(0, down - _EDGE) + max(0, down - self.viewport().height() + _EDGE)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + beyond // 2)
