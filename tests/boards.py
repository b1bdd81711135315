"""Levels for tests: spelt out, or seeded and random."""

import random
from itertools import accumulate
from string import ascii_uppercase

from editor.puzzles import PUZZLES

RELATIVES = ("maze", "fire", "ricochet", "robot", "laboratory", "cameras")
CATALOGUE = (
    *("islands", "tomatoes", "toll", "dust", "highground", "iceberg", "lever", "schoolrun"),
    *("shops", "blocks", "shark", "borders", "vacuum", "snake", "runners"),
)
# What the design tools change in a cell: its number, or else these symbols, of which they add the first.
NUMBERED = ("toll", "dust", "highground", "iceberg", "borders", "runners")
CHANGED = {"islands": "L", "shops": "HCK", "blocks": ascii_uppercase, "shark": "123456", "snake": "A"}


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
    height, width = rng.randint(1, largest), rng.randint(3, max(3, largest))

    def of(symbols, *singles, **rules):
        """Cells drawn from these, in shares that differ from board to board."""
        cells = rng.choices(symbols, [rng.random() for _ in symbols], k=height * width)
        for place, symbol in zip(rng.sample(range(len(cells)), len(singles)), singles, strict=True):
            cells[place] = symbol
        return level(name, "/".join("".join(cells[r * width : (r + 1) * width]) for r in range(height)), **rules)

    def numbered(board, *choices):
        values = rng.choice(choices)
        return board.with_numbers([rng.choices(values, k=width) for _ in range(board.height)])

    match name:
        case "islands":
            return of(".L", diagonals=rng.randint(0, 1))
        case "tomatoes":
            return of("..#", *"R" * rng.randint(0, 2))
        case "toll":
            return numbered(of(".", *"SF"), (0, 0, 1), range(10), range(1000))
        case "dust":
            height, row = height + 3, rng.randint(1, height)
            board = of(".", seconds=rng.randint(0, 12)).with_cells({(row, 0): "P", (row + 1, 0): "P"})
            return numbered(board, (0, 0, 7), range(10), range(1000))
        case "highground" | "iceberg":
            return numbered(of("."), (1,), (0, 9, 9, 9, 9, 3), range(10), range(4))
        case "lever":
            return of("...#", *"SLE")
        case "schoolrun":
            return of(".....#").with_cells({(0, 0): "H", (height - 1, width - 1): "S"})
        case "shops":
            return of("..H", *rng.choices("CCCCK", k=rng.randint(0, min(7, height * width))), keep=rng.randint(1, 3))
        case "blocks":
            return of(rng.choice(("AB", "ABC", "AAZ.")))
        case "shark":
            return of("...1122346", "S")
        case "borders":
            return numbered(of(".", low=rng.randint(1, 5), high=rng.randint(1, 40)), range(10), range(101))
        case "vacuum":
            return of("...#").with_cells({(0, 1): "."}).with_pieces("V", [(0, 1)], rng.choice("UDLR"))
        case "snake":
            height, width = height + 3, width + 3
            seconds = accumulate(rng.choices((1, 1, 2, 3), k=rng.randint(0, 20)))
            return (
                of(".AA").with_cells({(0, 0): "S"}).with_entries("turns", [(n, rng.choice("DDDDL")) for n in seconds])
            )
    board = numbered(of(".", "E", seconds=rng.randint(0, 12)), (0, 0, 1, 2), range(10), (0, 0, 0, 9))
    return board.with_pieces("R", rng.choices(board.find_all("."), k=rng.randint(0, 6)))
