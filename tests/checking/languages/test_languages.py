"""Sources as people really write them, through real compilers."""

import os
import shlex
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from editor.checking.program import Program, build
from editor.checking.running.faults import line_named
from editor.checking.running.outcomes import CompileError, Run
from editor.checking.submissions import Source
from editor.locations import bundled
from editor.model.errors import UserError
from tests.checking.submitted import CALLING, READING, TOOLS, need_tool

NEVER = threading.Event()
DEEP_JAVASCRIPT = "const down = (n) => n && 1 + down(n - 1)\nconsole.log(down(200000) - 199958)"
BOARD = "[[0,1,0],[0,0,7]]"


def built(language: str, code: str, function: str | None = None) -> Program:
    need_tool(language)
    return build(Source(code, language, "내 풀이.src"), judge=CALLING if function else READING, stop=NEVER)


def run_once(language: str, code: str, function: str | None = None) -> Run:
    with built(language, code, function) as program:
        return program.run(BOARD if function else "20 22\n", NEVER)


ADDERS = {
    "python exit": ("python", "a, b = map(int, open(0).read().split())\nprint(a + b, end='')\nexit()\nprint(0)", 0),
    "python files": (
        "python",
        "# coding: cp949\nimport sys, os  # 입력\nsys.stdin = open(os.path.join('data', 'in.txt'))\n"
        "sys.stdout = open(r'C:\\out\\result.txt', 'w')\nprint(sum(map(int, input().split())))",
        2,
    ),
    "python deep": (
        "python",
        "import sys, functools, threading\nsys.setrecursionlimit(10**6)\n"
        "def down(n): return n and down(n - 1)\n"
        "if __name__ == '__main__': threading.Thread(target=lambda: print(42 + down(100000))).start()",
        0,
    ),
    "c visual studio": (
        "c",
        '#pragma warning(disable:4996)\n#include <stdio.h>\nvoid main() { char a, b; int c; freopen("C:\\\\in", "r",'
        ' stdin); freopen("o/output.txt", "w", stdout); scanf_s("%c%c %d", &a, 1, &b, 1, &c);\n'
        'printf("%d", (a - 48) * 10 + b - 48 + c); return; }',
        4,
    ),
    "c guarded and deep": (
        "c",
        "#include <stdio.h>\n"
        "int down(int n) { volatile char pad[100]; pad[0] = 0; return n ? down(n - 1) + pad[0] : 0; }"
        '\nmain() {\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif\n'
        'int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + down(500000)); }',
        0,
    ),
    "cpp stream": (
        "cpp",
        '#include <fstream>\n#include <iostream>\nusing namespace std;\nint main() { ifstream in("/me/a.in"); '
        "int a, b; in >> a >> b; cout << a + b; }",
        1,
    ),
    "java": (
        "java",
        """package 백준.골드; // public class Wrong { static void main(String[] a) }
        import java.io.*; import java.util.*;
        class Helper { String text = "class Other { main"; }
        public class 구슬탈출 { static class Node {}
            public static void main(String... args) throws IOException {
                System.setIn(new FileInputStream("src/res/input.txt"));
                Scanner in = new Scanner(System.in); System.out.print(in.nextInt() + in.nextInt() + down(100000)); }
            static int down(int n) { return n == 0 ? 0 : down(n - 1); } }""",
        3,
    ),
    **{
        f"javascript {path}": (
            "javascript",
            f"const [a, b] = require('fs').readFileSync({path}).toString().split(' ').map(Number)\n"
            "if (require.main === module) console.log(a + b); process.exit()",
            warnings,
        )
        for path, warnings in {
            "'/dev/stdin'": 0,
            "'dev/stdin'": 0,
            '"./dev/stdin"': 0,
            "0": 0,
            "process.platform === 'none' ? '/dev/stdin' : './예제.txt'": 0,
            "__dirname + '/input.txt'": 1,
            "`${__dirname}/a/in.txt`": 1,
        }.items()
    },
    "javascript module": (
        "javascript",
        "import readline from 'readline'\nreadline.createInterface({input: process.stdin})"
        ".on('line', line => console.log(line.split(' ').reduce((sum, n) => sum + +n, 0)))",
        1,
    ),
    "javascript await in a function": (
        "javascript",
        "async function main() {\nawait 0\nconsole.log(module.exports && 42)\n}\nmain()",
        0,
    ),
    "javascript await at the top": ("javascript", "console.log(await Promise.resolve(42))", 1),
    "javascript deep": ("javascript", DEEP_JAVASCRIPT, 0),
    "java as on the judge": (
        "java",
        "public class Main { static int down(int n) { return n == 0 ? 0 : down(n - 1); }\n"
        'public static void main(String[] a) { System.out.print(down(3000000) + 40 + Integer.getInteger("BOJ")\n'
        '+ Integer.getInteger("ONLINE_JUDGE")); System.exit(0); } }',
        0,
    ),
    "python log": ("python", "print('rows', file=open('debug.txt', 'w'))\nprint(42)", 0),
    "python log of any name": ("python", "print('x' * 9_000_000, file=open('mine.txt', 'w'))\nprint(42)", 1),
    "python log beside its output": (
        "python",
        "import logging\nlogging.basicConfig(filename='log.txt'); logging.error(1)\n"
        "print(42, file=open('out.txt', 'w'))",
        1,
    ),
    "python package": ("python", "import tqdm\nprint(42)", 1),
    "kotlin": ("kotlin", 'package a\nfun main() { println(readln().split(" ").sumOf { it.toInt() }) }', 1),
}


@pytest.mark.parametrize("case", ADDERS)
def test_program_reads_and_prints(case: str) -> None:
    language, code, warnings = ADDERS[case]
    with built(language, code) as program:
        run = program.run("20 22\n", NEVER)
        assert (run.fault, run.output.strip(), run.errors) == (None, "42", "")
        assert len(program.warnings) == warnings
        assert program.time_limit == (2 if language in ("c", "cpp") else 8)


# Each returns 7 plus the number of calls so far, so a sample call that ran would show.
FUNCTIONS = {
    "python samples": (
        "python",
        "calls = []\ndef solution(board):\n    print('debug')\n    calls.append(1)\n"
        "    return board[1][2] + len(calls) * one\n"
        "def test(): assert solution([[0] * 3] * 3) == 1\ntest()\none = 1\nprint(solution([]))\n"
        "if __name__ == '__main__':\n    calls.append(input())\nexit()",
    ),
    "python class": ("python", "class Any:\n    def solution(self, board): return board[1][2] + 1"),
    "python lambda": ("python", "c = []\nsolution = lambda b: c.append(1) or b[1][2] + len(c)\nsolution([])"),
    "c": (
        "c",
        "#include <stdio.h>\nint calls;\nint solution(int** board, size_t board_rows, size_t board_cols) {\n"
        'puts("debug"); return board[board_rows - 1][board_cols - 1] + ++calls; }\nvoid main() { solution(0, 0, 0); }',
    ),
    "c length": ("c", "int solution(int **board, unsigned long board_len) { return board[board_len - 1][2] + 1; }"),
    "c array": ("c", "#define N 25\nint solution(int board[][N], int n) { return board[n - 1][2] + 1; }"),
    "cpp": (
        "cpp",
        "#include <vector>\nusing namespace std;\n#define int long long\nint calls;\n"
        "int solution(vector<vector<int>> board) { return board[1][2] + ++calls; }\nsigned main() { solution({}); }",
    ),
    "cpp class": (
        "cpp",
        "#include <vector>\n"
        "class Any { public: int solution(std::vector<std::vector<int>>& b) { return b[1][2] + 1; } };",
    ),
    "java": (
        "java",
        "package a.b;\npublic class Main { static int calls; static void solution() {}\n"
        'class Inner { private int solution(int[][] b) { System.out.println("debug"); return b[1][2] + ++calls; } }\n'
        "public static void main(String[] a) { calls = 9; } }",
    ),
    "javascript": (
        "javascript",
        "'use strict'\nlet calls = 0\nfunction solution(board) { console.log('debug'); return board[1][2] + ++calls }\n"
        "[[[], [0, 0, 0]]].forEach(solution)\nrequire('assert').equal(solution([]), 900)",
    ),
    "javascript arrow": (
        "javascript",
        "let calls = 0\nexport const solution = b => b[1][2] + ++calls\nconsole.log(solution([]))\nprocess.exit()",
    ),
    "kotlin": ("kotlin", "class Solution { var n = 0; fun solution(b: Array<IntArray>): Int = b[1][2] + ++n }"),
    "javascript class": ("javascript", "class Any { solution(b) { return b[1][2] + 1 } }"),
}
WITH_SAMPLE_CALLS = ("python samples", "python lambda", "javascript", "javascript arrow")


@pytest.mark.parametrize(
    ("language", "code"),
    [
        (
            "python",
            "c = []\ndef solution(b): return c.append(1) or b[1][2] + len(c)\nassert solution([[0] * 3] * 2) == 1",
        ),
        ("javascript", "let c = 0\nconst solution = (b) => b[1][2] + ++c\nconsole.log(solution([[], [0, 0, 0]]))"),
    ],
)
def test_sample_calls_run_once_for_each_board_as_on_the_judge(language: str, code: str) -> None:
    with built(language, code, "solution") as program:
        assert program.run(BOARD, NEVER).output == "9\n"
        assert not program.batches or program.run_many([BOARD + "\n"] * 3, NEVER, 60) == ["9\n"] * 3


def test_another_pythons_home_does_not_reach_the_program(monkeypatch, tmp_path) -> None:
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    assert run_once("python", "import heapq; print(42)").output == "42\n"


def test_old_c_that_judges_only_warn_of_compiles() -> None:
    code = (
        'void f() { return 0; }\nint g(x) { if (!x) return; return x; }\nmain() { f(); printf("%d", g(42)); return 0; }'
    )
    assert run_once("c", code).output == "42"


@pytest.mark.parametrize("case", FUNCTIONS)
def test_function_is_called_with_fresh_state(case: str) -> None:
    with built(*FUNCTIONS[case], "solution") as program:
        if case in WITH_SAMPLE_CALLS:
            runs = [program.run_without_samples(text, 60, NEVER) for text in (BOARD, BOARD + "\n")]
        else:
            runs = [program.run(BOARD, NEVER), program.run(BOARD + "\n", NEVER)]
            assert not program.batches or program.run_many([BOARD + "\n"] * 3, NEVER, 60) == ["8\n"] * 3
    assert [(run.fault, run.output, run.errors) for run in runs] == [(None, "8\n", "")] * 2


# Each prints its input plus the number of runs that its globals have seen, leaves early, and crashes on 0.
COUNTERS = {
    "python": "import builtins, sys\nbuiltins.runs = getattr(builtins, 'runs', 0) + 1\nn = int(input())\n"
    "print(n + runs + 0 // n)\nsys.exit()\nprint(0)",
    "cpp": "#include <iostream>\nstruct Runs { int n = 0; } runs;\n"
    "int main() { int n; std::cin >> n; std::cout << n + ++runs.n; exit(n == 0); }",
    "java": "public class Main { static int runs; public static void main(String[] a) {\n"
    "int n = new java.util.Scanner(System.in).nextInt(); new Thread(() -> {\n"
    "System.out.print(n + ++runs + 0 / n); try { System.exit(0); } finally { System.out.print(0); } }).start(); } }",
    "javascript": "Array.prototype.runs = ([].runs || 0) + 1\n"
    "require('readline').createInterface({input: process.stdin}).on('line', (n) => {\n"
    "console.log(+n + [].runs); process.exit(+(n == 0)); console.log(0) })",
}


@pytest.mark.parametrize("language", COUNTERS)
def test_a_batch_gives_each_input_fresh_state_and_ends_at_a_fault(language: str) -> None:
    with built(language, COUNTERS[language]) as program:
        if not program.batches:
            pytest.skip("this system cannot fork")
        outputs = program.run_many(["10\n", "20\n", "30\n", "0\n", "40\n"], NEVER, 60)
    assert list(map(str.strip, outputs)) == ["11", "21", "31"]


def test_node_has_the_judges_stack_where_the_system_will_not_give_it(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("editor.checking.languages.javascript._with_judges_stack", lambda node: (node,))
    assert run_once("javascript", DEEP_JAVASCRIPT).output == "42\n"
    assert "내 풀이.src:2" in run_once("javascript", "\nnull.x").errors
    with built("javascript", COUNTERS["javascript"]) as program:
        assert program.run("10\n", NEVER).output == "11\n"
        assert program.run_many(["10\n", "20\n"], NEVER, 60) == ["11\n", "21\n"]


def test_stand_in_for_gccs_catch_all_header_compiles() -> None:
    header = (bundled("resources") / "harness/include/bits/stdc++.h").read_text()
    assert run_once("cpp", header + "int main() { std::cout << std::bitset<8>(42).to_ulong(); }").output == "42"


@pytest.fixture(params=["libstdc++", "libc++"])
def standard_library(request, tmp_path, monkeypatch):
    """On macOS, g++ is Clang with libc++."""
    if request.param == "libc++":
        clang = [shutil.which("clang++") or "", "-stdlib=libc++"]
        probe = {"input": b"#include <vector>", "capture_output": True}
        if os.name == "nt" or not clang[0] or subprocess.run([*clang, "-E", "-xc++", "-"], **probe).returncode:
            pytest.skip("Clang with libc++ is not installed")
        (tmp_path / "g++").write_text(f'#!/bin/sh\nexec {shlex.join(clang)} "$@"\n')
        (tmp_path / "g++").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)


@pytest.mark.parametrize(
    "code",
    [
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() { cout << __gcd(84, 126) + __lg(9LL) - 3; }",
        '#include <algorithm>\n#include <cstdio>\nint main() { printf("%lld", std::__gcd(84LL, 126LL)); }',
        "#include <iostream>\nusing namespace std;\nint __gcd(int a, int b) { return a + b; }\n"
        "int main() { cout << __gcd(20, 22); }",
    ],
)
def test_gccs_helpers_work_with_either_library(standard_library, code):
    assert run_once("cpp", code).output == "42"


def test_function_that_exits_has_not_answered() -> None:
    run = run_once("python", "def solution(board):\n    print(8)\n    exit()", "solution")
    assert (run.fault, run.output, str(run.note)) == ("runtime_error", "", "It exited before solution() returned.")


@pytest.mark.parametrize(
    ("language", "code", "place"),
    [
        ("python", "\nprint(", '내 풀이.src", line 2'),
        ("c", "\nint main() { x; }", "내 풀이.src:2"),
        ("cpp", "\nint main() { x; }", "내 풀이.src:2"),
        ("java", "\nclass A { int x = y; }", "내 풀이.src:2"),
        ("javascript", "\nlet let;", "내 풀이.src:2"),
        ("kotlin", "\nval x = y", "내 풀이.src:2"),
    ],
)
def test_compile_error_has_the_compilers_words(language: str, code: str, place: str) -> None:
    with pytest.raises(CompileError) as raised:
        built(language, code)
    assert place in raised.value.output
    assert "gridwright-" not in raised.value.output
    assert line_named(raised.value.output, "내 풀이.src") == 2


@pytest.mark.parametrize(
    ("language", "code", "function"),
    [
        ("python", "# def solution(board):", "solution"),
        ("javascript", "// function solution(board) {}", "solution"),
        ("cpp", "int main() {}", "solution"),
        ("c", "int solution(int **board) { return 0; }", None),
        ("java", "class Solution { int solution(int[][] b) { return 0; } }", None),
    ],
)
def test_missing_entry_is_a_compile_error(language: str, code: str, function: str | None) -> None:
    with pytest.raises(CompileError, match=f"has no.* {function or 'main'}"):
        built(language, code, function)


@pytest.mark.parametrize("language", TOOLS)
def test_missing_compiler_says_what_to_install(monkeypatch: pytest.MonkeyPatch, tmp_path: Path, language: str) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(UserError, match="Install") as raised:
        build(Source("", language), judge=READING, stop=NEVER)
    assert not isinstance(raised.value, CompileError)


# By the number that it is given, each misreads an array, recurses without end, or hoards memory.
FAILING = {
    "python": "def down(): down()\nmode = int(input()); __import__('sys').setrecursionlimit(10**6)\n"
    "if mode == 0: [][1]\nif mode == 1: down()\n"
    "hoard = [b'x' * (1 << 20 | n) for n in range(2000)]",
    "c": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar *volatile kept;\n"
    "int down(int n) { volatile char pad[4000]; pad[0] = n; return down(n + 1) + pad[0]; }\n"
    'int main() { int mode; scanf("%d", &mode); if (mode == 0) return kept[1]; if (mode == 1) return down(0);\n'
    "for (int n = 0; n < 2000; n++) { kept = malloc(1 << 20); memset(kept, 1, 1 << 20); } }",
    "java": "class Main { static int down() { return down() + 1; }\n"
    "public static void main(String[] a) throws Exception {\n"
    "int mode = System.in.read() - 48; if (mode == 0) a[1] = null; if (mode == 1) down();\n"
    "long[][] hoard = new long[2000][1 << 17]; } }",
    "javascript": "const down = () => down() + 1\nconst mode = +require('fs').readFileSync(0, 'utf8')\n"
    "if (mode === 0) [][1][1]\nif (mode === 1) down()\n"
    "const hoard = Array.from({length: 2000}, () => new Array(1 << 17).fill(0.5))",
}


@pytest.mark.parametrize("language", FAILING)
def test_failures_are_called_what_they_are(language: str) -> None:
    with built(language, FAILING[language]) as program:
        crash, overflow, hoard = (program.run(mode, NEVER, time_limit=60) for mode in "012")
    assert (crash.fault, overflow.fault, hoard.fault) == ("runtime_error", "runtime_error", "memory_limit")
    cause = {"python": "IndexError", "c": "SIGSEGV", "java": "ArrayIndexOutOfBounds", "javascript": "TypeError"}
    assert cause[language] in str(crash.note)
    assert "stack overflow" in str(overflow.note)
    assert len(overflow.errors) < 10_000
    if language != "c":
        assert "내 풀이.src:3" in crash.errors or '"내 풀이.src", line 3' in crash.errors
        assert "gridwright" not in crash.errors and line_named(crash.errors, "내 풀이.src") == 3


@pytest.mark.parametrize(
    ("language", "code"),
    [
        (
            "java",
            "class Main { public static void main(String[] a) { long[][] kept = new long[250][];\n"
            "for (int n = 0; n < 800; n++) kept[n % 250] = new long[1 << 17]; } }",
        ),
        ("javascript", "const kept = []; for (let n = 0; n < 800; n++) kept[n % 200] = new Array(1 << 17).fill(0.5)"),
    ],
)
def test_garbage_does_not_count_against_a_program(language: str, code: str) -> None:
    with built(language, code) as program:
        assert program.run("", NEVER, time_limit=60).fault is None
