"""New puzzle type and Reload, and rules that go wrong while a level is open."""

import sys

import pytest
from PySide6.QtGui import QDesktopServices

from editor.locations import bundled
from editor.model.level import Level
from editor.puzzles import own
from tests.boards import level
from tests.tutorial import FUEL, TEMPLATE

MOVE = "return State(cell, state.coins - {cell})"


@pytest.fixture
def drawn(install, launch):
    install(TEMPLATE)
    ui = launch()
    ui.open(level("my_puzzle", "P.CE/...."))
    ui.keys("2")
    ui.drag((1, 0))
    return ui


def edit(ui, old, new):
    (own.folder() / "mine.py").write_text(TEMPLATE.replace(old, new))
    ui.keys("F5")


def test_the_template_works_and_replaces_no_file(install, launch, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", (opened := []).append)
    ui = launch()
    for puzzle in ("my_puzzle", "my_puzzle_2"):
        ui.menu("new_puzzle")
        assert ui.shell.level.puzzle == puzzle and ui.solve().outcome.solved
    assert opened[0].toLocalFile() == own.folder().as_posix()


def test_reload_applies_new_rules_to_an_open_level(drawn):
    assert drawn.solve().outcome.best == 3
    edit(drawn, 'not state.coins and self.level.at(state.player) == "E"', "not state.coins")
    assert drawn.answer is None and drawn.solve().outcome.best == 2


@pytest.mark.parametrize(
    ("new", "words"), [("return 1 // 0", "ZeroDivisionError"), ("while True: pass", "still running")]
)
def test_faulty_rules_are_reported_and_lose_nothing(drawn, monkeypatch, new, words):
    monkeypatch.setattr("editor.kit.guard.MOST_SECONDS", 1)
    edit(drawn, MOVE, new)
    drawn.solve()
    said = " ".join((drawn.card, drawn.notice, *drawn.prompts.told))
    assert words in said and "mine.py, line" in said
    assert drawn.board == "P.CE/#..."


@pytest.mark.parametrize(("old", "new"), [(MOVE, "return return"), ('piece("C", "Coin", "amber", "star"),', "")])
def test_an_open_level_keeps_its_rules_while_the_file_is_broken(drawn, old, new):
    edit(drawn, old, new)
    assert "mine.py" in drawn.prompts.told[-1]
    assert drawn.solve().outcome.best == 3
    drawn.keys("Ctrl+Z")
    assert drawn.board == "P.CE/...."


def test_a_slow_rule_leaves_the_window_free_and_moves_wait_their_turn(install, launch):
    slow = FUEL.replace(
        "        cell = neighbour(", "        state.fuel == 5 or GATE.wait()\n        cell = neighbour("
    )
    install(f"import threading\nGATE = threading.Event()\n{slow}")
    gate, ui = sys.modules["gridwright_puzzle_mine"].GATE, launch()
    ui.open(level("fuel", "C....H"))
    play = ui.parts.play
    try:
        ui.keys("Ctrl+P", "Right", "Right", "Right")
        ui.until(lambda: "still working" in play.advice.text())
        assert play.moves.text() == ""
    finally:
        gate.set()
    ui.until(lambda: play.moves.text() == "RRR")


def test_bundled_levels_are_withdrawn_when_the_users_puzzle_takes_their_id(install, launch):
    install(TEMPLATE)
    ui = launch()
    ui.open(Level("islands", ("..", "..")))
    library = ui.panel("library")
    ui.until(lambda: "4 levels" in library.count.text())
    (own.folder() / "mine.py").write_text(TEMPLATE.replace('id="my_puzzle"', 'id="islands"'))
    ui.keys("F5")
    ui.until(lambda: "No levels come with" in library.count.text())
    ui.parts.opening.open_files([bundled("levels") / "islands" / "corners.grid"])
    assert "give yours another id" in str(ui.prompts.told[-1])
