"""What a puzzle declares, and all that follows from it. The names in `__all__` are public: see docs/your-puzzle.md."""

from editor.kit.authoring import define, online_judge, piece, setting
from editor.kit.rules import Moves, Placements
from editor.model.directions import neighbour
from editor.model.level import Cell

__all__ = ["Cell", "Moves", "Placements", "define", "neighbour", "online_judge", "piece", "setting"]
