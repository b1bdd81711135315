"""The window's figures. It needs a display, and measures whatever platform Qt picks.

Times are the clock's. A start is compared with an empty `QMainWindow`'s, made in turn with ours. A frame runs from a
mouse or wheel event to the end of its repaint, while recovery copies are being written.
"""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import editor
from editor.engine import compiler
from editor.files import level_file
from editor.files.saving import dumps
from editor.puzzles import PUZZLES
from editor.ui import app
from editor.ui.assembly import Assembly
from editor.ui.shell.window import MainWindow
from editor.ui.widgets.settings import Settings
from tests.boards import scattered
from tests.ui.driver import MIDDLE, Driver, ScriptedPrompts

# Both programs say when their window has first painted, then idle. Ours also says when its board has.
REPORT = """
def reporting(paint):
    def painted(self, event):
        paint(self, event)
        print(type(self).__name__, flush=True)
    return painted
"""
BARE = f"""{REPORT}
from PySide6.QtWidgets import QApplication, QMainWindow
class MainWindow(QMainWindow):
    paintEvent = reporting(QMainWindow.paintEvent)
application = QApplication([])
window = MainWindow()
window.resize(1240, 800)
window.show()
application.exec()
"""
OURS = f"""{REPORT}
import gc
from editor.cli.main import run
from editor.drawing.availability import require_qt
gc.disable()  # both as the command does, before it imports the rest
require_qt()
from editor.engine import compiler
from editor.ui.shell.window import MainWindow
MainWindow.paintEvent = reporting(MainWindow.paintEvent)
def watch_the_board():  # called once the features are imported
    from editor.ui.canvas.surface import Surface
    Surface.paintEvent = reporting(Surface.paintEvent)
compiler.keep_pauses_short = watch_the_board
run()
"""
MIB = 2**20


def start(code, widgets, settle=0.0):
    """The seconds until each of these widgets has painted, and then the memory."""
    began, seconds = time.perf_counter(), []
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as process:
        for widget in widgets:
            assert f"{widget}\n" in process.stdout
            seconds.append(time.perf_counter() - began)
        time.sleep(settle)
        resident = psutil.Process(process.pid).memory_info().rss
        process.kill()
    return *seconds, resident


def starting():
    compileall.compile_dir(Path(editor.__file__).parent, quiet=1)  # as an install does
    runs = [(start(BARE, ["MainWindow"])[0], *start(OURS, ["MainWindow", "Canvas"])[:2]) for _ in range(42)][1:]
    bare, *ours = map(statistics.median, zip(*runs, strict=True))
    for what, seconds in zip(("first window, still empty", "the board painted"), ours, strict=True):
        figure = f"{seconds * 1000:.0f} ms, {seconds / bare:.2f}× a bare window's {bare * 1000:.0f} ms"
        yield f"Start to {what}, median of 41", figure
    yield "Memory 2 s after start", f"{start(OURS, ['Canvas'], 2)[-1] / MIB:.0f} MiB"


def frames(events):
    """The 95th percentile of the time from an input event to the end of its repaint."""
    times = []
    for event in events:
        began = time.perf_counter()
        event()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    return np.percentile(times, 95) * 1000


def wander(ui, rng, count):
    middle = ui.canvas.rect().center()
    return [middle + QPoint(rng.randint(-200, 200), rng.randint(-200, 200)) for _ in range(count)]


def dragging(ui, rng, **button):
    path = wander(ui, rng, 200)
    ui.press(ui.canvas.rect().center(), **button)
    figure = frames([lambda point=point: ui.move(point) for point in path])
    ui.release(path[-1], **button)
    return figure


def moving_about(ui, rng):
    middle = ui.canvas.rect().center()
    ui.menu("fit")
    zooming = frames([lambda step=step: ui.wheel(middle, (0, step)) for step in ([120] * 22 + [-120] * 22) * 4])
    panning = []
    for notches in (0, 10):
        ui.menu("fit")
        ui.wheel(middle, (0, 120 * notches))
        panning.append(dragging(ui, rng, button=MIDDLE))
    ui.menu("fit")
    return f"panning {max(panning):.1f} ms, zooming {zooming:.1f} ms"


def idle(milliseconds):
    """Unlike QTest.qWait, this lets other threads run, as the real event loop does."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait(condition):
    while not condition():
        idle(1)


def field(rng, side):
    board = scattered(rng, "racetrack", side, side, 0.2, "")
    clear = {
        (row, column): "."
        for near in (0, side - 3)
        for row in range(near, near + 3)
        for column in range(near, near + 3)
    }
    # As if read from a file, whose recovery copies cost more than a new level's.
    return level_file.loads(dumps(board.with_cells(clear | {(0, 0): "S", (side - 1, side - 1): "F"})))


def drawing(ui, rng):
    for side in (25, 1024):
        ui.open(field(rng, side))
        idle(200)
        bare = moving_about(ui, rng)
        ui.menu("solve")
        wait(lambda: ui.answer)
        idle(500)
        solved = moving_about(ui, rng)
        yield f"Frame at {side}×{side}, 95th percentile", f"painting {dragging(ui, rng):.1f} ms, {bare}"
        yield "The same with the answer drawn", solved


def history(ui, rng):
    ui.open(field(rng, 1024))
    idle(200)
    before = psutil.Process().memory_info().rss
    while ui.document.history.count() < 1000:
        ui.drag(*wander(ui, rng, 3), button=rng.choice((Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton)))
        QApplication.processEvents()
    yield "1,000 strokes of history at 1024×1024", f"{(psutil.Process().memory_info().rss - before) / MIB:.0f} MiB more"


def live(ui, rng):
    ui.menu("live")
    for puzzle, side in (("candies", 10), ("racetrack", 25), ("surveillance", 6)):
        pieces = {"candies": "RBO", "racetrack": "SF", "surveillance": "TTTSSS"}[puzzle]
        ui.open(scattered(rng, puzzle, side, side, 0.15, pieces))

        def edit(side=side):
            cell = (rng.randrange(side), rng.randrange(side))
            if ui.shell.level.at(cell) in ".#":
                ui.drag(cell, button=Qt.MouseButton.RightButton if rng.random() < 0.8 else Qt.MouseButton.LeftButton)
            wait(lambda: ui.answer)

        yield (
            f"Live, click to painted answer, {PUZZLES[puzzle].name} {side}×{side}, 95th percentile",
            f"{frames([edit] * 400):.0f} ms",
        )
    ui.menu("live")


def stalls(ui, rng):
    """The window's longest silence during a first compile and large searches."""
    boards = [scattered(rng, "candies", 256, 256, 0.2, "RBO").with_rules({"max_tilts": 0}) for _ in range(12)]
    ticks, timer = [], QTimer(ui.window, interval=5)
    timer.timeout.connect(lambda: (ticks.append(time.perf_counter()), ui.canvas.update()))
    timer.start()
    for board in boards:
        ui.open(board)
        ui.menu("solve")
        wait(lambda: not ui.parts.solving.busy)
    timer.stop()
    yield (
        "Longest pause in repainting while compiling and solving 256×256 boxes",
        f"{np.diff(ticks).max() * 1000:.0f} ms",
    )


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRIDWRIGHT_HOME"] = home
        print("| What | Measured |\n|---|---|")
        for name, figure in starting():
            print(f"| {name} | {figure} |", flush=True)
        application, settings = QApplication([]), Settings()
        app.prepare(application, settings)
        compiler.keep_pauses_short()
        window = MainWindow(settings)
        assembly = Assembly(window, settings, ScriptedPrompts())
        window.resize(1240, 800)
        window.show()
        QTest.qWaitForWindowExposed(window)
        for measure in (history, live, drawing, stalls):
            for name, figure in measure(Driver(assembly, None), random.Random(1)):
                print(f"| {name} | {figure} |", flush=True)
        assembly.shut_down()
        assembly.recovery.discard()


if __name__ == "__main__":
    main()
