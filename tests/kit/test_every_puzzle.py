"""Every registered puzzle, and the tutorial's, through every feature that needs no window."""

import json
from random import Random

import numpy as np
import pytest

import editor
from editor.checking.cases import Examiner
from editor.design.counting import count_solutions
from editor.design.generator import generate, make_harder
from editor.design.tidy import tidy
from editor.design.whatif import what_if
from editor.engine.jobs import finish
from editor.files.bundled import example_level
from editor.kit.design_part import NO_SOLUTION
from editor.kit.moves.search import explore
from editor.kit.placements.search import best_of_all
from editor.kit.rules import Moves
from editor.kit.search import search
from editor.model.errors import UserError
from editor.puzzles import PUZZLES, built_in
from tests.boards import RELATIVES, random_level
from tests.cli.running import gridwright
from tests.tutorial import SOURCES

BUILT_IN = [puzzle.id for puzzle in built_in()]


@pytest.fixture(params=[*BUILT_IN, *SOURCES])
def puzzle(request, install):
    if request.param in SOURCES:
        assert install(SOURCES[request.param]) == []
    return PUZZLES[request.param]


@pytest.fixture
def board(puzzle):
    return example_level(puzzle)


@pytest.fixture
def outcome(puzzle, board):
    return finish(search(puzzle, board))


@pytest.fixture
def file(board, tmp_path):
    editor.save(board, tmp_path / "level.grid")
    return tmp_path / "level.grid"


def test_a_blank_is_finished_and_an_example_is_saved_and_solved(puzzle, board, outcome, file):
    assert puzzle.lacks(puzzle.new_level()) is None
    assert editor.load(file) == board
    ran = gridwright("solve", "--json", file)
    assert (ran.code, json.loads(ran.out)["best"], outcome.solved) == (0, outcome.best, True)


def test_every_step_is_told_and_drawn(puzzle, board, outcome):
    story = finish(puzzle.explain().story(board, outcome))
    assert story.still.layers and str(story.headline) and str(story.detail)
    for index in range(story.playback.count):
        assert str(story.playback.step(index, 0).label)
        assert story.playback.scene(index + 0.5).layers


def test_the_search_is_shown(puzzle, board, outcome):
    if not puzzle.has_plan:
        with pytest.raises(UserError, match="no search"):
            finish(puzzle.explain().search_view(board, outcome))
        return
    view = finish(puzzle.explain().search_view(board, outcome))
    assert any(view.scene(page).layers for page in range(view.pages))
    assert "\t" in finish(view.table(0))
    for page in {0, view.pages - 1}:
        growth = finish(view.growth(page))
        assert growth.wave_ends[-1] == growth.singly.count >= growth.waves.count > 1
        for playback in (growth.waves, growth.singly):
            for index in {0, playback.count // 2, playback.count - 1}:
                finish(playback.loaded(index + 0.5))
                assert playback.scene(index + 0.5).layers and str(playback.step(index, 0).label)


def test_the_solution_can_be_played_and_hints_lead_on(puzzle, board, outcome):
    if not puzzle.has_plan:
        assert puzzle.play() is None
        return
    game = puzzle.play().start(board)
    advice = finish(game.advise())
    assert game.state == "playing" and advice.winnable and advice.hint.layers
    ended = game.typed(finish(puzzle.explain().story(board, outcome)).playback.record(), 0)
    assert ended.state in ("won", "finished") and ended.score == outcome.best
    with pytest.raises(UserError):
        game.typed("?", 0)


def test_the_design_tools(puzzle, board, outcome):
    free = np.zeros(board.shape, bool)
    solutions = finish(count_solutions(board, outcome))
    assert solutions.count >= 1 if puzzle.has_plan else solutions is None
    picture, ground = finish(what_if(board)), "#" if "#" in puzzle.symbols else puzzle.symbols[1:2]
    for cell in board.find_all("." if puzzle.numbers else "." + ground)[::3]:
        if puzzle.numbers:
            value = 0 if board.number(cell) else board.numbers.max()
        else:
            value = ground if board.at(cell) == "." else "."
        best = editor.solve(board.with_cells({cell: value})).best
        assert picture.answers[cell] == (NO_SOLUTION if best is None else best)
    assert editor.solve(finish(tidy(board, free))).best == outcome.best
    made = finish(generate(puzzle.id, (4, 4), target=None, seed=1, steps=30))
    assert editor.solve(made.level).best == made.best
    harder = finish(make_harder(board, free, seed=1, steps=10))
    assert editor.solve(harder.level).status == "solved"


@pytest.mark.parametrize(("kind", "mark"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("gif", b"GIF8")])
def test_pictures(qapp, file, kind, mark):
    assert gridwright("render", file, "-o", file.with_suffix(f".{kind}")).code == 0
    assert mark in file.with_suffix(f".{kind}").read_bytes()[:200]


@pytest.mark.parametrize("form", ["python", "java", "cpp"])
def test_a_literal_reads_back(puzzle, board, file, form):
    assert editor.parse(gridwright("convert", file, "--to", form).out, puzzle=puzzle.id)[0].rows == board.rows


def test_each_judges_test_set_reads_back_to_its_answers(puzzle, tmp_path):
    for judge in puzzle.judges:
        assert (
            gridwright("testset", "--judge", judge.id, "--count", 12, "--seed", 1, "-o", tmp_path / judge.id).code == 0
        )
        for case in (tmp_path / judge.id).glob("*.in"):
            assert gridwright("solve", "--judge", judge.id, case).out == case.with_suffix(".out").read_text(), (
                case.read_text()
            )


def test_each_judges_input_reads_back_at_every_small_size(puzzle):
    for examiner in (Examiner(judge.id) for judge in puzzle.judges):
        rng = Random(1)
        boards = (*examiner.checks.edge_cases(), *(examiner.checks.random_board(rng) for _ in range(120)))
        for level in filter(examiner.space.holds, boards):
            text = examiner.judge.write(level)
            assert editor.parse(text, judge=examiner.judge.id) == [level], text


@pytest.mark.parametrize("name", ["candies", "racetrack", "surveillance", *RELATIVES])
def test_a_tuned_solver_agrees_with_the_general_search_of_its_rules(name):
    puzzle = PUZZLES[name]
    for seed in range(300):
        board = random_level(name, seed)
        if issubclass(puzzle.definition, Moves):
            rules = finish(puzzle.definition.ready(board))
            goal = finish(explore(rules, rules.start())).goal
            best = goal and rules.start_cost() + goal.cost
        else:
            rules = puzzle.definition(board)
            found = finish(best_of_all(rules, (), rules.count()) if rules.count() is not None else rules.solve())
            best = found and found.score
        assert editor.solve(board).best == best, board
