"""Layers and words as the page's data. Each is stored once and named by its number, since positions share most."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from editor.language import LANGUAGES, show_in
from editor.model.arrays import np
from editor.model.messages import Message
from editor.model.scene import Badges, Heat, Layer, Pieces, Points, Strokes, Tint
from editor.model.tiles import Figure


def in_every_language(words: Message | Callable[[Callable[[Message], str]], str]) -> dict[str, str]:
    return {code: words(partial(show_in, code)) if callable(words) else show_in(code, words) for code in LANGUAGES}


class Numbered:
    def __init__(self) -> None:
        self.items: list[Any] = []
        self._numbers: dict[str, int] = {}

    def __call__(self, item: Any) -> int:
        number = self._numbers.setdefault(json.dumps(item), len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


def numbers(at: Points | Iterable[Iterable[float]]) -> list[float]:
    return [int(value) if value % 1 == 0 else round(float(value), 2) for point in at for value in point]


class PageArt:
    """A layer is its style's number, its coordinates, and perhaps its labels."""

    def __init__(self) -> None:
        self.styles, self.layers = Numbered(), Numbered()

    def of(self, layers: Iterable[Layer], is_gone: bool = False) -> list[int]:
        """Pieces that are gone show only while they move."""
        encoded = ([self.style(layer, is_gone), *self._content(layer)] for layer in layers)
        return [self.layers(layer) for layer in encoded if layer[1]]

    def style(self, layer: Layer, is_gone: bool = False) -> int:
        style: dict[str, Any] = {"kind": type(layer).__name__, "colour": layer.colour}
        if isinstance(layer, Tint):
            return self.styles(style | {"opacity": layer.strength, "sign": layer.sign})
        assert not isinstance(layer, Heat)
        style["opacity"] = layer.opacity
        if isinstance(layer, Strokes):
            pen = layer.pen
            style |= {
                "width": pen.width,
                "opacity": pen.opacity * layer.opacity,
                "round": pen.is_round,
                "head": pen.has_head,
            }
        elif isinstance(layer, Pieces):
            style |= {"art": layer.art or [Figure(layer.shape, layer.colour)], "scale": layer.scale, "gone": is_gone}
        return self.styles(style)

    @staticmethod
    def _content(layer: Layer) -> list[Any]:
        if isinstance(layer, Pieces | Badges):
            return [numbers(layer.at), layer.labels if isinstance(layer.labels, str) else list(map(str, layer.labels))]
        assert not isinstance(layer, Heat)
        return [numbers(np.argwhere(layer.cells) if isinstance(layer, Tint) else layer.ends)]
