"""The chosen tool and tile, and which gesture a press therefore begins."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from editor.language import show
from editor.model.level import EMPTY, WALL, Cell
from editor.model.messages import Message, msg
from editor.ui.canvas import gestures
from editor.ui.canvas.gestures import Gesture
from editor.ui.document.workspace import Workspace


@dataclass(frozen=True)
class Tool:
    name: Message
    caption: Message
    hint: Message
    paints: type[gestures.Paint] | None = None


_SHAPE_HINT = msg("Drag from corner to corner · right-drag to erase · Esc abandons")
TOOLS = {
    "brush": Tool(
        msg("Brush"),
        msg("Brush"),
        msg("Drag to paint · right-drag to erase · drag a piece to move it"),
        gestures.Stroke,
    ),
    "line": Tool(
        msg("Line"), msg("Line"), msg("Drag from end to end · right-drag to erase · Esc abandons"), gestures.Line
    ),
    "outline": Tool(msg("Rectangle outline"), msg("Rect"), _SHAPE_HINT, gestures.Outline),
    "block": Tool(msg("Filled rectangle"), msg("Block"), _SHAPE_HINT, gestures.Block),
    "fill": Tool(
        msg("Flood fill"), msg("Fill"), msg("Click to fill an area · right-click to erase one"), gestures.Fill
    ),
    "pick": Tool(
        msg("Pick a tile"), msg("Pick"), msg("Click a cell to paint with its tile · Alt+click works in any tool")
    ),
    "select": Tool(msg("Select"), msg("Select"), msg("Drag to select · drag the selection to move it · Esc clears it")),
}


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.tool, self.symbol = "brush", WALL
        self._before_pick = self.tool
        self._puzzle = ""
        actions = workspace.actions
        for key, tool in TOOLS.items():
            action = actions.add(key, tool.name, partial(self.choose_tool, key), checkable=True, icon=key)
            action.setIconText(show(tool.caption))
        actions.add_menu("tools", msg("Tools"), (actions[key] for key in TOOLS), exclusive=True)
        actions[self.tool].setChecked(True)
        workspace.level_changed.connect(self._follow_puzzle)
        workspace.mode_changed.connect(self._follow_mode)

    def choose_tool(self, key: str) -> None:
        self._workspace.settling.emit()
        if TOOLS[self.tool].paints:
            self._before_pick = self.tool
        self.tool = key
        self._workspace.actions[key].setChecked(True)
        if key != "select":
            self._workspace.select(None)
        self.changed.emit()

    def choose_tile(self, symbol: str) -> None:
        """Choosing a tile means wanting to paint with it."""
        self._hold(symbol)
        if not TOOLS[self.tool].paints:
            self.choose_tool(self._before_pick)

    def begin(self, cell: Cell, erasing: bool = False, picking: bool = False) -> Gesture:
        workspace, document = self._workspace, self._workspace.document
        paints = TOOLS[self.tool].paints
        if erasing:
            return (paints or gestures.Stroke)(workspace, cell, EMPTY)
        if picking or self.tool == "pick":
            return gestures.Pick(workspace, cell, self.symbol, self._hold)
        if paints is None and document.selection is not None and document.selection.holds(cell):
            return gestures.MoveSelection(workspace, cell, document.selection)
        if paints is None:
            return gestures.Select(workspace, cell)
        if gestures.is_on_piece(document.level, cell):
            return gestures.DragPiece(workspace, cell, self.symbol)
        if self.symbol in document.puzzle.singles:
            return gestures.PlaceSingle(workspace, cell, self.symbol)
        return paints(workspace, cell, self.symbol)

    def ended(self, gesture: Gesture) -> None:
        if isinstance(gesture, gestures.Pick):
            self.choose_tile(self.symbol)

    def _hold(self, symbol: str) -> None:
        self.symbol = symbol
        self.changed.emit()

    def _follow_puzzle(self) -> None:
        if self._puzzle != self._workspace.level.puzzle:
            self._puzzle = self._workspace.level.puzzle
            self._hold(WALL)

    def _follow_mode(self) -> None:
        for key in TOOLS:
            self._workspace.actions[key].setEnabled(not self._workspace.playing)
