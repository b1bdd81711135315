"""Why a cell holds what it does, and why not: the write and what went into it, or the test that kept it out."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from editor.checking.watching.containers import content
from editor.checking.watching.layouts import Nested
from editor.checking.watching.recording import END, Event, Recording
from editor.checking.watching.table import Finding, ProgramTable, as_code, named
from editor.model.level import Cell
from editor.model.messages import Message, joined, msg, verbatim

_MOST_VALUES, _MOST_TRIED, _LONGEST_QUOTE = 4, 8, 90


class Visit(NamedTuple):
    """A stretch of the run in which the variables that index a table stood on one cell."""

    start: int
    end: int
    cell: Cell
    names: tuple[str, str]
    made_by: tuple[Event, ...]


def _quote(event: Event) -> str:
    text = event.site.text
    return as_code(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")


def _used(event: Event) -> Iterator[Event]:
    for part in event.parts:
        if part.site.kind == "test":
            yield from _used(part)
        elif part.site.kind in ("operand", "read") and part.value is not None and not isinstance(part.value, dict):
            yield part


def values_in(event: Event) -> Message:
    """To follow a quoted line."""
    values = {part.site.text: content(part.value) for part in _used(event) if part.site.text != event.site.text}
    shown = [as_code(f"{text} = {value!r}") for text, value in list(values.items())[:_MOST_VALUES]]
    return msg(", with {values}", values=", ".join(shown)) if shown else verbatim("")


def written_by(event: Event) -> Finding:
    line = event.site.line
    if event.site.kind != "write" and not event.parts:
        return Finding(msg("Line {line} set it.", line=line), line)
    if event.site.kind == "variable":
        return Finding(msg("Line {line} set it{values}.", line=line, values=values_in(event)), line)
    return Finding(
        msg("Line {line} wrote it: {code}{values}.", line=line, code=_quote(event), values=values_in(event)), line
    )


def first_written(recording: Recording, event: Event, since: int) -> Event:
    """Where a value was only copied, the write that made it, if that came after `since`."""
    while len(used := list(_used(event))) == 1 and used[0].value == event.value:
        (source,) = used
        kind, same = ("write", _entry(source)) if source.site.kind == "read" else ("variable", source.site.text)
        earlier = (recording.events[time] for time in range(source.time, max(since, source.time - 100_000), -1))
        found = next(
            (
                each
                for each in earlier
                if each.site.kind == kind and (_entry(each) if kind == "write" else each.site.text) == same
            ),
            None,
        )
        if found is None or found.value != event.value or not any(_used(found)):
            break
        event = found
    return event


def _entry(event: Event) -> object:
    table = event.parts[0].value if event.parts else None
    return table["id"] if isinstance(table, dict) else None, [index.value for index in event.indices]


def _index_names(event: Event) -> list[str]:
    """A key such as `(r, c)` has two."""
    texts = (index.site.text for index in event.indices)
    return [
        name
        for text in texts
        for name in (re.findall(r"\w+", text) if re.fullmatch(r"[({]?\w+(?:, ?\w+)+[)}]?", text) else [text])
    ]


class Evidence:
    def __init__(self, recording: Recording, table: ProgramTable, others: Sequence[ProgramTable], origin: int) -> None:
        """`others` are the tables that may be read with the same variables, such as the board."""
        self._recording, self._table, self._others, self._origin = recording, table, others, origin

    @cached_property
    def visits(self) -> dict[Cell, list[Visit]]:
        found = defaultdict[Cell, list[Visit]](list)
        firsts = [events[0] for events in self._recording.by_site.values()]
        pairs: dict[tuple[str, str], int] = {}
        for table, event in product((self._table, *self._others), firsts):
            layout = table.layout
            is_access = event.site.kind in ("read", "write") and event.parts and event.parts[0].site.text == table.name
            if not (is_access and isinstance(layout, Nested) and len(names := _index_names(event)) > max(layout[1:3])):
                continue
            pair = names[layout.row_at], names[layout.column_at]
            if all(name.isidentifier() for name in pair):
                pairs.setdefault(pair, layout.margin)
            elif event.site.kind == "read" and len(event.indices) == len(names):
                for visit in self._by_reading(self._recording.by_site[event.at], layout, pair):
                    found[visit.cell].append(visit)
        for pair, margin in pairs.items():
            given = [
                each
                for first in firsts
                if first.site.kind == "variable" and first.site.text in pair
                for each in self._recording.by_site[first.at]
            ]
            for visit in self._by_variables(sorted(given, key=lambda event: event.time), pair, margin):
                found[visit.cell].append(visit)
        return {cell: sorted(visits, key=lambda visit: visit.start) for cell, visits in found.items()}

    def _by_reading(self, reads: Sequence[Event], layout: Nested, names: tuple[str, str]) -> Iterator[Visit]:
        for read, end in zip(reads, [*(each.time for each in reads[1:]), END], strict=True):
            values = [index.value for index in read.indices]
            if len(values) >= len(names) and all(type(each) is int for each in values):
                yield Visit(
                    read.time,
                    end,
                    (values[layout.row_at] - layout.margin, values[layout.column_at] - layout.margin),
                    names,
                    (),
                )

    def _by_variables(self, given: Sequence[Event], names: tuple[str, str], margin: int) -> Iterator[Visit]:
        latest: dict[str, Event] = {}
        for event, following in pairwise([*given, None]):
            assert event is not None
            latest[event.site.text] = event
            end = following.time if following else END
            is_half_done = (
                following and following.site.text != event.site.text and self._recording.is_straight(event.time, end)
            )
            if len(latest) == 2 and not is_half_done:
                row, column = (latest[name] for name in names)
                if type(row.value) is type(column.value) is int and row.site.function == column.site.function:
                    yield Visit(event.time, end, (row.value - margin, column.value - margin), names, (row, column))

    @cached_property
    def _entered(self) -> dict[Cell, int]:
        """When each cell first had an entry."""
        entered = {key.cell: 0 for copy in self._table.copies for key in copy}
        for write in self._table.writes:
            entered.setdefault(write.key.cell, write.time)
        return entered

    @cached_property
    def _sources(self) -> dict[tuple[int, int], tuple[str, str]]:
        """For the two assignments that work out a next cell, the operands that hold the cell which it is tried from.

        They are those that name the most cells with entries, and next to none without.
        """
        cells = defaultdict[tuple[tuple[int, int], tuple[str, str]], set[Cell]](set)
        for visit in (visit for visits in self.visits.values() for visit in visits if visit.made_by):
            for texts, cell in self._operands(visit).items():
                cells[(visit.made_by[0].at, visit.made_by[1].at), texts].add(cell)
        found = {}
        for (sites, texts), seen in sorted(cells.items(), key=lambda each: len(each[1])):
            if len(seen - self._entered.keys()) <= 1 and texts[0] != texts[1]:  # the start often has none
                found[sites] = texts
        return found

    @staticmethod
    def _operands(visit: Visit) -> dict[tuple[str, str], Cell]:
        row, column = visit.made_by
        margin = row.value - visit.cell[0]
        pairs = product(*([each for each in _used(event) if type(each.value) is int] for event in visit.made_by))
        return {(a.site.text, b.site.text): (a.value - margin, b.value - margin) for a, b in pairs if row is not column}

    def _came_from(self, visit: Visit) -> Cell | None:
        texts = self._sources.get((visit.made_by[0].at, visit.made_by[1].at)) if visit.made_by else None
        return self._operands(visit).get(texts) if texts else None

    def _first(self, site: int, visit: Visit) -> Event | None:
        events = self._recording.by_site.get(site, [])
        index = bisect_left(events, visit.start, key=lambda event: event.time)
        return events[index] if index < len(events) and events[index].time < visit.end else None

    @cached_property
    def _writers(self) -> Sequence[tuple[tuple[str, str], Sequence[tuple[int, bool]]]]:
        """The index variables and the guards of each site that writes to the table, whether it ever did or not."""
        layout, sites = self._table.layout, self._recording.sites
        found = []
        for site in sites if isinstance(layout, Nested) else ():
            if site.kind == "write" and site.parts and sites[site.parts[0]].text == self._table.name:
                parts = tuple(Event(0, at, sites[at], None, ()) for at in site.parts)
                if len(names := _index_names(Event(0, 0, site, None, parts))) > max(layout[1:3]):
                    found.append(((names[layout[1]], names[layout[2]]), site.guards))
        return found

    def _refusal(self, visit: Visit) -> Event | None:
        """The test that stood between a visit and a write. Of several, the one that came nearest to letting it by."""
        start, refusals = min((each.site.line for each in visit.made_by), default=0), []
        for names, guards in self._writers:
            tests = [
                (test, wanted) for at, wanted in guards if (test := self._first(at, visit)) and test.site.line >= start
            ]
            refusal = next((test for test, wanted in tests if bool(test.value) != wanted), None)
            if names == visit.names and refusal:
                passed = [part for part in refusal.within() if part.site.kind == "test"]
                refusals.append(
                    ((sum(test.time < refusal.time for test, _ in tests) + len(passed), -refusal.time), refusal)
                )
        if refusals:
            return self._decider(max(refusals, key=lambda each: each[0])[1])
        # The write may be far away, as where a cell is marked when it leaves the queue.
        last = self._last_test(visit)
        is_admitting = (
            last and any(at == last.at for at, _ in self._admitting) and (last.at, last.value) not in self._admitting
        )
        return self._decider(last) if last and is_admitting else None

    def _last_test(self, visit: Visit) -> Event | None:
        stretch = self._recording.events[visit.start : min(visit.end, visit.start + 200)]
        tests = (each for each in reversed(stretch) if each.site.kind == "test")
        return next((test for test in tests if any(part.site.text in visit.names for part in test.within())), None)

    @cached_property
    def _admitting(self) -> set[tuple[int, object]]:
        """The tests' outcomes in the first visit to each cell that then got an entry."""
        outcomes = Counter[tuple[int, object]]()
        for cell, time in self._entered.items():
            firsts = {visit.names: visit for visit in reversed(self.visits.get(cell, ())) if visit.start < time}
            for visit in firsts.values():
                stretch = self._recording.events[visit.start : min(visit.end, visit.start + 200)]
                outcomes.update({(each.at, each.value) for each in stretch if each.site.kind == "test"})
        return {(at, value) for (at, value), count in outcomes.items() if count > outcomes[at, not value]}

    def _decider(self, test: Event) -> Event:
        """The part of a condition that settled it, even inside a function that it calls."""
        sides = [part for part in test.parts if part.site.kind == "test"]
        if sides:
            is_cut_short = len(sides) < sum(self._recording.sites[at].kind == "test" for at in test.site.parts)
            is_last_alone = len(sides) == 1 or sides[-1].value != sides[-2].value
            return self._decider(sides[-1]) if is_cut_short or is_last_alone else test
        start = min((part.time for part in test.parts), default=test.time)
        inner = [each for each in self._recording.events[start : test.time] if each.site.kind == "test"]
        return self._decider(inner[-1]) if inner and inner[-1].site.function != test.site.function else test

    def prepare(self) -> None:
        """All the slow work, so that a click is answered at once."""
        _ = self._sources, self._writers, self._admitting

    def about(self, cell: Cell, writes: Sequence[int]) -> Finding:
        """Why a cell holds what these writes put there, or why it holds nothing."""
        events = [event for write in sorted(writes)[-_MOST_VALUES:] if (event := self._table.writes[write].event)]
        if events:
            return Finding(joined(written_by(event).words for event in events), events[-1].site.line)
        return self.why_not(cell)

    def turned_away(
        self, cell: Cell, came_from: Cell | None = None, after: int = 0, until: int = END
    ) -> Finding | None:
        visits = [visit for visit in self.visits.get(cell, ()) if after <= visit.start < until]
        if came_from is not None and self._sources:
            visits = [visit for visit in visits if self._came_from(visit) == came_from]
        times = [write.time for write in self._table.writes if write.key.cell == cell]
        for visit in visits[:200]:
            if bisect_right(times, visit.start) == bisect_right(times, visit.end) and (test := self._refusal(visit)):
                said = {"line": test.site.line, "code": _quote(test), "values": values_in(test)}
                if test.value:
                    return Finding(msg("Line {line} turned it away: {code} was true{values}.", **said), test.site.line)
                return Finding(msg("Line {line} turned it away: {code} was false{values}.", **said), test.site.line)
        return None

    def why_not(self, cell: Cell, came_from: Cell | None = None, after: int = 0) -> Finding:
        """For a cell with no entry. `came_from` is where it should have been reached from."""
        if found := self.turned_away(cell, came_from, after):
            return found
        tried = [visit for visits in self.visits.values() for visit in visits if self._came_from(visit)]
        if came_from is not None and self._sources:
            own = sorted(
                (visit for visit in tried if self._came_from(visit) == came_from), key=lambda visit: visit.start
            )
            source = named(self._origin, came_from)
            if not own:
                write = next((each for each in self._table.writes if each.key.cell == came_from), None)
                return Finding(
                    msg("Your program never tries a move from {source}.", source=source), near=write and write.line
                )
            if cell not in (cells := list(dict.fromkeys(visit.cell for visit in own))):
                lines = sorted({each.site.line for each in own[0].made_by})
                words = msg(
                    "No line looks at it from there: from {source}, line {line} tries only {cells}.",
                    source=source,
                    line=", ".join(map(str, lines)),
                    cells=named(self._origin, *cells[:_MOST_TRIED]),
                )
                return Finding(words, near=lines[0])
        if cell in self.visits or not self.visits:
            return Finding(verbatim(""))
        steps = dict.fromkeys(
            (visit.cell[0] - start[0], visit.cell[1] - start[1]) for visit in tried if (start := self._came_from(visit))
        )
        never = msg("No line ever looks at it.")
        if not 0 < len(steps) <= _MOST_TRIED:
            return Finding(never)
        moves = msg("The moves that it tries, in rows and columns, are {moves}.", moves=named(0, *steps))
        return Finding(joined((never, moves)), near=tried[0].made_by[0].site.line)
