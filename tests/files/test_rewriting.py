import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.files.rewriting import Original
from editor.model.errors import LevelError

KOREAN = "# 너비 우선 탐색으로 찾는다"
FILES = {
    "cp949": f"# coding: cp949\n{KOREAN}\nprint('답')\n".encode("cp949"),
    "mixed": f"{KOREAN}\n".encode() + f"{KOREAN}\n".encode("cp949") + b"print(1)\n",
    "windows": f"{KOREAN}\r\nprint('a\xa0b')\r\n".encode("utf-8-sig"),
    "utf-16": f"\ufeff{KOREAN}\r\nprint(1)".encode("utf-16-be"),
    "line ends": "a = 1\r\nb = '\u2028'\rc = 3\nprint(a)\n".encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_edit_changes_the_bytes(name):
    original, encoding = Original(data := FILES[name]), "utf-16-be" if name == "utf-16" else "ascii"
    assert original.rewritten(original.text) == data
    wanted = data.replace("print(".encode(encoding), "print(7, ".encode(encoding))
    assert original.rewritten(original.text.replace("print(", "print(7, ")) == wanted


def test_new_lines_follow_the_file():
    windows, korean = Original(FILES["windows"]), Original(FILES["cp949"])
    assert windows.rewritten(f"{windows.text}x = 1\n") == FILES["windows"] + b"x = 1\r\n"
    assert korean.rewritten(f"{korean.text}# 끝") == FILES["cp949"] + "# 끝".encode("cp949")
    assert Original(b"# coding: cp949\n").rewritten("# coding: cp949\n# 끝").endswith("끝".encode("cp949"))


def test_a_line_that_cannot_be_shown_keeps_its_bytes_when_it_is_moved_or_indented():
    original, (first, second, third) = Original(FILES["mixed"]), FILES["mixed"].splitlines(keepends=True)
    one, two, three = original.text.splitlines(keepends=True)
    assert original.rewritten(one + three + three + two) == first + third + third + second
    assert original.rewritten(f"  {one}  {two}  {three}") == b"  ".join((b"", first, second, third))


def test_a_character_that_the_encoding_lacks_is_named():
    original = Original(FILES["cp949"])
    with pytest.raises(LevelError, match=r"Line 4: '🍬'.*CP949"):
        original.rewritten(original.text + "# 🍬")


@given(st.sampled_from(list(FILES)), st.integers(0, 60), st.integers(0, 9), st.text("ab \n", max_size=6))
def test_an_edited_file_reads_back_as_it_was_edited(name, start, length, typed):
    original = Original(FILES[name])
    start = max(start, original.text.rfind("\ufffd") + 1, len(KOREAN) + 16 * (name == "cp949"))
    edited = original.text[:start] + typed + original.text[start + length :]
    assert Original(original.rewritten(edited)).text == edited


@pytest.mark.parametrize(
    ("before", "after"),
    [("cp949", ""), ("cp949", "utf-8"), ("cp949", "cp949"), ("", "cp949"), ("euc-kr", "cp949")],
)
@pytest.mark.parametrize("comment", ["체크", KOREAN])  # the first is valid UTF-8 too
def test_python_reads_what_was_typed_whatever_becomes_of_the_coding_line(before, after, comment):
    def program(encoding, last=""):
        return f"# coding: {encoding}\n" * bool(encoding) + f"# {comment}\n{last}"

    original, names = Original(program(before).encode(before or "utf-8")), {}
    assert original.text == program(before)
    exec(original.rewritten(program(after, "answer = '정답'\n")), names)
    assert names["answer"] == "정답"


def test_bytes_that_cannot_be_shown_survive_a_large_edit_or_stop_it():
    original = Original(data := FILES["mixed"] + b"".join(b"int a%d = 12345678;\n" % number for number in range(400)))
    lines = original.text.splitlines(keepends=True)
    assert original.rewritten("\t".join(("", *lines))) == b"\t".join((b"", *data.splitlines(keepends=True)))
    with pytest.raises(LevelError, match=r"Line 2: .*would be lost"):
        original.rewritten("//".join(("", *lines)))
