"""The general search on a user's rules, beside a plain breadth-first search that calls the same methods."""

import sys
import time
from collections import deque

from editor.engine.jobs import finish
from editor.kit import Moves, define, neighbour, piece
from editor.kit.search import search

BOARDS = {
    "Three barrels": ("P.....d", ".bb.#..", ".......", ".b#....", "d.....d"),
    "Four barrels": ("P....d", ".bb#..", "...b..", ".b#..d", "d....d"),
    "Three barrels, with no way": ("P.....d", ".bb.#.d", "..#...#", ".b...#d", "......#"),
}


class Rolling(Moves):
    def __init__(self, level):
        super().__init__(level)
        self.docks = frozenset(level.find_all("d"))

    def start(self):
        return self.level.find("P"), frozenset(self.level.find_all("b"))

    def move(self, state, key):
        porter, barrels = neighbour(state[0], key), state[1]
        if porter not in barrels:
            return None if self.level.at(porter) == "#" else (porter, barrels)
        landing = neighbour(porter, key)
        is_blocked = landing in barrels or self.level.at(landing) == "#"
        return None if is_blocked else (porter, barrels ^ {porter, landing})

    def won(self, state):
        return state[1] == self.docks

    def where(self, state):
        return {"P": [state[0]], "b": state[1]}


PUZZLE = define(
    Rolling,
    id="barrels",
    name="Barrels",
    goal="Roll each barrel onto a dock.",
    pieces=[piece("P", "Porter", single=True), piece("b", "Barrel", "amber"), piece("d", "Dock", "green", "ring")],
    example="Pb.d",
)


def plain(level):
    """It finds the number of moves, but not the moves."""
    rules = Rolling(level)
    seen, queue = {rules.start()}, deque([(rules.start(), 0)])
    while queue:
        state, moves = queue.popleft()
        if rules.won(state):
            return moves
        for key in "UDLR":
            after = rules.move(state, key)
            if after is not None and after not in seen:
                seen.add(after)
                queue.append((after, moves + 1))
    return None


def timed(function, level):
    """Milliseconds of processor time, and the answer."""
    start, answer = time.process_time(), function(level)
    return (time.process_time() - start) * 1000, answer


def general(level):
    return finish(search(PUZZLE, level)).best


def main():
    print("| Board | Moves | Ours | Plain search | Ratio |\n|---|--:|--:|--:|--:|")
    for name, rows in BOARDS.items():
        # By turns, so that a busy moment slows both; the fastest of five counts.
        runs = [(timed(general, PUZZLE.level(rows)), timed(plain, PUZZLE.level(rows))) for _ in range(5)]
        (ours, best), (theirs, answer) = map(min, zip(*runs, strict=True))
        if best != answer:
            sys.exit(f"The answers differ on {name}: {best} and {answer}.")
        print(f"| {name} | {best} | {ours:,.0f} ms | {theirs:,.0f} ms | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
