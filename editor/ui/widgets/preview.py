"""A picture that fits the room it is given."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from editor.language import tr
from editor.ui.widgets.look import Look


class Preview(QWidget):
    def __init__(self, look: Look, side: int) -> None:
        super().__init__()
        self._look = look
        self.image = QImage()
        self.setAccessibleName(tr("Preview"))
        self.setFixedSize(side, side)

    def present(self, image: QImage) -> None:
        size = self.size() * self.devicePixelRatioF()
        self.image = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF()
        box.setSize(QSizeF(self.image.size()) / self.devicePixelRatioF())
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._look.theme.colour("canvas"))
            painter.drawImage(box, self.image)
