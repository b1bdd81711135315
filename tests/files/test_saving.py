"""Every valid level file can be edited and saved, whichever of TOML's forms it uses."""

import re
import tomllib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import editor
from editor.files import saving
from editor.files.level_file import WORDS, loads, parse
from editor.files.saving import dumps
from tests.boards import level, random_level
from tests.texts import box_file

VALUES = st.recursive(
    st.sampled_from(
        [
            "1",
            "0x1F",
            "2.5e3",
            "true",
            "1979-05-27T07:32:00Z",
            '"grid = \\"x\\""',
            "'a # b'",
            "'''\ngrid = '#'\n[rules]\nmax_tilts = 1\n```\n'''",
            '"""\npuzzle = "racetrack"\ngrid = \'\'\'\n\\"""\n"""',
        ]
    ),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.lists(inner, max_size=3).map(lambda items: "[\n" + "".join(f"{item}, # note\n" for item in items) + "]")
        | inner.map(lambda item: f"{{ grid = {item}, rules.max_tilts = 2 }}")
    ),
    max_leaves=5,
)
UNKNOWN_KEYS = ['"g rid"', "'grid '", '"rules.max_tilts"', "meta.grid", "meta . 'title'", '""', "hints", '"제목"']
GRIDS = ["'''\nR.#\nBO.\n'''", '"R.#\\nBO."', '"""\nR.#\nBO."""', "'RO#B'"]
RULES = ["rules = { max_tilts = 3 }", "rules = {}", "rules.max_tilts = 3", '"rules" . "max_tilts" = +3']


@st.composite
def level_files(draw):
    def key(name):
        return draw(st.sampled_from([name, f'"{name}"', f"'{name}'", f'"\\u00{ord(name[0]):X}{name[1:]}"']))

    puzzle = draw(st.sampled_from(['"candies"', "'''\ncandies'''"]))
    lines = [f"{key('format')} = {draw(st.sampled_from(['1', '+1', '0x1']))}", f"{key('puzzle')} = {puzzle}"]
    lines.append(f"{key('grid')}={draw(st.sampled_from(GRIDS))}")
    words = st.sampled_from(['"Old"', "''", "'''\nOne\n[rules]'''"])
    lines += [f"{key(name)} = {draw(words)}" for name in draw(st.lists(st.sampled_from(WORDS), unique=True))]
    lines += [f"{name} = {draw(VALUES)}" for name in draw(st.lists(st.sampled_from(UNKNOWN_KEYS), unique=True))]
    tables = [f"[[more]]\ngrid = {draw(VALUES)}", "[[more]]\n[more.rules]\nmax_tilts = 1", "[about]\ntitle = 'theirs'"]
    tables = tables[: draw(st.integers(0, 3))]
    if rules := draw(st.sampled_from(["", *RULES, "[rules]", "[ 'rules' ]\n# note\nmax_tilts = 3"])):
        (tables if rules.startswith("[") else lines).append(rules)
    entries = draw(st.permutations(lines)) + draw(st.permutations(tables))
    forms = st.sampled_from(["{}", "  {}", "{} # note", "\n# note\n{}"])
    text = "\n".join(draw(forms).format(entry) for entry in entries) + draw(st.sampled_from(["", "\n"]))
    count = iter(range(10**6))
    return re.sub("# note", lambda _: f"# note {next(count)}.", text)


def unknown(text):
    return {key: value for key, value in tomllib.loads(text).items() if key not in ("puzzle", "grid", "rules", *WORDS)}


@settings(max_examples=200)
@given(
    level_files(),
    st.integers(0, 999),
    st.lists(st.sampled_from(["", "Old", "새\n줄", "'\"\\"]), min_size=3, max_size=3),
)
def test_any_edit_keeps_comments_and_unknown_keys(text, seed, words):
    (old,) = editor.parse(text.encode())
    assert dumps(old) == text
    new = random_level(("candies", "racetrack", "surveillance")[seed % 3], seed)
    new = new.with_rules(dict.fromkeys(list(new.rules)[: seed % 2], seed + 1))
    new = replace(new, source=old.source, **dict(zip(WORDS, words, strict=True)))
    saved = dumps(new)
    assert editor.parse(saved.encode()) == [new]
    assert unknown(saved) == unknown(text)
    assert sorted(re.findall(r"# note \d+", saved)) == sorted(re.findall(r"# note \d+", text))


@pytest.mark.parametrize("stray", ["corner_cost = 7", "[rule]\ncorner_cost = 7"])
def test_a_key_that_becomes_a_misplaced_rule_is_kept_as_a_comment(stray):
    new = replace(level("racetrack", "S./.F"), source=box_file + stray)
    assert loads(saved := dumps(new)) == new
    assert saved.endswith("# corner_cost = 7\n")


def test_an_edit_that_would_read_back_wrongly_is_never_written(monkeypatch, tmp_path):
    new, path = loads(f"{box_file}stars = 3\n").with_cells({(1, 2): "#"}), tmp_path / "box.grid"
    monkeypatch.setattr(saving, "_edited", lambda level, old: old.source)
    editor.save(new, path)
    assert editor.load(path) == new and "# stars = 3" in path.read_text()
    monkeypatch.setattr(saving, "_fresh", lambda level: box_file)
    with pytest.raises(editor.LevelError, match="not saved"):
        editor.save(new.with_cells({(1, 3): "#"}), path)
    assert editor.load(path) == new


def test_a_table_that_becomes_a_misplaced_rule_keeps_its_comments():
    source = f"{box_file}# one\n[obstacles] # two\n# three\na = 1 # four\n"
    saved = dumps(replace(level("surveillance", "T.S"), source=source))
    assert all(part in saved for part in ("# one", "# two", "# three", "a = 1 # four"))


def test_notes_may_look_like_an_endless_key():
    new = replace(level("racetrack", "SF"), notes=".a" * 150 + " = b")
    assert loads(dumps(new)) == new


ROAD = 'format = 1\npuzzle = "racetrack"\nlocks = "mine"  # my own key\ngrid = """\nS#.\n..F\n"""\n'


@pytest.mark.parametrize(
    "rest", ["", "[gridwright]\nlater = 1\n", "gridwright = { later = 1 }\n", "[[notes2]]\na = 1\n"]
)
def test_locks_go_in_our_own_table_only_while_there_are_some(rest):
    bare = loads(ROAD + rest)
    text = dumps(replace(bare, locks=(".x.", "...")))
    data = tomllib.loads(text)
    assert (data["gridwright"]["locks"], data["locks"]) == (".x.\n...\n", "mine")
    unlocked = dumps(replace(loads(text), locks=()))
    assert tomllib.loads(unlocked) == tomllib.loads(ROAD + rest) and "# my own key" in unlocked


@pytest.mark.parametrize("locks", ['"x."', "3", '"abc\\ndef"'])
def test_locks_that_do_not_fit_are_said_and_the_level_still_opens(locks):
    board = parse(f"{ROAD}[gridwright]\nlocks = {locks}\n")
    assert not board.level.locks and str(board.notices[0]).startswith("Line 9: The locks do not fit")
