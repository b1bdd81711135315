"""The Edit menu's commands on the board and the selection."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from editor.kit.puzzle import Puzzle
from editor.language import tr
from editor.model.edits import blocks, pieces, resizing
from editor.model.edits.regions import Region, whole
from editor.model.edits.resizing import COLUMNS, ROWS, Resized
from editor.model.errors import LevelError
from editor.model.level import Cell, Level, Packed, Turn
from editor.model.messages import Message, joined, msg
from editor.puzzles import PUZZLES
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell

_TURNS = {
    Command.ROTATE_RIGHT: (msg("Rotate clockwise"), blocks.clockwise),
    Command.ROTATE_LEFT: (msg("Rotate anticlockwise"), blocks.anticlockwise),
    Command.MIRROR_ACROSS: (msg("Mirror left to right"), blocks.left_to_right),
    Command.MIRROR_DOWN: (msg("Mirror top to bottom"), blocks.top_to_bottom),
}
_INSERTS = {Command.INSERT_ROW: (msg("Insert a row"), ROWS), Command.INSERT_COLUMN: (msg("Insert a column"), COLUMNS)}
_DELETES = {
    Command.DELETE_ROW: (msg("Delete the row"), ROWS),
    Command.DELETE_COLUMN: (msg("Delete the column"), COLUMNS),
}


class Editing(QObject):
    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        super().__init__(shell)
        self._shell, self._toolbox = shell, toolbox
        add = shell.commands.add
        add(Command.UNDO, msg("Undo"), self._undo, icon="undo").setIconText(tr("Undo"))
        add(Command.REDO, msg("Redo"), self._redo, icon="redo").setIconText(tr("Redo"))
        add(Command.DELETE, msg("Delete"), self.delete)
        add(Command.SELECT_ALL, msg("Select all"), lambda: self.select(whole(shell.level)))
        add(Command.SELECT_NONE, msg("Select nothing"), lambda: shell.document.select(None))
        add(Command.CLEAR, msg("Clear the board"), self._clear)
        for key, (name, turn) in _TURNS.items():
            add(key, name, partial(self._turn, name, turn))
        for key, (name, axis) in _INSERTS.items():
            add(key, name, partial(self._insert_line, name, axis))
        for key, (name, axis) in _DELETES.items():
            add(key, name, partial(self._delete_lines, name, axis))
        shell.workspace.tabs_changed.connect(self._refresh)
        shell.mode.changed.connect(self._refresh)

    def resize_to(self, size: Cell) -> None:
        def change(puzzle: Puzzle, level: Level) -> Resized:
            level, notice = resizing.resize(puzzle, level, bottom=size[0] - level.height, right=size[1] - level.width)
            done = msg("The board is now {height} × {width}.", height=level.height, width=level.width)
            return Resized(level, joined((done, notice)) if notice else done)

        self._reshape(msg("Resize the board"), change)

    def delete(self, name: Message | None = None) -> None:
        document = self._shell.document
        # The mouse is often over the board by chance, so its cell is not enough.
        region = document.selection if document.pointer == "mouse" else document.target
        if region is None:
            self._shell.notify(msg("Nothing is selected. Right-click a cell to erase it."))
            return
        self._shell.edit(name or msg("Delete"), lambda level: blocks.erase(level, region))

    def lay(
        self,
        name: Message,
        beneath: Level,
        block: Packed,
        corner: Cell,
        locks: Callable[[Level, Region], Level] = lambda level, _: level,
    ) -> None:
        """Put a block of cells down as the selection, which can then be moved without leaving a hole."""
        shell, document = self._shell, self._shell.document
        before = document.committed
        try:
            level, region = blocks.stamp(beneath, block, corner)
        except LevelError as error:
            shell.notify(error.message)
            return
        shell.edit(
            name, lambda _: locks(replace(level, locks=before.locks) if level.shape == before.shape else level, region)
        )
        document.keep_afloat(region, beneath)
        self.select(region)
        shell.notify(pieces.lost(document.puzzle, before, level))

    def select(self, region: Region) -> None:
        self._toolbox.choose_tool(Command.SELECT)
        self._shell.document.select(region)

    def _undo(self) -> None:
        if (controls := self._shell.mode.controls) and controls.undo:
            controls.undo()
        elif controls is None:
            self._shell.document.select(None)
            self._shell.document.history.undo()

    def _redo(self) -> None:
        self._shell.document.select(None)
        self._shell.document.history.redo()

    def _clear(self) -> None:
        self._shell.edit(msg("Clear the board"), partial(resizing.clear, self._shell.document.puzzle))

    def _turn(self, name: Message, turn: Turn) -> None:
        document = self._shell.document
        region = document.selection
        if region is None or region == whole(document.level):
            self._shell.edit(name, lambda level: blocks.turned(PUZZLES, level, turn))
            return
        block = turn(blocks.facing(document.puzzle, document.level.part(*region.slices), turn))
        down, right = int((region.height - block.shape[0]) / 2), int((region.width - block.shape[1]) / 2)
        self.lay(
            name,
            document.beneath(region),
            block,
            (region.top + down, region.left + right),
            lambda level, end: blocks.carry_locks(level, region, end, turn),
        )

    def _insert_line(self, name: Message, axis: int) -> None:
        index = self._shell.target()[axis]
        self._reshape(name, lambda puzzle, level: resizing.insert_line(puzzle, level, axis, index))

    def _delete_lines(self, name: Message, axis: int) -> None:
        index, count = self._shell.target()[axis::2]
        self._reshape(name, lambda puzzle, level: resizing.delete_lines(puzzle, level, axis, index, count))

    def _reshape(self, name: Message, change: Callable[[Puzzle, Level], Resized]) -> None:
        def reshaped(level: Level) -> Level:
            resized = change(self._shell.document.puzzle, level)
            self._shell.notify(resized.notice)
            return resized.level

        self._shell.edit(name, reshaped)

    def _refresh(self) -> None:
        commands, history, controls = self._shell.commands, self._shell.document.history, self._shell.mode.controls
        editing = controls is None
        undone, redone = (history.undoText(), history.redoText()) if editing else ("", "")
        commands[Command.UNDO].setText(tr("Undo: {step}", step=undone) if undone else tr("Undo"))
        commands[Command.REDO].setText(tr("Redo: {step}", step=redone) if redone else tr("Redo"))
        commands[Command.UNDO].setEnabled(history.canUndo() if controls is None else controls.undo is not None)
        commands[Command.REDO].setEnabled(history.canRedo() and editing)
        for key in (*_TURNS, *_INSERTS, *_DELETES, Command.DELETE, Command.SELECT_ALL, Command.CLEAR):
            commands[key].setEnabled(editing)
