"""A function's arguments follow from the judge's declared input, and what it returns is compared as a value."""

import threading
from dataclasses import replace

import pytest

from editor.checking.program import build
from editor.checking.running.outcomes import CompileError
from editor.checking.submissions import Source
from editor.kit import Columns, Entries, Grid, Heading, Line, Places, Position, Rows, piece
from editor.model.outcome import Outcome
from editor.puzzles import judge_named
from tests import declared
from tests.checking.submitted import CALLING, need_tool

NEVER = threading.Event()
EVERYTHING = declared.puzzle(
    Line(Columns(1, 9), Rows(1, 9), Position("V"), Heading("V", {"N": "U", "E": "R"})),
    Places("A"),
    Grid({'"': "#"}, spaced=False),
    Entries("turns"),
    function=True,
    grounds=[declared.WALL],
    pieces=[declared.one("V", turns=True), piece("A", "Apple")],
    lists=[declared.TURNS],
    example="V",
)
JUDGE = EVERYTHING.judges[0]
BARE = EVERYTHING.level(("..#", "...")).with_pieces("V", [(1, 2)], "R")
FULL = BARE.with_pieces("A", [(0, 1), (1, 0)]).with_entries("turns", [(3, "L"), (15, "D")])
# Each returns a little of every argument, and a number that needs 64 bits.
WANTED = {FULL: [3, 2, 2, 69, 2, 1, 34, 2, 68, 2**40], BARE: [3, 2, 2, 69, 0, 0, 34, 0, 0, 2**40]}
ECHOES = {
    "python": "def solution(m, n, at, way, a, b, t):\n"
    "    return (m, n, at[1], ord(way), len(a), len(a) and a[1][0], ord(b[0][2]), len(t),\n"
    "len(t) and ord(t[1][3]), 2**40)",
    "javascript": "const solution = (m, n, at, way, a, b, t) => [m, n, at[1], way.charCodeAt(), a.length,\n"
    "a.length && a[1][0], b[0].charCodeAt(2), t.length, t.length && t[1].charCodeAt(3), 2n ** 40n]",
    "java": """import java.util.*; class Solution { int solution(int m) { return 0; }
        long[] solution(int m, long n, List<Integer> at, String way, int[][] a, String[] b, List<String> t) {
        return new long[] {m, n, at.get(1), way.charAt(0), a.length, a.length > 0 ? a[1][0] : 0, b[0].charAt(2),
        t.size(), t.size() > 0 ? t.get(1).charAt(3) : 0, 1L << 40}; } }""",
    "kotlin": """fun solution(m: Int, n: Long, at: IntArray, way: String, a: Array<IntArray>, b: Array<String>,
        t: List<String>) = listOf(m, n, at[1], way[0].code, a.size, if (a.size > 0) a[1][0] else 0, b[0][2].code,
        t.size, if (t.size > 0) t[1][3].code else 0, 1L shl 40)""",
    "cpp": """#include <string>\n#include <vector>\nusing namespace std;\n#define int long long
        vector<int> solution(int m, int n, vector<int> at, string way, vector<vector<int>> &a, vector<string> b,
        const vector<string> &t) { int k = a.size(), l = t.size();
        return {m, n, at[1], way[0], k, k ? a[1][0] : 0, b[0][2], l, l ? t[1][3] : 0, 1LL << 40}; }""",
    "c": """#include <stdlib.h>\n#include <string.h>
        long long* solution(int m, int n, int at[], size_t at_len, const char* way, int** a, size_t a_rows,
        size_t a_cols, const char* b[], size_t b_len, const char* t[], size_t t_len) {
        long long all[] = {m, b_len, at[at_len - 1], *way, a_rows, a_rows ? a[1][a_cols - 2] : 0, b[0][2], t_len,
        t_len ? t[1][3] : 0, 1LL << 40}; return memcpy(malloc(sizeof all), all, sizeof all); }""",
}


def built(language, code, judge):
    need_tool(language)
    return build(Source(code, language), judge=judge, stop=NEVER)


def wanting(value):
    return replace(CALLING, output=lambda outcome: value)


def is_right(value, output):
    return wanting(value).accepts(BARE, Outcome("solved", 0), output)


def test_arguments_stand_on_one_line():
    assert JUDGE.write(FULL) == '3, 2, [1,2], "E", [[0,1],[1,0]], ["..\\"","..."], ["3 L","15 D"]\n'


@pytest.mark.parametrize("language", ECHOES)
def test_every_kind_of_argument_arrives(language):
    with built(language, ECHOES[language], JUDGE) as program:
        texts = [JUDGE.write(level) + "10\n" * program.needs_length for level in WANTED]
        run = program.run(texts[0], NEVER)
        outputs = (
            program.run_many(texts, NEVER, 60) if program.batches else [program.run(t, NEVER).output for t in texts]
        )
    assert (run.fault, run.output, program.needs_length) == (None, outputs[0], language == "c")
    assert list(map(is_right, WANTED.values(), outputs)) == [True, True]


@pytest.mark.parametrize(
    ("language", "code", "value"),
    [
        ("python", "def solution(b): return [['\"7', True]]", [['"7', True]]),
        ("javascript", "const solution = (b) => [new Int32Array(2), ['a b']]", [[0, 0], ["a b"]]),
        (
            "java",
            'class Solution { Object solution(int[][] b) { return new String[][] {{"\\"7"}, {}}; } }',
            [['"7'], []],
        ),
        ("c", 'char* solution(int** b, int rows, int columns) { return "7"; }', "7"),
        (
            "cpp",
            "#include <string>\n#include <vector>\nusing namespace std;\n"
            'vector<vector<string>> solution(vector<vector<int>> b) { return {{"\\"7"}, {}}; }',
            [['"7'], []],
        ),
    ],
    ids=["python", "javascript", "java", "c", "cpp"],
)
def test_texts_and_lists_of_lists_are_returned(language, code, value):
    with built(language, code, CALLING) as program:
        assert is_right(value, program.run("[[1]]\n", NEVER).output)


def test_values_are_compared_with_their_types():
    assert is_right("YES", '"YES"') and is_right("YES", "YES\n") and is_right([1, [2]], "[1.0,[2]]")
    for value, output in (("7", "7"), (7, '"7"'), ("a b", '"a  b"'), ([1, 2], "[[1], 2]"), (["1"], "[1]"), (1, "true")):
        assert not is_right(value, output)


def test_a_function_with_too_few_parameters_is_told_the_judges():
    with pytest.raises(CompileError, match=r"solution\(int columns, int rows, int\[\] position, string heading, "):
        built("c", "int solution(int **board) { return 0; }", JUDGE)


def test_a_java_class_is_named_as_its_judge_wants():
    code = "class Main { public static void main(String[] a) { System.out.print(1); } }\n"
    with built(
        "java", code + code.replace("Main", "Solution").replace("1", "2"), judge_named("swea1249")[1]
    ) as program:
        assert (program.run("", NEVER).output, program.warnings) == ("2", ())


@pytest.mark.parametrize(
    ("code", "is_missing"),
    [
        ("int solution(int **maps, int rows, int columns);\nint solve(int **maps) { return 1; }", True),
        ("int solution(int **maps, int rows, int columns { return 1; }", False),
        ("int other(int a[ { return 1; }\nint solution(int **maps, int rows, int columns) { return 1; }", False),
    ],
)
def test_a_slip_in_the_syntax_is_not_taken_for_a_missing_function(code, is_missing):
    need_tool("c")
    with pytest.raises(CompileError) as raised:
        build(Source(code, "c"), judge=CALLING, stop=NEVER)
    assert ("has no function" in raised.value.output, "program.c:" in raised.value.output) == (
        is_missing,
        not is_missing,
    )
