"""Telling levels apart."""

import hashlib

from editor.kit.check_part import every_orientation
from editor.model.level import Level


def likeness(level: Level) -> bytes:
    """The same for a level that is only turned or mirrored."""
    return hashlib.sha256(
        repr((level.puzzle, sorted(level.rules.items()), min(every_orientation(level.rows)))).encode()
    ).digest()
