"""Finding how a container lies on the board: which indices are the row and the column, and with what margin."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import NamedTuple

from editor.checking.watching.table import Content, Key, Path, ProgramTable, Write
from editor.model.directions import LETTERS, neighbour
from editor.model.level import EMPTY, WALL, Cell, Level

_MOST_PER_CELL = 11  # entries, in a flat list
_MOST_INDICES, _SAMPLE = 6, 1000


@dataclass
class Container:
    """As the watcher saw it, or as it was printed."""

    name: str
    shape: Sequence[int]  # as far as it is made of lists
    made_on: int | None = None
    copies: list[tuple[Content, Mapping[Path, Content]]] = field(
        default_factory=list
    )  # the usual value, and the others
    writes: list[tuple[int, Path, Content, int | None]] = field(default_factory=list)


class _Pair(NamedTuple):
    row_at: int
    column_at: int
    margin: int

    def place(self, first: int, second: int) -> Cell:
        row, column = (first, second) if self.row_at < self.column_at else (second, first)
        return row - self.margin, column - self.margin

    def key(self, path: Path) -> Key | None:
        row, column = path[self.row_at], path[self.column_at]
        if isinstance(row, str) or isinstance(column, str):
            return None
        rest = tuple(index for at, index in enumerate(path) if at not in self[:2])
        return Key((row - self.margin, column - self.margin), rest)

    def spelling(self, length: int) -> str:
        return "".join({self.row_at: "[r]", self.column_at: "[c]"}.get(at, "[{}]") for at in range(length))


class _Flat(NamedTuple):
    at: int
    pitch: int
    margin: int
    per_cell: int  # entries that lie side by side for one cell
    cells: int

    def place(self, first: int, second: int) -> Cell:
        return first, second

    def key(self, path: Path) -> Key | None:
        if isinstance(index := path[self.at], str):
            return None
        (layer, cell), inner = divmod(index // self.per_cell, self.cells), index % self.per_cell
        row, column = divmod(cell, self.pitch)
        rest = (*path[: self.at], *path[self.at + 1 :], layer * self.per_cell + inner)
        return Key((row - self.margin, column - self.margin), rest)

    def spelling(self, length: int) -> str:
        return "[{}]" * self.at + "[cell]" + "[{}]" * (length - self.at)


def _fits(level: Level, shape: Sequence[int], length: int) -> Iterator[tuple[_Pair | _Flat, float]]:
    """Each that the lists' lengths allow, and how much those speak for it."""
    for axes, margin in product(permutations(range(length if length <= _MOST_INDICES else 0), 2), (0, 1, 2)):
        spare = [shape[at] - side for at, side in zip(axes, level.shape, strict=True) if at < len(shape)]
        if min(spare, default=margin) >= margin:
            is_snug, is_exact = spare in ([0, 0], [1, 1], [2, 2], [2 * margin] * 2), spare == [2 * margin] * 2
            oddities = (axes[0] > axes[1]) + margin + (abs(axes[0] - axes[1]) > 1)
            yield _Pair(*axes, margin), 1.5 * is_snug + 0.7 * is_exact - 0.6 * oddities
    for at, margin in product(range(length), (0, 1)):
        pitch = level.width + 2 * margin
        cells = (level.height + 2 * margin) * pitch
        if at < len(shape) and shape[at] % cells == 0 and shape[at] // cells <= _MOST_PER_CELL:
            yield from ((_Flat(at, pitch, margin, per_cell, cells), 1) for per_cell in {1, shape[at] // cells})
        elif at >= len(shape) and length == 1 and not margin:
            yield from ((_Flat(at, pitch, 0, per_cell, cells), -1) for per_cell in (1, 4))


class _Judging:
    def __init__(self, container: Container, level: Level, spelled: Sequence[Sequence[str]]) -> None:
        self.container, self.level, self.spelled = container, level, spelled
        self.usual, self.others = container.copies[0]
        paths = [path for _, path, _, _ in container.writes] or list(self.others)
        self.length = Counter(map(len, paths)).most_common(1)[0][0] if paths else 0
        self.paths = [path for path in dict.fromkeys(paths) if len(path) == self.length][:_SAMPLE]

    def is_board(self, fit: _Pair | _Flat) -> bool:
        """Whether its walls and pieces were where the board has them. Empty cells may have been built on."""
        keys = ((fit.key(path), value) for path, value in self.others.items() if len(path) == self.length)
        held = {key.cell: value for key, value in keys if key and not any(key.rest)}
        cells = list(product(*map(range, self.level.shape)))
        blank = next((self.spelled[r][c] for r, c in cells if self.level.rows[r][c] == EMPTY), "")
        telling = [(r, c) for r, c in cells if self.spelled[r][c] != blank]
        wrong = sum(str(held.get((r, c), self.usual)) != self.spelled[r][c] for r, c in telling)
        is_plain = len(self.container.shape) == self.length == 1 + isinstance(fit, _Pair)
        # A table full of one value would match a board with one kind of thing on it.
        return is_plain and bool(telling) and bool(held) and wrong <= len(telling) // 10

    def score(self, fit: _Pair | _Flat, prior: float) -> float | None:
        level = self.level
        keys = list(map(fit.key, self.paths))
        cells = dict.fromkeys(key.cell for key in keys if key)
        inside = [cell for cell in cells if level.holds(cell)]
        astray = sum(not (-1 <= r <= level.height and -1 <= c <= level.width) for r, c in cells)
        if None in keys or not inside or astray > len(cells) // 10:
            return None
        on_floor = sum(level.at(cell) != WALL for cell in inside) / len(cells)
        if isinstance(fit, _Flat):
            is_a_queue = len(self.paths) > 2 and all(path[fit.at] == index for index, path in enumerate(self.paths))
            is_vague = prior < 0 and (
                on_floor < 1 or len(cells) < 3 or any(key and int(key.rest[-1]) > 3 for key in keys)
            )
            if is_vague or (is_a_queue and on_floor < 1):
                return None
        starts_on_piece = level.at(next(iter(cells))) not in (EMPTY, WALL)
        likeness = 5 * self.is_board(fit) + 4 * on_floor + 1.5 * (on_floor == 1) + starts_on_piece
        return prior + likeness + len(inside) / level.size + 3 * self._stepwise(fit)

    def _stepwise(self, fit: _Pair | _Flat) -> float:
        """The share of its numbers that are one more than an earlier number in a neighbouring cell."""
        seen: set[tuple[Cell, int]] = set()
        numbers = steps = 0
        for _, path, value, _ in self.container.writes[:_SAMPLE]:
            if type(value) is int and len(path) == self.length and (key := fit.key(path)):
                numbers += 1
                steps += any((neighbour(key.cell, direction), value - 1) in seen for direction in LETTERS)
                seen.add((key.cell, value))
        return steps / max(1, numbers)


def laid_on(container: Container, level: Level, spelled: Sequence[Sequence[str]]) -> ProgramTable | None:
    """`spelled` is the board in the judge's symbols. None for a container that is not shaped like it."""
    judging = _Judging(container, level, spelled)
    scored = ((judging.score(fit, prior), fit) for fit, prior in _fits(level, container.shape, judging.length))
    _, fit = max(
        ((score, fit) for score, fit in scored if score is not None), key=lambda each: each[0], default=(0, None)
    )
    if fit is None:
        return None
    is_board = judging.is_board(fit)

    def key_of(path: Path) -> Key | None:
        key = fit.key(path) if len(path) == judging.length else None
        return key if key and level.holds(key.cell) else None

    def blank(cell: Cell) -> Content:
        return spelled[cell[0]][cell[1]] if is_board else judging.usual

    rest = (key_of(judging.paths[0]) or Key((0, 0))).rest
    everywhere = [Key(cell, rest) for cell in product(range(level.height), range(level.width))] if is_board else []
    copies = []
    for usual, others in container.copies:
        held = dict.fromkeys(everywhere, usual) | {
            key: value for path, value in others.items() if (key := key_of(path))
        }
        copies.append({key: value for key, value in held.items() if str(value) != str(blank(key.cell))})
    writes = [Write(copy, key, value, line) for copy, path, value, line in container.writes if (key := key_of(path))]
    return ProgramTable(
        container.name, copies, writes, blank, is_board, fit.place, fit.spelling(judging.length), container.made_on
    )
