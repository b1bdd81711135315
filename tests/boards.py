"""Levels for tests: spelt out, or seeded and random."""

import random

from editor.puzzles import PUZZLES

RELATIVES = ("maze", "fire", "ricochet", "robot", "laboratory", "cameras")
CATALOGUE = ("islands", "tomatoes", "toll", "dust")


def level(puzzle, text, **rules):
    return PUZZLES[puzzle].level(tuple(text.split("/"))).with_rules(rules)


def scattered(rng, puzzle, height, width, density, pieces):
    cells = ["#" if rng.random() < density else "." for _ in range(height * width)]
    for place, piece in zip(rng.sample(range(len(cells)), len(pieces)), pieces, strict=True):
        cells[place] = piece
    return PUZZLES[puzzle].level(tuple("".join(cells[r * width : (r + 1) * width]) for r in range(height)))


def random_level(puzzle, seed, largest=None):
    """Small enough for brute force, and of any shape: with no border, one row high, pieces anywhere."""
    if puzzle in CATALOGUE:
        return _random_of_catalogue(puzzle, random.Random(seed), largest or 8)
    if puzzle in RELATIVES:
        return _random_relative(puzzle, seed, largest)
    rng = random.Random(seed)
    largest = largest or {"candies": 8, "racetrack": 5, "surveillance": 5}[puzzle]
    height, width = rng.randint(1, largest), rng.randint(3, largest)
    if rng.random() < 0.5:
        height, width = width, height
    if puzzle == "surveillance":
        for _ in range(20):
            people = [rng.choice("TS") for _ in range(rng.randint(0, height * width // 3 + 1))]
            board = scattered(rng, puzzle, height, width, rng.choice((0, 0, 0.15)), people)
            lanes = [*board.rows, *map("".join, zip(*board.rows, strict=True))]
            if seed % 10 == 0 or not any("TS" in lane or "ST" in lane for lane in lanes):
                break
        return board
    return scattered(rng, puzzle, height, width, rng.uniform(0.05, 0.4), "RBO" if puzzle == "candies" else "SF")


def _random_relative(puzzle, seed, largest):
    rng = random.Random(seed)
    largest = largest or {"laboratory": 4, "cameras": 5}.get(puzzle, 7)
    height, width = rng.randint(1, largest), rng.randint(3, largest)
    if puzzle == "fire":
        height, width = height + 2, width + 2
    pieces = {
        "maze": "SF",
        "fire": "J" + "F" * rng.randint(0, 2),
        "ricochet": "RG",
        "robot": "F",
        "laboratory": "V" * rng.randint(0, 3),
        "cameras": "".join(rng.choices("12345", k=rng.randint(0, min(4, height * width)))),
    }[puzzle]
    density = rng.uniform(0, 0.55 if puzzle in ("maze", "fire") else 0.35)
    cells = ["#" if rng.random() < density else "." for _ in range(height * width)]
    if puzzle == "robot":
        first = rng.randrange(height) * width + rng.randrange(width - 1)
        cells[first : first + 2] = "RR"
    places = [place for place, symbol in enumerate(cells) if symbol != "R"]
    for place, symbol in zip(rng.sample(places, len(pieces)), pieces, strict=True):
        cells[place] = symbol
    rows = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    rows = list(map("".join, zip(*rows, strict=True))) if seed % 2 else rows
    rules = {"maze": {"breaks": rng.randint(0, 2)}, "laboratory": {"walls": rng.randint(0, 4)}}.get(puzzle, {})
    return level(puzzle, "/".join(rows), **rules)


def _random_of_catalogue(name, rng, largest):
    height, width = rng.randint(1, largest), rng.randint(2, largest)
    if name == "islands":
        land = scattered(rng, name, height, width, rng.random(), "")
        return level(name, "/".join(land.rows).replace("#", "L"), diagonals=rng.randint(0, 1))
    if name == "tomatoes":
        return scattered(rng, name, height, width, rng.random() / 2, "R" * rng.randint(0, 2))
    if name == "toll":
        board = scattered(rng, name, height, width, 0, "SF")
    else:
        row = rng.randint(1, height)
        board = PUZZLES[name].level(("." * width,) * (height + 3)).with_cells({(row, 0): "P", (row + 1, 0): "P"})
        board = board.with_rules({"seconds": rng.randint(0, 12)})
    values = rng.choice(((0, 0, 1), range(10), range(1000)))
    return board.with_numbers([rng.choices(values, k=width) for _ in range(board.height)])
