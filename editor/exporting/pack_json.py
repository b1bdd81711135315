"""A pack with its solutions, as JSON."""

import json

from editor.engine.jobs import Job, Progress
from editor.exporting.selection import Selection, solved
from editor.kit.search import report
from editor.language import show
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
        }
        solution = result.solution if with_solutions else None
        answer = {"status": result.status, "best": result.best, "solution": solution}
        words = {"author": level.author, "notes": show(item.worded(level.notes)) * with_solutions}
        lines.append(json.dumps(fields | answer | words, ensure_ascii=False))
    title = json.dumps(show(selection.title), ensure_ascii=False)
    return ('{"title": ' + title + ', "levels": [\n' + ",\n".join(lines) + "\n]}\n").encode(errors="replace")
