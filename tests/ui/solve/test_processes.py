"""A process in the window."""

import threading

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from editor.kit import guard
from editor.puzzles import PUZZLES
from tests.kit.test_process import COUNTER
from tests.ui.driver import LEFT, PLAIN


def test_it_is_solved_and_stepped_through_but_not_played(ui):
    ui.choose_puzzle("dust")
    ui.open(PUZZLES["dust"].example)
    assert not ui.parts.top_bar.modes.buttons["play"].isVisible()
    assert not any(ui.action(name).isEnabled() for name in ("play_mode", "search_view", "count"))
    assert ui.solve().outcome.best == 162 and "162" in ui.card
    ui.keys("Ctrl+Right")
    ui.until(lambda: ui.parts.timeline.position == 1 and ui.scene.layers[0].values[0, 6] == 18)
    assert ui.parts.answer.steps.model().index(0).data() == "Second 1 · Spread  132 moved"
    ui.choose_puzzle("racetrack")
    assert ui.parts.top_bar.modes.buttons["play"].isVisible() and ui.action("play_mode").isEnabled()


def test_a_far_step_is_loaded_off_the_windows_thread(install, launch, monkeypatch):
    install(COUNTER)
    threads, watch = set(), guard._watch
    monkeypatch.setattr(guard, "_watch", lambda: (threads.add(threading.current_thread()), watch()))
    ui = launch()
    ui.open(PUZZLES["counter"].example.with_rules({"end": 20_000}))
    ui.solve()
    slider = ui.parts.timeline.slider
    QTest.mouseClick(slider, LEFT, PLAIN, QPoint(slider.width() // 2, slider.height() // 2))
    step = round(ui.parts.timeline.position)
    assert 9000 < step < 11_000
    ui.until(lambda: ui.scene.layers[0].values[0, 0] == step)
    ui.until(lambda: ui.parts.answer.steps.model().index(step + 500).data().startswith(f"Turn {step + 501} "))
    assert threads and threading.main_thread() not in threads


def test_one_that_never_ends_is_cancelled(install, launch):
    install(COUNTER)
    ui = launch()
    ui.open(PUZZLES["counter"].example.with_rules({"end": -1}))
    ui.click(ui.parts.top_bar.solve)
    ui.until(lambda: "turns" in ui.parts.answer.card.detail.text())
    ui.keys("Esc")
    assert not ui.parts.solving.busy and "Cancelled" in ui.card


def test_a_picture_that_fails_says_where(install, launch):
    install(COUNTER.replace("[[self.count, 0]]", "[[1 // (self.count - 1), 0]]"))
    ui = launch()
    ui.open(PUZZLES["counter"].example)
    ui.solve()
    ui.keys("Ctrl+Right")
    ui.until(lambda: "mine.py, line 21: ZeroDivisionError" in ui.notice)
    assert ui.parts.timeline.position == 0
