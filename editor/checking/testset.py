"""Test sets: pairs of input and right output for a judge, as `oj test` reads them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from editor.checking import boards
from editor.checking.cases import Case, Poser
from editor.engine.jobs import Job, Progress
from editor.kit.check_part import Rows
from editor.model.errors import UserError
from editor.model.messages import Message, msg
from editor.puzzles import judge_named

DEFAULT_COUNT = 120
MOST_CASES = 10_000
# Edge cases and traps take at most this share of a set, which leaves room to balance the answers.
_AIMED_SHARE = 0.7
_CHOICES_PER_CASE = 6
_MOST_SKIPPED = 5000


@dataclass(frozen=True)
class Pair:
    name: str
    input: str
    output: str


class _Selection:
    def __init__(self, poser: Poser, count: int) -> None:
        self.poser, self.count = poser, count
        self.chosen: dict[Rows, tuple[str, Case]] = {}
        self._answers: Counter[str] = Counter()

    @property
    def progress(self) -> Progress:
        return Progress(msg("Choosing boards…"), len(self.chosen) / self.count)

    def fresh(self, rows: Rows) -> Case | None:
        return None if rows in self.chosen else self.poser.pose(rows)

    def add(self, kind: str, case: Case) -> None:
        self.chosen[case.rows] = kind, case
        self._answers[_gist(case)] += 1

    def add_first(self, kind: str, candidates: Iterable[Rows], most: int) -> Job[None]:
        for rows in candidates:
            if len(self.chosen) < most and (case := self.fresh(rows)):
                self.add(kind, case)
            yield self.progress

    def add_traps(self, most: int, rng: Random) -> Job[None]:
        """One for each model of each mistake that its chosen traps do not catch yet. Mistakes take turns."""
        mistakes = self.poser.checks.mistakes
        traps = {mistake: boards.traps_for(self.poser, mistake.id, rng) for mistake in mistakes}
        for mistake, model in boards.taking_turns(*([(each, model) for model in each.models] for each in mistakes)):
            if len(self.chosen) >= most:
                return
            taken = [self.chosen[rows][1] for rows in traps[mistake] if rows in self.chosen]
            for case in chain(taken, map(self.fresh, traps[mistake])):
                yield self.progress
                if case and self.poser.fools(case, model):
                    if case.rows not in self.chosen:
                        self.add("trap", case)
                    break

    def add_balancing(self, kind: str, candidates: Iterator[Rows], most: int) -> Job[None]:
        """Each time, the one of several boards whose answer is the rarest so far."""
        skipped = 0
        while len(self.chosen) < most and skipped < _MOST_SKIPPED:
            choices = []
            for rows in islice(candidates, _CHOICES_PER_CASE):
                if case := self.fresh(rows):
                    choices.append(case)
                    if self._answers[_gist(case)] == 0:
                        break
                yield self.progress
            skipped = 0 if choices else skipped + _CHOICES_PER_CASE
            if choices:
                self.add(kind, min(choices, key=lambda case: self._answers[_gist(case)]))


def _gist(case: Case) -> str:
    return case.answer.partition("\n")[0]


def make_pairs(
    judge_id: str, count: int = DEFAULT_COUNT, seed: int | None = None, numbered: bool = False
) -> Job[list[Pair]]:
    if not 1 <= count <= MOST_CASES:
        raise UserError(msg("A test set holds 1 to {most:,} cases.", most=MOST_CASES))
    poser, rng = Poser(judge_id), Random(seed)
    selection, aimed = _Selection(poser, count), round(count * _AIMED_SHARE)
    yield from selection.add_first("large", poser.checks.large_boards(), count // 20)
    yield from selection.add_first("edge", poser.checks.edge_cases(), count // 3)
    yield from selection.add_traps(aimed, rng)
    # Real programs differ from the models, so more traps than those need are worth having.
    yield from selection.add_balancing("trap", boards.every_trap(poser, rng), aimed)
    yield from selection.add_balancing("varied", boards.varied(poser, rng), count)
    if len(selection.chosen) < count:
        raise UserError(msg("Only {found:,} different boards were found. Ask for fewer.", found=len(selection.chosen)))
    chosen = sorted(selection.chosen.values(), key=lambda each: each[0] == "large")  # a small failure is found first
    digits = max(3, len(str(count)))
    return [
        Pair(
            str(number) if numbered else f"{number:0{digits}}-{kind}", poser.judge.write(case.level), case.answer + "\n"
        )
        for number, (kind, case) in enumerate(chosen, 1)
    ]


def caveat(judge_id: str) -> Message | None:
    """What someone who compares outputs literally should know."""
    if judge_named(judge_id)[1].accepts_other is None:
        return None
    return msg("This judge accepts more than one output for some boards. Each .out file holds just one of them.")
