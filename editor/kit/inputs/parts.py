"""The parts that a judge's input is declared with. All are plain data, and public: see docs/your-puzzle.md."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from editor.model.level import Cell

Span = tuple[int, int]  # the least and the most
ANY_NUMBER = 1024 * 1024
# A number that the input gives: "rows", "columns", "cells", a setting's key, or a list's key or a symbol for how many
# there are. It may end in a step, as in "rows - 1". Of several, such as "rows, columns", the least counts.
Amount = str
Ground = Sequence[str | int]  # the symbols and the numbers that a cell may hold under what is put there; if none, any


class _Plain:
    """Written once, since each method that `dataclass` writes is compiled at every start."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"


@dataclass(eq=False, repr=False)
class _Size(_Plain):
    """In cells."""

    least: int
    most: int


class Rows(_Size):
    """The board's height."""


class Columns(_Size):
    """The board's width."""


class Side(_Size):
    """Of a square board."""


@dataclass(eq=False, repr=False)
class Value(_Plain):
    """Of the setting with this key; or, among a list's limits, of its column."""

    key: str
    least: int
    most: int
    _: KW_ONLY
    up_to: Amount = ""


@dataclass(eq=False, repr=False)
class Count(_Plain):
    """How many cells have this symbol, or how many Entries this key."""

    of: str


@dataclass(eq=False, repr=False)
class Position(_Plain):
    """The row and the column of a single piece."""

    symbol: str
    _: KW_ONLY
    origin: int = 0  # the number of the first row and column
    column_first: bool = False
    on: Ground = ()


@dataclass(eq=False, repr=False)
class Heading(_Plain):
    """Of a single piece."""

    symbol: str
    written: Mapping[str, str] = field(default_factory=lambda: {"0": "U", "1": "R", "2": "D", "3": "L"})


Item = Rows | Columns | Side | Value | Count | Position | Heading


@dataclass(init=False, eq=False, repr=False)
class Line(_Plain):
    """A line of the input; for a function, as many arguments as it has items."""

    items: tuple[Item, ...]

    def __init__(self, *items: Item) -> None:
        self.items = items


@dataclass(eq=False, repr=False)
class Grid(_Plain):
    """A line for each row of the board."""

    # What the judge writes, and the puzzle's symbol for it; or two symbols, for a piece on ground.
    symbols: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    numbers: Span | None = None  # that the other cells hold
    up_to: Amount = ""  # for those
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


@dataclass(eq=False, repr=False)
class Places(_Plain):
    """A line with the row and the column of each cell that holds a symbol."""

    symbol: str
    least: int = 0
    most: int = ANY_NUMBER
    _: KW_ONLY
    origin: int = 0
    column_first: bool = False
    on: Ground = ()


@dataclass(eq=False, repr=False)
class Entries(_Plain):
    """A line for each entry of the list with this key."""

    key: str
    least: int = 0
    most: int = 100
    _: KW_ONLY
    rising: bool = False  # whether each entry's first value is above the one before
    one_line: bool = False  # all of them, and not a line each
    spaced: bool = True  # on that line
    length: Amount = ""  # in place of a Count. With "cells" it is a further grid, and is written in rows
    up_to: Amount = ""
    limits: Sequence[Value] = ()  # of its columns, where the judge's are narrower than the list's
    distinct: Sequence[str] = ()  # columns in which no value comes twice
    cells: Sequence[Sequence[str]] = ()  # pairs of columns that are a row and a column of the board
    origin: int = 0
    on: Ground = ()
    shares: bool = False  # whether the first of those cells may be another entry's too, or a piece's


@dataclass(eq=False, repr=False)
class Cases(_Plain):
    """The input holds several boards: after a line with their number, or up to a line `ended_by`, or "" for its end."""

    most: int = 10
    _: KW_ONLY
    ended_by: str | None = None


Part = Line | Grid | Places | Entries
