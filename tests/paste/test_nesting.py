import pytest

import editor

BOARD = "3\nT X S\nX X X\nX X X\n\n"


@pytest.mark.parametrize("unit", ["[", "[\n", "[0,", "{ 가 ("])
def test_a_flood_of_open_brackets_is_refused_where_it_starts(unit):
    with pytest.raises(editor.LevelError, match="10,000 brackets") as refusal:
        editor.parse(BOARD + "f(x)\n" + unit * 10_001)
    assert refusal.value.line == 7


def test_fewer_are_passed_over():
    assert len(editor.parse(BOARD + "(" * 10_000)) == 1
