import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from editor.cli import solve
from editor.cli.main import COMMANDS
from tests.cli.running import gridwright
from tests.texts import box_file, sized_box

ROOT = Path(__file__).parents[2]


def test_help_lists_every_command():
    ran = gridwright("--help")
    assert ran.code == 0
    assert all(re.search(rf"(?m)^  {name} ", ran.out) for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    ran = gridwright(name, "--help")
    assert (ran.code, f"gridwright {name}" in ran.out) == (0, True)


def test_version():
    assert re.fullmatch(r"gridwright \d+\.\d+\.\d+\n", gridwright("--version").out)


def test_a_mistyped_command_is_a_usage_error():
    ran = gridwright("slove", "a.grid")
    assert (ran.code, ran.out, "'slove' is neither a command nor a file" in ran.err) == (2, "", True)


def test_what_follows_two_dashes_reaches_check_untouched(monkeypatch):
    seen = []
    monkeypatch.setattr("editor.cli.check.execute", lambda arguments: seen.append(arguments.command) or 0)
    gridwright("check", "--judge", "boj13460", "--", "prog", "--json", "--", "-h")
    assert seen == [["prog", "--json", "--", "-h"]]


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    assert gridwright("solve", tmp_path / "no") == (2, "", f"{tmp_path / 'no'}: There is no such file or folder.\n")


def test_an_interrupt_is_quiet(monkeypatch):
    def interrupt(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(solve, "execute", interrupt)
    assert gridwright("solve") == (130, "", "")


@pytest.mark.skipif(os.name != "posix", reason="closes a POSIX pipe")
def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "editor", "solve"]
    ran = subprocess.run(command, input=sized_box.encode(), stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_output_is_utf_8_whatever_the_locale():
    text = (box_file + 'title = "사탕"\n').encode()
    command = [sys.executable, "-m", "editor", "convert", "--to", "grid"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.run(command, input=text, capture_output=True, cwd=ROOT, env=environment).stdout == text


def test_one_small_board_loads_no_heavy_library():
    program = "import sys; from editor.cli.main import main; main(['solve']); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program], input=sized_box, capture_output=True, text=True, cwd=ROOT)
    assert "editor.cli.solve" in ran.stdout.split()
    assert not {"PySide6", "numba", "tqdm", "tomlkit"} & set(ran.stdout.split())
