"""Random, edge and large boards that a judge could pose, also where its own test refuses most that are made blindly.

A refused board is mended: a legal one of its shape takes on as much of it as stays legal. That legal one is the
example, or a small board that chance has given, stretched to the shape.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import islice, product
from math import prod
from random import Random

import numpy as np

from editor.kit.boards import filling
from editor.kit.boards.changing import moved
from editor.kit.boards.space import JudgeSpace, holding
from editor.kit.inputs.bounds import within_bounds
from editor.kit.patterns import noise
from editor.model.level import NUMBER, WALL, Cell, Level, Mask, Packed

# Between these and the largest. The second is about the most on which an interpreted program can be called slow.
_MEDIUM_SIDE, _CROWDED_SIDE = 120, 540
_ROOMY_SIDE = 12  # from here on, a row and a column written side by side can be read in two ways
_TRIED_SIDE, _TRIED_SEEDS = 16, 32
_CROWDS = (0.5, 0.01, 0.95)  # the shares of cells that hold pieces there
_SHARES = (0, 0.5, 1)
_MOST_FILLS = 3
_SURVEYED, _MOST_SEEDS = 2000, 8
_MENDING_STEPS = 40

Maker = Callable[[Cell, Random], Level]  # from the same random numbers, it makes alike boards in every shape


class BoardMaker:
    def __init__(self, space: JudgeSpace, length: Callable[[Level], int] | None) -> None:
        """`length` solves a board, where a longer answer means more work."""
        self._space, self._length = space, length
        self._legal_one = lru_cache(maxsize=256)(self._find_legal_one)
        # What a plain board can be full of: each ground, and at the ends of the numbers' range.
        self._fills = [ord(each) for each in space.grounds[:_MOST_FILLS]]
        if space.numbers:
            self._fills[:1] = [self._fills[0] | number << NUMBER for number in dict.fromkeys(space.numbers)]

    def random_board(self, rng: Random) -> Level:
        shape = self._any_shape(rng)
        return self._legal(partial(filling.any_board, self._space, shape, rng), rng)

    def roomy_board(self, rng: Random, side: int) -> Level:
        """Large enough for long runs and high counts, and still quick."""
        space = self._space
        sides = (rng.randint(min(_ROOMY_SIDE, (most + 1) // 2), most) for most in space.shape(side, side))
        return self._legal(partial(filling.any_board, space, space.shape(*sides), rng), rng)

    def edge_cases(self) -> Iterator[Level]:
        """The smallest and the thinnest, full of one thing; then open ones that a careless search is slow on."""
        space, rng = self._space, Random(0)
        plain = [(shape, fill) for shape in space.shapes(0, 1, 4) for fill in self._fills]
        plain += [(space.shape(side, side), self._fills[0]) for side in (10, 24)]
        for shape, fill in dict.fromkeys(plain):
            yield from space.at_both_ends(self._legal(partial(self._stocked, np.full(shape, fill), rng), rng))
        for shape in () if space.input.is_square else (space.shape(1, _MEDIUM_SIDE), space.shape(_MEDIUM_SIDE, 1)):
            yield self._legal(partial(self._stocked, self._scattered(shape, rng), rng), rng)
        if isinstance(example := space.puzzle.example, Level):
            yield space.adopted(example)

    def large_boards(self) -> Iterator[Level]:
        space, rng = self._space, Random(0)
        medium, crowded, largest = (space.shape(side, side) for side in (_MEDIUM_SIDE, _CROWDED_SIDE, 10**6))
        for shape in dict.fromkeys((medium, crowded, largest)):
            makers = self._large_makers(shape, rng, is_brief=shape != medium) if shape in (medium, largest) else []
            if shape == crowded and not space.has_stock and len(space.grounds.replace(WALL, "") + space.many) > 1:
                makers += (partial(self._crowded, shape, share, rng) for share in _CROWDS[: 1 + 2 * bool(space.many)])
            if shape == largest and space.many and all(space.count(each)[1] < prod(shape) for each in space.many):
                makers += (
                    partial(self._fullest, shape, share, rng) for share in _SHARES[: 1 + 2 * bool(space.input.given)]
                )
            yield from (self._legal(make, rng) for make in makers)
            if shape in (medium, largest) and self._longest:
                yield self._legal(partial(self._made, *self._longest, shape), rng)

    @cached_property
    def _longest(self) -> tuple[Maker, int] | None:
        """The maker and the seed that give the longest answer. That depends on the rules, so they are tried small."""
        space, length, merits = self._space, self._length, dict[tuple[Maker, int], int]()
        shape = space.shape(_TRIED_SIDE, _TRIED_SIDE)
        makers: list[Maker] = [*[self._winding] * (len(self._fills) > 1), partial(filling.any_board, space)]
        for each in product(makers, range(_TRIED_SEEDS)):
            if length and space.holds(level := self._made(*each, shape)) and (best := length(level)):
                merits[each] = best * (20 + sum(symbol.encode() in level.symbols for symbol in space.many))
        return max(merits, key=merits.__getitem__, default=None)

    def _made(self, maker: Maker, seed: int, shape: Cell) -> Level:
        return maker(shape, Random(seed))

    def _winding(self, shape: Cell, rng: Random) -> Level:
        """It may have a rim with one gap, at the far end. Its pieces stand at either end."""
        space = self._space
        floor = rng.choice([fill for fill in self._fills if fill != ord(WALL)])
        barrier = ord(WALL) if WALL in space.grounds else rng.choice([each for each in self._fills if each != floor])
        rim = int(min(shape) > 2 and (space.inset or rng.random() < 0.5))
        barriers = np.pad(
            _hairpins((shape[0] - 2 * rim, shape[1] - 2 * rim), rng.choice((1, 1, 2))), rim, constant_values=True
        )
        barriers[-1, -1 - rim] = False
        ground = np.where(barriers, barrier, floor)
        sources = [each for each in space.grounds[:_MOST_FILLS] if ord(each) not in (floor & 0xFF, barrier & 0xFF)]
        symbols = [*space.singles, *(each for each in (*space.many, *sources) if rng.random() < 0.7)]
        columns = range(rim, shape[1] - rim)
        ends = product([rim], columns), product([shape[0] - 1 - rim], reversed(columns))
        for symbol in rng.sample(symbols, len(symbols)):
            any(filling.stand(space, ground, symbol, cell, rng) for cell in rng.choice(ends))
        blank = filling.with_any_settings(space, shape, rng).with_rules(space.blank.rules)
        return filling.stocked(space, blank, ground, {}, rng)

    def _large_makers(self, shape: Cell, rng: Random, is_brief: bool) -> list[Callable[[], Level]]:
        """`is_brief` is for a size at which each board takes seconds: there are fewer, and one has high settings."""
        space, floors = self._space, [fill for fill in self._fills if fill != ord(WALL)]
        grounds = [np.full(shape, fill) for fill in floors[-1 if space.numbers else 0 :]]
        if len(self._fills) > 1 and not (is_brief or space.singles or space.fixed):
            barrier = ord(WALL) if WALL in space.grounds else None
            for floor in floors[:1] if space.numbers else floors:
                other = barrier or next(fill for fill in self._fills if fill != floor)
                grounds.append(np.where(_hairpins(shape, 1), other, floor))

        def heaviest() -> Level:
            return filling.with_a_setting_at_its_most(space, self._stocked(self._scattered(shape, rng), rng), rng)

        def plain(ground: Packed) -> Level:
            level = self._stocked(ground, rng, lone=True)
            return level.with_rules(space.blank.rules) if is_brief else level

        return [heaviest, *(partial(plain, ground) for ground in grounds)]

    def _scattered(self, shape: Cell, rng: Random, kinds: str = "") -> Packed:
        """Evenly, but for a fifth of walls."""
        kinds = kinds or self._space.grounds
        shares = [max(1, len(kinds) - 1) / 4 if each == WALL else 1 for each in kinds]
        ground = filling.spread(noise(shape, rng), list(kinds.encode()), shares)
        numbers = self._space.numbers
        return ground | filling.between(noise(shape, rng), *numbers) << NUMBER if numbers else ground

    def _stocked(self, ground: Packed, rng: Random, lone: bool = False) -> Level:
        """`lone` adds one cell of each ground that is missing, as a source to spread from."""
        space, ground = self._space, ground.copy()
        counts = filling.usual_counts(space, ground.size, rng)
        if not space.has_stock:
            counts = {symbol: count or 1 for symbol, count in counts.items()}
            missing = [each for each in space.grounds[:_MOST_FILLS] if each != WALL and not holding(ground, each).any()]
            for place, symbol in enumerate(missing if lone else ()):
                ground[space.inset % len(ground), (space.inset + place) % len(ground[0])] = ord(symbol)
        return filling.stocked(space, filling.with_any_settings(space, ground.shape, rng), ground, counts, rng)

    def _crowded(self, shape: Cell, share: float, rng: Random) -> Level:
        space = self._space
        ground = self._scattered(shape, rng, space.grounds.replace(WALL, "")[:_MOST_FILLS])
        counts = {symbol: int(ground.size * share / len(space.many)) for symbol in space.many}
        return filling.stocked(space, filling.with_any_settings(space, shape, rng), ground, counts, rng)

    def _fullest(self, shape: Cell, share: float, rng: Random) -> Level:
        """With the most of each piece, and settings this far through their range: a search may be longest halfway."""
        space = self._space
        rules = {key: values[round(share * (len(values) - 1))] for key, values in space.input.given.items()}
        blank = filling.with_any_settings(space, shape, rng).with_rules(rules)
        counts = {symbol: space.count(symbol)[1] for symbol in space.many}
        return filling.stocked(space, blank, self._scattered(shape, rng), counts, rng)

    def _any_shape(self, rng: Random) -> Cell:
        reach, declared = rng.choice((2, 3, 4, 4, 6, 6, 9, 9 + 6 * (rng.random() < 0.3))), self._space.input
        height, width = (
            max(rng.randint(least, min(most, least + reach)) for _ in range(2))
            for least, most in (declared.heights, declared.widths)
        )
        return self._space.shape(height, width)

    def _legal(self, make: Callable[[], Level], rng: Random) -> Level:
        """Or a refused one, if no legal board of its shape is found."""
        for tries in range(1, 6):
            if self._space.holds(level := within_bounds(self._space.input, make())):
                return level
            if tries * level.size > 10_000:
                break
        legal = self._legal_one(level.shape)
        return level if legal is None else self._mended(level, legal, rng)

    def _mended(self, wanted: Level, level: Level, rng: Random) -> Level:
        space = self._space

        def taking(other: Level) -> bool:
            nonlocal level
            level = other if (is_legal := space.holds(other)) else level
            return is_legal

        for _ in range(8 if space.singles else 0):
            taking(moved(space, level, rng))
        # Single pieces stay where they are. The other cells are taken all at once, or failing that in halves.
        cells = wanted.packed
        singles = holding(cells, space.singles)
        cells[singles] = space.lifted(cells[singles])
        stretches = deque([np.flatnonzero((cells != level.packed) & ~holding(level.packed, space.singles))])
        for _ in range(_MENDING_STEPS if level.size < 100_000 else _MENDING_STEPS // 4):
            if stretches:
                stretch, packed = stretches.popleft(), level.packed
                packed.flat[stretch] = cells.flat[stretch]
                if not taking(space.furnished(level, packed)) and len(stretch) > 1:
                    stretches += rng.sample(np.array_split(stretch, 2), 2)
        if not taking(level.with_rules(wanted.rules)):
            for key in space.input.given:
                taking(level.with_rules({key: wanted.rules[key]}))
        for part in space.lists:
            taking(level.with_entries(part.key, wanted.entries(part.key)))
        return level

    @cached_property
    def _seeds(self) -> list[Level]:
        space, rng, example = self._space, Random(0), self._space.puzzle.example
        known = [space.adopted(example)] if isinstance(example, Level) else []
        survey = (filling.any_board(space, self._any_shape(rng), rng) for _ in range(_SURVEYED))
        return [*filter(space.holds, known), *islice(filter(space.holds, survey), _MOST_SEEDS)]

    def _find_legal_one(self, shape: Cell) -> Level | None:
        """The same for a shape whenever it is asked for, so that a seed repeats."""
        rng = Random(str(shape))

        def lines(side: int, wanted: int) -> list[int]:
            if wanted <= side:
                return sorted(rng.sample(range(side), wanted))
            return sorted([*range(side), *[rng.choice((0, side - 1, rng.randrange(side)))] * (wanted - side)])

        for _ in range(min(60, 6 + 10**6 // (shape[0] * shape[1])) if self._seeds else 0):
            seed = rng.choice(self._seeds)
            if self._space.holds(level := self._space.picked(seed, *map(lines, seed.shape, shape))):
                return level
        return None


def _hairpins(shape: Cell, lane: int) -> Mask:
    """The barriers of the longest way: to and fro along lanes of this width."""
    barriers, step = np.zeros(shape, np.bool_), 2 * (lane + 1)
    barriers[lane : -lane - 1 : step, :-lane] = barriers[2 * lane + 1 : -lane - 1 : step, lane:] = True
    return barriers
