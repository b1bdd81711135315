"""The one home of menus and shortcuts. Features add their actions by name; the tables here place them.

A Korean input method may swallow plain letters, so every letter key has a Ctrl or digit key beside it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from editor.language import show
from editor.model.messages import Message, msg
from editor.ui.widgets.jobs import Cancelled
from editor.ui.widgets.look import Look

_Standard = QKeySequence.StandardKey

KEYS: dict[str, tuple[str | QKeySequence.StandardKey, ...]] = {
    "new": ("Ctrl+N",),
    "open": ("Ctrl+O",),
    "save": ("Ctrl+S",),
    "save_as": ("Ctrl+Shift+S",),
    "save_all": ("Ctrl+Alt+S",),
    "export": ("Ctrl+Shift+E",),
    "close": ("Ctrl+W",),
    "quit": ("Ctrl+Q",),
    "undo": ("Ctrl+Z",),
    "redo": ("Ctrl+Shift+Z", "Ctrl+Y"),
    "cut": (_Standard.Cut,),
    "copy": (_Standard.Copy,),
    "paste": (_Standard.Paste,),
    "delete": ("Del", "Backspace"),
    "copy_judge": ("Ctrl+Shift+C",),
    "copy_picture": ("Ctrl+Shift+P",),
    "select_all": ("Ctrl+A",),
    "select_none": ("Ctrl+Shift+A",),
    "brush": ("B", "Ctrl+1"),
    "line": ("L", "Ctrl+2"),
    "outline": ("R", "Ctrl+3"),
    "block": ("Shift+R", "Ctrl+4"),
    "fill": ("F", "Ctrl+5"),
    "pick": ("I", "Ctrl+6"),
    "select": ("S", "Ctrl+7"),
    "rotate_right": ("Ctrl+R",),
    "rotate_left": ("Ctrl+Shift+R",),
    "mirror_across": ("Ctrl+J",),
    "mirror_down": ("Ctrl+Shift+J",),
    "insert_row": ("Ctrl+I",),
    "insert_column": ("Ctrl+Shift+I",),
    "delete_row": ("Ctrl+D",),
    "delete_column": ("Ctrl+Shift+D",),
    "zoom_in": ("Ctrl++", "Ctrl+=", "+", "="),
    "zoom_out": ("Ctrl+-", "-"),
    "fit": ("Ctrl+0", "0"),
    "next_tab": ("Ctrl+PgDown", _Standard.NextChild),
    "previous_tab": ("Ctrl+PgUp", _Standard.PreviousChild),
    "focus_board": ("Ctrl+B", "F6"),
    "panel_answer": ("Alt+1",),
    "panel_level": ("Alt+2",),
    "panel_library": ("Alt+3",),
    "panel_check": ("Alt+4",),
    "next_puzzle": ("Ctrl+U",),
    "solve": ("Ctrl+Return", "Ctrl+Enter"),
    "cancel": ("Esc",),
    "live": ("Ctrl+L",),
    "play_pause": ("Ctrl+K",),
    "step_back": ("Ctrl+Left", ","),
    "step_forward": ("Ctrl+Right", "."),
    "search_view": ("Ctrl+F",),
    "play_mode": ("Ctrl+P",),
    "hint": ("H", "Ctrl+/"),
    "what_if": ("Ctrl+Shift+W",),
    "generate": ("Ctrl+G",),
    "harder": ("Ctrl+Shift+G",),
    "lock": ("Ctrl+Shift+L",),
    "help_keys": ("F1",),
}
_SPELT_OUT = {key for keys in KEYS.values() for key in keys if isinstance(key, str)}

# "-" is a separator; a name may stand for a submenu.
MENUS = (
    (msg("&File"), "new open recent - save save_as save_all - export - close quit"),
    (
        msg("&Edit"),
        "undo redo - cut copy paste delete - copy_as copy_picture - select_all select_none - tools "
        "- rotate_right rotate_left mirror_across mirror_down "
        "- insert_row insert_column delete_row delete_column clear",
    ),
    (
        msg("&View"),
        "zoom_in zoom_out fit - focus_board panel_answer panel_level panel_library panel_check "
        "- next_tab previous_tab - count_from theme language",
    ),
    (
        msg("&Solve"),
        "solve cancel live - play_pause step_back step_forward search_view - play_mode hint restart - next_puzzle",
    ),
    (msg("&Design"), "what_if count - generate harder tidy - lock unlock - test_set"),
    (msg("&Help"), "help_keys about"),
)

CELL_MENU = "insert_row insert_column delete_row delete_column - cut copy paste delete - lock"


class Actions:
    def __init__(self, window: QWidget, look: Look) -> None:
        self._window, self._look = window, look
        self._all: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        look.changed.connect(self._refresh_icons)

    def __getitem__(self, name: str) -> QAction:
        return self._all[name]

    def add(
        self,
        name: str,
        text: Message,
        slot: Callable[[], object],
        *,
        checkable: bool = False,
        icon: str = "",
        keys: tuple[str, ...] = (),
    ) -> QAction:
        action = self._all[name] = QAction(show(text), self._window, checkable=checkable)
        action.setShortcuts(_sequences(keys or KEYS.get(name, ())))
        # Otherwise macOS moves actions into the application menu by guessing from their words.
        roles = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
        action.setMenuRole(roles.get(name, QAction.MenuRole.NoRole))
        action.setToolTip(f"{action.iconText()}  ({key_names(action)})" if action.shortcuts() else action.iconText())
        action.setIconVisibleInMenu(False)

        def trigger() -> None:
            with suppress(Cancelled):
                slot()

        action.triggered.connect(trigger)
        self._window.addAction(action)
        if icon:
            self.set_icon(name, icon)
        return action

    def set_icon(self, name: str, icon: str) -> None:
        self._icons[name] = icon
        self[name].setIcon(self._look.icon(icon))

    def add_menu(self, name: str, title: Message, actions: Iterable[QAction] = (), exclusive: bool = False) -> QMenu:
        menu = QMenu(show(title), self._window)
        group = QActionGroup(menu)
        for action in actions:
            menu.addAction(group.addAction(action) if exclusive else action)
        self._all[name] = menu.menuAction()
        return menu

    def fill(self, bar: QMenuBar) -> None:
        for title, names in MENUS:
            self.fill_menu(bar.addMenu(show(title)), names)

    def fill_menu(self, menu: QMenu, names: str) -> QMenu:
        for name in names.split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self[name])
        return menu

    def with_keys(self) -> list[QAction]:
        return [self[name] for name in KEYS]

    def _refresh_icons(self) -> None:
        for name, icon in self._icons.items():
            self.set_icon(name, icon)


def key_names(action: QAction) -> str:
    return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()[:2])


def _sequences(keys: Iterable[str | QKeySequence.StandardKey]) -> list[QKeySequence]:
    sequences: list[QKeySequence] = []
    for key in keys:
        sequences += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
    # A key bound twice would be ambiguous, and do nothing. Standard keys include some that we use otherwise.
    taken = _SPELT_OUT - set(keys)
    return list({key.toString(): key for key in sequences if key.toString() not in taken}.values())
