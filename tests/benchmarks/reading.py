"""Reading speed, refusals past the limits, and the start-up of `gridwright solve`."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import editor
from editor.engine.jobs import finish
from editor.files.board import MAX_BYTES, NoBoardError
from editor.files.level_file import loads
from editor.files.writers import write
from editor.model.errors import LevelError
from editor.paste import reader
from editor.paste.reader import read
from tests.benchmarks.shapes import peak_mebibytes
from tests.boards import scattered
from tests.texts import box, box_file, sized_box

MIB = 2**20
ROOT = Path(__file__).parents[2]
SOLVE = [sys.executable, "-m", "editor", "solve"]
PROGRAM = """int dx[4] = {0, 0, 1, -1}; // it's line {n}
if (board[x][y] == '#' && cost[x + {n}][0] < best) q.push({0, 0, {n}});
printf("%d\\n", solve(x, y));
"""
PROSE = "{n}번째 풀이입니다. The candy (red) rolls until it's stopped by a wall, so we try 4 directions.\n\n"


def track(rng):
    return [[0] * 40, *([int(rng.random() < 0.2) for _ in range(40)] for _ in range(38)), [0] * 40]


KINDS = {
    "Judge input, 40 × 40": lambda rng: write(scattered(rng, "candies", 40, 40, 0.2, "RBO"), "judge", read).text,
    "CSV, 40 × 40": lambda rng: "".join(",".join(map(str, row)) + "\n" for row in track(rng)) + "\n",
    "Literals, 40 × 40": lambda rng: json.dumps(track(rng)) + "\n",
    "Level files, 40 × 40": lambda rng: write(scattered(rng, "candies", 40, 40, 0.2, "RBO"), "grid", read).text,
    "Prose": lambda rng: PROSE.replace("{n}", str(rng.randrange(10**6))),
    "A C++ program": lambda rng: PROGRAM.replace("{n}", str(rng.randrange(10**6))),
}
REFUSALS = {
    "16 MiB and one byte": lambda: " " * (MAX_BYTES + 1),
    "16 MiB of small boards": lambda: f"{sized_box}\n" * (MAX_BYTES // 44),
    "10,000 boards of digits, and no puzzle named": lambda: "3 4\n0100\n0110\n0000\n" * 10_000,
    "16 MiB of small level files": lambda: box_file * (MAX_BYTES // len(box_file)),
    "One board of four million rows": lambda: "000\n" * (MAX_BYTES // 4),
    "A level file of 4000 × 4000": lambda: box_file.replace(box, ("#" * 4000 + "\n") * 4000),
    "One row of eight million cells": lambda: "[[" + "0," * (MAX_BYTES // 2 - 4) + "0]]",
    "A list of two million strings": lambda: "[" + '"#.R#",' * (MAX_BYTES // 7 - 1) + "]",
    "A size line of 999999999": lambda: f"999999999 999999999\n{box}",
    "2 MiB of one quote a line": lambda: "'\n" * MIB,
    "2 MiB of one digit a line": lambda: "1\n" * MIB,
    "2 MiB of {0}": lambda: "{0}" * (2 * MIB // 3),
    "2 MiB of format lines and tables": lambda: "format=1\n[[a]]\n" * (2 * MIB // 15),
    "Two million open brackets": lambda: "[" * 2_000_000,
    "An unclosed quote, 15 MiB": lambda: '"' + "#." * (15 * MIB // 2),
    "The same in a level file": lambda: box_file + 'title = "' + "a" * (15 * MIB),
}


def text_of(make, size):
    rng, parts, length = random.Random(1), [], 0
    while length < size:
        parts.append(make(rng).encode())
        length += len(parts[-1])
    return b"".join(parts)


def cpu_seconds(data, puzzle):
    """In all, and the longest between two reports of progress."""
    marks = [time.process_time()]
    with suppress(NoBoardError):
        finish(reader.reading(data, puzzle=puzzle), lambda progress: marks.append(time.process_time()))
    marks.append(time.process_time())
    return marks[-1] - marks[0], max(after - before for before, after in pairwise(marks))


def refusal(name):
    """CPU seconds, and the peak memory of a process that does nothing else."""
    data, start = REFUSALS[name]().encode(), time.process_time()
    try:
        reader.read(data)
    except LevelError:
        return time.process_time() - start, peak_mebibytes()
    raise AssertionError(f"{name} was not refused")


def wall_seconds(command, data=b""):
    start = time.perf_counter()
    subprocess.run(command, input=data, capture_output=True, check=True, cwd=ROOT)
    return time.perf_counter() - start


def main():
    print("| Text | 1 MiB | 10 MiB | Longest pause at 10 MiB |\n|---|---|---|---|")
    for name, make in KINDS.items():
        puzzle = "racetrack" if name.startswith(("CSV", "Literals")) else None  # digits do not say whose they are
        (small, _), (large, pause) = (cpu_seconds(text_of(make, size * MIB), puzzle) for size in (1, 10))
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {pause * 1000:.0f} ms |", flush=True)

    print("\n| Refused | After | Peak memory |\n|---|---|---|")
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name, (seconds, peak) in zip(REFUSALS, fresh.map(refusal, REFUSALS), strict=True):
            print(f"| {name} | {seconds:.2f} s | {peak:.0f} MiB |", flush=True)

    largest = loads(write(scattered(random.Random(1), "racetrack", 1024, 1024, 0.2, "SF"), "grid", read).text)
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        editor.save(replace(largest.with_cells({(5, 5): "S"}), title="Edited"), Path(folder, "large.grid"))
        print(f"\nSaving an edit of a 1024 × 1024 level file: {time.perf_counter() - start:.2f} s")

    rng = random.Random(1)
    boards = [write(scattered(rng, "candies", 10, 10, 0.3, "RBO"), "judge", read).text.encode() for _ in range(10_000)]
    pairs = [
        (wall_seconds([sys.executable, "-c", "import numpy"]), wall_seconds(SOLVE, board)) for board in boards[:15]
    ]
    numpy, one = (statistics.median(times) for times in zip(*pairs, strict=True))
    print("\n| Command | Wall clock |\n|---|---|")
    print(f'| `python -c "import numpy"` | {numpy * 1000:.0f} ms |')
    print(f"| `gridwright solve`, one 10 × 10 box | {one * 1000:.0f} ms ({one / numpy:.2f} times that) |")
    print(f"| `gridwright solve`, 10,000 such boxes | {wall_seconds(SOLVE, b''.join(boards)):.1f} s |")


if __name__ == "__main__":
    main()
