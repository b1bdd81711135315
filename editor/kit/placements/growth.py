"""A search of placements as a process: backtracking. A small step puts one thing, and a wave runs to the next best."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.parts import Growth, Step
from editor.kit.picture import Picture
from editor.kit.placements.rules import PlacementRules
from editor.kit.puzzle import Puzzle
from editor.kit.story import in_brief
from editor.model.messages import joined, msg, plural, verbatim
from editor.model.outcome import Outcome, Placement
from editor.model.scene import NOTHING, Scene

MOST_TRIES = 20_000
_MOST_WORK = 2_000_000  # tries times cells
_SCENES_KEPT, _MOST_LISTED = 16, 12


class _Try(NamedTuple):
    placed: Placement
    score: int | None  # if it is a solution
    best: int | None  # so far


def _tries(rules: PlacementRules) -> Iterator[tuple[Placement, int | None] | None]:
    """Depth first, with each solution's score. A None only marks time."""
    options, count = list(rules.choices()), rules.count()
    lasts = sorted({cell: index for index, (cell, _) in enumerate(options)}.values())
    # Where fewer is better, one is tried, then two, and so on.
    is_deepening = count is None and rules.seeks == "fewest" and rules.scores_by_count
    for wanted in range(len(lasts) + 1) if is_deepening else (count,):
        stack: list[tuple[Placement, int, bool]] = [((), 0, True)]
        is_solved = False
        while stack:
            placed, index, is_new = stack.pop()
            if is_new and (placed or not (is_deepening and wanted)):
                wins = wanted in (None, len(placed)) and rules.won(dict(placed))
                is_solved |= wins
                yield placed, rules.score(dict(placed)) if wins else None
            missing = 1 if wanted is None else wanted - len(placed)
            if 0 < missing <= len(lasts) and index <= lasts[-missing]:
                stack.append((placed, index + 1, False))
                more = (*placed, options[index])
                if len(cells := dict(more)) == len(more) and rules.allowed(cells):
                    stack.append((more, index + 1, True))
                yield None
        if is_solved:
            return


def growth(puzzle: Puzzle, rules: PlacementRules, outcome: Outcome) -> Job[Growth]:
    """Its last step shows the answer."""
    most, sign = max(16, min(MOST_TRIES, _MOST_WORK // rules.level.size)), 1 if rules.seeks == "most" else -1
    tries, ends, best, is_whole = list[_Try](), [1], None, True
    for each in _tries(rules):
        yield SEARCHING
        if each is not None:
            if not (is_whole := len(tries) < most):
                break
            if (score := each[1]) is not None and (best is None or sign * score > sign * best):
                best = score
                ends.append(len(tries) + 1)
            tries.append(_Try(*each, best))
    scenes: dict[int, Scene] = {}

    def step(run: range, is_wave: bool, origin: int) -> Step:
        if run[-1] == len(tries):
            told = msg("Everything has been tried.") if is_whole else msg("The rest is too large to show.")
            return Step(in_brief(puzzle, outcome), told)
        placed, score, best = tries[run[-1]]
        if not run[-1]:
            label = msg("Start")
        elif is_wave:
            label = plural("{n:,} try later", "{n:,} tries later", len(run))
        else:
            (row, column), name = placed[-1][0], rules.name_of(puzzle, placed[-1])
            label = joined((name, verbatim(f"({row + origin},\xa0{column + origin})")))
        back = 0 if is_wave or not run[-1] else len(tries[run[-1] - 1].placed) + 1 - len(placed)
        told = msg("No solution yet.") if score is None else msg("It gives {score}.", score=puzzle.measure(score))
        cells = [f"({row + origin},\xa0{column + origin})" for (row, column), _ in placed[-_MOST_LISTED:]]
        notes = [msg("Stack: {entries}", entries=", ".join(["…"] * (len(placed) > len(cells)) + cells) or "–")]
        notes += [msg("Best so far: {best}", best=puzzle.measure(best))] if best is not None else []
        told = joined((msg("First, {count:,} taken back.", count=back), told)) if back else told
        return Step(label, told, joined(notes, "\n"))

    def draw(index: int) -> Job[None]:
        yield SEARCHING
        is_tried, picture = index < len(tries), Picture(puzzle, rules.level)
        placed = tries[index].placed if is_tried else outcome.placement
        if is_tried and placed:
            picture.frame(placed[-1][0], placed[-1][0])
        scene = rules.scene(puzzle, placed, float(not is_tried or tries[index].score is not None))
        if len(scenes) >= _SCENES_KEPT:
            scenes.pop(next(iter(scenes.copy())), None)
        scenes[index] = Scene((*scene.layers, *picture.scene().layers), scene.lifted)

    return Growth.of(
        sorted({*ends, len(tries), len(tries) + 1}),
        step,
        lambda run, is_wave, fraction: scenes.get(run[-1], NOTHING),
        lambda last: None if last in scenes else draw(last),
    )
