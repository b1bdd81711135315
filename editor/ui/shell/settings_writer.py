"""Writes settings soon after they change, so that a crash does not lose them; and reads another window's."""

from PySide6.QtCore import QObject, QTimer

from editor.ui.widgets.jobs import Worker, deferred
from editor.ui.widgets.settings import Settings


class SettingsWriter(QObject):
    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self._settings = settings
        self._worker = Worker(self)
        timer = QTimer(self, interval=700)
        timer.timeout.connect(self._write_changes)
        timer.start()

    def _write_changes(self) -> None:
        if not self._worker.busy:
            self._worker.start(deferred(self._settings.synchronise), bool)
