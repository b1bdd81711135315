"""Every starter builds and reads just what its judge writes, and every problem is told in full."""

import io
import re
import sys
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest

import editor
from editor.checking.cases import Examiner
from editor.checking.languages.starters import starter
from editor.checking.program import Builds
from editor.checking.statement import address, statement
from editor.checking.submissions import Source
from editor.checking.trials import Policy, Trials
from editor.engine.jobs import Deadline, Progress, finish
from editor.kit.inputs.parts import Cases, Count, Entries, Grid, Line, Side
from editor.kit.inputs.variables import Variables
from editor.model.messages import verbatim
from editor.problems import stored
from editor.problems.declaring import drafted
from editor.problems.problem import Problem
from editor.puzzles import judge_ids, judge_named
from tests.checking.submitted import need_tool
from tests.problems.test_forms import SAMPLES, WALKERS, form_of

told = cache(lambda judge: finish(statement(judge)))
FORMATS = {"text": "s", "int": "d", "long": "lld"}
TURNS = (Line(Side(2, 100)), Line(Count("turns")))
# Shapes that no bundled judge has: the judge that it is made from, its parts, its cases and an input.
OWN = {
    "open-grid": ("boj7576", (Grid({"1": "R", "0": "."}, sides=(1, 9)),), None, "1 0 1\n0 0 1\n"),
    "open-rows": ("boj2178", (Grid({"1": ".", "0": "#"}, spaced=False),), None, "101\n111\n"),
    "open-list": ("boj3190", (TURNS[0], Entries("turns")), None, "5\n3 L\n14 D\n"),
    "one-line": (
        "boj3190",
        (*TURNS, Entries("turns", one_line=True)),
        Cases(ended_by=""),
        "5\n2\n3 L 14 D\n4\n1\n2 D\n",
    ),
    "measured": ("boj3190", (TURNS[0], Entries("turns", length="rows - 3")), None, "5\n3 L\n14 D\n"),
    "no-size": ("boj2178", (Grid({"1": ".", "0": "#"}, sides=(2, 2)),), Cases(ended_by=""), "1 0\n1 1\n0 0\n0 1\n"),
}


def shaped(name):
    if name in SAMPLES:
        judge = (puzzle := drafted(form_of(*SAMPLES[name]), SAMPLES[name])[0]).judges[0]
        return judge, judge.write(puzzle.example)
    if name not in OWN:
        return judge_named(name)[1], told(name).example[0]
    base, parts, cases, text = OWN[name]
    judge = judge_named(base)[1]
    return replace(judge, input=replace(judge.input, parts=parts, cases=cases)), text


def wanted(judge, text):
    """The words of the cases."""
    words, cases = text.split(), judge.input.cases
    if cases is None:
        return words
    return words[1:] if cases.ended_by is None else words[: len(words) - len(cases.ended_by.split())]


def flat(value):
    return [word for each in value for word in flat(each)] if isinstance(value, list | tuple) else [str(value)]


@pytest.mark.parametrize("name", [*judge_ids(), *OWN, *SAMPLES])
def test_the_python_starter_reads_the_example(name, monkeypatch):
    (judge, text), seen = shaped(name), []
    names = Variables(judge.input)
    if judge.function:
        read = list(map(names.name, judge.input.flat))
    else:
        read = [
            each for one in names.reads() for each in ([one.name] if one.extents else (v.name for v in one.variables))
        ]
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    exec(
        starter(judge, "python", "HERE").replace("# HERE", f"seen.append([{', '.join(read)}])"), scope := {"seen": seen}
    )
    if judge.function:
        assert eval(f"solution({text})", scope) == 0 and seen == [eval(f"[{text}]")]
    else:
        assert flat(seen) == wanted(judge, text)


def echoing(judge, language):
    """Statements that print all that was read, in order."""
    whole = "let" if language == "javascript" else "int"
    for read in Variables(judge.input).reads():
        loops = "".join(
            f"for ({whole} {i} = 0; {i} < {each.size}; {i}++) " for i, each in zip("ab", read.extents, strict=False)
        )
        prints = []
        for each in read.variables:
            value = read.array(each) + "[a][b]"[: 3 * len(read.extents)] if read.extents else each.name
            prints.append(
                {
                    "c": f'printf("%{FORMATS[each.type]} ", {value});',
                    "cpp": f"cout << {value} << ' ';",
                    "java": f"System.out.println({value});",
                    "javascript": f"console.log({value});",
                }[language]
            )
        line = f"{loops}{{ {' '.join(prints)} }}"
        yield line if language in ("c", "cpp") else re.sub("_(.)", lambda found: found[1].upper(), line)


def output_of(code, language, judge, text, base):
    need_tool(language)
    with closing(Builds()) as builds:
        program = finish(builds.program(Source(code, language), judge))
        with Trials(program, examiner := Examiner(base), 20) as trials:
            trials.text = lambda cases: text
            case = examiner.pose(editor.parse(told(base).example[0], judge=base)[0])
            run = finish(trials.once((case,), Policy(Deadline(None), lambda: Progress(verbatim(""))))).run
    assert run.fault is None, run.errors
    return run.output


SHAPES = ["boj14503", "boj3190", "boj1012", "boj4963", "boj18428", "swea1249", *OWN]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *((name, "c") for name in SAMPLES if name.endswith("the board  /  List 1") and "[" not in SAMPLES[name][0]),
        *((name, language) for name in SHAPES for language in ("c", "javascript")),
        *((name, language) for name in ("boj4963", "one-line", "open-grid") for language in ("cpp", "java")),
    ],
)
def test_the_other_starters_read_it_too(name, language):
    judge, text = shaped(name)
    code = starter(judge, language, "HERE").replace("// HERE", "\n".join(echoing(judge, language)))
    assert output_of(code, language, judge, text, "boj2178").split() == wanted(judge, text)


@pytest.mark.parametrize("language", ["c", "cpp", "java", "javascript"])
@pytest.mark.parametrize(
    ("name", "value", "result"), [("programmers42898", "puddle[1][0]", "2"), ("programmers17679", "rows", "6")]
)
def test_a_function_s_starter_is_given_its_arguments(name, value, result, language):
    judge, text = shaped(name)
    code = starter(judge, language, "HERE").replace("return 0;", f"return {value};")
    assert output_of(code, language, judge, text, name).strip() == result


@pytest.mark.parametrize("name", judge_ids())
def test_every_problem_is_told_with_an_example_that_is_right(name):
    judge, said = judge_named(name)[1], told(name)
    (level,) = editor.parse(said.example[0], judge=name)
    assert Examiner(name).pose(level).answer == said.example[1]
    words = " ".join(map(str, (*said.input, *said.output)))
    assert f"{judge.input.heights[1]:,}" in words and "as in the example" not in words
    assert address(judge).startswith("https://")


def test_the_word_for_no_solution_is_told_where_it_may_be_needed():
    names = ("boj2206", "boj4179", "boj7576", "boj2178", "boj2573")
    assert ["no solution" in str(told(name).output[0]) for name in names] == [True, True, True, False, False]


def test_a_problem_made_of_samples_is_told_without_running_its_program(install, tmp_path):
    program = Source(f"open({str(tmp_path / 'ran')!r}, 'w')", "python")
    install(stored.dumps(Problem("Walkers", [WALKERS], program, form_of(WALKERS)), "walkers"), "walkers.toml")
    judge_named("walkers")[0].parts.reference.allow()
    said = finish(statement("walkers"))
    assert said.example == (WALKERS, "") and "List 2" in str(said.input[3]) and not (tmp_path / "ran").exists()
