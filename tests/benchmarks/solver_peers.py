"""What the solvers are timed against. Each peer takes a level and returns its best, or -1."""

import ctypes
import shutil
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, maximum_bipartite_matching

from tests.boards import RELATIVES


def build_cpp(folder):
    """The C++ peers by puzzle, loaded into this process so that they run warm too."""
    compiler = shutil.which("g++") or shutil.which("clang++") or sys.exit("This benchmark needs g++ or clang++.")

    def built(name):
        library, source = Path(folder) / f"{name}.so", Path(__file__).with_name(f"{name}.cpp")
        subprocess.run([compiler, "-O2", "-std=c++17", "-shared", "-fPIC", "-o", library, source], check=True)
        return ctypes.CDLL(str(library))

    def given_pieces(function, pieces):
        return lambda level: function(level.symbols, level.height, level.width, *map(level.symbols.index, pieces))

    def given_rule(function):
        return lambda level: function(level.symbols, level.height, level.width, next(iter(level.rules.values()), 0))

    first, more = built("solver_peers"), built("more_peers")
    peers = {"racetrack": given_pieces(first.racetrack, b"SF"), "candies": given_pieces(first.candies, b"RB")}
    peers["toll"] = lambda level: more.toll(_tolls(level), level.height, level.width)
    return peers | {name: given_rule(getattr(more, name)) for name in (*RELATIVES, "tomatoes")}


@lru_cache(maxsize=1)
def _tolls(level):
    """Kept, so that only the first run pays for reading them."""
    return level.numbers.astype(np.intc).tobytes()


def scipy_islands(level):
    """Only counts them, where we also list their sizes."""
    return ndimage.label(level.mask("L"))[1]


def scipy_racetrack(level):
    """The same two states a cell that our solver has, which is the smallest graph for the job."""
    free = ~level.mask("#")
    states = np.arange(free.size, dtype=np.int32).reshape(free.shape) * 2
    above, left, turning = states[:-1][free[:-1] & free[1:]], states[:, :-1][free[:, :-1] & free[:, 1:]], states[free]
    one = np.concatenate((above, left + 1, turning))
    other = np.concatenate((above + 2 * level.width, left + 3, turning + 1))
    prices = np.repeat([100.0, 500.0], [len(above) + len(left), len(turning)])
    graph = csr_array((prices, (one, other)), shape=(2 * free.size,) * 2)
    start, finish = (2 * level.symbols.index(symbol) for symbol in b"SF")
    cost = dijkstra(graph, directed=False, indices=[start, start + 1], min_only=True)[finish : finish + 2].min()
    return int(cost) if np.isfinite(cost) else -1


def _numbered_lines(grid):
    """How many sight lines run along the rows, and each cell's line, from 1."""
    cells = np.ascontiguousarray(grid).reshape(-1)
    places = np.flatnonzero(cells != ord("."))
    symbols, rows = cells[places], places // grid.shape[1]
    facing = np.flatnonzero((symbols[:-1] + symbols[1:] == ord("T") + ord("S")) & (rows[:-1] == rows[1:]))
    numbers = np.arange(1, len(facing) + 1, dtype=np.int32)
    changes = np.zeros(cells.size, np.int32)
    changes[places[facing] + 1], changes[places[facing + 1]] = numbers, -numbers
    return len(facing), np.cumsum(changes, dtype=np.int32).reshape(grid.shape)


def scipy_surveillance(level):
    """Only counts, and takes it that no student is beside a teacher."""
    (across_count, across), (down_count, down) = _numbered_lines(level.grid), _numbered_lines(level.grid.T)
    down = np.ascontiguousarray(down.T)
    both = np.flatnonzero((across > 0) & (down > 0))
    pairs = (across.reshape(-1)[both] - 1, down.reshape(-1)[both] - 1)
    graph = csr_array((np.ones(len(both), np.int8), pairs), shape=(across_count, down_count))
    return across_count + down_count - int((maximum_bipartite_matching(graph) >= 0).sum())
