import io
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import editor
from editor.cli.main import main
from editor.drawing import fonts
from editor.drawing.board import paint_board
from editor.drawing.theme import LIGHT
from editor.drawing.tiles import blank_image
from editor.drawing.view import View
from editor.engine.jobs import finish
from editor.exporting import pictures
from editor.exporting.sheet import Sheet
from editor.exporting.subject import PicturePanel, Style, Subject
from editor.kit.search import search
from editor.kit.story import tell
from editor.locations import bundled
from editor.model.scene import NOTHING, Badges, Pieces, Scene, Tint, points
from editor.puzzles import puzzle_of
from editor.puzzles.racetrack.overlay import ASPHALT
from tests.boards import level, scattered
from tests.puzzles.scenes import labelled

BOX = level("candies", "######/#.##B#/##R..#/#..#.#/#O...#/######")
pytestmark = pytest.mark.usefixtures("qapp")


def solved(board):
    puzzle = puzzle_of(board)
    return Subject(board, finish(tell(puzzle, board, finish(search(puzzle, board)))))


def opened(job):
    return Image.open(io.BytesIO(finish(job)))


@pytest.mark.parametrize(
    ("cell", "vector"), [(1, False), (3, False), (9, False), (40, False), (150, False), (40, True)]
)
@pytest.mark.parametrize("height", [7, 30])
def test_every_way_of_painting_puts_walls_in_the_same_cells(cell, vector, height):
    board = scattered(random.Random(cell), "surveillance", height, 9, 0.4, "")
    image = blank_image(9 * cell + 10, height * cell + 10)
    view = View(5, 5, cell, QRectF(image.rect()), LIGHT, vector=vector)
    with QPainter(image) as painter:
        paint_board(painter, view, board, NOTHING)
    for row in range(height):
        for column in range(9):
            colour = image.pixelColor(5 + column * cell + cell // 2, 5 + row * cell + cell // 2).name()
            assert colour == LIGHT.names["wall" if board.rows[row][column] == "#" else "floor"]


@pytest.mark.parametrize("file", sorted(bundled("levels").glob("*/*.grid")), ids=lambda file: file.stem)
def test_each_bundled_answer_shows_on_its_board(file):
    subject = solved(editor.load(file))
    story = subject.story.offer[1] if subject.story.offer else subject.story
    bare, drawn = (finish(Sheet(subject, [PicturePanel(scene)]).image()) for scene in (NOTHING, story.still))
    places_nothing = subject.level.puzzle == "surveillance" and editor.solve(subject.level).solution == []
    assert (bare == drawn) == (places_nothing or subject.level.size == 1)


def test_a_title_stays_text_in_svg():
    title = '<script>&"사탕"\x01]]>'
    root = ElementTree.fromstring(finish(pictures.svg(solved(replace(BOX, title=title)))))
    texts = [(element.text or "").strip() for element in root.iter("{http://www.w3.org/2000/svg}text")]
    assert title.replace("\x01", " ") in texts and {"3 tilts", "R", "B", "0", "5"} <= set(texts)
    assert [texts.count(str(number)) >= 2 for number in range(6)] == [True] * 6, "each row and column has its number"
    assert not [element for element in root.iter() if element.tag.endswith(("script", "image"))]


def test_control_characters_in_labels_leave_an_svg_sound():
    odd, at = "a\x01\ufffe\ud800", points((1, 1))
    layers = (
        Tint("amber", BOX.mask("."), 0.2, odd),
        Pieces("disc", "red", at, odd),
        *(Badges(style, "red", at + number, odd) for number, style in enumerate(("text", "pill", "ring"))),
    )
    root = ElementTree.fromstring(finish(pictures.svg(Subject(BOX, view=PicturePanel(Scene(layers))))))
    assert [(element.text or "").strip() for element in root.iter("{http://www.w3.org/2000/svg}text")].count("a") > 4


def test_a_long_title_wraps():
    title = " ".join(f"word{number}" for number in range(11))
    lines = pictures.sheet_of(Subject(replace(BOX, title=title))).words()
    assert len(lines) > 1 and " ".join(line.text for line in lines) == title


def test_korean_titles_are_not_boxes():
    if not fonts.can_show("가"):
        pytest.skip("no Korean font is installed")
    one, other = (finish(pictures.png(Subject(replace(BOX, title=title)))) for title in ("사탕", "감시"))
    assert one != other


def test_a_gif_moves_in_small_steps_and_ends_on_the_answer():
    subject = solved(BOX)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(pictures.gif(subject)))]
    assert len({frame.tobytes() for frame in frames}) > 3 * 8
    still = finish(Sheet(subject, [subject.still], is_film=True).image())
    wanted = Image.frombytes("RGBA", frames[0].size, bytes(still.constBits()), "raw", "BGRA").convert("RGB")
    assert max(high for _, high in ImageChops.difference(frames[-1], wanted).getextrema()) < 60
    assert all(max(frame.getcolors())[1] == ImageColor.getrgb(LIGHT.names["canvas"]) for frame in frames)


@pytest.mark.parametrize(("days", "each"), [(3, 1200), (50, 800)])
def test_a_gif_rests_on_each_step_of_a_process_but_lasts_no_longer_than_40_seconds(days, each):
    gif = opened(pictures.gif(solved(level("tomatoes", "R" + "." * days))))
    times = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)][1:-1]
    rests = [time for time in times if time > 400]
    assert len(rests) == days and sum(times) == pytest.approx(days * each, abs=500)


def test_a_long_process_gets_evenly_spaced_steps(monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_WHOLE_STEPS", 5)
    subject = solved(level("tomatoes", "R" + "." * 50))
    panels = finish(subject.steps())
    assert len(panels) == 24 and [each.caption.tag for each in panels[::23]] == ["start", "step-50"]
    assert opened(pictures.gif(subject)).n_frames == 1 + 5 + 1


def test_a_process_is_drawn_at_a_step_but_has_no_search(tmp_path, capsys):
    editor.save(level("tomatoes", "R..."), file := tmp_path / "a.grid")
    assert main(["render", str(file), "--at-step", "2", "-o", str(out := tmp_path / "a.svg")]) == 0
    assert "Day 2" in out.read_text("utf-8") and "1 more ripe, 1 left" in out.read_text("utf-8")
    assert main(["render", str(file), "--search", "1", "-o", str(out)]) == 2
    assert "has no search to show" in capsys.readouterr().err


def test_a_strip_has_a_panel_for_the_start_and_each_step():
    image = opened(pictures.strip(solved(BOX))).convert("RGB")
    blue, width = ImageColor.getrgb(LIGHT.names["blue"]), image.width // 4
    panels = [image.crop((number * width, 0, (number + 1) * width, image.height)) for number in range(4)]
    assert len({panel.tobytes() for panel in panels}) == 4
    assert all(blue in [colour for _, colour in panel.getcolors(10**6)] for panel in panels)


def test_a_huge_board_gets_a_bounded_picture():
    subject = Subject(scattered(random.Random(1), "surveillance", 1024, 1024, 0.2, "TS" * 500))
    assert max(opened(pictures.png(subject)).size) < 2400
    assert max(opened(pictures.gif(subject)).size) < 700
    assert len(finish(pictures.svg(subject))) < 3 * 2**20


@pytest.mark.parametrize("name", ["just-in-time", "pinwheel", "hardest-box"])
def test_a_long_answer_is_exported_whole(name):
    subject = solved(editor.load(bundled("levels") / "candies" / f"{name}.grid"))
    numbered = {number for panel in pictures.sheet_of(subject).panels for number in labelled(panel.scene, Badges)}
    assert numbered == set(range(1, subject.playback.count + 1))


@pytest.mark.parametrize("kind", pictures.KINDS)
def test_every_kind_takes_the_width_and_the_background(kind):
    for background, corner in (("white", (255, 255, 255, 255)), ("clear", (0, 0, 0, 0))):
        job = pictures.KINDS[kind].draw(replace(solved(BOX), style=Style(width=333, background=background)))
        if kind == "svg":
            image = QImage.fromData(finish(job))
            assert (image.width(), image.pixelColor(0, 0).getRgb()) == (333, corner)
        else:
            image = opened(job).convert("RGBA")
            assert (image.width, image.getpixel((0, 0))) == (333, (255,) * 4 if kind == "gif" else corner)


def test_the_goal_and_the_rules_can_be_written_above_the_board():
    subject = Subject(BOX.with_rules({"max_tilts": 0}), style=Style(with_goal=True))
    words = " ".join(line.text for line in pictures.sheet_of(subject).words())
    assert words == f"{puzzle_of(BOX).goal} (Tilt\xa0limit:\xa0none)"


def test_labels_that_would_collide_are_left_out():
    def painted(*columns):
        image, at = blank_image(200, 60), points([(0, column) for column in columns])
        scene = Scene((Badges("pill", "amber", at, "+500,000"),))
        with QPainter(image) as painter:
            paint_board(painter, View(5, 20, 20, QRectF(image.rect()), LIGHT), level("racetrack", "." * 9), scene)
        return image

    assert painted(1, 2, 7) == painted(1, 7) != painted(1)


def test_a_figure_stands_aside_for_a_cells_own_letter():
    def painted(*columns):
        image, board = blank_image(240, 80), level("maze", "S.F")
        scene = Scene((Badges("figure", "ink", points([(0, column) for column in columns]), "8"),))
        with QPainter(image) as painter:
            paint_board(painter, View(0, 0, 80, QRectF(image.rect()), LIGHT), board, scene)
        return image

    start, floor = (25, 25, 30, 25), (105, 25, 30, 25)
    assert painted(0) != painted() and painted(0).copy(*start) == painted().copy(*start)
    assert painted(1).copy(*floor) != painted().copy(*floor)


def test_render_draws_many_files_and_every_view(tmp_path):
    (two := tmp_path / "two.txt").write_text("[[0,0,0],[0,0,0],[0,0,0]]\n[[0,1,0],[0,0,0],[0,0,0]]\n")
    editor.save(BOX, box := tmp_path / "box.grid")
    out = tmp_path / "out"
    assert main(["render", str(box), str(two), "-o", str(out)]) == 0
    for view in (
        ["--no-answer"],
        ["--at-step", "2"],
        ["--search", "3"],
        ["--search", "1", "--steps"],
        ["--search", "1", "--one-at-a-time", "--at-step", "3"],
        ["--what-if"],
        ["--steps"],
        ["--format", "svg"],
    ):
        assert main(["render", str(box), "-o", str(out), *view]) == 0
    files = {path.name: path.read_bytes() for path in out.iterdir()}
    views = ("answer", "exercise", "step-2", "search-3", "search-1-steps", "search-1-step-3", "what-if", "steps")
    assert set(files) == {
        *(f"box-{view}.png" for view in views),
        "box-answer.svg",
        "two-1-answer.png",
        "two-2-answer.png",
    }
    assert len(set(files.values())) == len(files)
    assert main(["render", str(box), "-o", str(tmp_path / "new")]) == 0 and (tmp_path / "new/box-answer.png").is_file()


def test_render_needs_no_display(tmp_path):
    environment = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "editor", "render", "--puzzle=racetrack", "-o", str(out := tmp_path / "그림.PNG")]
    subprocess.run(command, input=b"[[0,0],[0,0]]", env=environment, cwd=Path(editor.__file__).parents[1], check=True)
    with Image.open(out) as image:
        assert ImageColor.getrgb(ASPHALT.light) in [colour for _, colour in image.convert("RGB").getcolors(10**6)]


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("[[0,0,0],[0,0,0],[0,0,0]]\n" * 2, ["-o", "a.png"], "2 boards"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "a.jpg"], ".png"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "nowhere/a.svg"], "a.svg"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "a.png", "--at-step", "3"], "last step is 2"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "a.png", "--search", "3"], "last page is 2"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "a.png", "--width", "99999"], "4096"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["in.txt", "-o", "a.png"], "names a folder"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["in.txt", "-o", "out"], "would replace the other"),
        ("[[0,0,0],[0,0,0],[0,0,0]]", ["-o", "a.png", "--seconds", "9", "--board", "2"], "no board 2"),
        ("3 4\n####\n#RB#\n####", ["-o", "a.png"], "--no-answer"),
    ],
)
def test_render_refuses_with_a_message(tmp_path, monkeypatch, capsys, text, options, said):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(text)
    assert main(["render", "in.txt", *options]) == 2
    assert said in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]


def test_a_nearly_empty_large_board_looks_the_same_by_the_short_cut(monkeypatch):
    board = level("racetrack", "/".join(["." * 400] * 400)).with_cells({(7, 9): "#", (300, 2): "#", (50, 50): "S"})
    quick, blank = (finish(pictures.png(Subject(each))) for each in (board, board.with_cells({(7, 9): "."})))
    monkeypatch.setattr("editor.drawing.cells._FEW_PIECES", -1)
    assert blank != quick == finish(pictures.png(Subject(board)))
