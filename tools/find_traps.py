"""Search out the boards that separate each known mistake from the right answer, and rewrite a puzzle's trap file.

    python -m tools.find_traps [PUZZLE...] [--only MISTAKE...] [--boards N] [--seed N]

A walk that favours tricky boards fills a pool. Each model that too few traps catch is tried on the pool, then on
walks from the edge cases and other traps: a patched mistake often fails near where the plain one does. From a
board that fools it, a climb seeks one that fools as many of the mistake's models as it can, since such a board is
likeliest to fool a real program too. That board is kept, and so is what it shrinks to.
"""

import argparse
import math
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from random import Random

from editor.checking.cases import Case, Examiner
from editor.kit.boards.space import size_of
from editor.kit.check_part import Mistake, Model, Trap
from editor.kit.search import warm_up
from editor.model.level import Level
from editor.puzzles import PUZZLES, built_in

HEADER = "# Written by tools/find_traps.py. Each line: a mistake, a board, and the judges under which it shows.\n"
TRAPS_PER_MODEL = 6
WALK_STEPS = 120
CLIMB_STEPS = 80
SAMPLED_MODELS = 8
LARGEST_AREA = 144


def tricky_walks(examiner: Examiner, rng: Random, starts: Sequence[Level] = ()) -> Iterator[Level]:
    """Annealing at one temperature, from one board after another: random ones, unless `starts` are given.

    Here a board has only the rules `as_given`, so that one judge's trap can serve another.
    """
    while True:
        level = examiner.space.adopted(rng.choice(starts)) if starts else examiner.checks.random_board(rng)
        score = -math.inf
        largest = rng.choice((level.size, LARGEST_AREA))
        for _ in range(WALK_STEPS):
            mutant = examiner.checks.mutate(level, rng)
            case = examiner.pose(mutant) if mutant.size <= min(largest, LARGEST_AREA) else None
            if case is None:
                if score == -math.inf:
                    break
                continue
            if (new := examiner.trickiness(case)) >= score + 0.5 * math.log(1 - rng.random()):
                level, score = mutant, new
                yield examiner.space.as_given(level)


class Search:
    def __init__(self, examiner: Examiner, pool: list[Level], rng: Random) -> None:
        self.examiner, self.pool, self.rng = examiner, pool, rng
        self.pose = lru_cache(2 * len(pool))(lambda level: examiner.pose(examiner.space.adopted(level)))

    def takes(self, level: Level) -> bool:
        return level.rules.keys() <= self.examiner.judge.input.given.keys()

    def fooled(self, level: Level, models: list[Model]) -> int:
        """How many of the models a board fools; none, unless it fools the first."""
        case: Case | None = self.pose(level) if self.takes(level) else None
        if case is None or not self.examiner.fools(case, models[0]):
            return 0
        return 1 + sum(self.examiner.fools(case, model) for model in models[1:])

    def catches(self, level: Level, model: Model) -> bool:
        return self.takes(level) and any(
            self.fooled(image, [model]) for image in self.examiner.checks.symmetries(level)
        )

    def climb(self, level: Level, models: list[Model]) -> Level:
        score, space = self.fooled(level, models), self.examiner.space
        for _ in range(CLIMB_STEPS):
            mutant = space.as_given(self.examiner.checks.mutate(space.adopted(level), self.rng))
            if mutant.height <= level.height and (new := self.fooled(mutant, models)) >= score:
                level, score = mutant, new
        return level

    def smaller(self, level: Level) -> Iterator[Level]:
        return map(self.examiner.space.as_given, self.examiner.checks.smaller(self.examiner.space.adopted(level)))

    def shrink(self, level: Level, models: list[Model]) -> Level:
        """Deleting stalls, so climbs come in between."""
        best = level
        for _ in range(3):
            score = self.fooled(level, models)
            while cut := next((cut for cut in self.smaller(level) if self.fooled(cut, models) >= score), None):
                level = cut
            best = min(best, level, key=size_of)
            level = self.climb(level, models)
        return best

    def extend(self, traps: list[Level], mistake: Mistake, known: list[Level]) -> None:
        """Add to `traps` until each model is caught often enough. Models that the pool cannot fool are passed over."""
        misses = 0
        for model in self.rng.sample(mistake.models, len(mistake.models)):
            wanted = TRAPS_PER_MODEL - len(list(islice((1 for t in traps if self.catches(t, model)), TRAPS_PER_MODEL)))
            nearby = islice(tricky_walks(self.examiner, self.rng, traps or known), len(self.pool))
            boards = chain(self.rng.sample(self.pool, len(self.pool)), known, nearby)
            while wanted > 0 and misses < 2:
                found = next((level for level in boards if self.fooled(level, [model])), None)
                if found is None:
                    misses += 1
                    break
                models = [model, *self.rng.sample(mistake.models, min(SAMPLED_MODELS, len(mistake.models)))]
                large = self.climb(found, models)
                # The later ones are shrunk for the target alone, which gives the smallest boards.
                for level in (large, self.shrink(large, models if wanted > 3 else [model])):
                    if not set(self.examiner.checks.symmetries(level)) & set(traps):
                        traps.append(level)
                        wanted -= 1

    def add_smallest(self, traps: list[Level], mistake: Mistake) -> None:
        """Shrinking seldom reaches the very smallest boards, so the pool's small ones are tried as they are."""
        small_first = sorted(self.pool, key=size_of)
        for model in self.rng.sample(mistake.models, min(SAMPLED_MODELS, len(mistake.models))):
            area = min((level.size for level in traps if self.catches(level, model)), default=0)
            smaller = small_first[: bisect_left(small_first, (area, 0, 0), key=size_of)]
            if found := next((level for level in smaller if self.fooled(level, [model])), None):
                traps.append(self.shrink(found, [model]))


def find_traps(puzzle_id: str, only: list[str], boards: int, seed: int) -> None:
    puzzle = PUZZLES[puzzle_id]
    warm_up(puzzle)
    examiners = [Examiner(judge.id) for judge in puzzle.judges]
    checks = examiners[0].checks
    if checks.trap_file is None:
        return
    searches = [
        Search(examiner, list(dict.fromkeys(islice(tricky_walks(examiner, Random(seed)), boards))), Random())
        for examiner in examiners
    ]
    traps: list[Trap] = []
    for mistake in checks.mistakes:
        if only and mistake.id not in only:
            traps += [trap for trap in checks.traps if trap.mistake == mistake.id]
            continue
        found: list[Level] = []
        known = [
            level
            for level in (*map(checks.space.as_given, checks.edge_cases()), *(t.level for t in traps))
            if level.size <= LARGEST_AREA
        ]
        for search in searches:
            search.rng.seed(f"{seed} {mistake.id}")
            usable = [level for level in found if search.takes(level)]
            search.extend(usable, mistake, list(filter(search.takes, known)))
            search.add_smallest(usable, mistake)
            found += [level for level in usable if level not in found]
        for level in found:
            judges = [
                s.examiner.judge.id for s in searches if any(s.fooled(level, [model]) for model in mistake.models)
            ]
            traps.append(Trap(mistake.id, level, tuple(judges)))
        free = sum(not any(s.catches(level, model) for s in searches for level in found) for model in mistake.models)
        print(f"{mistake.id}: {len(found)} traps; {free} of {len(mistake.models)} models uncaught", file=sys.stderr)
    checks.trap_file.write_text(HEADER + "".join(f"{trap}\n" for trap in traps), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", nargs="*", metavar="PUZZLE", help="all of them if left out")
    parser.add_argument("--only", nargs="+", default=[], metavar="MISTAKE", help="keep the other mistakes' traps")
    parser.add_argument("--boards", type=int, default=20_000, help="the size of the pool")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for puzzle_id in arguments.puzzles or [puzzle.id for puzzle in built_in()]:
        find_traps(puzzle_id, arguments.only, arguments.boards, arguments.seed)


if __name__ == "__main__":
    main()
