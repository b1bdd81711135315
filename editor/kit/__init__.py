"""What a puzzle declares, and all that follows from it. The names in `__all__` are public: see docs/your-puzzle.md."""

from editor.kit.art import polygon, star
from editor.kit.authoring import define
from editor.kit.floods import Figures, Regions, cheapest_moves, distances, regions, way_to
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
from editor.kit.picture import Picture
from editor.kit.process.at_once import all_at_once
from editor.kit.process.rules import Process, phase
from editor.kit.rules import Moves, Placements
from editor.model.arrays import np
from editor.model.directions import neighbour
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg, plural
from editor.model.outcome import Outcome
from editor.model.tiles import Figure

__all__ = [
    "Cases",
    "Cell",
    "Columns",
    "Count",
    "Entries",
    "Figure",
    "Figures",
    "Grid",
    "Heading",
    "Level",
    "Line",
    "Message",
    "Moves",
    "Outcome",
    "Picture",
    "Placements",
    "Places",
    "Position",
    "Process",
    "Regions",
    "Rows",
    "Side",
    "Value",
    "all_at_once",
    "cell_numbers",
    "cheapest_moves",
    "choice",
    "define",
    "distances",
    "entry_list",
    "ground",
    "msg",
    "neighbour",
    "np",
    "online_judge",
    "phase",
    "piece",
    "plural",
    "polygon",
    "regions",
    "setting",
    "star",
    "way_to",
]
