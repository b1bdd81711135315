"""What building and running a program can come to."""

from dataclasses import dataclass
from typing import Literal

from editor.model.errors import UserError
from editor.model.messages import Message, msg

Fault = Literal["time_limit", "memory_limit", "runtime_error"]


class CompileError(UserError):
    """The source cannot be made into a program. `output` holds the compiler's words."""

    def __init__(self, output: str, message: Message | None = None) -> None:
        super().__init__(message or msg("The program does not compile."))
        self.output = output


class Stopped(Exception):
    """The caller asked to stop. Every process that was started has ended."""


@dataclass(frozen=True)
class Run:
    fault: Fault | None
    note: Message | None
    output: str
    """Standard output; where a function is called, only the value that it returned."""
    errors: str
    seconds: float
    left_children: bool
    prints: str = ""
    """Error output at greater length, after whatever a function printed."""
    read_input: bool | None = None
    """None where that cannot be told."""
    processor_seconds: float = 0.0
    memory: int = 0
    """The most bytes that were seen in use; none if it ended too soon."""
