"""What is said of one cell of a program's table: briefly when it is pointed at, and with the reason when clicked."""

from editor.checking.watching.containers import Content, Path
from editor.checking.watching.evidence import NOTHING, Evidence
from editor.checking.watching.scenes import CellContents
from editor.checking.watching.table import Finding, ProgramTable, as_code, named, spelt
from editor.model.level import Cell
from editor.model.messages import Message, joined, msg, verbatim

_MOST_LISTED, _MOST_TOLD = 12, 4


def _literal(value: Content) -> str:
    """A text has its quotes, or a space could not be seen."""
    return repr(value) if isinstance(value, str) else spelt(value)


def entries_at(table: ProgramTable, entries: CellContents, cell: Cell) -> Message | None:
    lines = [
        joined((verbatim(f"{table.label(rest)} = {spelt(value)}"), table.source(write)), "")
        for rest, value, write in entries.get(cell, [])[:_MOST_LISTED]
    ]
    return joined(lines, "\n") if lines else None


def why(
    table: ProgramTable, evidence: Evidence | None, cell: Cell, layer: Path | None, count: int, copy: int, origin: int
) -> Finding:
    """After `count` writes. The line is only `near`, since nothing says that this cell is wrong."""
    own = {
        key.rest: each
        for key, each in table.after(count, copy).items()
        if key.cell == cell and layer in (None, key.rest)
    }
    writes = [write for _, write in own.values() if write is not None]
    values = [
        as_code(f"{table.label(rest)} = {_literal(value)}" if rest else _literal(value))
        for rest, (value, _) in own.items()
    ]
    if not values and (blank := table.blank(cell)) is not None:
        values = [as_code(_literal(blank))]
    said = {"table": as_code(table.name), "cell": named(origin, cell), "values": ", ".join(values[:_MOST_TOLD])}
    later = (
        each
        for each in table.writes[count:]
        if each.copy == copy and each.key.cell == cell and layer in (None, each.key.rest)
    )
    if not values:
        holding = msg("{table} has nothing at {cell}.", **said)
    elif writes or table.is_printed:
        holding = msg("{table} holds {values} at {cell}.", **said)
    else:
        holding = msg("{table} still holds {values} at {cell}, as it was set up.", **said)
    if table.is_printed or evidence is None:
        reason = NOTHING
    elif not writes and (write := next(later, None)):
        reason = Finding(msg("Line {line} writes there later.", line=write.line), write.line)
    elif not writes and any(each.key.cell == cell for each in table.writes):  # in another layer, or another try
        reason = NOTHING
    else:
        reason = evidence.about(cell, writes)
    return Finding(joined(each for each in (holding, reason.words) if str(each)), near=reason.line or reason.near)
