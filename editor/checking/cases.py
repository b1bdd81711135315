"""A judge's cases: boards that it could pose, each with its right answer."""

from dataclasses import dataclass

from editor.engine.jobs import finish
from editor.kit.check_part import Model, Rows, predicts
from editor.kit.search import search, why_not_posed
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles import judge_named


@dataclass(frozen=True, eq=False)
class Case:
    level: Level
    outcome: Outcome
    answer: str

    @property
    def rows(self) -> Rows:
        return self.level.rows


class Poser:
    def __init__(self, judge_id: str) -> None:
        self.puzzle, self.judge = judge_named(judge_id)
        if self.puzzle.checks is None:
            raise UserError(msg("{puzzle} has no test boards.", puzzle=self.puzzle.name))
        self.checks = self.puzzle.checks()
        self._rules = {**self.puzzle.default_rules, **self.judge.rules}

    def has_shape(self, rows: Rows) -> bool:
        level = Level(self.puzzle.id, rows, self._rules)
        return not (self.puzzle.lacks(level) or self.judge.objection(level))

    def pose(self, rows: Rows) -> Case | None:
        """None if the judge would not pose this board. Every board that a program sees comes through here."""
        if not self.has_shape(rows):
            return None
        level = Level(self.puzzle.id, rows, self._rules)
        outcome = finish(search(self.puzzle, level))
        if outcome.status == "gave_up" or why_not_posed(self.puzzle, self.judge, level, outcome):
            return None
        return Case(level, outcome, self.judge.answer(outcome))

    def accepts(self, case: Case, output: str) -> bool:
        return self.judge.accepts(case.level, case.outcome, output)

    def fools(self, case: Case, model: Model) -> bool:
        return not predicts(model, self.judge, case.level, case.answer)

    def trickiness(self, case: Case) -> float:
        return self.checks.trickiness(case.level, case.outcome)
