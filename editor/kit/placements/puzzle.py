"""A puzzle of placements."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from editor.engine.jobs import Anytime, Progress, retold
from editor.kit.judge import Judge
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import Best, score_of
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.outcome import Outcome, Placement

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacementsPuzzle(Puzzle):
    definition: type[PlacementRules]

    def search(self, level: Level) -> Anytime[Outcome, Outcome]:
        rules = self.definition(level)
        so_far: Outcome | None = None

        def tell(progress: Progress[Best]) -> Progress[Outcome]:
            nonlocal so_far
            if (best := progress.so_far) and (so_far is None or best.score != so_far.best):
                so_far = replace(_solved(best), ways=None)
                so_far = so_far if best.is_unbeatable else replace(so_far, status="gave_up", best_known=False)
            if so_far is None or so_far.best is None:
                return Progress(progress.message, progress.fraction)
            return Progress(msg("Best so far: {best}", best=self.measure(so_far.best)), progress.fraction, so_far)

        best, (code, why) = (yield from retold(rules.solve(), tell)), rules.no_way
        return _solved(best) if best else Outcome("unsolvable", code=code, why=why)

    def verify(self, level: Level, outcome: Outcome) -> bool:
        return score_of(self.definition(level), outcome.placement) == outcome.best

    def solution(self, level: Level, outcome: Outcome) -> str | list[Any]:
        return self.definition(level).solution(outcome.placement)

    def puts(self, outcome: Outcome) -> Placement:
        """Those of its plan that count."""
        return outcome.placement

    def explain(self) -> ExplainPart:
        from editor.kit.placements.explain import Explaining

        return Explaining(self, self.definition)

    def play(self) -> PlayPart:
        from editor.kit.placements.play import Playing

        return Playing(self, self.definition)

    def checks(self, judge: Judge) -> "CheckPart":
        from editor.kit.boards import general_checks
        from editor.kit.placements.mistakes import general_mistakes, trickiness

        return replace(general_checks(self, judge, general_mistakes(self.definition)), trickiness=trickiness)

    def design(self) -> "DesignPart":
        from editor.kit.placements.design import general_design

        return general_design(self, self.definition)


def _solved(best: Best) -> Outcome:
    return Outcome("solved", best.score, plan=next(best.listed()), ways=best.ways)
