"""Boards in a default check of right programs, beside the first release's: `run.py benchmark throughput`.

That release is taken from the repository's history, and both run on this interpreter, in turn.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.checking import submitted

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "704f14f"
LANGUAGES = ("c", "python", "javascript", "java")
ITS_JUDGES = ("boj13459", "boj13460", "boj15644", "boj18428", "programmers67259")


def boards(checkout, file, seconds):
    words = ["check", "--json", "--seed", "0", "--seconds", str(seconds), "--judge", submitted.judge_of(file), file]
    start = [sys.executable, "-c", "from editor.cli.main import run; run()"]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    ended = subprocess.run([*start, *words], cwd=checkout, env=environment, capture_output=True, check=True)
    return json.loads(ended.stdout)["boards"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the files whose name holds this")
    arguments = parser.parse_args()
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as release:
        release.extractall(folder, filter="data")
        print("| Program | First release | Now | Gain |\n|---|--:|--:|--:|")
        for file in submitted.files("right"):
            is_compared = submitted.source_of(file).language in LANGUAGES
            if is_compared and submitted.judge_of(file) in ITS_JUDGES and arguments.only in file.name:
                before, now = (boards(checkout, file, arguments.seconds) for checkout in (folder, ROOT))
                name = file.name.removesuffix(".txt")
                print(f"| `{name}` | {before:,} | {now:,} | {now / before:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
