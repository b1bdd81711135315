"""An outcome of placements, told in words and drawn."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from editor.engine.jobs import Job, reported_as
from editor.engine.kernels import SEARCHING
from editor.kit.parts import Playback, SearchView, Step, Story
from editor.kit.picture import Picture
from editor.kit.placements.growth import growth
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import counted
from editor.kit.puzzle import Puzzle
from editor.kit.story import in_brief
from editor.kit.tables import Table, view_of
from editor.kit.vetting import worded
from editor.model.level import Cell, Level
from editor.model.messages import joined, msg, plural, verbatim
from editor.model.outcome import Outcome
from editor.model.scene import Scene, Tint

_MOST_LISTED = 20_000


@dataclass(frozen=True)
class ExplainingPlacements:
    puzzle: Puzzle
    definition: type[PlacementRules]

    def story(self, level: Level, outcome: Outcome) -> Job[Story]:
        yield SEARCHING
        rules, puzzle = self.definition(level), self.puzzle
        if outcome.plan is None:
            assert outcome.why is not None
            note = msg("The tinted cells are all that can take one.")
            tint = Tint("red", level.mask_of(dict(rules.choices())), sign="•")
            return Story(msg("No placement"), joined((outcome.why, note)), Scene((tint,)))
        placement = outcome.placement
        for done in range(len(placement) + 1):
            rules.keep(placement[:done])
            yield SEARCHING
        still, count = rules.scene(puzzle, placement), len(placement) + (rules.finale is not None)
        after = lru_cache(maxsize=4)(lambda done: rules.scene(puzzle, placement[:done], 0.0))

        def step(index: int, origin: int) -> Step:
            if rules.finale is not None and index == len(placement):
                return Step(rules.finale, in_brief(puzzle, outcome))
            row, column = placement[index][0]
            return Step(rules.name_of(puzzle, placement[index]), verbatim(f"({row + origin}, {column + origin})"))

        def scene(moment: float) -> Scene:
            if moment > len(placement):
                return rules.scene(puzzle, placement, min(1.0, moment - len(placement)))
            return after(max(0, math.floor(moment + 0.5)))

        def excerpt(steps: range) -> Scene:
            chosen = level.mask_of(cell for cell, _ in placement[steps.start : steps.stop])
            whole = scene(steps.stop)
            return replace(whole, layers=(*whole.layers, Tint("accent", chosen, 0.45)))

        def step_at(cell: Cell) -> int | None:
            return next((index for index, put in enumerate(placement) if put[0] == cell), None)

        playback = Playback(count, step, scene, lambda: rules.record(placement), excerpt=excerpt, step_at=step_at)
        told = worded(rules.draw_answer(picture := Picture(puzzle, level), dict(placement)), 0)
        drawn, detail = picture.still(), outcome.why or told or rules.summary(placement)
        still = Scene((*drawn.layers, *still.layers), drawn.lifted + still.lifted)
        return Story(in_brief(puzzle, outcome), detail, still, playback if count else None)

    def search_view(self, level: Level, outcome: Outcome) -> Job[SearchView]:
        rules = self.definition(level)
        best = (yield from reported_as(counted(rules.solve()), SEARCHING)) if outcome.solved else None
        used, affected = np.zeros((2, *level.shape), np.int64)
        count = 0
        for count, placement in enumerate(islice(best.listed() if best else (), _MOST_LISTED), 1):
            used += level.mask_of(dict(placement))
            affected += level.mask_of(rules.affected(dict(placement)))
            if count % 16 == 0:
                yield SEARCHING
        caption = plural(
            "Each figure counts among the {n:,} best placement.",
            "Each figure counts among the {n:,} best placements.",
            count,
        )
        if best and best.is_unbeatable:
            caption = joined((caption, msg("There may be more: counting them all would take too long.")))
        elif best and best.ways > count:
            caption = joined((caption, msg("There are {ways:,} in all.", ways=best.ways)))
        tables = [
            Table(title, np.where(values > 0, values, -1))
            for title, values in ((msg("Placements that use the cell"), used), (rules.affecting, affected))
        ]
        own = Tint("green", level.mask_of(dict(outcome.placement)), 0.4)
        caption = joined(
            (caption, msg("Playback tries placements by backtracking. A wave runs to the next best so far."))
        )
        return view_of(self.puzzle, level, tables, caption, own, lambda page: growth(self.puzzle, rules, outcome))
