"""How a process is stated."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from editor.kit.vetting import Sentence
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, msg

if TYPE_CHECKING:
    from editor.kit.picture import Picture

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])


def phase(name: str | Message) -> Callable[[Method], Method]:
    """Marks a method as one phase of a turn. It changes `self`, and may return a sentence that says what happened."""
    if not isinstance(name, str | Message):
        raise UserError(msg('Give the phase a name, as in @phase("Spread").'))

    def mark(method: Method) -> Method:
        vars(method)["phase"] = name
        return method

    return mark


class Process(ABC):
    """A turn is its phases, in the order in which they are written. An instance is one run, and keeps its state."""

    turn_name: ClassVar[str | Message] = msg("Turn {n}")
    why_not: ClassVar[str | Message] = msg("It ends with no answer.")
    _turns_done = 0
    _is_in_place = False  # a mistake that is being acted out

    def __init__(self, level: Level) -> None:
        self.level = level

    @property
    def turns_done(self) -> int:
        return self._turns_done

    def snapshot(self, table: T) -> T:
        """A copy to read from while the table itself changes, for cells that all change at once."""
        return table if self._is_in_place else deepcopy(table)

    @abstractmethod
    def start(self) -> None:
        """Puts all that changes into `self`."""

    @abstractmethod
    def over(self) -> bool:
        """Asked before each phase."""

    def known_turns(self) -> int | None:
        """How many turns there are, where `start` works everything out and the phases change nothing, but only tell.

        A solve then goes straight to the end.
        """
        return None

    @abstractmethod
    def answer(self) -> int | None:
        """At the end: a whole number, or None if there is no solution."""

    @abstractmethod
    def show(self, picture: "Picture") -> None:
        """Draws the board as it is now."""

    def explain(self, picture: "Picture") -> Sentence:
        """At the end: draws the one picture that explains the answer, and says how to read it."""
        type(self).show(self, picture)
        return None


def phases_of(rules: type[Process]) -> dict[str, str | Message]:
    """Each phase's name, by its method's."""
    members = (item for each in reversed(rules.__mro__) for item in vars(each).items())
    return {key: value.phase for key, value in members if callable(value) and hasattr(value, "phase")}
