"""The fewest tilts, exactly.

Whatever blue does, a tilt leaves red where it would stop alone or one cell short of that. A search back
from the hole over red's lanes, allowing both, therefore gives each cell a number of tilts that red needs
at least. Breadth-first search over both candies then skips every pair that cannot win within a bound.
The bound starts at the least conceivable and grows, so an easy board sees a sliver of its pairs; once
rounds grow large it is dropped, and one last round sees them all.

Two tilts along one axis end where the second alone would, so only the two tilts across the last are tried.
"""

from editor.engine import kernels as engine
from editor.engine.jobs import Job, Progress
from editor.model.arrays import NDArray, np
from editor.model.directions import LETTERS, neighbour
from editor.model.level import WALL, Level
from editor.model.messages import msg, plural
from editor.model.outcome import OVER_LIMIT, Outcome
from editor.puzzles.candies import kernels, rules
from editor.puzzles.candies.kernels import NEVER

UNBOUNDED = NEVER - 1
HOLE_UNREACHABLE = Outcome(
    "unsolvable", code="hole_unreachable", why=msg("No sequence of tilts brings the red candy to the hole.")
)
# Rounds are repeated work. They stop paying once one holds this many pairs a cell.
_PAIRS_WORTH_BOUNDING = 40


class Box:
    """A level's tables, and rounds of search over them."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.grid = level.grid.flatten()
        self.hole, self.red, self.blue = (level.symbols.index(ord(symbol)) for symbol in "ORB")
        self.runner = engine.Runner(expected_work=30 * self.grid.size)
        self.place = np.zeros(kernels.FIELDS, np.int64)
        self.slides = np.zeros(self.grid.size * 4, np.int32)
        self.at_least = np.full(self.grid.size, NEVER, np.int32)
        self.alone = self.at_least.copy()
        self.pairs = np.empty(4096, np.uint32)
        self.links = np.empty(4096, np.int32)
        self.seen = np.empty(0, np.uint8)
        self._falls = np.empty(self.grid.size, np.int32)

    def prepare(self) -> Job[None]:
        yield from self.prepare_rounds()
        yield from self.measure_alone()

    def prepare_rounds(self) -> Job[None]:
        yield from self.runner.run(kernels.tabulate, self.grid, self.level.width, self.hole, self.slides, self.place)
        yield from self._measure(self.at_least, helped=True)

    def measure_alone(self) -> Job[None]:
        """Fill `alone`, which only a lost game needs."""
        yield from self._measure(self.alone, helped=False)

    def _measure(self, tilts: NDArray["np.int32"], helped: bool) -> Job[None]:
        lane_tilts = np.full(2 * self.place[kernels.LANES], NEVER, np.int32)
        queue, place = np.empty(lane_tilts.size + 4, np.int32), np.zeros(kernels.FIELDS, np.int64)
        tilts[self.hole], width = 0, self.level.width
        # Slides end at the hole, so its two lanes are entered from each side.
        for direction, letter in enumerate(LETTERS):
            lane_tilts[(self.slides[self.hole * 4 + direction] >> 16) * 2 + direction // 2] = 1
            if self.level.at(neighbour(divmod(self.hole, width), letter)) != WALL:
                queue[place[kernels.TAIL]] = (self.hole + kernels.stride(direction, width)) * 4 + (direction & 2)
                place[kernels.TAIL] += 1
        yield from self.runner.run(
            kernels.measure_back, self.slides, width, int(helped), tilts, lane_tilts, queue, place
        )

    @property
    def count(self) -> int:
        return int(self.place[kernels.TAIL])

    def round(self, bound: int, so_far: Outcome | None = None) -> Job[str | None]:
        """A shortest win of at most `bound` tilts, if there is one."""
        place, lanes = self.place, int(self.place[kernels.LANES])
        pages = np.full(4 * lanes, -1, np.int32)
        if not self.seen.size:
            self.seen = np.empty(pages.size * (lanes // 8 + 1), np.uint8)
        self._falls[:] = NEVER
        self.pairs[0] = self.red << 16 | self.blue
        place[kernels.HEAD] = place[kernels.DEPTH] = place[kernels.SEEN_END] = 0
        place[kernels.TAIL] = place[kernels.LAYER_END] = 1
        place[kernels.PRUNED] = NEVER

        def progress() -> Progress:
            depth = int(place[kernels.DEPTH])
            return Progress(
                msg("{count:,} positions, {depth} tilts deep…", count=self.count, depth=depth), None, so_far
            )

        tables = (self.slides, self.level.width, self.hole, self.at_least, self._falls, bound, pages, self.seen)
        while True:
            status = yield from self.runner.run(
                kernels.spread, *tables, self.pairs, self.links, place, progress=progress
            )
            if status != kernels.FULL:
                return self.moves(int(place[kernels.WINNER])) if status == kernels.WON else None
            self._grow()

    def _grow(self) -> None:
        """Untouched memory is free, so the last step goes straight to the limit instead of copying large arrays."""
        most = min(self.seen.size * 8 + 8, (engine.MEMORY_BUDGET - self.seen.size) // 8)
        if self.pairs.size >= most:
            raise MemoryError
        size = min(most, self.pairs.size * 16) if self.pairs.size < 2**20 else most
        pairs, links = np.empty(size, np.uint32), np.empty(size, np.int32)
        pairs[: self.count], links[: self.count] = self.pairs[: self.count], self.links[: self.count]
        self.pairs, self.links = pairs, links

    def moves(self, link: int) -> str:
        letters, links = [LETTERS[link & 3]], self.links.data
        while link >> 2:
            link = links[link >> 2]
            letters.append(LETTERS[link & 3])
        return "".join(reversed(letters))

    def losing_try(self) -> str | None:
        """After a round that left nothing out: tilts that drop blue, and red with it or afterwards."""
        falls = np.where(self.alone == NEVER, NEVER, self._falls)
        red = int(falls.argmin())
        if falls[red] == NEVER:
            return None
        stops = (self.slides & kernels.CELL).reshape(-1, 4)
        best_tilts, letters = self.alone[stops].argmin(axis=1), [self.moves(int(falls[red]))]
        while red != self.hole:
            direction = best_tilts.item(red)
            letters.append(LETTERS[direction])
            red = stops.item(red, direction)
        return "".join(letters)


def search(level: Level) -> Job[Outcome]:
    box = Box(level)
    yield from box.prepare_rounds()
    least = int(box.at_least[box.red])
    if least == NEVER:
        return HOLE_UNREACHABLE
    limit = level.rules["max_tilts"]
    needed, bound = least, least
    while True:
        so_far = None
        if not rules.within_limit(level, needed):
            so_far = _past_limit(limit)
            yield Progress(msg("Past the limit; looking for the fewest tilts…"), None, so_far)
        elif limit:
            bound = min(bound, limit)  # settle the judge's answer first
        if moves := (yield from box.round(bound, so_far)):
            return _won(level, moves)
        needed = int(box.place[kernels.PRUNED])
        if needed == NEVER:
            break
        large = box.count > _PAIRS_WORTH_BOUNDING * box.grid.size
        bound = UNBOUNDED if large else needed + (needed - least) // 3
    yield from box.measure_alone()
    if attempt := box.losing_try():
        why = msg("The red candy can leave only with the blue one, or after it.")
        return Outcome("unsolvable", code="blue_falls", why=why, attempt=attempt)
    return HOLE_UNREACHABLE


def _won(level: Level, moves: str) -> Outcome:
    if rules.within_limit(level, len(moves)):
        return Outcome("solved", len(moves), plan=moves)
    why = msg("It needs {tilts}; the limit is {limit}.", tilts=rules.tilts(len(moves)), limit=level.rules["max_tilts"])
    return Outcome("unsolvable", len(moves), code=OVER_LIMIT, why=why, plan=moves)


def _past_limit(limit: int) -> Outcome:
    why = plural("It cannot be won in {n} tilt.", "It cannot be won in {n} tilts or fewer.", limit)
    return Outcome("unsolvable", best_known=False, code=OVER_LIMIT, why=why)
