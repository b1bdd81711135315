"""How long stories, frames and moves take on the largest boards: `python -m tests.benchmarks.scenes`."""

import random
import time

from editor.engine.jobs import finish
from editor.kit.search import search
from editor.puzzles import puzzle_of
from tests.boards import level, scattered


def snake():
    rows = [
        "." * 1024 if row % 2 == 0 else "#" * 1023 + "." if row % 4 == 1 else "." + "#" * 1023 for row in range(1023)
    ]
    return level("racetrack", "/".join(rows)).with_cells({(0, 0): "S", (1022, 0): "F"})


def crowd():
    """People on cells of one colour of a chessboard, so that none are adjacent."""
    rng, board = random.Random(0), level("surveillance", "/".join(["." * 1024] * 1024), obstacles=100_000)
    cells = [(row, column) for row in range(1024) for column in range(row % 2, 1024, 2)]
    return board.with_cells({cell: rng.choice("TS") for cell in rng.sample(cells, 100_000)})


def sealed_box():
    rows = scattered(random.Random(0), "candies", 254, 256, 0.2, "RB").rows
    return level("candies", "/".join((*rows, "#" * 256, "O" + "#" * 255)))


def milliseconds(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def measure(board, move):
    puzzle = puzzle_of(board)
    outcome = finish(search(puzzle, board))
    story = finish(puzzle.explain().story(board, outcome))
    finish(puzzle.explain().search_view(board, outcome))  # compiles its kernels
    game = puzzle.play().start(board)
    if puzzle.id == "racetrack":
        game = game.typed("".join("R" * 1023 + "DD" + "L" * 1023 + "DD" for _ in range(255)), 0)
    elif puzzle.id == "surveillance":
        game = game.typed(str(outcome.cells[1:].tolist()), 0)
    frames = [story.playback.count * share / 20 - 0.5 for share in range(1, 21)] if story.playback else []
    return (
        milliseconds(lambda: finish(puzzle.explain().story(board, outcome))),
        max((milliseconds(lambda moment=moment: story.playback.scene(moment)) for moment in frames), default=None),
        milliseconds(lambda: finish(puzzle.explain().search_view(board, outcome))),
        milliseconds(lambda: move(game, outcome).scene()),
        milliseconds(lambda: finish(game.advise())),
    )


def main():
    print("| Board | Story | Slowest frame | Search view | A move and its scene | Hint |\n|---|---|---|---|---|---|")
    for name, board, move in (
        ("Two Candies, 256 × 256, sealed hole", sealed_box(), lambda game, _: game.press("D")),
        ("Race Track, 1023 × 1024, a track of 524,799 cells", snake(), lambda game, _: game.press("R")),
        (
            "Surveillance, 1024 × 1024, 100,000 people",
            crowd(),
            lambda game, best: game.touch(tuple(best.cells[0]), False),
        ),
    ):
        figures = ("-" if time is None else f"{time:.1f} ms" for time in measure(board, move))
        print(f"| {name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
