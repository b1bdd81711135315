import io
import json
import sys

from editor.cli.main import main
from tests.checking import submitted

ONE_COST = str(submitted.FOLDER / "wrong" / "programmers67259-one-cost.py.txt")
TRAP = "[[0,0,0,1,0],[0,1,0,0,0],[0,0,1,0,1],[0,1,0,0,0],[0,0,0,1,0]]"


def run(monkeypatch, capsys, board, *words):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(board.encode())))
    code = main(["run", "--judge", "programmers67259", *map(str, words)])
    return code, *capsys.readouterr()


def test_a_wrong_answer_comes_with_its_cause_its_tables_and_the_first_difference(monkeypatch, capsys, unhurried):
    code, out, err = run(monkeypatch, capsys, TRAP, "--json", ONE_COST)
    assert code == 1, err
    report = json.loads(out)
    assert (report["verdict"], report["expected"], report["got"]) == ("wrong_answer", "3000", "3300")
    assert (report["cause"], [table["name"] for table in report["tables"]]) == ("one-cost", ["cost"])
    assert {"cell": [4, 4], "indices": [], "value": 3300, "line": 12} in report["tables"][0]["entries"]
    assert report["first_difference"]["cell"] == [3, 3] and "Line 11" in report["first_difference"]["text"]


def test_a_right_answer_on_a_board_in_a_file(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)  # a command runs in a copy of its folder
    (board := tmp_path / "판.txt").write_text("000\n000\n000")
    code, out, _ = run(monkeypatch, capsys, "", "--json", ONE_COST, board)
    report = json.loads(out)
    assert (code, report["got"], report["cause"], report["first_difference"]) == (0, "900", None, None)
    assert run(monkeypatch, capsys, "", board, "--", sys.executable, "-c", "print(900)")[0] == 0


def test_a_board_that_the_judge_would_not_pose_accuses_nobody(monkeypatch, capsys):
    _, out, err = run(monkeypatch, capsys, "[[0,1,0],[1,1,0],[0,0,0]]", ONE_COST)
    assert out.startswith("Not the judge's kind of board") and "right program may fail" in err and "cause" not in err
    code, out, err = run(
        monkeypatch, capsys, 'format = 1\npuzzle = "racetrack"\ngrid = """\n.S.\n...\n..F\n"""', ONE_COST
    )
    assert (code, out) == (2, "") and "cannot be written" in err
