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

from editor.checking import given_rule
from editor.checking.cases import Case, Poser
from editor.kit.check_part import Mistake, Model, Rows, Trap, size_of
from editor.kit.search import warm_up
from editor.puzzles import PUZZLES, built_in

HEADER = "# Written by tools/find_traps.py. Each line: a mistake, a board, and the judges under which it shows.\n"
TRAPS_PER_MODEL = 6
WALK_STEPS = 120
CLIMB_STEPS = 80
SAMPLED_MODELS = 8
LARGEST_AREA = 144


def tricky_walks(poser: Poser, rng: Random, starts: Sequence[Rows] = ()) -> Iterator[Rows]:
    """Annealing at one temperature, from one board after another: random ones, unless `starts` are given."""
    while True:
        rows, score = rng.choice(starts) if starts else poser.checks.random_board(rng), -math.inf
        largest = rng.choice((size_of(rows)[0], LARGEST_AREA))
        for _ in range(WALK_STEPS):
            mutant = poser.checks.mutate(rows, rng)
            case = poser.pose(mutant) if size_of(mutant)[0] <= min(largest, LARGEST_AREA) else None
            if case is None:
                if score == -math.inf:
                    break
                continue
            if (new := poser.trickiness(case)) >= score + 0.5 * math.log(1 - rng.random()):
                rows, score = mutant, new
                yield rows


class Search:
    def __init__(self, poser: Poser, pool: list[Rows], rng: Random) -> None:
        self.poser, self.pool, self.rng = poser, pool, rng
        self.pose = lru_cache(2 * len(pool))(poser.pose)

    def takes(self, rows: Rows) -> bool:
        return bool(self.poser.judge.given) or given_rule.split(rows)[1] is None

    def fooled(self, rows: Rows, models: list[Model]) -> int:
        """How many of the models a board fools; none, unless it fools the first."""
        case: Case | None = self.pose(rows) if self.takes(rows) else None
        if case is None or not self.poser.fools(case, models[0]):
            return 0
        return 1 + sum(self.poser.fools(case, model) for model in models[1:])

    def catches(self, rows: Rows, model: Model) -> bool:
        return self.takes(rows) and any(self.fooled(image, [model]) for image in self.poser.checks.symmetries(rows))

    def climb(self, rows: Rows, models: list[Model]) -> Rows:
        score = self.fooled(rows, models)
        for _ in range(CLIMB_STEPS):
            mutant = self.poser.checks.mutate(rows, self.rng)
            if len(mutant) <= len(rows) and (new := self.fooled(mutant, models)) >= score:
                rows, score = mutant, new
        return rows

    def shrink(self, rows: Rows, models: list[Model]) -> Rows:
        """Deleting stalls, so climbs come in between."""
        best = rows
        for _ in range(3):
            score = self.fooled(rows, models)
            while cut := next(
                (cut for cut in self.poser.checks.smaller(rows) if self.fooled(cut, models) >= score), None
            ):
                rows = cut
            best = min(best, rows, key=size_of)
            rows = self.climb(rows, models)
        return best

    def extend(self, traps: list[Rows], mistake: Mistake, known: list[Rows]) -> None:
        """Add to `traps` until each model is caught often enough. Models that the pool cannot fool are passed over."""
        misses = 0
        for model in self.rng.sample(mistake.models, len(mistake.models)):
            wanted = TRAPS_PER_MODEL - len(list(islice((1 for t in traps if self.catches(t, model)), TRAPS_PER_MODEL)))
            nearby = islice(tricky_walks(self.poser, self.rng, traps or known), len(self.pool))
            boards = chain(self.rng.sample(self.pool, len(self.pool)), known, nearby)
            while wanted > 0 and misses < 2:
                found = next((rows for rows in boards if self.fooled(rows, [model])), None)
                if found is None:
                    misses += 1
                    break
                models = [model, *self.rng.sample(mistake.models, min(SAMPLED_MODELS, len(mistake.models)))]
                large = self.climb(found, models)
                # The later ones are shrunk for the target alone, which gives the smallest boards.
                for rows in (large, self.shrink(large, models if wanted > 3 else [model])):
                    if not set(self.poser.checks.symmetries(rows)) & set(traps):
                        traps.append(rows)
                        wanted -= 1

    def add_smallest(self, traps: list[Rows], mistake: Mistake) -> None:
        """Shrinking seldom reaches the very smallest boards, so the pool's small ones are tried as they are."""
        small_first = sorted(self.pool, key=size_of)
        for model in self.rng.sample(mistake.models, min(SAMPLED_MODELS, len(mistake.models))):
            area = min((size_of(rows)[0] for rows in traps if self.catches(rows, model)), default=0)
            smaller = small_first[: bisect_left(small_first, (area, 0), key=size_of)]
            if found := next((rows for rows in smaller if self.fooled(rows, [model])), None):
                traps.append(self.shrink(found, [model]))


def find_traps(puzzle_id: str, only: list[str], boards: int, seed: int) -> None:
    puzzle = PUZZLES[puzzle_id]
    warm_up(puzzle)
    posers = [Poser(judge.id) for judge in puzzle.judges]
    checks = posers[0].checks
    if checks.trap_file is None:
        return
    searches = [
        Search(poser, list(dict.fromkeys(islice(tricky_walks(poser, Random(seed)), boards))), Random())
        for poser in posers
    ]
    traps: list[Trap] = []
    for mistake in checks.mistakes:
        if only and mistake.id not in only:
            traps += [trap for trap in checks.traps if trap.mistake == mistake.id]
            continue
        found: list[Rows] = []
        known = [rows for rows in (*checks.edge_cases(), *(t.rows for t in traps)) if size_of(rows)[0] <= LARGEST_AREA]
        for search in searches:
            search.rng.seed(f"{seed} {mistake.id}")
            usable = [rows for rows in found if search.takes(rows)]
            search.extend(usable, mistake, list(filter(search.takes, known)))
            search.add_smallest(usable, mistake)
            found += [rows for rows in usable if rows not in found]
        for rows in found:
            judges = [s.poser.judge.id for s in searches if any(s.fooled(rows, [model]) for model in mistake.models)]
            traps.append(Trap(mistake.id, rows, tuple(judges)))
        free = sum(not any(s.catches(rows, model) for s in searches for rows in found) for model in mistake.models)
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
