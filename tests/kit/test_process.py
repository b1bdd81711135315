"""What follows from a process, with the tutorial's."""

import tracemalloc
from gettext import NullTranslations
from itertools import islice
from random import Random

import pytest

import editor
from editor.checking.cases import Examiner
from editor.design.generator import generate
from editor.design.whatif import what_if
from editor.engine.jobs import finish
from editor.kit.process.mistakes import general_mistakes
from editor.kit.search import search, search_made_up
from editor.kit.story import steps_as_text, tell
from editor.model.errors import UserError
from editor.puzzles import PUZZLES
from tests.cli.running import gridwright
from tests.tutorial import SAND

COUNTER = """
from editor.kit import Process, define, msg, phase, piece, setting


class Rules(Process):
    def start(self):
        self.count = 0

    @phase("Count")
    def count(self):
        self.count += 1
        return msg("at {cell}", cell=(0, self.count))

    def over(self):
        return self.count == self.level.rules["end"]

    def answer(self):
        return self.count

    def show(self, picture):
        picture.numbers([[self.count, 0]])
        picture.pieces("A", [(0, self.count % 2)])


PUZZLE = define(
    Rules, id="counter", name="Counter", goal="Count.", pieces=[piece("A", "Ant")], example="A.",
    settings=[setting("end", "End", 3, -1)],
)
"""


def story_of(name, **rules):
    puzzle = PUZZLES[name]
    board = puzzle.example.with_rules(rules)
    return finish(tell(puzzle, board, finish(search(puzzle, board))))


def test_any_step_is_worked_out_again_in_any_order(install):
    assert install(COUNTER) == []
    playback = story_of("counter", end=5000).playback
    assert playback.count == 5000 and not playback.has(4000, False)
    for index in (4999, 0, *Random(1).sample(range(5000), 40), *range(1000, 1100)):
        assert playback.scene(index + 1).layers[0].values[0, 0] == index + 1
        assert list(map(str, playback.step(index, 1)[:2])) == [f"Turn {index + 1}", f"at (1, {index + 2})"]
        assert playback.has(index, True)
    assert playback.scene(0.25).layers[1].at.tolist() == [[0, 0.25]]
    assert finish(steps_as_text(playback, 0)).splitlines()[-1] == "5000\tTurn 5000\tat (0, 5000)"


def test_memory_does_not_grow_with_the_turns(install, monkeypatch):
    monkeypatch.setattr("editor.kit.process.reel._SENTENCES_KEPT", 128)
    install(COUNTER)
    held = []
    for end in (4000, 4000, 16_000):  # the first also imports
        tracemalloc.start()
        playback = story_of("counter", end=end).playback
        for index in range(0, end, 50):
            playback.scene(index), playback.step(index, 0)
        held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    assert held[2] < 1.5 * held[1]


def test_one_that_never_ends_can_be_stopped_and_is_passed_over_by_tools(install):
    install(COUNTER)
    endless = PUZZLES["counter"].example.with_rules({"end": -1})
    assert "turns" in str(next(islice(search(PUZZLES["counter"], endless), 20, None)).message)
    assert editor.solve(endless, seconds=0.05).reason.code == "time"
    assert finish(search_made_up(PUZZLES["counter"], endless)).status == "gave_up"


def test_it_may_end_at_once_or_in_the_middle_of_a_turn(install):
    install(SAND.replace("return self.turns_done ==", "return self.sand[0, 0] > 0 or self.turns_done =="))
    assert story_of("sand", hours=0).playback is None
    story = story_of("sand")
    assert story.playback.count == 1 and str(story.playback.step(0, 0).label) == "Hour 1 · Pour"
    assert str(story.detail) == "It ends after 1 turn. A small figure is what its cell started with."


def test_the_general_mistakes_are_acted_out(install):
    install(SAND)
    board = PUZZLES["sand"].level(("...",)).with_numbers([[3, 2, 2]]).with_rules({"hours": 1})
    wrong = {each.id: [model(board).best for model in each.models] for each in general_mistakes(PUZZLES["sand"])}
    assert editor.solve(board).best == 7
    assert wrong == {
        "in-place": [2],
        "skips-pour": [7],
        "topple-before-pour": [10],
        "skips-topple": [10],
        "turn-too-many": [5],
        "turn-too-few": [7],
        "one-off": [8, 6],
    }


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return self.count == ", "self.count == ", "line 14: .*returned None"),
        ("return self.count\n", "return 0.5\n", "line 17: .*whole number"),
        ("return self.count\n", "return 10**5000\n", "line 17: .*over 4,000 digits"),
        ("self.count += 1", "self.count += None", "line 11: TypeError"),
        ('msg("at {cell}", cell=(0, self.count))', "5", "a sentence"),
        ("[[self.count, 0]]", "[[self.count]]", "line 21: .*each cell"),
        ('pieces("A"', 'pieces("B"', "line 22: symbol must be"),
        ("self.count = 0", "self.count, self.later = 0, (n for n in [])", "fit to copy"),
        ("return self.count\n", "Rules.runs = getattr(Rules, 'runs', 0) + 1; return Rules.runs\n", "another answer"),
    ],
)
def test_rules_that_break_the_contract_are_named(install, old, new, words):
    assert install(COUNTER.replace(old, new)) == []
    with pytest.raises(UserError, match=words):
        story_of("counter").playback.scene(1)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('@phase("Count")', "", "at least one method"),
        ('@phase("Count")', "@phase", "a name"),
        ("def over", "def done", "lacks"),
    ],
)
def test_a_process_that_cannot_run_is_refused(install, old, new, words):
    (fault,) = install(COUNTER.replace(old, new))
    assert words in fault


def test_a_solve_skips_turns_that_only_tell_and_playback_still_tells_them(install):
    told = COUNTER.replace("self.count += 1", "assert self.level.rules['end'] < 9").replace(
        "self.count =", "self.end =", 1
    )
    told = told.replace("self.count", "self.turns_done").replace(
        "\n\nPUZZLE",
        """
    def known_turns(self):
        return self.level.rules["end"]

PUZZLE""",
    )
    assert install(told) == []
    assert editor.solve(PUZZLES["counter"].example, rules={"end": 5000}).best == 5000
    assert "3\tTurn 3\tat (0, 2)" in finish(steps_as_text(story_of("counter").playback, 0))
    with pytest.raises(UserError, match="whole number from 0"):
        editor.solve(PUZZLES["counter"].example, rules={"end": -1})


@pytest.mark.parametrize(
    ("told", "shown"),
    [
        ('msg("{move}, and turns", move=msg("to {cell}", cell=(0, 1)))', "to (1, 2), and turns"),
        ('msg("{pair}", pair=("a", "b"))', "('a', 'b')"),
        ('msg("{seen}", seen=self.seen)', "[1]"),
    ],
)
def test_a_sentence_holds_what_it_was_given_then_with_its_cells_numbered(install, told, shown):
    source = COUNTER.replace('return msg("at {cell}", cell=(0, self.count))', f"self.seen += [1]; return {told}")
    assert install(source.replace("self.count = 0", "self.count, self.seen = 0, []")) == []
    assert str(story_of("counter").playback.step(0, 1).detail) == shown


def test_a_sentence_that_cannot_be_filled_in_is_reported_with_its_line(install):
    assert install(COUNTER.replace(", cell=(0, self.count)", "")) == []
    with pytest.raises(UserError, match=r"line \d+: KeyError: 'cell'"):
        story_of("counter")


def test_a_unit_that_is_a_function_is_asked_only_when_the_file_loads(install):
    (fault,) = install(COUNTER.replace('example="A.",', 'example="A.", unit=lambda n: f"{n} ticks",'))
    assert "two words" in fault
    assert (
        install(COUNTER.replace('example="A.",', 'example="A.", unit=lambda n: msg("{n} ticks", n={2: 2}[n]),')) == []
    )
    assert story_of("counter").headline.render(NullTranslations()) == "3 ticks"


@pytest.mark.parametrize("name", ["5", 'msg("Day {day}")'])
def test_a_name_of_turns_that_cannot_be_shown_is_refused(install, name):
    (fault,) = install(COUNTER.replace("    def start", f"    turn_name = {name}\n\n    def start"))
    assert "turn_name" in fault


def test_copied_steps_hold_no_formula_and_keep_their_columns(install):
    assert install(COUNTER.replace('msg("at {cell}", cell=(0, self.count))', r'"=1\t2\n3"')) == []
    assert finish(steps_as_text(story_of("counter", end=1).playback, 0)) == "1\tTurn 1\t =1 2 3\n"
    assert "\t+" not in finish(steps_as_text(story_of("toll").playback, 0))


SUM = """
from editor.kit import Grid, Line, Side, Process, cell_numbers, define, online_judge, phase


class Rules(Process):
    def start(self):
        self.total = None

    @phase("Add")
    def add(self):
        self.total = int(self.level.numbers.sum())

    def over(self):
        return self.total is not None

    def answer(self):
        return self.total

    def show(self, picture):
        pass


PUZZLE = define(
    Rules, id="sum", name="Sum", goal="Add.", example="-1 -2\\n-3 4", grounds=[], numbers=cell_numbers("N", -9, 9),
    judges=[online_judge("adding", Line(Side(2, 3)), Grid(numbers=(-9, 9)))],
)
"""


def test_an_answer_may_be_negative(install, tmp_path):
    assert install(SUM) == []
    assert gridwright("solve", "--judge", "adding", given="2\n-1 -2\n-3 4")[:2] == (0, "-2\n")
    picture = finish(what_if(PUZZLES["sum"].example))
    assert picture.answers.tolist() == [[-1, 0], [1, -6]] and "-1 (+1)" in str(picture.about((0, 0)))
    assert [(tint.sign, int(tint.cells.sum())) for tint in picture.scene.layers[1:]] == [("+", 3), ("−", 1)]
    words = "generate --puzzle sum --size 2x2 --target=-5..-3 --count 2 --seed 1 --steps 300 -o"
    assert gridwright(*words.split(), tmp_path / "pack").code == 0
    assert [editor.solve(editor.load(file)).best for file in sorted((tmp_path / "pack").glob("*.grid"))] == [-5, -3]


def test_an_answer_too_large_for_a_float_goes_through_the_tools(install):
    install(SUM.replace("return self.total\n", "return (self.total + 99) * 10**400\n"))
    examiner, board = Examiner("adding"), PUZZLES["sum"].example
    assert examiner.trickiness(examiner.pose(board)) == 10
    assert finish(what_if(board)).answers[0, 0] == 98 * 10**400
    assert finish(generate("sum", (2, 2), target=None, seed=1, steps=20)).best > 10**400
    assert not finish(generate("sum", (2, 2), target=5, seed=1, steps=60)).reached


def test_an_output_too_long_to_write_is_reported_with_its_line(install):
    install(SUM.replace("(-9, 9)))", "(-9, 9)), output=lambda outcome: [10**5000])"))
    ran = gridwright("solve", "--judge", "adding", given="2\n1 2\n3 4")
    assert (ran.code, ran.out) == (2, "") and "mine.py, line 25" in ran.err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return self.total\n", "return 1 // (self.level.height - 3)\n"),
        ("(-9, 9)))", "(-9, 9)), poses=lambda level: 1 // (level.height - 3))"),
        ("(-9, 9)))", "(-9, 9)), output=lambda outcome: 1 // (outcome.state.level.height - 3))"),
    ],
)
def test_an_error_on_a_made_up_board_shows_that_board(install, tmp_path, old, new):
    install(SUM.replace(old, new))
    ran = gridwright("testset", "--judge", "adding", "--seed", 1, "-o", tmp_path / "set")
    words, file = ran.err.split("save this as a level file:\n")
    (board,) = editor.parse(file)
    assert (ran.code, board.height, words.count("ZeroDivisionError")) == (2, 3, 1)
    assert " | ".join(" ".join(map(str, row)) for row in board.numbers.tolist()) in words


def test_an_error_in_the_what_if_map_shows_the_changed_board(install):
    install(SUM.replace("return self.total\n", "return 1 // self.level.number((1, 1))\n"))
    with pytest.raises(UserError, match=r"row by row: -1 -2 \| -3 0"):
        finish(what_if(PUZZLES["sum"].example))
