"""The canvas: turns the mouse and the keyboard into gestures."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit, QToolTip, QWidget

from editor.drawing.view import View
from editor.language import show, tr
from editor.model.directions import STEPS
from editor.model.edits.contents import is_on_piece
from editor.model.edits.painting import paint
from editor.model.edits.regions import Region, clamped, rectangle
from editor.model.level import Cell
from editor.model.messages import joined, msg
from editor.ui.canvas import gestures, marks
from editor.ui.canvas.cell_names import beyond_symbol
from editor.ui.canvas.gestures import Gesture
from editor.ui.canvas.letter_keys import letter_typed
from editor.ui.canvas.number_keys import NumberKeys
from editor.ui.canvas.surface import Surface
from editor.ui.canvas.toolbox import TOOLS, Toolbox
from editor.ui.document.document import Pointer
from editor.ui.shell.commands import Command
from editor.ui.shell.menus import CELL_MENU
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import as_tooltip
from editor.ui.widgets.modifiers import holds_at_most

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS: dict[int, str] = {Key.Key_Up: "U", Key.Key_Down: "D", Key.Key_Left: "L", Key.Key_Right: "R"}
_STEPPING: dict[int, Command] = {Key.Key_Left: Command.STEP_BACK, Key.Key_Right: Command.STEP_FORWARD}
_NEAR = 24  # pixels from the board within which a drag draws; further out it pans
_FAR = 1 << 20
_LEAPS: dict[int, Cell] = {
    Key.Key_PageUp: (-10, 0),
    Key.Key_PageDown: (10, 0),
    Key.Key_Home: (0, -_FAR),
    Key.Key_End: (0, _FAR),
}
_WHILE_TYPING: dict[int, str] = {Key.Key_Backspace: "\b", Key.Key_Space: " ", Key.Key_Tab: " ", Key.Key_Comma: " "}
_PRESS_KEYS = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)


class Canvas(Surface):
    pointed = Signal(object)  # the cell under the mouse or the keyboard's cursor, or None

    def __init__(self, shell: Shell, toolbox: Toolbox) -> None:
        super().__init__(shell)
        self._toolbox = toolbox
        self._gesture: Gesture | None = None
        self._number_keys = NumberKeys(shell, toolbox)
        self._button = Button.NoButton  # that began the gesture; none if a key did
        self._last: Cell | None = None
        self._mouse: QPointF | None = None
        self._grabbed = QPointF()
        self._approaching: Cell | None = None  # where a drag that began just outside the board will start
        self._panning = self._space_held = self._space_tapped = self._clicked_into = self._leaving_field = False
        self.setAccessibleName(tr("Board"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        shell.workspace.switched.connect(self._follow_switch)
        shell.board_wanted.connect(self.setFocus)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._note_focus)
        shell.stoppers.append(self.abandon)
        shell.workspace.selection_changed.connect(self.update)
        toolbox.changed.connect(self.update)
        toolbox.typed.connect(self._type)
        shell.commands.add(Command.ZOOM_IN, msg("Zoom in"), lambda: self.zoom_by_steps(1), settles=False)
        shell.commands.add(Command.ZOOM_OUT, msg("Zoom out"), lambda: self.zoom_by_steps(-1), settles=False)
        shell.commands.add(Command.FIT, msg("Fit the board"), self.fit, settles=False)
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
        self._number_keys.end()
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

    @property
    def _by_keyboard(self) -> bool:
        return self.shell.document.pointer == "keys"

    def _hide_cursor(self) -> None:
        self.shell.document.point_at(self.shell.document.cursor, None)

    def _follow_switch(self) -> None:
        self.settle()
        self._hide_cursor()
        self.pointed.emit(None)

    def _note_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        self._leaving_field = new is self and self._clicked_into and isinstance(old, QLineEdit | QPlainTextEdit)

    def _point(self, cell: Cell, at: QPointF, pointer: Pointer) -> None:
        level = self.shell.level
        inside = level.holds(cell)
        self.shell.document.point_at(cell if inside else self.shell.document.cursor, pointer if inside else None)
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
        self._mouse, self._approaching, self._space_tapped = event.position(), None, False
        level, view, button = self.shell.level, self.view, event.button()
        cell, edges = view.cell_at(event.position()), self._edges()
        near = view.box(0, 0, level.height, level.width).adjusted(-_NEAR, -_NEAR, _NEAR, _NEAR)
        self._point(cell, self._mouse, "mouse")
        if self._leaving_field and not self.shell.mode.ask:  # that is all that this click is for
            self._leaving_field = False
        elif button == Button.RightButton and self._wants_menu(cell, event.modifiers()):
            self._show_menu(clamped(level, cell), event.globalPosition().toPoint())
        elif button == Button.MiddleButton or self._space_held:
            self._panning = True
        elif button == Button.LeftButton and edges != (0, 0):
            self._begin(gestures.DragEdge(self.shell, self.viewport, edges), button)
            self._grabbed = event.position()
        elif level.holds(cell) and button in (Button.LeftButton, Button.RightButton):
            picking = bool(event.modifiers() & Modifier.AltModifier)
            self._begin(self._gesture_at(cell, button == Button.RightButton, picking), button)
        elif button == Button.LeftButton:
            self.shell.document.select(None)
            self._approaching = clamped(level, cell) if near.contains(self._mouse) and not self.shell.playing else None
            self._panning = self._approaching is None
        self._choose_cursor()

    def _show_menu(self, cell: Cell, at: QPoint) -> None:
        """Its commands act on the selection, so that what they will change is in sight."""
        document = self.shell.document
        menu = self.shell.commands.fill(QMenu(self), CELL_MENU)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not (document.selection and document.selection.holds(cell)):
            document.select(lent := Region(*cell, 1, 1))

            def give_back() -> None:
                if document.selection is lent:
                    document.select(None)

            # The chosen command runs after the menu has hidden.
            menu.aboutToHide.connect(lambda: QTimer.singleShot(0, document, give_back))
        menu.popup(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        previous, self._mouse = self._mouse, event.position()
        if self._gesture is not None and self._button == Button.NoButton:
            return
        view = self.view
        if self._approaching is not None and self.shell.level.holds(view.cell_at(self._mouse)):
            start, self._approaching = self._approaching, None
            self._begin(self._toolbox.begin(start, grabbing=False), Button.LeftButton)
        if self._panning and previous is not None:
            self.pan(self._mouse - previous)
        elif isinstance(self._gesture, gestures.DragEdge):
            dragged = (self._mouse - self._grabbed) / view.cell
            self._move((round(dragged.y()), round(dragged.x())))
        else:
            self._move(view.cell_at(self._mouse))
            self._point(view.cell_at(self._mouse), self._mouse, "mouse")
        self._choose_cursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button and self._gesture is not None:
            self.mouseMoveEvent(event)
            self.settle()
        self._panning, self._approaching = False, None
        self._choose_cursor()

    def leaveEvent(self, event: QEvent) -> None:
        if self._gesture is None:
            self._mouse = None
            if not self._by_keyboard:
                self._hide_cursor()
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
        if self._mouse is None or self.shell.playing or self.shell.mode.ask or self._gesture is not None:
            return 0, 0
        return marks.edges_at(self.view, self.shell.level, self._mouse)

    def _choose_cursor(self) -> None:
        document, edges = self.shell.document, self._edges()
        cell = self.view.cell_at(self._mouse or QPointF(-_FAR, -_FAR))
        if TOOLS[self._toolbox.tool].paints:
            movable = is_on_piece(document.puzzle, document.level, cell)
        else:
            movable = document.selection is not None and document.selection.holds(cell)
        if self._panning or isinstance(self._gesture, gestures.DragPiece | gestures.MoveSelection):
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self.shell.mode.ask and document.level.holds(cell) and not self._space_held:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif self._space_held or (movable and self._gesture is None and not self.shell.playing):
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        elif edges != (0, 0):
            self.setCursor(marks.edge_cursor(edges))
        else:
            self.unsetCursor()

    # The keyboard

    def event(self, event: QEvent) -> bool:
        """The keys that type a number or a tile's letter come before the shortcuts and the chain of focus."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            is_typing = isinstance(self._gesture, gestures.Typing)
            character = _WHILE_TYPING.get(event.key(), "") if is_typing else ""
            if character := character or self._number_keys.character(event):
                if event.type() == QEvent.Type.KeyPress:
                    self._type(character)
                event.accept()
                return True
            if not self.shell.playing and (letter := letter_typed(self.shell.document.puzzle, event)):
                if event.type() == QEvent.Type.KeyPress and self._gesture is None:
                    self._type_letter(letter)
                event.accept()
                return True
        return super().event(event)

    def _type_letter(self, letter: str) -> None:
        """Into the selection or the keyboard's cell, or else for the brush."""
        document = self.shell.document
        puzzle, region = document.puzzle, document.target if self._by_keyboard else document.selection
        if region is None or letter in puzzle.singles:
            self._toolbox.choose(letter)
            return
        self.shell.edit(msg("Type a letter"), lambda level: paint(puzzle, level, rectangle(level, region), letter))
        if document.selection is None:
            self._go_on_from(document.cursor)

    def _go_on_from(self, cell: Cell) -> None:
        (row, column), level = cell, self.shell.level
        step = (1, -column) if column + 1 == level.width and row + 1 < level.height else (0, 1)
        self._step(step, Modifier.NoModifier)

    def _type(self, character: str) -> None:
        if self._gesture is None and (begun := self._number_keys.begin(character)):
            self._begin(begun, Button.NoButton)
        if not isinstance(typing := self._gesture, gestures.Typing):
            return
        if character == "\b":
            typing.retype(typing.text[:-1])
        elif character != " ":
            typing.retype(character if character == "-" else typing.text + character)
        else:
            self.settle()
            if typing.region[2:] == (1, 1):
                self._go_on_from(typing.start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, document = event.key(), self.shell.document
        controls = self.shell.mode.controls
        if self._gesture is not None and self._button != Button.NoButton:
            return  # the mouse is in charge
        if isinstance(self._gesture, gestures.Typing) and (key in _ARROWS or key in _LEAPS):
            self.settle()
        if key in _ARROWS and controls and controls.steer:
            controls.steer(_ARROWS[key])
        elif key in _STEPPING and self._is_watching(event):
            self.shell.commands[_STEPPING[key]].trigger()
        elif key in _ARROWS or key in _LEAPS:
            self._step(STEPS[_ARROWS[key]] if key in _ARROWS else _LEAPS[key], event.modifiers())
        elif key == Key.Key_Space and not (controls and self._by_keyboard):  # it never edits
            self._space_tapped |= not self._space_held
            self._space_held = True
            self._choose_cursor()
        elif key not in _PRESS_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and self._gesture is not None:
            self.settle()
        elif self._by_keyboard and not event.isAutoRepeat():
            erasing = bool(event.modifiers() & Modifier.ShiftModifier)
            self._begin(self._gesture_at(document.cursor, erasing), Button.NoButton)
            self.update()

    def _is_watching(self, event: QKeyEvent) -> bool:
        """An answer's steps are on show, and nothing says that the keys are for editing."""
        is_plain = holds_at_most(event, Modifier.KeypadModifier)
        is_editing = self._by_keyboard or self._is_one_number_selected
        return is_plain and not is_editing and self.shell.commands[Command.STEP_FORWARD].isEnabled()

    @property
    def _is_one_number_selected(self) -> bool:
        """Then the arrows move the selection on, as in a spreadsheet."""
        document = self.shell.document
        return bool(document.puzzle.numbers and document.selection and document.selection[2:] == (1, 1))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _PRESS_KEYS and not event.isAutoRepeat():
            tapped, self._space_tapped, self._space_held = self._space_tapped, False, False
            self._choose_cursor()
            if tapped:
                self.shell.commands[Command.PLAY_PAUSE].trigger()
            if self._gesture is not None and self._button == Button.NoButton and not self._gesture.spans:
                self.settle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._take_keyboard()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The release will go elsewhere."""
        self._space_held = self._space_tapped = self._panning = False
        self.settle()
        self.update()

    def _take_keyboard(self) -> None:
        self.shell.document.point_at(self.shell.document.cursor, "keys")
        self.setFocus()

    def _step(self, step: Cell, modifiers: Qt.KeyboardModifier) -> None:
        shell, document = self.shell, self.shell.document
        before, selection = document.cursor, document.selection
        if selection is not None and self._is_one_number_selected:
            before = selection[:2]
        cell = clamped(document.level, (before[0] + step[0], before[1] + step[1]))
        if self._gesture is not None or shell.playing:
            self._move(cell)
        elif modifiers & Modifier.AltModifier and selection is not None:
            self._begin(gestures.MoveSelection(shell, (0, 0), selection), Button.NoButton)
            self._move(step)
            self.settle()
        elif modifiers & Modifier.ShiftModifier:
            anchor = selection.opposite(before) if selection is not None and selection.holds(before) else before
            shell.document.select(Region.between(anchor, cell))
        elif self._is_one_number_selected:
            shell.document.select(Region(*cell, 1, 1))
        self.viewport.reveal(self.view.box(*cell))
        self._point(cell, self.view.box(*cell).bottomRight(), "keys")
        tile = document.puzzle.tile(document.level.at(cell)).name
        tile = joined((tile, *beyond_symbol(document.puzzle, document.level, cell)), ", ")
        row, column = (index + shell.look.first_index for index in cell)
        self.setAccessibleDescription(tr("row {row}, column {column}: {tile}", row=row, column=column, tile=tile))

    def paint_marks(self, painter: QPainter, view: View) -> None:
        document, playing = self.shell.document, self.shell.playing or self.shell.mode.ask
        level = document.level
        if document.selection is not None and not playing:
            marks.paint_selection(painter, view, document.selection)
        if isinstance(self._gesture, gestures.DragEdge):
            marks.paint_resize(painter, view, level, self._gesture.base, self._gesture.grown)
        if self._mouse is not None and not playing:
            marks.paint_handles(painter, view, level, self._edges())
        if (controls := self.shell.mode.controls) and controls.steer:
            return
        if document.pointer:
            cell = document.cursor
            # Under a cursor that stays put, a ghost would pass for a tile.
            idle = not (self._gesture or playing or self._by_keyboard or is_on_piece(document.puzzle, level, cell))
            ghost = (
                marks.tile_of(document.puzzle, self._toolbox.ink) if idle and TOOLS[self._toolbox.tool].paints else None
            )
            marks.paint_cursor(painter, view, cell, ghost, bold=self._by_keyboard)
