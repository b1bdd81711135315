"""A tab for each open level."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QTabBar, QToolButton

from editor.language import tr
from editor.model.messages import msg
from editor.ui.document.workspace import Workspace
from editor.ui.files.saving import Saving
from editor.ui.widgets.controls import as_menu_text, as_tooltip
from editor.ui.widgets.jobs import Cancelled

_CLOSE_SIDE = QTabBar.ButtonPosition.RightSide


class DocumentTabs(QTabBar):
    def __init__(self, workspace: Workspace, saving: Saving) -> None:
        super().__init__(movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self.setObjectName("documents")
        self.setAccessibleName(tr("Open levels"))
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self._workspace, self._saving = workspace, saving
        workspace.actions.add("next_tab", msg("Next tab"), partial(self._step, 1))
        workspace.actions.add("previous_tab", msg("Previous tab"), partial(self._step, -1))
        self.currentChanged.connect(lambda index: workspace.activate(workspace.documents[index]))
        self.tabMoved.connect(self._reorder)
        workspace.tabs_changed.connect(self._refresh)
        workspace.look.changed.connect(self._refresh)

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

    def _reorder(self, start: int, end: int) -> None:
        self._workspace.documents.insert(end, self._workspace.documents.pop(start))
        self._workspace.tabs_changed.emit()

    def _close(self, index: int) -> None:
        with suppress(Cancelled):
            self._saving.close(self._workspace.documents[index])

    def _close_clicked(self) -> None:
        self._close(next(index for index in range(self.count()) if self.tabButton(index, _CLOSE_SIDE) is self.sender()))

    def _refresh(self) -> None:
        workspace = self._workspace
        with QSignalBlocker(self):
            while self.count() > len(workspace.documents):
                self.removeTab(self.count() - 1)
            while self.count() < len(workspace.documents):
                close = QToolButton(self)
                close.setAccessibleName(tr("Close tab"))
                close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                close.setIconSize(QSize(14, 14))
                close.setObjectName("closeTab")
                close.setFixedSize(21, 23)
                close.clicked.connect(self._close_clicked, Qt.ConnectionType.QueuedConnection)
                self.setTabButton(self.addTab(""), _CLOSE_SIDE, close)
            for index, document in enumerate(workspace.documents):
                name = self.fontMetrics().elidedText(document.name, Qt.TextElideMode.ElideMiddle, 200)
                text = as_menu_text(name) + ("  •" if document.modified else "")
                if self.tabText(index) != text:
                    self.setTabText(index, text)
                self.setTabToolTip(index, as_tooltip(str(document.path or tr("Not saved to a file yet"))))
                if isinstance(button := self.tabButton(index, _CLOSE_SIDE), QToolButton):
                    button.setIcon(workspace.look.icon("close", "muted"))
            self.setCurrentIndex(workspace.documents.index(workspace.document))
