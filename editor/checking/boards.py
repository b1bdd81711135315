"""The boards that a program is tried on, in order: edge cases, traps, then varied boards without end.

A slow language gets through only a few hundred, so kinds of trap take turns and every kind comes early.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from random import Random
from typing import TypeVar

from editor.checking.cases import Exam
from editor.kit.check_part import Rows, size_of

T = TypeVar("T")

# After this many turns of every kind, varied boards get a share too: they stand for mistakes that nobody foresaw.
_TURNS_FOR_TRAPS_ALONE = 5
_TRAPS_PER_VARIED_BOARD = 1
# The cells that one climb may solve, in all: about 10 ms of work.
_CLIMB_CELLS = 1200


def taking_turns(*sequences: Iterable[T]) -> Iterator[T]:
    return (item for turn in zip_longest(*sequences) for item in turn if item is not None)


def traps_for(exam: Exam, mistake_id: str, rng: Random) -> list[Rows]:
    """Every trap for one mistake: first as each was found, then in its other orientations."""
    traps = [trap.rows for trap in exam.lab.traps if trap.mistake == mistake_id and exam.judge.id in trap.judges]
    rng.shuffle(traps)
    images = [exam.lab.symmetries(rows) for rows in traps]
    return list(taking_turns(*([first, *rng.sample(others, len(others))] for first, *others in images)))


def every_trap(exam: Exam, rng: Random) -> Iterator[Rows]:
    return taking_turns(*(traps_for(exam, mistake.id, rng) for mistake in exam.lab.mistakes))


def varied(exam: Exam, rng: Random) -> Iterator[Rows]:
    """Plain random boards, mutated traps, and boards of both sorts that have been made trickier."""
    lab = exam.lab
    while True:
        if lab.traps and rng.random() < 0.4:
            rows = rng.choice(lab.symmetries(rng.choice(lab.traps).rows))
            for _ in range(rng.randint(1, 4)):
                rows = lab.mutate(rows, rng)
        else:
            rows = lab.random_board(rng)
        yield _made_trickier(exam, rows, rng) if rng.random() < 0.7 else rows


def _made_trickier(exam: Exam, rows: Rows, rng: Random) -> Rows:
    score, candidate = -1.0, rows
    for _ in range(_CLIMB_CELLS // max(size_of(rows)[0], 40)):
        if (question := exam.pose(candidate)) and (trickiness := exam.trickiness(question)) >= score:
            rows, score = candidate, trickiness
        candidate = exam.lab.mutate(rows, rng)
    return rows


def in_order(exam: Exam, seed: int) -> Iterator[Rows]:
    rng = Random(seed)
    traps = every_trap(exam, rng)
    yield from chain(exam.lab.edge_cases(), islice(traps, _TURNS_FOR_TRAPS_ALONE * len(exam.lab.mistakes)))
    for rows in varied(exam, rng):
        yield rows
        yield from islice(traps, _TRAPS_PER_VARIED_BOARD)
