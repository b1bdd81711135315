"""A declared input in words, with its limits: a sentence or two for each line, block or argument."""

from collections.abc import Iterator, Mapping

from editor.kit.inputs.bounds import name_and_step
from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import (
    ANY_NUMBER,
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
    Span,
    Value,
)
from editor.kit.inputs.variables import Variables
from editor.kit.settings import Choice, Rule
from editor.model.directions import NAMES
from editor.model.level import EMPTY, Cell
from editor.model.messages import Message, joined, msg, verbatim


def _range(span: Span) -> Message:
    least, most = span
    if least == most:
        return verbatim(f"{least:,}")
    if most == ANY_NUMBER or most >= 2**63 - 1:
        return msg("{least:,} or more", least=least)
    return msg("{low:,} to {high:,}", low=least, high=most)


def _limited(what: Message, limits: Message) -> Message:
    return msg("{what} ({limits})", what=what, limits=limits)


def _key(meanings: Mapping[str, Message]) -> Message:
    told = ((verbatim(f"`{word}`"), meaning)[: 1 if str(meaning) == word else 2] for word, meaning in meanings.items())
    return joined(map(joined, told), ", ")


def _place(part: Position | Places) -> Message:
    order = msg("column and row") if part.column_first else msg("row and column")
    return msg("{order}, counted from {origin}", order=order, origin=part.origin)


def _cell(cell: Cell) -> Message:
    corners = {
        (0, 0): msg("the top left cell"),
        (0, -1): msg("the top right cell"),
        (-1, 0): msg("the bottom left cell"),
        (-1, -1): msg("the bottom right cell"),
    }
    return corners.get(cell) or msg("cell {cell}, counted from 0", cell=str(cell))


class Wording:
    def __init__(self, declared: Input, names: Mapping[str, Message], numbers: Message | None) -> None:
        """`names` are those of the settings, and `numbers` what a cell's number is called."""
        self._declared, self._names, self._numbers = declared, names, numbers or msg("Number")

    def paragraphs(self) -> Iterator[Message]:
        declared, variables = self._declared, Variables(self._declared)
        if (cases := declared.cases) and cases.ended_by is None:
            yield msg("The first line has the number of cases. Each case is:")
        elif cases and cases.ended_by:
            yield msg("Cases follow one another, up to the line `{line}`. Each is:", line=cases.ended_by)
        elif cases:
            yield msg("Cases follow one another, up to the end of the input. Each is:")
        if declared.is_function:
            for each in declared.flat:
                yield joined((verbatim(f"• `{variables.name(each)}`:"), self._part(each)))
        for part in () if declared.is_function else declared.parts:
            if isinstance(part, Line):
                yield joined((verbatim("•"), msg("A line: {items}.", items=joined(map(self._part, part.items), "; "))))
            else:
                yield joined((verbatim("•"), self._part(part)))
        if promises := list(self._promises()):
            yield joined(promises)

    def _name(self, key: str) -> Message:
        return (self._declared.lists.get(key) or self._declared.tiles[key]).name

    def _amount(self, amount: str) -> Message:
        name, step = name_and_step(amount)
        sizes = {
            "rows": msg("the number of rows"),
            "columns": msg("the number of columns"),
            "cells": msg("the number of cells"),
        }
        if not name:
            return verbatim(str(step))
        base = sizes.get(name) or self._names.get(name) or self._part(Count(name))
        return joined((base, verbatim(f" {step:+}" * bool(step))), "")

    def _part(self, part: Item | Grid | Places | Entries) -> Message:
        is_list = self._declared.is_function
        match part:
            case Rows():
                return _limited(msg("the number of rows"), _range((part.least, part.most)))
            case Columns():
                return _limited(msg("the number of columns"), _range((part.least, part.most)))
            case Side():
                return _limited(msg("the side of the square board"), _range((part.least, part.most)))
            case Value(key, least, most):
                bound = [msg("at most {amount}", amount=self._amount(each)) for each in part.up_to.split(", ") if each]
                return _limited(self._names[key], joined((_range((least, most)), *bound), ", "))
            case Entries(key, length="cells"):
                cell = _column(self._declared.lists[key].columns[0])
                return msg("{name}, a table of the board's size. Cells: {cells}.", name=self._name(key), cells=cell)
            case Entries(key, least, most, spaced=False):
                letter = _column(self._declared.lists[key].columns[0])
                said = {"name": self._name(key), "count": _range((least, most)), "each": letter}
                return msg("{name}, one word of {count} characters. Each is: {each}.", **said)
            case Count(of):
                return msg("the count of {name}", name=self._name(of))
            case Position(symbol):
                return _limited(self._name(symbol), _place(part))
            case Heading(symbol, written):
                ways = _key({word: NAMES[way] for word, way in written.items()})
                return _limited(msg("the heading of {name}", name=self._name(symbol)), ways)
            case Places(symbol, least, most):
                said = {"name": self._name(symbol), "count": _range((least, most)), "each": _place(part)}
            case Entries(key, least, most):
                axes = {axis for pair in part.cells for axis in pair}
                told = (
                    msg("{order}, counted from {origin}", order=each.name, origin=part.origin)
                    if each.key in axes
                    else _column(each)
                    for each in self._declared.lists[key].columns
                )
                columns = joined(told, "; ")
                count = _range((least, most))
                if part.length:
                    count = joined((verbatim("("), self._amount(part.length), verbatim(")")), "")
                said = {"name": self._name(key), "count": count, "each": columns}
            case Grid():
                return self._grid(part)
        if is_list:
            words = msg("{name}, as a list of {count}. Each has: {each}.", **said)
        elif isinstance(part, Entries) and part.one_line:
            words = msg("{name}, {count} on one line. Each has: {each}.", **said)
        else:
            words = msg("{name}, in {count} lines. Each has: {each}.", **said)
        is_rising = isinstance(part, Entries) and part.rising
        return joined((words, *[msg("The first value rises from each to the next.")] * is_rising))

    def _grid(self, grid: Grid) -> Message:
        declared = self._declared
        if declared.is_function:
            layout = (
                msg("The board, as a list of rows of numbers.")
                if declared.has_integer_cells
                else msg("The board, as a list of strings, one a row.")
            )
        elif grid.spaced:
            layout = msg("The board, a line a row, with spaces between the cells.")
        else:
            layout = msg("The board, a line a row, with no spaces.")
        meanings = {
            word: joined(map(self._name, symbols), " + ")
            for word, symbols in grid.symbols.items()
            if grid.counts.get(symbols) != (0, 0)
        }
        bare = [word for word, meaning in meanings.items() if str(meaning) == word]  # they are their own names
        keys = [_key({word: meaning for word, meaning in meanings.items() if word not in bare})] * (
            len(bare) < len(meanings)
        )
        keys += [verbatim(f"`{' '.join(bare)}`")] * bool(bare)
        keys += [_limited(self._numbers, _range(grid.numbers))] if grid.numbers else []
        return joined((layout, msg("Cells: {cells}.", cells=joined(keys, ", "))))

    def _promises(self) -> Iterator[Message]:
        declared, grid = self._declared, self._declared.grid or Grid()
        if not any(map(declared.every, (Rows, Columns, Side))):
            yield msg(
                "The board has {rows} rows and {columns} columns.",
                rows=_range(declared.heights),
                columns=_range(declared.widths),
            )
            yield from [msg("It is square.")] * declared.is_square
        if grid.rim:
            yield msg(
                "Every cell of its rim is {name}.",
                name="`0`" if grid.numbers and grid.rim == EMPTY else self._name(grid.rim),
            )
        for symbol, cells in declared.notation.implied.items():
            yield msg(
                "{name} is not written: it is in {cells}.",
                name=self._name(symbol),
                cells=joined(map(_cell, cells), " + "),
            )
        tiles = [declared.tiles[each] for each in dict.fromkeys("".join(grid.symbols.values()))]
        for tile in tiles:
            if tile.within and tile.within[0][1] == tile.within[1][1] == 0:
                yield msg("{name} is in the first column.", name=tile.name)
        counts = {tile.symbol: (tile.cells, tile.cells) for tile in tiles if tile.single} | dict(grid.counts)
        if counted := [_limited(self._name(symbol), _range(span)) for symbol, span in counts.items() if span[1]]:
            yield msg("How many cells there are of each: {counts}.", counts=joined(counted, ", "))


def _column(column: Rule | Choice) -> Message:
    return _limited(
        column.name, _key(column.options) if isinstance(column, Choice) else _range((column.lowest, column.highest))
    )
