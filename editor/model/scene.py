"""What is drawn over a board, as plain data. Puzzles make scenes; `drawing` paints them.

Positions are (row, column) and may be fractional: (0, 0) is the centre of the top left cell. Layers hold
arrays, so that a hundred thousand marks are made and culled without a Python loop.

Painted from the bottom: ground, heat, tints, flat pieces, strokes, the level's own pieces, raised strokes, the scene's
pieces, the heat's figures, badges.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from editor.model.arrays import ArrayLike, NDArray, np
from editor.model.colours import Colour
from editor.model.level import Mask
from editor.model.messages import Message
from editor.model.tiles import Figure, Shape, Tile

Points = NDArray["np.float64"]


def points(values: ArrayLike, columns: int = 2) -> Points:
    return np.asarray(values, np.float64).reshape(-1, columns)


@dataclass(frozen=True, eq=False)
class Tint:
    """A wash over cells, walls included. `sign` is a character or two in each, so that colour is not the only cue."""

    colour: Colour
    cells: Mask
    strength: float = 0.25
    sign: str = ""


@dataclass(frozen=True, eq=False)
class Heat:
    """A figure in each cell, over a tint that deepens up to `highest`. It replaces the level's own numbers."""

    colour: Colour
    values: NDArray["np.signedinteger"]
    highest: int
    shown: Mask | None = None  # the cells that have a figure and a tint; by default all but walls
    drift: Points | None = None  # for each cell, how far down and right of it its figure and its tint are drawn


class Pen(NamedTuple):
    width: float  # in cells
    least_pixels: float
    opacity: float = 1.0
    is_round: bool = True
    dashes: tuple[float, float] | None = None  # the dash and the gap, in widths
    has_head: bool = False  # an arrow's, with its tip on the second point
    smallest_cell: float = 0  # in pixels; on smaller cells the line is left out
    # Its colour on cells of a few pixels, where a quiet one would be lost among the walls.
    colour_from_afar: Colour | None = None
    is_beaded: bool = True  # the figures of the cells that it passes sit on it
    is_raised: bool = False  # it runs over the level's own pieces, with a rim that sets it off from them


ARROW = Pen(0.07, 2.0, has_head=True, is_raised=True)
DASHED_ARROW = Pen(0.045, 1.5, 0.85, dashes=(1.2, 2.6), has_head=True, is_raised=True)
ROUTE = Pen(0.09, 2.0, has_head=True, is_raised=True)
BODY = Pen(0.66, 3.0, is_beaded=False, is_raised=True)  # of a piece that covers two cells
BAND = Pen(0.3, 1.5, 0.42, is_round=False)
TRAIL = Pen(0.1, 1.5, 0.3)  # a whole route, under the steps that are brought forward
HAIRLINE = Pen(0.02, 1.0, 0.9, dashes=(3, 2.6))


@dataclass(frozen=True, eq=False)
class Strokes:
    """Straight lines, one (row, column, row, column) each."""

    pen: Pen
    colour: Colour
    ends: Points
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Pieces:
    """Pieces that are not where the level has them. At scale 1 they look like the level's own."""

    shape: Shape
    colour: Colour
    at: Points
    labels: Sequence[object] | NDArray[Any] | str = ""  # one for each, or one string for all
    scale: float = 1.0
    opacity: float = 1.0
    is_detail: bool = False  # left out when the cells are small
    art: tuple[Figure, ...] = ()  # drawn in place of the plain shape
    is_flat: bool = False  # lines pass over it

    @classmethod
    def like(cls, tile: Tile, at: ArrayLike, scale: float = 1.0, opacity: float = 1.0) -> "Pieces":
        return cls(
            tile.shape, tile.colour, points(at), tile.lettering, scale, opacity, art=tile.art, is_flat=tile.is_flat
        )


@dataclass(frozen=True, eq=False)
class Badges:
    """Short texts, left out when the cells are too small to read them, or where a later one would cover them.

    ring: a number in an outlined circle 0.34 cells across
    pill: light text on a filled lozenge 0.3 cells high
    text: bare and 0.2 cells high, for tables of figures; it shrinks to fit 0.9 cells
    figure: the same, as large as a cell's own number
    """

    shape: Literal["ring", "pill", "text", "figure"]
    colour: Colour
    at: Points
    labels: Sequence[object] | NDArray[Any] | str  # one for each, or one string for all
    template: str = "{}"
    opacity: float = 1.0


Layer = Heat | Tint | Strokes | Pieces | Badges


@dataclass(frozen=True, eq=False)
class Scene:
    layers: tuple[Layer, ...] = ()
    # Symbols of the level's own tiles to leave out, because the scene shows them elsewhere. What is under them shows.
    lifted: str = ""


NOTHING = Scene()


class Caption(NamedTuple):
    """What a picture of a scene says under it."""

    headline: Message
    detail: Message
    tag: str  # for the file's name, such as "answer" or "step-2"
