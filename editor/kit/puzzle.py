"""What a puzzle is to the rest of the program. Palette, rules form, reader and menus are all built from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from editor.engine.jobs import Anytime
from editor.kit.judge import Judge, Notation, best_or_minus_one
from editor.kit.parts import ExplainPart, PlayPart
from editor.model.errors import LevelError
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, joined, msg, quoted, verbatim
from editor.model.outcome import Outcome
from editor.model.tiles import EMPTY_TILE, WALL_TILE, Tile

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


class Rule(NamedTuple):
    key: str
    name: Message
    hint: Message
    default: int
    lowest: int = 0
    highest: int = 2**63 - 1  # the most that TOML promises to hold
    zero: Message | None = None  # what 0 means, where that is not plain

    def shown(self, value: int) -> Message:
        return self.zero if self.zero and value == 0 else verbatim(f"{value:,}")

    def check(self, value: object, line: int | None = None) -> int:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            cause = msg("{key} must be a whole number, not {value}.", key=self.key, value=quoted(str(value)))
            raise LevelError(cause, line)
        number = int(value.__index__())
        if number < self.lowest:
            raise LevelError(msg("{key} must be at least {lowest}.", key=self.key, lowest=self.lowest), line)
        if number > self.highest:
            raise LevelError(msg("{key} must be at most {highest:,}.", key=self.key, highest=self.highest), line)
        return number


@dataclass(frozen=True, eq=False, kw_only=True)
class Puzzle(ABC):
    """`MovesPuzzle` and `PlacementsPuzzle` derive the abstract methods from rules. A puzzle overrides what it tunes.

    A method that gives a part imports it, so that it loads only when first needed.
    """

    id: str
    name: Message
    goal: Message
    pieces: tuple[Tile, ...]
    # A `best` with its unit, such as "3 tilts".
    measure: Callable[[int], Message]
    rules: tuple[Rule, ...] = ()
    judges: tuple[Judge, ...] = ()  # the default comes first
    # The level that it opens with: a file in its folder of the library, or rows.
    example: str | tuple[str, ...] = ()
    default_size: Cell = (8, 8)
    min_blank_side: int = 2
    max_side: int = 1024
    walled: bool = False
    file: str = ""  # of a user's own puzzle

    @abstractmethod
    def search(self, level: Level) -> Anytime[Outcome, Outcome]: ...

    @abstractmethod
    def verify(self, level: Level, outcome: Outcome) -> bool:
        """Replays an outcome's plan through the rules."""

    @abstractmethod
    def solution(self, level: Level, outcome: Outcome) -> str | list[Any]:
        """The plan as the public API gives it."""

    @abstractmethod
    def explain(self) -> ExplainPart: ...

    @abstractmethod
    def play(self) -> PlayPart: ...

    @abstractmethod
    def checks(self, judge: Judge) -> "CheckPart": ...

    @abstractmethod
    def design(self) -> "DesignPart": ...

    def kernels(self) -> ModuleType | None:
        return None

    def stock(self, cells: int, rng: Random) -> str:
        """The pieces for a random board of this many cells. Their numbers may matter, so by default none changes."""
        symbols = "".join(self.example) if isinstance(self.example, tuple) else ""
        return "".join(
            tile.symbol * (tile.cells if tile.single else symbols.count(tile.symbol)) for tile in self.pieces
        )

    def blank(self, height: int, width: int) -> tuple[str, ...]:
        """An empty board with its single pieces placed: where the judge has them, or else spread along it."""
        cells = self.notations[0].implied_on(height, width)
        loose = [symbol for symbol in self.singles if symbol not in self.fixed_cells]
        for number, symbol in enumerate(loose, 1):
            aim = height * number // (len(loose) + 1) * width + width * number // (len(loose) + 1)
            places = (divmod((aim + offset) % (height * width), width) for offset in range(len(self.pieces) + 2))
            cells.setdefault(next((cell for cell in places if cell not in cells), (0, 0)), symbol)
        return self.level((EMPTY * width,) * height).with_cells(cells).rows

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        return (EMPTY_TILE, WALL_TILE, *self.pieces)

    @cached_property
    def symbols(self) -> str:
        return "".join(tile.symbol for tile in self.tiles)

    @cached_property
    def singles(self) -> str:
        return "".join(tile.symbol for tile in self.pieces if tile.single)

    @cached_property
    def default_rules(self) -> Mapping[str, int]:
        return {rule.key: rule.default for rule in self.rules}

    @cached_property
    def notations(self) -> tuple[Notation, ...]:
        """The judges' notations first, then level-file symbols where those differ."""
        own = Notation({symbol: symbol for symbol in self.symbols})
        theirs = tuple(dict.fromkeys(judge.notation for judge in self.judges))
        return theirs if theirs and theirs[-1].symbols == own.symbols else (*theirs, own)

    @property
    def fixed_cells(self) -> Mapping[str, Cell]:
        """Where the judge has the pieces that it does not write."""
        return {symbol: cells[0] for symbol, cells in self.notations[0].implied.items()}

    def judge_for(self, level: Level) -> Judge | None:
        """The default judge, unless only another one's rules are the level's."""
        return next((judge for judge in self.judges if judge.has_rules_of(level)), next(iter(self.judges), None))

    def answer(self, outcome: Outcome, judge: Judge | None = None) -> str:
        judge = judge or next(iter(self.judges), None)
        return judge.answer(outcome) if judge else best_or_minus_one(outcome)

    def tile(self, symbol: str) -> Tile:
        return self.tiles[self.symbols.index(symbol)]

    def level(self, rows: tuple[str, ...]) -> Level:
        return Level(self.id, rows, self.default_rules)

    def new_level(self, size: Cell | None = None) -> Level:
        return self.level(self.blank(*(size or self.default_size)))

    def rule(self, key: str, line: int | None = None) -> Rule:
        for rule in self.rules:
            if rule.key == key:
                return rule
        known = ", ".join(self.default_rules) or "-"
        cause = msg("{puzzle} has no rule {key}. Its rules: {known}.", puzzle=self.name, key=quoted(key), known=known)
        raise LevelError(cause, line)

    def check_size(self, height: int, width: int, line: int | None = None) -> None:
        if max(height, width) > self.max_side:
            cause = msg(
                "A board of {height} × {width} is too large: the limit for {puzzle} is {limit} cells a side.",
                height=height,
                width=width,
                puzzle=self.name,
                limit=self.max_side,
            )
            raise LevelError(cause, line)
        if min(height, width) < 1:
            raise LevelError(msg("A board needs at least one row and one column."), line)

    def stray_symbol(self, symbol: str, column: int, allowed: str, line: int | None) -> LevelError:
        cause = msg(
            "{symbol}, cell {column} of this row, is not a symbol of {puzzle}. Use {allowed}",
            symbol=quoted(symbol),
            column=column + 1,
            puzzle=self.name,
            allowed=" ".join(allowed),
        )
        return LevelError(cause, line)

    def lacks(self, level: Level) -> Message | None:
        """What keeps a level from being solved, if it is unfinished."""
        faults = []
        for tile in self.pieces:
            count = level.count(tile.symbol) if tile.single else 1
            named = {"piece": tile.single, "symbol": tile.symbol}
            if count == 0:
                faults.append(msg("The level has no {piece} ({symbol}).", **named))
            elif tile.cells == 2 and not (count == 2 and _are_side_by_side(level, tile.symbol)):
                faults.append(msg("The {piece} ({symbol}) must cover two cells, side by side.", **named))
            elif count > tile.cells:
                faults.append(msg("The level needs one {piece} ({symbol}), but has {count}.", count=count, **named))
        return joined(faults) if faults else None


def _are_side_by_side(level: Level, symbol: str) -> bool:
    row, column = level.find(symbol)
    return symbol in (level.at((row, column + 1)), level.at((row + 1, column)))
