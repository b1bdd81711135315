"""An online judge: what it may pose, how it writes a board, and what it wants back."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from editor.kit.inputs import limits, writing
from editor.kit.inputs.declared import Input
from editor.kit.inputs.notation import Notation
from editor.model.level import Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome


@dataclass(frozen=True, eq=False, kw_only=True)
class Judge:
    """Made by `online_judge`."""

    id: str
    title: Message
    problem: str  # the problem's own title, by which a text may name it
    input: Input
    rules: Mapping[str, int]  # those that its input does not give
    # Why else it would not pose a finished board, judging by its shape alone.
    limits: Callable[[Level], Message | None]
    # Where it poses only solvable boards: why it would not pose another.
    needs_solution: Message | None
    most_answer: int | None  # where it poses no board whose `best` is higher
    # What it wants for a solved board, if not `best`: a text, a number, or a list of lines or of values.
    output: Callable[[Outcome], Any] | None
    output_words: Message | None  # that say what that is, to follow "Print" or "Return"
    no_answer: str
    label: str  # in front of each case's output, with {} for its number
    # Where several outputs are right: whether this one is.
    accepts_other: Callable[[Level, Outcome, str], bool] | None
    main_class: str  # of a Java program

    @property
    def name(self) -> Message:
        """Students know a problem by its own title."""
        return msg("{problem} ({judge})", problem=self.problem, judge=self.title) if self.problem else self.title

    @property
    def function(self) -> str | None:
        """What it calls, if it does not feed standard input."""
        return "solution" if self.input.is_function else None

    @property
    def number(self) -> str:
        return self.id[len(self.id.rstrip("0123456789")) :]

    @property
    def notation(self) -> Notation:
        return self.input.notation

    @property
    def prints_best(self) -> bool:
        return self.output is None and not self.label

    def write(self, *levels: Level) -> str:
        """The input text, ending in a newline. Only a judge with cases takes several levels."""
        return writing.write(self.input, levels)

    def unwritable(self, level: Level) -> Message | None:
        """Why what it writes for a finished level would be another level's input."""
        return next(limits.unwritable(self.input, level), None)

    def objection(self, level: Level) -> Message | None:
        """Why it would not pose a finished board, judging by its shape alone."""
        return next(limits.objections(self.input, level), None) or self.limits(level)

    def has_rules_of(self, level: Level) -> bool:
        are_given = all(level.rules.get(key) in values for key, values in self.input.given.items())
        return are_given and all(level.rules.get(key, value) == value for key, value in self.rules.items())

    def with_own_rules(self, level: Level) -> Level:
        """A rule that its input gives becomes the nearest value that it would give."""
        given = {key: min(max(level.rules.get(key, 0), span[0]), span[-1]) for key, span in self.input.given.items()}
        return level.with_rules({**self.rules, **given})

    def answer(self, outcome: Outcome, number: int = 1) -> str:
        """The text that it wants for the case with this number, whose search did not give up."""
        value = self.no_answer if not outcome.solved else self.output(outcome) if self.output else outcome.best
        if self.function and outcome.solved and not (isinstance(value, str) and _value(value) == value):
            value = json.dumps(value, default=int, ensure_ascii=False)  # only a text that can be nothing else is bare
        elif isinstance(value, list | tuple):
            value = "\n".join(
                " ".join(map(str, line)) if isinstance(line, list | tuple) else str(line) for line in value
            )
        return self.label.replace("{}", str(number)) + str(value)

    def words(self, output: str) -> list[str]:
        """What a function returns is a value, so 900.0 is 900. What a program prints must be spelt as wanted."""
        return [json.dumps(_value(output), ensure_ascii=False)] if self.function else output.split()

    def accepts(self, level: Level, outcome: Outcome, output: str, number: int = 1) -> bool:
        if self.words(output) == self.words(self.answer(outcome, number)):
            return True
        return self.accepts_other is not None and self.accepts_other(level, outcome, output)


def _value(text: str) -> object:
    """In JSON, or else the text itself."""
    try:
        return json.loads(
            text, parse_float=lambda word: int(number) if (number := float(word)).is_integer() else number
        )
    except (ValueError, RecursionError):
        return text.strip()
