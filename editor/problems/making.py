"""Boards for such a problem. Little is known of what it allows, so they start at the samples and move away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from editor.kit.check_part import CheckPart
from editor.kit.inputs.bounds import allowed_in, within_bounds
from editor.kit.puzzle import MAX_SIDE
from editor.model.level import Level

_NEAR, _LARGE, _TRIES = 6, 3, 8


def from_samples(general: CheckPart, samples: Sequence[Level]) -> CheckPart:
    space, declared = general.space, general.space.input
    legal = list(filter(space.holds, samples))

    def changed(level: Level, times: int, rng: Random) -> Level:
        for _ in range(times):
            level = other if space.holds(other := general.mutate(level, rng)) else level
        return level

    def redrawn(level: Level, rng: Random) -> Level:
        """With any settings and lists. The usual ones are small, or repeat themselves, which suits known rules."""
        other = level.with_rules({key: rng.randint(each[0], each[-1]) for key, each in declared.given.items()})
        for part in space.lists:
            choices = [allowed_in(declared, other, part, column) for column in declared.lists[part.key].columns]
            count = len(other.entries(part.key)) if part.length else rng.randint(part.least, part.most)
            if all(choices) and not part.rising:
                other = other.with_entries(part.key, [tuple(map(rng.choice, choices)) for _ in range(count)])
        return other if space.holds(other := within_bounds(declared, other)) else level

    def shuffled(level: Level, rng: Random) -> Level:
        """The same things in other cells, which keeps whatever holds of their numbers."""
        packed = level.packed
        inner = packed[1:-1, 1:-1] if space.inset else packed
        order = rng.sample(range(inner.size), inner.size)
        inner[:] = inner.flat[order].reshape(inner.shape)
        return other if space.holds(other := within_bounds(declared, level.with_packed(packed))) else level

    def random_board(rng: Random) -> Level:
        if not legal or rng.random() < 0.4:
            return redrawn(general.random_board(rng), rng)
        level = rng.choice(legal)
        level = changed(shuffled(level, rng) if rng.random() < 0.6 else level, rng.choice((1, 3, 6, 12)), rng)
        return redrawn(level, rng) if rng.random() < 0.8 else level

    def edge_cases() -> Iterator[Level]:
        yield from samples
        rng = Random(0)
        yield from (changed(rng.choice(legal), times, rng) for times in range(1, _NEAR if legal else 0))

    def large_boards() -> list[Level]:
        rng = Random(0)
        made = (redrawn(general.roomy_board(rng, MAX_SIDE), rng) for _ in range(_LARGE * _TRIES))
        return sorted(filter(space.holds, made), key=lambda level: level.size)[-_LARGE:]

    return replace(
        general,
        edge_cases=edge_cases,
        random_board=random_board,
        roomy_board=lambda rng, side: redrawn(general.roomy_board(rng, side), rng),
        large_boards=large_boards,
        mistakes=(),
    )
