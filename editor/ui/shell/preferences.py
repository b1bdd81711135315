"""The View menu's choices: counting, colours and language."""

from functools import partial
from typing import TypeVar

from editor.language import LANGUAGES
from editor.model.messages import Message, msg, verbatim
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell

T = TypeVar("T", str, int)

_SYSTEM = msg("Follow the system")


def add_preferences(shell: Shell) -> None:
    languages = {code: verbatim(name) for code, name in LANGUAGES.items()}
    _add_choice(
        shell, Command.COUNT_FROM, "count_from", msg("Count rows and columns"), {0: msg("From 0"), 1: msg("From 1")}
    )
    _add_choice(
        shell, Command.THEME, "theme", msg("Colours"), {"system": _SYSTEM, "light": msg("Light"), "dark": msg("Dark")}
    )
    _add_choice(shell, Command.LANGUAGE, "language", msg("Language"), {"system": _SYSTEM, **languages})


def _add_choice(shell: Shell, menu: Command, key: str, title: Message, options: dict[T, Message]) -> None:
    actions = {
        value: shell.commands.make(name, partial(_choose, shell, key, value), checkable=True)
        for value, name in options.items()
    }
    shell.commands.add_menu(menu, title, actions.values(), exclusive=True)
    default = next(iter(options))
    actions.get(shell.settings.get(key, default), actions[default]).setChecked(True)


def _choose(shell: Shell, key: str, value: object) -> None:
    shell.settings.set(key, value)
    if key == "language":
        # In both languages, since the user may not read the present one.
        shell.notify(verbatim("The language changes at the next start.\n언어는 다음에 시작할 때 바뀝니다."))
    else:
        shell.look.refresh()
