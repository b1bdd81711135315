"""A program's containers, followed through a recording. One may go by several names, and be a row of several others."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from editor.checking.watching.recording import WATCHING, Event, Recording
from editor.engine.jobs import Job

Content = bool | int | float | str | tuple[Any, ...] | None
Path = tuple[int | str, ...]  # indices, from the outside in
_MOST_CHANGES = 600_000


class Change(NamedTuple):
    time: int
    path: Path
    value: Content
    event: Event | None  # a write, or what changed many entries at once; none for a table that was printed


@dataclass(eq=False)
class Copy:
    """One container, with all that is nested in it."""

    made: int
    made_on: int | None = None
    shape: list[int] = field(default_factory=list)  # as far as it is made of lists
    first: dict[Path, Content] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    first_read: float = float("inf")

    @cached_property
    def usual(self) -> Content:
        """Of what its lists held at first."""
        return Counter(self.first.values()).most_common(1)[0][0] if self.first and self.shape else None

    @cached_property
    def unusual(self) -> dict[Path, Content]:
        return {path: value for path, value in self.first.items() if value != self.usual}


@dataclass(eq=False)
class Container:
    """All the copies that a name stood for, each with the time from which it did."""

    name: str
    bindings: list[tuple[int, Copy]] = field(default_factory=list)

    @property
    def copies(self) -> list[Copy]:
        return list(dict.fromkeys(copy for _, copy in self.bindings))


def atoms(key: Any) -> Path:
    """A key's indices: `(r, c)` and `"r,c"` are two."""
    if isinstance(key, list | tuple):
        return tuple(atom for part in key for atom in atoms(part))
    if isinstance(key, str) and len(numbers := re.findall(r"-?[0-9]+", key)) > 1:
        return tuple(map(int, numbers))
    return (int(key) if isinstance(key, int) else str(key),)


def content(value: Any) -> Content:
    return tuple(map(content, value)) if isinstance(value, list) else None if isinstance(value, dict) else value


@dataclass(eq=False)
class _Node:
    """A list or a map, at any depth."""

    size: int | None = None  # of a list
    items: dict[Path, "_Node | Content"] = field(default_factory=dict)
    places: list[tuple[Copy, Path]] = field(default_factory=list)
    own: Copy | None = None


def _entries(item: "_Node | Content", path: Path, depth: int = 0) -> Iterator[tuple[Path, Content]]:
    if not isinstance(item, _Node):
        yield path, item
    elif depth < 8:  # a list may hold itself
        for key, part in item.items.items():
            yield from _entries(part, path + key, depth + 1)


def _rows(item: "_Node | Content", path: Path, depth: int = 0) -> Iterator[tuple[_Node, Path]]:
    if isinstance(item, _Node) and depth < 8:
        yield item, path
        for key, part in item.items.items():
            if isinstance(part, _Node):
                yield from _rows(part, path + key, depth + 1)


class _Memory:
    def __init__(self) -> None:
        self.nodes: dict[object, _Node] = {}
        self.containers: dict[str, Container] = {}
        self.changes = 0

    def item(self, value: Any, event: Event) -> _Node | Content:
        """Brings a container up to date with what was noted of it."""
        if not isinstance(value, dict):
            return content(value)
        node = self.nodes.get(value["id"]) or self.nodes.setdefault(value["id"], _Node())
        if "items" in value:
            node.size = None if "keys" in value else value["size"]
            keys = map(atoms, value["keys"]) if "keys" in value else ((at,) for at in range(len(value["items"])))
            items = {key: self.item(part, event) for key, part in zip(keys, value["items"], strict=False)}
            if not node.places:
                node.items = items
            for key in (node.items | items) if node.places else ():
                if (new := items.get(key)) != node.items.get(key):
                    self.put(node, key, new, event)
            node.items = items
        return node

    def put(self, node: _Node, key: Path, new: _Node | Content, event: Event) -> None:
        old, node.items[key] = node.items.get(key), new
        for copy, prefix in node.places[:]:
            path = prefix + key
            if isinstance(old, _Node) or isinstance(new, _Node):
                for row, place in _rows(old, path):
                    row.places = [each for each in row.places if each != (copy, place)]
                self.place(new, copy, path)
                gone = dict.fromkeys(dict(_entries(old, path))) if old is not None else {}
                changed = list((gone | dict(_entries(new, path))).items())
            else:
                changed = [(path, new)]
            copy.changes += (Change(event.time, place, value, event) for place, value in changed)
            self.changes += len(changed)

    def place(self, item: _Node | Content, copy: Copy, path: Path) -> None:
        for row, place in _rows(item, path):
            row.places.append((copy, place))

    def bind(self, event: Event) -> None:
        if not isinstance(node := self.item(event.value, event), _Node):
            return
        if node.own is None:
            if node.places:  # a row of another container, under a name of its own
                return
            made_on = event.site.line if event.site.kind == "variable" else None
            node.own = Copy(event.time, made_on, first=dict(_entries(node, ())))
            self.place(node, node.own, ())
        container = self.containers.setdefault(event.site.text, Container(event.site.text))
        if not container.bindings or container.bindings[-1][1] is not node.own:
            container.bindings.append((event.time, node.own))

    def access(self, event: Event) -> None:
        table = event.parts[0].value if event.parts else None
        if not isinstance(table, dict) or (node := self.nodes.get(table["id"])) is None:
            return
        if event.site.kind == "read":
            for copy, _ in node.places:
                copy.first_read = min(copy.first_read, event.time)
            return
        key: Path = ()
        for index in event.indices:
            if isinstance(inner := node.items.get(key), _Node):
                node, key = inner, ()
            is_wrapped = not key and node.size and type(index.value) is int and index.value < 0
            key += (index.value + node.size,) if is_wrapped else atoms(index.value)
        if len(key) > 1 and isinstance(inner := node.items.get(key[:1]), _Node):  # as in NumPy's a[r, c]
            node, key = inner, key[1:]
        self.put(node, key, self.item(event.value, event), event)


def containers_in(recording: Recording) -> Job[list[Container] | None]:
    """None if they are too many to follow."""
    memory = _Memory()
    for event in recording.events:
        if event.site.kind in ("read", "write"):
            memory.access(event)
        elif isinstance(event.value, dict):
            memory.bind(event)
        if event.time % 4096 == 0:
            yield WATCHING
        if memory.changes > _MOST_CHANGES:
            return None
    for node in memory.nodes.values():
        inner: _Node | Content = node
        while node.own and isinstance(inner, _Node) and inner.size and len(node.own.shape) < 8:
            node.own.shape.append(inner.size)
            inner = inner.items.get((0,))
    return list(memory.containers.values())
