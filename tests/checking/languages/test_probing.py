"""Programs in every language with a grammar give the same recording."""

import shutil
import threading
from pathlib import Path

import pytest

from editor.checking.languages.probing.macros import expanded
from editor.checking.languages.probing.rewriter import rewritten
from editor.checking.program import build
from editor.checking.running.outcomes import CompileError
from editor.checking.running.sites import MOST_NOTES
from editor.checking.submissions import Source
from editor.checking.watching.recording import read
from editor.engine.jobs import finish
from tests.checking.submitted import CALLING, READING, UNDER_WINE, need_tool

FOLDER = Path(__file__).with_name("watched")
SUFFIXES = {"java": "java", "cpp": "cpp", "c": "c", "javascript": "js"}
GOING = threading.Event()


def built(name, language, judge):
    code = (FOLDER / f"{name}.{SUFFIXES[language]}").read_text("utf-8")
    return build(Source(code, language), judge=judge, stop=GOING)


def watched(program, text):
    run, sites, notes = program.watch(text, 3, GOING)
    return run, finish(read(sites, notes))


def of_kind(recording, kind, start=""):
    return [event for event in recording.events if event.site.kind == kind and event.site.text.startswith(start)]


def indices(event):
    return [index.value for index in event.indices]


def replayed(recording):
    """Each read of a plain value, and what the notes before it say that the cell holds."""
    containers = {}

    def kept(value):
        if not isinstance(value, dict):
            return value
        if "items" in value:
            keys = map(repr, value.get("keys", range(len(value["items"]))))
            containers.setdefault(value["id"], {}).clear()
            containers[value["id"]].update(zip(keys, map(kept, value["items"]), strict=True))
        return containers[value["id"]]

    for event in recording.events:
        value = kept(event.value)
        if event.site.kind in ("read", "write") and isinstance(event.parts[0].value, dict):
            *outer, last = map(repr, indices(event))
            row = containers[event.parts[0].value["id"]]
            for key in outer:
                row = row.get(key) if isinstance(row, dict) else None
            if isinstance(row, dict) and event.site.kind == "write":
                row[last] = value
            elif isinstance(row, dict) and not isinstance(value, dict):
                yield event, row.get(last)


@pytest.mark.parametrize("language", SUFFIXES)
def test_a_search_is_recorded_alike(language):
    need_tool(language)
    with built("search", language, READING) as program:
        run, recording = watched(program, "2 3\n110\n011\n")
    assert (run.output.strip(), run.fault, recording.is_whole) == ("4", None, True)
    start, *writes = of_kind(recording, "write", "dist")
    assert (indices(start), start.value, start.site.guards) == ([0, 0], 1, ())
    assert [(indices(each), each.value) for each in writes] == [([0, 1], 2), ([1, 1], 3), ([1, 2], 4)]
    site, source = writes[0].site, writes[0].parts[-1]
    assert (site.text[:20], site.function, site.line) == ("dist[nx][ny] = dist[", "search", 22)
    assert (source.site.kind, indices(source), source.value) == ("read", [0, 0], 1)
    guards = [(recording.sites[at].line, outcome) for at, outcome in site.guards]
    assert guards == [(16, True), (18, True), (20, False), (21, True)]

    turned_away = next(each for each in of_kind(recording, "test", "0 <= x &&") if not each.value)
    assert [(side.site.text, side.value) for side in turned_away.parts] == [
        ("0 <= x", True),
        ("x < n", True),
        ("0 <= y", False),
    ]
    assert [(each.site.text, each.value) for each in turned_away.parts[1].parts] == [("x", 0), ("n", 2)]
    wall = next(each for each in of_kind(recording, "read", "rows[nx]") if each.value == "0")
    assert indices(wall) == [1, 0]
    moved = of_kind(recording, "variable", "nx")
    assert [each.value for each in moved[:4]] == [0, 1, 0, -1]
    assert [each.value for each in moved[1].parts] == [0, 1]
    assert [each.site.function for each in of_kind(recording, "mark")].count("inside") == 16

    table = next(event.value for event in recording.events if event.site.text == "dist")
    assert (table["size"], len(table["items"]), len(table["items"][0]["items"])) == (101, 12, 12)
    assert all(event.value == held for event, held in replayed(recording))


KEYED = {
    "java": [([[1, 2]], True), (["1,2"], 7)],
    "cpp": [([[1, 2]], True), ([[1, 2, 3]], 7)],
    "c": [],
    "javascript": [(["1,2"], True), ([12], 7)],
}


def check_many_constructs(program, language):
    run, recording = watched(program, "[[1, 1]]\n")
    assert (run.output, run.fault, recording.is_whole) == (program.run("[[1, 1]]\n", GOING).output, None, True)
    reads = list(replayed(recording))
    assert [
        (event.site, held) for event, held in reads if event.value != held and "Default" not in event.site.text
    ] == []
    assert len(reads) >= sum(not isinstance(each.value, dict | None) for each in of_kind(recording, "read")) >= 6
    assert [each.value for each in of_kind(recording, "write", "copy[") if len(each.indices) == 2][:3] == [9, 9, 10]
    keyed = of_kind(recording, "write", ("seen", "cost"))
    assert [(indices(each), each.value) for each in keyed] == KEYED[language]
    assert [indices(each) for each in of_kind(recording, "write", ("visited", "this.visited"))] == [[1, 1]]


@pytest.mark.parametrize("language", SUFFIXES)
def test_tables_are_followed_through_many_constructs_and_to_any_end(language):
    if language == "cpp" and UNDER_WINE:
        pytest.skip("tools.wine has GCC 5, which lacks C++17")
    need_tool(language)
    with built("many", language, CALLING) as program:
        check_many_constructs(program, language)
        run, crashed = watched(program, "[[1, 1], [1, 1]]\n")
        assert (run.fault, crashed.is_whole) == ("runtime_error", True)
        assert of_kind(crashed, "index")
        endless = program.watch("[[1], [1], [1]]\n", 3, GOING)[2]
        assert 1000 < endless.count(b"\n") <= MOST_NOTES
        assert not endless.endswith(b"[-1,null],\n")


@pytest.mark.skipif(not shutil.which("clang++"), reason="Clang is not installed")
@pytest.mark.parametrize("language", ["c", "cpp"])
def test_clang_builds_it_too(language, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **where: None if name in ("gcc", "g++") else which(name, **where))
    with built("many", language, CALLING) as program:
        check_many_constructs(program, language)


@pytest.mark.parametrize(
    ("macros", "use", "meant"),
    [
        ("#define F(i, n) for (i = 0; \\\n i < n;) // i", "F(a[1], g(2,\n3)) x;", "for (a[1] = 0; a[1] < g(2, 3);) x;"),
        ('#define SAY(s) puts("s " s)\n#define HI SAY("a,  b");', "HI", 'puts("s " "a, b") ;'),
        ("#define X first\n#define SHOW(a) puts(#a)", "SHOW(p.X)", "SHOW(p.X)"),
        ("#ifdef LOCAL\n#define LOG(a) f(a)\n#endif", "LOG(1)", "LOG(1)"),
    ],
)
def test_macros_that_hide_syntax_are_expanded_in_place(macros, use, meant):
    code = expanded(f"{macros}\n{use}", "cpp")
    assert " ".join(code.removeprefix(macros).split()) == meant
    assert code.count("\n") == f"{macros}\n{use}".count("\n")


def test_a_write_that_cannot_be_parsed_rules_out_watching():
    with pytest.raises(CompileError):
        rewritten("int a[9], b; int main() { a[1] = b ? (b -= a[0], b -= 1) : 0; }", "cpp")
