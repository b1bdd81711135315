"""A watched run, read from its notes: each value in order, with the values that went into it."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from editor.checking.running.sites import Site
from editor.engine.jobs import Job, Progress
from editor.model.messages import msg

WATCHING = Progress(msg("Watching the run…"))
END = 1 << 60  # a time after every other
_AT_ONCE = 8192


class Event(NamedTuple):
    time: int  # its place in the recording
    at: int  # the index of its site
    site: Site
    value: Any
    parts: tuple["Event", ...]

    @property
    def indices(self) -> list["Event"]:
        """Of a read or a write."""
        return [part for part in self.parts if part.site.kind == "index"]

    def used(self) -> Iterator["Event"]:
        """The variables and entries whose values went into it."""
        for part in self.parts:
            if part.site.kind == "test":
                yield from part.used()
            elif part.site.kind in ("operand", "read") and part.value is not None and not isinstance(part.value, dict):
                yield part

    def within(self) -> Iterator["Event"]:
        for part in self.parts:
            yield part
            yield from part.within()


@dataclass(frozen=True, eq=False)
class Recording:
    sites: Sequence[Site] = ()
    events: Sequence[Event] = ()
    is_whole: bool = True
    by_site: dict[int, list[Event]] = field(default_factory=dict)

    def between(self, at: int, start: int, end: int) -> Event | None:
        """A site's first note in a stretch of time."""
        events = self.by_site.get(at, [])
        index = bisect_left(events, start, key=lambda event: event.time)
        return events[index] if index < len(events) and events[index].time < end else None

    def is_straight(self, start: int, end: int) -> bool:
        """Whether two notes are of statements that follow one another, with no choice between them."""
        return end - start < 40 and all(
            each.site.kind not in ("test", "write", "mark") for each in self.events[start:end]
        )


def read(sites: Sequence[Site], notes: bytes) -> Job[Recording]:
    try:
        lines = notes[: notes.rfind(b"\n") + 1]  # the last may have been cut off
        values = json.loads(b"[%s]" % lines.rstrip().removesuffix(b","), strict=False)
    except (ValueError, RecursionError):  # a program that overruns an array may spoil them
        values = []
    is_whole = bool(values) and values[-1] == [-1, None]
    events: list[Event] = []
    by_site: defaultdict[int, list[Event]] = defaultdict(list)
    # A stack for each site, since a call in the middle of an expression may come round to the same sites.
    waiting: list[list[Event]] = [[] for _ in sites]
    for at, value in values:
        if not 0 <= at < len(sites):
            break
        site = sites[at]
        parts = tuple([waiting[part].pop() for part in site.parts if waiting[part]]) if site.parts else ()
        if site.step and type(value) is int:
            value += site.step
        events.append(event := Event(len(events), at, site, value, parts))
        waiting[at].append(event)
        by_site[at].append(event)
        if len(events) % _AT_ONCE == 0:
            yield WATCHING
    return Recording(sites, events, is_whole, dict(by_site))
