"""Reading sources, commands and articles."""

import sys
from pathlib import Path

import pytest

from editor.checking.articles import find_program
from editor.checking.reading import read_source, source_in
from editor.checking.running.commands import split_command
from editor.checking.submissions import guess_language
from editor.model.errors import UserError
from tests.checking import submitted

PROGRAMS = {
    "python": """from collections import deque
import sys
input = sys.stdin.readline

n, m = map(int, input().split())  # 세로, 가로 크기
dx = [
0, 1,
]

# 구슬을 굴린다.
def roll(x):
    '''끝까지 굴린다.
벽에서 멈춘다.'''
    return (x // 2)

if n:
    print(roll(n))
else:
    print(-1)
""",
    "c": '#include <stdio.h>\nint n;\nint main(void)\n{\n    scanf("%d", &n); // std::cin 대신 쓴다\n}\n',
    "cpp": """#include <iostream>
using namespace std;
/* 구슬의 위치
   빨강과 파랑 */
struct Ball { int x, y; };

int main() {
cout << "답은 {" << '}';
}
""",
    "java": """package 백준;

import java.util.*;

class Point { int x; }

public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(1); // def f(): 처럼 쓴다
    }
}
""",
    "kotlin": """import java.util.*

val dx = intArrayOf(0, 1)
fun main() {
    val (n, m) = readln().split(" ").map { it.toInt() } // 세로, 가로 크기
    for (i in 0 until n) println(m)
}
""",
    "javascript": """const input = require('fs')
  .readFileSync('/dev/stdin')
  .toString()
const [n, m] = input.split(/['(]/)
function roll(x) {
  return `${x} 번`
}
console.log(roll(n))
""",
}
BEFORE = "[백준] 13460 구슬 탈출 2 (Gold)\nIt's a BFS problem.\n방문은 `visited[x][y]`로 한다.\nfor (;;) {\n"
BEFORE += "예제는 아래와 같다.\n3 5\n#####\n#RBO#\n#####\n전체 코드\n"
AFTER = "\n#####\n시간 복잡도는 O(NM) 이다.\nprint(x)를 지우자.\nThanks for reading\n"


@pytest.mark.parametrize("language", PROGRAMS)
def test_language_is_recognised(language: str) -> None:
    assert guess_language(PROGRAMS[language]) == language


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("class Solution { int solution(int[][] b) { return 1; } }", "java"),
        ("const solution = b => 1", "javascript"),
        ("int solution(vector<vector<int>> b) { return 1; }", "cpp"),
        ("print(-1)", "python"),
        ("3 5\n#####\n#RBO#\n#####", None),
        ("", None),
    ],
)
def test_language_of_short_text(code: str, language: str | None) -> None:
    assert guess_language(code) == language


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize(
    "layout", ["{code}", "{before}{code}{after}", "{before}```\nx = 1\n```\n```c\n{code}```{after}"]
)
def test_program_is_cut_out_of_an_article(language: str, layout: str) -> None:
    article = layout.format(before=BEFORE, code=PROGRAMS[language], after=AFTER)
    found = find_program(article.replace("  ", "\u00a0 ").replace("\n", "\r\n"))
    assert found is not None
    assert (found.language, found.code) == (language, PROGRAMS[language])


@pytest.mark.parametrize(
    "article", ["", BEFORE + AFTER, "The main idea of my solution (below) is BFS.", "```\ndef roll(x):\n  pass\n```"]
)
def test_article_without_a_whole_program(article: str) -> None:
    assert find_program(article) is None


@pytest.mark.parametrize("piece", ["/*", '"', "(", " ", "\n", "a", "a,", "main(", "```\n", "x = input\n", "=/["])
def test_repetitive_text_does_not_stall_the_search(piece: str) -> None:
    assert find_program("main = input;\n" + piece * 30_000) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("name", ["구슬 탈출.PY", "풀이.txt"])
def test_source_file_is_read(tmp_path: Path, encoding: str, name: str) -> None:
    (tmp_path / name).write_bytes(PROGRAMS["python"].encode(encoding))
    source = read_source(tmp_path / name)
    assert (source.code, source.language, source.name) == (PROGRAMS["python"], "python", name)


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize("layout", ["{before}{code}{after}", "# 풀이\n\n```\n{code}```\n"])
def test_code_from_a_post_keeps_its_line_numbers(language: str, layout: str) -> None:
    post = layout.format(before=BEFORE, code=PROGRAMS[language], after=AFTER)
    source = source_in(post, "post.md")
    assert (source.language, source.code.lstrip("\n")) == (language, PROGRAMS[language])
    assert all(mine in ("", theirs) for mine, theirs in zip(source.code.split("\n"), post.split("\n"), strict=False))
    assert "taken from lines" in str(source.remark)


@pytest.mark.parametrize(
    "code",
    [
        "여기서 입력을 받는다\n" + PROGRAMS["python"],
        PROGRAMS["python"] + "prnt 'done'\n",
        '"""\n```\nprint(input(), "an example that is longer than the program")\n```\n"""\nprint(input())\n',
    ],
)
def test_a_program_with_a_slip_or_a_quotation_is_not_cut_down(code: str) -> None:
    assert source_in(code).code == code


FOREIGN = {
    "Go": ("a.go", 'package main\nimport "fmt"\nfunc main() {\n\tvar n = 0\n\tfmt.Println(n)\n}'),
    "Rust": ("a.rs", 'use std::io;\nfn main() {\n    let n = 1;\n    println!("{}", n);\n}'),
    "Swift": ("a.swift", "import Foundation\nlet n = Int(readLine()!)!\nprint(n)"),
    "C#": ("a.cs", "using System;\npublic class P { static void Main(String[] a) { Console.WriteLine(1); } }"),
    "TypeScript": ("a.ts", "function solution(board: number[][]) { const n = 1; return n }"),
}


@pytest.mark.parametrize("language", FOREIGN)
def test_another_language_is_named_and_never_taken_for_one_of_ours(language: str) -> None:
    name, code = FOREIGN[language]
    for text, file in ((code, ""), (code, "a.txt"), ("x", name)):
        with pytest.raises(UserError, match=f"^{language} is not supported.* as a command"):
            source_in(text, file)


def test_no_sample_program_is_taken_for_another_language() -> None:
    for file in submitted.FOLDER.glob("*/*-*.*"):
        source = source_in(code := file.read_text("utf-8"))
        own = submitted.source_of(file).language
        assert source.code == code and source.language in (own, {"cpp": "c"}.get(own)), file.name


@pytest.mark.parametrize("content", [None, b"", b"just words", b"\x7fELF\0\0\1\xff"])
def test_file_that_is_no_source_is_refused(tmp_path: Path, content: bytes | None) -> None:
    if content is not None:
        (tmp_path / "a.out").write_bytes(content)
    with pytest.raises(UserError):
        read_source(tmp_path / "a.out")


@pytest.mark.parametrize(
    ("platform", "text", "argv"),
    [
        *(
            (platform, text, argv)
            for platform in ("linux", "win32")
            for text, argv in (
                ("  python3   sol.py ", ("python3", "sol.py")),
                ("node '내 풀이.js' \"\" --a=\"b c\" '|'", ("node", "내 풀이.js", "", "--a=b c", "|")),
                (r'python -c "print(\"a b\")"', ("python", "-c", 'print("a b")')),
            )
        ),
        ("win32", r'"C:\Program Files\py.exe" ..\new\sol.py', (r"C:\Program Files\py.exe", r"..\new\sol.py")),
        ("win32", r'& "C:\내 폴더\python.exe" "C:\a b\sol.py"', (r"C:\내 폴더\python.exe", r"C:\a b\sol.py")),
        ("win32", r"&'C:\Program Files\py.exe' .\sol.py", (r"C:\Program Files\py.exe", r".\sol.py")),
        ("win32", r"python ~\sol.py", ("python", str(Path.home() / "sol.py"))),
        ("linux", r"./my\ program", ("./my program",)),
    ],
)
def test_command_is_split(monkeypatch: pytest.MonkeyPatch, platform: str, text: str, argv: tuple[str, ...]) -> None:
    monkeypatch.setattr(sys, "platform", platform)
    assert split_command(text, Path()).argv == argv


@pytest.mark.parametrize(
    ("text", "words"), [(" ", "empty"), ('python "a.py', "never closed"), ("./a.out < input.txt", "without a shell")]
)
@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_bad_command_is_refused(monkeypatch: pytest.MonkeyPatch, platform: str, text: str, words: str) -> None:
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(UserError, match=words):
        split_command(text, Path())
