"""Whether a finished level is one that a declared input allows. Each message says why not."""

from collections.abc import Iterator
from itertools import pairwise

from editor.kit.inputs.bounds import amount_in, broken
from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import ANY_NUMBER, Entries, Heading, Places, Span
from editor.kit.inputs.writing import spelt
from editor.model.arrays import np
from editor.model.level import COPIES, EMPTY, HEADING, WALL, Cell, Level
from editor.model.messages import Message, msg


def unwritable(declared: Input, level: Level) -> Iterator[Message]:
    """Why the input would be that of another level."""
    fixed = declared.notation.implied
    for cell, symbol in declared.notation.implied_on(*level.shape).items():
        if level.has(cell, symbol):
            continue
        if {(0, 0), (-1, -1)} <= {place for places in fixed.values() for place in places}:
            yield msg("its boards run from top left to bottom right")
        else:
            yield msg("it has {piece} in a cell of its own choosing", piece=declared.tiles[symbol].name)
    for row, column in unspelt(declared, level):
        yield msg("its input cannot say what is in row {row}, column {column}", row=row + 1, column=column + 1)
    if declared.size not in (None, level.shape):
        yield from _of_size(declared, level)
    for part in declared.every(Entries):
        if part.length and len(level.entries(part.key)) != (count := amount_in(declared, level, part.length)):
            yield msg("its list “{name}” has {count} entries here", name=declared.lists[part.key].name, count=count)
    for heading in declared.every(Heading):
        if level.heading(level.find(heading.symbol)) not in heading.written.values():
            yield msg("its input has no word for the heading of {piece}", piece=declared.tiles[heading.symbol].name)


def unspelt(declared: Input, level: Level) -> Iterator[Cell]:
    """A cell of each kind that the input has no way to say."""
    if declared.is_plain and not level.layers and not level.symbols.translate(None, _known(declared)):
        return
    headed = [heading.symbol for heading in declared.every(Heading)]
    for kind in np.unique(level.packed).tolist():
        symbol = chr(kind & 0xFF)
        is_turned = kind >> HEADING & 0xFF and symbol not in headed
        is_shared = kind >> COPIES & 0xFF and symbol not in declared.listed
        if is_turned or is_shared or spelt(declared, kind) is None:
            row, column = np.argwhere(level.packed == kind)[0].tolist()
            yield row, column


def _known(declared: Input) -> bytes:
    return "".join((*declared.notation.symbols.values(), *declared.notation.implied)).encode()


def objections(declared: Input, level: Level) -> Iterator[Message]:
    yield from _of_size(declared, level)
    for key, values in declared.given.items():
        if level.rules[key] not in values:
            yield msg("its {key} are {least} to {most}", key=key, least=values[0], most=values[-1])
    counts = {part.symbol: (part.least, part.most) for part in declared.every(Places)}
    for symbol, (least, most) in {**counts, **(declared.grid.counts if declared.grid else {})}.items():
        if not least <= level.count(symbol) <= most:
            yield _how_many((least, most), declared.tiles[symbol].name)
    for part in declared.every(Entries):
        entries, name = level.entries(part.key), declared.lists[part.key].name
        if not (part.length or part.least <= len(entries) <= part.most):
            yield msg("its list “{name}” has {least} to {most} entries", name=name, least=part.least, most=part.most)
        if part.rising and any(int(one[0]) >= int(other[0]) for one, other in pairwise(entries)):
            yield msg("its list “{name}” rises from each entry to the next", name=name)
    yield from _of_cells(declared, level)
    yield from unwritable(declared, level)
    yield from broken(declared, level)


def _of_size(declared: Input, level: Level) -> Iterator[Message]:
    (least, most), (narrowest, widest) = declared.heights, declared.widths
    if declared.is_square and level.height != level.width:
        yield msg("its boards are square")
    if least <= level.height <= most and narrowest <= level.width <= widest:
        return
    if declared.heights == declared.widths:
        yield msg("its boards are {smallest} to {largest} cells a side", smallest=least, largest=most)
    else:
        sizes = {"least": least, "most": most, "narrowest": narrowest, "widest": widest}
        yield msg("its boards have {least} to {most} rows and {narrowest} to {widest} columns", **sizes)


def _of_cells(declared: Input, level: Level) -> Iterator[Message]:
    if (grid := declared.grid) is None:
        return
    if grid.rim:
        edge = level.rows[0] + level.rows[-1] + "".join(row[0] + row[-1] for row in level.rows)
        has_numbers = grid.numbers and (level.numbers[(0, -1), :].any() or level.numbers[:, (0, -1)].any())
        if edge.strip(grid.rim) or (grid.rim == EMPTY and has_numbers):
            named = msg("its boards have “{name}” cells all round", name=declared.tiles[grid.rim].name)
            yield msg("its boards have a wall all round") if grid.rim == WALL else named
    if grid.numbers:
        lowest, highest = grid.numbers
        spelt_otherwise = np.isin(level.grid, [ord(symbols[0]) for symbols in grid.symbols.values()])
        spelt_otherwise &= (level.grid != ord(EMPTY)) | (level.numbers == 0)
        if (((level.numbers < lowest) | (level.numbers > highest)) & ~spelt_otherwise).any():
            yield msg("its cells hold {least:,} to {most:,}", least=lowest, most=highest)


def _how_many(span: Span, name: Message) -> Message:
    least, most = span
    if most == 0:
        return msg("its boards have no “{name}” cells", name=name)
    if most >= ANY_NUMBER:
        return msg("its boards have at least {least} “{name}” cells", least=least, name=name)
    return msg("its boards have {least} to {most} “{name}” cells", least=least, most=most, name=name)
