"""Clearing the walls, other ground or numbers that change nothing, and filling the pockets that nothing can reach."""

import numpy as np

from editor.design.tweaks import tweak_of
from editor.design.variants import Variants
from editor.engine.jobs import Anytime, Progress, reported_as
from editor.kit.design_part import NO_SOLUTION
from editor.kit.patterns import with_walls
from editor.model.level import EMPTY, WALL, Level, Mask
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.puzzles import puzzle_of

_TIDYING = msg("Looking for what changes nothing…")
_CELLS_AT_ONCE = 10_000


def tidy(
    level: Level, locked: Mask, *, most_searches: int | None = None, is_made_up: bool = False
) -> Anytime[Level, Level]:
    """Afterwards, clearing any one more cell would change the answer. Each progress holds the level so far.

    Cells go in batches that grow while they succeed. A wall may matter only because of one that goes
    later, so passes are repeated until one removes nothing.
    """
    variants = Variants(level, is_made_up=is_made_up)
    tweak, removable = tweak_of(variants.puzzle), ~variants.fixed(level, locked)
    outcome = yield from variants.baseline(level, Progress(_TIDYING, None, level))
    wanted, best = _answer(level, outcome), NO_SOLUTION if outcome.best is None else outcome.best
    before = None
    while level is not before and (tweak.filled(level) & removable).any():
        before = level
        answers = yield from reported_as(variants.design.forecast(level, outcome), Progress(_TIDYING, None, level))
        places = np.flatnonzero(tweak.filled(level) & removable & ((answers == best) | (answers < NO_SOLUTION)))
        done, batch = 0, 1
        while done < len(places):
            if most_searches is not None and variants.count >= most_searches:
                return level
            variant = tweak.cleared(level, places[done : done + batch])
            after = yield from variants.solve(variant, Progress(_TIDYING, done / len(places), level))
            if _answer(variant, after) == wanted:
                level, outcome, done, batch = variant, after, done + batch, batch * 2
            elif batch == 1:
                done += 1
            else:
                batch //= 2
    return level


def _answer(level: Level, outcome: Outcome) -> tuple[object, ...]:
    """A judge may want more of a process than its `best`, such as the size of each island."""
    puzzle = puzzle_of(level)
    output = None if puzzle.has_plan else puzzle.answer(outcome, puzzle.judge_for(level))
    return outcome.status, outcome.best, outcome.best_known, outcome.code, outcome.ways, output


def without_pockets(level: Level, locked: Mask) -> Anytime[Level, Level]:
    """Walls in place of the empty cells that are sealed off from every piece."""
    walls = level.mask(WALL)
    if not walls.any():
        return level
    pitch = level.width + 2
    sealed = bytearray(np.pad(level.mask(EMPTY), 1).tobytes())
    reached = np.flatnonzero(np.pad(~walls & ~level.mask(EMPTY), 1)).tolist()
    for done, place in enumerate(reached, 1):
        for beside in (place - pitch, place + pitch, place - 1, place + 1):
            if sealed[beside]:
                sealed[beside] = False
                reached.append(beside)
        if done % _CELLS_AT_ONCE == 0:
            yield Progress(_TIDYING, None, level)
    return with_walls(level, np.frombuffer(sealed, np.bool_).reshape(-1, pitch)[1:-1, 1:-1] & ~locked)
