"""The canvas: turns the mouse and the keyboard into gestures."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QToolTip

from editor.drawing.view import View
from editor.language import show, tr
from editor.model.directions import STEPS
from editor.model.edits.regions import Region, clamped
from editor.model.level import Cell
from editor.model.messages import msg
from editor.ui.canvas import gestures, marks
from editor.ui.canvas.gestures import Gesture
from editor.ui.canvas.surface import Surface
from editor.ui.canvas.toolbox import TOOLS, Toolbox
from editor.ui.document.workspace import PerDocument
from editor.ui.shell.commands import Command
from editor.ui.shell.menus import CELL_MENU
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import as_tooltip

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS: dict[int, str] = {Key.Key_Up: "U", Key.Key_Down: "D", Key.Key_Left: "L", Key.Key_Right: "R"}
_FAR = 1 << 20
_LEAPS: dict[int, Cell] = {
    Key.Key_PageUp: (-10, 0),
    Key.Key_PageDown: (10, 0),
    Key.Key_Home: (0, -_FAR),
    Key.Key_End: (0, _FAR),
}
_PRESS_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)


class Canvas(Surface):
    pointed = Signal(object)  # the cell under the mouse or the keyboard's cursor, or None

    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        super().__init__(shell)
        self._toolbox = toolbox
        self._gesture: Gesture | None = None
        self._button = Button.NoButton  # that began the gesture; none if a key did
        self._last: Cell | None = None
        self._mouse: QPointF | None = None
        self._grabbed = QPointF()
        # The cursor follows the mouse, but comes back here when that leaves, say for the Edit menu.
        self._resting: PerDocument[Cell | None] = PerDocument(shell.workspace, lambda: None)
        self._panning = self._space_held = self._by_keyboard = False
        self.setAccessibleName(tr("Board"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        shell.workspace.switched.connect(self.settle)
        shell.stoppers.append(self.abandon)
        shell.workspace.selection_changed.connect(self.update)
        toolbox.changed.connect(self.update)
        shell.commands.add(Command.FOCUS_BOARD, msg("Go to the board"), self._take_keyboard)
        # Del in a list or a text box is not meant for the board.
        shell.commands[Command.DELETE].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addAction(shell.commands[Command.DELETE])

    def abandon(self) -> bool:
        """Drop the gesture in progress, if there is one."""
        gesture, self._gesture = self._gesture, None
        if gesture is not None:
            gesture.abandon()
            self.update()
        return gesture is not None

    def zoom_anchor(self) -> QPointF:
        if self._by_keyboard:
            return self.view.box(*self.shell.document.cursor).center()
        return self._mouse or super().zoom_anchor()

    def _begin(self, gesture: Gesture, button: Qt.MouseButton) -> None:
        self._gesture, self._button, self._last = gesture, button, None
        self._move(gesture.start)

    def _move(self, cell: Cell) -> None:
        if self._gesture is not None and cell != self._last:
            self._last = cell
            self._gesture.move(cell)

    def is_pending(self) -> bool:
        return self._gesture is not None

    def settle(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is not None:
            gesture.finish()
            self._toolbox.ended(gesture)
            self.update()

    def _gesture_at(self, cell: Cell, erasing: bool = False, picking: bool = False) -> Gesture:
        if controls := self.shell.mode.controls:
            return gestures.Touch(self.shell, cell, controls.touch)
        return self._toolbox.begin(cell, erasing, picking)

    def _rest_cursor(self, cell: Cell) -> None:
        self._resting[self.shell.document] = cell
        self.shell.document.point_at(cell)

    def _point(self, cell: Cell, at: QPointF) -> None:
        level = self.shell.level
        inside = level.holds(cell)
        if inside:
            self.shell.document.point_at(cell)
        about = self.shell.overlays.about(level, cell) if inside and self._gesture is None else None
        QToolTip.showText(self.mapToGlobal(at).toPoint(), as_tooltip(show(about)) if about else "", self)
        self.pointed.emit(cell if inside else None)
        self.update()

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture is not None and self._button != Button.NoButton:
            self.abandon()  # the other button, in mid-drag
            return
        self.settle()
        self._mouse, self._by_keyboard = event.position(), False
        level, view, button = self.shell.level, self.view, event.button()
        cell, edges = view.cell_at(event.position()), self._edges()
        if button == Button.RightButton and self._wants_menu(cell, event.modifiers()):
            self._rest_cursor(clamped(level, cell))
            selection = self.shell.document.selection
            self.shell.document.select(selection if selection and selection.holds(cell) else None)
            menu = self.shell.commands.fill(QMenu(self), CELL_MENU)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(event.globalPosition().toPoint())
        elif button == Button.MiddleButton or self._space_held:
            self._panning = True
        elif button == Button.LeftButton and edges != (0, 0):
            self._begin(gestures.DragEdge(self.shell, self.viewport, edges), button)
            self._grabbed = event.position()
        elif level.holds(cell) and button in (Button.LeftButton, Button.RightButton):
            self._rest_cursor(cell)
            picking = bool(event.modifiers() & Modifier.AltModifier)
            self._begin(self._gesture_at(cell, button == Button.RightButton, picking), button)
        elif button == Button.LeftButton:
            self._panning = True
            self.shell.document.select(None)
        self._choose_cursor()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        previous, self._mouse = self._mouse, event.position()
        if self._gesture is not None and self._button == Button.NoButton:
            return
        self._by_keyboard = False
        view = self.view
        if self._panning and previous is not None:
            self.pan(self._mouse - previous)
        elif isinstance(self._gesture, gestures.DragEdge):
            dragged = (self._mouse - self._grabbed) / view.cell
            self._move((round(dragged.y()), round(dragged.x())))
        else:
            self._move(view.cell_at(self._mouse))
            self._point(view.cell_at(self._mouse), self._mouse)
        self._choose_cursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button and self._gesture is not None:
            self.mouseMoveEvent(event)
            self.settle()
        self._panning = False
        self._choose_cursor()

    def leaveEvent(self, event: QEvent) -> None:
        if self._gesture is None:
            self._mouse = None
            if self._resting.current is not None:
                self.shell.document.point_at(self._resting.current)
            self.pointed.emit(None)
            self.update()

    def _wants_menu(self, cell: Cell, modifiers: Qt.KeyboardModifier) -> bool:
        """A plain right-click erases, so the menu is beside the board, on the numbers, or with the Select tool."""
        on_board = self.shell.level.holds(cell)
        asked = not on_board or self._toolbox.tool is Command.SELECT or bool(modifiers & Modifier.ControlModifier)
        return asked and not self.shell.playing

    def _edges(self) -> Cell:
        if isinstance(self._gesture, gestures.DragEdge):
            return self._gesture.edges
        if self._mouse is None or self.shell.playing or self._gesture is not None:
            return 0, 0
        return marks.edges_at(self.view, self.shell.level, self._mouse)

    def _choose_cursor(self) -> None:
        document, edges = self.shell.document, self._edges()
        cell = self.view.cell_at(self._mouse or QPointF(-_FAR, -_FAR))
        if TOOLS[self._toolbox.tool].paints:
            movable = gestures.is_on_piece(document.level, cell)
        else:
            movable = document.selection is not None and document.selection.holds(cell)
        if self._panning or isinstance(self._gesture, gestures.DragPiece | gestures.MoveSelection):
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._space_held or (movable and self._gesture is None and not self.shell.playing):
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        elif edges != (0, 0):
            self.setCursor(marks.edge_cursor(edges))
        else:
            self.unsetCursor()

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, document = event.key(), self.shell.document
        controls = self.shell.mode.controls
        if self._gesture is not None and self._button != Button.NoButton:
            return  # the mouse is in charge
        if key in _ARROWS and controls and controls.steer:
            controls.steer(_ARROWS[key])
        elif key in _ARROWS or key in _LEAPS:
            self._step(STEPS[_ARROWS[key]] if key in _ARROWS else _LEAPS[key], event.modifiers())
        elif key == Key.Key_Space and not self._by_keyboard and self._mouse is not None:
            self._space_held = True
            self._choose_cursor()
        elif key not in _PRESS_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and self._gesture is not None:
            self.settle()
        elif not event.isAutoRepeat():
            self._by_keyboard = True
            erasing = bool(event.modifiers() & Modifier.ShiftModifier)
            self._begin(self._gesture_at(document.cursor, erasing), Button.NoButton)
            self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PRESS_KEYS and not event.isAutoRepeat():
            self._space_held = False
            self._choose_cursor()
            if self._gesture is not None and self._button == Button.NoButton and not self._gesture.spans:
                self.settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard |= event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The release will go elsewhere."""
        self._space_held = self._panning = False
        self.settle()
        self.update()

    def _take_keyboard(self) -> None:
        self._by_keyboard = True
        self.setFocus()
        self.update()

    def _step(self, step: Cell, modifiers: Qt.KeyboardModifier) -> None:
        shell, document = self.shell, self.shell.document
        before, selection = document.cursor, document.selection
        cell = clamped(document.level, (before[0] + step[0], before[1] + step[1]))
        self._by_keyboard, self._resting[document] = True, cell
        if self._gesture is not None or shell.playing:
            self._move(cell)
        elif modifiers & Modifier.AltModifier and selection is not None:
            self._begin(gestures.MoveSelection(shell, (0, 0), selection), Button.NoButton)
            self._move(step)
            self.settle()
        elif modifiers & Modifier.ShiftModifier:
            anchor = selection.opposite(before) if selection is not None and selection.holds(before) else before
            shell.document.select(Region.between(anchor, cell))
        self.viewport.reveal(self.view.box(*cell))
        self._point(cell, self.view.box(*cell).bottomRight())
        tile = document.puzzle.tile(document.level.at(cell))
        row, column = (index + shell.look.first_index for index in cell)
        self.setAccessibleDescription(tr("row {row}, column {column}: {tile}", row=row, column=column, tile=tile.name))

    def paint_marks(self, painter: QPainter, view: View) -> None:
        document, playing = self.shell.document, self.shell.playing
        level = document.level
        if document.selection is not None and not playing:
            marks.paint_selection(painter, view, document.selection)
        if self._mouse is not None and not playing:
            marks.paint_handles(painter, view, level, self._edges())
        if (controls := self.shell.mode.controls) and controls.steer:
            return
        by_keyboard = self._by_keyboard and self.hasFocus()
        cell = document.cursor if by_keyboard or self._mouse is None else view.cell_at(self._mouse)
        if (by_keyboard or self._mouse is not None) and level.holds(cell):
            idle = self._gesture is None and not playing and not gestures.is_on_piece(level, cell)
            ghost = document.puzzle.tile(self._toolbox.symbol) if idle and TOOLS[self._toolbox.tool].paints else None
            marks.paint_cursor(painter, view, cell, ghost, bold=by_keyboard)
