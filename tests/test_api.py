import pickle

import pytest

import editor
from tests.texts import BOX, box_file, literal, sized_box, sized_hall


def test_the_public_names():
    assert editor.__all__ == ["Level", "LevelError", "Reason", "Result", "load", "parse", "save", "solve"]


def test_parse_save_and_load(tmp_path):
    levels = editor.parse(f"{sized_box}\n{literal}".encode("utf-16"))
    assert [level.puzzle for level in levels] == ["candies", "racetrack"]
    editor.save(levels[0], str(tmp_path / "a.grid"))
    level = editor.load(tmp_path / "a.grid")
    assert (level.rows, level.rules, level.title, level.notes, level.author) == (BOX, {"max_tilts": 10}, "", "", "")
    assert pickle.loads(pickle.dumps(level)) == levels[0]


def test_solve_takes_a_judge_rules_and_a_time():
    (box,) = editor.parse("#####\n#R..#\n#B#O#\n#####")
    assert editor.solve(box) == editor.Result("candies", "solved", "2", 2, True, None, "RD")
    assert editor.solve(box, judge="boj15644").answer == "2\nRD"
    assert editor.solve(box, rules={"max_tilts": 1}).reason.code == "over_limit"
    assert editor.solve(box, seconds=0).status == "gave_up"
    assert editor.solve(editor.parse("S.F\n###", puzzle="racetrack")[0]).solution == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    "options", [{"judge": "boj18428"}, {"judge": "nobody"}, {"rules": {"obstacles": 1}}, {"seconds": -1}]
)
def test_bad_options(options):
    with pytest.raises(editor.LevelError):
        editor.solve(editor.parse(sized_box)[0], **options)


def test_bad_input_is_a_value_error_with_a_line(tmp_path):
    (tmp_path / "two").write_text(f"{sized_box}\n{sized_hall}")
    for attempt, line in (
        (lambda: editor.load(tmp_path / "two"), 7),
        (lambda: editor.parse("hello"), None),
        (lambda: editor.parse(box_file.replace("R", "?")), 5),
        (lambda: editor.solve(editor.parse(box_file.replace("R", "."))[0]), None),
    ):
        with pytest.raises(editor.LevelError) as caught:
            attempt()
        assert isinstance(caught.value, ValueError)
        assert caught.value.line == line
