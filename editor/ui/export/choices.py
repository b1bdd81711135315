"""How pictures are styled, as the user last chose."""

from editor.exporting.subject import BACKGROUNDS, Style
from editor.ui.shell.shell import Shell

WIDTHS = (600, 800, 1200, 2400)


def remembered_style(shell: Shell, dark: bool) -> Style:
    settings = shell.settings
    width, chosen = settings.get("picture_width", 0), settings.get("picture_background", "")
    background = next((each for each in BACKGROUNDS if each == chosen), Style().background)
    return Style(
        dark,
        shell.look.first_index,
        width if width in WIDTHS else None,
        background,
        settings.get("picture_goal", False),
    )


def remember_style(shell: Shell, style: Style) -> None:
    for key, value in (
        ("dark", style.dark),
        ("width", style.width or 0),
        ("background", style.background),
        ("goal", style.with_goal),
    ):
        shell.settings.set(f"picture_{key}", value)
