"""The exact reader of a judge's input. It holds a board to the puzzle's limits, which may be wider than the judge's."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.kit.cell_words import read_cells
from editor.kit.inputs.bounds import name_and_step
from editor.kit.inputs.declared import Input, is_integer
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
from editor.kit.inputs.sources import Arguments, Lines, Words, miscounted
from editor.kit.puzzle import Puzzle
from editor.kit.settings import Rule
from editor.model.arrays import np
from editor.model.errors import LevelError, ragged_row
from editor.model.level import EMPTY, HEADING, HEADINGS, NUMBER, UNDER, WALL, Cell, Entry, Level
from editor.model.messages import Message, joined, msg, quoted


class ReadCase(NamedTuple):
    level: Level  # with the puzzle's default for each setting that the input does not give
    line: int
    last_line: int
    is_as_declared: bool  # and not with spaces between its cells where it has none, or the reverse


def read_cases(puzzle: Puzzle, declared: Input, source: Lines | Arguments) -> Iterator[ReadCase]:
    """Of the one input that the source starts with. What follows that is the caller's to judge."""
    if declared.cases is None or isinstance(source, Arguments):
        yield _CaseReader(puzzle, declared, source).read()
    elif (mark := declared.cases.ended_by) is None:
        first = source.values((1,), msg("the number of cases"))
        count = _whole(first, first.words[0], least=1)
        for done in range(count):
            if source.next is None:
                source.has_run_out = True
                raise miscounted(msg("cases"), count, done, first.line)
            yield _CaseReader(puzzle, declared, source).read()
    else:
        yield _CaseReader(puzzle, declared, source).read()
        while source.next and list(source.next.words) != mark.split():
            yield _CaseReader(puzzle, declared, source).read()
        if mark:
            source.take(msg("the line {mark}", mark=quoted(mark)))


def read_settings(puzzle: Puzzle, declared: Input, first: Words) -> dict[str, int]:
    """Those on an input's first line."""
    reader, line = _CaseReader(puzzle, declared, Lines([first])), declared.parts[0]
    reader.read_line(line.items if isinstance(line, Line) else ())
    return reader.rules


def _whole(place: Words, word: str, least: int | None = None) -> int:
    if not is_integer(word):
        raise place.error(msg("{value} is not a whole number.", value=quoted(word)))
    if least is not None and int(word) < least:
        raise place.error(msg("{value} should be at least {least}.", value=quoted(word), least=least))
    return int(word)


def _in_parts(lines: Iterable[Words], width: int) -> Iterator[Words]:
    for line in lines:
        if len(line.words) != width:
            raise line.error(ragged_row(len(line.words), width))
        yield from (line._replace(words=(word,)) for word in line.words)


class _CaseReader:
    def __init__(self, puzzle: Puzzle, declared: Input, source: Lines | Arguments) -> None:
        self._puzzle, self._declared, self._source = puzzle, declared, source
        self._line = source.next_line
        self._height: int | None = declared.size and declared.size[0]
        self._width: int | None = declared.size and declared.size[1]
        self.rules, self._counts, self._headings = dict[str, int](), dict[str, int](), dict[str, str]()
        self._lists: dict[str, list[Entry]] = {}
        self._places: dict[str, list[tuple[Cell, Words]]] = {}
        self._rows: list[tuple[list[int], Words]] = []  # packed cells
        self._is_as_declared = True

    def read(self) -> ReadCase:
        for part in self._declared.parts:
            match part:
                case Line(items):
                    self.read_line(items)
                case Grid():
                    is_sized = self._height is not None
                    self._grid(part)
                    self._source.has_board = is_sized and part is not self._declared.parts[-1]
                case Places(symbol):
                    wanted = msg("the cells of {piece}", piece=self._puzzle.tile(symbol).name)
                    for place in self._source.block(self._counts.get(symbol), wanted):
                        self._place(part, place, place.words)
                case Entries():
                    self._entries(part)
        return ReadCase(self._level(), self._line, self._source.line, self._is_as_declared)

    def read_line(self, items: Sequence[Item]) -> None:
        widths = [2 if isinstance(item, Position) else 1 for item in items]
        line = self._source.values(widths, joined(map(self._name, items), ", "))
        words = iter(line.words)
        for item, word in zip(items, words, strict=False):
            match item:
                case Rows() | Columns() | Side():
                    size = _whole(line, word, least=1)
                    self._height = self._height if isinstance(item, Columns) else size
                    self._width = self._width if isinstance(item, Rows) else size
                case Value(key):
                    self.rules[key] = self._puzzle.rule(key).check(_whole(line, word), line.line)
                case Count(of):
                    self._counts[of] = _whole(line, word, least=0)
                case Position():
                    self._place(item, line, (word, next(words)))
                case Heading(symbol, written):
                    if word not in written:
                        cause = msg("{value} is no heading. Use {all}.", value=quoted(word), all=", ".join(written))
                        raise line.error(cause)
                    self._headings[symbol] = written[word]
        self._puzzle.check_size(self._height or 1, self._width or 1, line.line)

    def _name(self, item: Item) -> Message:
        match item:
            case Rows():
                return msg("the number of rows")
            case Columns():
                return msg("the number of columns")
            case Side():
                return msg("the length of a side")
            case Value(key):
                return self._puzzle.rule(key).name
            case Count(of):
                counted = self._declared.lists.get(of) or self._puzzle.tile(of)
                return msg("the count of {name}", name=counted.name)
            case Position(symbol):
                return msg("the position of {piece}", piece=self._puzzle.tile(symbol).name)
            case Heading(symbol):
                return msg("the heading of {piece}", piece=self._puzzle.tile(symbol).name)

    def _place(self, part: Position | Places, place: Words, words: Sequence[str]) -> None:
        if len(words) != 2:
            raise place.error(msg("A position is two numbers, but this has {count}.", count=len(words)))
        row, column = [_whole(place, word) - part.origin for word in words][:: -1 if part.column_first else 1]
        self._places.setdefault(part.symbol, []).append(((row, column), place))

    def _entries(self, part: Entries) -> None:
        kind = self._puzzle.entry_list(part.key)
        count = self._amount(part.length) if part.length else self._counts.get(part.key)
        entries, width = self._lists.setdefault(part.key, []), len(kind.columns)
        places: Iterable[Words] = self._source.block(count, kind.name)
        if part.length == "cells":
            places = _in_parts(self._source.block(self._height, kind.name), self._width or 0)
        elif not part.spaced and count != 0:
            line = self._source.values((1,), kind.name)
            places = _in_parts([line._replace(words=line.words[0])], count or len(line.words[0]))
        elif part.one_line and count != 0 and isinstance(self._source, Lines):
            line = self._source.take(kind.name) if count is None else self._source.values((count * width,), kind.name)
            places = (line._replace(words=line.words[at : at + width]) for at in range(0, len(line.words), width))
        for place in places:
            numeric = [isinstance(column, Rule) for column in kind.columns] + [False] * len(place.words)
            values = [
                int(word) if is_number and is_integer(word) else word
                for word, is_number in zip(place.words, numeric, strict=False)
            ]
            try:
                entries.append(kind.check(values))
            except LevelError as error:
                raise place.error(error.cause) from None

    def _amount(self, amount: str) -> int:
        (name, step), height, width = name_and_step(amount), self._height or 0, self._width or 0
        sizes = {"rows": height, "columns": width, "cells": height * width}
        counts = {key: len(entries) for key, entries in self._lists.items()}
        return max(0, (sizes | counts | self.rules).get(name, 0) + step)

    def _grid(self, grid: Grid) -> None:
        symbols = {word.swapcase(): meant for word, meant in grid.symbols.items()} | {**grid.symbols}
        codes = {
            word: sum(ord(each) << shift for each, shift in zip(meant, (0, UNDER), strict=False))
            for word, meant in symbols.items()
        }
        is_function = self._declared.is_function
        is_spaced = self._declared.has_integer_cells if is_function else grid.spaced
        only = grid.sides[0] if grid.sides[0] == grid.sides[1] and not is_function else None
        for row in self._source.block(self._height or only, msg("the board")):
            if not self._rows and self._is_laid_out_otherwise(row.words, is_spaced=is_spaced):
                is_spaced, self._is_as_declared = not is_spaced, False
            words = row.words if is_spaced else " ".join(row.words)
            self._width = self._width or len(words)
            self._puzzle.check_size(len(self._rows) + 1, self._width, row.line)
            if len(words) != self._width:
                raise row.error(ragged_row(len(words), self._width))
            if (new := set(words) - codes.keys()) and self._declared.is_in_words and "" not in new:
                codes |= self._words(row, words)
            elif new:
                codes |= {
                    word: self._number(grid, row, word, column) << NUMBER | ord(EMPTY)
                    for column, word in enumerate(words)
                    if word in new
                }
            self._rows.append((list(map(codes.__getitem__, words)), row._replace(words=())))
        self._height = len(self._rows)

    def _words(self, row: Words, words: Sequence[str]) -> dict[str, int]:
        try:
            return dict(zip(words, read_cells(self._puzzle, [(row.line, words)])[0].tolist(), strict=True))
        except LevelError as error:
            raise row.error(error.cause) from None

    def _is_laid_out_otherwise(self, words: Sequence[str], *, is_spaced: bool) -> bool:
        return len(words) == 1 < len(words[0]) == self._width if is_spaced else len(words) > 1

    def _number(self, grid: Grid, row: Words, word: str, column: int) -> int:
        numbers = self._puzzle.numbers if grid.numbers else None
        if not word:
            raise row.error(msg("Cell {column} of this row has nothing in it.", column=column + 1))
        if numbers is None or not is_integer(word):
            allowed = [*grid.symbols, *([f"{numbers.lowest}…{numbers.highest}"] if numbers else ())]
            raise row.error(self._puzzle.stray_symbol(word, column, allowed, None).cause)
        if not numbers.lowest <= int(word) <= numbers.highest:
            raise row.error(self._puzzle.stray_number(int(word), column, None).cause)
        return int(word)

    def _level(self) -> Level:
        height, width, puzzle = self._height or 0, self._width or 0, self._puzzle
        puzzle.check_size(height, width, self._source.line)
        self._check_counts(height, width)
        level = puzzle.level((EMPTY * width,) * height).with_rules(self.rules)
        if self._rows:
            level = level.with_packed(np.array([cells for cells, _ in self._rows], np.int64))
        for key, entries in self._lists.items():
            level = level.with_entries(key, entries)
        for cell, symbol in self._declared.notation.implied_on(height, width).items():
            self._places.setdefault(symbol, []).append(
                (cell, self._rows[cell[0]][1] if self._rows else Words((), self._source.line))
            )
        # Ground first, for pieces to stand on.
        for symbol in sorted(self._places, key=lambda symbol: not puzzle.tile(symbol).is_ground):
            level = self._placed(level, symbol)
        for symbol, way in self._headings.items():
            level = level.with_packed(level.packed | level.mask(symbol) * (HEADINGS.index(way) << HEADING))
        return level

    def _check_counts(self, height: int, width: int) -> None:
        """A function may be given a size or a count after the list that it is of."""
        rows = (len(self._rows), len(self._rows[0][0])) if self._rows else (height, width)
        if self._declared.is_square and rows[0] != rows[1]:
            cause = msg("The board should be square, but has {height} rows of {width}.", height=rows[0], width=rows[1])
            raise LevelError(cause, self._line)
        counts = [(msg("rows"), height, rows[0]), (msg("columns"), width, rows[1])]
        for of, count in self._counts.items():
            counted = self._declared.lists.get(of) or self._puzzle.tile(of)
            in_grid = sum(chr(cell & 0xFF) == of for cells, _ in self._rows for cell in cells)
            counts.append((counted.name, count, len(self._lists.get(of) or self._places.get(of, ())) + in_grid))
        for what, count, length in counts:
            if count != length:
                raise miscounted(what, count, length, self._line)

    def _placed(self, level: Level, symbol: str) -> Level:
        tile, cells = self._puzzle.tile(symbol), set[Cell]()
        for cell, place in self._places[symbol]:
            if not level.holds(cell):
                words = {"piece": tile.name, "height": level.height, "width": level.width}
                raise place.error(msg("{piece} would be off the board of {height} rows and {width} columns.", **words))
            if cell in cells and not tile.shares:
                raise place.error(msg("This cell is given twice."))
            there = self._puzzle.tile(level.at(cell))
            if there.symbol != EMPTY and (tile.is_ground or there.symbol == WALL or not there.is_ground):
                raise place.error(
                    msg("{piece} cannot stand in the same cell as {other}.", piece=tile.name, other=there.name)
                )
            cells.add(cell)
        if tile.is_ground:
            return level.with_packed(np.where(level.mask_of(cells), level.packed & ~0xFF | ord(symbol), level.packed))
        return level.with_pieces(symbol, [cell for cell, _ in self._places[symbol]])
