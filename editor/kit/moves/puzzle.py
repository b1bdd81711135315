"""A puzzle of moves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from editor.engine.jobs import Anytime, finish
from editor.kit.judge import Judge
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import replay
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.outcome import Outcome

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


@dataclass(frozen=True, eq=False, kw_only=True)
class MovesPuzzle(Puzzle):
    definition: type[MoveRules[Any]]

    def search(self, level: Level) -> Anytime[Outcome, Outcome]:
        rules = yield from self.definition.ready(level)
        found = yield from rules.solve(rules.start())
        if not isinstance(found, str):
            code, why = rules.no_way
            return Outcome("unsolvable", code=code, why=why, evidence=(found,), prepared=rules)
        return Outcome("solved", rules.start_cost() + rules.price(rules.start(), found), plan=found, prepared=rules)

    def verify(self, level: Level, outcome: Outcome) -> bool:
        rules, moves = finish(self.definition.ready(level, outcome)), outcome.moves
        *before, last = replay(rules, moves)
        if len(before) != len(moves) or not rules.won(last):
            return False
        return rules.start_cost() + sum(map(rules.cost, before, moves)) == outcome.best

    def solution(self, level: Level, outcome: Outcome) -> str | list[Any]:
        rules = finish(self.definition.ready(level, outcome))
        return rules.solution(replay(rules, outcome.moves), outcome.moves)

    def explain(self) -> ExplainPart:
        from editor.kit.moves.explain import Explaining

        return Explaining(self, self.definition)

    def play(self) -> PlayPart:
        from editor.kit.moves.play import Playing

        return Playing(self, self.definition)

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.kit.boards import general_checks
        from editor.kit.moves.mistakes import general_mistakes

        return general_checks(self, judge, general_mistakes(self, self.definition))

    def design(self) -> "DesignPart":
        from editor.kit.moves.design import general_design

        return general_design(self, self.definition)
