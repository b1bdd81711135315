"""The main window's frame. It imports little, so that it is on screen while the features load."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QMainWindow

from editor.ui.widgets.settings import Settings

_FIRST_SIZE = QSize(1240, 800)
_SMALLEST = QSize(620, 420)
_DECORATIONS = QSize(8, 36)


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setWindowTitle("Gridwright")
        self.setMinimumSize(_SMALLEST)
        if not self.restoreGeometry(QByteArray.fromBase64(settings.get("geometry", "").encode(errors="replace"))):
            screen = self.screen().availableSize()
            self.resize(_FIRST_SIZE.expandedTo(screen * 0.7).boundedTo(screen - _DECORATIONS))

    def remember_geometry(self, settings: Settings) -> None:
        settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())

    def focusNextPrevChild(self, forward: bool) -> bool:
        from editor.ui.widgets import tab_order

        tab_order.follow_layout(self.centralWidget())
        return super().focusNextPrevChild(forward)
