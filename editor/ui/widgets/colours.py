"""Which theme is in force, and its palette."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from editor.drawing.theme import DARK, LIGHT, Theme
from editor.ui.widgets.settings import Settings

_Role = QPalette.ColorRole
_PALETTE = {
    _Role.Window: "window",
    _Role.WindowText: "ink",
    _Role.Base: "field",
    _Role.AlternateBase: "control",
    _Role.Text: "ink",
    _Role.PlaceholderText: "faint",
    _Role.Button: "control",
    _Role.ButtonText: "ink",
    _Role.Highlight: "accent",
    _Role.HighlightedText: "white",
    _Role.Link: "accent_text",
}
SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def apply_theme(settings: Settings) -> Theme:
    choice, hints = settings.get("theme", "system"), QGuiApplication.styleHints()
    # This reaches the title bar and native dialogs; the palette does the rest.
    hints.setColorScheme(SCHEMES.get(choice, Qt.ColorScheme.Unknown))
    theme = DARK if SCHEMES.get(choice, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    palette = QPalette(theme.colour("control"), theme.colour("window"))
    for role, name in _PALETTE.items():
        palette.setColor(role, theme.colour(name))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, theme.colour("faint"))
    QApplication.setPalette(palette)
    return theme
