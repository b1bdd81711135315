"""The clock of the solvers' benchmarks."""

import sys
import time

# Everything timed runs on one thread, so CPU time is wall time less other programs' share. Windows' is too coarse.
clock = time.perf_counter if sys.platform == "win32" else time.process_time


def timed(function, level, runs):
    """The answer, and the fastest run's milliseconds."""
    times = []
    for _ in range(runs):
        start = clock()
        answer = function(level)
        times.append((clock() - start) * 1000)
    return answer, min(times)
