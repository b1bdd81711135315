"""What a search finds (`Outcome`), and how the public API reports it (`Result`)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from editor.model.arrays import NDArray, np
from editor.model.level import Cell, Mask
from editor.model.messages import Message, msg

Status = Literal["solved", "unsolvable", "gave_up"]
OVER_LIMIT = "over_limit"
LEAST_BEST = -(10**18)  # which leaves room below it in 64 bits, for marks

Cells = NDArray["np.intp"]  # one (row, column) each
Put = tuple[Cell, str]  # where, and what
Placement = tuple[Put, ...]


@dataclass(frozen=True, eq=False)
class Plan:
    """The moves that a solution makes, and what it puts where. What it does not have is empty."""

    moves: str = ""  # one character each
    places: Sequence[Cell] | Cells = ()  # an array, where they may be many; read them as `cells` or `placement`
    symbols: Sequence[str] = ()  # one for each place

    @classmethod
    def putting(cls, placement: Placement) -> "Plan":
        return cls(places=[cell for cell, _ in placement], symbols=[symbol for _, symbol in placement])

    @property
    def cells(self) -> Cells:
        return np.asarray(self.places, np.intp).reshape(-1, 2)

    @cached_property
    def placement(self) -> Placement:
        puts = zip(self.places, self.symbols, strict=True)
        return tuple(((int(row), int(column)), symbol) for (row, column), symbol in puts)


@dataclass(frozen=True, eq=False)
class Outcome:
    status: Status
    best: int | None = None
    best_known: bool = True
    code: str | None = None
    why: Message | None = None
    # A best solution, also where it is past the level's limit.
    plan: Plan | None = None
    # To show why there is no solution: moves that come close, and masks whose meaning the puzzle knows.
    attempt: str = ""
    evidence: tuple[Mask, ...] = ()
    # How many plans reach `best`, in a puzzle that is the harder the fewer do.
    ways: int | None = None
    # The level's rules as the search made them ready, which spares the replay and the story that work.
    prepared: Any = field(default=None, repr=False)
    # Of a process, which has no plan: its rules as they stand at the end.
    state: Any = field(default=None, repr=False)

    @property
    def solved(self) -> bool:
        return self.status == "solved"

    @property
    def moves(self) -> str:
        return (self.plan or Plan()).moves

    @property
    def cells(self) -> Cells:
        return (self.plan or Plan()).cells

    @property
    def placement(self) -> Placement:
        return (self.plan or Plan()).placement


OUT_OF_TIME = Outcome("gave_up", best_known=False, code="time", why=msg("The time ran out before the search ended."))
OUT_OF_MEMORY = Outcome(
    "gave_up", best_known=False, code="memory", why=msg("The search would need more than its 1 GiB of memory.")
)


@dataclass(frozen=True)
class Reason:
    """Why a level is not solved. Only `code` is stable between releases."""

    code: str
    text: str


@dataclass(frozen=True)
class Result:
    """The answer to one level."""

    puzzle: str
    status: Status
    answer: str | None
    best: int | None
    best_known: bool
    reason: Reason | None
    solution: str | list[Any] | None = field(hash=False)
