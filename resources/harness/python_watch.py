"""Notes a program's writes to lists, dictionaries and sets. It knows nothing of boards but SIDE, which it is given.

The notes are one JSON object. `tables` has an entry for each container that was written to, in order: its `name`, the
line that it is `made_on`, its `shape` as far as it is made of lists, and what it held at first, as a `usual` value
and the `others`. `writes` has [table, path, value, line] for each write. A path is the indices from the outside in,
with tuples spread out. `whole` is false if a limit ended the watching.
"""

import atexit
import builtins
import json
import os
import re
import sys
import threading
from collections import Counter, deque
from pathlib import Path

MOST_WRITES, MOST_TABLES, MOST_ENTRIES, SECONDS = 150_000, 5000, 1_500_000, 3.0
MOST_SCANS = 300
# Of an oversized array, only the corner in which the board can lie is read; further indices are small.
WIDEST = max(SIDE + 3, 12)  # noqa: F821
LONGEST = 16 * WIDEST**2
NOTES = Path("gridwright-watched").absolute()
SEQUENCES = (list, bytearray, deque)

tables, writes, known, twins = [], [], {}, {}
entries = scans = 0
is_on = True
saving = threading.Lock()


def atoms(key) -> tuple:
    if isinstance(key, int):
        return (int(key),)
    if isinstance(key, tuple | list):
        return tuple(atom for part in key for atom in atoms(part))
    if isinstance(key, frozenset | set):
        return atoms(sorted(map(atoms, key), key=repr))
    if isinstance(key, complex):
        return int(key.real), int(key.imag)
    if isinstance(key, str):
        numbers = re.findall(r"\d+", key[:60])
        return tuple(map(int, numbers)) if len(numbers) > 1 else (key[:12],)
    if hasattr(key, "__index__"):
        return (key.__index__(),)
    fields = getattr(key, "__dataclass_fields__", None)
    return atoms([getattr(key, field) for field in fields]) if fields else (str(plain(key)),)


def plain(value):
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return value if abs(value) < 1e300 else float("inf")
    if isinstance(value, str):
        return value[:12]
    if isinstance(value, tuple) and len(value) < 5:
        return ",".join(str(plain(part)) for part in value)
    return value.item() if type(value).__module__ == "numpy" and not value.shape else "…"


def is_sequence(value) -> bool:
    return isinstance(value, SEQUENCES) or (type(value).__module__ in ("numpy", "array") and hasattr(value, "__len__"))


def is_container(value) -> bool:
    return is_sequence(value) or isinstance(value, dict | set)


def parts(value):
    if isinstance(value, dict):
        return ((atoms(key), part) for key, part in value.items())
    is_flat = not (len(value) and is_container(value[0]))
    most = WIDEST if len(value) > LONGEST or not is_flat else LONGEST
    return (((index,), value[index]) for index in range(min(len(value), most)))


def walk(value, path=(), rows=None):
    """Every path and value in a container. `rows` gathers the paths of each list in it."""
    global entries
    entries += 1
    if isinstance(value, set):
        yield from ((path + atoms(mark), True) for mark in value)
    elif not is_container(value) or len(path) > 8:
        yield path, plain(value)
    elif entries < MOST_ENTRIES:
        if rows is not None:
            rows.setdefault(id(value), (value, []))[1].append(path)
        for key, part in parts(value):
            if not (path and is_sequence(value) and key[0] >= WIDEST):
                yield from walk(part, path + key, rows)


def holder_of(row, frame):
    """The variable that holds a row which is written through a name of its own, as in `row = dist[y]`."""
    global scans
    scans += 1
    for name, value in (*frame.f_locals.items(), *frame.f_globals.items()) if scans < MOST_SCANS else ():
        level = [value]
        for _ in range(3):
            level = [part for each in level if type(each) is list for part in each[:WIDEST] if type(part) is list]
            if any(part is row for part in level):
                return name, value
    return None


def register(root, name: str, made_on: int | None, are_marks: bool) -> None:
    rows, shape, inner = {}, [], root
    held = [(atoms(mark), True) for mark in root] if are_marks else list(walk(root, (), rows))
    while is_sequence(inner) and len(inner) and len(shape) < 8 and not are_marks:
        shape.append(len(inner))
        inner = inner[0]
    usual = Counter(value for _, value in held).most_common(1)[0][0] if shape and held else None
    others = [entry for entry in held if entry[1] != usual]
    tables.append({"name": name, "made_on": made_on, "shape": shape, "usual": usual, "others": others})
    known[id(root)] = root, len(tables) - 1, ()  # the container is kept, so that its id is not used again
    for row, paths in rows.values():
        known.setdefault(id(row), (row, len(tables) - 1, paths[0]))
        if len(paths) > 1:  # one row in many places, as `[[0] * n] * m` makes
            twins.update(((len(tables) - 1, path), paths) for path in paths)


def note(table: int, row: tuple, key: tuple, value, line: int) -> None:
    for path in twins.get((table, row), (row,)):
        writes.extend((table, place, part, line) for place, part in walk(value, path + key))
    if len(writes) > MOST_WRITES or len(tables) > MOST_TABLES or entries > MOST_ENTRIES:
        give_up()


class Proxy:
    """Stands for a container in one statement, and passes everything on to it."""

    __slots__ = ("depth", "line", "path", "real", "table")

    def __init__(self, real, table: int, path: tuple, line: int, depth: int) -> None:
        self.real, self.table, self.path, self.line, self.depth = real, table, path, line, depth

    def index(self, key) -> tuple:
        return (key + len(self.real),) if isinstance(key, int) and key < 0 and is_sequence(self.real) else atoms(key)

    def __getitem__(self, key):
        if key is watch:
            return Marking(self) if isinstance(self.real, set | list | deque) and self.table >= 0 else self.real
        if self.depth == 1:  # the reading half of `+=`
            return self.real[key]
        return Proxy(self.real[key], self.table, self.path + self.index(key), self.line, self.depth - 1)

    def __setitem__(self, key, value) -> None:
        self.real[key] = value
        if is_on and self.table >= 0:
            is_slice = isinstance(key, slice)
            note(
                self.table, self.path, () if is_slice else self.index(key), self.real if is_slice else value, self.line
            )


class Marking:
    def __init__(self, proxy: Proxy) -> None:
        self.proxy = proxy

    def __getattr__(self, method: str):
        proxy = self.proxy

        def call(*arguments):
            arguments = [list(each) for each in arguments] if method == "update" else arguments
            getattr(proxy.real, method)(*arguments)
            for mark in [mark for each in arguments for mark in each] if method == "update" else arguments:
                note(proxy.table, proxy.path, atoms(mark), method not in ("discard", "remove"), proxy.line)

        return call


def watch(root, name: str, made_on: int | None, line: int, depth: int) -> Proxy:
    if is_on and id(root) not in known and is_container(root):
        if type(root) is list and (holder := holder_of(root, sys._getframe(1))):
            register(holder[1], holder[0], None, False)
        if id(root) not in known:
            are_marks = isinstance(root, list | deque) and all(
                isinstance(mark, tuple | set | frozenset) for mark in root
            )
            register(root, name, made_on, are_marks)
    _, table, path = known.get(id(root), (None, -1, ()))
    return Proxy(root, table, path, line, depth)


def save(is_whole: bool = True) -> None:
    global is_on
    with saving:
        if is_on:
            is_on = False
            NOTES.write_text(json.dumps({"tables": tables[:], "writes": writes[:], "whole": is_whole}), "utf-8")


def give_up() -> None:
    save(False)
    os._exit(0)


builtins.__watch__ = watch
sys.setrecursionlimit(sys.getrecursionlimit() + 30)
atexit.register(save)
timer = threading.Timer(SECONDS, give_up)
timer.daemon = True
timer.start()
