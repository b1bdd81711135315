"""The tabs on the right. A panel is built when it is first shown, which keeps the start quick."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from editor.language import show, tr
from editor.ui.shell.shell import Panel, Shell
from editor.ui.widgets.controls import column


class SidePanels(QFrame):
    changed = Signal()

    def __init__(self, shell: Shell, panels: dict[Panel, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setMinimumWidth(232)
        self._order, self._panels, self._shell = list(panels), panels, shell
        self.tabs = QTabBar(drawBase=False, usesScrollButtons=False)
        self.tabs.setObjectName("sideTabs")
        self.tabs.setAccessibleName(tr("Panels"))
        self._stack = QStackedWidget()
        for panel in panels:
            name, command = panel.value
            self.tabs.addTab(show(name))
            shell.commands.add(command, name, partial(self._go_to, panel))
        self.setLayout(column(self.tabs, self._stack, spacing=0))
        self.tabs.currentChanged.connect(lambda index: self.bring_forward(self._order[index]))
        shell.panel_wanted.connect(lambda panel, _: self.bring_forward(panel))
        self.bring_forward(self._order[0])

    def shows(self, panel: Panel) -> bool:
        return not self.isHidden() and self._order[self.tabs.currentIndex()] is panel

    def bring_forward(self, panel: Panel) -> QWidget:
        widget, leaving = self._panels[panel](), self._stack.currentWidget()
        if self._stack.indexOf(widget) < 0:
            self._stack.addWidget(widget)
        if leaving not in (None, widget):
            self._shell.take_keys_from(leaving)
        self._stack.setCurrentWidget(widget)
        self.tabs.setCurrentIndex(self._order.index(panel))
        self.changed.emit()
        return widget

    def _go_to(self, panel: Panel) -> None:
        self._shell.show_panel(panel)
        self.tabs.setFocus()
