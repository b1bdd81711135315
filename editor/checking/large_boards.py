"""The judge's largest boards. A check is complete only when the program has answered them all."""

from dataclasses import replace

from editor.checking.boards import singly
from editor.checking.report import HEADLINES
from editor.checking.trials import TOO_MUCH, Policy, Trial, Trials
from editor.engine.jobs import Job
from editor.model.level import Level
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

    def hunt(self, policy: Policy) -> Job[Trial | None]:
        """The first that fails. Too much time or memory is no failure where the usual right program needs it too."""
        trials, levels = self._trials, list[Level]()
        for level in trials.examiner.checks.large_boards():
            levels.append(level)
            yield policy.progress()
        found, is_cut_short = yield from trials.first(singly(levels), policy)
        if found or is_cut_short:
            return found
        for level in levels:
            yield policy.progress()
            if trials.is_fair((level,)) or trials.has_tried((level,)) or (case := trials.examiner.pose(level)) is None:
                continue
            trial = yield from trials.once((case,), replace(policy, is_patient=False, seconds=self._seconds))
            if trial is None:
                return None
            run = trial.run
            size = {"height": case.level.height, "width": case.level.width}
            if run.fault in TOO_MUCH:
                words = msg("On a board of {height} × {width}: {fault}.", fault=HEADLINES[run.fault], **size)
                self.remark = joined((words, _NO_FAULT))
                return None
            if trial.failed:
                return trial
            if run.processor_seconds > trials.time_limit:
                words = msg(
                    "On a board of {height} × {width} it took {seconds:.0f} s, which is over the time limit.",
                    seconds=run.processor_seconds,
                    **size,
                )
                self.remark = joined((words, _NO_FAULT))
        self.are_done = True
        self.remark = self.remark or self._shortfall(levels)
        return None

    def _shortfall(self, levels: list[Level]) -> Message | None:
        tried = max((level.size for level in levels if self._trials.has_tried((level,))), default=0)
        if not levels or tried == levels[-1].size:
            return None
        return msg(
            "No board of {height} × {width} was tried: none was found that the judge would pose and that "
            "Gridwright solves soon enough.",
            height=levels[-1].height,
            width=levels[-1].width,
        )
