"""The Edit menu's commands on the board and the selection, and the switch between puzzles."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.model.edits import painting, resizing
from editor.model.edits.regions import Region, whole
from editor.model.edits.resizing import COLUMNS, ROWS, Resized
from editor.model.errors import LevelError
from editor.model.level import Cell, Grid, Level
from editor.model.messages import Message, msg
from editor.puzzles import PUZZLES
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.document.examples import open_example
from editor.ui.document.workspace import Workspace

_TURNS = {
    "rotate_right": (msg("Rotate clockwise"), painting.clockwise),
    "rotate_left": (msg("Rotate anticlockwise"), painting.anticlockwise),
    "mirror_across": (msg("Mirror left to right"), painting.left_to_right),
    "mirror_down": (msg("Mirror top to bottom"), painting.top_to_bottom),
}
_LINES = {
    "insert_row": (msg("Insert a row"), resizing.insert_line, ROWS),
    "insert_column": (msg("Insert a column"), resizing.insert_line, COLUMNS),
    "delete_row": (msg("Delete the row"), resizing.delete_line, ROWS),
    "delete_column": (msg("Delete the column"), resizing.delete_line, COLUMNS),
}


class Editing(QObject):
    def __init__(self, workspace: Workspace, toolbox: Toolbox) -> None:
        super().__init__(workspace)
        self._workspace, self._toolbox = workspace, toolbox
        add = workspace.actions.add
        add("undo", msg("Undo"), self._undo, icon="undo").setIconText(tr("Undo"))
        add("redo", msg("Redo"), self._redo, icon="redo").setIconText(tr("Redo"))
        add("delete", msg("Delete"), self.delete)
        add("select_all", msg("Select all"), self._select_all)
        add("select_none", msg("Select nothing"), lambda: workspace.select(None))
        add("clear", msg("Clear the board"), self._clear)
        add("next_puzzle", msg("Switch to the next puzzle"), self._next_puzzle)
        for key, (name, turn) in _TURNS.items():
            add(key, name, partial(self._turn, name, turn))
        for key, (name, change, axis) in _LINES.items():
            add(key, name, partial(self._change_line, name, change, axis))
        workspace.tabs_changed.connect(self._refresh)
        workspace.mode_changed.connect(self._refresh)

    def switch_puzzle(self, puzzle_id: str) -> None:
        workspace, puzzle = self._workspace, PUZZLES[puzzle_id]
        workspace.settling.emit()
        document = workspace.document
        if document.is_untouched_example:
            document.passing = True
            open_example(workspace, puzzle)
            return
        if document.is_untouched_blank:
            workspace.open(puzzle.new_level()).number = document.number
            workspace.remove(document)
            return
        try:
            if document.switch_puzzle(puzzle):
                workspace.notify(
                    msg(
                        "Converted to {puzzle}: the walls stay and the old pieces are gone. Switch back to undo.",
                        puzzle=puzzle.name,
                    )
                )
            else:
                workspace.notify(msg("The level is back as it was."))
        except LevelError as error:
            workspace.notify(error.message)

    def resize_to(self, size: Cell) -> None:
        def change(puzzle: Puzzle, level: Level) -> Resized:
            return resizing.resize(puzzle, level, bottom=size[0] - level.height, right=size[1] - level.width)

        self._reshape(msg("Resize the board"), change)

    def delete(self, name: Message | None = None) -> None:
        document = self._workspace.document
        region = document.selection or Region(*document.cursor, 1, 1)
        self._workspace.edit(name or msg("Delete"), lambda level: painting.erase(level, region))

    def lay(self, name: Message, beneath: Level, block: Grid, corner: Cell) -> None:
        """Put a block of cells down as the selection, which can then be moved without leaving a hole."""
        workspace, document = self._workspace, self._workspace.document
        before = document.committed
        try:
            level, region = painting.stamp(beneath, block, corner)
        except LevelError as error:
            workspace.notify(error.message)
            return
        workspace.edit(name, lambda _: level)
        document.keep_afloat(region, beneath)
        self._toolbox.choose_tool("select")
        workspace.select(region)
        workspace.notify(painting.lost_pieces(document.puzzle, before, level))

    def _undo(self) -> None:
        self._workspace.settling.emit()
        if self._workspace.playing:
            self._workspace.move_taken_back.emit()
        else:
            self._workspace.select(None)
            self._workspace.document.history.undo()

    def _redo(self) -> None:
        self._workspace.settling.emit()
        self._workspace.select(None)
        self._workspace.document.history.redo()

    def _select_all(self) -> None:
        self._toolbox.choose_tool("select")
        self._workspace.select(whole(self._workspace.level))

    def _clear(self) -> None:
        self._workspace.edit(msg("Clear the board"), partial(resizing.clear, self._workspace.document.puzzle))

    def _next_puzzle(self) -> None:
        side = max(self._workspace.level.grid.shape)
        ids = [puzzle.id for puzzle in PUZZLES.values() if side <= puzzle.max_side]
        self.switch_puzzle(ids[(ids.index(self._workspace.level.puzzle) + 1) % len(ids)])

    def _turn(self, name: Message, turn: painting.Turn) -> None:
        self._workspace.settling.emit()
        document = self._workspace.document
        region = document.selection
        if region is None or region == whole(document.level):
            self._workspace.edit(name, lambda level: level.with_grid(turn(level.grid)), turn)
            return
        block = turn(document.level.grid[region.slices])
        down, right = int((region.height - block.shape[0]) / 2), int((region.width - block.shape[1]) / 2)
        self.lay(name, document.beneath(region), block, (region.top + down, region.left + right))

    def _change_line(self, name: Message, change: Callable[[Puzzle, Level, int, int], Resized], axis: int) -> None:
        index = self._workspace.document.cursor[axis]
        self._reshape(name, lambda puzzle, level: change(puzzle, level, axis, index))

    def _reshape(self, name: Message, change: Callable[[Puzzle, Level], Resized]) -> None:
        def reshaped(level: Level) -> Level:
            resized = change(self._workspace.document.puzzle, level)
            self._workspace.notify(resized.notice)
            return resized.level

        self._workspace.edit(name, reshaped)

    def _refresh(self) -> None:
        actions, document, editing = self._workspace.actions, self._workspace.document, not self._workspace.playing
        history = document.history
        undone, redone = (history.undoText(), history.redoText()) if editing else ("", "")
        actions["undo"].setText(tr("Undo: {step}", step=undone) if undone else tr("Undo"))
        actions["redo"].setText(tr("Redo: {step}", step=redone) if redone else tr("Redo"))
        actions["undo"].setEnabled(history.canUndo() if editing else len(document.games) > 1)
        actions["redo"].setEnabled(history.canRedo() and editing)
        for key in (*_TURNS, *_LINES, "delete", "select_all", "clear"):
            actions[key].setEnabled(editing)
