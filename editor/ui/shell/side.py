"""The tabs on the right. A panel is built when it is first shown, which keeps the start quick."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from editor.language import show, tr
from editor.model.messages import Message
from editor.ui.document.workspace import Workspace
from editor.ui.widgets.controls import column


class SidePanels(QFrame):
    def __init__(
        self, workspace: Workspace, board: QWidget, panels: dict[str, tuple[Message, Callable[[], QWidget]]]
    ) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setMinimumWidth(318)
        self._keys, self._panels = list(panels), panels
        self._board = board
        self.built: dict[str, QWidget] = {}
        self.tabs = QTabBar(drawBase=False, usesScrollButtons=False)
        self.tabs.setObjectName("sideTabs")
        self.tabs.setAccessibleName(tr("Panels"))
        self._stack = QStackedWidget()
        for key, (name, _) in panels.items():
            self.tabs.addTab(show(name))
            workspace.actions.add(f"panel_{key}", name, partial(self._go_to, key))
        self.setLayout(column(self.tabs, self._stack, spacing=4))
        self.tabs.currentChanged.connect(lambda index: self.panel(self._keys[index]))
        workspace.panel_wanted.connect(self.panel)
        self.panel(self._keys[0])

    def panel(self, key: str) -> QWidget:
        """Bring a panel to the front."""
        if key not in self.built:
            self.built[key] = self._panels[key][1]()
            self._stack.addWidget(self.built[key])
        leaving = self._stack.currentWidget()
        # Qt would pass the focus to a field of the new panel, where a tile's digit would be typed.
        if leaving not in (None, self.built[key]) and leaving.isAncestorOf(self.window().focusWidget() or self):
            self._board.setFocus()
        self._stack.setCurrentWidget(self.built[key])
        self.tabs.setCurrentIndex(self._keys.index(key))
        return self.built[key]

    def _go_to(self, key: str) -> None:
        self.panel(key)
        self.tabs.setFocus()
