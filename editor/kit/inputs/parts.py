"""The parts that a judge's input is declared with. All are plain data, and public: see docs/your-puzzle.md."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from editor.model.level import Cell

Span = tuple[int, int]  # the least and the most
ANY_NUMBER = 1024 * 1024


@dataclass(frozen=True)
class Rows:
    least: int
    most: int


@dataclass(frozen=True)
class Columns:
    least: int
    most: int


@dataclass(frozen=True)
class Side:
    """Of a square board."""

    least: int
    most: int


@dataclass(frozen=True)
class Value:
    """Of the setting with this key."""

    key: str
    least: int
    most: int


@dataclass(frozen=True)
class Count:
    """How many lines the Places of this symbol have, or the Entries with this key."""

    of: str


@dataclass(frozen=True)
class Position:
    """The row and the column of a single piece."""

    symbol: str
    _: KW_ONLY
    origin: int = 0  # the number of the first row and column
    column_first: bool = False


@dataclass(frozen=True)
class Heading:
    """Of a single piece."""

    symbol: str
    written: Mapping[str, str] = field(default_factory=lambda: {"0": "U", "1": "R", "2": "D", "3": "L"})


Item = Rows | Columns | Side | Value | Count | Position | Heading


@dataclass(frozen=True, init=False)
class Line:
    """A line of the input; for a function, as many arguments as it has items."""

    items: tuple[Item, ...]

    def __init__(self, *items: Item) -> None:
        object.__setattr__(self, "items", items)


@dataclass(frozen=True)
class Grid:
    """A line for each row of the board."""

    # What the judge writes, and the puzzle's symbol for it; or two symbols, for a piece on ground.
    symbols: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    numbers: Span | None = None  # that the other cells hold
    spaced: bool = True
    rim: str | None = None  # the symbol all round the board
    # Pieces that are not written, and their cells; negative numbers count from the far edge.
    fixed: Mapping[str, Sequence[Cell]] = field(default_factory=dict)
    counts: Mapping[str, Span] = field(default_factory=dict)  # of the cells with a symbol
    # Look-alikes for a single piece, such as 0 for O: taken for it only where the piece is otherwise missing.
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    # Where no line gives the size.
    sides: Span = (1, 10)
    square: bool = False


@dataclass(frozen=True)
class Places:
    """A line with the row and the column of each cell that holds a symbol."""

    symbol: str
    least: int = 0
    most: int = ANY_NUMBER
    _: KW_ONLY
    origin: int = 0
    column_first: bool = False


@dataclass(frozen=True)
class Entries:
    """A line for each entry of the list with this key."""

    key: str
    least: int = 0
    most: int = 100
    _: KW_ONLY
    rising: bool = False  # whether each entry's first value is above the one before
    one_line: bool = False  # all of them, and not a line each


@dataclass(frozen=True)
class Cases:
    """The input holds several boards: after a line with their number, or up to a line `ended_by`, or "" for its end."""

    most: int = 10
    _: KW_ONLY
    ended_by: str | None = None


Part = Line | Grid | Places | Entries
