"""Filling a board of a given shape. Each board gets its own mix, since one fixed mix seldom shows anything rare."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, cycle, islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from editor.kit.boards.space import BoardSpace, JudgeSpace, holding
from editor.kit.inputs.parts import ANY_NUMBER, Entries
from editor.kit.patterns import clouds, noise
from editor.kit.settings import Choice
from editor.model.level import COPIES, EMPTY, HEADING, HEADINGS, NUMBER, WALL, Cell, Entry, Level, Packed

Field = NDArray[np.float64]  # from 0 to 1 in each cell


def any_value(least: int, most: int, rng: Random) -> int:
    """Small ones come most often: they are quick to run, and a large limit seldom binds on a small board."""
    choice, span = rng.random(), most - least + 1
    if choice < 0.95:
        return least + (rng.randrange(min(span, 3)) if choice < 0.5 else int((min(span, 100) + 1) ** rng.random()) - 1)
    return rng.choice((most, rng.randint(least, most)))


def _any_entry(space: JudgeSpace, key: str, rng: Random) -> Entry:
    return tuple(
        rng.choice(list(each.options)) if isinstance(each, Choice) else any_value(each.lowest, each.highest, rng)
        for each in space.input.lists[key].columns
    )


def any_entries(space: JudgeSpace, part: Entries, count: int, side: int, rng: Random) -> list[Entry]:
    """Often a short pattern over and over, at steps that fit the board: chance alone seldom keeps a run going."""
    entries, first = [_any_entry(space, part.key, rng) for _ in range(count)], space.input.lists[part.key].columns[0]
    period = rng.choice((0, 0, 0, 1, 1, 1, 2, 4))
    entries = list(islice(cycle(entries[:period]), count)) if period else entries
    if not part.rising or isinstance(first, Choice):
        return entries
    if period:
        steps = cycle([rng.randint(1, max(1, side - 1)) for _ in range(rng.randint(1, 2))])
        rising = (first.lowest - 1 + total for total in accumulate(islice(steps, count)))
        values = [value for value in rising if value <= first.highest]
    else:
        reach = min(first.highest - first.lowest + 1, count * rng.choice((1, 2, 2, 3, 5, 100)) + 3)
        values = sorted(rng.sample(range(first.lowest, first.lowest + reach), min(count, reach)))
    return [(value, *entry[1:]) for value, entry in zip(values, entries, strict=False)]


def with_any_settings(space: JudgeSpace, shape: Sequence[int], rng: Random) -> Level:
    """A blank with those and its lists."""
    level = space.blank.with_rules({key: any_value(each[0], each[-1], rng) for key, each in space.input.given.items()})
    for part in space.lists:
        long = rng.randint(part.least, min(part.most, part.least + 100))
        count = long if rng.random() < 0.4 else any_value(part.least, part.most, rng)
        level = level.with_entries(part.key, any_entries(space, part, count, min(shape), rng))
    return level


def with_a_setting_at_its_most(space: JudgeSpace, level: Level, rng: Random) -> Level:
    """Only one, since two are often the ends of a range. Its lists are full."""
    for key in rng.sample(list(space.input.given), min(1, len(space.input.given))):
        level = level.with_rules({key: space.input.given[key][-1]})
    full = {part.key: tuple(any_entries(space, part, part.most, min(level.shape), rng)) for part in space.lists}
    return replace(level, lists={**level.lists, **full})


def _any_field(shape: Cell, rng: Random) -> Field:
    return clouds(shape, rng.uniform(1.5, 4), rng) if rng.random() < 0.15 else noise(shape, rng)


def spread(field: Field, values: Sequence[int], shares: Sequence[float]) -> Packed:
    edges = np.cumsum(shares)
    cells: Packed = np.array(values, np.int64)[np.searchsorted(edges[:-1], field * edges[-1], "right")]
    return cells


def any_ground(space: JudgeSpace, kinds: str, shape: Cell, rng: Random) -> Packed:
    """Of a few of these kinds, so that like often meets like."""
    floors = kinds.replace(WALL, "") or WALL
    chosen = rng.sample(floors, min(len(floors), rng.choice((2, 2, 3, 3, 4, len(floors)))))
    shares = [rng.random() ** rng.choice((0.3, 1, 3)) + 0.01 for _ in chosen]
    walls = rng.uniform(0.03, 0.42) if rng.random() < 0.93 else rng.random()
    if WALL in kinds:
        chosen, shares = [*chosen, WALL], [*(share / sum(shares) * (1 - walls) for share in shares), walls]
    ground = spread(_any_field(shape, rng), list(map(ord, chosen)), shares)
    return ground | any_numbers(space, shape, rng) << NUMBER if space.numbers else ground


def any_numbers(space: JudgeSpace, shape: Cell, rng: Random) -> Packed:
    least, most = space.numbers or (0, 0)
    field, plainest, style = _any_field(shape, rng), min(max(0, least), most), rng.randrange(8)
    if style == 0:  # few values, so that there are ties
        return spread(field, [rng.randint(least, most) for _ in range(3)], [rng.random() for _ in range(3)])
    if style == 1:
        return spread(field, (least, most), (rng.random(), rng.random()))
    if style == 2:  # small ones
        least, most = max(least, plainest - 9), min(most, plainest + rng.choice((2, 5, 20)))
    if style == 7:  # the highest few
        least = max(least, most - rng.choice((1, 2, 5)))
    if style in (3, 4):  # a share of them is zero
        is_kept = field < rng.choice((0.1, 0.3, 0.6, 0.9))
        return np.where(is_kept, between(noise(shape, rng), least, most), plainest)
    return between(field, least + (style == 5 and least == 0 < most), most)


def between(field: Field, least: int, most: int) -> Packed:
    return least + (field * (most - least + 1)).astype(np.int64)


def any_count(space: JudgeSpace, symbol: str, cells: int, rng: Random) -> int:
    """Of a piece. Where the judge does not say, the example tells how crowded a board may be."""
    (least, most), example = space.count(symbol), space.puzzle.example
    reach = min(most, cells / len(space.many))
    if most < ANY_NUMBER and rng.random() < 0.3:
        return rng.randint(least, max(least, int(reach)))
    if isinstance(example, Level) and most > cells:
        reach = min(reach, max(3, 2 * cells * example.count(symbol) / example.size))
    return round(least + max(0, reach - least) * rng.random() ** 2)


def any_spot(space: BoardSpace, symbol: str, shape: Sequence[int], rng: Random) -> Cell:
    tile = space.puzzle.tile(symbol)
    room = tile.room(*shape) if tile.within and all(tile.room(*shape)) else map(space.inside, shape)
    row, column = (
        rng.choice((lines[0], lines[-1]) if rng.random() < 0.2 * space.is_telling else lines) for lines in room
    )
    return row, column


def stand(space: BoardSpace, packed: Packed, symbol: str, cell: Cell, rng: Random) -> bool:
    """Puts one piece down, if there is room."""
    tile, cells = space.puzzle.tile(symbol), [cell]
    if tile.cells == 2:
        rows, columns = tile.room(*packed.shape)
        others = [(r, c) for r, c in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)) if r in rows and c in columns]
        cells.append(rng.choice(others or [(-1, -1)]))
    if not all(r in space.inside(len(packed)) and c in space.inside(len(packed[0])) for r, c in cells):
        return False
    tops = [chr(packed[each] & 0xFF) for each in cells]
    if tops == [symbol] and tile.shares and symbol in space.input.listed:
        packed[cell] += (packed[cell] >> COPIES & 0xFF < 0xFF) << COPIES
        return True
    if not set(tops) <= set(space.grounds[:1] if tile.is_ground else space.grounds):
        return False
    heading = HEADINGS.index(rng.choice(space.headings[symbol])) if symbol in space.headings else 0
    for each in cells:
        packed[each] = space.standing(packed[each], symbol) | heading << HEADING
    return True


def stocked(space: BoardSpace, level: Level, packed: Packed, counts: dict[str, int], rng: Random) -> Level:
    """With the single pieces, so many of other symbols on random cells, and the input's counts kept."""
    packed = space.furnished(level, packed).packed if space.fixed else packed
    # Those that face some way, or have a part of the board to keep to, are put down one by one.
    fussy = [each for each in space.many if each in space.headings or space.puzzle.tile(each).within]
    singles = [each for each in space.singles if not holding(packed, each).any()]
    for symbol in (*singles, *(each for each in fussy for _ in range(counts.get(each, 0)))):
        any(stand(space, packed, symbol, any_spot(space, symbol, packed.shape, rng), rng) for _ in range(20))
    counts = {symbol: count for symbol, count in counts.items() if symbol not in fussy}
    inner = packed[1:-1, 1:-1] if space.inset else packed
    symbols = [each for each in space.grounds[1:] + space.many if each in counts or each in space.counts]
    order, taken = noise((1, inner.size * bool(symbols)), rng).argsort(None), 0
    order = order[holding(inner.flat[order], space.grounds)]
    for symbol in symbols:
        least, most = space.count(symbol)
        there = order[holding(inner.flat[order], symbol)]
        if len(there) > most:
            inner.flat[there[rng.randint(least, most) :]] = ord(space.grounds[0])
        count = max(0, least - len(there), min(counts.get(symbol, 0), most - len(there)))
        can_share = space.is_telling and space.puzzle.tile(symbol).shares and symbol in space.input.listed
        copies = rng.randrange(count) if can_share and count > 1 and rng.random() < 0.5 else 0
        cells, taken = order[taken : taken + count - copies], taken + count - copies
        inner.flat[cells] = space.standing(inner.flat[cells], symbol)
        for _ in range(copies if len(cells) else 0):
            cell = rng.choice(cells.tolist())
            inner.flat[cell] += (inner.flat[cell] >> COPIES & 0xFF < 0xFF) << COPIES
    return space.furnished(level, packed)


def usual_counts(space: JudgeSpace, cells: int, rng: Random) -> dict[str, int]:
    stock = space.puzzle.stock(cells, rng)
    return {symbol: stock.count(symbol) for symbol in space.many}


def any_board(space: JudgeSpace, shape: Cell, rng: Random) -> Level:
    example, cells, kinds = space.puzzle.example, shape[0] * shape[1], space.grounds
    if space.has_stock:
        counts = usual_counts(space, cells, rng)
    elif isinstance(example, Level) and rng.random() < 0.4:  # the numbers may matter, as of boxes and goals
        kinds = "".join(each for each in kinds if each in (kinds[0], WALL))
        scale = min(1, 1.5 * cells / example.size)
        others = (symbol for symbol in space.grounds + space.many if symbol not in (EMPTY, *kinds))
        counts = {symbol: int(np.ceil(example.count(symbol) * scale)) for symbol in others}
    else:
        counts = {symbol: any_count(space, symbol, cells, rng) for symbol in space.many}
    return stocked(space, with_any_settings(space, shape, rng), any_ground(space, kinds, shape, rng), counts, rng)
