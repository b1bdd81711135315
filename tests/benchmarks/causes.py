"""What is said of programs that were written without sight of the checker: `run.py benchmark causes`.

Each program's real bug is printed beside it, since only a reader can tell a true statement from a false one.
"""

import json

from editor.checking.check import check
from editor.engine.jobs import finish
from tests.checking import submitted


def main():
    key = json.loads((submitted.FOLDER / "blind" / "key.json").read_text("utf-8"))
    print("| Program | Its bug | Verdict | Cause | Board | First difference |\n" + "|---" * 6 + "|")
    for file in (*submitted.files("blind"), *submitted.files("blind-right")):
        report = finish(check(submitted.source_of(file), submitted.judge_of(file), seed=0, origin=0))
        name = file.name.partition(".")[0]
        bug = "{bug} {lines}".format(**key[name]) if file.parent.name == "blind" else "none"
        board = "/".join(report.failure.level.rows) if report.failure else report.boards
        difference = report.difference and report.difference.finding.words
        cells = (name, bug, report.verdict, report.cause and report.cause.id, board, difference)
        print("|", " | ".join(str(cell or "") for cell in cells), "|", flush=True)


if __name__ == "__main__":
    main()
