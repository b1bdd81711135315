"""The boards that a program is tried on, in order: openers, edge cases, traps, then varied boards without end.

A slow language gets through only a few hundred, so kinds of trap take turns and every kind comes early.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from editor.checking.cases import Poser
from editor.kit.check_part import Rows, size_of

T = TypeVar("T")

# After this many turns of every kind, varied boards get a share too: they stand for mistakes that nobody foresaw.
_TURNS_FOR_TRAPS_ALONE = 5
# The cells that one climb may solve, in all: about 10 ms of work.
_CLIMB_CELLS = 1200


def taking_turns(*sequences: Iterable[T]) -> Iterator[T]:
    return (item for turn in zip_longest(*sequences) for item in turn if item is not None)


def traps_for(poser: Poser, mistake_id: str, rng: Random) -> list[Rows]:
    """Every trap for one mistake: first as each was found, then in its other orientations."""
    traps = [trap.rows for trap in poser.traps if trap.mistake == mistake_id]
    rng.shuffle(traps)
    images = [poser.checks.symmetries(rows) for rows in traps]
    return list(taking_turns(*([first, *rng.sample(others, len(others))] for first, *others in images)))


def every_trap(poser: Poser, rng: Random) -> Iterator[Rows]:
    return taking_turns(*(traps_for(poser, mistake.id, rng) for mistake in poser.checks.mistakes))


def casual(poser: Poser, rng: Random) -> Iterator[Rows]:
    """Random boards and mutated traps."""
    checks, traps = poser.checks, poser.traps
    while True:
        if traps and rng.random() < 0.4:
            rows = rng.choice(checks.symmetries(rng.choice(traps).rows))
            for _ in range(rng.randint(1, 4)):
                rows = checks.mutate(rows, rng)
            yield rows
        else:
            yield checks.random_board(rng)


def _climbs(poser: Poser, rng: Random) -> Iterator[list[Rows]]:
    """From each casual board: most often the boards of a climb towards trickier ones, or else itself."""
    return (_made_trickier(poser, rows, rng) if rng.random() < 0.7 else [rows] for rows in casual(poser, rng))


def _made_trickier(poser: Poser, rows: Rows, rng: Random) -> list[Rows]:
    score, candidate, steps = -1.0, rows, []
    for _ in range(_CLIMB_CELLS // max(size_of(rows)[0], 40)):
        if (case := poser.pose(candidate)) and (trickiness := poser.trickiness(case)) >= score:
            steps.append(candidate)
            rows, score = candidate, trickiness
        candidate = poser.checks.mutate(rows, rng)
    return steps or [rows]


def varied(poser: Poser, rng: Random) -> Iterator[Rows]:
    return (climb[-1] for climb in _climbs(poser, rng))


class Order(NamedTuple):
    """The judge's large boards belong before the rest."""

    required: Iterable[Rows]  # a check is complete once these are tried
    traps: Iterable[Rows]
    rest: Iterator[Rows]  # they never end


def in_order(poser: Poser, seed: int, runs_are_cheap: bool = False) -> Order:
    """Where making a board costs more than trying it, all those that a climb has solved on its way up are tried."""
    rng, kinds = Random(seed), len({trap.mistake for trap in poser.traps})
    traps = every_trap(poser, rng)

    def rest() -> Iterator[Rows]:
        for climb in _climbs(poser, rng):
            yield from reversed(climb) if runs_are_cheap else climb[-1:]
            yield from islice(traps, 4 if runs_are_cheap else 1)

    required = [*poser.openers, *poser.checks.edge_cases(), *islice(traps, kinds)]
    return Order(required, list(islice(traps, (_TURNS_FOR_TRAPS_ALONE - 1) * kinds)), rest())
