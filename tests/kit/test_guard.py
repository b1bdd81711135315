"""Timing a user's code."""

import time

import pytest

from editor.kit import guard
from editor.kit.guard import RulesError, guarded, paused


def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def test_bundled_code_is_called_as_it_is():
    assert guarded("", divmod, list, 7, 2) == [3, 1]
    with pytest.raises(ZeroDivisionError):
        guarded("", divmod, list, 7, 0)


def test_the_clock_stops_for_the_kits_own_work_and_then_goes_on(monkeypatch):
    monkeypatch.setattr(guard, "MOST_SECONDS", 0.15)
    done = []

    def rule():
        with paused():
            spin(0.4)
        done.append("the kit's work")
        spin(60)

    with pytest.raises(RulesError, match="still running"):
        guarded(__file__, rule, bool)
    assert done
