"""Random games by hand: every position and every hint is held to brute force."""

import random
from functools import reduce

import pytest

from editor.engine.jobs import finish
from editor.model.errors import UserError
from editor.model.scene import BAND, Pieces
from editor.puzzles import puzzle_of
from editor.puzzles.racetrack.overlay import ROAD
from tests import brute
from tests.boards import level, random_level
from tests.puzzles.scenes import cells_in, labelled, lines_of, marks, strokes
from tests.tutorial import APART, FUEL


def start(board):
    return puzzle_of(board).play().start(board)


def hinted_move(advice):
    return str(advice.words).split(": ")[1][2]


def fewest_tilts_from(board, pair):
    cleared = dict.fromkeys(brute.opening(board.rows), ".")
    return brute.best(board.with_cells(cleared | dict(zip(pair, "RB", strict=True))))


def test_tilts_and_their_hints():
    endings = set()
    for seed in range(300):
        rng, limit = random.Random(seed), (0, 3, 10)[seed % 3]
        board = random_level("candies", seed).with_rules({"max_tilts": limit})
        game, pair, count = start(board), brute.opening(board.rows), 0
        for move in rng.choices("UDLR", k=10):
            fewest, advice = fewest_tilts_from(board, pair), finish(game.advise())
            assert advice.winnable == (fewest is not None and (not limit or count + fewest <= limit))
            if advice.winnable:
                after = brute.tilt(board.rows, pair, hinted_move(advice))
                assert after[1] and (fewest_tilts_from(board, after) if after[0] else 0) == fewest - 1
                assert f"{count + fewest} in all" in str(advice.words) and advice.hint.layers
            moved, after = game.press(move), brute.tilt(board.rows, pair, move)
            assert (moved is game) == (after == pair)
            game, pair, count = moved, after, count + (after != pair)
            shown = labelled(game.scene(), Pieces)
            assert (shown.get("R"), shown.get("B"), game.score) == (*pair, count)
            is_stuck = all(pair) and all(brute.tilt(board.rows, pair, move) == pair for move in "UDLR")
            lost = pair[1] is None or 0 < limit < count or is_stuck
            assert game.state == ("lost" if lost else "playing" if pair[0] else "won")
            if game.state != "playing":
                assert all(game.press(move) is game for move in "UDLR")
                break
        endings.add(game.state)
        assert labelled(start(board).typed(game.record, 0).scene(), Pieces) == shown
    assert endings == {"won", "lost", "playing"}


def test_the_last_allowed_tilt_wins_and_the_next_loses():
    board = level("candies", "######/#.##B#/##R..#/#..#.#/#O...#/######")
    assert [start(board.with_rules({"max_tilts": n})).typed("r d l", 0).state for n in (3, 2)] == ["won", "lost"]
    assert start(board).touch((2, 5), dragging=False).record == "R"


def test_roads_and_their_hints():
    verdicts = set()
    for seed in range(250):
        rng, prices = random.Random(seed), ((100, 500), (3, 0), (5, 2))[seed % 3]
        board = random_level("racetrack", seed, 4).with_rules({"straight_cost": prices[0], "corner_cost": prices[1]})
        game, track, tracks, tried = start(board), (board.find("S"),), list(brute.all_tracks(board.rows)), ""
        for move in rng.choices("UDLR", k=14):
            onward = {t: brute.track_cost(t, *prices) for t in tracks if t[: len(track)] == track}
            advice = finish(game.advise())
            assert advice.winnable == bool(onward)
            verdicts.add(str(advice.words)[:9])
            if onward:
                best = min(onward.values())
                assert str(advice.words).endswith(f" ₩{best:,}.")
                ahead = tuple(a + b for a, b in zip(track[-1], brute.STEPS[hinted_move(advice)], strict=True))
                assert best in (cost for t, cost in onward.items() if t[len(track)] == ahead)
            game = game.press(move)
            ahead = tuple(a + b for a, b in zip(track[-1], brute.STEPS[move], strict=True))
            if board.at(ahead) != "#":
                track, tried = (track[: track.index(ahead) + 1] if ahead in track else (*track, ahead)), tried + move
            assert game.score == brute.track_cost(track, *prices)
            drawn = {cell for ends in strokes(game.scene(), ROAD) for cell in cells_in(*ends)}
            assert drawn | {track[0]} == set(track)
            assert start(board).typed(tried, 0).record == start(board).typed(game.record, 0).record == game.record
            assert (game.state == "won") == (board.at(track[-1]) == "F")
            if game.state == "won":
                break
    assert verdicts == {"Next link", "Walls cut", "The road "}


@pytest.mark.parametrize(
    ("cells", "record"),
    [
        ([(0, 3)], "RRR"),
        ([(2, 2)], "RRDD"),  # the other way round is walled
        ([(2, 0), (2, 2)], "DD"),  # no way through
        ([(0, 1), (1, 3)], "RRRD"),  # one corner, not two
        ([(0, 3), (0, 1)], "R"),
        ([(0, 3), (3, 3), (0, 0)], "RRRDD"),  # it stops at the finish, and stays
        ([(9, 9), (2, 1)], ""),
    ],
)
def test_fast_drags(cells, record):
    game = start(level("racetrack", "S.../..../.#.F/...."))
    assert reduce(lambda game, cell: game.touch(cell, dragging=True), cells, game).record == record


def test_obstacles_and_their_hints():
    hints = 0
    for seed in range(500):
        rng, allowed = random.Random(seed), seed % 4
        board = random_level("surveillance", seed).with_rules({"obstacles": allowed})
        game, placed, empty = start(board), [], brute.cells_of(board.rows, ".")
        placements = [set(cells) for cells in brute.hiding_placements(board.rows, allowed)]
        for _ in range(6):
            advice = finish(game.advise())
            assert advice.winnable == any(cells >= set(placed) for cells in placements)
            assert (game.state == "won") == (advice.winnable and not brute.someone_is_seen(board.rows, placed))
            now = board.with_cells(dict.fromkeys(placed, "#"))
            assert set(strokes(game.scene(), BAND, "red")) == lines_of(now.rows)
            if advice.winnable and game.state == "playing":
                ((row, column),) = marks(advice.hint, Pieces)
                assert brute.best(now.with_cells({(int(row), int(column)): "#"})) == brute.best(now) - 1
                hints += 1
            cell = rng.choice([*empty, *placed, (0, 0)])
            game = game.touch(cell, dragging=False)
            if cell in placed:
                placed.remove(cell)
            elif cell in empty and len(placed) < allowed:
                placed.append(cell)
            assert marks(game.scene(), Pieces) == placed and game.score == len(placed)
            assert marks(start(board).typed(game.record, seed % 2).scene(), Pieces) == placed
    assert hints > 50


def test_typed_cells_count_from_the_first_index():
    game = start(level("surveillance", "T.S/...", obstacles=1))
    assert [game.typed(text, 1).state for text in ("(1, 2)", "1 2", "[[0,1]]", "2,2")] == ["won", "won", "won", "lost"]
    assert game.touch((0, 1), dragging=True) is game and game.press("R") is game


@pytest.mark.parametrize(
    ("puzzle", "rows", "text", "complaint"),
    [
        ("candies", "R.O#B", "RX", "Move 2 is 'X'"),
        ("candies", "R.O#B", "LRL", "Move 3 comes after the game has ended"),
        ("racetrack", "S.F/.#.", "RD", r"Move 2 runs into the wall at \(2, 2\)"),
        ("racetrack", "S.F/.#.", "RU", "Move 2 leaves the board"),
        ("racetrack", "S.F/.#.", "RRD", "Move 3 comes after"),
        ("surveillance", "T.S/...", "1 2 x", "Cell 2 has 'x'"),
        ("surveillance", "T.S/...", "1 " + "9" * 5000, "Cell 1 has"),
        ("surveillance", "T.S/...", "1 2 2", "Cell 2 has a row but no column"),
        ("surveillance", "T.S/...", "0 0", "outside the board"),
        ("surveillance", "T.S/...", "1 1", "not empty"),
        ("surveillance", "T.S/...", "1 2 1 2", r"Cell 2, \(1, 2\), is not empty"),
        ("surveillance", "T.S/...", "1 2 2 1 2 2 2 3", "No obstacle is left for cell 4"),
    ],
    ids=lambda value: value[:20],
)
def test_typed_moves_that_cannot_be_made_are_named(puzzle, rows, text, complaint):
    with pytest.raises(UserError, match=complaint):
        start(level(puzzle, rows)).typed(text, 1)


@pytest.mark.parametrize(
    ("puzzle", "rows", "tried", "why"),
    [
        ("ricochet", "R#G", "R", "A wall is in the way."),
        ("ricochet", "R.G", "U", "The board ends there."),
        ("racetrack", "S#./..F", (0, 2), "Walls are in the way."),
        ("racetrack", "S#./..F", "R", "A wall is in the way."),
        ("candies", "#####/#RB.#/#..O#/#####", "U", "Nothing moves that way."),
        ("fire", "#####/.J.F#/#####", "R", "same minute"),
        ("fire", "####/.JF#/####", (1, 3), "there already"),
        ("robot", "RR./.#./..F", "E", "diagonal"),
        ("robot", "RR./.#./..F", "C", "leave the board"),
        ("cameras", "1../...", (1, 1), "nothing to choose"),
        ("laboratory", "V../...", (0, 0), "not empty"),
        ("surveillance", "T.S/...", (0, 0), "not empty"),
    ],
)
def test_a_refused_move_says_why(puzzle, rows, tried, why):
    game = start(level(puzzle, rows))
    assert (game.press(tried) if isinstance(tried, str) else game.touch(tried, False)) is game
    assert why in str(game.why_not(tried))


def test_a_lost_game_says_why():
    assert str(start(level("fire", "####/#JF#/####")).detail) == "No move is left. The fire is there already."
    assert "exactly 3" in str(start(level("laboratory", "V.")).touch((0, 1), False).detail)


def test_a_users_rules_may_say_why(install):
    own = '    def why_not(self, state, key):\n        return None if state.fuel else "The tank is empty."\n\n'
    install(FUEL.replace("    def won(", own + "    def won("))
    game = start(level("fuel", "C..H").with_rules({"tank": 1}))
    assert str(game.why_not("L")) == "The board ends there."
    assert str(game.press("R").detail) == "No move is left. The tank is empty."


def test_a_refused_cell_names_the_one_that_it_clashes_with(install):
    install(APART)
    game = start(level("lamps", ".../...")).touch((0, 1), False)
    assert game.touch((0, 2), False) is game and str(game.why_not((0, 2))).endswith("together with (0, 1).")
