"""A title, an author and notes are never cleaned or garbled."""

import pytest

import editor
from editor.paste.reader import read
from tests.texts import BOX, box_file

KOREAN = ["불", "1단계", "경주로", "똠방각하", "A형", "R과 B", "漢字 길", "첫 판", "쉬움 ★", "BFS漢字", "Lv똠"]
WESTERN = ["Bob’s road", "It’s", "Café", "Größe", "ação", "“Quoted”", "1–2…", "€5", "¿Qué?"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
TYPESET = "It’s 1–2… R&amp;D <b>x</b>\xa0ＡＢ"


def titled(title):
    return f'{box_file}title = "{title}"\n'


@pytest.mark.parametrize(("titles", "legacy"), [(KOREAN, "cp949"), (WESTERN, "cp1252")])
def test_short_titles_in_every_encoding(titles, legacy):
    for encoding in (legacy, *UNICODE):
        assert [editor.parse(titled(title).encode(encoding))[0].title for title in titles] == titles, encoding


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.replace('"candies"', "“candies”"),
        lambda text: text.replace("'''", "’’’"),
        lambda text: text.replace('= "', "= “").replace('"\n', "”\n"),
        lambda text: text.replace(" = ", "\xa0＝\u3000"),
        lambda text: text.replace('"', "&quot;"),
    ],
)
def test_a_repair_leaves_words_and_comments_alone(damage):
    comment = f"# {TYPESET}\n"
    text = f"{titled(TYPESET)}author = \"{TYPESET}\"\n{comment}notes = '''\n“{TYPESET}”\n'''\n"
    (level,) = editor.parse(damage(text))
    assert (level.rows, level.title, level.author, level.notes) == (BOX, TYPESET, TYPESET, f"“{TYPESET}”\n")
    assert comment in level.source


@pytest.mark.parametrize("title", ["경주로", "불", "Café", "It’s", "Привет", "🙂"])
@pytest.mark.parametrize("stray", [b"\xff", b"\x92", b"\xe9"])
def test_a_stray_byte_in_a_comment_spoils_nothing_else(title, stray):
    (board,) = read(titled(title).encode() + b"# a" + stray + b"b\n")
    assert board.level.title == title
    assert [str(notice)[:34] for notice in board.notices] == ["Line 11: A byte here is not UTF-8,"]


def test_a_stray_byte_in_a_title_is_named():
    with pytest.raises(editor.LevelError, match="not UTF-8") as refusal:
        editor.parse(titled("경주로 X").encode().replace(b" X", b"\xff"))
    assert refusal.value.line == 10


@pytest.mark.parametrize(("typed", "title"), [("“Level “A” #2”", "Level “A” #2"), (r"“say \“hi\””", 'say "hi"')])
def test_curly_quotes_inside_curly_quotes(typed, title):
    assert editor.parse(f"{box_file}title = {typed}\n")[0].title == title
