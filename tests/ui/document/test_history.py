"""Any sequence of edits undoes to the start and redoes to the end."""

import random

import pytest
from PySide6.QtTest import QTest

from editor.puzzles import PUZZLES
from editor.ui.shell.commands import Command
from tests.boards import random_level
from tests.ui.driver import LEFT, RIGHT

COMMANDS = (
    *("Ctrl+R", "Ctrl+Shift+R", "Ctrl+J", "Ctrl+Shift+J", "Ctrl+I", "Ctrl+Shift+I", "Ctrl+D", "Ctrl+Shift+D"),
    *("Ctrl+X", "Ctrl+V", "Del", "Ctrl+A", "Shift+Left", "Shift+Down", "Alt+Up", "Alt+Right", "Ctrl+U", "Esc"),
)


def edit_at_random(ui, rng):
    board, choice = ui.shell.level, rng.random()
    if choice < 0.4:
        ui.keys("Q" if ui.document.puzzle.numbers else rng.choice("12345"), f"Ctrl+{rng.randint(1, 7)}")
        start = (rng.randrange(board.height), rng.randrange(board.width))
        rest = [(rng.randint(-1, board.height), rng.randint(-1, board.width)) for _ in range(rng.randint(0, 2))]
        ui.drag(
            start, *rest, button=LEFT if ui.parts.toolbox.tool == Command.SELECT else rng.choice((LEFT, LEFT, RIGHT))
        )
    elif choice < 0.85:
        ui.keys(rng.choice(COMMANDS))
    elif choice < 0.93:
        rules = ui.parts.rules
        ui.type_into(rng.choice([rules.size_field, *rules.fields.values()]), str(rng.randint(1, 9)))
        ui.keys("Return")
    else:
        panel = ui.panel("level")
        field = rng.choice((panel.title, panel.author, panel.notes))
        field.setFocus()
        QTest.keyClicks(field, "ab")
        ui.panel("answer")
    ui.canvas.setFocus()


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_any_sequence_of_edits_undoes_and_redoes(ui, puzzle):
    rng = random.Random(f"{puzzle} 0")
    ui.open(random_level(puzzle, 0))
    ui.keys("Ctrl+C")
    history, states = ui.document.history, [ui.shell.level]
    for _ in range(60):
        edit_at_random(ui, rng)
        assert history.index() <= len(states), "one edit made several steps"
        states[history.index() :] = [ui.shell.level]
    assert len(states) > 15
    for state in states[-2::-1]:
        assert history.undoText()
        ui.keys("Ctrl+Z")
        assert ui.shell.level == state
    assert not ui.document.modified
    for state in states[1:]:
        ui.keys("Ctrl+Y")
        assert ui.shell.level == state
