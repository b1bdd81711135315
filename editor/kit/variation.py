"""Natural boards of any puzzle, in the style of its example, and small changes to them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from editor.kit.design_part import DesignPart
from editor.kit.floods import distances
from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import Grid, Places
from editor.kit.patterns import any_cell, clouds, near, noise, with_walls
from editor.kit.puzzle import Puzzle
from editor.kit.settings import Choice
from editor.model.level import EMPTY, HEADINGS, WALL, Cell, Level, Mask
from editor.model.outcome import Outcome
from editor.model.tiles import Tile

_DRAWS, _REDRAWN_CELLS = 8, 2500  # a small board is drawn again until its judge would pose it
_CROWDED = 0.3  # an example with this share of its cells under pieces is a board of pieces


class _Style(NamedTuple):
    walls: float  # as a share of the cells
    ground: float  # how much of the other grounds, against the example
    grain: float  # the width of their patches, in cells
    pieces: float  # how many, against the usual
    zeros: float  # as a share of the cells
    highest: int
    skew: float  # above 1, low numbers are the commoner


def general_design(
    puzzle: Puzzle, telling: Callable[[Level, Outcome, Random], Sequence[Cell]] = lambda level, outcome, rng: ()
) -> DesignPart:
    """`telling` gives some cells of a solution, near which a change is the most likely to tell."""
    variation = _Variation(puzzle)
    return DesignPart(
        scatter=variation.scatter,
        sample=variation.sample,
        mutate=lambda level, outcome, rng: variation.mutate(level, telling(level, outcome, rng), rng),
        adjust=lambda level, outcome, rng: variation.adjust(level, telling(level, outcome, rng), rng),
        ignores_pockets=False,  # pieces may jump, or break walls
    )


class _Variation:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._example = example = puzzle.example if isinstance(puzzle.example, Level) else puzzle.new_level()
        declared = puzzle.judges[0].input if puzzle.judges else Input(())
        grid = declared.grid or Grid()
        self._most = {each.symbol: each.most for each in declared.every(Places)}
        self._most |= {symbol: most for symbol, (_, most) in grid.counts.items()}
        self._rim = WALL if puzzle.walled else grid.rim
        self._movable = "".join(tile.symbol for tile in puzzle.pieces if tile.symbol not in puzzle.fixed_cells)
        self._loose = [symbol for symbol in self._movable if symbol not in puzzle.singles]
        # A ground with no more cells than there are pieces, such as goals for boxes, keeps its number.
        pieces, others = sum(example.count(tile.symbol) for tile in puzzle.pieces), puzzle.grounds[1:]
        self._marks = [
            each.symbol for each in others if each.symbol != WALL and 0 < example.count(each.symbol) <= pieces
        ]
        rest = [each.symbol for each in others if each.symbol not in self._marks]
        self._terrain = [symbol for symbol in rest if symbol == WALL or example.count(symbol)] or rest
        self._palette = [EMPTY] * (EMPTY in "".join(example.rows) or len(self._terrain) < 2) + self._terrain
        self._span = puzzle.numbers[1:3] if puzzle.numbers else (0, 0)
        usual = (int(example.numbers.min()), int(example.numbers.max()))
        self._lowest, self._highest = usual if any(usual) else grid.numbers or (0, min(9, self._span[1]))
        self._zeros = float(np.mean(example.numbers == 0)) if any(usual) else 0.1 * (self._lowest <= 0)

    def scatter(self, blank: Level, rng: Random) -> Level:
        grain = max(2.0, min(blank.shape) ** 0.55) * rng.uniform(0.8, 1.2)
        style = _Style(rng.uniform(0.08, 0.3), rng.uniform(0.8, 1.1), grain, 1, self._zeros, self._highest, 1)
        return self._posed(blank, style, rng)

    def sample(self, blank: Level, freedom: float, rng: Random) -> Level:
        style = _Style(
            walls=rng.uniform(0, 0.42),
            ground=rng.uniform(0.55 - freedom, 1.3 + freedom),
            grain=1.5 * max(1, min(blank.shape) / 4) ** rng.uniform(-freedom / 4, 1),
            # Where there is a plan, their number may matter.
            pieces=1 if self._puzzle.has_plan else blank.size ** rng.uniform(-0.2, 0.6 + freedom / 2),
            zeros=self._zeros ** (8 ** rng.uniform(-0.5, 1)),
            highest=round(self._highest * (self._span[1] / max(1, self._highest)) ** (freedom * rng.random())),
            skew=4 ** rng.uniform(-1, 1),
        )
        return self._posed(blank, style, rng)

    def _posed(self, blank: Level, style: _Style, rng: Random) -> Level:
        puzzle, judge = self._puzzle, self._puzzle.judge_for(blank)
        for _ in range(_DRAWS if blank.size <= _REDRAWN_CELLS else 1):
            level = self._drawn(blank, style, rng)
            if not (puzzle.lacks(level) or (judge and judge.objection(level))):
                break
        return level

    def _drawn(self, blank: Level, style: _Style, rng: Random) -> Level:
        puzzle, shape = self._puzzle, blank.shape
        level = puzzle.level((EMPTY * blank.width,) * blank.height).with_rules(blank.rules)
        inside = np.ones(shape, np.bool_)
        if self._rim and min(shape) > 2:
            inside[(0, -1), :] = inside[:, (0, -1)] = False
            level = level.with_grid(np.where(inside, level.grid, np.uint8(ord(self._rim))))
        level = self._peopled(level.with_cells(puzzle.fixed_on(*shape)), inside, style, rng)
        grid = level.grid.copy()
        for number, symbol in enumerate(self._terrain):
            most = self._most.get(symbol, level.size) / level.size
            if symbol == WALL:
                cells = noise(shape, rng) < min(most, style.walls)
            else:  # its share is of the cells that the grounds before it have left
                share = self._share(symbol) / max(0.01, self._share([EMPTY, *self._terrain[number:]]))
                cells = clouds(shape, style.grain, rng) < (
                    1 if share > 0.999 else min(most, style.ground * (share or 0.25))
                )
            grid[cells & inside & (grid == ord(EMPTY))] = ord(symbol)
        level = level.with_grid(grid)
        if WALL in self._terrain and not puzzle.has_plan:
            pieces = np.isin(grid, [ord(tile.symbol) for tile in puzzle.pieces])
            if pieces.any():  # whatever spreads from them would never get to a pocket
                level = with_walls(level, distances(pieces, through=grid != ord(WALL)) < 0)
        if puzzle.numbers:
            ranks = (clouds(shape, rng.uniform(1, 2), rng) - style.zeros) / (1 - style.zeros)
            lowest = self._lowest or min(1, style.highest)
            numbers = lowest + (np.maximum(ranks, 0) ** style.skew * (style.highest - lowest + 1)).astype(np.int64)
            level = level.with_numbers(numbers * ((ranks >= 0) & inside & self._numbered(level)))
        return level

    def _numbered(self, level: Level) -> Mask:
        """The cells that may hold a number: not walls, and no tile that never has one in the example."""
        example = self._example
        bare = [
            ord(tile.symbol)
            for tile in self._puzzle.tiles[1:]
            if tile.symbol == WALL
            or (example.count(tile.symbol) and not example.numbers[example.mask(tile.symbol)].any())
        ]
        return ~np.isin(level.grid, bare)

    def _share(self, symbols: Sequence[str]) -> float:
        return sum(map(self._example.count, symbols)) / self._example.size

    def _peopled(self, level: Level, inside: Mask, style: _Style, rng: Random) -> Level:
        puzzle = self._puzzle
        stock = [symbol for symbol in puzzle.stock(level.size, rng) if symbol in self._movable]
        loose = [symbol for symbol in stock if symbol in self._loose]
        if not puzzle.has_plan and (share := self._share(self._loose)) > _CROWDED:
            loose = rng.choices(loose, k=round(share * level.size))
        elif loose and style.pieces != 1:
            loose = rng.choices(loose, k=min(level.size // 2, max(1, round(len(loose) * style.pieces))))
        singles = [symbol for symbol in puzzle.singles if symbol in stock]
        marks = [symbol for symbol in self._marks for _ in range(self._example.count(symbol))]
        wanted, changes = [*singles, *marks, *loose], dict[Cell, str]()
        free = level.mask(EMPTY) & inside
        for tile in sorted(
            map(puzzle.tile, dict.fromkeys(wanted)), key=lambda tile: (tile.within is None, -tile.cells)
        ):
            cells = _places(tile, wanted.count(tile.symbol), free, rng)
            changes |= dict.fromkeys(cells, tile.symbol)
            free &= ~level.mask_of(cells)
        turning = {cell: symbol for cell, symbol in changes.items() if puzzle.tile(symbol).turns}
        level = level.with_cells({cell: symbol for cell, symbol in changes.items() if cell not in turning})
        for cell, symbol in turning.items():
            level = level.with_pieces(symbol, [cell], rng.choice(HEADINGS))
        return level

    def mutate(self, level: Level, telling: Sequence[Cell], rng: Random) -> Level:
        """Pieces and numbers only change places, or the hardest level would be one with the most of everything."""
        kinds = [self._repainted] * 5 * bool(self._terrain)
        kinds += [self._swapped] * 5 * bool(self._puzzle.numbers) + [self._moved] * bool(self._movable or self._marks)
        kinds += [self._relisted] * 3 * bool(self._puzzle.lists)
        return rng.choice(kinds)(level, _spot(level, telling, rng), rng) if kinds else level

    def adjust(self, level: Level, telling: Sequence[Cell], rng: Random) -> Level:
        cell = _spot(level, telling, rng)
        if self._puzzle.numbers and rng.random() < 0.7:
            return self._renumbered(level, cell, rng)
        if self._loose and not self._puzzle.has_plan and rng.random() < 0.1:
            if (pieces := level.find_all(symbol := rng.choice(self._loose))) and rng.random() < 0.5:
                return _lifted(level, [rng.choice(pieces)])
            return level.with_cells({cell: symbol}) if level.at(cell) == EMPTY else level
        return self.mutate(level, telling, rng)

    def _repainted(self, level: Level, cell: Cell, rng: Random) -> Level:
        """Walls come and go anywhere. Other ground mostly grows or shrinks at its edge, and so stays in patches."""
        changes = {}
        for each in (cell, near(cell, 1, rng))[: 1 + (rng.random() < 0.35)]:
            if level.holds(each) and (old := level.at(each)) in self._palette:
                new = rng.choice([symbol for symbol in self._palette if symbol != old])
                if WALL in (old, new) or level.at(near(each, 1, rng)) == new or rng.random() < 0.05:
                    changes[each] = new
        return level.with_cells(changes)

    def _swapped(self, level: Level, cell: Cell, rng: Random) -> Level:
        other, numbered = any_cell(level, rng), self._numbered(level)
        if not (numbered[cell] and numbered[other]):
            return level
        return level.with_cells({cell: level.number(other), other: level.number(cell)})

    def _renumbered(self, level: Level, cell: Cell, rng: Random) -> Level:
        """One cell, or now and then a patch. Small steps are the commoner, to land exactly on a target."""
        numbers, reach = level.numbers.copy(), int(max(level.shape) ** rng.random() / 3) * (rng.random() < 0.3)
        highest = max(self._highest, int(numbers.max()))
        patch = tuple(slice(max(0, at - reach), at + reach + 1) for at in cell)
        step = rng.choice((-1, 1)) * max(1, round((highest - self._lowest) ** rng.random() / (1 + reach)))
        steps = step * ((numbers[patch] != 0) | (reach == 0)) * self._numbered(level)[patch]
        numbers[patch] = np.where(steps, np.clip(numbers[patch] + steps, self._lowest, highest), numbers[patch])
        return level.with_numbers(numbers)

    def _relisted(self, level: Level, cell: Cell, rng: Random) -> Level:
        """An entry is dropped, or one like it is added, or both. A list that rose still does."""
        declared = rng.choice(self._puzzle.lists)
        entries = list(level.entries(declared.key))
        index, (dropped, added) = rng.randrange(len(entries) or 1), rng.choice(((0, 1), (1, 0), (1, 1), (1, 1)))
        model = entries[index] if entries else [column.default for column in declared.columns]
        shifted = tuple(
            rng.choice(list(column.options))
            if isinstance(column, Choice)
            else min(column.highest, max(column.lowest, int(value) + rng.randint(-4, 6)))
            for column, value in zip(declared.columns, model, strict=True)
        )
        firsts = [entry[0] for entry in entries if isinstance(entry[0], int)]
        rises = len(firsts) == len(entries) and firsts == sorted(set(firsts))
        entries[index : index + dropped] = [shifted] * added
        return level.with_entries(
            declared.key, sorted({each[0]: each for each in entries}.values()) if rises else entries
        )

    def _moved(self, level: Level, cell: Cell, rng: Random) -> Level:
        """A piece keeps the ground where it was, and stands on the ground where it goes."""
        if not (found := level.find_all(self._movable + "".join(self._marks))):
            return level
        tile = self._puzzle.tile(level.at(first := rng.choice(found)))
        cells = level.find_all(tile.symbol) if tile.cells > 1 else [first] * level.copies(first)
        down, right = near((0, 0), rng.choice((1, 2, 8)), rng)
        targets = [(row + down, column + right) for row, column in cells]
        without, (rows, columns) = _lifted(level, cells), tile.room(*level.shape)
        grounds = (EMPTY,) if tile.is_ground else (EMPTY, *self._marks, *self._terrain)
        is_free = all(without.at(each) in grounds and without.at(each) != WALL for each in targets)
        if not (is_free and all(row in rows and column in columns for row, column in targets)):
            return level
        if tile.is_ground:
            return without.with_cells({targets[0]: tile.symbol})
        if tile.symbol not in self._movable:
            return level
        return without.with_pieces(tile.symbol, targets, rng.choice(HEADINGS) if tile.turns else HEADINGS[0])


def _spot(level: Level, telling: Sequence[Cell], rng: Random) -> Cell:
    cell = near(rng.choice(telling), rng.randrange(4) > 0, rng) if telling and rng.random() < 0.8 else None
    return cell if cell and level.holds(cell) else any_cell(level, rng)


def _lifted(level: Level, cells: Sequence[Cell]) -> Level:
    return level.with_cells({cell: level.under(cell) for cell in cells})


def _places(tile: Tile, count: int, free: Mask, rng: Random) -> list[Cell]:
    """Fewer, where there is no room."""
    room = np.zeros(free.shape, np.bool_)
    room[np.ix_(*tile.room(*free.shape))] = True
    room &= free
    if tile.cells == 1:
        places = np.flatnonzero(room)
        picks = rng.sample(range(len(places)), min(count, len(places)))
        return [divmod(int(places[pick]), free.shape[1]) for pick in picks]
    lying, upright = np.argwhere(room[:, :-1] & room[:, 1:]), np.argwhere(room[:-1] & room[1:])
    if not (total := len(lying) + len(upright)):
        return []
    is_lying = (pick := rng.randrange(total)) < len(lying)
    row, column = (lying[pick] if is_lying else upright[pick - len(lying)]).tolist()
    return [(row, column), (row + (not is_lying), column + is_lying)]
