"""Every command and its keys. A feature gives each of its commands a text and a slot; `menus` places them.

A Korean input method may swallow plain letters, so every letter key has a Ctrl or digit key beside it.
"""

from collections.abc import Callable, Iterable
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from editor.language import show
from editor.model.messages import Message
from editor.ui.widgets.look import Look
from editor.ui.widgets.pending import settled

_Standard = QKeySequence.StandardKey
Shortcut = str | QKeySequence.StandardKey


class _Keys:
    """No two are equal, so commands with no keys stay apart."""

    def __init__(self, *keys: Shortcut) -> None:
        self.keys = keys


class Command(Enum):
    """Whatever has a key or a place in a menu, submenus included."""

    NEW = _Keys("Ctrl+N")
    OPEN = _Keys("Ctrl+O")
    SAVE = _Keys("Ctrl+S")
    SAVE_AS = _Keys("Ctrl+Shift+S")
    SAVE_ALL = _Keys("Ctrl+Alt+S")
    EXPORT = _Keys("Ctrl+Shift+E")
    EXPORT_PACK = _Keys()
    EXPORT_TILED = _Keys()
    PRINT = _Keys("Ctrl+Alt+P")
    NEW_PACK = _Keys()
    GENERATE_PACK = _Keys()
    CLOSE = _Keys("Ctrl+W")
    QUIT = _Keys("Ctrl+Q")
    UNDO = _Keys("Ctrl+Z")
    REDO = _Keys("Ctrl+Shift+Z", "Ctrl+Y")
    CUT = _Keys(_Standard.Cut)
    COPY = _Keys(_Standard.Copy)
    PASTE = _Keys(_Standard.Paste)
    DELETE = _Keys("Del", "Backspace")
    COPY_JUDGE = _Keys("Ctrl+Shift+C")
    COPY_STEPS = _Keys()
    COPY_SOLUTION = _Keys()
    COPY_PICTURE = _Keys("Ctrl+Shift+P")
    SELECT_ALL = _Keys("Ctrl+A")
    SELECT_NONE = _Keys("Ctrl+Shift+A")
    BRUSH = _Keys("B", "Ctrl+1")
    LINE = _Keys("L", "Ctrl+2")
    OUTLINE = _Keys("R", "Ctrl+3")
    BLOCK = _Keys("Shift+R", "Ctrl+4")
    FILL = _Keys("F", "Ctrl+5")
    PICK = _Keys("I", "Ctrl+6")
    SELECT = _Keys("S", "Ctrl+7")
    NEXT_TILE = _Keys("Q", "Ctrl+8")
    RAISE = _Keys("]", "Ctrl+Up")
    LOWER = _Keys("[", "Ctrl+Down")
    RANDOM_FILL = _Keys("Ctrl+Shift+F")
    TURN_PIECE = _Keys("T", "Ctrl+T")
    ROTATE_RIGHT = _Keys("Ctrl+R")
    ROTATE_LEFT = _Keys("Ctrl+Shift+R")
    MIRROR_ACROSS = _Keys("Ctrl+J")
    MIRROR_DOWN = _Keys("Ctrl+Shift+J")
    INSERT_ROW = _Keys("Ctrl+I")
    INSERT_COLUMN = _Keys("Ctrl+Shift+I")
    DELETE_ROW = _Keys("Ctrl+D")
    DELETE_COLUMN = _Keys("Ctrl+Shift+D")
    ZOOM_IN = _Keys("Ctrl++", "Ctrl+=", "+", "=")
    ZOOM_OUT = _Keys("Ctrl+-", "-")
    FIT = _Keys("Ctrl+0", "0")
    NEXT_TAB = _Keys("Ctrl+PgDown", _Standard.NextChild)
    PREVIOUS_TAB = _Keys("Ctrl+PgUp", "Ctrl+Shift+Tab", _Standard.PreviousChild)
    FOCUS_BOARD = _Keys("Ctrl+B", "F6")
    SHOW_TOOLS = _Keys("F7")
    SHOW_SIDE = _Keys("F8")
    RESTORE_LAYOUT = _Keys()
    PANEL_ANSWER = _Keys("Alt+1")
    PANEL_LEVEL = _Keys("Alt+2")
    PANEL_LIBRARY = _Keys("Alt+3")
    NEXT_PUZZLE = _Keys("Ctrl+U")
    MORE_PUZZLES = _Keys("Ctrl+Shift+U")
    NEW_PUZZLE = _Keys()
    ANOTHER_PROBLEM = _Keys()
    PROBLEM_FORM = _Keys()
    INPUT_NOT_ALLOWED = _Keys()
    RELOAD_PUZZLES = _Keys("F5")
    SOLVE = _Keys("Ctrl+Return", "Ctrl+Enter")
    CANCEL = _Keys("Esc")
    LIVE = _Keys("Ctrl+L")
    PLAY_PAUSE = _Keys("Ctrl+K")
    STEP_BACK = _Keys("Ctrl+Left", ",")
    STEP_FORWARD = _Keys("Ctrl+Right", ".")
    SEARCH_VIEW = _Keys("Ctrl+F")
    ONE_AT_A_TIME = _Keys("Ctrl+Shift+K")
    PRESENT = _Keys("F11", "Shift+F5")  # macOS keeps F11 for itself
    PLAY_MODE = _Keys("Ctrl+P")
    NEXT_LEVEL = _Keys("N", "Ctrl+Shift+N")
    CODE_MODE = _Keys("Ctrl+E", "Alt+4")
    RUN = _Keys("F9")
    CHECK = _Keys("Ctrl+F9")
    HINT = _Keys("H", "Ctrl+/")
    WHAT_IF = _Keys("Ctrl+Shift+W")
    GENERATE = _Keys("Ctrl+G")
    HARDER = _Keys("Ctrl+Shift+G")
    LOCK = _Keys("Ctrl+Shift+L")
    HELP_RULES = _Keys("Shift+F1")
    HELP_KEYS = _Keys("F1")
    HELP_MANUAL = _Keys("Ctrl+F1")
    EXPORTS = _Keys()
    RECENT = _Keys()
    COPY_AS = _Keys()
    CLEAR = _Keys()
    COUNT_FROM = _Keys()
    THEME = _Keys()
    LANGUAGE = _Keys()
    RESTART = _Keys()
    COUNT = _Keys()
    TIDY = _Keys()
    UNLOCK = _Keys()
    TEST_SET = _Keys()
    CHECK_CLASS = _Keys()
    ABOUT = _Keys()


_SPELT_OUT = {key for command in Command for key in command.value.keys if isinstance(key, str)}
# Otherwise macOS moves actions into the application menu by guessing from their words.
_ROLES = {Command.QUIT: QAction.MenuRole.QuitRole, Command.ABOUT: QAction.MenuRole.AboutRole}


class Commands:
    def __init__(self, window: QWidget, look: Look) -> None:
        self._window, self._look = window, look
        self._all: dict[Command, QAction] = {}
        self._icons: dict[Command, str] = {}
        look.changed.connect(self._refresh_icons)

    def __getitem__(self, command: Command) -> QAction:
        return self._all[command]

    def add(
        self,
        command: Command,
        text: Message,
        slot: Callable[[], object],
        *,
        checkable: bool = False,
        icon: str = "",
        settles: bool = True,
    ) -> QAction:
        action = self._all[command] = self.make(text, slot, command.value.keys, checkable=checkable, settles=settles)
        action.setMenuRole(_ROLES.get(command, QAction.MenuRole.NoRole))
        if icon:
            self.set_icon(command, icon)
        return action

    def make(
        self,
        text: Message,
        slot: Callable[[], object],
        keys: Iterable[Shortcut] = (),
        *,
        checkable: bool = False,
        settles: bool = True,
    ) -> QAction:
        """An action that no table names. Unless it `settles`, it may run in the middle of a drag or of typing."""
        action, run = QAction(show(text), self._window, checkable=checkable), settled(slot) if settles else slot
        action.setShortcuts(_sequences(keys))
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setToolTip(f"{action.iconText()}  ({key_names(action)})" if action.shortcuts() else action.iconText())
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: run())
        self._window.addAction(action)
        return action

    def offer(self, command: Command, visible: bool, enabled: bool) -> None:
        """For one that only some puzzles have."""
        self[command].setVisible(visible)
        self[command].setEnabled(visible and enabled)

    def set_icon(self, command: Command, icon: str) -> None:
        self._icons[command] = icon
        self[command].setIcon(self._look.icon(icon))

    def add_menu(
        self, command: Command, title: Message, actions: Iterable[QAction] = (), exclusive: bool = False
    ) -> QMenu:
        menu = QMenu(show(title), self._window)
        group = QActionGroup(menu)
        for action in actions:
            menu.addAction(group.addAction(action) if exclusive else action)
        self._all[command] = menu.menuAction()
        return menu

    def fill(self, menu: QMenu, groups: Iterable[Iterable[Command]]) -> QMenu:
        menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # the click that closes it must not also paint
        for group in groups:
            menu.addSeparator()  # Qt leaves out one that comes first
            menu.addActions([self[command] for command in group])
        return menu

    def with_keys(self) -> list[QAction]:
        return [self[command] for command in Command if command.value.keys and self[command].isVisible()]

    def _refresh_icons(self) -> None:
        for command, icon in self._icons.items():
            self.set_icon(command, icon)


def key_names(action: QAction) -> str:
    return "  |  ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()[:2])


def _sequences(keys: Iterable[Shortcut]) -> list[QKeySequence]:
    sequences: list[QKeySequence] = []
    for key in keys:
        sequences += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
    # A key bound twice would be ambiguous, and do nothing. Standard keys include some that we use otherwise.
    taken = _SPELT_OUT - set(keys)
    return list({key.toString(): key for key in sequences if key.toString() not in taken}.values())
