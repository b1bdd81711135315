"""A level: an immutable value. An edit makes a new one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NoReturn

from editor.model.arrays import NDArray, np

EMPTY = "."
WALL = "#"
LOCKED = "x"

Cell = tuple[int, int]
Grid = NDArray["np.uint8"]  # the symbols' character codes, rows by columns
Mask = NDArray["np.bool_"]
Turn = Callable[[Grid], Grid]  # moves cells about; any new ones are empty


class Rules(dict[str, int]):
    """A dict that cannot be changed, so that it compares, copies and serialises like any other."""

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError("a level's rules cannot be changed; pass rules= to solve() instead")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Rules"], tuple[dict[str, int]]]:
        return Rules, (dict(self),)


@dataclass(frozen=True)
class Level:
    """One board of one puzzle, with its rules and the words that go with it."""

    puzzle: str
    rows: tuple[str, ...]
    rules: Mapping[str, int] = field(default_factory=Rules)
    title: str = ""
    notes: str = ""
    author: str = ""
    # The level file it was read from, whose comments and unknown keys survive a save.
    source: str = field(default="", compare=False, repr=False)
    # Rows of LOCKED and EMPTY, for the cells that design tools leave alone; or none.
    locks: tuple[str, ...] = field(default=(), repr=False)
    # What the level was in other puzzles, so that switching back finds its pieces and rules. Never saved.
    shelf: tuple["Level", ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "rules", Rules(self.rules))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def shape(self) -> Cell:
        return self.height, self.width

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def question(self) -> tuple[str, tuple[str, ...], Mapping[str, int]]:
        """All that an answer depends on."""
        return self.puzzle, self.rows, self.rules

    @property
    def fingerprint(self) -> str:
        """Of the question. Stored marks of progress rest on it, so its recipe must never change."""
        import hashlib

        rules = (f"{key}={value}" for key, value in sorted(self.rules.items()))
        return hashlib.sha256("\n".join((self.puzzle, *rules, *self.rows)).encode()).hexdigest()[:16]

    @cached_property
    def symbols(self) -> bytes:
        return "".join(self.rows).encode("ascii")

    @property
    def grid(self) -> Grid:
        """Read-only; copy it to edit."""
        return np.frombuffer(self.symbols, np.uint8).reshape(self.height, self.width)

    def at(self, cell: Cell) -> str:
        """The symbol in a cell. Outside the board counts as wall."""
        return self.rows[cell[0]][cell[1]] if self.holds(cell) else WALL

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])

    def mask(self, symbol: str) -> Mask:
        return np.equal(self.grid, ord(symbol))

    def count(self, symbol: str) -> int:
        if self.size <= 4096:  # without NumPy, which the first screen need not wait for
            return self.symbols.count(ord(symbol))
        return int(np.count_nonzero(self.mask(symbol)))

    def find(self, symbol: str) -> Cell:
        """The first cell that holds a symbol."""
        return divmod(self.symbols.index(ord(symbol)), self.width)

    def find_all(self, symbols: str) -> list[Cell]:
        """The cells that hold any of these symbols, in reading order."""
        rows = ((r, row) for r, row in enumerate(self.rows) if any(symbol in row for symbol in symbols))
        return [(r, c) for r, row in rows for c, symbol in enumerate(row) if symbol in symbols]

    def mask_of(self, cells: Iterable[Cell]) -> Mask:
        """Any that are off the board are left out."""
        mask = np.zeros(self.shape, np.bool_)
        mask.put([row * self.width + column for row, column in filter(self.holds, cells)], True)
        return mask

    def with_grid(self, grid: Grid) -> "Level":
        return self._with_symbols(_rows_of(grid), grid.tobytes())

    def with_band(self, top: int, band: Grid) -> "Level":
        """With whole rows replaced from `top` down. The others are shared, which keeps a stroke quick."""
        end = top + len(band)
        symbols = b"".join((self.grid[:top].data, band.tobytes(), self.grid[end:].data))
        return self._with_symbols(self.rows[:top] + _rows_of(band) + self.rows[end:], symbols)

    def _with_symbols(self, rows: tuple[str, ...], symbols: bytes) -> "Level":
        level = replace(self, rows=rows)
        level.__dict__["symbols"] = symbols
        return level

    def with_cells(self, changes: Mapping[Cell, str]) -> "Level":
        rows = list(self.rows)
        for (row, column), symbol in changes.items():
            rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        return replace(self, rows=tuple(rows))

    @cached_property
    def locked(self) -> Mask:
        fits = len(self.locks) == self.height and len(self.locks[0]) == self.width
        return Level("", self.locks).mask(LOCKED) if fits else np.zeros(self.shape, np.bool_)

    def with_locks(self, locked: Mask) -> "Level":
        symbols = np.where(locked, np.uint8(ord(LOCKED)), np.uint8(ord(EMPTY)))
        return replace(self, locks=_rows_of(symbols) if locked.any() else ())

    def shelved(self, puzzle: str) -> "Level | None":
        return next((each for each in self.shelf if each.puzzle == puzzle), None)

    def moved(self, turn: Turn, grid: Grid | None = None) -> "Level":
        """With its cells moved, or replaced by `grid`. Locks and shelved pieces follow them."""
        level = self.with_grid(turn(self.grid) if grid is None else grid)
        level = replace(level, shelf=tuple(other.moved(turn) for other in self.shelf))
        return level.with_locks(turn(Level("", self.locks).grid) == ord(LOCKED)) if self.locks else level

    def with_rules(self, rules: Mapping[str, int]) -> "Level":
        merged = {**self.rules, **rules}
        return self if merged == self.rules else replace(self, rules=merged)


def _rows_of(grid: Grid) -> tuple[str, ...]:
    text, width = grid.tobytes().decode("ascii"), grid.shape[1]
    return tuple([text[start : start + width] for start in range(0, len(text), width)])
