"""The general search: every allowed placement, depth first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.engine import kernels as engine
from editor.engine.jobs import Anytime, Job, Progress, quietly, until
from editor.kit.guard import Guard, bare, guard_for
from editor.kit.rules import Placements
from editor.model.messages import msg
from editor.model.outcome import Placement, Put

_TRYING = msg("Trying placements…")
_AT_ONCE = 64
_COUNTING_SLICES = 20_000


class Best(NamedTuple):
    """While a search runs, its progress holds the best so far."""

    score: int
    ways: int  # how many placements reach it
    listed: Callable[[], Iterator[Placement]]  # those, always in the same order
    # Of a search that has not ended: no score is better, so all that remains is to count the ways.
    is_unbeatable: bool = False


def counted(job: Anytime[Best, Best | None], slices: int = _COUNTING_SLICES) -> Job[Best | None]:
    """The search's result; or an unbeatable one with some of its ways, if the rest take more than so many slices."""
    so_far: Best | None = None

    def enough(progress: Progress[Best]) -> bool:
        nonlocal so_far, slices
        if progress.so_far and progress.so_far.is_unbeatable:
            so_far, slices = progress.so_far, slices - 1
        return slices < 0

    try:
        return (yield from quietly(until(job, enough))) or so_far
    except MemoryError:
        if so_far is None:
            raise
        return so_far


def best_of_all(
    rules: Placements, fixed: Placement, count: int | None, *, by_count: bool = False
) -> Anytime[Best, Best | None]:
    """Of the placements that hold `fixed`, and that have `count` puts in all, if that is given.

    With `by_count` the score is how many are placed, so a branch with too few cells left can be dropped.
    """
    guard = guard_for(rules)
    return guard.over(_trying(rules, guard, fixed, count, by_count))


def _trying(
    rules: Placements, guard: Guard, fixed: Placement, count: int | None, by_count: bool
) -> Anytime[Best, Best | None]:
    """A user's methods are called bare, and called again with their checks if a result looks wrong."""
    allowed, won, score_for = bare(rules, "allowed"), bare(rules, "won"), bare(rules, "score")

    def still_allowed(placed: Placement, options: list[Put]) -> list[Put]:
        cells, rest = dict(placed), []
        for put in options:
            guard.seconds, (cell, symbol) = 0, put
            if cell not in cells:
                verdict = allowed({**cells, cell: symbol})
                if verdict or (verdict is None and rules.allowed({**cells, cell: symbol})):
                    rest.append(put)
        return rest

    sign, kept, best = 1 if rules.seeks == "most" else -1, list[Placement](), None
    first = still_allowed(fixed, list(rules.choices()))
    room = engine.MEMORY_BUDGET // (128 + 8 * len(first))
    stack = [(fixed, first, -1)]
    for work in range(1, 2**63):
        if not stack:
            break
        placed, options, index = stack.pop()
        if work % _AT_ONCE == 0:
            yield Progress(_TRYING, max(0, stack[0][2]) / max(1, len(first)) if stack else None, best)
        guard.seconds = 0
        verdict = index < 0 and count in (None, len(placed)) and won(dict(placed))
        if verdict or (verdict is None and rules.won(dict(placed))):
            if type(score := score_for(dict(placed))) is not int or not 0 <= score < 2**63:
                score = rules.score(dict(placed))
            if best is None or sign * score > sign * best.score:
                kept = []
                best = Best(score, 0, kept.__iter__, (sign < 0 and score == 0) or (by_count and count is not None))
            if score == best.score:
                best = best._replace(ways=best.ways + 1)
                kept += [placed] * (len(kept) < room)
        index += 1
        least = best.score if by_count and best and sign > 0 else 0
        wanted = max(1, least - len(placed)) if count is None else count - len(placed)
        if 0 < wanted <= len(dict(options[index : None if wanted > 1 else index + 1])):
            more = (*placed, options[index])
            rest = [] if len(more) == count else still_allowed(more, options[index + 1 :])
            stack += (placed, options, index), (more, rest, -1)
    return best and best._replace(is_unbeatable=False)


def score_of(rules: Placements, placement: Placement) -> int | None:
    """None for what is no solution."""
    cells = dict(placement)
    is_possible = len(cells) == len(placement) and set(placement) <= set(rules.choices())
    is_solution = is_possible and rules.count() in (None, len(cells)) and rules.allowed(cells) and rules.won(cells)
    return rules.score(cells) if is_solution else None
