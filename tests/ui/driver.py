"""Uses the real window as a person would: with mouse and key events."""

from PySide6.QtCore import QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.ui.canvas.marks import handle_box
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Panel
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import Cancelled
from editor.ui.widgets.prompts import Prompts

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier


class ScriptedPrompts(Prompts):
    """Takes its answers from `replies`, and keeps what it was asked. An unexpected question fails the test."""

    def __init__(self, *replies):
        self.replies, self.asked, self.told = list(replies), [], []

    def _reply(self, question):
        self.asked.append(str(question))
        assert self.replies, f"unexpected question: {question}"
        reply = self.replies.pop(0)
        if reply is None:
            raise Cancelled
        return reply

    def ask(self, text, choices, details=""):
        reply = self._reply(text)
        assert reply in choices
        return reply

    def tell(self, text, details=""):
        self.told.append(str(text) + details)

    def text(self, title, current):
        return self._reply(title)

    def files_to_open(self, title, folder, kinds):
        self.suggestion = folder
        return self._reply(title)

    def folder(self, title, start):
        return self._reply(title)

    def name_to_save(self, title, suggestion):
        self.suggestion = suggestion
        return self._reply(title)


class Driver:
    def __init__(self, parts, qtbot):
        self.parts, self.window, self.shell, self.canvas = parts, parts.window, parts.shell, parts.canvas
        self.workspace, self.prompts, self._qtbot = parts.shell.workspace, parts.shell.prompts, qtbot

    @property
    def document(self):
        return self.workspace.document

    @property
    def answer(self):
        return self.parts.solving.answer

    @property
    def board(self):
        return "/".join(self.shell.level.rows)

    @property
    def notice(self):
        return self.parts.notice.message if self.parts.notice.isVisible() else ""

    @property
    def card(self):
        return self.parts.answer.card.accessibleDescription()

    @property
    def scene(self):
        return self.shell.overlays.scene(self.shell.level)

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def activate(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        QApplication.processEvents()  # on Windows it is active at once, before its new children are shown

    def open(self, level):
        self.workspace.open(level)
        self.canvas.setFocus()

    def point(self, cell):
        return cell if isinstance(cell, QPoint) else self.canvas.view.box(*cell).center().toPoint()

    def handle(self, edges):
        return handle_box(self.canvas.view, self.shell.level, edges).center().toPoint()

    def place(self, widget):
        """In the window, once everything is laid out."""
        for _ in range(6):  # each pass lays out one more level of parents
            QApplication.processEvents()
        return QRect(widget.mapTo(self.window, QPoint()), widget.size())

    def colour_at(self, cell):
        return self.canvas.grab().toImage().pixelColor(self.point(cell) * self.canvas.devicePixelRatioF()).name()

    def press(self, cell, button=LEFT, modifier=PLAIN):
        QTest.mousePress(self.canvas, button, modifier, self.point(cell))

    def move(self, cell):
        if QApplication.mouseButtons():
            QTest.mouseMove(self.canvas, self.point(cell))
        else:
            self.hover(self.canvas, self.point(cell))

    def hover(self, widget, point):
        """Given a widget, QTest would move the desktop's own pointer, and not wait for it."""
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, point))

    def release(self, cell, button=LEFT):
        QTest.mouseRelease(self.canvas, button, PLAIN, self.point(cell))

    def drag(self, *cells, button=LEFT, modifier=PLAIN):
        points = [self.point(cell) for cell in cells]
        self.press(points[0], button, modifier)
        for point in points[1:]:
            self.move(point)
        self.release(points[-1], button)

    def wheel(self, point, angle, pixels=(0, 0), modifier=PLAIN, phase=Qt.ScrollPhase.NoScrollPhase):
        at, button = QPointF(point), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), button, modifier, phase, False)
        QApplication.sendEvent(self.canvas, event)

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT)

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())

    def click_row(self, gallery, row):
        QTest.mouseClick(gallery.viewport(), LEFT, PLAIN, gallery.visualRect(gallery.model().index(row, 0)).center())

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)

    def action(self, name):
        return self.shell.commands[Command[name.upper()]]

    def panel(self, name):
        return self.parts.side.bring_forward(Panel[name.upper()])

    def code_mode(self):
        if not self.shell.mode.coding:
            self.click(self.parts.top_bar.modes.buttons["code"])
        return self.parts.code

    def menu(self, name, item=None):
        """A command, or the item of a submenu with this text."""
        action = self.action(name)
        if item is not None:
            (action,) = (each for each in action.menu().actions() if each.text() == item)
        assert action.isEnabled() and action.isVisible()
        action.trigger()

    def choose_puzzle(self, puzzle):
        if button := self.parts.top_bar.puzzles.buttons.get(puzzle):
            self.click(button)
            return

        def choose(picker):
            row = [each.puzzle.id for each in picker.listed].index(puzzle)
            picker.gallery.scrollTo(picker.gallery.model().index(row, 0))
            self.click_row(picker.gallery, row)

        self.with_dialog(lambda: self.click(self.parts.top_bar.more), choose)

    def switch_to(self, puzzle):
        """Without the picker, for tests of something else that go through every puzzle."""
        self.parts.switching.switch_to(puzzle)
        assert self.document.puzzle.id == puzzle

    def new_level(self):
        self.with_dialog(lambda: self.keys("Ctrl+N"), lambda dialog: QTest.keyClick(dialog.search, Qt.Key.Key_Return))

    def solve(self):
        self.click(self.parts.top_bar.solve)
        self.until(lambda: not self.parts.solving.busy)
        return self.answer

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.keys("Ctrl+V")

    def with_dialog(self, open_it, *handlers):
        """Each handler deals with the next modal dialog that opens."""
        waiting, failures, seen = list(handlers), [], []

        def look():
            dialog = QApplication.activeModalWidget()
            if waiting and isinstance(dialog, Dialog) and not any(dialog is old for old in seen):
                seen.append(dialog)
                try:
                    waiting.pop(0)(dialog)
                except Exception as error:
                    failures.append(error)
                    dialog.reject()

        timer = QTimer(self.window, interval=10)
        timer.timeout.connect(look)
        timer.start()
        open_it()
        timer.stop()
        if failures:
            raise failures[0]
        assert not waiting
        self.activate()
