"""A run of moves from the start, as a still and at any moment: with numbered arrows, or as one route."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

import numpy as np

from editor.engine.jobs import Job
from editor.kit.art import straightened
from editor.kit.moves.arrows import DRAWING, MOST_SHOWN, Arrow, Slide, lay_out
from editor.kit.moves.stage import Diagram, Stage
from editor.model.level import Cell
from editor.model.scene import ROUTE, TRAIL, Layer, Points, Scene, Strokes, points

# Of a run too long or too crowded to show whole: the steps brought forward, and how many are behind the current one.
NEARBY, _BEHIND = 4, 2
_ALWAYS_WHOLE, _MOST_ON_A_CELL = 6, 2
_ASIDE = 0.08  # so that routes along the same cells keep their colours
_AT_ONCE = 2000


class Film(ABC):
    at_once: int | None = None  # where one picture cannot show every step: how many it can

    def __init__(self, stage: Stage, trail: Sequence[Any]) -> None:
        self._stage, self._trail, self._count = stage, trail, len(trail) - 1

    @abstractmethod
    def still(self) -> Scene: ...

    @abstractmethod
    def excerpt(self, steps: range) -> Scene: ...

    @abstractmethod
    def step_at(self, cell: Cell) -> int | None: ...

    @abstractmethod
    def _marks(self, current: int, fraction: float, figures: Sequence[Layer]) -> Sequence[Layer]: ...

    def at(self, moment: float) -> Scene:
        moment, stage = min(max(moment, 0.0), self._count), self._stage
        current = max(0, math.ceil(moment) - 1)
        figures = stage.figures(self._trail[current], self._trail[current + 1], moment - current)
        marks = self._marks(current, moment - current, figures)
        return Scene((*stage.rules.backdrop(self._trail, moment), *marks, *figures), lifted=stage.lifted)


def film_of(stage: Stage, trail: Sequence[Any]) -> Job[Film]:
    """Of at least one move."""
    if not stage.is_numbered(trail):
        spots = []
        for start in range(0, len(trail), _AT_ONCE):
            spots.append(stage.spots(trail[start : start + _AT_ONCE]))
            yield DRAWING
        return _Route(stage, trail, np.vstack(spots))
    moves = []
    for before, after in pairwise(trail):
        moves.append([slide for slide in stage.slides(before, after) if slide.start != slide.end])
        if len(moves) % 256 == 0:
            yield DRAWING
    shown = _shown_at_once(moves)
    return _Arrows(stage, trail, (yield from lay_out(moves, shown)), shown)


class _Route(Film):
    def __init__(self, stage: Stage, trail: Sequence[Any], spots: Points) -> None:
        super().__init__(stage, trail)
        self._spots, self._lines = spots, straightened(spots)
        self._quiet = Strokes(TRAIL, stage.colour, self._lines)
        self._overview = tuple(stage.rules.overview(trail))
        # The same layer from frame to frame, so that the painter can reuse its work on it.
        self._walked = lru_cache(maxsize=2)(lambda count: self._stretch(range(count)))

    def _stretch(self, steps: range) -> Strokes:
        return Strokes(ROUTE, self._stage.colour, straightened(self._spots[steps.start : steps.stop + 1]))

    def still(self) -> Scene:
        return Scene((*self._overview, self._walked(self._count)))

    def excerpt(self, steps: range) -> Scene:
        """The pieces stand where these steps leave them."""
        state = self._trail[steps.stop]
        backdrop, figures = self._stage.rules.backdrop(self._trail, steps.stop), self._stage.figures(state, state)
        return Scene((*backdrop, self._quiet, self._stretch(steps), *figures), lifted=self._stage.lifted)

    def step_at(self, cell: Cell) -> int | None:
        found = np.flatnonzero((np.abs(self._spots[1:] - cell) < 1).all(axis=1))
        return int(found[0]) if found.size else None

    def _marks(self, current: int, fraction: float, figures: Sequence[Layer]) -> Sequence[Layer]:
        return self._quiet, self._walked(current + (fraction == 1))


class _Arrows(Film):
    def __init__(self, stage: Stage, trail: Sequence[Any], steps: Sequence[list[Arrow]], shown: int) -> None:
        super().__init__(stage, trail)
        self._steps, self._shown = steps, shown
        self._around = lru_cache(maxsize=4)(self._diagram_around)
        # For each kind of piece: its slides' ends, and their steps.
        self._slides = {}
        for symbol in stage.lifted:
            own = [(*arrow.start, *arrow.end, arrow.step) for step in steps for arrow in step if arrow.symbol == symbol]
            self._slides[symbol] = points(own, 5)
        self._route: tuple[Layer, ...] = ()
        if shown < len(steps):
            self.at_once, asides = shown, (np.arange(len(self._slides)) * 2 - len(self._slides) + 1) * _ASIDE
            self._route = tuple(
                Strokes(TRAIL, stage.puzzle.tile(symbol).colour, _merged(slides[:, :4]) + aside)
                for (symbol, slides), aside in zip(self._slides.items(), asides.clip(-0.3, 0.3), strict=True)
            )

    def still(self) -> Scene:
        return Scene((*self._stage.rules.overview(self._trail), *self.excerpt(range(self._shown)).layers))

    def excerpt(self, steps: range) -> Scene:
        """The pieces stand where these steps find them."""
        trail = self._trail[steps.start : steps.stop + 1]
        arrows = self._stage.diagram(trail, trail[0], steps.start + 1).layers()
        if steps.start == 0:
            return Scene((*self._route, *arrows))
        return Scene((*self._route, *arrows, *self._stage.figures(trail[0], trail[0])), lifted=self._stage.lifted)

    def step_at(self, cell: Cell) -> int | None:
        """The first in which the player's piece passes through, or else another."""
        for slides in self._slides.values():
            low, high = np.minimum(slides[:, :2], slides[:, 2:4]), np.maximum(slides[:, :2], slides[:, 2:4])
            if (passing := ((low <= cell) & (cell <= high)).all(axis=1)).any():
                return int(slides[passing.argmax(), 4])
        return None

    def _marks(self, current: int, fraction: float, figures: Sequence[Layer]) -> Sequence[Layer]:
        def opacity(step: int) -> float:
            return 1.0 if step == current else 0.55 if step < current else 0.25

        return *self._route, *self._around(current).layers(opacity, figures)

    def _diagram_around(self, current: int) -> Diagram:
        first = max(0, min(current - _BEHIND, len(self._steps) - self._shown))
        pieces = self._stage.occupied(*self._trail[current + (current > 0) : current + 2])
        return Diagram(self._stage, self._steps[first : first + self._shown], pieces)


def _shown_at_once(moves: Sequence[Sequence[Slide]]) -> int:
    count = len(moves)
    if not _ALWAYS_WHOLE < count <= MOST_SHOWN:
        return count if count <= _ALWAYS_WHOLE else NEARBY
    crossings = Counter(cell for slides in moves for slide in slides for cell in _cells_passed(slide))
    return NEARBY if max(crossings.values(), default=0) > _MOST_ON_A_CELL else count


def _cells_passed(slide: Slide) -> Iterator[Cell]:
    """Leaving out where it starts."""
    if slide.start and slide.end:
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(slide.start, slide.end, strict=True))
        yield from (cell for cell in product(rows, columns) if cell != slide.start)


def _merged(slides: Points) -> Points:
    """The same ground in lines that do not overlap, or a much-used corridor would be drawn darker."""
    slanted = (slides[:, :2] != slides[:, 2:]).all(axis=1) | (slides < 0).any(axis=1)
    lines, slides = [np.unique(slides[slanted], axis=0)], slides[~slanted]
    low, high = (bound(slides[:, :2], slides[:, 2:]).astype(np.intp) for bound in (np.minimum, np.maximum))
    side = high.max(initial=0) + 1
    for along in (0, 1):
        changes = np.zeros((side, side), np.intp)
        np.add.at(changes, (low[:, 1 - along], low[:, along]), 1)
        np.add.at(changes, (low[:, 1 - along], high[:, along]), -1)
        ends = np.argwhere(np.diff(changes.cumsum(axis=1) > 0, axis=1, prepend=False))
        lines.append(points(ends if along else ends[:, ::-1], 4))
    return np.vstack(lines)
