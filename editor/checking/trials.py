"""Trying a program on boards, on every core.

Runs overlap, but their results are taken strictly in the boards' order. So what is found never depends on
which thread was quicker.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from editor.checking.cases import Case, Poser
from editor.checking.program import TICK_SECONDS, Program
from editor.checking.running.outcomes import Run
from editor.engine.jobs import Deadline, Job, Progress
from editor.kit.check_part import Rows

PASSED = "passed"
WRONG_ANSWER = "wrong_answer"
TIME_LIMIT = "time_limit"
TOO_MUCH = (TIME_LIMIT, "memory_limit")
_MEMORY_PER_RUN = 512 * 2**20
# Boards in a row that are illegal or already tried, after which there are taken to be no new ones.
_MOST_SKIPPED = 5000
_BATCH_SECONDS, _LARGEST_BATCH = 0.7, 250
# After this many boards that failed in a batch and passed alone, the program is taken not to suit batches.
_MOST_FALSE_ALARMS = 3
_END = object()


@dataclass(frozen=True, eq=False)
class Trial:
    case: Case
    run: Run
    verdict: str

    @property
    def failed(self) -> bool:
        return self.verdict != PASSED


def _workers() -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // _MEMORY_PER_RUN))


class Trials:
    def __init__(self, program: Program, poser: Poser, deadline: Deadline, time_limit: float) -> None:
        self.poser, self.deadline, self.time_limit = poser, deadline, time_limit
        self.done: dict[Rows, Trial] = {}
        # Whether the last search ended for lack of time.
        self.cut_short = False
        self.passed_before: frozenset[Rows] = frozenset()  # in a check that this one goes on from
        self.program = program
        self._false_alarms = 0
        self._workers = _workers()
        self._threads = ThreadPoolExecutor(self._workers, thread_name_prefix="check")
        self._pending: deque[tuple[Case, Future[Run | None]]] = deque()
        self._stop = threading.Event()
        # A run is not begun if it would probably end after the deadline.
        self._usual_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._abandon()
        self._threads.shutdown()

    def hunt(self, boards: Iterable[Rows], progress: Callable[[], Progress]) -> Job[Trial | None]:
        """The first board that fails. A run that has begun is seen through, even past the deadline.

        Otherwise an endless loop would pass whenever the time left was less than its limit.
        """
        return self._search(boards, lambda trial: trial.failed, progress, self.time_limit, patient=True)

    def sweep(self, boards: Iterable[Rows], progress: Callable[[], Progress]) -> Job[Trial | None]:
        """As `hunt`, but with many boards to a process, where the language allows. A batch can only pass a board.

        One that it does not pass is run again alone, so every failure is that of a new process.
        """
        boards = iter(boards)
        while self.program.batches and self._false_alarms < _MOST_FALSE_ALARMS and self._usual_seconds < _BATCH_SECONDS:
            if not (left := (yield from self._batches(boards, progress))):
                return None
            if found := (yield from self.hunt(left[:1], progress)):
                return found
            self._false_alarms += 1
            boards = chain(left[1:], boards)
        return (yield from self.hunt(boards, progress))

    def _batches(self, boards: Iterator[Rows], progress: Callable[[], Progress]) -> Job[list[Rows]]:
        """Up to a board that is not passed. Returns it and those that were taken after it."""
        running: deque[tuple[list[Case], Future[tuple[list[str], float]]]] = deque()
        taken: dict[Rows, Case] = {}
        batch: list[Case] = []
        report = self._timed(progress)
        stop, size, skipped, cases = threading.Event(), 8, 0, self._new_cases(boards)

        def work(batch: list[Case]) -> tuple[list[str], float]:
            texts, limit = [self.poser.judge.write(case.level) for case in batch], Deadline(None)
            return self.program.run_many(texts, stop, min(self.time_limit, 4 * _BATCH_SECONDS)), limit.elapsed

        try:
            while not self.deadline.passed and (running or batch or skipped < _MOST_SKIPPED):
                yield report()
                is_making = skipped < _MOST_SKIPPED and self.deadline.remaining > _BATCH_SECONDS / 4
                if running and running[0][1].done():
                    sent, future = running.popleft()
                    outputs, seconds = future.result()
                    for case, output in zip(sent, outputs, strict=False):
                        if not self.poser.accepts(case, output):
                            return list(taken)
                        run = Run(None, None, output, "", seconds / len(outputs), False)
                        self.done[case.rows] = Trial(taken.pop(case.rows), run, PASSED)
                    if len(outputs) < len(sent):
                        return list(taken)
                    size = max(1, min(_LARGEST_BATCH, 4 * size, int(len(sent) * _BATCH_SECONDS / seconds)))
                elif batch and (len(batch) >= size or not is_making) and len(running) < self._workers:
                    running.append((batch, self._threads.submit(work, batch)))
                    batch = []
                elif is_making and len(batch) < size:
                    fresh = next(cases, _END)
                    skipped = _MOST_SKIPPED if fresh is _END else skipped + 1
                    if isinstance(fresh, Case) and fresh.rows not in taken:
                        batch.append(taken.setdefault(fresh.rows, fresh))
                        skipped = 0
                elif running:
                    wait([running[0][1]], TICK_SECONDS)
                else:
                    break
            return []
        finally:
            stop.set()
            wait([future for _, future in running])

    def once(self, case: Case, progress: Progress) -> Job[Trial]:
        """On any board, with the whole time limit."""
        return self.record(case, (yield from self.run(case, self.time_limit, lambda: progress)))

    def run(self, case: Case, seconds: float, progress: Callable[[], Progress]) -> Job[Run]:
        """With nothing else running, and whatever the deadline."""
        progress = self._timed(progress)
        self._submit(case, seconds, compulsory=True)
        try:
            while not wait([self._pending[0][1]], TICK_SECONDS).done:
                yield progress()
            run = self._pending.popleft()[1].result()
        finally:
            self._abandon()
        assert run is not None
        return run

    def _timed(self, progress: Callable[[], Progress]) -> Callable[[], Progress]:
        return lambda: replace(progress(), fraction=self.deadline.fraction)

    def has_tried(self, rows: Rows) -> bool:
        return rows in self.done or rows in self.passed_before

    def is_fair(self, rows: Rows) -> bool:
        return self.poser.checks.effort(self.poser.level(rows)) <= self.program.most_effort

    def find(self, boards: Iterable[Rows], wanted: Callable[[Trial], bool], progress: Progress) -> Job[Trial | None]:
        """Once a failure is known: the first wanted trial. The deadline is strict, and slow runs are not waited for."""
        slowest = max(trial.run.seconds for trial in self.done.values())
        return self._search(boards, wanted, lambda: progress, min(self.time_limit, 1 + 5 * slowest), patient=False)

    def _search(
        self,
        boards: Iterable[Rows],
        wanted: Callable[[Trial], bool],
        progress: Callable[[], Progress],
        seconds: float,
        patient: bool,
    ) -> Job[Trial | None]:
        self.cut_short, report = False, self._timed(progress)
        cases, skipped, is_late = self._new_cases(boards), 0, False
        try:
            while True:
                yield report()
                if self.deadline.passed and not patient:
                    break
                head_done = bool(self._pending) and self._pending[0][1].done()
                if not head_done and len(self._pending) < 2 * self._workers and skipped < _MOST_SKIPPED:
                    try:
                        case = next(cases)
                    except StopIteration:
                        skipped = _MOST_SKIPPED
                        continue
                    skipped = 0 if case else skipped + 1
                    if case:
                        self._submit(case, seconds, compulsory=not (self.done or self._pending))
                    elif self.deadline.passed and self.done:
                        skipped, is_late = _MOST_SKIPPED, True
                elif not self._pending:
                    self.cut_short = is_late
                    return None
                elif wait([self._pending[0][1]], TICK_SECONDS).done:
                    case, future = self._pending.popleft()
                    if (run := future.result()) is None:
                        break
                    if run.fault == TIME_LIMIT and seconds < self.time_limit:
                        continue
                    if run.fault == TIME_LIMIT and (run := (yield from self._alone(case, report, patient))) is None:
                        break
                    if wanted(trial := self.record(case, run)):
                        return trial
            self.cut_short = True
            return None
        finally:
            self._abandon()

    def _new_cases(self, boards: Iterable[Rows]) -> Iterator[Case | None]:
        """None for each board that is passed over, so that the caller stays responsive."""
        for rows in boards:
            known = self.has_tried(rows) or any(rows == case.rows for case, _ in self._pending)
            yield None if known or not self.is_fair(rows) else self.poser.pose(rows)

    def _alone(self, case: Case, report: Callable[[], Progress], patient: bool) -> Job[Run | None]:
        """Runs share a core's caches, which costs them processor time, so only a run on its own can be too slow."""
        others = self._abandon()
        self._submit(case, self.time_limit, compulsory=True)
        while not wait([self._pending[0][1]], TICK_SECONDS).done:
            if self.deadline.passed and not patient:
                return None
            yield report()
        run = self._pending.popleft()[1].result()
        if run is not None and run.fault != TIME_LIMIT:
            for other in others:
                self._submit(other, self.time_limit)
        return run

    def _submit(self, case: Case, seconds: float, compulsory: bool = False) -> None:
        stop = self._stop

        def work() -> Run | None:
            if not compulsory and self.deadline.remaining <= self._usual_seconds:
                return None
            return self.program.run(self.poser.judge.write(case.level), stop, seconds)

        self._pending.append((case, self._threads.submit(work)))

    def _abandon(self) -> list[Case]:
        """End every run whose result has not been taken."""
        self._stop.set()
        wait([future for _, future in self._pending if not future.cancel()])
        abandoned = [case for case, _ in self._pending]
        self._pending.clear()
        self._stop = threading.Event()
        return abandoned

    def record(self, case: Case, run: Run) -> Trial:
        verdict = run.fault or (PASSED if self.poser.accepts(case, run.output) else WRONG_ANSWER)
        if self.is_fair(case.rows):  # the others say nothing of the next board's time
            self._usual_seconds = max(run.seconds, 0.7 * self._usual_seconds)
        self.done[case.rows] = trial = Trial(case, run, verdict)
        return trial
