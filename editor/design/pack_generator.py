"""A whole pack: different levels whose answers rise through a range."""

from dataclasses import dataclass, replace
from itertools import product
from random import Random
from string import ascii_uppercase

from editor.design.counting import count_solutions
from editor.design.generator import Generated, TargetError, blank_level, generate
from editor.design.likeness import likeness
from editor.design.variants import Variants, varied
from editor.engine.jobs import Deadline, Job, Progress, reported_as, until
from editor.engine.kernels import prepared
from editor.model.errors import UserError
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg, plural
from editor.model.outcome import Outcome

MOST_GENERATED = 1000
_SECONDS_A_TRY, _TRIES = 3.0, 12
_NEARBY_TARGETS = 1000
_STEPS_TO_ONE_SOLUTION = 400


@dataclass(frozen=True)
class GeneratedPack:
    levels: tuple[Generated, ...]  # by rising answer
    wanted: int
    words: Message  # what was made

    @property
    def is_whole(self) -> bool:
        return len(self.levels) == self.wanted


def usual_seconds(count: int) -> int:
    return 30 + 2 * count


def generate_pack(
    puzzle_id: str,
    size: Cell,
    count: int,
    low: int,
    high: int,
    *,
    unique: bool = False,
    seed: int | None = None,
    seconds: float | None = None,
    steps: int | None = None,
) -> Job[GeneratedPack]:
    """`steps` bounds each level's search, in place of the clock."""
    if not 1 <= count <= MOST_GENERATED:
        raise UserError(msg("A generated pack holds 1 to {most:,} levels.", most=MOST_GENERATED))
    if low > high:
        raise UserError(msg("The range must rise: {low:,} is more than {high:,}.", low=low, high=high))
    order = _Order(blank_level(puzzle_id, size), count, low, high, unique, Random(seed), steps)
    if unique and not order.variants.puzzle.has_plan:
        cause = msg(
            "{puzzle} has nothing to choose, so there are no solutions to count.", puzzle=order.variants.puzzle.name
        )
        raise UserError(cause)
    if kernels := order.variants.puzzle.parts.kernels:  # so that no search loses its time to the compiler
        yield from prepared(kernels)
    deadline = Deadline(seconds)
    yield from until(order.fill(), lambda _: deadline.passed)
    puzzle, made = order.variants.puzzle, sorted(order.made.values(), key=lambda each: each.best)
    if not made:
        if order.nearest is None:
            raise TargetError(
                order.objection or msg("No solvable level was found. Allow the search more time or steps.")
            )
        cause = msg("No level in that range was found; the nearest was {best}.", best=puzzle.measure(order.nearest))
        raise TargetError(cause)
    ends = {"low": puzzle.measure(made[0].best), "high": puzzle.measure(made[-1].best)}
    words = plural("Made {n:,} level, of {low}.", "Made {n:,} levels, from {low} to {high}.", len(made), **ends)
    if len(made) < count:
        words = msg(
            "Only {found:,} of {count:,} different levels were found, from {low} to {high}. "
            "Try a wider range, a larger board or a longer search.",
            found=len(made),
            count=count,
            **ends,
        )
    # In English in any language, so that a seed gives the same files everywhere. Lettered, since a page numbers its
    # levels by their order, which may change.
    letters = ("".join(each) for length in (1, 2, 3) for each in product(ascii_uppercase, repeat=length))
    titled = (replace(each, level=replace(each.level, title=f"{puzzle.name} {next(letters)}")) for each in made)
    return GeneratedPack(tuple(titled), count, words)


class _Order:
    def __init__(
        self, blank: Level, count: int, low: int, high: int, unique: bool, rng: Random, steps: int | None
    ) -> None:
        self.variants = Variants(blank, is_made_up=True)
        self._blank, self._count, self._low, self._high = blank, count, low, high
        self._unique, self._rng, self._steps = unique, rng, steps
        self.made: dict[bytes, Generated] = {}
        self.nearest: int | None = None  # of the answers that fell outside the range
        self.objection: Message | None = None
        self._stand_ins: dict[int, int | None] = {}  # for targets that were missed: what to ask for instead

    @property
    def _progress(self) -> Progress:
        return Progress(
            msg("Level {number:,} of {count:,}…", number=len(self.made) + 1, count=self._count),
            len(self.made) / self._count,
        )

    def fill(self) -> Job[None]:
        """The ends come first, since what they really reach is what the rest are spread between."""
        high = yield from self._add(self._high)
        low = (yield from self._add(self._low)) if len(self.made) < self._count else None
        low, high = low if low is not None else self._low, high if high is not None else self._high
        for slot in range(1, self._count - 1):
            yield from self._add(low + round((high - low) * slot / (self._count - 1)))
        # Where some answers have too few levels, those that have given one make up for them.
        answers = sorted({each.best for each in self.made.values()}, reverse=True)
        while answers and len(self.made) < self._count:
            if (yield from self._add(answer := answers.pop(0))) is not None:
                answers.append(answer)

    def _possible(self, target: int) -> Job[int | None]:
        """The nearest in the range that is not plainly impossible."""
        for distance in range(_NEARBY_TARGETS):
            yield self._progress
            for each in dict.fromkeys((target - distance, target + distance)):
                if self._low <= each <= self._high:
                    if (objection := self.variants.design.objection(self._blank, each)) is None:
                        return each
                    self.objection = self.objection or objection
        return None

    def _add(self, wanted: int) -> Job[int | None]:
        """One more level, with this answer or the nearest that can be had. Returns its answer."""
        target = yield from self._possible(wanted)  # with none, the hardest level shows how far the range can go
        if target is None and self._high - self._low < _NEARBY_TARGETS:
            return None
        for _ in range(_TRIES):
            if (
                goal := target if target is None else self._stand_ins.get(target, target)
            ) is None and target is not None:
                return None
            seconds = None if self._steps else _SECONDS_A_TRY
            job = generate(
                self._blank.puzzle,
                self._blank.shape,
                target=goal,
                seed=self._rng.getrandbits(32),
                seconds=seconds,
                steps=self._steps,
            )
            try:
                found: Generated | None = yield from reported_as(job, self._progress)
            except TargetError:
                return None
            assert found is not None
            is_in_range = self._low <= found.best <= self._high
            if target is None or not found.reached:
                target = wanted if target is None else target
                self._stand_ins[target] = found.best if is_in_range else None
            if not is_in_range:
                self.nearest = found.best
                return None
            if self._unique:
                found = yield from reported_as(self._with_one_solution(found), self._progress)
            if found and (key := likeness(found.level)) not in self.made:
                self.made[key] = found
                return found.best
        return None

    def _with_one_solution(self, found: Generated) -> Job[Generated | None]:
        """Small changes that keep the answer are kept while the best solutions grow no more."""
        variants, level, rng = self.variants, found.level, Random(self._rng.getrandbits(32))
        fixed = variants.fixed(self._blank, level.locked)
        outcome, fewest = (yield from variants.solve(level, self._progress)), None
        changed, after = level, outcome
        for _ in range(_STEPS_TO_ONE_SOLUTION):
            if (
                after.best == found.best
                and after.solved
                and (solutions := (yield from count_solutions(changed, after)))
            ):
                if solutions.exact and solutions.count == 1:
                    return replace(found, level=changed, ways=after.ways)
                if fewest is None or solutions.count <= fewest:
                    level, outcome, fewest = changed, after, solutions.count
            changed = varied(variants.design.adjust or variants.design.mutate, level, outcome, fixed, rng)
            is_allowed = changed is not level and not variants.puzzle.lacks(changed)
            after = (yield from variants.solve(changed, self._progress)) if is_allowed else Outcome("unsolvable")
        return None
