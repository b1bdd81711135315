"""A user's rules in the form of a built-in puzzle's. Every call is guarded, and every result is checked."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

from editor.kit.guard import guarded
from editor.kit.moves.rules import MoveRules
from editor.kit.placements.rules import PlacementRules
from editor.kit.rules import Moves, Placed, Placements
from editor.model.errors import UserError
from editor.model.level import Cell, Level
from editor.model.messages import msg, quoted
from editor.model.outcome import Placement, Put

T = TypeVar("T")


class _StrictLevel(Level):
    """Says when it is asked for what cannot be there."""

    declared = ""

    def find(self, symbol: str) -> Cell:
        if not (cells := self.find_all(symbol)):
            raise UserError(msg("The level has no {symbol}.", symbol=_shown(symbol)))
        return cells[0]

    def find_all(self, symbols: str) -> list[Cell]:
        for symbol in symbols:
            _symbol(symbol, self.declared)
        return super().find_all(symbols)


def _symbol(value: Any, declared: str) -> str:
    if not (isinstance(value, str) and len(value) == 1 and value in declared):
        raise UserError(msg("{value} is not the symbol of a piece.", value=_shown(value)))
    return value


class _Calls:
    def __init__(self, rules: type, file: str, symbols: str, level: Level) -> None:
        self._rules, self._file, self._symbols, self._level = rules, file, symbols, level
        strict = _StrictLevel(level.puzzle, level.rows, level.rules, level.title, level.notes, level.author)
        strict.declared = symbols
        self._instance = guarded(file, rules, lambda made: made, strict)
        vars(self._instance).setdefault("level", strict)  # for an __init__ that does not call ours

    def __call__(self, name: str, check: Callable[[Any], T], *arguments: Any) -> T:
        # Looked up on the class, since `self.start = ...` is a natural thing to write.
        return guarded(self._file, getattr(self._rules, name), check, self._instance, *arguments)

    def places(self, value: Any) -> dict[str, list[Cell]]:
        if not isinstance(value, Mapping):
            raise UserError(msg("where() must return a dict from symbols to cells, not {value}.", value=_shown(value)))
        return {_symbol(symbol, self._symbols): _cells(cells) for symbol, cells in value.items()}

    def puts(self, value: Any) -> list[Put]:
        puts = list(value or ())
        for put in puts:
            if not (isinstance(put, tuple) and len(put) == 2 and _is_cell(put[0]) and self._level.holds(put[0])):
                raise UserError(msg("A choice is a cell on the board and a symbol, not {value}.", value=_shown(put)))
            _symbol(put[1], self._symbols)
        return list(dict.fromkeys(puts))


def _shown(value: Any) -> str:
    return quoted(value if isinstance(value, str) else repr(value), 60)


def _is_cell(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(isinstance(part, int) for part in value)


def _cells(value: Any) -> list[Cell]:
    """One cell stands for a list of one."""
    cells = [value] if _is_cell(value) else list(value or ())
    if strays := [cell for cell in cells if not _is_cell(cell)]:
        raise UserError(msg("A cell is a tuple (row, column), not {value}.", value=_shown(strays[0])))
    return cells


def _state(value: Any) -> Hashable:
    try:
        hash(value)
    except TypeError:
        raise UserError(msg("A state must not change: use a tuple for a list, and a frozenset for a set.")) from None
    kind: Any = type(value)
    if kind.__eq__ is object.__eq__ and value is not None and not isinstance(value, Enum):
        raise UserError(msg("States must compare by their contents: make the class a NamedTuple."))
    state: Hashable = value
    return state


def _given(value: T | None) -> T:
    if value is None:
        raise UserError(msg("This must return a value, but returned None."))
    return value


def _given_state(value: Any) -> Hashable:
    return _state(_given(value))


def _next_state(value: Any) -> Hashable:
    if isinstance(value, bool):
        raise UserError(msg("move() must return the next state, or None where the move is not allowed."))
    return _state(value)


def _truth(value: Any) -> bool:
    return bool(_given(value))


def _at_least(least: int) -> Callable[[Any], int]:
    def check(value: Any) -> int:
        if not hasattr(value, "__index__") or value < least:
            cause = msg("This must return a whole number from {least}, not {value}.", least=least, value=_shown(value))
            raise UserError(cause)
        return operator.index(value)

    return check


_COST, _AMOUNT = _at_least(1), _at_least(0)


def adapted_moves(
    rules: type[Moves[Any]], file: str, symbols: str, defaults: Mapping[str, int]
) -> type[MoveRules[Any]]:
    class Adapted(MoveRules[Any]):
        moves = rules.moves

        def __init__(self, level: Level) -> None:
            super().__init__(level)
            self._call = _Calls(rules, file, symbols, level.with_rules({**defaults, **level.rules}))
            self._start_cost = self._call("start_cost", _AMOUNT)
            self._kept: dict[Hashable, Mapping[str, Iterable[Cell]]] = {}

        def keep(self, state: Any) -> None:
            self._kept[state] = self.where(state)

        def start(self) -> Any:
            return self._call("start", _given_state)

        def move(self, state: Any, key: str) -> Any:
            return self._call("move", _next_state, state, key)

        def won(self, state: Any) -> bool:
            return self._call("won", _truth, state)

        def where(self, state: Any) -> Mapping[str, Iterable[Cell]]:
            return self._kept[state] if state in self._kept else self._call("where", self._call.places, state)

        def cost(self, state: Any, key: str) -> int:
            return 1 if rules.cost is Moves.cost else self._call("cost", _COST, state, key)

        def start_cost(self) -> int:
            return self._start_cost

        def remember(self, state: Any) -> Hashable:
            mark: Hashable = state if rules.remember is Moves.remember else self._call("remember", _given_state, state)
            return mark

    return Adapted


def adapted_placements(
    rules: type[Placements], file: str, symbols: str, defaults: Mapping[str, int]
) -> type[PlacementRules]:
    class Adapted(PlacementRules):
        seeks = rules.seeks
        scores_by_count = rules.score is Placements.score

        def __init__(self, level: Level) -> None:
            super().__init__(level)
            self._call = _Calls(rules, file, symbols, level.with_rules({**defaults, **level.rules}))
            self._choices = self._call("choices", self._call.puts)
            self._count = self._call("count", lambda count: None if count is None else _AMOUNT(count))
            self._kept: dict[Placement, Iterable[Cell]] = {}

        def keep(self, placement: Placement) -> None:
            self._kept[placement] = self.affected(dict(placement))

        def choices(self) -> Iterable[Put]:
            return self._choices

        def count(self) -> int | None:
            return self._count

        def allowed(self, placed: Placed) -> bool:
            return rules.allowed is Placements.allowed or self._call("allowed", _truth, dict(placed))

        def won(self, placed: Placed) -> bool:
            return self._call("won", _truth, dict(placed))

        def score(self, placed: Placed) -> int:
            return self._call("score", _AMOUNT, dict(placed))

        def affected(self, placed: Placed) -> Iterable[Cell]:
            kept = self._kept.get(tuple(placed.items()))
            return self._call("affected", _cells, dict(placed)) if kept is None else kept

    return Adapted
