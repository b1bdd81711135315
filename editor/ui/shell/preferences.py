"""The View menu's choices: counting, colours and language."""

from functools import partial
from typing import TypeVar

from editor.language import LANGUAGES
from editor.model.messages import Message, msg, verbatim
from editor.ui.document.workspace import Workspace

T = TypeVar("T", str, int)

_SYSTEM = msg("Follow the system")


def add_preferences(workspace: Workspace) -> None:
    languages = {code: verbatim(name) for code, name in LANGUAGES.items()}
    _add_choice(workspace, "count_from", msg("Count rows and columns"), {0: msg("From 0"), 1: msg("From 1")})
    _add_choice(workspace, "theme", msg("Colours"), {"system": _SYSTEM, "light": msg("Light"), "dark": msg("Dark")})
    _add_choice(workspace, "language", msg("Language"), {"system": _SYSTEM, **languages})


def _add_choice(workspace: Workspace, key: str, title: Message, options: dict[T, Message]) -> None:
    actions = {
        value: workspace.actions.add(f"{key}_{value}", name, partial(_choose, workspace, key, value), checkable=True)
        for value, name in options.items()
    }
    workspace.actions.add_menu(key, title, actions.values(), exclusive=True)
    default = next(iter(options))
    actions.get(workspace.settings.get(key, default), actions[default]).setChecked(True)


def _choose(workspace: Workspace, key: str, value: object) -> None:
    workspace.settings.set(key, value)
    if key == "language":
        # In both languages, since the user may not read the present one.
        workspace.notify(verbatim("The language changes at the next start.\n언어는 다음에 시작할 때 바뀝니다."))
    else:
        workspace.look.refresh()
