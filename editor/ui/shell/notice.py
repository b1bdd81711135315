"""A passing message at the head of the canvas, where it hides no cells. It never takes a click or a key."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from editor.ui.shell.shell import Shell


class Notice(QLabel):
    def __init__(self, shell: Shell, canvas: QWidget) -> None:
        super().__init__(canvas.parentWidget(), textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("notice")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._canvas = canvas
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        canvas.installEventFilter(self)
        shell.noticed.connect(self._say)
        shell.workspace.switched.connect(self.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif event.type() == QEvent.Type.MouseButtonPress:
            self.hide()
        return False

    def _say(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleEvent

        self.setText(text[:1000])
        self._place()
        self.show()
        self.raise_()
        self._timer.start(min(20_000, 2500 + 70 * len(text)))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def _place(self) -> None:
        self.ensurePolished()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 44, self._canvas.width() - 16, 820)
        height = self.heightForWidth(width)
        self.setGeometry((self._canvas.width() - width) // 2, self._canvas.y() - 24, width, height)
