"""The best turns, exactly, and how many are as good.

Cameras are turned one by one, neighbours together. Two ways of turning the first few have the same future if they agree
on the cells that later cameras can still see, so only the better goes on. One that could not match the best found,
even if every later camera saw its most, is dropped. That first best comes from turning single cameras while it helps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import or_

from editor.engine import kernels as engine
from editor.engine.jobs import Anytime, Job, Progress
from editor.kit.placements.search import Best
from editor.model.outcome import Placement, Put

Camera = dict[Put, int]  # what each turn sees, as bits
_AT_ONCE = 128


@dataclass(slots=True)
class _Front:
    seen: int  # how many cells
    ways: int
    links: list[tuple["_Front", Put]]


def best_turns(cameras: Sequence[Camera], empty_cells: int) -> Anytime[Best, Best | None]:
    seen, placement = yield from _good_turns(cameras)
    visible_at_all = reduce(or_, map(_reach, cameras), 0).bit_count()
    so_far = Best(empty_cells - seen, 1, lambda: iter((placement,)), is_unbeatable=seen == visible_at_all)
    yield Progress(engine.SEARCHING.message, 0, so_far)
    order = yield from _neighbours_together(cameras, so_far)
    # What the cameras after each one could see.
    later = list(accumulate((_reach(camera) for camera in reversed(order)), or_, initial=0))[-2::-1]
    fronts, work, room = {0: _Front(0, 1, [])}, 0, engine.MEMORY_BUDGET
    for index, (camera, visible) in enumerate(zip(order, later, strict=True)):
        after: dict[int, _Front] = {}
        for bits, front in fronts.items():
            for put, sight in camera.items():
                count, key = front.seen + (sight & ~bits).bit_count(), (bits | sight) & visible
                if (known := after.get(key)) is not None and count == known.seen:
                    known.ways += front.ways
                    known.links.append((front, put))
                elif count > known.seen if known else _could_add(order[index + 1 :], visible ^ key, seen - count):
                    after[key] = _Front(count, front.ways, [(front, put)])
                    room -= 400 + key.bit_length() // 7
            if room < 0:
                raise MemoryError
            if (work := work + len(order) - index) > _AT_ONCE:
                work = 0
                yield Progress(engine.SEARCHING.message, index / len(order), so_far)
        fronts = after
    return Best(empty_cells - fronts[0].seen, fronts[0].ways, lambda: _listed(fronts[0]))


def _reach(camera: Camera) -> int:
    return reduce(or_, camera.values())


def _could_add(cameras: Sequence[Camera], unseen: int, wanted: int) -> bool:
    if unseen.bit_count() < wanted:
        return False
    for camera in cameras:
        if wanted <= 0:
            break
        wanted -= max([(sight & unseen).bit_count() for sight in camera.values()])
    return wanted <= 0


def _good_turns(cameras: Sequence[Camera]) -> Job[tuple[int, Placement]]:
    chosen, seen, before = [next(iter(camera)) for camera in cameras], 0, -1
    while cameras and seen > before:
        sights = [camera[put] for camera, put in zip(cameras, chosen, strict=True)]
        before, earlier, later = seen, 0, list(accumulate(reversed(sights), or_, initial=0))[-2::-1]
        for index, camera in enumerate(cameras):
            others = earlier | later[index]
            seen, chosen[index] = max(((others | sight).bit_count(), put) for put, sight in camera.items())
            earlier |= camera[chosen[index]]
        yield engine.SEARCHING
    return seen, tuple(chosen)


def _neighbours_together(cameras: Sequence[Camera], so_far: Best) -> Anytime[Best, list[Camera]]:
    """Each time, one with no choice; or else the one that shares the most cells with those before it."""
    waiting, order, met = [(camera, _reach(camera)) for camera in cameras], [], 0
    while waiting:
        ranks = [(len(camera) == 1, (reach & met).bit_count(), reach.bit_count()) for camera, reach in waiting]
        camera, reach = waiting.pop(ranks.index(max(ranks)))
        order.append(camera)
        met |= reach * (len(camera) > 1)
        yield Progress(engine.SEARCHING.message, 0, so_far)
    return order


def _listed(last: _Front) -> Iterator[Placement]:
    stack: list[tuple[_Front, Placement]] = [(last, ())]
    while stack:
        front, puts = stack.pop()
        if not front.links:
            yield tuple(sorted(puts))
        stack += ((before, (*puts, put)) for before, put in reversed(front.links))
