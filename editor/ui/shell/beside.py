"""Where Code mode's panes lie round the board. Their sizes are remembered."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell

_BOARDS_ROOM = 250  # pixels of height that it keeps in a low window


class Beside(QSplitter):
    """A pane that is there only in Code mode, at the left of something or under it."""

    def __init__(self, shell: Shell, rest: QWidget, is_under: bool) -> None:
        super().__init__(Qt.Orientation.Vertical if is_under else Qt.Orientation.Horizontal)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self._shell, self._is_under = shell, is_under
        self._key, self._usual = ("results_share", 34) if is_under else ("code_share", 42)  # in hundredths
        self._is_folded = False
        self.addWidget(rest)

    def take(self, pane: QWidget) -> None:
        """When Code mode is first entered. Moving the rest here only then would leave PySide with stale wrappers."""
        shell = self._shell
        self.insertWidget(self._is_under, pane)
        self.splitterMoved.connect(self._remember)
        shell.mode.changed.connect(self._arrange)
        shell.commands[Command.RESTORE_LAYOUT].triggered.connect(self._restore)
        self._arrange()

    def set_folded(self, is_folded: bool) -> None:
        """The pane at the left becomes a bar across the top."""
        self._is_folded = is_folded
        self.setOrientation(Qt.Orientation.Vertical if is_folded else Qt.Orientation.Horizontal)
        self.handle(1).setEnabled(not is_folded)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _remember(self) -> None:
        self._shell.settings.set(self._key, round(100 * self.sizes()[self._is_under] / sum(self.sizes())))

    def _restore(self) -> None:
        self._shell.settings.set(self._key, 0)
        self._arrange()

    def _arrange(self) -> None:
        if self.count() < 2 or (pane := self.widget(self._is_under)) is None:
            return
        if not self._shell.mode.coding:
            self._shell.take_keys_from(pane)
        pane.setVisible(self._shell.mode.coding)
        if self._is_folded:
            self.setSizes([1, self.height()])
            return
        whole = self.height() if self._is_under else self.width()
        own = whole * min(90, max(10, self._shell.settings.get(self._key, 0) or self._usual)) // 100
        if self._is_under and not self._shell.settings.get(self._key, 0):
            own = min(own, max(0, whole - _BOARDS_ROOM))
        self.setSizes([whole - own, own] if self._is_under else [own, whole - own])
