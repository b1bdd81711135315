"""The scenes that features put on the board. Each is tagged with the board it is for, and shown on no other."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.model.level import Cell, Level
from editor.model.messages import Message
from editor.model.scene import Scene

Name = Literal["what_if", "locks", "answer", "search_view", "game"]
About = Callable[[Cell], Message | None]

# Each of these hides everything after it.
_ALONE: tuple[Name, ...] = ("game", "search_view")
_TOGETHER: tuple[Name, ...] = ("what_if", "locks", "answer")


class _Overlay(NamedTuple):
    question: object
    scene: Scene
    about: About | None


class Overlays(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all: dict[Name, _Overlay] = {}

    def put(self, name: Name, level: Level, scene: Scene, about: About | None = None) -> None:
        self._all[name] = _Overlay(level.question, scene, about)
        self.changed.emit()

    def drop(self, name: Name) -> None:
        if self._all.pop(name, None):
            self.changed.emit()

    def clear(self) -> None:
        self._all.clear()

    def scene(self, level: Level) -> Scene:
        scenes = [overlay.scene for overlay in self._shown(level)]
        layers = tuple(layer for scene in scenes for layer in scene.layers)
        return Scene(layers, "".join(scene.lifted for scene in scenes))

    def about(self, level: Level, cell: Cell) -> Message | None:
        return next((overlay.about(cell) for overlay in self._shown(level) if overlay.about), None)

    def _shown(self, level: Level) -> list[_Overlay]:
        current = {name: overlay for name, overlay in self._all.items() if overlay.question == level.question}
        names = next(((name,) for name in _ALONE if name in current), _TOGETHER)
        return [current[name] for name in names if name in current]
