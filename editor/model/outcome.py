"""What a search finds (`Outcome`), and how the public API reports it (`Result`)."""

from dataclasses import dataclass, field
from typing import Any, Literal

from editor.model.level import Cell
from editor.model.messages import Message, msg

Status = Literal["solved", "unsolvable", "gave_up"]
OVER_LIMIT = "over_limit"


@dataclass(frozen=True, eq=False)
class Outcome:
    status: Status
    best: int | None = None
    best_known: bool = True
    code: str | None = None
    why: Message | None = None
    # A best solution, also where it is past the level's limit: letters, or an array of cells.
    plan: Any = None
    # Whatever else the puzzle's own `explain` part needs.
    evidence: Any = None

    @property
    def solved(self) -> bool:
        return self.status == "solved"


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
    solution: str | list[Cell] | None = field(hash=False)
