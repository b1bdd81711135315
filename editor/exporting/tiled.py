"""A level as a map for the Tiled editor and the engines that read its files, with the picture of its tileset."""

from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from editor.drawing.theme import LIGHT
from editor.drawing.tiles import blank_image, paint_tile, smooth
from editor.engine.jobs import Job, Progress
from editor.exporting.pictures import png_bytes
from editor.language import show
from editor.model.level import Level
from editor.model.messages import msg
from editor.puzzles import puzzle_of

_SIDE = 32


def tileset_path(map_path: Path) -> Path:
    return map_path.with_name(f"{map_path.stem}-tiles.png")


def tiled_files(level: Level, path: Path) -> Job[dict[Path, bytes]]:
    """The picture comes first, so that a map is never without it."""
    yield Progress(msg("Drawing…"))
    tiles = puzzle_of(level).tiles
    image = blank_image(_SIDE * len(tiles), _SIDE, LIGHT.colour("grid"))
    with QPainter(image) as painter:
        for number, tile in enumerate(tiles):
            box = QRectF(number * _SIDE, 0, _SIDE, _SIDE)
            painter.fillRect(box.adjusted(0, 0, -1, -1), LIGHT.colour("floor"))
            paint_tile(smooth(painter), box, LIGHT, tile)
    return {tileset_path(path): png_bytes(image), path: _map(level, tileset_path(path).name)}


def _element(parent: ElementTree.Element | None, tag: str, **attributes: object) -> ElementTree.Element:
    # XML cannot hold control characters, even escaped.
    texts = {
        key: "".join(c if c.isprintable() or c == "\n" else " " for c in str(value))
        for key, value in attributes.items()
    }
    return ElementTree.Element(tag, texts) if parent is None else ElementTree.SubElement(parent, tag, texts)


def _add_properties(parent: ElementTree.Element, values: dict[str, str | int]) -> None:
    properties = _element(parent, "properties")
    for name, value in values.items():
        if value != "":
            # Tiled's whole numbers have 32 bits.
            kind = {"type": "int"} if isinstance(value, int) and abs(value) < 2**31 else {}
            _element(properties, "property", name=name, **kind, value=value)


def _map(level: Level, picture: str) -> bytes:
    puzzle, size, square = (
        puzzle_of(level),
        {"width": level.width, "height": level.height},
        {"tilewidth": _SIDE, "tileheight": _SIDE},
    )
    count = len(puzzle.tiles)
    root = _element(
        None,
        "map",
        version="1.10",
        orientation="orthogonal",
        renderorder="right-down",
        **size,
        **square,
        infinite=0,
        nextlayerid=2,
        nextobjectid=1,
    )
    words = {"puzzle": level.puzzle, "title": level.title, "author": level.author, "notes": level.notes}
    _add_properties(root, {**puzzle.default_rules, **level.rules, **words})
    tileset = _element(root, "tileset", firstgid=1, name=level.puzzle, **square, tilecount=count, columns=count)
    _element(tileset, "image", source=picture, width=_SIDE * count, height=_SIDE)
    for number, tile in enumerate(puzzle.tiles):
        _add_properties(_element(tileset, "tile", id=number), {"symbol": tile.symbol, "label": show(tile.name)})
    numbers = str.maketrans({tile.symbol: f"{number}," for number, tile in enumerate(puzzle.tiles, 1)})
    data = _element(_element(root, "layer", id=1, name="board", **size), "data", encoding="csv")
    data.text = "\n" + "\n".join(row.translate(numbers) for row in level.rows).removesuffix(",") + "\n"
    ElementTree.indent(root, " ")
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
