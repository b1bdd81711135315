"""The examples of docs/your-puzzle.md, as printed, and the template that the window writes."""

import re
from pathlib import Path

from editor.locations import bundled

PAGE = (Path(__file__).parents[1] / "docs" / "your-puzzle.md").read_text("utf-8")
FUEL, LAMPS = re.findall(r"(?s)```python\n(.*?)```", PAGE)
TEMPLATE = (bundled("resources") / "my_puzzle.py").read_text("utf-8")
SOURCES = {"fuel": FUEL, "lamps": LAMPS, "my_puzzle": TEMPLATE}
