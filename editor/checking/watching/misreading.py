"""A board that a program reads into its table wrongly, as where a row of digits overflows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from editor.checking.watching.containers import Change, Content
from editor.checking.watching.evidence import first_written, written_by
from editor.checking.watching.fitting import Watched
from editor.checking.watching.layouts import Layout
from editor.checking.watching.table import Difference, as_code, named, spelt
from editor.model.level import Cell
from editor.model.messages import joined, msg

_ENOUGH_RUNS = 3


def _first_writes(run: Watched, name: str, layout: Layout) -> dict[int, dict[Cell, Change]]:
    """By site, to the first container of that name."""
    found = defaultdict[int, dict[Cell, Change]](dict)
    for change in run.containers[name].copies[0].changes if name in run.containers else ():
        key = layout.key(change.path, run.level)
        if change.event and change.event.site.kind == "write" and key and key.cell in run.words and not key.rest:
            found[change.event.at].setdefault(key.cell, change)
    return found


def _spelling(site: int, name: str, layout: Layout, right: Sequence[Watched]) -> dict[str, Content]:
    """What a site makes of each word of the input, if in every right run it makes that of every cell, and no more."""
    pairs = set[tuple[str, Content]]()
    for run in right:
        writes = _first_writes(run, name, layout).get(site, {})
        if len(writes) < run.level.size:
            return {}
        pairs |= {(run.words[cell], change.value) for cell, change in writes.items()}
    return dict(pairs) if len(dict(pairs)) == len(pairs) and len({value for _, value in pairs}) > 1 else {}


def misread(
    run: Watched, right: Sequence[Watched], layouts: Mapping[str, Sequence[Layout]], origin: int
) -> Difference | None:
    for name, (layout, *_) in layouts.items() if len(right) >= _ENOUGH_RUNS else ():
        for site, writes in _first_writes(run, name, layout).items():
            spelling = _spelling(site, name, layout, right)
            for cell, (_, _, value, event) in writes.items():
                if event and spelling.get(word := run.words[cell], value) != value:
                    said = msg(
                        "Your {table} gets {held} at {cell}, where the input has {word}.",
                        table=as_code(name),
                        held=spelt(value),
                        cell=named(origin, cell),
                        word=word,
                    )
                    why = written_by(first_written(run.recording, event, 0))
                    return Difference(
                        cell, why._replace(words=joined((said, why.words))), name, run.table(name, layout)
                    )
    return None
