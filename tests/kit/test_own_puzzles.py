"""A user's own puzzle, from the tutorial's examples to files with every kind of fault."""

import re
import string

import pytest

import editor
from editor.checking.cases import Examiner
from editor.engine.jobs import finish
from editor.files.packs import read_pack
from editor.kit.search import search
from editor.locations import bundled
from editor.model.errors import UserError
from editor.puzzles import PUZZLES
from tests.boards import level
from tests.cli.running import gridwright
from tests.tutorial import FUEL, LAMPS, PAGE, SAND, TEMPLATE


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def test_the_tutorial_runs_as_printed(install, tmp_path, monkeypatch):
    assert install(FUEL) == install(LAMPS, "lamps.py") == install(SAND, "sand.py") == []
    monkeypatch.chdir(tmp_path)
    (tmp_path / "input.txt").write_text("1\n3 2 1\n0 3 0\n-1 3 1\n")
    (tmp_path / "board.txt").write_text("\n".join(PUZZLES["fuel"].example.rows))
    commands = re.findall(r"(?m)^\$ gridwright (.*)\n(.*\n)", PAGE)
    assert len(commands) == 3
    for words, printed in commands:
        assert gridwright(*words.split())[:2] == (0, printed)
    assert editor.solve(PUZZLES["lamps"].example).best == 3


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("class State(NamedTuple):", "class State(NamedTuple)", "SyntaxError"),
        ("from typing import NamedTuple", "import no_such_module", "No module named"),
        ("from typing import NamedTuple", "raise SystemExit", "SystemExit"),
        ("from typing import NamedTuple", "input()", "reads no input"),
        ('piece("C", "Coin", "amber", "star")', 'piece("CC", "Coin")', "not one ASCII"),
        ('piece("C", "Coin", "amber", "star")', 'piece("#", "Coin")', "already"),
        ('piece("C", "Coin", "amber", "star")', 'piece("C", "Coin", "amber", "moon")', "shape must be"),
    ],
)
def test_a_file_that_does_not_load_is_named_with_its_line_and_harms_no_other(install, old, new, words):
    install(LAMPS, "lamps.py")
    (fault,) = install(TEMPLATE.replace(old, new))
    assert fault.startswith(f"mine.py, line {line_of(TEMPLATE, old)}: ") and words in fault
    assert "lamps" in PUZZLES and "my_puzzle" not in PUZZLES
    ran = gridwright("solve", given="[[0,0,0],[0,0,0],[0,0,0]]")
    assert (ran.code, ran.out) == (0, "900\n")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('id="my_puzzle"', 'id="maze"', "is taken"),
        ('id="my_puzzle"', 'id="../up"', "will not do as an id"),
        ("PUZZLE = define(", "define(", "holds no puzzle"),
        ("def won(", "def win(", "lacks these methods: won"),
        ("P..#..C", "P..#..?", "In the example"),
        ("P..#..C", "...#..C", "no Player"),
        ("P..#..C", "P  #  C", "Spaces do not count"),
        ('"amber", "star"', '"wood", "star"', "is no colour"),
        ("    def won(", "    cost = 2\n    def won(", "cost must be a method"),
        ("    def won(", "    def costs(self, state, key): return 2\n    def won(", "Should it be cost?"),
        ("unit=(", "judges=1, unit=(", "Give a list"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(install, old, new, words):
    (fault,) = install(TEMPLATE.replace(old, new))
    assert fault.startswith("mine.py") and words in fault


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ("return 1 // 0", "ZeroDivisionError"),
        ("while True: pass", "still running"),
        ("return self.move(state, key)", "RecursionError"),
    ],
)
def test_a_rule_that_raises_or_never_returns_is_named_with_its_line(install, monkeypatch, new, words):
    monkeypatch.setattr("editor.kit.guard.MOST_SECONDS", 1)
    old = "return State(cell, state.coins - {cell})"
    assert install(TEMPLATE.replace(old, new)) == []
    ran = gridwright("solve", "--puzzle", "my_puzzle", given="P.E")
    assert (ran.code, ran.out) == (2, "")
    assert "mine.py, line " in ran.err and words in ran.err and "Traceback" not in ran.err
    assert words == "RecursionError" or f"line {line_of(TEMPLATE, old)}:" in ran.err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('frozenset(self.level.find_all("C"))', 'set(self.level.find_all("C"))', "must not change"),
        ("return not state.coins", "not state.coins", "returned None"),
        ("            return None", "            return False", "or None where"),
        ('find_all("C")', 'find_all("B")', "'B' is not the symbol"),
        ('find("P")', 'find("#")', "The level has no '#'"),
        ('return State(self.level.find("P")', 'State(self.level.find("P")', "returned None"),
        (
            "return not state.coins and",
            "self.looks = getattr(self, 'looks', 0) + 1; return self.looks == 2 or not",
            "replayed",
        ),
    ],
)
def test_rules_that_break_the_contract_give_no_answer(install, old, new, words):
    install(TEMPLATE.replace(old, new).replace('or not self.level.at(state.player) == "E"', ""))
    with pytest.raises(UserError, match=words):
        editor.solve(level("my_puzzle", "P.CE"))


def test_any_symbol_is_saved_and_read_back(install, tmp_path):
    symbols = sorted(set(string.ascii_letters + string.digits + string.punctuation) - set(".#L"))
    assert install(LAMPS.replace("pieces=[", f"pieces=[*(piece(each, each) for each in {symbols!r}), ")) == []
    for symbol in symbols:
        board = PUZZLES["lamps"].level((symbol * 3, f"{symbol}L.", f"#{symbol}{symbol}"))
        editor.save(board, tmp_path / "level.grid")
        assert editor.load(tmp_path / "level.grid") == board


def test_case_is_folded_only_where_the_other_case_is_no_piece(install):
    install(TEMPLATE.replace("pieces=[", 'pieces=[piece("a", "Key"), piece("A", "Door"),'))
    assert editor.parse("paA\nc.e", puzzle="my_puzzle")[0].rows == ("PaA", "C.E")


def test_a_level_never_loads_code_from_beside_it(install, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fuel.py").write_text(FUEL)
    (tmp_path / "level.grid").write_text('format = 1\npuzzle = "fuel"\ngrid = "CH"')
    with pytest.raises(editor.LevelError, match="'fuel' is not installed"):
        editor.load("level.grid")


def test_a_judge_brings_the_checker(install, tmp_path):
    install(FUEL)
    (program := tmp_path / "ignores_fuel.py").write_text(
        "h, w = map(int, input().split())\n"
        "cells = {(r, c): s for r in range(h) for c, s in enumerate(input()) if s != '#'}\n"
        "queue = [(cell, 0) for cell, s in cells.items() if s == 'C']\n"
        "for (r, c), steps in queue:\n"
        "    if (s := cells.pop((r, c), None)) == 'H':\n"
        "        print(steps); break\n"
        "    queue += [(cell, steps + 1) for cell in ((r-1, c), (r+1, c), (r, c-1), (r, c+1)) if s]\n"
        "else: print(-1)\n"
    )
    ran = gridwright("check", "--judge", "school1", "--seed", 1, program)
    expected, got = (int(ran.out.split(words)[1].split()[0]) for words in ("Expected:", "Got:"))
    assert ran.code == 1 and 0 < got < expected  # the way over the fuel is longer


def test_a_board_with_no_pieces_is_read_once_its_puzzle_is_chosen(install):
    install(LAMPS)
    assert editor.parse("......\n" * 6, puzzle="lamps")[0].rows == ("......",) * 6


def test_the_most_that_can_stand_together_and_in_how_many_ways(install):
    rooks = "    def allowed(self, placed): return all(len(set(axis)) == len(placed) for axis in zip(*placed))\n"
    install(LAMPS.replace('    seeks = "fewest"\n', rooks).replace("return self.affected(placed) >=", "return [1] or"))
    outcome = finish(search(PUZZLES["lamps"], level("lamps", "..../..../..../....")))
    assert (outcome.best, outcome.ways) == (4, 24)


def test_tools_pass_over_boards_that_the_judge_refuses_or_that_have_too_many_states(install):
    install(FUEL.replace("sides=(2, 8)", "sides=(2, 30), poses=lambda level: level.find_all('f')"))
    examiner = Examiner("school1")
    assert examiner.pose(examiner.space.board(("Cf", ".H"))) and not examiner.pose(examiner.space.board(("C.", ".H")))
    assert not examiner.pose(examiner.space.board(("C" + "f" * 9, *["f" * 10] * 8, "#" * 10, "H" + "#" * 9)))


@pytest.mark.parametrize(("seeks", "printed"), [("most", "-11\n"), ("fewest", "")])
def test_a_score_may_be_negative_where_the_most_is_sought(install, seeks, printed):
    rules = f'    seeks = "{seeks}"\n    def score(self, placed): return -10 - len(placed)\n'
    assert install(LAMPS.replace('    seeks = "fewest"\n', rules)) == []
    ran = gridwright("solve", "--puzzle", "lamps", given="...\n")
    assert ran.out == printed and ("whole number from 0" in ran.err) == (not printed)


def test_levels_of_a_bundled_puzzle_whose_id_the_user_has_are_not_offered_and_say_why(install):
    install(TEMPLATE.replace('id="my_puzzle"', 'id="islands"'))
    pack = finish(read_pack(bundled("levels") / "islands"))
    assert pack.names == () and "give yours another id" in str(*pack.faults)
    with pytest.raises(editor.LevelError, match=r"mine\.py has the id 'islands'"):
        editor.load(pack.folder / "corners.grid")
