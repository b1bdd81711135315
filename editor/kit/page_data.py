"""Layers and words as a page's data. Each is stored once and named by its number, since positions share most."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from editor.engine.jobs import Progress
from editor.language import LANGUAGES, show_in
from editor.model.arrays import np
from editor.model.messages import Message, msg
from editor.model.scene import Badges, Heat, Layer, Pieces, Points, Strokes, Tint
from editor.model.tiles import Figure

MOST_POSITIONS = 100_000
WORKING = Progress(msg("Working…"))
# One level's game. Its key "lifted", or a frame's, has the level's tiles that its scenes show elsewhere.
PageData = dict[str, Any]


def in_every_language(words: Message | Callable[[Callable[[Message], str]], str]) -> dict[str, str]:
    return {code: words(partial(show_in, code)) if callable(words) else show_in(code, words) for code in LANGUAGES}


class Numbered:
    def __init__(self) -> None:
        self.items: list[Any] = []
        self.size = 0  # of their text
        self._numbers: dict[str, int] = {}

    def __call__(self, item: Any) -> int:
        number = self._numbers.setdefault(text := json.dumps(item), len(self.items))
        if number == len(self.items):
            self.items.append(item)
            self.size += len(text)
        return number


def numbers(at: Points | Iterable[Iterable[float]]) -> list[float]:
    return [int(value) if value % 1 == 0 else round(float(value), 2) for point in at for value in point]


class PageArt:
    """A layer is its style's number, its coordinates, and perhaps its labels. Heat has each cell's value."""

    def __init__(self) -> None:
        self.styles, self.layers = Numbered(), Numbered()

    def of(self, layers: Iterable[Layer], **more: object) -> list[int]:
        """`more` goes into their styles: pieces that are `gone`, for one, show only while they move."""
        encoded = ([self.style(layer, **more), *self._content(layer)] for layer in layers)
        return [self.layers(layer) for layer in encoded if layer[1]]

    def style(self, layer: Layer, **more: object) -> int:
        style: dict[str, Any]
        match layer:
            case Heat():
                style = {"opacity": 1, "highest": max(1, int(layer.highest))}
            case Tint():
                style = {"opacity": layer.strength, "sign": layer.sign}
            case Strokes(pen):
                style = {"width": pen.width, "opacity": pen.opacity * layer.opacity, "round": pen.is_round}
                style |= {"head": pen.has_head, "smallest": pen.smallest_cell, "raised": pen.is_raised}
            case Pieces():
                art = layer.art or [Figure(layer.shape, layer.colour)]
                style = {"opacity": layer.opacity, "art": art, "scale": layer.scale}
            case Badges():
                style = {"opacity": layer.opacity, "shape": layer.shape}
        return self.styles({"kind": type(layer).__name__, "colour": layer.colour, **style, **more})

    @staticmethod
    def _content(layer: Layer) -> list[Any]:
        if isinstance(layer, Heat):  # the page leaves out the walls' figures, unless True follows
            values = layer.values.ravel().tolist()
            if layer.shown is None:
                return [values]
            return [
                [value if is_shown else None for value, is_shown in zip(values, layer.shown.flat, strict=True)],
                True,
            ]
        if isinstance(layer, Pieces | Badges):
            write = layer.template.format if isinstance(layer, Badges) else str
            labels = write(layer.labels) if isinstance(layer.labels, str) else list(map(write, layer.labels))
            return [numbers(layer.at), labels]
        return [numbers(np.argwhere(layer.cells) if isinstance(layer, Tint) else layer.ends)]
