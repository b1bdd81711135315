"""The limits that one part of an input sets another: why a level breaks them, and the nearest that does not."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import Amount, Entries, Ground, Places, Position, Value
from editor.kit.settings import Choice, Rule
from editor.model.level import EMPTY, NUMBER, UNDER, Cell, Entry, Level
from editor.model.messages import Message, msg

SIZES = ("rows", "columns", "cells")


def name_and_step(amount: Amount) -> tuple[str, int]:
    if amount.isdecimal():
        return "", int(amount)
    found = re.fullmatch(r"(.+?) *([-+]) *([0-9]{1,9})", amount)
    return (found[1], int(found[2] + found[3])) if found else (amount, 0)


def amount_in(declared: Input, level: Level, amount: Amount) -> int:
    if ", " in amount:
        return min(amount_in(declared, level, each) for each in amount.split(", "))
    name, step = name_and_step(amount)
    if name in level.rules or not name:
        return level.rules.get(name, 0) + step
    if name in declared.lists:
        return len(level.entries(name)) + step
    return ((*level.shape, level.size)[SIZES.index(name)] if name in SIZES else level.count(name)) + step


def ground_at(declared: Input, level: Level, cell: Cell) -> str | int:
    """What the grid has there: a symbol, or a number."""
    symbol = level.under(cell) if level.at(cell) in declared.listed else level.at(cell)
    return level.number(cell) if symbol == EMPTY and declared.grid and declared.grid.numbers else symbol


def cells_of(declared: Input, part: Entries, entry: Entry) -> list[Cell]:
    keys = [column.key for column in declared.lists[part.key].columns]
    return [
        (int(entry[keys.index(row)]) - part.origin, int(entry[keys.index(column)]) - part.origin)
        for row, column in part.cells
    ]


def broken(declared: Input, level: Level) -> Iterator[Message]:
    if not declared.is_bound or (kept := within_bounds(declared, level)) == level:
        return
    for value in declared.every(Value):
        if kept.rules[value.key] != level.rules[value.key]:
            yield msg("its {key} is at most {amount}", key=value.key, amount=value.up_to)
    for part in declared.every(Entries):
        name, entries, others = declared.lists[part.key].name, level.entries(part.key), kept.entries(part.key)
        for number, entry in enumerate(entries, 1):
            if others[number - 1 : number] != (entry,):
                yield msg("entry {number} of its list “{name}” breaks a limit", number=number, name=name)
    if declared.grid and declared.grid.up_to and level.numbers.max() > amount_in(declared, level, declared.grid.up_to):
        yield msg("its cells hold at most {amount}", amount=declared.grid.up_to)
    if (kept.rows, kept.layers) != (level.rows, level.layers):
        yield msg("a piece stands on a kind of cell where it has none")


def within_bounds(declared: Input, level: Level) -> Level:
    """The level itself, if it keeps them. The same level always gives the same one."""
    if not declared.is_bound:
        return level
    for part in declared.flat:
        if isinstance(part, Position | Places) and part.on:
            level = _grounded(declared, level, part.symbol, part.on)
    level = _with_values_lowered(declared, level)
    if declared.grid and declared.grid.up_to:
        level = level.with_numbers(
            level.numbers.clip(None, min(2**31 - 1, amount_in(declared, level, declared.grid.up_to)))
        )
    for part in declared.every(Entries):
        level = level.with_entries(part.key, _entries(declared, level, part))
    return _with_values_lowered(declared, level)


def with_lists_following(declared: Input, level: Level, rows: Sequence[int], columns: Sequence[int]) -> Level:
    """For a board that is about to be made of these lines: entries move with their cells, or go with them."""
    for part in declared.every(Entries) if declared.is_bound else ():
        entries, keys = level.entries(part.key), [column.key for column in declared.lists[part.key].columns]
        if part.length == "cells" and len(entries) == level.size:
            entries = tuple(entries[row * level.width + column] for row in rows for column in columns)
        for key, lines in (each for pair in part.cells for each in zip(pair, (rows, columns), strict=True)):
            at, moved = keys.index(key), {old + part.origin: new + part.origin for new, old in enumerate(lines)}
            entries = tuple(
                (*each[:at], moved[int(each[at])], *each[at + 1 :]) for each in entries if each[at] in moved
            )
        level = level.with_entries(part.key, entries)
    return level


def _grounded(declared: Input, level: Level, symbol: str, on: Ground) -> Level:
    for cell in level.find_all(symbol):
        if ground_at(declared, level, cell) not in on:
            packed = level.packed
            under = on[0] << NUMBER if isinstance(on[0], int) else (on[0] != EMPTY) * ord(on[0]) << UNDER
            packed[cell] = packed[cell] & 0xFFFF00FF | under
            level = level.with_packed(packed)
    return level


def _with_values_lowered(declared: Input, level: Level) -> Level:
    for value in declared.every(Value):
        if value.up_to and level.rules[value.key] > (most := amount_in(declared, level, value.up_to)):
            level = level.with_rules({value.key: most})
    return level


def _entries(declared: Input, level: Level, part: Entries) -> list[Entry]:
    """What breaks a limit gives way to a random choice that does not. If there is none, the entry goes."""
    columns, entries = declared.lists[part.key].columns, list(level.entries(part.key))
    keys, rng = [column.key for column in columns], Random(len(entries))
    if part.up_to:
        del entries[max(0, amount_in(declared, level, part.up_to)) :]
    choices = [allowed_in(declared, level, part, column) for column in columns]
    if part.length:
        count = max(0, amount_in(declared, level, part.length)) * all(choices)
        entries = [*entries[:count], *(tuple(map(rng.choice, choices)) for _ in range(count - len(entries)))]
    used: dict[str, set[int | str]] = {key: set() for key in part.distinct}
    taken = set() if part.shares else set(level.find_all(declared.listed))

    def is_free(cell: Cell, is_first: bool) -> bool:
        is_fit = level.holds(cell) and (not part.on or ground_at(declared, level, cell) in part.on)
        return is_fit and not (is_first and cell in taken)

    def mended(entry: Entry) -> Entry | None:
        values = dict(zip(keys, entry, strict=True))
        for key, allowed in zip(keys, choices, strict=True):
            if values[key] not in allowed or values[key] in used.get(key, ()):
                start = rng.randrange(len(allowed) or 1)
                others = (each for each in chain(allowed[start:], allowed[:start]) if each not in used.get(key, ()))
                if (other := next(others, None)) is None:
                    return None
                values[key] = other
        for pair, cell in zip(part.cells, cells_of(declared, part, tuple(values.values())), strict=True):
            if not is_free(cell, is_first := pair is part.cells[0]):
                start = rng.randrange(level.size)
                spots = (divmod((start + step) % level.size, level.width) for step in range(level.size))
                if (spot := next((each for each in spots if is_free(each, is_first)), None)) is None:
                    return None
                values |= {key: index + part.origin for key, index in zip(pair, spot, strict=True)}
        for key, met in used.items():
            met.add(values[key])
        taken.update(() if part.shares else cells_of(declared, part, tuple(values.values()))[:1])
        return tuple(values.values())

    return list(filter(None, map(mended, entries)))


def allowed_in(declared: Input, level: Level, part: Entries, column: Rule | Choice) -> Sequence[int | str]:
    if isinstance(column, Choice):
        return list(column.options)
    for pair in part.cells:
        if column.key in pair:
            return range(part.origin, part.origin + level.shape[pair.index(column.key)])
    bounds = (amount_in(declared, level, each.up_to) for each in part.limits if each.key == column.key and each.up_to)
    return range(column.lowest, min((column.highest, 2**62, *bounds)) + 1)
