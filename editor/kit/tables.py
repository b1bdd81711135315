"""Tables as tab-separated text that pastes into a spreadsheet."""

from collections.abc import Iterable, Sequence

from editor.engine.jobs import Job, Progress
from editor.language import show
from editor.model.messages import Message, msg

_WRITING = Progress(msg("Writing the table…"))


def tab_separated(headings: Sequence[Message], rows: Iterable[Iterable[object]]) -> Job[str]:
    lines = ["\t".join(map(show, headings))] if headings else []
    for row in rows:
        lines.append("\t".join(map(str, row)))
        if len(lines) % 2048 == 0:
            yield _WRITING
    return "\n".join(lines) + "\n"
