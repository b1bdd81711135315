"""How surely and how soon the checker catches each sample program: `python -m tests.benchmarks.checker`.

A check of a wrong program is stopped at its first failing board. A right program gets one whole check.
"""

import argparse
import statistics
import time
from contextlib import closing

from editor.checking.check import check
from editor.checking.languages import LANGUAGES
from tests.checking import catalogue, submitted

EDITED = {"catalogue-wrong": catalogue.EDITS, "catalogue-further": catalogue.FURTHER}
GROUPS = ("wrong", "further", "larger", "right", "catalogue", *EDITED)


def programs(group):
    """Each as its judge, its name and its source."""
    if group not in (*EDITED, "catalogue"):
        files = submitted.files(group)
        return [(submitted.judge_of(each), submitted.mistake_of(each), submitted.source_of(each)) for each in files]
    chosen = catalogue.wrong(EDITED[group]) if group in EDITED else [(program, None) for program in catalogue.RIGHT]
    return [
        (catalogue.judge_of(program), mistake or program.rsplit("-")[-1], catalogue.source_of(program, mistake))
        for program, mistake in chosen
    ]


def first_report(program, seed):
    started = time.monotonic()
    with closing(check(program[2], program[0], seed=seed)) as job:
        try:
            while (report := next(job).so_far) is None:
                pass
        except StopIteration as end:
            report = end.value
    return report, time.monotonic() - started


def row(program, *cells):
    print("|", " | ".join((*program[:2], LANGUAGES[program[2].language].name, *cells)), "|", flush=True)


def catch_rates(chosen, seeds):
    print("| Judge | Mistake | Language | Caught | Most boards | Median s | Worst s |\n" + "|---" * 7 + "|")
    for program in chosen:
        runs = [first_report(program, seed) for seed in range(seeds)]
        caught = [(report.boards, seconds) for report, seconds in runs if report.failure]
        figures = ["-"] * 3
        if caught:
            boards, times = zip(*caught, strict=True)
            figures = [str(max(boards)), f"{statistics.median(times):.1f}", f"{max(times):.1f}"]
        row(program, f"{len(caught)} of {seeds}", *figures)


def passes(chosen):
    print("| Judge | Method | Language | Verdict | Boards | Seconds |\n" + "|---" * 6 + "|")
    for program in chosen:
        report, seconds = first_report(program, 0)
        row(program, report.verdict, f"{report.boards:,}", f"{seconds:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; all if left out")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the files whose name holds this")
    arguments = parser.parse_args()
    for group in arguments.groups or GROUPS:
        if chosen := [each for each in programs(group) if arguments.only in "-".join(each[:2])]:
            print(f"\n### {group}\n")
            if group in ("right", "catalogue"):
                passes(chosen)
            else:
                catch_rates(chosen, arguments.seeds)


if __name__ == "__main__":
    main()
