"""The current puzzle's tiles, each with its digit key."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QFrame, QToolButton

from editor.drawing.theme import Theme
from editor.drawing.tiles import blank_image, paint_tile, smooth
from editor.language import show, tr
from editor.model.messages import verbatim
from editor.model.tiles import Tile
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, column

_SIDE = 40
_DIGITS = "123456789"


class Palette(QFrame):
    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        super().__init__()
        self.setObjectName("palette")
        self.setAccessibleName(tr("Tiles"))
        self.setFixedWidth(92)
        self._shell, self._toolbox = shell, toolbox
        self._shown: object = None
        self.buttons = [QToolButton() for _ in _DIGITS]
        for index, (digit, button) in enumerate(zip(_DIGITS, self.buttons, strict=True)):
            action = shell.commands.make(verbatim(digit), partial(self._choose, index), [digit], settles=False)
            button.setCheckable(True)
            button.setFixedWidth(78)
            button.setIconSize(QSize(_SIDE, _SIDE))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(action.trigger)
        self.setLayout(column(*self.buttons, STRETCH, margins=(6, 10), spacing=4))
        for signal in (toolbox.changed, shell.look.changed, shell.mode.changed):
            signal.connect(self._refresh)

    def _choose(self, index: int) -> None:
        tiles = self._shell.document.puzzle.tiles
        if index < len(tiles) and not self._shell.playing:
            self._toolbox.choose_tile(tiles[index].symbol)

    def _refresh(self) -> None:
        tiles, theme = self._shell.document.puzzle.tiles, self._shell.look.theme
        self.setEnabled(not self._shell.playing)
        if self._shown != (tiles, theme):
            self._shown = (tiles, theme)
            for index, button in enumerate(self.buttons):
                button.setVisible(index < len(tiles))
            for digit, button, tile in zip(_DIGITS, self.buttons, tiles, strict=False):
                button.setText(f"{digit}  {show(tile.name)}")
                button.setAccessibleName(show(tile.name))
                button.setIcon(_icon(tile, theme))
        for button, tile in zip(self.buttons, tiles, strict=False):
            button.setChecked(tile.symbol == self._toolbox.symbol)


def _icon(tile: Tile, theme: Theme) -> QIcon:
    image = blank_image(_SIDE * 3, _SIDE * 3)
    with QPainter(image) as painter:
        smooth(painter).scale(3, 3)
        if tile.shape == "floor":
            painter.setPen(QPen(theme.colour("faint"), 1))
            painter.setBrush(theme.colour("floor"))
            painter.drawRoundedRect(QRectF(1.5, 1.5, _SIDE - 3, _SIDE - 3), 4, 4)
        paint_tile(painter, QRectF(0, 0, _SIDE, _SIDE), theme, tile)
    return QIcon(QPixmap.fromImage(image))
