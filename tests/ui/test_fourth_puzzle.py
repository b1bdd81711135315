"""A new puzzle is its own definition and one registry entry, and nothing else."""

import pytest

import editor
from editor.cli.main import main
from editor.engine.jobs import at_once
from editor.kit.judge import Judge, best_or_minus_one
from editor.kit.puzzle import Puzzle, Rule
from editor.model.messages import verbatim
from editor.model.outcome import Outcome
from editor.model.tiles import Tile
from editor.puzzles import PUZZLES


def collect(level):
    row = level.rows[level.find("P")[0]]
    return at_once(Outcome("solved", row.count("C") * level.rules["worth"]))


COINS = Puzzle(
    id="coins",
    name=verbatim("Coins"),
    goal=verbatim("Collect the coins in the player's row."),
    pieces=(
        Tile("P", verbatim("Player"), "square", "blue", verbatim("player")),
        Tile("C", verbatim("Coin"), "disc", "gold"),
    ),
    rules=(Rule("worth", verbatim("Worth"), verbatim("Of one coin."), 5),),
    judges=(
        Judge(
            "mint",
            verbatim("Mint"),
            {"worth": 5},
            lambda level: "\n".join(level.rows),
            lambda _: None,
            best_or_minus_one,
        ),
    ),
    blank=lambda height, width: ("P" + "." * (width - 1), *["." * width] * (height - 1)),
    search=collect,
    verify=lambda level, outcome: True,
    measure=lambda count: verbatim(f"{count} points"),
    default_size=(3, 4),
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(PUZZLES, COINS.id, COINS)


def test_it_can_be_painted_solved_saved_and_drawn(launch, tmp_path, capsys):
    ui = launch(replies=[file := tmp_path / "coins.grid"])
    ui.choose_puzzle("coins")
    ui.keys("4")
    ui.drag((0, 1), (0, 3))
    assert ui.colour_at((0.25, 2)) == "#ffd700"
    ui.type_into(ui.parts.rules.fields["worth"], "7")
    ui.solve()
    assert "21 points" in ui.card
    assert not ui.parts.top_bar.modes.isVisible() and not ui.action("what_if").isVisible()
    ui.keys("Ctrl+S")
    assert editor.solve(editor.load(file)).best == 21
    assert main(["solve", str(file)]) == 0 and capsys.readouterr().out == "21\n"
    assert main(["render", str(file), "-o", str(tmp_path / "coins.gif")]) == 0
