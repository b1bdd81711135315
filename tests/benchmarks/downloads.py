"""How soon each download in `dist` shows a level, as seen on the screen. It needs an X display, and Wine."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from editor.checking.running.tree import MARK_VARIABLE, ProcessTree
from tools.runtime import PROJECT, ROOT
from tools.wine import __main__ as wine

LEVEL = ROOT / "levels" / "candies" / "first-box.grid"
RUNS = 11
STILL_SECONDS = 2


def on_screen():
    """A strip across the screen, which passes through the board and changes when it is painted."""
    screen = ImageGrab.grab()
    return screen.crop((screen.width // 3, screen.height // 2, screen.width // 2, screen.height // 2 + 8)).tobytes()


def seconds_to_the_board(command, environment):
    tree, quiet = ProcessTree(), subprocess.DEVNULL
    empty = last = on_screen()
    began = changed = time.perf_counter()
    environment = {**environment, MARK_VARIABLE: tree.mark}
    with subprocess.Popen(
        [*command, LEVEL], env=environment, stdout=quiet, stderr=quiet, start_new_session=True
    ) as app:
        tree.adopt(app.pid)
        try:
            while last == empty or time.perf_counter() - changed < STILL_SECONDS:
                assert time.perf_counter() - began < 60, "no board was shown"
                if (now := on_screen()) != last:
                    last, changed = now, time.perf_counter()
                time.sleep(0.01)
        finally:
            tree.end_descendants()
    time.sleep(0.5)
    return changed - began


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
