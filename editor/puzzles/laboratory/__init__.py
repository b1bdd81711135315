"""Laboratory: build a few walls so that the virus reaches as little as possible."""

from editor.kit import Columns, Figure, Grid, Line, Rows, define, msg, online_judge, plural, star
from editor.kit.inputs.parts import ANY_NUMBER
from editor.kit.puzzle import Parts, later
from editor.kit.settings import Rule
from editor.model.level import EMPTY, WALL
from editor.model.tiles import Tile
from editor.puzzles.laboratory.rules import PLAGUE, VIRUS, Walling

_SPIKY = (star(PLAGUE, 10, 0.24, 0.45), Figure("disc", PLAGUE, 0.92))


PUZZLE = define(
    Walling,
    id="laboratory",
    name=msg("Laboratory"),
    group="placements",
    goal=msg("Place the new walls so that the virus leaves the most empty cells clean."),
    about=msg(
        "Exactly the given number of new walls go on empty cells. Then the virus spreads up, down, left and right to "
        "every cell that it can reach. The answer counts the empty cells that stay clean; a new wall is not one of "
        "them."
    ),
    pieces=(Tile(VIRUS, msg("Virus"), "disc", PLAGUE, art=_SPIKY),),
    settings=(Rule("walls", msg("New walls"), msg("Exactly this many new walls are placed."), 3, highest=10),),
    judges=[
        online_judge(
            "boj14502",
            Line(Rows(3, 8), Columns(3, 8)),
            Grid({"0": EMPTY, "1": WALL, "2": VIRUS}, counts={VIRUS: (2, 10), EMPTY: (3, ANY_NUMBER)}),
            title=msg("Baekjoon 14502"),
            problem="연구소",
        )
    ],
    unit=lambda count: plural("{n:,} clean cell", "{n:,} clean cells", count),
    most_a_cell=1,
    example="first-outbreak.grid",
    size=(7, 7),
    max_side=64,
    parts=Parts(
        stock=lambda cells, rng: VIRUS * rng.choice((2, 2, 2, 3, 4)),
        is_quick=True,
        checks=later("editor.puzzles.laboratory.checks:extended"),
    ),
)
