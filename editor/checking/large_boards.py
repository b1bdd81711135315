"""The judge's largest boards. A check is complete only when the program has answered them all."""

from collections.abc import Callable

from editor.checking.report import HEADLINES
from editor.checking.trials import TOO_MUCH, Trial, Trials
from editor.engine.jobs import Job, Progress, until
from editor.model.messages import Message, joined, msg

# So many time limits are allowed on a board that is beyond the language, if the check is to go on until complete.
PATIENCE = 10
_NO_FAULT = msg(
    "That is not held against it, since the usual right program in this language may do no better. "
    "The judge's largest boards may need a faster language, or PyPy."
)


class LargeBoards:
    def __init__(self, trials: Trials, is_patient: bool) -> None:
        self._trials, self._seconds = trials, trials.time_limit * (PATIENCE if is_patient else 1)
        self.are_done = False
        self.remark: Message | None = None

    def hunt(self, progress: Callable[[], Progress]) -> Job[Trial | None]:
        """The first that fails. Too much time or memory is no failure where the usual right program needs it too."""
        trials, boards = self._trials, list(self._trials.poser.checks.large_boards())
        if (found := (yield from trials.hunt(boards, progress))) or trials.cut_short:
            return found
        for rows in boards:
            yield progress()
            if trials.is_fair(rows) or trials.has_tried(rows) or (case := trials.poser.pose(rows)) is None:
                continue
            run = yield from until(trials.run(case, self._seconds, progress), lambda _: trials.deadline.passed)
            if run is None:
                return None
            size = {"height": case.level.height, "width": case.level.width}
            if run.fault in TOO_MUCH:
                words = msg("On a board of {height} × {width}: {fault}.", fault=HEADLINES[run.fault], **size)
                self.remark = joined((words, _NO_FAULT))
                return None
            if (trial := trials.record(case, run)).failed:
                return trial
            if run.processor_seconds > trials.time_limit:
                words = msg(
                    "On a board of {height} × {width} it took {seconds:.0f} s, which is over the time limit.",
                    seconds=run.processor_seconds,
                    **size,
                )
                self.remark = joined((words, _NO_FAULT))
        self.are_done = True
        return None
