"""Taking away the walls that change nothing, and filling the pockets that nothing can reach."""

import numpy as np

from editor.design.variants import Variants
from editor.engine.jobs import Anytime, Progress, reported_as
from editor.kit.design_part import NO_SOLUTION
from editor.kit.patterns import with_walls
from editor.model.level import EMPTY, WALL, Level, Mask
from editor.model.messages import msg
from editor.model.outcome import Outcome

_TIDYING = msg("Looking for walls that change nothing…")
_CELLS_AT_ONCE = 10_000


def tidy(
    level: Level, locked: Mask, *, most_searches: int | None = None, is_made_up: bool = False
) -> Anytime[Level, Level]:
    """Afterwards, removing any one more wall would change the answer. Each progress holds the level so far.

    Walls go in batches that grow while they succeed. A wall may matter only because of one that goes
    later, so passes are repeated until one removes nothing.
    """
    variants = Variants(level, is_made_up=is_made_up)
    removable = ~variants.fixed(level, locked)
    outcome = yield from variants.baseline(level, Progress(_TIDYING, None, level))
    wanted, best = _answer(outcome), NO_SOLUTION if outcome.best is None else outcome.best
    before = None
    while level is not before and (level.mask(WALL) & removable).any():
        before = level
        answers = yield from reported_as(variants.design.forecast(level, outcome), Progress(_TIDYING, None, level))
        walls = np.flatnonzero(level.mask(WALL) & removable & ((answers == best) | (answers < NO_SOLUTION)))
        done, batch = 0, 1
        while done < len(walls):
            if most_searches is not None and variants.count >= most_searches:
                return level
            grid = level.grid.copy()
            grid.flat[walls[done : done + batch]] = ord(EMPTY)
            variant = level.with_grid(grid)
            after = yield from variants.solve(variant, Progress(_TIDYING, done / len(walls), level))
            if _answer(after) == wanted:
                level, outcome, done, batch = variant, after, done + batch, batch * 2
            elif batch == 1:
                done += 1
            else:
                batch //= 2
    return level


def _answer(outcome: Outcome) -> tuple[object, ...]:
    return outcome.status, outcome.best, outcome.best_known, outcome.code, outcome.ways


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
