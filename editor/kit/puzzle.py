"""The record that describes a puzzle. Palette, rules form, reader and menus are all built from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from editor.engine.jobs import Job
from editor.kit.judge import Judge
from editor.kit.parts import ExplainPart, PlayPart
from editor.model.errors import LevelError
from editor.model.level import Cell, Level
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


@dataclass(frozen=True, eq=False)
class Notation:
    """One way to spell a puzzle's boards in text."""

    # Written symbol to level symbol. The first written symbol for each is the one that we write.
    symbols: Mapping[str, str]
    # Look-alikes for a single piece, such as 0 for O: taken for it only where the piece is otherwise missing.
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    # Pieces that are not written, and their cells; negative numbers count from the far edge.
    implied: Mapping[str, Cell] = field(default_factory=dict)
    square: bool = False


@dataclass(frozen=True, eq=False)
class Puzzle:
    id: str
    name: Message
    goal: Message
    pieces: tuple[Tile, ...]
    rules: tuple[Rule, ...]
    judges: tuple[Judge, ...]  # the default comes first
    # Rows of an empty board in the judge's shape, with its single pieces placed.
    blank: Callable[[int, int], tuple[str, ...]]
    search: Callable[[Level], Job[Outcome]]
    # Replays an outcome's plan through the rules.
    verify: Callable[[Level, Outcome], bool]
    # A `best` with its unit, such as "3 tilts".
    measure: Callable[[int], Message]
    default_size: Cell = (8, 8)
    min_blank_side: int = 2
    max_side: int = 1024
    walled: bool = False
    judge_notation: Notation | None = None
    example: str | None = None  # a file in the puzzle's folder of the library
    # The optional parts. Each is a function that imports it, so that it loads only when first needed.
    kernels: Callable[[], ModuleType] | None = None
    explain: Callable[[], ExplainPart] | None = None
    play: Callable[[], PlayPart] | None = None
    checks: Callable[[], "CheckPart"] | None = None
    design: Callable[[], "DesignPart"] | None = None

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
        """The judge's notation first, then level-file symbols where those differ."""
        own = Notation({symbol: symbol for symbol in self.symbols})
        if self.judge_notation is None:
            return (own,)
        return (self.judge_notation,) if self.judge_notation.symbols == own.symbols else (self.judge_notation, own)

    @property
    def fixed_cells(self) -> Mapping[str, Cell]:
        """Where the judge has the pieces that it does not write."""
        return self.notations[0].implied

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
            elif count > 1:
                faults.append(msg("The level needs one {piece} ({symbol}), but has {count}.", count=count, **named))
        return joined(faults) if faults else None
