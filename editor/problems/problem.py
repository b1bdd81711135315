"""What such a problem consists of. All of it is plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from editor.checking.submissions import Source
from editor.kit.inputs.declared import Input
from editor.kit.inputs.parts import Cases, Part
from editor.model.level import Cell
from editor.model.messages import Message, msg

# What may hold of every board, and the declared input has no word for.
Habit = Literal["odd", "corners", "different", "symmetric"]
HABITS: Mapping[Habit, Message] = {
    "odd": msg("The sides are odd"),
    "corners": msg("The first and the last cell are as in the first sample"),
    "different": msg("No number comes twice"),
    "symmetric": msg("It is the same with rows and columns swapped"),
}


@dataclass(frozen=True)
class Form:
    """The declared input, which is worked out from the samples and which the user may correct."""

    parts: Sequence[Part]
    # Each list's columns, with the words that each holds; none for a number.
    lists: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    cases: Cases | None = None
    is_function: bool = False
    size: Cell | None = None  # where the input gives none
    habits: list[Habit] = field(default_factory=list)

    @property
    def input(self) -> Input:
        return Input(tuple(self.parts), self.cases, self.is_function, size=self.size)


@dataclass(frozen=True)
class Problem:
    name: str
    samples: Sequence[str]
    program: Source
    form: Form
