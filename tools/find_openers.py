"""Choose the few boards that catch the most mistakes between them, and rewrite a puzzle's file of openers.

    python -m tools.find_openers [PUZZLE...]

A check begins with them, so that even a slow program meets its mistake. Run this after `find_traps`.
"""

import argparse
import sys

from editor.checking.cases import Examiner
from editor.checking.diagnosis import can_be_modelled
from editor.kit.boards.space import size_of
from editor.kit.check_part import Model, Trap
from editor.kit.search import warm_up
from editor.model.level import Level
from editor.puzzles import PUZZLES, built_in

HEADER = "# Written by tools/find_openers.py. Each line: its rank, a board, and the judge.\n"
MOST_OPENERS = 6
SAMPLED_MODELS = 6


def openers(examiner: Examiner) -> list[Level]:
    """Greedily. Each mistake counts as much, however many models it has."""
    weights: dict[Model, float] = {}
    for mistake in examiner.checks.mistakes:
        models = mistake.models[:: len(mistake.models) // SAMPLED_MODELS + 1]
        weights |= dict.fromkeys(models, 1 / len(models))
    caught = {}
    for level in sorted({trap.level for trap in examiner.traps}, key=lambda level: (size_of(level), level.rows)):
        if can_be_modelled(examiner, level) and (case := examiner.pose(level)):
            caught[level] = [model for model in weights if examiner.fools(case, model)]
    chosen: list[Level] = []
    while caught and len(chosen) < MOST_OPENERS:
        best = max(caught, key=lambda level: round(sum(weights[model] for model in caught[level]), 6))
        if not any(weights[model] for model in caught[best]):
            break
        weights |= dict.fromkeys(caught.pop(best), 0)
        chosen.append(best)
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", nargs="*", metavar="PUZZLE", help="all of them if left out")
    for puzzle in [PUZZLES[name] for name in parser.parse_args().puzzles] or built_in():
        warm_up(puzzle)
        examiners = [Examiner(judge.id) for judge in puzzle.judges]
        lines = [
            Trap(str(rank), each.space.as_given(level), (each.judge.id,))
            for each in examiners
            for rank, level in enumerate(openers(each), 1)
        ]
        if file := examiners[0].checks.opener_file:
            file.write_text(HEADER + "".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
        print(f"{puzzle.id}: {len(lines)} openers", file=sys.stderr)


if __name__ == "__main__":
    main()
