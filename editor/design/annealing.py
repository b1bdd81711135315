"""A hunt that suits any puzzle and size: simulated annealing, with the solver judging each step.

It is a series of climbs. One from a scattered board gives the most natural level. One from a constructed
board, tuned by bisection, starts close to a target that small steps would take too long to reach.
"""

from itertools import count
from random import Random

from editor.design.variants import Variants
from editor.engine.jobs import Anytime, Progress
from editor.engine.kernels import SEARCHING
from editor.kit.design_part import Brief, Find, Hunt
from editor.model.level import Cell, Level
from editor.model.outcome import Outcome

# A climb is about this many steps times cells, within the bounds below.
_CLIMB_WORK = 1_500_000
_SHORTEST_CLIMB, _LONGEST_CLIMB = 20, 2_500
_BISECTIONS = 14
# How many climbs keep to boards that the judge would pose, before a target counts for more than that.
_STRICT_CLIMBS = 4


def anneal(brief: Brief) -> Hunt:
    return _Annealer(brief).run()


class _Annealer:
    def __init__(self, brief: Brief) -> None:
        self._brief, self._rng = brief, Random(brief.seed)
        self._variants = Variants(brief.start, is_made_up=brief.fresh)
        self._design = self._variants.design
        self._length = max(_SHORTEST_CLIMB, min(_LONGEST_CLIMB, _CLIMB_WORK // brief.fixed.size))
        self._steps = 0
        self._strict = False
        self._record: Find | None = None

    def run(self) -> Hunt:
        brief = self._brief
        for climb in count():
            if self._over:
                break
            start = self._design.scatter(brief.start, self._rng) if brief.fresh else brief.start
            self._strict = self._posed(start) and (brief.target is None or climb < _STRICT_CLIMBS)
            # For the hardest level, construction is the better bet; for a target, the natural look comes first.
            constructing = brief.fresh and climb % 2 == (0 if brief.target is None else 1)
            if constructing and (built := (yield from self._constructed())):
                start = built
            elif brief.target is None and self._record is not None and (not brief.fresh or climb % 4 != 1):
                start = self._record.level
            yield from self._climb(start, on_trial=brief.target is not None and climb == 0)
        return self._record

    @property
    def _over(self) -> bool:
        record, target = self._record, self._brief.target
        reached = record is not None and (record.ways == 1 if target is None else record.best == target)
        return reached or (self._brief.steps is not None and self._steps >= self._brief.steps)

    def _posed(self, level: Level) -> bool:
        judge = self._variants.puzzle.judge_for(level)
        return judge is None or judge.objection(level) is None

    def _try(self, level: Level) -> Anytime[Find, Outcome | None]:
        """One step. None for a board that will not do at all."""
        brief = self._brief
        self._steps += 1
        progress = Progress(SEARCHING.message, self._steps / brief.steps if brief.steps else None, self._record)
        if self._variants.puzzle.lacks(level) or (self._strict and not self._posed(level)):
            yield progress
            return None
        outcome = yield from self._variants.solve(level, progress)
        if outcome.best is None or outcome.status == "gave_up":
            return None
        if self._record is None or brief.merit(outcome.best, outcome.ways) > brief.merit(*self._record[1:]):
            self._record = Find(level, outcome.best, outcome.ways)
        return outcome

    def _constructed(self) -> Anytime[Find, Level | None]:
        brief, construct, seed = self._brief, self._design.construct, self._rng.getrandbits(32)
        if construct is None:
            return None
        closest: Find | None = None
        low, high = 0.0, 1.0
        for _ in range(_BISECTIONS):
            if self._over:
                break
            effort = high if brief.target is None else (low + high) / 2
            level = construct(brief.start, effort, Random(seed))
            outcome = yield from self._try(level)
            if outcome is None or outcome.best is None:
                high = (low + high) / 2
                continue
            if brief.target is None:
                return level
            if closest is None or brief.merit(outcome.best) > brief.merit(closest.best):
                closest = Find(level, outcome.best)
            low, high = (effort, high) if outcome.best < brief.target else (low, effort)
        return None if closest is None else closest.level

    def _climb(self, level: Level, on_trial: bool) -> Anytime[Find, None]:
        """Cools as it goes. One that is `on_trial` is dropped early if its pace would not reach the target."""
        outcome = None if self._over else (yield from self._try(level))
        if outcome is None or outcome.best is None:
            return
        first = highest = merit = self._brief.merit(outcome.best, outcome.ways)
        heat, step = self._design.temperature(level), 0
        while step < self._length and not self._over:
            step += 1
            floor = merit - heat * (1 - step / self._length) * self._rng.expovariate(1)
            variant = level.with_cells(self._changes(level, outcome))
            after = yield from self._try(variant)
            if after is not None and after.best is not None and self._brief.merit(after.best, after.ways) >= floor:
                level, outcome, merit = variant, after, self._brief.merit(after.best, after.ways)
            if highest < 0 and merit > 0.8 * highest:
                step //= 2  # closing in on a target is worth more time
            highest = max(highest, merit)
            if on_trial and step == self._length // 10 and highest < 0.75 * first:
                return

    def _changes(self, level: Level, outcome: Outcome) -> dict[Cell, str]:
        """Empty if a few draws bring nothing that is allowed."""
        for _ in range(20):
            changes = self._design.mutate(level, outcome, self._rng)
            if changes and not any(self._brief.fixed[cell] for cell in changes):
                return dict(changes)
        return {}
