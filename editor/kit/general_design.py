"""Natural boards of any puzzle, in the style of its example, and changes that keep them so.

They may go past a judge's limits, and a level that someone drew is never put right for one.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from editor.kit.boards.changing import moved, relisted, restocked
from editor.kit.boards.filling import stocked
from editor.kit.boards.space import BoardSpace
from editor.kit.design_part import DesignPart, outside
from editor.kit.floods import distances
from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import Entries, Grid, Heading, Line, Part, Places
from editor.kit.patterns import any_cell, clouds, near, noise, with_walls
from editor.kit.puzzle import Puzzle
from editor.model.level import EMPTY, WALL, Cell, Level, Mask
from editor.model.messages import Message
from editor.model.outcome import Outcome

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
    designer = _Designer(puzzle)
    return DesignPart(
        objection=partial(_objection, puzzle),
        scatter=designer.scatter,
        sample=designer.sample,
        mutate=lambda level, outcome, rng: designer.mutate(level, telling(level, outcome, rng), rng),
        adjust=lambda level, outcome, rng: designer.adjust(level, telling(level, outcome, rng), rng),
        ignores_pockets=False,  # pieces may jump, or break walls
    )


def _objection(puzzle: Puzzle, blank: Level, target: int) -> Message | None:
    if puzzle.most_a_cell is None:
        return None
    return outside(range(puzzle.most_a_cell * blank.size + 1), puzzle.measure, target)


class _Designer:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._example = example = puzzle.example if isinstance(puzzle.example, Level) else puzzle.new_level()
        declared = puzzle.judges[0].input if puzzle.judges else Input(())
        grid = declared.grid or Grid()
        self._most = {each.symbol: each.most for each in declared.every(Places)}
        self._most |= {symbol: most for symbol, (_, most) in grid.counts.items()}
        self._rim = WALL if puzzle.walled else grid.rim
        self._space = BoardSpace(puzzle, _whole_input(puzzle, example, declared, self._rim))
        # A ground with no more cells than there are pieces, such as goals for boxes, keeps its number.
        pieces, others = sum(example.count(tile.symbol) for tile in puzzle.pieces), puzzle.grounds[1:]
        self._marks = "".join(
            each.symbol for each in others if each.symbol != WALL and 0 < example.count(each.symbol) <= pieces
        )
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
        level = self._peopled(level.with_cells(puzzle.fixed_on(*shape)), style, rng)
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

    def _peopled(self, level: Level, style: _Style, rng: Random) -> Level:
        puzzle, space = self._puzzle, self._space
        loose = [symbol for symbol in puzzle.stock(level.size, rng) if symbol in space.many]
        if not puzzle.has_plan and (share := self._share(space.many)) > _CROWDED:
            loose = rng.choices(loose, k=round(share * level.size))
        elif loose and style.pieces != 1:
            loose = rng.choices(loose, k=min(level.size // 2, max(1, round(len(loose) * style.pieces))))
        counts = {**Counter(loose), **{symbol: self._example.count(symbol) for symbol in self._marks}}
        return stocked(space, level, level.packed, counts, rng)

    def mutate(self, level: Level, telling: Sequence[Cell], rng: Random) -> Level:
        """Pieces and numbers only change places, or the hardest level would be one with the most of everything."""
        space, cell = self._space, _spot(level, telling, rng)
        kinds = [partial(self._repainted, level, cell)] * 5 * bool(self._terrain)
        kinds += [partial(self._swapped, level, cell)] * 5 * bool(self._puzzle.numbers)
        kinds += [partial(moved, space, level, grounds=self._marks)] * bool(space.singles + space.many + self._marks)
        kinds += [partial(relisted, space, level)] * 3 * bool(space.lists)
        return rng.choice(kinds)(rng) if kinds else level

    def adjust(self, level: Level, telling: Sequence[Cell], rng: Random) -> Level:
        if self._puzzle.numbers and rng.random() < 0.7:
            return self._renumbered(level, _spot(level, telling, rng), rng)
        if self._space.many and not self._puzzle.has_plan and rng.random() < 0.1:
            return restocked(self._space, level, rng)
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


def _whole_input(puzzle: Puzzle, example: Level, judged: Input, rim: str | None) -> Input:
    """One that can say every level of a puzzle. A list rises if the judge's does, or else if the example's does."""
    lists = {each.key: each for each in judged.every(Entries)}
    for key in (each.key for each in puzzle.lists):
        firsts = [entry[0] for entry in example.entries(key) if isinstance(entry[0], int)]
        lists.setdefault(key, Entries(key, rising=len(firsts) > 1 and firsts == sorted(set(firsts))))
    parts: tuple[Part, ...] = (
        Grid({tile.symbol: tile.symbol for tile in puzzle.grounds}, rim=rim, fixed=judged.notation.implied),
        *(Places(tile.symbol) for tile in puzzle.pieces),
        Line(*(Heading(tile.symbol) for tile in puzzle.pieces if tile.turns)),
        *lists.values(),
    )
    return Input(
        parts, tiles={tile.symbol: tile for tile in puzzle.tiles}, lists={each.key: each for each in puzzle.lists}
    )


def _spot(level: Level, telling: Sequence[Cell], rng: Random) -> Cell:
    cell = near(rng.choice(telling), rng.randrange(4) > 0, rng) if telling and rng.random() < 0.8 else None
    return cell if cell and level.holds(cell) else any_cell(level, rng)
