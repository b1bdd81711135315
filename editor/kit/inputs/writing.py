"""A level as a judge's input."""

import json
from collections.abc import Iterator, Sequence

from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import (
    Columns,
    Count,
    Entries,
    Grid,
    Heading,
    Item,
    Line,
    Places,
    Position,
    Rows,
    Side,
    Value,
)
from editor.model.arrays import np
from editor.model.level import EMPTY, HEADING, NUMBER, UNDER, Cell, Level

Tokens = Sequence[int | str]


def write(declared: Input, levels: Sequence[Level]) -> str:
    """Ending in a newline. Only an input with cases takes several levels."""
    if declared.is_function:
        (level,) = levels
        return ", ".join(json.dumps(each, separators=(",", ":")) for each in arguments(declared, level)) + "\n"
    lines = [line for level in levels for line in _lines(declared, level)]
    if (cases := declared.cases) and cases.ended_by is None:
        lines.insert(0, str(len(levels)))
    elif cases and cases.ended_by:
        lines.append(cases.ended_by)
    return "\n".join((*lines, ""))


def _lines(declared: Input, level: Level) -> Iterator[str]:
    for part in declared.parts:
        match part:
            case Line(items):
                yield _spaced([word for item in items for word in _words(declared, item, level)])
            case Grid(spaced=spaced):
                yield from map((" " * spaced).join, cells(declared, level))
            case Places():
                yield from (_spaced(_place(part, cell)) for cell in level.find_all(part.symbol))
            case Entries(key, length="cells"):
                yield from map(_spaced, _in_rows(level, key))
            case Entries(key, one_line=one_line, spaced=spaced):
                lines = list(map(_spaced, level.entries(key)))
                yield from [(" " * spaced).join(lines)] if one_line else lines


def _in_rows(level: Level, key: str) -> list[Tokens]:
    values = [entry[0] for entry in level.entries(key)]
    return [values[at : at + level.width] for at in range(0, len(values), level.width)]


def arguments(declared: Input, level: Level) -> Iterator[object]:
    for each, parameter in zip(declared.flat, declared.signature, strict=True):
        match each:
            case Grid():
                rows = cells(declared, level)
                yield [list(map(int, row)) if declared.has_integer_cells else "".join(row) for row in rows]
            case Places():
                yield [_place(each, cell) for cell in level.find_all(each.symbol)]
            case Entries(key, length="cells"):
                yield _in_rows(level, key)
            case Entries(key, spaced=False):
                yield "".join(map(_spaced, level.entries(key)))
            case Entries(key) if parameter.type == "string":
                yield list(map(_spaced, level.entries(key)))
            case Entries(key):
                yield [entry if parameter.depth == 2 else entry[0] for entry in level.entries(key)]
            case _:
                words = _words(declared, each, level)
                yield words if parameter.depth else int(words[0]) if parameter.type == "int" else words[0]


def _words(declared: Input, item: Item, level: Level) -> Tokens:
    match item:
        case Rows():
            return (level.height,)
        case Columns():
            return (level.width,)
        case Side():  # one number would pass a board that is not square off as another
            return level.shape[: 1 if level.height == level.width else 2]
        case Value(key):
            return (level.rules[key],)
        case Count(of):
            return (len(level.entries(of)) if of in declared.lists else level.count(of),)
        case Position(symbol):
            return _place(item, level.find(symbol))
        case Heading(symbol, written):
            heading = level.heading(level.find(symbol))
            return (next((word for word, way in written.items() if way == heading), heading),)


def _place(part: Position | Places, cell: Cell) -> Tokens:
    return [each + part.origin for each in cell[:: -1 if part.column_first else 1]]


def _spaced(words: Tokens) -> str:
    return " ".join(map(str, words))


def cells(declared: Input, level: Level) -> Sequence[Sequence[str]]:
    """Each cell as the grid spells it."""
    if declared.is_plain and not level.layers:
        return declared.notation.written(level)
    kinds, where = np.unique(level.packed & ~(0xFFFF << HEADING), return_inverse=True)
    words = [spelt(declared, kind) or _written_symbols(declared, kind)[0] for kind in kinds.tolist()]
    rows: list[list[str]] = np.array(words, object)[where.reshape(level.shape)].tolist()
    return rows


def _written_symbols(declared: Input, packed: int) -> str:
    """A cell's piece and ground, less those that the input gives apart from its grid."""
    apart = (*declared.listed, *declared.notation.implied, "\0")
    return "".join(each for each in (chr(packed & 0xFF), chr(packed >> UNDER & 0xFF)) if each not in apart) or EMPTY


def spelt(declared: Input, packed: int) -> str | None:
    """A cell's word; None if the input has no way to say all that is in it."""
    symbols, number, grid = _written_symbols(declared, packed), packed >> NUMBER, declared.grid
    if grid is None:
        return EMPTY if symbols == EMPTY and not number else None
    if grid.numbers and symbols == EMPTY and (number or EMPTY not in grid.symbols.values()):
        word = str(number)
        return word if word not in grid.symbols and (grid.spaced or len(word) == 1) else None
    return next((word for word, meant in grid.symbols.items() if meant == symbols), None)
