"""How surely and how soon the checker catches each sample program: `python -m tests.benchmarks.checker`.

A check of a wrong program is stopped at its first failing board. A right program gets one whole check.
"""

import argparse
import statistics
import time
from contextlib import closing

from editor.checking.check import check
from editor.checking.languages import LANGUAGES
from tests.checking import submitted

GROUPS = ("wrong", "further", "right")


def first_report(file, seed):
    started = time.monotonic()
    with closing(check(submitted.source_of(file), submitted.judge_of(file), seed=seed)) as job:
        try:
            while (report := next(job).so_far) is None:
                pass
        except StopIteration as end:
            report = end.value
    return report, time.monotonic() - started


def row(file, *cells):
    language = LANGUAGES[submitted.source_of(file).language].name
    print("|", " | ".join((submitted.judge_of(file), submitted.mistake_of(file), language, *cells)), "|", flush=True)


def catch_rates(files, seeds):
    print("| Judge | Mistake | Language | Caught | Most boards | Median s | Worst s |\n" + "|---" * 7 + "|")
    for file in files:
        runs = [first_report(file, seed) for seed in range(seeds)]
        caught = [(report.boards, seconds) for report, seconds in runs if report.failure]
        figures = ["-"] * 3
        if caught:
            boards, times = zip(*caught, strict=True)
            figures = [str(max(boards)), f"{statistics.median(times):.1f}", f"{max(times):.1f}"]
        row(file, f"{len(caught)} of {seeds}", *figures)


def passes(files):
    print("| Judge | Method | Language | Verdict | Boards | Seconds |\n" + "|---" * 6 + "|")
    for file in files:
        report, seconds = first_report(file, 0)
        row(file, report.verdict, f"{report.boards:,}", f"{seconds:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; all if left out")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the files whose name holds this")
    arguments = parser.parse_args()
    for group in arguments.groups or GROUPS:
        if files := [file for file in submitted.files(group) if arguments.only in file.name]:
            print(f"\n### {group}\n")
            if group == "right":
                passes(files)
            else:
                catch_rates(files, arguments.seeds)


if __name__ == "__main__":
    main()
