import json
from dataclasses import replace

import pypdf
import pytest
import pytmx
from PIL import Image
from PySide6.QtGui import QFontDatabase

import editor
from editor.cli.main import main
from editor.exporting.selection import is_layered
from editor.files.bundled import example_level
from editor.locations import bundled
from editor.puzzles import PUZZLES, built_in
from tests import depot

LEVELS = bundled("levels")


@pytest.fixture
def pack(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    assert (
        main(
            [
                "generate",
                "--puzzle",
                "ricochet",
                "--size",
                "5x5",
                "--count",
                "5",
                "--target",
                "2-4",
                "--seed",
                "1",
                "-o",
                "주간 팩",
            ]
        )
        == 0
    )
    return tmp_path / "주간 팩"


def test_json_has_each_level_with_its_solution_in_the_packs_order(pack, capsys):
    (pack / "pack.toml").write_text('title = "3주"\nlevels = ["05.grid", "gone.grid", "../x.grid"]', "utf-8")
    (pack / "02.grid").write_text("format = 1\npuzzle = 'ricochet'\ngrid = 'R?G'")
    assert (
        main(
            [
                "export",
                str(pack),
                str(LEVELS / "candies/codetree-2.grid"),
                "--to",
                "json",
                "--title",
                "T",
                "-o",
                "a.json",
            ]
        )
        == 0
    )
    said, data = capsys.readouterr().err, json.loads((pack.parent / "a.json").read_text("utf-8"))
    assert all(name in said for name in ("gone.grid", "02.grid", "x.grid")) and data["title"] == "T"
    *own, box = data["levels"]
    for fields, name in zip(own, ("05", "01", "03", "04"), strict=True):
        result = editor.solve(level := editor.load(pack / f"{name}.grid"))
        assert (fields["rows"], fields["best"], fields["solution"]) == (list(level.rows), result.best, result.solution)
    assert (box["puzzle"], box["rules"], box["best"], box["solution"]) == ("candies", {"max_tilts": 10}, None, None)


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_worksheet_is_vectors_with_its_key_on_pages_of_its_own(pack, paper, width):
    assert main(["export", str(pack), "--to", "pdf", "--paper", paper, "-o", "a.pdf"]) == 0
    pages = pypdf.PdfReader("a.pdf").pages
    # NanumGothic has one glyph for a space and for U+0001, and Qt names it by the lower.
    texts = [" ".join(page.extract_text().replace("\x01", " ").split()) for page in pages]
    assert ["Answer key" in text for text in texts] == [False, False, True, True]
    assert "4 slides" in texts[3] and "4 slides" not in texts[1] and "5. Ricochet E" in texts[1]
    assert {round(page.mediabox.width) for page in pages} == {width} and not any(page.images for page in pages)
    assert main(["export", str(pack), "--to", "pdf", "--no-solutions", "--per-page", "6", "-o", "a.pdf"]) == 0
    assert len(pypdf.PdfReader("a.pdf").pages) == 1


def printed(*arguments):
    assert main(["export", *map(str, arguments), "--to", "pdf", "-o", "a.pdf"]) == 0
    return [" ".join(page.extract_text().replace("\x01", " ").split()) for page in pypdf.PdfReader("a.pdf").pages]


def test_a_worksheet_gives_the_rules_and_its_key_every_step_and_the_number_of_solutions(pack):
    editor.save(editor.Level("maze", ("S..", "...", "..F")), "open.grid")
    sheet, *rest = printed("open.grid", bundled("levels") / "candies" / "just-in-time.grid")
    key = " ".join(rest)
    for puzzle in (PUZZLES["maze"], PUZZLES["candies"]):
        assert str(puzzle.about)[:40] in sheet and all(str(tile.name) in sheet for tile in puzzle.tiles)
    assert "Answer with your moves" in sheet and "best solution" not in sheet
    assert "one of 6 best solutions" in key
    assert all(steps in key for steps in ("1–4", "5–8", "9–10"))


def test_a_long_list_is_printed_whole(pack):
    snake = PUZZLES["snake"].example
    (turns,) = PUZZLES["snake"].lists
    editor.save(replace(snake, lists={turns.key: tuple((second, "L") for second in range(9001, 9091))}), "s.grid")
    assert "9090" in printed("s.grid", "s.grid", "s.grid", "s.grid", "--no-solutions")[-1]


def test_a_worksheet_carries_its_korean_font(pack):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Korean):
        pytest.skip("no Korean font is installed")
    assert main(["export", str(pack), "--to", "pdf", "-o", "a.pdf"]) == 0
    page = pypdf.PdfReader("a.pdf").pages[0]
    fonts = [font.get_object()["/DescendantFonts"][0].get_object() for font in page["/Resources"]["/Font"].values()]
    assert "주간" in page.extract_text() and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_what_cannot_be_exported_leaves_the_old_file(pack, capsys):
    (old := pack.parent / "a.html").write_text("old")
    editor.save(editor.Level("ricochet", ("R" + "." * 70 + "G",)), pack / "wide.grid")
    assert main(["export", str(pack), "--to", "html", "-o", "a.html"]) == 2
    assert "wide.grid" in capsys.readouterr().err and old.read_text() == "old"
    assert main(["export", str(pack), "--to", "json", "-o", str(pack / "01.grid")]) == 2


def test_a_pack_is_not_generated_over_another(pack, capsys):
    words = ["generate", "--puzzle", "ricochet", "--size", "5x5", "--target", "2-4", "-o", str(pack)]
    assert main([*words, "--count", "2"]) == main(words) == 2
    assert "--force" in (said := capsys.readouterr().err) and "--count" in said


@pytest.mark.parametrize(
    "puzzle", [each for each in built_in() if not is_layered(each.new_level())], ids=lambda puzzle: puzzle.id
)
def test_an_independent_reader_opens_a_tiled_map_to_the_same_cells(puzzle, tmp_path, qapp):
    level = example_level(puzzle)
    editor.save(editor.Level(level.puzzle, level.rows, level.rules, title='<"길" & \x01>'), tmp_path / "a.grid")
    assert main(["convert", str(tmp_path / "a.grid"), "--to", "tmx", "-o", str(tmp_path / "내 맵.tmx")]) == 0
    tiled = pytmx.TiledMap(str(tmp_path / "내 맵.tmx"))
    cells = [[tiled.get_tile_properties(x, y, 0)["symbol"] for x in range(tiled.width)] for y in range(tiled.height)]
    assert tuple(map("".join, cells)) == level.rows
    assert tiled.properties == {**level.rules, "puzzle": puzzle.id, "title": '<"길" &  >'}
    with Image.open(tmp_path / tiled.tilesets[0].source) as picture:
        assert picture.size == (32 * len(puzzle.tiles), 32)


@pytest.fixture
def hills(install, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    install(depot.SOURCE)
    level = PUZZLES["hills"].example.with_cells({(0, 0): "."}).with_pieces("@", [(0, 1)], "R")
    editor.save(level := level.with_pieces("b", [(1, 1)]).with_entries("turns", [(3, "L"), (9, "D")]), "a.grid")
    return level


def test_a_tiled_map_has_layers_for_all_that_a_cell_holds(hills):
    assert main(["convert", "a.grid", "--to", "tmx", "-o", "a.tmx"]) == 0
    tiled = pytmx.TiledMap("a.tmx")

    def layer(name, key):
        rows = tiled.get_layer_by_name(name).data
        return [[(tiled.get_tile_properties_by_gid(tile) or {}).get(key, " ") for tile in row] for row in rows]

    assert list(map("".join, layer("ground", "symbol"))) == [".~.g", "..#.", "...."]
    assert list(map("".join, layer("pieces", "symbol"))) == [" @  ", " b  ", "==  "]
    assert layer("numbers", "number") == [[1, 2, 3, 0], [0, 4, " ", 12], [0, 0, -5, 0]]
    assert layer("copies", "copies")[1] == [" ", 2, " ", " "] and tiled.properties["turns"] == "3 L; 9 D"
    [(_, flags)] = [each for each in tiled.gidmap[5] if each[0] == tiled.get_layer_by_name("pieces").data[0][1]]
    assert tuple(flags) == (True, False, True)  # mirrored left to right, and along the diagonal: a quarter clockwise
    with Image.open("a-tiles.png") as picture:
        assert [picture.getpixel((32 * tile + 1, 1))[3] for tile in (0, 5)] == [255, 0]


def test_json_has_all_that_a_cell_holds(hills, tmp_path):
    editor.save(PUZZLES["islands"].example, "b.grid")
    assert main(["export", "a.grid", "b.grid", "--to", "json", "-o", "a.json"]) == 0
    first, second = json.loads((tmp_path / "a.json").read_text("utf-8"))["levels"]
    assert (first["numbers"], first["lists"]) == (hills.numbers.tolist(), {"turns": [[3, "L"], [9, "D"]]})
    assert first["pieces"][:2] == [
        {"symbol": "@", "cell": [0, 1], "ground": "~", "copies": 1, "heading": "R"},
        {"symbol": "b", "cell": [1, 1], "ground": ".", "copies": 2},
    ]
    assert (second["best"], second["solution"], "numbers" in second) == (7, None, False)


def test_a_worksheet_makes_room_for_numbers_and_has_the_key_of_a_process(hills, capsys):
    def export(side, *options):
        editor.save(PUZZLES["toll"].new_level((side, side)).with_cells({(0, 0): 4321, (1, 1): 8765}), "c.grid")
        return main(["export", "c.grid", "b.grid", "--to", "pdf", "-o", "a.pdf", *options])

    editor.save(PUZZLES["tomatoes"].example, "b.grid")
    assert export(16) == 0
    texts = [" ".join(page.extract_text().replace("\x01", " ").split()) for page in pypdf.PdfReader("a.pdf").pages]
    assert len(texts) == 4 and "4321" in texts[0] and "8765" in texts[0]
    assert "8 days" in texts[3] and "The answer is the last" in texts[3] and "8 days" not in texts[1]
    assert export(16, "--per-page", "4") == 2 and "Put at most 1 to a page" in capsys.readouterr().err
    assert export(40) == 2 and "c.grid: Its numbers would be too small" in capsys.readouterr().err


def test_numbered_tests(tmp_path):
    assert main(["testset", "--judge", "boj18428", "--count", "10", "--numbered", "-o", str(tmp_path)]) == 0
    assert {file.name for file in tmp_path.iterdir()} == {f"{n}.{end}" for n in range(1, 11) for end in ("in", "out")}
