"""Every level in the library opens, is described, and has the answer that brute force gives."""

import tomllib

import pytest

import editor
from editor.files.bundled import example_level
from editor.kit.search import why_not_posed
from editor.locations import bundled
from editor.puzzles import PUZZLES
from tests import brute

LIBRARY = bundled("levels")
FILES = sorted(LIBRARY.rglob("*.grid"))


def fewest_obstacles(rows):
    """Trying every placement is too slow on larger levels. This cuts one sight line at a time, in every way."""
    lines = []
    for r, c in brute.cells_of(rows, "T"):
        for dr, dc in brute.STEPS.values():
            cell, between = (r + dr, c + dc), set()
            while brute.symbol_at(rows, cell) == ".":
                between.add(cell)
                cell = (cell[0] + dr, cell[1] + dc)
            if brute.symbol_at(rows, cell) == "S":
                lines.append(frozenset(between))
    if not all(lines):
        return None
    left, count = {frozenset(lines)}, 0
    while frozenset() not in left:
        left = {frozenset(line for line in uncut if cell not in line) for uncut in left for cell in min(uncut, key=min)}
        count += 1
    return count


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_level_is_described_and_solves_as_brute_force_does(file):
    level = editor.load(file)
    assert level.puzzle == file.parent.name
    assert level.title and level.notes
    assert not set("{}") & set(level.title + level.notes)
    assert file.name in tomllib.loads(file.with_name("pack.toml").read_text("utf-8"))["levels"]
    result = editor.solve(level)
    assert result.best_known
    assert result.best == (fewest_obstacles(level.rows) if level.puzzle == "surveillance" else brute.best(level))


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_the_opening_example_is_solvable_and_could_be_posed(puzzle):
    level = example_level(puzzle)
    assert editor.solve(level).status == "solved"
    assert why_not_posed(puzzle, puzzle.judges[0], level) is None


@pytest.mark.parametrize(
    ("puzzle", "codes"),
    [
        ("candies", {"over_limit", "hole_unreachable", "blue_falls"}),
        ("racetrack", {"no_route"}),
        ("surveillance", {"adjacent", "over_limit", "too_few_cells"}),
    ],
)
def test_each_puzzle_has_lessons_and_shows_every_reason(puzzle, codes):
    levels = [editor.load(file) for file in FILES if file.parent.name == puzzle]
    assert len({level.title for level in levels}) == len(levels) >= 8
    assert {result.reason.code for result in map(editor.solve, levels) if result.reason} == codes


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("candies/codetree-1", "3"),
        ("candies/codetree-2", "-1"),
        ("candies/separate-marks-1", "8"),
        ("candies/separate-marks-2", "6"),
        ("candies/so-near", "5"),
        ("candies/just-in-time", "10"),
        ("candies/one-too-many", "-1"),
        ("candies/pinwheel", "20"),
        ("racetrack/empty-three", "900"),
        ("racetrack/one-cost-a-cell", "3000"),
        ("racetrack/shared-cost", "3800"),
        ("surveillance/six-for-three", "YES"),
        ("surveillance/greedy-trap", "YES"),
        ("surveillance/exam-hall", "YES"),
    ],
)
def test_the_answers_that_notes_state(name, answer):
    assert editor.solve(editor.load(LIBRARY / f"{name}.grid")).answer == answer
