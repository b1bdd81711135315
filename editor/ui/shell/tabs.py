"""A tab for each open level."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton

from editor.language import tr
from editor.model.messages import msg
from editor.ui.document.document import Document
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import as_menu_text, as_tooltip
from editor.ui.widgets.pending import settled

_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide


class DocumentTabs(QTabBar):
    def __init__(self, shell: Shell, close: Callable[[Document], None]) -> None:
        super().__init__(movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self.setObjectName("documents")
        self.setAccessibleName(tr("Open levels"))
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self._shell, self._close_document = shell, close
        shell.commands.add(Command.NEXT_TAB, msg("Next tab"), partial(self._step, 1))
        shell.commands.add(Command.PREVIOUS_TAB, msg("Previous tab"), partial(self._step, -1))
        self.currentChanged.connect(lambda index: settled(self._activate)(index))
        self.tabMoved.connect(shell.workspace.move)
        shell.workspace.tabs_changed.connect(self._refresh)
        shell.look.changed.connect(self._refresh)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self._close(index)
        else:
            super().mouseReleaseEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Every tab, for when they no longer fit."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for index in range(self.count()):
            menu.addAction(self.tabText(index), partial(self.setCurrentIndex, index))
        menu.popup(event.globalPos())

    def _step(self, step: int) -> None:
        self.setCurrentIndex((self.currentIndex() + step) % self.count())

    def _activate(self, index: int) -> None:
        self._shell.workspace.activate(self._shell.workspace.documents[index])

    def _close(self, index: int) -> None:
        settled(self._close_document)(self._shell.workspace.documents[index])

    def _close_clicked(self) -> None:
        self._close(next(index for index in range(self.count()) if self.tabButton(index, _CLOSE_SIDE) is self.sender()))

    def _refresh(self) -> None:
        shell = self._shell
        with QSignalBlocker(self):
            while self.count() > len(shell.workspace.documents):
                self.removeTab(self.count() - 1)
            while self.count() < len(shell.workspace.documents):
                cross = QToolButton(self)
                cross.setAccessibleName(tr("Close tab"))
                cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                cross.setIconSize(QSize(14, 14))
                cross.setObjectName("closeTab")
                cross.setFixedSize(21, 23)
                cross.clicked.connect(self._close_clicked, Qt.ConnectionType.QueuedConnection)
                self.setTabButton(self.addTab(""), _CLOSE_SIDE, cross)
            for index, document in enumerate(shell.workspace.documents):
                name = self.fontMetrics().elidedText(document.name, Qt.TextElideMode.ElideMiddle, 200)
                text = as_menu_text(name) + ("  •" if document.modified else "")
                if self.tabText(index) != text:
                    self.setTabText(index, text)
                self.setTabToolTip(index, as_tooltip(str(document.path or tr("Not saved to a file yet"))))
                if isinstance(button := self.tabButton(index, _CLOSE_SIDE), QToolButton):
                    button.setIcon(shell.look.icon("close", "muted"))
            self.setCurrentIndex(shell.workspace.documents.index(shell.document))
