"""What a C or C++ program does that its language forbids, as the sanitizers and the compiler's warnings tell it.

Many right programs read just outside an array and come to no harm. So what also happens on boards that the program
gets right does not explain a wrong answer.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from editor.checking.diagnosis import SEEKING, Cause, try_a_few
from editor.checking.languages.native_inspecting import unsynced
from editor.checking.program import Inspected, on_a_thread
from editor.checking.running.faults import STACK_OVERFLOW, is_stack_overflow, line_named, recursing_line
from editor.checking.running.recipe import Purpose
from editor.checking.submissions import Source, tidied
from editor.checking.trials import Trial, Trials
from editor.engine.jobs import Deadline, Job
from editor.model.messages import msg

LANGUAGES = ("c", "cpp")
_CONTROLS = 4
_SLOWER = 4  # than as the judge builds it, at the most that is waited for
_REPORT = r"^(?=.*: runtime error: |==\d+==ERROR: )"
_BOUNDS = msg("Test the index before it is used, and make the array large enough for the judge's largest board.")
_NO_RETURN = Cause(
    "missing_return",
    msg("A function ends without returning a value, after which anything may happen."),
    msg("Return a value on every way through it, or declare it `void`."),
)
# The first whose pattern is in a report.
_KINDS = {
    r"end of a value-returning function": _NO_RETURN,
    r"division by zero|Sanitizer: FPE": Cause("division_by_zero", msg("It divides by zero.")),
    r"signed integer overflow|negation of": Cause(
        "overflow",
        msg("A number grows too large for its type, and overflows."),
        msg("Use `long long`, or a smaller number for infinity."),
    ),
    r"Assertion '!(?:this->)?empty\(\)'|called on an empty": Cause(
        "empty_container",
        msg("It takes from a queue, a stack or a vector that is empty."),
        msg("Test `empty()` first."),
    ),
    r"use-after-(?:free|scope|return)": Cause(
        "bad_access",
        msg("It uses a value that is no longer there, such as a reference to `front()` after `pop()`."),
        msg("Copy the value instead of keeping a reference to it."),
    ),
    r"out of bounds|-overflow on|-underflow on|insufficient space|Assertion '__\w+ <|out_of_range": Cause(
        "bad_access", msg("It reads or writes outside an array, a vector or a string."), _BOUNDS
    ),
    r"null pointer|Sanitizer: (?:SEGV|BUS)": Cause("bad_access", msg("It uses memory that is not its own.")),
}


def _inspected(trials: Trials, trial: Trial, purpose: Purpose = "inspect") -> Job[Inspected | None]:
    seconds = min(_SLOWER * trials.time_limit, 2 + 20 * trial.run.processor_seconds)
    return on_a_thread(partial(trials.program.inspect, purpose, trials.text(trial.cases), seconds), SEEKING)


def crash_line(trials: Trials, failure: Trial, source: Source) -> Job[int | None]:
    """In any language. A crash that goes away under inspection may stay in the build that is more like the judge's."""
    line, is_overflow = line_named(failure.run.errors, source.shown_name), failure.run.note == STACK_OVERFLOW
    purposes: tuple[Purpose, ...] = ("inspect", "profile")
    for purpose in purposes:
        seen = None if line else (yield from _inspected(trials, failure, purpose))
        if seen and seen.run.fault == "runtime_error" and (is_overflow or seen.run.note != STACK_OVERFLOW):
            line = _last_line(seen, source, is_overflow)
    return line


def _last_line(seen: Inspected, source: Source, is_overflow: bool = False) -> int | None:
    if seen.stacks:
        return recursing_line(seen.stacks[-1]) if is_overflow else seen.stacks[-1][0]
    return line_named(re.split(_REPORT, seen.run.prints, flags=re.MULTILINE)[-1], source.shown_name)


def misuse(trials: Trials, failure: Trial, source: Source, deadline: Deadline) -> Job[Cause | None]:
    """One that explains the failure; or else, with no id, one that may be harmless."""
    if (seen := (yield from _inspected(trials, failure))) is None:
        return None
    is_changed = (seen.run.fault, seen.run.output) != (failure.run.fault, failure.run.output)
    if is_changed and (mixed := _mixed_streams(source)):
        return mixed
    found = list(_reported(seen, source))
    harmless = (yield from _harmless(trials, source, deadline)) if found and found[0].id != _NO_RETURN.id else set()
    telling = [each for each in found if (each.id, each.line) not in harmless]
    fatal = found[-1:] if failure.verdict == seen.run.fault == "runtime_error" else []
    warned = _warned_of(trials.program.compiler_warnings, source, is_changed)
    if cause := next(filter(None, (*telling, *fatal, warned)), None):
        return cause.at(cause.line, source)
    aside = msg("It does so on boards that it gets right too, so the fault may lie elsewhere.")
    return Cause(None, found[0].at(found[0].line, source).words, aside) if found else None


def _reported(seen: Inspected, source: Source) -> Iterator[Cause]:
    before, *reports = re.split(_REPORT, seen.run.prints, flags=re.MULTILINE)
    if not reports and seen.run.fault == "runtime_error":  # an assertion, where there are no sanitizers
        yield from (replace(each, line=_last_line(seen, source)) for each in _kind_of(before[-2000:]))
    for report in reports:
        # An assertion speaks just before the abort that is reported.
        words = report + before[-2000:] * ("Sanitizer: ABRT" in report or "Sanitizer: ILL" in report)
        if not is_stack_overflow(report):
            yield from (replace(each, line=line_named(report, source.shown_name)) for each in _kind_of(words))
        before = report


def _kind_of(report: str) -> list[Cause]:
    if index := re.search(r"index (-?\d+) out of bounds for type '[^'\[]*\[(\d+)\]", report):
        words = msg("It uses index {index} of an array whose size is {size}.", index=index[1], size=index[2])
        return [Cause("bad_access", words, _BOUNDS)]
    return [cause for pattern, cause in _KINDS.items() if re.search(pattern, report)][:1]


def _harmless(trials: Trials, source: Source, deadline: Deadline) -> Job[set[tuple[object, object]]]:
    """What is reported on most of a few boards that it gets right. Early ones, since shrinking tries near misses."""
    if sum(not trial.failed for trial in trials.done.values()) < _CONTROLS:
        yield from try_a_few(trials, deadline)
    passed = [trial for trial in trials.done.values() if not trial.failed][: 4 * _CONTROLS]
    controls = passed[:: len(passed) // _CONTROLS or 1][:_CONTROLS]
    places: list[tuple[object, object]] = []
    for control in controls:
        seen = yield from _inspected(trials, control)
        places += {(each.id, each.line) for each in _reported(seen, source)} if seen else ()
    return {place for place in places if 2 * places.count(place) > len(controls)}


def _mixed_streams(source: Source) -> Cause | None:
    """Only where joining them again has changed the answer."""
    masked, parting = source.masked, unsynced(tidied(source.code), source.language)
    for ours, theirs in (("cin", "scanf|getchar|fgets|gets"), ("cout", "printf|puts|putchar")):
        if (
            parting
            and re.search(rf"\b{ours} *(?:>>|<<)", masked)
            and (other := re.search(rf"\b({theirs}) *\(", masked))
        ):
            words = msg(
                "After `sync_with_stdio(false)`, `{one}` and `{other}` do not work together, and it uses both.",
                one=ours,
                other=other[1],
            )
            cause = Cause("mixed_streams", words, msg("Remove that call, or use only one of the two."))
            return cause.at(masked.count("\n", 0, parting.start()) + 1, source)
    return None


def _warned_of(warnings: str, source: Source, is_changed: bool) -> Cause | None:
    """Most warnings may be idle. Those count only if the program, built another way, has behaved otherwise."""
    pattern = rf"{re.escape(source.shown_name)}:(\d+):\d+: (.*)\[-W(return-type|(?:maybe-|sometimes-)?uninitialized)\]"
    found = [each for each in re.findall(pattern, warnings) if is_changed or each[2] == "uninitialized"]
    if ends := [line for line, text, _ in found if "non-void" in text]:
        return replace(_NO_RETURN, line=int(ends[0]))
    unset = [(line, text) for line, text, kind in found if kind == "uninitialized"]
    unset = unset or [(line, text) for line, text, kind in found if kind != "return-type"]
    names = dict.fromkeys(name for _, text in unset for name in re.findall(r"[‘'`]([A-Za-z_]\w*)", text)[:1])
    if not names:
        return None
    listed = ", ".join(f"`{name}`" for name in names)
    words = msg("The compiler warns that {names} may be used before it has a value.", names=listed)
    remedy = msg("A local variable does not start at 0. Give it a value where it is declared.")
    return Cause("uninitialized", words, remedy, line=int(unset[0][0]) if len(names) == 1 else None)
