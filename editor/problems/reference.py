"""Running the accepted program, which stands in for the rules."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from editor.checking.program import Program, build, on_a_thread
from editor.checking.running.outcomes import CompileError, Run
from editor.engine.jobs import Anytime, Job, Progress
from editor.kit.check_part import CheckPart
from editor.kit.inputs.declared import is_integer
from editor.kit.parts import ExplainPart
from editor.kit.puzzle import Puzzle
from editor.locations import data_folder
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.outcome import Outcome
from editor.problems.making import from_samples
from editor.problems.outlines import in_sample
from editor.problems.problem import Problem
from editor.problems.tables import Tables

_RUNNING = Progress(msg("Running the accepted program…"))
_NOT_YET = msg("The accepted program runs only when you ask. Choose Solve in the window first.")
_PASSED_OVER = Outcome("gave_up", best_known=False, code="rules")
# A made-up input runs long if it takes this much more than the slowest sample.
_PATIENCE, _LEAST_SECONDS = 3, 0.4
_MOST_KEPT = 20_000


class Reference:
    def __init__(self, problem: Problem, puzzle: Puzzle, samples: Sequence[Level], path: Path | None) -> None:
        self.path, self._is_allowed = path, False
        self.problem, self.samples, self.judge = problem, samples, puzzle.judges[0]
        self.code, self.most_cases = problem.program.code, 1
        self._puzzle, self._tables = puzzle, Tables(self, puzzle)
        self._program: Program | None = None
        self._outcomes: dict[str, Outcome] = {}  # of made-up inputs
        self._expected: list[str] = []
        self._seconds, self._batches = _LEAST_SECONDS, False

    @property
    def is_trusted(self) -> bool:
        return self._is_allowed or self._mark.is_file()

    @property
    def _mark(self) -> Path:
        """Not in the settings folder, which may be handed on whole."""
        return data_folder() / "trusted" / hashlib.sha256(self.code.encode(errors="replace")).hexdigest()

    def trust(self) -> None:
        with suppress(OSError):  # then the user is asked again
            self._mark.parent.mkdir(parents=True, exist_ok=True)
            self._mark.touch()

    def allow(self) -> None:
        self._is_allowed = True

    def explain(self, puzzle: Puzzle) -> ExplainPart:
        return self._tables

    def checks(self, general: CheckPart) -> CheckPart:
        return from_samples(general, self.samples)

    def stages(self, level: Level) -> Job[Any]:
        return self._tables.stages(level)

    def program(self) -> Job[Program]:
        if not self._is_allowed:
            raise UserError(_NOT_YET)
        if self._program is None or not self._program.is_there:
            try:
                self._program = yield from on_a_thread(
                    lambda stop: build(self.problem.program, judge=self.judge, stop=stop), _RUNNING
                )
            except CompileError as error:
                cause = msg("The accepted program does not compile.")
                raise UserError(
                    joined((cause, verbatim(error.output.strip()[:1500]) if error.output else error.message), "\n")
                ) from None
            if self._program.needs_length:
                self._program = None
                raise UserError(
                    msg("A C function does not say how long its list is. Give an accepted program in another language.")
                )
        return self._program

    def search(self, level: Level) -> Anytime[Outcome, Outcome]:
        if not self._is_allowed:
            return replace(_PASSED_OVER, why=_NOT_YET)
        level = level.with_rules({**self._puzzle.default_rules, **level.rules})
        if why := self.judge.unwritable(level):
            raise UserError(msg("This board cannot be written as the judge's input: {why}.", why=why))
        if (known := self._outcomes.get(text := self.judge.write(level))) and known.solved:
            return known
        program = yield from self.program()
        return _outcome((yield from on_a_thread(partial(program.run, text), _RUNNING)))

    def prepare(self) -> Job[None]:
        """The samples show that it works, how long it takes, and whether it can take many inputs at once."""
        program = yield from self.program()
        if self._outcomes:
            return
        texts, outcomes = list(map(self.judge.write, self.samples[:4])), []
        for number, text in enumerate(texts, 1):
            run = yield from on_a_thread(partial(program.run, text), _RUNNING)
            outcomes.append(outcome := _outcome(run))
            if outcome.why:
                raise UserError(outcome.why) if self.judge.input.cases else in_sample(number, UserError(outcome.why))
            self._seconds = max(self._seconds, _PATIENCE * run.processor_seconds)
        if program.batches:
            many = yield from on_a_thread(lambda stop: program.run_many(texts * 2, stop, program.time_limit), _RUNNING)
            self._batches = [each.strip() for each in many] == [each.state for each in outcomes * 2]
        if cases := self.judge.input.cases:  # several are posed only if their output can be put together
            run = yield from on_a_thread(partial(program.run, self.judge.write(*[self.samples[0]] * 2)), _RUNNING)
            twice = "\n".join(self.judge.answer(outcomes[0], number) for number in (1, 2))
            self.most_cases = cases.most if run.output.split() == twice.split() else 1
        self._outcomes = dict(zip(texts, outcomes, strict=True))

    def expect(self, levels: Sequence[Level]) -> None:
        self._expected = list(dict.fromkeys(map(self.judge.write, levels))) if self._batches else []

    def answer(self, level: Level) -> Outcome:
        assert self._program is not None
        text, known, stop = self.judge.write(level), self._outcomes, threading.Event()
        if len(known) > _MOST_KEPT:
            known = self._outcomes = {}
        if text in known:
            return known[text]
        if others := [each for each in self._expected if each not in known and each != text]:
            outputs = self._program.run_many([text, *others], stop, self._seconds + len(others) / 200)
            known |= zip((text, *others), (*map(_answered, outputs), _PASSED_OVER), strict=False)
        else:
            known[text] = _outcome(self._program.run(text, stop, self._seconds))
        return known[text]


def _answered(output: str) -> Outcome:
    """`best` is the first number in it, for the tools that want one."""
    if not output.strip():
        return replace(_PASSED_OVER, why=msg("The accepted program gives no answer on this input."))
    best = next((int(word) for word in output.split() if is_integer(word) and len(word) < 18), 0)
    return Outcome("solved", best, state=output.strip())


def _outcome(run: Run) -> Outcome:
    if not run.fault:
        return _answered(run.output)
    cause = msg("The accepted program fails on this input, so the problem may not allow it.")
    said: list[Message] = [cause, *filter(None, [run.note]), *map(verbatim, run.errors.strip().splitlines()[-1:])]
    return replace(_PASSED_OVER, why=joined(said))
