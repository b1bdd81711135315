"""Tools, board and side panel. The outer two resize by their edges and can be closed, and that is remembered."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from editor.model.messages import msg
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell

_SIDE_SHARE, _WIDEST_SIDE = 0.26, 480
_ROOM_FOR_TABLES = 660  # in less, the tiles make way until they are wanted


class WindowColumns(QSplitter):
    changed = Signal()

    def __init__(self, shell: Shell, tools: QWidget, stage: QWidget, side: QWidget) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._shell, self._panels = shell, {"tools": tools, "side": side}
        for widget in (tools, stage, side):
            self.addWidget(widget)
        self.setStretchFactor(1, 1)
        self._switches = {
            key: shell.commands.add(command, name, partial(self._toggle, key), checkable=True)
            for key, command, name in (
                ("tools", Command.SHOW_TOOLS, msg("Tools and tiles")),
                ("side", Command.SHOW_SIDE, msg("Side panel")),
            )
        }
        shell.commands.set_icon(Command.SHOW_SIDE, "side")
        shell.commands.add(Command.RESTORE_LAYOUT, msg("Restore the layout"), self._restore)
        self.splitterMoved.connect(self._remember_width)
        shell.panel_wanted.connect(self._make_way)
        shell.mode.changed.connect(self._arrange)
        shell.mode.asking_changed.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _make_way(self, _: object, reopen: bool) -> None:
        if reopen:
            self._shell.mode.set_coding(False)
            self._set_open("side", True)

    def _toggle(self, key: str) -> None:
        self._set_open(key, self._switches[key].isChecked())

    def _set_open(self, key: str, is_open: bool) -> None:
        self._shell.settings.set(f"{key}_open", is_open)
        self._arrange()

    def _remember_width(self, position: int, handle: int) -> None:
        key = "tools" if handle == 1 else "side"
        self._shell.settings.set(f"{key}_width", self._panels[key].width())

    def _restore(self) -> None:
        for key in self._panels:
            self._shell.settings.set(f"{key}_width", 0)
            self._set_open(key, True)

    def _arrange(self) -> None:
        settings, widths = self._shell.settings, []
        self._switches["side"].setEnabled(not self._shell.mode.coding)
        for (key, panel), usual in zip(
            self._panels.items(), (0, min(_WIDEST_SIDE, self.width() * _SIDE_SHARE)), strict=True
        ):
            self._switches[key].setChecked(is_open := settings.get(f"{key}_open", True))
            is_shown = is_open and not (self._shell.playing if key == "tools" else self._shell.mode.coding)
            is_shown = is_shown and not (self._shell.mode.ask and self.width() < _ROOM_FOR_TABLES)
            if not is_shown:
                self._shell.take_keys_from(panel)
            panel.setVisible(is_shown)
            wanted = min(settings.get(f"{key}_width", 0) or usual, self.width() * 0.45, panel.maximumWidth())
            widths.append(max(panel.minimumWidth(), round(wanted)) * is_shown)
        self.setSizes([widths[0], self.width() - sum(widths) - sum(map(bool, widths)), widths[1]])
        self.changed.emit()
