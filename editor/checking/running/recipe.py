"""How to run a program that has been built, and the names of the files through which a run is fed and read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from editor.checking.running.mirror import Mirror
from editor.checking.running.sites import Site
from editor.model.messages import Message

# A program is built as its judge would; and, once it has failed, again to be watched, to find the line of a crash
# or a bad access, or to find where its time or its memory goes.
Purpose = Literal["judge", "watch", "inspect", "profile"]

NATIVE_SECONDS = 2.0
MANAGED_SECONDS = 8.0
# The steps of a textbook search that safely fit into those times, on a slow machine too.
NATIVE_EFFORT, MANAGED_EFFORT, INTERPRETED_EFFORT = 12_000_000, 2_500_000, 300_000

# The harnesses spell these names too.
INPUT_FILE = "input.txt"
OUTPUT_FILE = "output.txt"
RETURNED_FILE = "gridwright-returned"
WATCHED_FILE = "gridwright-watched"
# A build for profiling notes stacks there, each for an equal share of what the variable names: "time" or "memory".
# Where following memory is slow, it begins after so many seconds of processor time.
STACKS_FILE, SAMPLE_VARIABLE, DELAY_VARIABLE = "gridwright-stacks", "GRIDWRIGHT_SAMPLE", "GRIDWRIGHT_SAMPLE_AFTER"
# With this variable set, a harness takes many inputs, each ended by a NUL, and gives each fresh global state.
# After each run that ends well it prints the mark, what the function returned, and the mark again.
BATCH_VARIABLE = "GRIDWRIGHT_BATCH"
BATCH_MARK = "\x1egridwright\x1e"
# With this one, the calls that a file makes to its own function while it loads do nothing. A judge runs them.
SKIP_SAMPLES_VARIABLE = "GRIDWRIGHT_SKIP_SAMPLES"


@dataclass(frozen=True)
class Recipe:
    argv: tuple[str, ...]
    time_limit: float
    environment: Mapping[str, str]
    warnings: tuple[Message, ...] = ()
    function: str | None = None
    """The function whose returned value is the answer, if the answer is not what is printed."""
    uses_files: bool = False
    """Whether the program may read `INPUT_FILE` and write `OUTPUT_FILE` in place of its standard streams."""
    shown_paths: Mapping[str, str] = field(default_factory=dict)
    """Temporary paths, and what to call them in error output."""
    mirror: Mirror | None = None
    """For a command: lends each run a copy of the folder that it was typed in."""
    most_effort: int = INTERPRETED_EFFORT
    """On a board that takes the usual right program more steps than this, slowness is no fault."""
    stack: int = 0
    """Bytes of stack that its judge does not count against the memory limit."""
    batches: bool = False
    """Whether its harness obeys `BATCH_VARIABLE`."""
    can_skip_samples: bool = False
    """Whether its harness obeys `SKIP_SAMPLES_VARIABLE`."""
    needs_length: bool = False
    """Whether it returns a bare pointer, so that the length of the right list must follow its arguments."""
    compiler_warnings: str = ""
    """In the compiler's own words."""
    symbolizer: tuple[str, ...] = ()
    """A command that turns the addresses in `STACKS_FILE` into lines."""
    sites: Sequence[Site] = ()
    """Of a build for watching: the places whose values it notes in `WATCHED_FILE`."""
