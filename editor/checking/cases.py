"""A judge's cases: boards that it could pose, each with its right answer."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from editor.checking import given_rule
from editor.engine.jobs import Job, finish
from editor.kit.check_part import Model, Rows, predicts
from editor.kit.search import posed, search, search_made_up, why_not_posed
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.outcome import Outcome
from editor.puzzles import judge_named


@dataclass(frozen=True, eq=False)
class Case:
    level: Level
    outcome: Outcome
    answer: str
    rows: Rows  # as they were given, so with any rule that the judge's input holds


class Poser:
    def __init__(self, judge_id: str) -> None:
        self.puzzle, self.judge = judge_named(judge_id)
        self.checks = self.puzzle.checks(self.judge)
        self._rules = {**self.puzzle.default_rules, **self.judge.rules}
        if self.judge.given:
            self.checks = given_rule.varying(self.checks, self.judge.given[1])
        own = (trap for trap in self.checks.traps if judge_id in trap.judges)
        self.traps = [replace(trap, rows=self.rows_of(self.level(trap.rows))) for trap in own]
        self.openers = [opener.rows for opener in self.checks.openers if judge_id in opener.judges]
        self.pose = lru_cache(maxsize=64)(self._pose)  # a board that has just been made is then tried

    def level(self, rows: Rows) -> Level:
        if self.judge.given is None:
            return Level(self.puzzle.id, rows, self._rules)
        (board, value), (key, values) = given_rule.split(rows), self.judge.given
        return Level(self.puzzle.id, board, self._rules | {key: values[0] if value is None else value})

    def rows_of(self, level: Level) -> Rows:
        return given_rule.joined(level.rows, level.rules[self.judge.given[0]]) if self.judge.given else level.rows

    def has_shape(self, rows: Rows) -> bool:
        level = self.level(rows)
        return not (self.puzzle.lacks(level) or self.judge.objection(level))

    def _pose(self, rows: Rows) -> Case | None:
        """None if the judge would not pose this board. Every board that a program sees comes through here."""
        if not self.has_shape(rows):
            return None
        level = self.level(rows)
        outcome = finish(search_made_up(self.puzzle, level))
        if outcome.status == "gave_up" or why_not_posed(self.puzzle, self.judge, level, outcome):
            return None
        return Case(level, replace(outcome, prepared=None), self.judge.answer(outcome), rows)

    def pose_anyway(self, level: Level) -> Job[tuple[Case, Message | None]]:
        """For a board that the user chose: under the judge's rules, and why the judge would not pose it."""
        level = posed(self.puzzle, level, self.judge)
        level = self.level(self.rows_of(level))
        if any(level.at(cell) != symbol for cell, symbol in self.judge.notation.implied_on(*level.shape).items()):
            why = self.judge.objection(level)
            raise UserError(msg("This board cannot be written as the judge's input: {why}.", why=why))
        outcome = yield from search(self.puzzle, level)
        if outcome.status == "gave_up":
            raise UserError(joined((msg("The right answer is not known."), outcome.why or verbatim(""))))
        case = Case(level, outcome, self.judge.answer(outcome), self.rows_of(level))
        return case, why_not_posed(self.puzzle, self.judge, level, outcome)

    def accepts(self, case: Case, output: str) -> bool:
        return self.judge.accepts(case.level, case.outcome, output)

    def meant(self, output: str) -> list[str]:
        """An output's words. A program that finds no way often prints whatever it took for infinity."""
        if re.fullmatch(r"\s*(?:inf|Infinity|None|null|[0-9]{8,}(?:\.0)?|9{5,})\s*", output):
            return self.judge.answer(Outcome("unsolvable")).split()
        return self.judge.words(output)

    def fools(self, case: Case, model: Model) -> bool:
        return not predicts(model, self.judge, case.level, case.answer)

    def trickiness(self, case: Case) -> float:
        return self.checks.trickiness(case.level, case.outcome)
