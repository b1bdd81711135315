"""Making a failing input small, while it stays legal and fails in the same way.

Deleting cases, rows, columns and pieces, and lowering numbers, soon stalls on a board that is far from the smallest. So
smaller traps are tried first, and each time deleting stalls, a mutation that still fails gives it a new place to start.

An ordinary board beats a smaller one: on a single row, or with no solution, any fault looks like an edge case.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, chain, islice, repeat
from math import prod
from random import Random

from editor.checking import boards
from editor.checking.cases import Boards
from editor.checking.trials import TOO_MUCH, Trial, Trials
from editor.engine.jobs import Deadline, Job, Progress
from editor.kit.boards.space import size_of
from editor.model.level import Level
from editor.model.messages import msg

_MOST_TRAPS = 60
# So many boards are looked through for an ordinary one that fails: with batches, and without.
_MOST_ORDINARY = {True: 500, False: 100}
_MUTANTS_PER_PASS = 40
_LARGEST_ORDINARY = 900  # cells
# Mutating ends after this many runs with no gain.
_PATIENCE = 150
_SHRINKING = Progress(msg("It fails on a board. Looking for a smaller one…"))


def trial_size(trial: Trial) -> tuple[int, ...]:
    return len(trial.cases), *map(sum, zip(*map(size_of, trial.boards), strict=True))


def _cells(input: Boards) -> int:
    return sum(level.size for level in input)


class Shrinker:
    def __init__(self, trials: Trials, failure: Trial, seed: int, deadline: Deadline) -> None:
        self._trials, self._examiner, self._checks = trials, trials.examiner, trials.examiner.checks
        self._verdict, self._seed, self._deadline = failure.verdict, seed, deadline
        self.settled = self._smallest = failure  # the first is the smallest when the last search began
        self._looked_at, self._is_cut_short = 0, False
        self._minimal: Trial | None = None

    @property
    def smallest(self) -> Trial:
        """Of the most ordinary inputs so far that fail in the same way."""
        newer = filter(self._fails, islice(self._trials.done.values(), self._looked_at, None))
        self._smallest = min((self._smallest, *newer), key=lambda trial: (self._oddness(trial), trial_size(trial)))
        self._looked_at = len(self._trials.done)
        return self._smallest

    @property
    def is_minimal(self) -> bool:
        """Whether nothing more can be deleted from the smallest input."""
        untried = (cut for cut in self._cuts(self.smallest.boards) if cut not in self._trials.done)
        return self._minimal is self.smallest or not any(map(self._is_legal, untried))

    def cut_down(self) -> Job[None]:
        deadline = Deadline(self._deadline.remaining / 3)
        while len(self.smallest.cases) == 1 and (oddness := self._oddness(self.smallest)):
            if not (yield from self._first_failing(self._less_odd(oddness), deadline)):
                break
        if len(self.smallest.cases) == 1:  # each of these has been tried alone before any input of several
            kinds = (boards.traps_for(self._examiner, each.id, Random(self._seed)) for each in self._checks.mistakes)
            known = boards.taking_turns(*(sorted(kind, key=size_of) for kind in (self._checks.edge_cases(), *kinds)))
            area = self.smallest.case.level.size
            smaller = (level for level in known if level.size < area and (level,) not in self._trials.done)
            yield from self._first_failing(boards.singly(sorted(islice(smaller, _MOST_TRAPS), key=size_of)))
        yield from self._descend(self.smallest)

    def explore(self) -> Job[None]:
        yield from self._descend(self.smallest)
        current, last_gain, passes = self.smallest, len(self._trials.done), 0
        fewest_cells = prod(self._examiner.space.least_ordinary)
        least_rules = self._examiner.space.blank.rules
        while len(self._trials.done) - last_gain < _PATIENCE and not self._is_cut_short:
            if all(level.size <= fewest_cells and level.rules == least_rules for level in self.smallest.boards):
                return
            passes += 1
            before, tried = self.smallest, len(self._trials.done)
            # A generator of its own, since how far the trials read ahead depends on timing.
            mutants = self._mutants(current.boards, Random(f"{self._seed} {passes}"))
            if mutant := (yield from self._first_failing(mutants)):
                current = yield from self._descend(mutant)
            if len(self._trials.done) == tried:
                return
            if self.smallest is not before:
                last_gain = len(self._trials.done)

    def _less_odd(self, oddness: int) -> Iterator[Boards]:
        """Boards like the one that fails, stretched to an ordinary shape, and boards of every other kind."""
        examiner, rng, level = self._examiner, Random(self._seed), self.smallest.case.level
        sides = zip(level.shape, examiner.space.least_ordinary, strict=True)
        lines = (sorted([*range(side), *[side // 2] * (least - side)]) for side, least in sides)
        stretched = examiner.space.picked(level, *lines)

        def alike() -> Iterator[Level]:
            while True:
                yield from accumulate(repeat(rng, 5), self._checks.mutate, initial=stretched)

        kinds = (alike(), boards.every_trap(examiner, rng), boards.casual(examiner, rng), boards.varied(examiner, rng))
        levels = islice(boards.taking_turns(*kinds), _MOST_ORDINARY[self._trials.program.batches])
        for each in levels:
            case = examiner.pose(each) if each.size <= _LARGEST_ORDINARY else None
            yield (each,) if case and examiner.oddness(case) < oddness else ()

    def _cuts(self, input: Boards) -> Iterator[Boards]:
        """Fewer cases, then one of them smaller."""
        if len(input) > 1:
            yield from boards.singly(reversed(input))
            yield from (input[index : index + 2] for index in range(len(input) - 1) if len(input) > 2)
            yield from (input[:index] + input[index + 1 :] for index in range(len(input)) if len(input) > 2)
        if len(set(input)) == 1 < len(input):  # what is kept often shows only while they are alike
            yield from ((cut,) * len(input) for cut in self._checks.smaller(input[0]))
        for index, level in enumerate(input):
            yield from ((*input[:index], cut, *input[index + 1 :]) for cut in self._checks.smaller(level))

    def _mutants(self, input: Boards, rng: Random) -> Iterator[Boards]:
        """Changes to a board, and to one less a row or column, which a change may bring back to failing."""
        area = _cells(input)
        cuts = [cut for cut in islice(self._cuts(input), 100) if _cells(cut) < area and self._is_legal(cut)]
        for _ in range(_MUTANTS_PER_PASS):
            mutant = list(rng.choice(cuts) if cuts and rng.random() < 0.5 else input)
            for index in rng.choices(range(len(mutant)), k=rng.randint(1, 2)):
                mutant[index] = self._checks.mutate(mutant[index], rng)
            if _cells(tuple(mutant)) <= area:
                yield tuple(mutant)

    def _descend(self, trial: Trial) -> Job[Trial]:
        start = 0
        while found := (yield from self._failing_cut(trial, start)):
            # After a small gain the next pass goes on from there, since the cuts before it have just been refused.
            start, trial = found[0] * (_cells(found[1].boards) == _cells(trial.boards)), found[1]
        if trial is self.smallest and not self._is_cut_short:
            self._minimal = trial
        return trial

    def _failing_cut(self, trial: Trial, start: int) -> Job[tuple[int, Trial] | None]:
        """The first from this place on, and then round from the beginning; with its place."""
        places, done = dict[Boards, int](), self._trials.done

        def up_to_a_known_one() -> Iterator[Boards]:
            later, earlier = (enumerate(self._cuts(trial.boards)) for _ in range(2))
            for place, cut in chain(islice(later, start, None), islice(earlier, start)):
                places.setdefault(cut, place)
                if cut in done and self._fails(done[cut]):
                    return
                yield cut

        found = yield from self._first_failing(up_to_a_known_one())
        found = found or next((done[cut] for cut in places if cut in done and self._fails(done[cut])), None)
        return (places.get(found.boards, 0), found) if found else None

    def _first_failing(self, candidates: Iterable[Boards], deadline: Deadline | None = None) -> Job[Trial | None]:
        self.settled = self.smallest
        policy = self._trials.probing(deadline or self._deadline, _SHRINKING, self._fails)
        found, self._is_cut_short = yield from self._trials.first(
            candidates, replace(policy, in_batches=self._verdict not in TOO_MUCH)
        )
        return found

    def _fails(self, trial: Trial) -> bool:
        return trial.verdict == self._verdict and self._oddness(trial) <= self._oddness(self._smallest)

    def _oddness(self, trial: Trial) -> int:
        return max(map(self._examiner.oddness, trial.cases))

    def _is_legal(self, input: Boards) -> bool:
        return all(map(self._examiner.space.holds, input))
