"""Sound boards, in the shapes in which people paste them."""

import json

import numpy as np
import pytest

from editor.files.board import NoBoardError, UnclearError
from editor.model.errors import LevelError
from editor.paste import reader
from tests.texts import (
    BOX,
    BOX_LEVEL,
    DIGITS,
    HALL_LEVEL,
    LETTERS,
    TRACK_LEVEL,
    box,
    box_file,
    found,
    hall,
    lines,
    literal,
    read,
    sized_box,
    sized_hall,
    track,
)

NUMBERS = [[int(cell) for cell in row] for row in DIGITS]


def prefixed(text, prefix):
    return lines(text.split("\n"), before=prefix)


def escaped(text):
    return text.replace("\n", "\\n")


def full_width(text):
    return "".join(chr(ord(char) + 0xFEE0) if char > " " else "\u3000" if char == " " else char for char in text)


PLAIN = {
    "sized box": (sized_box, BOX_LEVEL),
    "box": (box, BOX_LEVEL),
    "spaced box": ("5 7\n" + lines(BOX, " "), BOX_LEVEL),
    "sized hall": (sized_hall, HALL_LEVEL),
    "hall": (hall, HALL_LEVEL),
    "unspaced hall": (lines(LETTERS), HALL_LEVEL),
    "track": (track, TRACK_LEVEL),
    "sized track": (f"5\n{track}", TRACK_LEVEL),
    "unspaced track": (lines(DIGITS), TRACK_LEVEL),
    "sized unspaced track": ("5 5\n" + lines(DIGITS), TRACK_LEVEL),
    "track in level symbols": (lines(TRACK_LEVEL[1]), TRACK_LEVEL),
    "hall in level symbols": (lines(HALL_LEVEL[1]), HALL_LEVEL),
    "literal": (literal, TRACK_LEVEL),
    "tall literal": ("[\n" + lines(DIGITS, ", ", "  [", "],") + "\n]", TRACK_LEVEL),
    "strings": ("[\n" + lines(BOX, "", '  "', '",') + "\n]", BOX_LEVEL),
    "level file": (box_file, BOX_LEVEL),
}
SURROUNDINGS = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "lower case": str.lower,
    "indented": lambda text: prefixed(text, "\t  "),
    "no-break": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n\u200b"),
    "ellipses": lambda text: text.replace("...", "…"),
    "quoted reply": lambda text: "On Monday you wrote:\n" + prefixed(text, "> > ") + "\n\nThat's the one.",
    "slashes": lambda text: "int main() {}\n" + prefixed(text, "// "),
    "block comment": lambda text: "/**\n" + prefixed(text, " * ") + "\n */",
    "fence": lambda text: f"## Test 1\nIt's this (sorry:\n```text\n{text}\n```\nso\nto\n",
    "prose": lambda text: f"반례입니다.\n\n{text}\n\n정답: 3\n감사합니다...",
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "cp949": lambda text: f"# 예제 입력\n\n{text}".encode("cp949"),
    "marked": lambda text: "\ufeff" + text,
}


@pytest.mark.parametrize("surrounding", SURROUNDINGS)
@pytest.mark.parametrize("name", PLAIN)
def test_every_spelling_in_every_surrounding(name, surrounding):
    text, level = PLAIN[name]
    assert found(SURROUNDINGS[surrounding](text)) == [level]


@pytest.mark.parametrize("name", [name for name in PLAIN if name != "level file"])
@pytest.mark.parametrize(
    "change",
    [
        full_width,
        lambda text: "<pre><code>" + text.replace("\n", "<br>").replace(" ", "&nbsp;") + "</code></pre>",
        lambda text: lines(text.split("\n"), before="<p>", after="</p>"),
        lambda text: prefixed(text, "# "),
        lambda text: f'data = """{text}"""',
        lambda text: f"const input = `{text}`;",
    ],
)
def test_web_pages_and_programs(name, change):
    text, level = PLAIN[name]
    assert found(change(text)) == [level]


@pytest.mark.parametrize(
    "text",
    [
        prefixed(sized_box, "#"),
        prefixed("5 7\n" + lines(BOX, " "), "# "),
        "#\n" + prefixed(sized_box, "# ").replace("\n", "\n#\n") + "\n#",
        "5,7,,,,,,\n" + lines(BOX, ",", after=","),
        '"5";"7"\n' + lines(BOX, '";"', '"', '"'),
        "5x7\n" + box,
        "1\n" + sized_box,
        "입력: " + sized_box,
        "Input: " + box,
        "# 1\n" + box,
        "### Case 2\n" + box + "\n### Output\n1\nR",
        "#" * 30 + "\n" + sized_box + "\n" + "#" * 30,
        sized_box.replace("B#", "B#   <- blue is here"),
        sized_box.replace("B#", "B# // blue"),
        sized_box.replace("#", "\\#"),
        lines(BOX, before="`", after="`"),
        "/".join(BOX),
        f"| It fails on | `{'/'.join(BOX)}` | -1 | 8 |",
        f"Try {' / '.join(BOX)}.",
        sized_box.replace("\n", " "),
        escaped(sized_box),
        json.dumps({"input": sized_box + "\n", "output": "3"}),
        f"echo -e '{escaped(sized_box)}' | ./a.out",
        "String s = " + lines(["5 7", *BOX], before='"', after='\\n"', joint="\n    + ") + ";",
        lines(["5 7", *BOX], before='sb.append("', after='\\n");'),
        f'auto s = R"({sized_box})";',
        f"board = '''\\\n{box}\n'''.split()",
        json.dumps(BOX),
        repr(BOX),
        json.dumps(["5 7", *BOX]),
        json.dumps([5, 7, *BOX]),
        json.dumps([[5, 7], *map(list, BOX)]),
        json.dumps([[row] for row in BOX]),
        json.dumps([list(row) for row in BOX], indent=2),
        "[" + lines(BOX, before="“", after="”", joint=", ") + "]",
        "[" + lines(BOX, ", ", "[", "]", ", ") + "]",
        "[" + lines(BOX, "", 'list("', '")', ", ") + "]",
        "char[][] g = {\n" + lines(BOX, "", '"', '".toCharArray(),') + "\n};",
        "g = [\n  # '#RBO###',\n" + lines(BOX, "", "  '", "',  # it's a row") + "\n  # '#.....#',\n]",
        box_file + "\nAny idea why this fails?",
        "Here is my file:\n\n" + box_file.replace("'''", "’’’").replace('"', "”"),
    ],
)
def test_boxes(text):
    assert found(text) == [BOX_LEVEL]


@pytest.mark.parametrize(
    "text",
    [
        str(np.array(NUMBERS)),
        repr(np.array(NUMBERS, float)),
        repr(tuple(map(tuple, NUMBERS))),
        json.dumps(NUMBERS, indent=4),
        json.dumps([5, *NUMBERS]),
        json.dumps([[5], *NUMBERS]),
        json.dumps({"n": 5, "board": NUMBERS, "answer": 1800}),
        lines(map(str, NUMBERS)),
        f"assert solution(5, {literal}) == 1800  # {{0, 1}}",
        "new int[][]{" + lines(DIGITS, ", ", "new int[]{", "}", ", ") + "}",
        "List.of(" + lines(DIGITS, ",", "Arrays.asList(", ")", ",\n") + ");",
        "vec![" + lines(DIGITS, ",", "vec![", "]", ",") + "]",
        "[][]int{" + lines(DIGITS, ",", "[]int{", "}", ",") + "}",
        "{" + lines(DIGITS, ",", "vector<int>{", "}", ", /* [x] */ ") + "}",
        "listOf(" + lines(DIGITS, ",", "mutableListOf(", ")", ",") + ")",
        "[" + lines(DIGITS, " ", joint="; ") + "]",
        "b = [  # (0,0) is the start\n  # [1,1,1,1,1],\n"
        + lines(DIGITS, ",", "  [", "], # (row)")
        + "\n# [0,0,0,0,0]\n]",
        "{\n" + lines(DIGITS, ",", "{", "},", "\n// {1,1,1,1,1},\n") + "\n}",
        ">>> b = [" + lines(DIGITS, ",", "[", "]", ",\n...      ") + "]",
        "# b = [" + lines(DIGITS, ",", "[", "]", ",\n#      ") + "]",
        f"| board | result |\n|---|---|\n| {literal} | 1800 |",
        literal.replace("[", "\\[").replace("]", "\\]"),
        json.dumps(DIGITS),
        lines(DIGITS, "\t", "\t", "\t\t"),
        lines(DIGITS, ".0;", after=".0"),
        lines(DIGITS, ".000000000000000000e+00 ", after=".000000000000000000e+00"),
        f"경로: (0,0) -> (0,1), (0,0), (1,1), (1,0)\n{literal}",
        f"if mode in ('r', 'rb') or pair in [('R', 'B'), ('B', 'R')]:\n{literal}",
        lines(DIGITS, " | ", "| ", " |").replace("\n", "\n|---|---|:-:|---|---|\n", 1),
        "| a | b | c | d | e |\n|---|---|---|---|---|\n" + lines(DIGITS, " | ", "| ", " |"),
        "<table>" + lines(DIGITS, "</td><td>", "<tr><td>", "</td></tr>") + "</table>",
        prefixed(track, "#"),
        "5 " + track.replace("\n", " "),
        lines(DIGITS) + "\n1800",
        "5\n" + lines(DIGITS) + "\n1100",
        track + "\n11000",
        f"{literal}\n\n900\n1100\n1000\n",
        literal
        + """
        dirs = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        dx, dy = [0, 0, 1, -1], [1, -1, 0, 0]
        moves = [(-1, 0, 0), (0, 1, 1), (1, 0, 2), (0, -1, 3)]
        named = [(0, 1, 'R'), (1, 0, 'D'), (0, -1, 'L'), (-1, 0, 'U')]
        int d[2][4] = {{0, 1, 0, -1}, {1, 0, -1, 0}};
        down = [[0, 1], [1, 0]]; both = [[0, 1], [1, 0], [1, 1]]
        seen = [[0] * n for _ in range(n)]; cost = [[0, 0, 0] for _ in b]
        q = [[0, 0, 0]]; q = deque([(0, 0, 0, -1)]); pq.push({0, 0, 0, 1}); q.add(new Node(0, 0, 0));
        return min(bfs(0, 0, 0), bfs(0, 0, 1)) + dp[0][0][1]
        for x, t in [(x, s), (s, t)]: grid[0] = [0, 0, 0]; board[1][1] in ('#', 'O')
        """,
    ],
)
def test_tracks(text):
    assert found(text) == [TRACK_LEVEL]


@pytest.mark.parametrize(
    "text",
    [
        "4,,,\n" + lines(LETTERS, ","),
        lines(LETTERS, '","', '"', '"'),
        "4\n" + lines(LETTERS, ",", '"', '"'),
        json.dumps([" ".join(row) for row in LETTERS]),
        json.dumps([4, *map(list, LETTERS)]),
        "[" + lines(LETTERS, " ", '"', '".split()', ", ") + "]",
        "test\n" + lines(LETTERS) + "\nNO",
        "Test 1\n" + sized_hall + "\nYES\nso",
    ],
)
def test_halls(text):
    assert found(text) == [HALL_LEVEL]


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        (f"{sized_box}\n{sized_hall}\n{literal}\n{sized_box}", [BOX_LEVEL, HALL_LEVEL, TRACK_LEVEL, BOX_LEVEL]),
        (f"{box}\n\n{box}", [BOX_LEVEL] * 2),
        (f"{box}\n-1\n{box}\n0\n{box}\n10\n{box}\n1\n{box}\n3\nRDL\n{box}", [BOX_LEVEL] * 6),
        (f"{sized_box}\n4\n{box}", [BOX_LEVEL] * 2),
        (f"{box}\n답 3\n{box}\n---\n{box}", [BOX_LEVEL] * 3),
        (f"{track}\n1800\n{track}\n900\n\n{track}\n-1", [TRACK_LEVEL] * 3),
        (f"{lines(DIGITS)}\n1800\n{lines(DIGITS)}\n1100\n{lines(DIGITS)}", [TRACK_LEVEL] * 3),
        (f"5\n{track}\n1800\n5\n{track}\n5\n{track}", [TRACK_LEVEL] * 3),
        (f"2\n{sized_hall}\nYES\n{sized_hall}\nNO", [HALL_LEVEL] * 2),
        (f"{sized_hall}\n{sized_hall}".replace("\n", "\n\n"), [HALL_LEVEL] * 2),
        (f"{sized_hall}\n\n{hall}", [HALL_LEVEL] * 2),
        (f"[{literal}, {literal}]", [TRACK_LEVEL] * 2),
        (f"{literal}{literal}\n{literal}", [TRACK_LEVEL] * 3),
        (lines(map(str, NUMBERS)) + "\n\n" + lines(map(str, NUMBERS)), [TRACK_LEVEL] * 2),
        (json.dumps([BOX, LETTERS]), [BOX_LEVEL, HALL_LEVEL]),
        (json.dumps([[sized_box, "3"], [sized_hall, "NO"]]), [BOX_LEVEL, HALL_LEVEL]),
        (f"{box_file}[rules]\nmax_tilts = 3\n{box_file}", [BOX_LEVEL] * 2),
        (f"{box_file}[[more]]\n[more.about]\n{box_file}", [BOX_LEVEL] * 2),
        (box_file * 3, [BOX_LEVEL] * 3),
        (f'title = "a"\n{box_file}[rules]\nmax_tilts = 3\n' * 2, [BOX_LEVEL] * 2),
        (f"{sized_hall}\n\n```toml\n{box_file}```\n{literal}", [HALL_LEVEL, BOX_LEVEL, TRACK_LEVEL]),
        (f"{box_file}\n{sized_hall}", [BOX_LEVEL, HALL_LEVEL]),
        (f"puzzle = 'candies'\nprint(solve('''\n{sized_box}\n'''))", [BOX_LEVEL]),
    ],
)
def test_several_boards_come_in_order(text, levels):
    assert found(text) == levels


@pytest.mark.parametrize("side", [10, 11, 100, 101])
@pytest.mark.parametrize("size", ["{0}", "{0} {0}"])
def test_a_size_that_looks_like_a_row(side, size):
    text = "\n".join([size.format(side), *["0" * side] * side] * 2)
    assert [(len(rows), len(rows[0])) for _, rows in found(text)] == [(side, side)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "",
        "to\nso\n\nTest\ntext\nbest",
        "##########\n# Title  #\n##########",
        "#####\n#####\n...\n\n...\n...",
        "[0, 0, 1, 0, 0, 0, 0, 1, 0]",
        "board = ['T', 'X', 'X', 'S']",
        "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]",
        "q = [[0, 0, 0]]",
        "board = [[0, 0, 0]] * 3",
        "5 7",
        "3\n1\n0\n1\n900\n1600\n2100",
        "see ../../../x and 2001/01/10, R/B/O or and/or",
        "words = ['to', 'so', 'box', 'test']",
        "{{1,0},{0,1},{-1,0},{0,-1}}",
    ],
)
def test_texts_with_no_board(text):
    with pytest.raises(NoBoardError, match="no board"):
        read(text)


def test_a_two_by_two_counts_only_alone():
    assert found("[[0,1],[0,0]]") == found("0 1\n0 0") == [("racetrack", ("S#", ".F"))]
    assert found(f"[[0,1],[0,0]]\n{sized_box}") == [BOX_LEVEL]
    assert found("2\n0 1\n0 0") == [("racetrack", ("S#", ".F"))]
    with pytest.raises(UnclearError, match="Line 1"):
        reader.read(f"2\n0 1\n0 0\n{sized_box}")
    with pytest.raises(NoBoardError, match="line 2"):
        read("[[0,1],[0,0]]\n[[0,0],[0,0]]")


@pytest.mark.parametrize(
    ("text", "level", "notice"),
    [
        (sized_box.replace("O", "0"), BOX_LEVEL, "Line 5: '0' was read as 'O', the hole."),
        (box.replace("B#\n", "B#\n\n"), BOX_LEVEL, "Line 4: The rows above and below the blank line"),
        (track.replace("\n", "\n\n", 1), TRACK_LEVEL, "Line 2: The rows above and below the blank line"),
        (lines(BOX[:4]), ("candies", BOX[:4]), "Line 1: This board is open at the top or bottom"),
        (lines(LETTERS[:3], " "), ("surveillance", HALL_LEVEL[1][:3]), "Line 1: This board is 3 × 4"),
    ],
)
def test_what_is_repaired_or_assumed_is_reported(text, level, notice):
    (board,) = read(text)
    assert (board.level.puzzle, board.level.rows) == level
    assert [str(each)[: len(notice)] for each in board.notices] == [notice]


def test_a_board_that_fits_two_puzzles_names_both_unless_one_is_preferred():
    with pytest.raises(LevelError, match=r"(?s)(?=.*Race Track)(?=.*Surveillance)"):
        reader.read("S..\n.#.\n...")
    assert found("S..\n.#.\n...", prefer="racetrack")[0][0] == "racetrack"
    assert found("S..\n.#.\n..S")[0][0] == "surveillance"
    assert found(box, prefer="racetrack") == [BOX_LEVEL]


def test_boards_know_their_line_their_rules_and_whether_they_are_a_file():
    boards = read(f"hello\n{sized_box}\n\nx = {literal}\n```\n{box_file}[rules]\nmax_tilts = 4\n```")
    assert [(board.line, board.is_level_file) for board in boards] == [(2, False), (9, False), (11, False)]
    assert [boards[0].level.rules, boards[2].level.rules] == [{"max_tilts": 10}, {"max_tilts": 4}]
    assert read("# mine\n\n" + box_file)[0].is_level_file
    assert not any(board.is_level_file for text in (box_file * 2, box_file + "\nthanks") for board in read(text))


@pytest.mark.parametrize(("text", "level"), [(sized_box, BOX_LEVEL), (sized_hall, HALL_LEVEL), (track, TRACK_LEVEL)])
@pytest.mark.parametrize(
    "code",
    [
        'string all[] = {{R"({0})",\nR"({0})"}};',
        'run(u8R"in({0})in");\nrun(R"({0})");',
        'let a = r#"{0}"#;\nlet b = r"{0}";',
        'var a = @"{0}";\nreturn @"{0}";',
        'want = {{\n    """{0}""": 1,\n    """{0}""": 2}}',
        "cases = ['''{0}''',\n'''{0}''']",
        "const all = [`{0}`,\n`{0}`];",
    ],
)
def test_long_strings_of_any_language(code, text, level):
    assert found(code.format(text)) == [level] * 2


@pytest.mark.parametrize(("text", "level"), [(sized_box, BOX_LEVEL), (sized_hall, HALL_LEVEL)])
@pytest.mark.parametrize(
    "statement",
    [
        '    yield "{row}"',
        "yield return '{row}';",
        'rows[{index}] = "{row}";',
        'cout << "{row}" << endl;',
        's += "{row}\\n"',
    ],
)
def test_a_statement_a_row(statement, text, level):
    code = "\n".join(statement.format(index=index, row=row) for index, row in enumerate(text.split("\n")))
    assert found(f'name = "mine"\n{code}\nanswer = "3"') == [level]


@pytest.mark.parametrize("name", [name for name in PLAIN if name not in ("level file", "spaced box")])
@pytest.mark.parametrize("marks", ["# # ", "## ", "# # # ", "// // ", "// # ", "# // ", "> # # "])
def test_comment_marks_at_any_depth(marks, name):
    text, level = PLAIN[name]
    assert found(prefixed(text, marks)) == [level]


def test_a_row_commented_out_more_deeply_than_its_list_is_left_out():
    rows = ["# [1,1,1,1,1],", *(f"[{','.join(row)}]," for row in DIGITS), "# [0,0,0,0,0],"]
    assert found(prefixed("\n".join(("b = [", *rows, "]")), "# # ")) == [TRACK_LEVEL]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_printed_rows_may_keep_their_line_breaks(end):
    assert found(str([[*row, *end] for row in BOX])) == found(str([row + end for row in BOX])) == [BOX_LEVEL]


@pytest.mark.parametrize("unit", ["'\n", "{0}", "1\n", "so on ", "[", "[\n", "[0,", "{ 가 ("])
def test_a_long_repeat_hides_nothing_after_it(unit):
    text = f"{unit * 30_000}\nnext:\n{sized_box}"
    assert [(board.level.rows, board.line) for board in read(text)] == [(BOX, text.count("\n") - len(BOX) + 1)]
