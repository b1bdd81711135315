"""A pack with its solutions, as JSON."""

import json

from editor.engine.jobs import Job, Progress
from editor.exporting.selection import Selection, is_layered, solved
from editor.kit.search import report
from editor.language import show
from editor.model.level import Level
from editor.model.messages import msg
from editor.puzzles import puzzle_of


def pack_json(selection: Selection, with_solutions: bool = True, seconds: float | None = None) -> Job[bytes]:
    lines = []
    for item, outcome in (yield from solved(selection, seconds)):
        yield Progress(msg("Saving…"))
        level = item.level
        result = report(puzzle_of(level), None, level, outcome)
        fields = {
            "puzzle": level.puzzle,
            "title": show(item.worded(level.title)),
            "rows": level.rows,
            "rules": level.rules,
            **_beyond_rows(level),
        }
        solution = result.solution if with_solutions else None
        answer = {"status": result.status, "best": result.best, "solution": solution}
        words = {"author": level.author, "notes": show(item.worded(level.notes)) * with_solutions}
        lines.append(json.dumps(fields | answer | words, ensure_ascii=False))
    title = json.dumps(show(selection.title), ensure_ascii=False)
    return ('{"title": ' + title + ', "levels": [\n' + ",\n".join(lines) + "\n]}\n").encode(errors="replace")


def _beyond_rows(level: Level) -> dict[str, object]:
    """What a symbol for each cell cannot say."""
    puzzle, fields = puzzle_of(level), dict[str, object]()
    if puzzle.numbers:
        fields["numbers"] = level.numbers.tolist()
    if puzzle.lists:
        fields["lists"] = {each.key: level.entries(each.key) for each in puzzle.lists}
    if is_layered(level):
        fields["pieces"] = [
            {"symbol": tile.symbol, "cell": cell, "ground": level.under(cell), "copies": level.copies(cell)}
            | ({"heading": level.heading(cell)} if tile.turns else {})
            for tile in puzzle.pieces
            for cell in dict.fromkeys(level.find_all(tile.symbol))
        ]
    return fields
