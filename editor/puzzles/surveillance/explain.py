"""A Surveillance outcome, told in words and drawn."""

import math
from functools import lru_cache

import numpy as np

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.parts import Playback, Step, Story
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, joined, msg, plural, verbatim
from editor.model.outcome import OVER_LIMIT, Cells, Outcome
from editor.model.scene import BAND, Badges, Layer, Scene, Strokes, Tint, points
from editor.puzzles.surveillance import overlay, rules
from editor.puzzles.surveillance.overlay import MovingRays, Rays
from editor.puzzles.surveillance.search_view import search_view

__all__ = ["search_view", "story"]

# The judge's own words, in any language.
YES, NO = verbatim("YES"), verbatim("NO")


class _Placement:
    """Obstacles put down in order: the `needed` ones, then the spares."""

    def __init__(self, rays: Rays, cells: Cells, needed: int) -> None:
        self._rays, self._cells, self._needed = rays, cells, needed
        self._at, self._numbers = points(cells), np.arange(1, len(cells) + 1)
        self._cutters, self._lines, self._distances = rays.cuts(cells)
        self._change = lru_cache(maxsize=2)(self._change_by)
        self._standing = lru_cache(maxsize=2)(self._first_obstacles)

    def told(self, headline: Message, *notes: Message) -> Story:
        count = len(self._cells)
        detail = joined((*self._summary(), *notes))
        if not count:
            return Story(headline, detail)
        playback = Playback(
            count,
            self._step,
            self._scene,
            lambda: str(self._cells.tolist()),
            excerpt=self._excerpt,
            step_at=self._step_at,
        )
        return Story(headline, detail, self._scene(count), playback)

    def _excerpt(self, steps: range) -> Scene:
        """The lines that these obstacles cut stand out."""
        lines = self._lines[slice(*self._cutters.searchsorted((steps.start, steps.stop)))]
        return Scene((*self._scene(len(self._cells)).layers, Strokes(BAND, "accent", self._rays.ends[lines])))

    def _step_at(self, cell: Cell) -> int | None:
        found = np.flatnonzero((self._cells == cell).all(axis=1))
        return int(found[0]) if found.size else None

    def _summary(self) -> list[Message]:
        lines, spare = len(self._rays.lengths), len(self._cells) - self._needed
        if lines == 0:
            sentences = [msg("No teacher sees a student, so no obstacle is needed.")]
        elif lines == 1:
            sentences = [msg("One obstacle cuts the only sight line.")]
        else:
            sentences = [
                plural(
                    "{n:,} obstacle cuts the {lines:,} sight lines.",
                    "{n:,} obstacles cut the {lines:,} sight lines, and no fewer will do.",
                    self._needed,
                    lines=lines,
                )
            ]
        if shared := lines - self._needed:
            sentences.append(
                plural(
                    "Obstacle 1 stands where two of them cross.",
                    "Obstacles 1 to {n:,} each stand where two lines cross.",
                    shared,
                )
            )
        if spare:
            sentences.append(
                plural("{n:,} spare, in grey, can go anywhere.", "{n:,} spares, in grey, can go anywhere.", spare)
            )
        return sentences

    def _step(self, index: int, origin: int) -> Step:
        row, column = (self._cells[index] + origin).tolist()
        label = msg("({row}, {column})", row=row, column=column)
        if index >= self._needed:
            return Step(label, msg("a spare"))
        lines = self._lines[self._cutters.searchsorted(index) : self._cutters.searchsorted(index + 1)]
        earlier = self._lines[: self._cutters.searchsorted(index)]
        fresh = sum(line not in earlier for line in lines)
        return Step(label, plural("cuts {n} sight line", "cuts {n} sight lines", fresh))

    def _change_by(self, index: int) -> MovingRays:
        stops = self._cutters.searchsorted((index, index + 1))
        before, after = (self._rays.reach(self._lines[:stop], self._distances[:stop]) for stop in stops)
        return MovingRays(self._rays, before, after)

    def _scene(self, moment: float) -> Scene:
        moment = min(max(moment, 0.0), len(self._cells))
        index = max(0, math.ceil(moment) - 1)
        fraction = moment - index
        dropping = (self._obstacles(index, index + 1, fraction),) if fraction else ()
        return Scene((*self._change(index).at(fraction), *self._standing(index), *dropping))

    def _first_obstacles(self, count: int) -> tuple[Layer, ...]:
        needed = min(count, self._needed)
        return self._obstacles(0, needed), self._obstacles(needed, count)

    def _obstacles(self, first: int, last: int, fraction: float = 1.0) -> Layer:
        at, numbers = self._at[first:last], self._numbers[first:last]
        return overlay.obstacles(at, numbers, fraction, spare=first >= self._needed)


def story(level: Level, outcome: Outcome) -> Job[Story]:
    rays = Rays(level)
    yield SEARCHING
    if outcome.best is None:
        assert outcome.why is not None
        pairs = int(np.count_nonzero(rays.lengths == 1))
        note = plural("The pair is marked.", "All {n:,} such pairs are marked.", pairs)
        return Story(NO, joined((outcome.why, note)), overlay.touching(rays))
    if outcome.plan is None:
        assert outcome.why is not None
        empty = level.mask(EMPTY)
        at = points(np.argwhere(empty))
        counted = Scene((Tint("amber", empty), Badges("ring", "ink", at, np.arange(1, len(at) + 1))))
        return Story(NO, outcome.why, counted)
    placement = _Placement(rays, rules.with_spares(level, outcome), outcome.best)
    yield SEARCHING
    if outcome.code != OVER_LIMIT:
        return placement.told(YES)
    allowance = msg("The level allows {allowed:,}.", allowed=level.rules["obstacles"])
    reason = plural(
        "This sight line takes an obstacle.",
        "These {n:,} sight lines share no empty cell, so it takes {n:,} obstacles.",
        outcome.best,
    )
    button = plural("Show the {n:,} obstacle", "Show the {n:,} obstacles", outcome.best)
    offer = button, placement.told(rules.obstacles(outcome.best), allowance)
    yield SEARCHING
    return Story(NO, joined((reason, allowance)), overlay.proof(rays, outcome.evidence), offer=offer)
