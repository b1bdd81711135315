import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from editor.cli.main import main
from tests.checking import submitted

RIGHT = submitted.FOLDER / "right" / "boj15644-bfs.py.txt"


def check(*words):
    return main(["check", "--seconds", "1", "--seed", "3", *map(str, words)])


def test_a_right_program_passes_without_claiming_proof(capsys):
    assert check("--judge", "boj15644", "--until-complete", RIGHT) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Passed") and "no proof" in err


def test_a_check_that_did_not_finish_says_so_first_and_how_to_go_on(capsys):
    assert check("--judge", "boj15644", "--seconds", "0", RIGHT) == 3
    out, err = capsys.readouterr()
    assert out.startswith("The check did not finish") and "--until-complete" in err
    assert check("--judge", "boj15644", "--seconds", "0", "--json", RIGHT) == 3
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["complete"], report["cause"]) == ("unfinished", False, None)


@pytest.mark.parametrize(("code", "words"), [("print(-1)", "never read"), ("input(); print(-1)", "does read")])
def test_the_same_answer_on_every_board(tmp_path, capsys, code, words):
    (tmp_path / "a.py").write_text(code)
    assert check("--judge", "boj13460", "--seconds", "60", "--json", tmp_path / "a.py") == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["cause"] == "same_answer" and words in err


def test_an_unsupported_language_is_bad_usage(tmp_path, capsys):
    (tmp_path / "a.go").write_text("package main")
    assert check("--judge", "boj13460", tmp_path / "a.go") == 2
    assert "Go is not supported" in capsys.readouterr().err


def test_a_command_runs_as_it_would_where_it_was_typed(tmp_path, monkeypatch, capsys):
    (tmp_path / "내 풀이.py").write_text("print('MAYBE')", "utf-8")
    monkeypatch.chdir(tmp_path)
    assert check("--judge", "boj18428", "--json", "--", sys.executable, "내 풀이.py") == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["boards"], report["got"]) == ("wrong_answer", 1, "MAYBE")
    assert report["input"][0] in "3456" and report["expected"] in ("YES", "NO")


def test_a_compile_error_is_a_verdict(tmp_path, capsys):
    (tmp_path / "broken.py").write_text("print(")
    assert check("--judge", "boj13460", "--json", tmp_path / "broken.py") == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["verdict"] == "compile_error" and "input" not in json.loads(out)
    assert "SyntaxError" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--judge", "boj1", RIGHT], "no judge"),
        (["--judge", "boj13460"], "either"),
        (["--judge", "boj13460", RIGHT, "--", "python"], "either"),
        (["--judge", "boj13460", "absent.py"], "absent.py"),
        (["--judge", "boj13460", "--", "./no-such-program"], "Cannot start"),
        (["--judge", "boj13460", "--time-limit", "0", RIGHT], "more than 0"),
    ],
)
def test_bad_usage_prints_nothing_but_its_cause(words, cause, capsys):
    assert check(*words) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err


@pytest.mark.skipif(sys.platform == "win32", reason="terminating cannot be caught there")
def test_terminating_the_command_ends_the_program(tmp_path):
    marker = tmp_path / "started"
    spin = f"open({str(marker)!r}, 'w').close()\nwhile True: pass"
    words = ["check", "--judge", "boj13460", "--time-limit", "60", "--", sys.executable, "-c", spin]
    start = [sys.executable, "-c", "from editor.cli.main import run; run()"]
    with subprocess.Popen([*start, *words], cwd=Path(__file__).parents[2]) as process:
        while not marker.exists() and process.poll() is None:
            time.sleep(0.02)
        programs = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert programs and not any(program.is_running() for program in programs)
