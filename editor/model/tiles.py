"""The kinds of cell that a board is made of, and how each looks."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol

from editor.model.colours import Colour
from editor.model.level import EMPTY, HEADINGS, WALL, Cell, Entry
from editor.model.messages import Message, msg

Shape = Literal["floor", "block", "disc", "square", "polygon"]


class Figure(NamedTuple):
    shape: Shape
    colour: Colour
    scale: float = 1.0
    corners: tuple[tuple[float, float], ...] = ()  # of a polygon: (down, right) from the centre, in cells


class Tile(NamedTuple):
    symbol: str
    name: Message
    shape: Shape
    colour: Colour
    # For a piece of which a finished level has exactly one: what to call it in a sentence.
    single: Message | None = None
    # Drawn in place of the plain shape, from the bottom up.
    art: tuple[Figure, ...] = ()
    # A flat tile bears no letter, and lines pass over it. They pass under the other tiles.
    is_flat: bool = False
    cells: int = 1  # that a single piece covers: 1, or 2 side by side
    label: str | None = None  # written on it in place of its symbol
    # Ground is painted and stays. All else is a piece, which stands on the ground and is dragged.
    is_ground: bool = False
    turns: bool = False  # a piece with a heading
    shares: bool = False  # a piece of which several may stand in one cell
    # The first and the last cell of the part of the board where it may stand; negative numbers count from the far edge.
    within: tuple[Cell, Cell] | None = None

    def room(self, height: int, width: int) -> tuple[range, range]:
        """Its rows and columns."""
        (top, left), (bottom, right) = self.within or ((0, 0), (-1, -1))
        return range(height)[top : bottom + 1 or None], range(width)[left : right + 1 or None]

    @property
    def lettering(self) -> str:
        return self.label if self.label is not None else "" if self.is_flat else self.symbol

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.art or (Figure(self.shape, self.colour),)

    def facing(self, heading: str) -> "Tile":
        """With its art, which is drawn facing up, turned that way, and a point in front."""
        art = (Figure("polygon", self.colour, corners=((-0.5, 0), (-0.24, 0.23), (-0.24, -0.23))), *self.figures)
        for _ in range(HEADINGS.index(heading)):
            art = tuple(each._replace(corners=tuple((right, -down) for down, right in each.corners)) for each in art)
        return self._replace(art=art)


EMPTY_TILE = Tile(EMPTY, msg("Empty"), "floor", "floor", is_flat=True, is_ground=True)
WALL_TILE = Tile(WALL, msg("Wall"), "block", "wall", is_flat=True, is_ground=True)


class Numbers(NamedTuple):
    """What the numbers in a puzzle's cells are. Their range holds 0, which a new cell has."""

    name: Message
    lowest: int
    highest: int
    colour: Colour  # of the heat tint


class Tileset(Protocol):
    """What an edit needs to know of a puzzle."""

    @property
    def id(self) -> str: ...
    @property
    def default_rules(self) -> Mapping[str, int]: ...
    @property
    def default_lists(self) -> Mapping[str, tuple[Entry, ...]]: ...
    @property
    def pieces(self) -> tuple[Tile, ...]: ...
    @property
    def grounds(self) -> tuple[Tile, ...]: ...
    @property
    def numbers(self) -> Numbers | None: ...
    @property
    def singles(self) -> str: ...
    @property
    def walled(self) -> bool: ...
    @property
    def fixed_cells(self) -> Mapping[str, Cell]: ...
    def tile(self, symbol: str) -> Tile: ...
    def check_size(self, height: int, width: int) -> None: ...
