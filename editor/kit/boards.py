"""Random boards of any puzzle, small changes to them, and smaller ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import Random

from editor.kit.check_part import (
    CheckPart,
    Mistake,
    Rows,
    cells_with,
    every_orientation,
    put,
    smaller_squares,
    without_column,
    without_row,
)
from editor.kit.judge import Judge
from editor.kit.patterns import any_cell, near, noise, toggled, with_walls
from editor.kit.puzzle import Puzzle
from editor.model.level import EMPTY, WALL, Cell, Level

# Past this many cells a board is only cut in large parts: trying each wall of it would take too long.
_CUT_FINELY = 900
_MEDIUM_SIDE = 120


def _random_level(puzzle: Puzzle, blank: Level, implied: dict[Cell, str], density: float, rng: Random) -> Level:
    level = blank.with_cells(implied)
    loose = [symbol for symbol in puzzle.stock(level.size, rng) if symbol not in implied.values()]
    places = rng.sample(range(level.size), min(level.size, len(loose) + len(implied)))
    cells = [cell for place in places if (cell := divmod(place, level.width)) not in implied]
    level = level.with_cells(dict(zip(cells, loose, strict=False)))
    return with_walls(level, noise(level.shape, rng) < density)


def changed_near(puzzle: Puzzle, level: Level, cells: Sequence[Cell], rng: Random) -> dict[Cell, str]:
    """A wall toggled, mostly near one of these cells; or a piece moved, unless the judge fixes its place."""
    kind = rng.randrange(6)
    if kind == 0 and (
        pieces := level.find_all("".join({tile.symbol for tile in puzzle.pieces} - set(puzzle.fixed_cells)))
    ):
        target = near(piece := rng.choice(pieces), rng.choice((1, 2, 8)), rng)
        return {piece: EMPTY, target: level.at(piece)} if level.at(target) == EMPTY else {}
    if kind < 2 or not cells:
        return toggled(level, any_cell(level, rng))
    cell = rng.choice(cells)
    return toggled(level, *(near(cell, 1, rng) for _ in range(1 + kind // 4)))


class JudgeBoards:
    """Most are boards that the judge would pose."""

    def __init__(self, puzzle: Puzzle, judge: Judge) -> None:
        self._puzzle, self._notation = puzzle, judge.notation
        self._least, self._most = judge.sides
        self._lifted = str.maketrans(dict.fromkeys(judge.notation.implied, EMPTY))

    def furnished(self, rows: Rows) -> Rows:
        """With the pieces that the judge does not write back in their cells."""
        level = self._puzzle.level(tuple(row.translate(self._lifted) for row in rows))
        return level.with_cells(self._notation.implied_on(*level.shape)).rows

    def _scattered(self, height: int, width: int, density: float, rng: Random) -> Rows:
        blank = self._puzzle.level((EMPTY * width,) * height)
        return _random_level(self._puzzle, blank, self._notation.implied_on(height, width), density, rng).rows

    def edge_cases(self) -> Iterator[Rows]:
        """The smallest and the thinnest, open and walled up; then open ones that a careless search is slow on."""
        rng, sides = Random(0), (self._least, self._least + 1, self._least + 4)
        for (height, width), density in product(product(sides, repeat=2), (0, 1)):
            yield self._scattered(height, width, density, rng)
        yield from (self._scattered(side, side, 0, rng) for side in (10, 24))

    def large_boards(self) -> Iterator[Rows]:
        rng = Random(0)
        for side in dict.fromkeys((min(_MEDIUM_SIDE, self._most), self._most)):
            yield from (self._scattered(side, side, density, rng) for density in (0.2, 0))
            hairpins = (EMPTY * side, WALL * (side - 1) + EMPTY, EMPTY * side, EMPTY + WALL * (side - 1))
            if self._notation.implied:
                yield self.furnished(tuple(hairpins[row % 4 if row < side - 2 else 0] for row in range(side)))

    def random_board(self, rng: Random) -> Rows:
        most = min(self._most, self._least + rng.choice((2, 3, 4, 4, 6, 6, 9)))
        height, width = (max(rng.randint(self._least, most) for _ in range(2)) for _ in range(2))
        return self._scattered(height, height if self._notation.square else width, rng.uniform(0.03, 0.42), rng)

    def mutate(self, rows: Rows, rng: Random) -> Rows:
        level, choice = self._puzzle.level(rows), rng.random()
        r, c = any_cell(level, rng)
        if choice < 0.06:
            wider, taller = (choice < 0.03 or self._notation.square), (choice >= 0.03 or self._notation.square)
            rows = tuple(row[:c] + EMPTY * wider + row[c:] for row in rows)
            return self.furnished((*rows[:r], *[EMPTY * len(rows[0])] * taller, *rows[r:]))
        many = [tile.symbol for tile in self._puzzle.pieces if not tile.single]
        if choice < 0.2 and many and rows[r][c] not in self._puzzle.singles:
            return put(rows, (r, c), rng.choice(many) if rows[r][c] == EMPTY else EMPTY)
        return level.with_cells(changed_near(self._puzzle, level, (), rng)).rows

    def smaller(self, rows: Rows) -> Iterator[Rows]:
        height, width, square = len(rows), len(rows[0]), self._notation.square
        is_large = height * width > _CUT_FINELY
        for share in (0.1, 0.25, 0.5, 0.75, 0.9) if is_large else (0.5, 0.75):
            tall, wide = (max(self._least, int(side * share)) for side in (height, width))
            for down, across in dict.fromkeys(((tall, wide), *(() if square else ((tall, width), (height, wide))))):
                if (down, across) != (height, width):
                    yield self.furnished(tuple(row[:across] for row in rows[:down]))
                    yield self.furnished(tuple(row[-across:] for row in rows[-down:]))
        if is_large:
            return
        lines = [without_row(rows, index) for index in range(height) if height > self._least]
        lines += [without_column(rows, index) for index in range(width) if width > self._least]
        yield from map(self.furnished, smaller_squares(rows) if square and height > 1 else lines)
        removable = "".join(tile.symbol for tile in self._puzzle.tiles[1:] if not tile.single)
        yield from (put(rows, cell, EMPTY) for cell in cells_with(rows, removable))

    def symmetries(self, rows: Rows) -> list[Rows]:
        """Those that leave the judge's own pieces where it has them."""
        return [image for image in every_orientation(rows) if self.furnished(image) == image] or [rows]


def general_checks(puzzle: Puzzle, judge: Judge, mistakes: Iterable[Mistake]) -> CheckPart:
    boards = JudgeBoards(puzzle, judge)
    return CheckPart(
        boards.edge_cases,
        boards.random_board,
        boards.mutate,
        boards.smaller,
        boards.symmetries,
        lambda level, outcome: min(10, 10 * (outcome.best or 0) / level.size),
        tuple(mistakes),
        large_boards=boards.large_boards,
    )
