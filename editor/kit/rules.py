"""The two ways to state a puzzle's rules. An instance is made for each level."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar

from editor.kit.vetting import Sentence
from editor.model.directions import NAMES
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg

if TYPE_CHECKING:
    from editor.kit.picture import Picture

State = TypeVar("State", bound=Hashable)
Placed = Mapping[Cell, str]


class Moves(ABC, Generic[State]):
    """A puzzle that is won by a sequence of moves, the cheaper the better. A state never changes."""

    # One character for each move, with its name. U, D, L and R are the arrow keys.
    moves: ClassVar[Mapping[str, str | Message]] = NAMES

    def __init__(self, level: Level) -> None:
        self.level = level

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def move(self, state: State, key: str) -> State | None:
        """The state after a move, or None if it is not allowed."""

    @abstractmethod
    def won(self, state: State) -> bool: ...

    @abstractmethod
    def where(self, state: State) -> Mapping[str, Iterable[Cell]]:
        """The cells of each kind of piece that can move or vanish, by its symbol. The player's comes first."""

    def why_not(self, state: State, key: str) -> Sentence:
        """What a player is told of a move that is not allowed. With None, the kit names what lies in the way."""
        return None

    def cost(self, state: State, key: str) -> int:
        """Of an allowed move: 0 or more."""
        return 1

    def start_cost(self) -> int:
        """What the start itself counts for."""
        return 0

    def least_cost_left(self, state: State) -> int:
        """Never more than the cheapest win from here costs. The nearer to that, the fewer states are searched."""
        return 0

    def best_moves(self, state: State) -> str | None:
        """A cheapest win from here, where the rules have a quicker way to find one than the general search."""
        return None

    def remember(self, state: State) -> Hashable:
        """What the search marks as visited. Of the states that share a mark, the cheapest must be as good as any."""
        return state

    def draw_answer(self, picture: "Picture", states: Sequence[State]) -> Sentence:
        """Draws a solution from its states, in place of the usual arrows, and says how to read it."""
        return None


class Placements(ABC):
    """A puzzle that is solved by putting things on the board, at most one in a cell."""

    seeks: ClassVar[Literal["most", "fewest"]] = "most"
    how_to_play: ClassVar[str | Message] = msg(
        "Click a cell to place something there. Click it again for the next choice, or to take it away."
    )

    def __init__(self, level: Level) -> None:
        self.level = level

    @abstractmethod
    def choices(self) -> Iterable[tuple[Cell, str]]:
        """Each cell and symbol that may be put there."""

    def count(self) -> int | None:
        """Exactly how many are placed, or None for any number."""
        return None

    def allowed(self, placed: Placed) -> bool:
        """Whether these may stand together. If not, they may not with more either."""
        return True

    def won(self, placed: Placed) -> bool:
        """Whether an allowed placement is a solution."""
        return True

    def score(self, placed: Placed) -> int:
        """Of a solution. It may be below 0 only where the most is sought."""
        return len(placed)

    def affected(self, placed: Placed) -> Iterable[Cell]:
        """The cells to tint."""
        return ()

    def draw_answer(self, picture: "Picture", placed: Placed) -> Sentence:
        """Draws under a solution's pieces why it scores as it does, and says how to read that."""
        return None
