"""The answers that a text posts beside its boards."""

import pytest

from tests.cli.running import gridwright
from tests.texts import read

BOX = "4 5\n#####\n#R..#\n#B#O#\n#####\n"
HALL = "3\nT X S\nX X X\nX X X\n"
TRACK = "[[0,0,0],[0,0,0],[0,0,0]]"


@pytest.mark.parametrize(
    ("text", "posted"),
    [
        (f"예제 입력 1\n{BOX}예제 출력 1\n3\n예제 입력 2\n{BOX}예제 출력 2\n-1\n", ["3", "-1"]),
        (f"### 예제 입력 4 복사\n```\n{BOX}```\n### 예제 출력 4 복사\n```\n2\n```\n", ["2"]),
        (f"Sample input\n{HALL}\nSample output\nyes\n", ["YES"]),
        (f"{BOX}\n**정답**: 7\n출력: 5\n", ["7"]),
        (f"| board | result |\n|---|---|\n| {TRACK} | 900 |\n| `{TRACK}` | 3800 |\n", ["900", "3800"]),
        (f"board\tresult\n{TRACK}\t900\n", ["900"]),
        # Unsure, so nothing is said.
        (f"예제 입력 1\n{BOX}예제 입력 2\n{BOX}예제 출력 1\n2\n예제 출력 2\n3\n", [None, None]),
        (f"{BOX}\n{BOX}\n출력\n2\n3\n", [None, None]),
        (f"{BOX}\nIt was wrong for a while.\n출력\n5\n", [None]),
        (f"{BOX}\n출력: 5\n결과: 6\n", [None]),
        (f"board\ttime\n{TRACK}\t12\n", [None]),
        (f"{TRACK}\nanswer = 0\nfor row in board:\n    answer += 1\n", [None]),
        (f"board = {TRACK}\nresult = 987654321\n", [None]),
    ],
)
def test_an_answer_is_paired_with_its_board_only_where_that_is_sure(text, posted):
    assert [board.posted for board in read(text)] == posted


@pytest.mark.parametrize(
    ("posted", "note"),
    [
        ("2", None),
        ("3", "The text says 3; the answer is 2.\n"),
        ("1", "The text says 1; the answer is 2. The text is right for 구슬 탈출 (Baekjoon 13459).\n"),
    ],
)
def test_solve_remarks_on_a_difference_and_still_prints_its_own_answer(posted, note):
    ran = gridwright("solve", given=f"{BOX}예제 출력\n{posted}\n")
    assert (ran.code, ran.out) == (0, "2\n")
    assert ran.err.endswith(note) if note else not ran.err
