"""How soon each download in `dist` shows a level, as seen on the screen. It needs an X display, and Wine."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageColor, ImageGrab

from editor.checking.running.tree import MARK_VARIABLE, ProcessTree
from editor.drawing.theme import LIGHT
from tools.runtime import PROJECT, ROOT
from tools.wine import __main__ as wine

LEVEL = ROOT / "levels" / "candies" / "first-box.grid"
RUNS = 11
WALL = bytes(ImageColor.getrgb(LIGHT.names["wall"]))


def shows_the_board():
    """Whether the screen's middle line passes through a wall wider than the palette's."""
    screen = ImageGrab.grab()
    return WALL * 48 in screen.crop((0, screen.height // 2, screen.width, screen.height // 2 + 8)).tobytes()


def seconds_to_the_board(command, environment):
    assert not shows_the_board(), "a board is on the screen already"
    tree, quiet = ProcessTree(), subprocess.DEVNULL
    began, environment = time.perf_counter(), {**environment, MARK_VARIABLE: tree.mark}
    with subprocess.Popen(
        [*command, LEVEL], env=environment, stdout=quiet, stderr=quiet, start_new_session=True
    ) as app:
        tree.adopt(app.pid)
        try:
            while not shows_the_board():
                assert time.perf_counter() - began < 60, "no board was shown"
                time.sleep(0.01)
            seconds = time.perf_counter() - began
        finally:
            tree.end_descendants()
    time.sleep(1)
    return seconds


def report(name, command, environment, home):
    times = [seconds_to_the_board(command, {**environment, "GRIDWRIGHT_HOME": home}) for _ in range(RUNS)]
    print(f"| {name} | {statistics.median(times):.2f} s | {max(times):.2f} s |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("linux.tar.gz", "windows.zip"):
            shutil.unpack_archive(ROOT / "dist" / f"Gridwright-{PROJECT['version']}-{name}", Path(scratch, name))
        linux, windows = (Path(scratch, name, "Gridwright") for name in ("linux.tar.gz", "windows.zip"))
        print(f"| Start to the board on the screen | Median of {RUNS} | Slowest |\n|---|--:|--:|")
        report("The checkout", [sys.executable, "-m", "editor"], os.environ, f"{scratch}/checkout")
        report("The Linux bundle", [linux / "gridwright"], os.environ, f"{scratch}/bundle")
        shutil.copy(ROOT / "tools" / "wine" / "sitecustomize.py", windows / "python" / "Lib" / "site-packages")
        wine.create_prefix(prefix := Path(scratch, "prefix"))
        environment = wine.environment(prefix)
        # Keeps Wine itself running between starts, as Windows would be.
        with subprocess.Popen(["wine", "cmd"], env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL):
            report("The Windows zip, under Wine", ["wine", windows / "Gridwright.exe"], environment, f"{scratch}/zip")
        subprocess.run(["wineserver", "--wait"], env=environment, check=True)


if __name__ == "__main__":
    main()
