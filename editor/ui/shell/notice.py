"""A passing message. It takes the status bar's place for a while, so that it covers and moves nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from editor.language import tr
from editor.model.messages import verbatim
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell


class Notice(QLabel):
    def __init__(self, shell: Shell, canvas: QWidget, status: QWidget) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("notice")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hide()
        self.message = ""
        self._shell, self._status = shell, status
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.dismiss)
        canvas.installEventFilter(self)
        shell.noticed.connect(self._say)
        for signal in (
            shell.workspace.switched,
            *(shell.commands[key].triggered for key in (Command.UNDO, Command.REDO)),
        ):
            signal.connect(self.dismiss)

    def dismiss(self) -> None:
        self.hide()
        self._status.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.dismiss()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.dismiss()
        if self.text().split() != self.message.split():
            self._shell.prompts.tell(verbatim(self.message))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _say(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleEvent

        self.message = text[:2000]
        self._status.hide()
        self.show()
        self._fit()
        self._timer.start(min(20_000, 3500 + 70 * len(text)))
        QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def _fit(self) -> None:
        """Two lines, less the room that wrapping wastes."""
        text, metrics, room = " ".join(self.message.split()), self.fontMetrics(), 2 * self.width() - 160
        if metrics.horizontalAdvance(text) > room:
            more = " " + tr("Click to read it all.")
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(more)) + more
        self.setText(text)
