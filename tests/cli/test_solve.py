import io
import json

import pytest

from editor.cli import terminal
from tests.cli.running import gridwright

TWO_TILTS = "4 5\n#####\n#R..#\n#B#O#\n#####\n"
HOPELESS = "3 5\n#####\n#RBO#\n#####\n"
TRACK = "[[0,0,0],[0,0,0],[0,0,0]]\n"
HALL = "3\nT X S\nX X X\nX X X\n"
LIMITED = "format = 1\npuzzle = 'candies'\ngrid = '''\n#####\n#R..#\n#B#O#\n#####\n'''\n[rules]\nmax_tilts = 1\n"


@pytest.mark.parametrize(
    ("judge", "out"),
    [("boj13460", "2\n-1\n"), ("boj13459", "1\n0\n"), ("boj15644", "2\nRD\n-1\n"), ("boj15653", "2\n-1\n")],
)
def test_each_judge_gets_what_it_wants_and_nothing_else(judge, out):
    assert gridwright("solve", "--judge", judge, given=TWO_TILTS + HOPELESS) == (0, out, "")


def test_files_and_standard_input_come_in_order(tmp_path):
    (tmp_path / "a").write_text(HALL)
    ran = gridwright("solve", tmp_path / "a", "--seconds", 99, "-", tmp_path / "a", given=TRACK + TWO_TILTS)
    assert ran == (0, "YES\n900\n2\nYES\n", "")


def test_a_judge_replaces_a_levels_rules_and_set_overrides_both():
    assert gridwright("solve", given=LIMITED).out == "-1\n"
    assert gridwright("solve", "--judge", "boj13460", given=LIMITED).out == "2\n"
    assert gridwright("solve", "--judge", "boj15653", "--set", "max_tilts=1", given=TWO_TILTS).out == "-1\n"


def test_set_applies_to_the_boards_that_have_the_rule():
    ran = gridwright("solve", "--set", "corner_cost=0", "--set", "obstacles=0", given=TRACK + HALL + TWO_TILTS)
    assert ran.out == "400\nNO\n2\n"


def test_json():
    over, track = map(json.loads, gridwright("solve", "--json", given=f"{LIMITED}\nand\n{TRACK}").out.splitlines())
    assert over.pop("reason")["code"] == "over_limit"
    assert over == {
        "puzzle": "candies",
        "status": "unsolvable",
        "answer": "-1",
        "best": 2,
        "best_known": True,
        "solution": None,
    }
    assert (track["reason"], track["solution"][0], track["solution"][-1]) == (None, [0, 0], [2, 2])


def test_giving_up():
    ran = gridwright("solve", "--seconds", 0, given=TRACK + HALL)
    assert (ran.code, ran.out, "time ran out" in ran.err) == (3, "?\n?\n", True)
    result = json.loads(gridwright("solve", "--json", "--seconds", 0, given=TRACK).out)
    assert (result["status"], result["answer"], result["reason"]["code"]) == ("gave_up", None, "time")


@pytest.mark.parametrize(
    ("words", "given", "said"),
    [
        ((), TWO_TILTS + HOPELESS.replace("O", "."), "Line 6: The level has no hole"),
        ((), TWO_TILTS + HOPELESS.replace("O", ""), "Line 8"),
        (("--judge", "boj13460"), TWO_TILTS + HALL, "another puzzle"),
        (("--judge", "boj1"), HALL, "no judge 'boj1'"),
        (("--set", "max_tilts=3"), HALL + TRACK, "No board here has a rule 'max_tilts'"),
        (("--set", "obstacles=-1"), HALL, "at least 0"),
        (("--set", "obstacles"), HALL, "RULE=N"),
        (("--seconds", "nan"), HALL, "seconds"),
    ],
)
def test_bad_input_prints_nothing(words, given, said):
    ran = gridwright("solve", *words, given=given)
    assert (ran.code, ran.out, said in ran.err) == (2, "", True), ran.err


def test_notes_go_to_standard_error_and_are_summarised():
    ran = gridwright("solve", given="1 4\nBR.0\n" * 8)
    assert ran.out == "-1\n" * 8
    assert (ran.err.count("would not pose"), ran.err.count("was read as")) == (5, 5)
    assert ran.err.endswith("6 more such notes are not shown.\n")


def test_progress_is_shown_only_on_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(terminal, "QUIET_SECONDS", 0)
    assert "Solving board 1 of 3" in gridwright("solve", given=HALL * 3, errors=Terminal()).err
    assert gridwright("solve", given=HALL * 3).err == ""


def test_seconds_bound_the_reading_too(monkeypatch):
    monkeypatch.setattr("editor.cli.solve.LEAST_READING_SECONDS", 0)
    monkeypatch.setattr("editor.paste.passes._SLICE_SECONDS", -1)
    ran = gridwright("solve", "--seconds", 0, given=TRACK)
    assert (ran.code, ran.out, "being read" in ran.err) == (3, "", True)


def test_the_option_that_a_doubt_names_settles_it():
    maze = "6 4\n0100\n1110\n1000\n0000\n0111\n0000\n"
    assert "--judge boj2206: Maze" in gridwright("solve", given=maze)[2]
    assert gridwright("solve", "--judge", "boj2206", given=maze) == (0, "15\n", "")
