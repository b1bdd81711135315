"""How a puzzle names a colour."""

from typing import NamedTuple


class OwnColour(NamedTuple):
    """A colour that a puzzle brings, for each theme."""

    light: str
    dark: str


# A string is a role of the theme, such as "accent" or "red", or else any colour's name.
Colour = str | OwnColour
