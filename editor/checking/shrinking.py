"""Making a failing board small, while it stays legal and fails in the same way.

Deleting rows, columns and pieces soon stalls on a board that is far from the smallest. So smaller traps are
tried first, and each time deleting stalls, a mutation that still fails gives it a new place to start from.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from editor.checking import boards
from editor.checking.trials import Bench, Trial
from editor.engine.jobs import Job, Progress
from editor.kit.check_part import Rows, size_of

_MOST_TRAPS = 60
_MUTANTS_PER_PASS = 40
# Mutating ends after this many runs with no gain.
_PATIENCE = 150


def trial_size(trial: Trial) -> tuple[int, int]:
    return size_of(trial.question.rows)


class Shrinker:
    def __init__(self, bench: Bench, failure: Trial, seed: int, progress: Callable[[Trial], Progress]) -> None:
        self._bench, self._lab = bench, bench.exam.lab
        self._verdict, self._seed, self._progress = failure.verdict, seed, progress
        self._minimal: Trial | None = None

    @property
    def failures(self) -> list[Trial]:
        """Every board so far that fails in the same way, the smallest first."""
        return sorted((trial for trial in self._bench.trials.values() if self._fails(trial)), key=trial_size)

    @property
    def smallest(self) -> Trial:
        return self.failures[0]

    @property
    def is_minimal(self) -> bool:
        """Whether nothing more can be deleted from the smallest board."""
        untried = (cut for cut in self._lab.smaller(self.smallest.question.rows) if cut not in self._bench.trials)
        return self._minimal is self.smallest or not any(map(self._bench.exam.has_shape, untried))

    def cut_down(self) -> Job[None]:
        exam, area = self._bench.exam, trial_size(self.smallest)[0]
        kinds = (boards.traps_for(exam, mistake.id, Random(self._seed)) for mistake in self._lab.mistakes)
        known = boards.taking_turns(*(sorted(kind, key=size_of) for kind in (self._lab.edge_cases(), *kinds)))
        smaller = (rows for rows in known if size_of(rows)[0] < area and rows not in self._bench.trials)
        yield from self._first_failing(sorted(islice(smaller, _MOST_TRAPS), key=size_of))
        yield from self._descend(self.smallest)

    def explore(self) -> Job[None]:
        yield from self._descend(self.smallest)
        current, last_gain, passes = self.smallest, len(self._bench.trials), 0
        while len(self._bench.trials) - last_gain < _PATIENCE and not self._bench.cut_short:
            passes += 1
            before, tried = self.smallest, len(self._bench.trials)
            # A generator of its own, since how far the bench reads ahead depends on timing.
            mutants = self._mutants(current.question.rows, Random(f"{self._seed} {passes}"))
            if mutant := (yield from self._first_failing(mutants)):
                current = yield from self._descend(mutant)
            if len(self._bench.trials) == tried:
                return
            if self.smallest is not before:
                last_gain = len(self._bench.trials)

    def _mutants(self, rows: Rows, rng: Random) -> Iterator[Rows]:
        """Changes to the board, and to the board less a row or column, which a change may bring back to failing."""
        area = size_of(rows)[0]
        cuts = [cut for cut in islice(self._lab.smaller(rows), 100) if size_of(cut)[0] < area]
        cuts = list(filter(self._bench.exam.has_shape, cuts))
        for _ in range(_MUTANTS_PER_PASS):
            mutant = rng.choice(cuts) if cuts and rng.random() < 0.5 else rows
            for _ in range(rng.randint(1, 2)):
                mutant = self._lab.mutate(mutant, rng)
            if size_of(mutant)[0] <= area:
                yield mutant

    def _descend(self, trial: Trial) -> Job[Trial]:
        while True:
            cuts = list(self._lab.smaller(trial.question.rows))
            known = (self._bench.trials[rows] for rows in cuts if rows in self._bench.trials)
            smaller = next(filter(self._fails, known), None) or (yield from self._first_failing(cuts))
            if smaller is None:
                break
            trial = smaller
        if trial is self.smallest and not self._bench.cut_short:
            self._minimal = trial
        return trial

    def _first_failing(self, candidates: Iterable[Rows]) -> Job[Trial | None]:
        return self._bench.find(candidates, self._fails, self._progress(self.smallest))

    def _fails(self, trial: Trial) -> bool:
        return trial.verdict == self._verdict
