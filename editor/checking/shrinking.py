"""Making a failing board small, while it stays legal and fails in the same way.

Deleting rows, columns and pieces soon stalls on a board that is far from the smallest. So smaller traps are
tried first, and each time deleting stalls, a mutation that still fails gives it a new place to start from.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from editor.checking import boards
from editor.checking.trials import Trial, Trials
from editor.engine.jobs import Job, Progress
from editor.kit.check_part import Rows, size_of
from editor.model.messages import msg

_MOST_TRAPS = 60
_MUTANTS_PER_PASS = 40
# Mutating ends after this many runs with no gain.
_PATIENCE = 150
_SHRINKING = Progress(msg("It fails on a board. Looking for a smaller one…"))


def trial_size(trial: Trial) -> tuple[int, int]:
    return size_of(trial.case.rows)


class Shrinker:
    def __init__(self, trials: Trials, failure: Trial, seed: int) -> None:
        self._trials, self._checks = trials, trials.poser.checks
        self._verdict, self._seed = failure.verdict, seed
        self.settled = failure  # the smallest when the last search began, which is quick to ask for
        self._minimal: Trial | None = None

    @property
    def failures(self) -> list[Trial]:
        """Every board so far that fails in the same way, the smallest first."""
        return sorted((trial for trial in self._trials.done.values() if self._fails(trial)), key=trial_size)

    @property
    def smallest(self) -> Trial:
        return self.failures[0]

    @property
    def is_minimal(self) -> bool:
        """Whether nothing more can be deleted from the smallest board."""
        untried = (cut for cut in self._checks.smaller(self.smallest.case.rows) if cut not in self._trials.done)
        return self._minimal is self.smallest or not any(map(self._trials.poser.has_shape, untried))

    def cut_down(self) -> Job[None]:
        poser, area = self._trials.poser, trial_size(self.smallest)[0]
        kinds = (boards.traps_for(poser, mistake.id, Random(self._seed)) for mistake in self._checks.mistakes)
        known = boards.taking_turns(*(sorted(kind, key=size_of) for kind in (self._checks.edge_cases(), *kinds)))
        smaller = (rows for rows in known if size_of(rows)[0] < area and rows not in self._trials.done)
        yield from self._first_failing(sorted(islice(smaller, _MOST_TRAPS), key=size_of))
        yield from self._descend(self.smallest)

    def explore(self) -> Job[None]:
        yield from self._descend(self.smallest)
        current, last_gain, passes = self.smallest, len(self._trials.done), 0
        while len(self._trials.done) - last_gain < _PATIENCE and not self._trials.cut_short:
            if self.smallest.case.level.size <= self._trials.poser.judge.sides[0] ** 2:
                return
            passes += 1
            before, tried = self.smallest, len(self._trials.done)
            # A generator of its own, since how far the trials read ahead depends on timing.
            mutants = self._mutants(current.case.rows, Random(f"{self._seed} {passes}"))
            if mutant := (yield from self._first_failing(mutants)):
                current = yield from self._descend(mutant)
            if len(self._trials.done) == tried:
                return
            if self.smallest is not before:
                last_gain = len(self._trials.done)

    def _mutants(self, rows: Rows, rng: Random) -> Iterator[Rows]:
        """Changes to the board, and to the board less a row or column, which a change may bring back to failing."""
        area = size_of(rows)[0]
        cuts = [cut for cut in islice(self._checks.smaller(rows), 100) if size_of(cut)[0] < area]
        cuts = list(filter(self._trials.poser.has_shape, cuts))
        for _ in range(_MUTANTS_PER_PASS):
            mutant = rng.choice(cuts) if cuts and rng.random() < 0.5 else rows
            for _ in range(rng.randint(1, 2)):
                mutant = self._checks.mutate(mutant, rng)
            if size_of(mutant)[0] <= area:
                yield mutant

    def _descend(self, trial: Trial) -> Job[Trial]:
        while True:
            cuts = list(self._checks.smaller(trial.case.rows))
            known = (self._trials.done[rows] for rows in cuts if rows in self._trials.done)
            smaller = next(filter(self._fails, known), None) or (yield from self._first_failing(cuts))
            if smaller is None:
                break
            trial = smaller
        if trial is self.smallest and not self._trials.cut_short:
            self._minimal = trial
        return trial

    def _first_failing(self, candidates: Iterable[Rows]) -> Job[Trial | None]:
        self.settled = self.smallest
        return self._trials.find(candidates, self._fails, _SHRINKING)

    def _fails(self, trial: Trial) -> bool:
        return trial.verdict == self._verdict
