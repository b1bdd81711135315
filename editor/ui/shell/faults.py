"""An unexpected exception gets a dialog; the window, and the work in it, stay."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, QTimer

from editor.model.errors import UserError
from editor.model.messages import msg
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled


class FaultReporter(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._details = ""
        self._told: set[str] = set()  # a fault in painting would come back at every frame

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Cancelled):
            return
        if isinstance(error, UserError):  # from a user's own rules, which any feature may call
            self._shell.notify(error.message)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr is not None:
            sys.stderr.write(details)
        if not self._details and details not in self._told:
            self._details = details
            QTimer.singleShot(0, self, self._tell)

    def _tell(self) -> None:
        self._told.add(self._details)
        QTimer.singleShot(10_000, self, lambda: self._told.clear())  # PySide6 6.8 takes no built-in method
        text = msg("Something went wrong inside Gridwright. Your levels are still open; it is best to save them now.")
        try:
            self._shell.prompts.tell(text, self._details)
        finally:
            self._details = ""
