"""The language in which messages are shown."""

import gettext
import locale
import os
from functools import cache

from editor.locations import bundled
from editor.model.messages import Message

LANGUAGES = {"en": "English", "ko": "한국어"}

_catalog = gettext.NullTranslations()


def in_force() -> str:
    return _catalog.info().get("language", "en")


def use_language(code: str) -> None:
    global _catalog
    _catalog = _catalog_of(code)


@cache
def _catalog_of(code: str) -> gettext.NullTranslations:
    return gettext.translation("gridwright", bundled("resources") / "translations", [code], fallback=True)


def first_known(names: list[str]) -> str:
    """The first language that we speak among locale names such as `ko_KR.UTF-8`, `ko-KR` or `Korean_Korea`."""
    codes = (name[:2].lower() for name in names if not name.lower().startswith(("kok", "kon")))
    return next((code for code in codes if code in LANGUAGES), "en")


def terminal_language() -> str:
    """gettext would pass over English, which has no catalog, in `en:ko`; and it never asks Windows."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return first_known(value.split(":"))
    return first_known([locale.getlocale()[0] or ""])


def show(message: Message) -> str:
    return message.render(_catalog)


def show_in(code: str, message: Message) -> str:
    return message.render(_catalog_of(code))


def tr(text: str, /, **arguments: object) -> str:
    """Translate a literal at once, for code that shows it at once."""
    return show(Message(text, arguments))


def translate_bundled(text: str) -> str:
    """A bundled level's title or note, which holds no placeholders."""
    return _catalog.gettext(text) if text else ""
