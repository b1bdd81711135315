"""A complete check of thirty right Python programs: `run.py benchmark whole_class`.

They are copies of the tests' right program for the judge, each built and run on its own.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.checking import submitted

JUDGES = ("boj2178", "programmers67259", "boj14502", "boj7576", "boj2206")
PROGRAMS = {
    submitted.judge_of(file): file
    for file in (*submitted.files("catalogue"), *submitted.files("right"))
    if ".py" in file.suffixes
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judges", nargs="*", default=JUDGES, metavar="JUDGE", help=", ".join(PROGRAMS))
    parser.add_argument("--count", type=int, default=30)
    arguments = parser.parse_args()
    print("| Judge | Passed | Boards each | Processor, s | Clock, s |\n|---|--:|--:|--:|--:|")
    for judge in arguments.judges:
        with tempfile.TemporaryDirectory() as folder:
            for number in range(arguments.count):
                Path(folder, f"{number}.py").write_bytes(PROGRAMS[judge].read_bytes() + b"# %d\n" % number)
            start = [sys.executable, "-c", "from editor.cli.main import run; run()"]
            before = os.times()
            words = ["check", "--json", "--seed", "0", "--judge", judge, folder]
            ended = subprocess.run([*start, *words], capture_output=True, check=False)
            *processor, clock = (now - then for now, then in zip(os.times(), before, strict=True))
        marks = list(map(json.loads, ended.stdout.splitlines()))
        passed, boards = sum(mark["verdict"] == "passed" for mark in marks), min(mark["boards"] for mark in marks)
        print(f"| `{judge}` | {passed} of {len(marks)} | {boards} | {sum(processor):.0f} | {clock:.0f} |", flush=True)


if __name__ == "__main__":
    main()
