"""What a search finds (`Outcome`), and how the public API reports it (`Result`)."""

from dataclasses import dataclass, field
from typing import Any, Literal

from editor.model.arrays import NDArray, np
from editor.model.level import Cell, Mask
from editor.model.messages import Message, msg

Status = Literal["solved", "unsolvable", "gave_up"]
OVER_LIMIT = "over_limit"

Cells = NDArray["np.intp"]  # one (row, column) each
Put = tuple[Cell, str]  # where, and what
Placement = tuple[Put, ...]
Plan = str | Cells | Placement  # a string is moves, one letter each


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
        assert isinstance(self.plan, str)
        return self.plan

    @property
    def cells(self) -> Cells:
        assert isinstance(self.plan, np.ndarray)
        return self.plan

    @property
    def placement(self) -> Placement:
        assert isinstance(self.plan, tuple)
        return self.plan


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
