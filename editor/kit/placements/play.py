"""A puzzle of placements, played by hand."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from editor.engine.jobs import Job
from editor.kit.parts import Advice, GameState, no_hint
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import counted
from editor.kit.puzzle import Puzzle
from editor.kit.vetting import words
from editor.model.errors import UserError
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, msg, quoted
from editor.model.outcome import OUT_OF_MEMORY, Placement, Put
from editor.model.scene import Pieces, Scene, points

_WORD = re.compile(r""""[^"\s]+"|'[^'\s]+'|[^\s,;()\[\]{}]+""")
_JSON = re.compile(r"\s*\[\s*\[")
TAKEN, ALL_USED = msg("That cell is not empty."), msg("None is left. Click one that you chose, to take it back.")
NEVER_ALLOWED, NOT_WITH_ALL = (
    msg("The rules do not allow that cell."),
    msg("The rules do not allow that cell together with those that you chose."),
)


def no_choice(rules: PlacementRules, is_empty: bool) -> Message:
    """For a cell that takes nothing."""
    if rules.is_choosing:
        return msg("There is nothing to choose in that cell.")
    return NEVER_ALLOWED if is_empty else TAKEN


def how_many(rules: PlacementRules, placed: object, count: int | None) -> Message:
    if count is None:
        return msg("{placed} chosen", placed=placed) if rules.is_choosing else msg("{placed} placed", placed=placed)
    if rules.is_choosing:
        return msg("{placed} of {count} chosen", placed=placed, count=count)
    return msg("{placed} of {count} placed", placed=placed, count=count)


def why_lost(rules: PlacementRules, is_short: bool) -> Message:
    if is_short:
        return msg("Nothing more can be placed, but it takes exactly {count}.", count=rules.count())
    return msg("Nothing more can be placed, and the goal is not met.")


def read_puts(text: str, first_index: int, *, with_symbols: bool = False) -> tuple[list[Put], int]:
    """Typed cells, each with its symbol or an empty one; and the number that they give the first row.

    As `solve --json` writes them they count from 0, however rows are numbered on screen.
    """
    origin, puts, numbers = 0 if _JSON.match(text) else first_index, list[Put](), list[int]()
    for word in _WORD.findall(text):
        if re.fullmatch(r"-?\d{1,9}", word):
            numbers.append(int(word) - origin)
        elif with_symbols and puts and not numbers and not puts[-1][1]:
            puts[-1] = puts[-1][0], word[1:-1] if len(word) > 2 and word[0] in "'\"" else word
        else:
            cause = msg(
                "Cell {number} has {word}. Write each cell as a row and a column, like (1, 2).",
                number=len(puts) + 1,
                word=quoted(word),
            )
            raise UserError(cause)
        if len(numbers) == 2:
            puts.append(((numbers.pop(0), numbers.pop()), ""))
    if numbers:
        raise UserError(msg("Cell {number} has a row but no column.", number=len(puts) + 1))
    return puts, origin


@dataclass(frozen=True, eq=False)
class Placing:
    puzzle: Puzzle
    rules: PlacementRules
    options: Mapping[Cell, list[str]]
    placement: Placement = ()

    def _takes(self, placement: Placement) -> bool:
        count = self.rules.count()
        return (count is None or len(placement) <= count) and self.rules.allowed(dict(placement))

    @cached_property
    def _is_full(self) -> bool:
        cells = dict(self.placement)
        puts = ((cell, symbol) for cell, symbols in self.options.items() if cell not in cells for symbol in symbols)
        return not any(self._takes((*self.placement, put)) for put in puts)

    @cached_property
    def _is_a_solution(self) -> bool:
        return self.rules.count() in (None, len(self.placement)) and self.rules.won(dict(self.placement))

    @cached_property
    def state(self) -> GameState:
        rules = self.rules
        if self._is_a_solution:
            # Where more may be placed to advantage, the player is not done yet.
            if not self._is_full and rules.seeks == "most":
                return "playing"
            return "won" if rules.has_goal else "finished"
        return "lost" if self._is_full else "playing"

    @cached_property
    def score(self) -> int:
        return self.rules.score(dict(self.placement))

    @property
    def headline(self) -> Message:
        if self.state in ("won", "finished"):
            return self.puzzle.measure(self.score)
        return how_many(self.rules, len(self.placement), self.rules.count())

    @property
    def detail(self) -> Message:
        if self.state == "lost":
            return why_lost(self.rules, len(self.placement) < (self.rules.count() or 0))
        return self.puzzle.goal

    @property
    def record(self) -> str:
        return self.rules.record(self.placement) if self.placement else ""

    def press(self, direction: str) -> "Placing":
        return self

    def touch(self, cell: Cell, dragging: bool) -> "Placing":
        """Puts the cell's next symbol that is allowed, and after the last takes it away."""
        symbols, now = self.options.get(cell, []), dict(self.placement).get(cell)
        if dragging:
            return self
        for symbol in symbols[symbols.index(now) + 1 if now else 0 :]:
            if self._takes(placement := tuple({**dict(self.placement), cell: symbol}.items())):
                return replace(self, placement=placement)
        return replace(self, placement=tuple(put for put in self.placement if put[0] != cell)) if now else self

    def why_not(self, tried: str | Cell) -> Message | None:
        if isinstance(tried, str):
            return None
        if not (symbols := self.options.get(tried)):
            return no_choice(self.rules, self.rules.level.at(tried) == EMPTY)
        if len(self.placement) == self.rules.count():
            return ALL_USED

        def is_barred_by(*others: Put) -> bool:
            return not any(self._takes((*others, (tried, symbol))) for symbol in symbols)

        if is_barred_by():
            return NEVER_ALLOWED
        for cell, _ in filter(is_barred_by, self.placement):
            return msg("The rules do not allow that cell together with {cell}.", cell=cell)
        return NOT_WITH_ALL

    def typed(self, text: str, first_index: int) -> "Placing":
        (puts, origin), placement = read_puts(text, first_index, with_symbols=True), self.placement
        for number, (cell, word) in enumerate(puts, 1):
            named = {"number": number, "row": cell[0] + origin, "column": cell[1] + origin}
            if cell in dict(placement) or not (symbols := self.options.get(cell)):
                raise UserError(msg("Nothing can be placed on cell {number}, ({row}, {column}).", **named))
            spelt = [symbol for symbol in symbols if symbol == word]
            spelt = spelt or [
                symbol for symbol in symbols if not word or sorted(symbol.upper()) == sorted(word.upper())
            ]
            if len(spelt) != 1:
                cause = msg(
                    "After cell {number}, ({row}, {column}), write one of: {all}", all=" ".join(symbols), **named
                )
                raise UserError(cause)
            if not self._takes(placement := (*placement, (cell, spelt[0]))):
                raise UserError(msg("The rules do not allow cell {number}, ({row}, {column}).", **named))
        return replace(self, placement=placement) if puts else self

    def scene(self, arrival: float = 1.0) -> Scene:
        return self._scene

    @cached_property
    def _scene(self) -> Scene:
        return self.rules.scene(self.puzzle, self.placement)

    def advise(self) -> Job[Advice]:
        """The best way on that leaves what is placed where it is."""
        try:
            best = yield from counted(self.rules.solve(self.placement), slices=0)
        except MemoryError:
            return no_hint(OUT_OF_MEMORY)
        if best is None:
            return Advice(False, msg("No solution holds all that is placed. Take something away."))
        total = self.puzzle.measure(best.score)
        put = next((put for put in next(best.listed()) if put not in self.placement), None)
        if put is None or (self._is_a_solution and self.score == best.score):
            return Advice(True, msg("Placing more gains nothing: it stays at {best}.", best=total), may_stop=True)
        words = msg(
            "Try the marked cell: {what}. The best from here is {best}.",
            what=self.rules.name_of(self.puzzle, put),
            best=total,
        )
        return Advice(True, words, Scene((Pieces("square", "accent", points(put[0]), "?", opacity=0.6),)))


class PlayingPlacements:
    STEERED = False

    def __init__(self, puzzle: Puzzle, definition: type[PlacementRules]) -> None:
        self._puzzle, self._definition = puzzle, definition
        self.MOVES_EXAMPLE, self.INSTRUCTIONS = definition.typed_example, words(definition.how_to_play)

    def start(self, level: Level) -> Placing:
        rules, options = self._definition(level), defaultdict[Cell, list[str]](list)
        for cell, symbol in rules.choices():
            options[cell].append(symbol)
        return Placing(self._puzzle, rules, dict(options))
