"""Numba only ever adds speed. Each case runs in a fresh interpreter, with a cache folder of its own."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

needs_numba = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="Numba is not installed")

PRELUDE = """
import sys
import editor
from editor.engine import compiler
from editor.engine.kernels import PREPARING
from editor.kit.search import search, warm_up
from editor.puzzles import PUZZLES
from editor.puzzles.racetrack import kernels
from tests.benchmarks import solver_boards as shapes
TRACK = PUZZLES["racetrack"]
large = TRACK.new_level((300, 300))
"""
SOLVE = """
assert editor.solve(large).best == 60300
fast = compiler.compiled(kernels.settle)
print("plain" if fast is None else "cached" if fast.stats.cache_hits else "compiled")
"""


@pytest.fixture
def fresh(tmp_path):
    """The machine code is not optimised, which takes longer than it saves here."""

    def run(script, **variables):
        done = subprocess.run(
            [sys.executable, "-c", PRELUDE + script],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "GRIDWRIGHT_HOME": str(tmp_path), "NUMBA_OPT": "0", **variables},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout.strip()

    return run


def test_small_boards_never_import_numba_even_at_their_worst(fresh):
    script = """
from editor.engine import kernels as engine
from editor.locations import bundled
engine.PLAIN_ALLOWANCE //= 2  # so that a board worse than any of these still has room
library = [editor.load(file) for file in bundled("levels").rglob("*.grid")]
levels = [level for level in library if not PUZZLES[level.puzzle].judges[0].objection(level)]
levels += [shapes.random_box(10, seed, seed % 30 / 100) for seed in range(1000)]
levels += [TRACK.new_level((25, 25)), shapes.track(*shapes.spiral(25)), shapes.lattice(6)]
for level in levels:
    editor.solve(level)
print("numba" in sys.modules or compiler.busy())
"""
    assert fresh(script) == "False"


@pytest.mark.parametrize("body", ["raise ImportError", "raise OSError('no LLVM')", ""], ids=["no", "broken", "hollow"])
def test_without_a_working_numba_the_answer_is_the_same(fresh, tmp_path, body):
    (tmp_path / "numba.py").write_text(body)
    assert fresh(SOLVE, PYTHONPATH=str(tmp_path)) == "plain"


@pytest.mark.parametrize("variable", ["GRIDWRIGHT_NO_NUMBA", "NUMBA_DISABLE_JIT"])
def test_numba_can_be_turned_off(fresh, variable):
    assert fresh(SOLVE, **{variable: "1"}) == "plain"


@needs_numba
def test_the_cache_is_used_and_is_rebuilt_when_damaged(fresh, tmp_path):
    assert [fresh(SOLVE), fresh(SOLVE)] == ["compiled", "cached"]
    code = next(tmp_path.rglob("*settle*.nbc"))
    damaged = bytearray(code.read_bytes())
    damaged[400] ^= 1
    code.write_bytes(damaged)
    assert fresh(SOLVE) == "compiled"
    next(tmp_path.rglob("*settle*.nbi")).write_bytes(b"rubbish")
    assert [fresh(SOLVE), fresh(SOLVE)] == ["compiled", "cached"]


@needs_numba
def test_a_cache_that_cannot_be_written_is_done_without_and_no_output_stream_is_swapped(fresh, tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("a file in the folder's place stops root too")
    monkeypatch.delenv("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", raising=False)
    script = """
import colorama
swaps, init = [], colorama.init
colorama.init = lambda **options: swaps.append(init(**options))
"""
    assert fresh(script + SOLVE + "print(len(swaps))").split() == ["compiled", "0"]


@needs_numba
def test_preparing_is_shown_can_be_cancelled_and_holds_no_small_board_up(fresh):
    script = """
import gc, os, threading
compiler.keep_pauses_short()
thresholds = gc.get_threshold()
gate, compile_module = threading.Event(), compiler._compile_module
compiler._compile_module = lambda module: gate.wait() and compile_module(module)
try:
    warm_up(TRACK)
    job = search(TRACK, large)
    assert next(job) == next(job) == PREPARING
    job.close()
    assert editor.solve(large, seconds=0.05).reason.code == "time"
    assert editor.solve(TRACK.new_level((3, 3))).best == 900 and compiler.busy()
    if sys.platform == "linux":  # a forked child has no compiler thread to wait for
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        if not os.fork():
            os._exit(editor.solve(large, seconds=100).best != 60300)
        assert os.wait()[1] == 0
finally:
    gate.set()
"""
    after = "assert gc.get_threshold() == thresholds and gc.get_freeze_count() > 10_000"
    assert fresh(script + SOLVE + after) == "compiled"
