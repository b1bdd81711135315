"""What a puzzle declares, and all that follows from it. The names in `__all__` are public: see docs/your-puzzle.md."""

from editor.kit.art import polygon, star
from editor.kit.authoring import define
from editor.kit.inputs.parts import (
    Cases,
    Columns,
    Count,
    Entries,
    Grid,
    Heading,
    Line,
    Places,
    Position,
    Rows,
    Side,
    Value,
)
from editor.kit.judging import online_judge
from editor.kit.makers import cell_numbers, choice, entry_list, ground, piece, setting
from editor.kit.rules import Moves, Placements
from editor.model.directions import neighbour
from editor.model.level import Cell, Level
from editor.model.messages import msg, plural
from editor.model.tiles import Figure

__all__ = [
    "Cases",
    "Cell",
    "Columns",
    "Count",
    "Entries",
    "Figure",
    "Grid",
    "Heading",
    "Level",
    "Line",
    "Moves",
    "Placements",
    "Places",
    "Position",
    "Rows",
    "Side",
    "Value",
    "cell_numbers",
    "choice",
    "define",
    "entry_list",
    "ground",
    "msg",
    "neighbour",
    "online_judge",
    "piece",
    "plural",
    "polygon",
    "setting",
    "star",
]
