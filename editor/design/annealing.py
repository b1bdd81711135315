"""A hunt that suits any puzzle and size: simulated annealing, with the solver judging each step.

It is a series of climbs. One from a scattered board gives the most natural level. One from the nearest of many samples,
or from a constructed board, tuned by bisection, starts close to a target that small steps would take too long to reach.
"""

import math
from collections.abc import Callable
from itertools import count
from random import Random

from editor.design.variants import Variants, varied
from editor.engine.jobs import Anytime, Progress
from editor.engine.kernels import SEARCHING
from editor.kit.design_part import Brief, Find, Hunt
from editor.model.level import Level
from editor.model.outcome import Outcome

# A climb is about this many steps times cells, within the bounds below.
_CLIMB_WORK = 1_500_000
_SHORTEST_CLIMB, _LONGEST_CLIMB = 20, 2_500
_BISECTIONS, _SAMPLES = 14, 24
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
            elif brief.target is not None and self._design.sample is not None:
                start = yield from self._nearest(start, self._design.sample, min(1.0, climb / _STRICT_CLIMBS))
            elif brief.target is None and self._record is not None and (not brief.fresh or climb % 4 != 1):
                start = self._record.level
            trials = _STRICT_CLIMBS if self._design.sample else 1
            yield from self._climb(start, on_trial=brief.target is not None and climb < trials)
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

    def _nearest(
        self, start: Level, sample: Callable[[Level, float, Random], Level], freedom: float
    ) -> Anytime[Find, Level]:
        nearest, highest = start, -math.inf
        for number in range(_SAMPLES):
            if self._over:
                break
            level = sample(self._brief.start, freedom, self._rng) if number else start
            outcome = yield from self._try(level)
            if (
                outcome is not None
                and outcome.best is not None
                and (merit := self._brief.merit(outcome.best)) > highest
            ):
                nearest, highest = level, merit
        return nearest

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
        mutate = (self._design.adjust if self._brief.target is not None else None) or self._design.mutate
        heat, step = self._design.temperature(level), 0
        while step < self._length and not self._over:
            step += 1
            # Only differences are compared with it, since an answer may be too large for a float.
            slack = heat * (1 - step / self._length) * self._rng.expovariate(1)
            variant = varied(mutate, level, outcome, self._brief.fixed, self._rng)
            after = yield from self._try(variant)
            if after and after.best is not None and merit - self._brief.merit(after.best, after.ways) <= slack:
                level, outcome, merit = variant, after, self._brief.merit(after.best, after.ways)
            if highest < 0 and 5 * merit > 4 * highest:
                step //= 2  # closing in on a target is worth more time
            highest = max(highest, merit)
            if on_trial and step == self._length // 10 and 4 * highest < 3 * first:
                return
