"""The exact reader of a judge's input. It holds a board to the puzzle's limits, which may be wider than the judge's."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.kit.inputs.declared import is_integer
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
from editor.kit.inputs.sources import Arguments, Lines, Words
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.settings import Rule
from editor.model.arrays import np
from editor.model.errors import LevelError
from editor.model.level import EMPTY, HEADINGS, NUMBER, UNDER, WALL, Cell, Entry, Level
from editor.model.messages import Message, joined, msg, plural, quoted, verbatim

MOST_CASES = 10_000


class ReadCase(NamedTuple):
    level: Level
    line: int
    last_line: int


class ReadInput(NamedTuple):
    cases: list[ReadCase]
    end: int  # the offset in the text after it


def read_input(puzzle: Puzzle, judge: Judge, text: str, offset: int = 0, line: int = 1) -> ReadInput:
    """The one input that starts at this offset, which is on this line. What follows it is the caller's to judge."""
    if (several := judge.input.cases) is None:
        return read_case(puzzle, judge, text, offset, line)
    lines, cases, count = Lines(text, offset, line), list[ReadCase](), None
    if several.ended_by is None:
        first = lines.values((1,), msg("the number of cases"))
        count = _whole(first, first.words[0], least=1)
    while len(cases) != count:
        if several.ended_by is not None and lines.peek() in (None, several.ended_by.split()) and cases:
            if lines.peek():
                lines.take(verbatim(several.ended_by))
            break
        if max(len(cases) + 1, count or 0) > MOST_CASES:
            raise LevelError(msg("An input may hold at most {most:,} cases.", most=MOST_CASES), lines.line)
        cases.append(_CaseReader(puzzle, judge, lines).read())
    return ReadInput(cases, lines.offset)


def read_case(puzzle: Puzzle, judge: Judge, text: str, offset: int = 0, line: int = 1) -> ReadInput:
    """One board, without what counts or ends a judge's cases."""
    declared = judge.input
    source = Arguments(text, offset, line, declared.signature) if declared.is_function else Lines(text, offset, line)
    return ReadInput([_CaseReader(puzzle, judge, source).read()], source.offset)


def _whole(place: Words, word: str, least: int | None = None) -> int:
    if not is_integer(word):
        raise place.error(msg("{value} is not a whole number.", value=quoted(word)))
    if least is not None and int(word) < least:
        raise place.error(msg("{value} should be at least {least}.", value=quoted(word), least=least))
    return int(word)


class _CaseReader:
    def __init__(self, puzzle: Puzzle, judge: Judge, source: Lines | Arguments) -> None:
        self._puzzle, self._judge, self._source = puzzle, judge, source
        self._height: int | None = None
        self._width: int | None = None
        self._rules, self._counts, self._headings = dict(judge.rules), dict[str, int](), dict[str, str]()
        self._lists: dict[str, list[Entry]] = {}
        self._places: dict[str, list[tuple[Cell, Words]]] = {}
        self._rows: list[tuple[list[int], Words]] = []  # packed cells
        self._lines: list[int] = []

    def read(self) -> ReadCase:
        for part in self._judge.input.parts:
            match part:
                case Line(items):
                    self._line(items)
                case Grid():
                    self._grid(part)
                case Places(symbol):
                    wanted = msg("the cells of {piece}", piece=self._puzzle.tile(symbol).name)
                    for place in self._source.block(self._counts.get(symbol), wanted):
                        self._place(part, place, place.words)
                case Entries(key):
                    self._entries(key)
        return ReadCase(self._level(), min(self._lines, default=self._source.line), self._source.line)

    def _line(self, items: Sequence[Item]) -> None:
        widths = [2 if isinstance(item, Position) else 1 for item in items]
        line = self._source.values(widths, joined(map(self._name, items), ", "))
        self._lines.append(line.line)
        words = iter(line.words)
        for item, word in zip(items, words, strict=False):
            match item:
                case Rows() | Columns() | Side():
                    size = _whole(line, word, least=1)
                    self._height = self._height if isinstance(item, Columns) else size
                    self._width = self._width if isinstance(item, Rows) else size
                case Value(key):
                    self._rules[key] = self._puzzle.rule(key).check(_whole(line, word), line.line)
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
                counted = self._judge.input.lists.get(of) or self._puzzle.tile(of)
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

    def _entries(self, key: str) -> None:
        kind, entries = self._puzzle.entry_list(key), self._lists.setdefault(key, [])
        for place in self._source.block(self._counts.get(key), kind.name):
            numeric = [isinstance(column, Rule) for column in kind.columns] + [False] * len(place.words)
            values = [
                int(word) if is_number and is_integer(word) else word
                for word, is_number in zip(place.words, numeric, strict=False)
            ]
            try:
                entries.append(kind.check(values))
            except LevelError as error:
                raise place.error(error.cause) from None

    def _grid(self, grid: Grid) -> None:
        codes = {
            word: sum(ord(each) << shift for each, shift in zip(meant, (0, UNDER), strict=False))
            for word, meant in grid.symbols.items()
        }
        is_spaced = self._judge.input.has_integer_cells if self._judge.function else grid.spaced
        only = grid.sides[0] if grid.sides[0] == grid.sides[1] and not self._judge.function else None
        for row in self._source.block(self._height or only, msg("the board")):
            words = row.words if is_spaced or len(row.words) != 1 else row.words[0]
            self._lines.append(row.line)
            self._width = self._width or len(words)
            self._puzzle.check_size(len(self._rows) + 1, self._width, row.line)
            if len(words) != self._width:
                cause = plural(
                    "This row has {n} cell, but the board's rows have {width}.",
                    "This row has {n} cells, but the board's rows have {width}.",
                    len(words),
                    width=self._width,
                )
                raise row.error(cause)
            for word in sorted(set(words) - codes.keys(), key=words.index):
                codes[word] = self._number(grid, row, word, words) << NUMBER | ord(EMPTY)
            self._rows.append((list(map(codes.__getitem__, words)), row._replace(words=())))
        self._height = len(self._rows)

    def _number(self, grid: Grid, row: Words, word: str, words: Sequence[str]) -> int:
        numbers = self._puzzle.numbers if grid.numbers else None
        if numbers and is_integer(word) and numbers.lowest <= int(word) <= numbers.highest:
            return int(word)
        if numbers and is_integer(word):
            raise row.error(self._puzzle.stray_number(int(word), words.index(word), None).cause)
        allowed = [*grid.symbols, *([f"{numbers.lowest}…{numbers.highest}"] if numbers else ())]
        raise row.error(self._puzzle.stray_symbol(word, words.index(word), allowed, None).cause)

    def _level(self) -> Level:
        height, width, puzzle = self._height or 0, self._width or 0, self._puzzle
        puzzle.check_size(height, width, self._source.line)
        if self._judge.input.is_square and height != width:
            cause = msg("The board should be square, but has {height} rows of {width}.", height=height, width=width)
            raise LevelError(cause, self._lines[0])
        level = puzzle.level((EMPTY * width,) * height).with_rules(self._rules)
        if self._rows:
            level = level.with_packed(np.array([cells for cells, _ in self._rows], np.int64))
        for key, entries in self._lists.items():
            level = level.with_entries(key, entries)
        for cell, symbol in self._judge.notation.implied_on(height, width).items():
            row = self._rows[cell[0]][1] if self._rows else Words((), self._source.line)
            self._places.setdefault(symbol, []).append((cell, row))
        # Ground first, for pieces to stand on.
        for symbol in sorted(self._places, key=lambda symbol: not puzzle.tile(symbol).is_ground):
            level = self._placed(level, symbol)
        return level

    def _placed(self, level: Level, symbol: str) -> Level:
        tile, cells = self._puzzle.tile(symbol), dict[Cell, None]()
        for cell, place in self._places[symbol]:
            if not level.holds(cell):
                words = {"piece": tile.name, "height": level.height, "width": level.width}
                raise place.error(msg("{piece} would be off the board of {height} rows and {width} columns.", **words))
            there = tile if cell in cells and not tile.shares else self._puzzle.tile(level.at(cell))
            if there.symbol == WALL != symbol or not there.is_ground:
                raise place.error(
                    msg("{piece} cannot stand in the same cell as {other}.", piece=tile.name, other=there.name)
                )
            cells[cell] = None
        if tile.is_ground:
            return level.with_cells(dict.fromkeys(cells, symbol))
        every = [cell for cell, _ in self._places[symbol]]
        return level.with_pieces(symbol, every, self._headings.get(symbol, HEADINGS[0]))
