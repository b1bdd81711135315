"""The Korean catalog is complete and current, and no English reaches the screen around it."""

import ast
import gettext
import json
import os
import re
import subprocess
import sys
from functools import cache
from string import Formatter

import pytest

from editor.language import show, tr, use_language
from editor.model.messages import Message, joined, plural
from editor.model.particles import EITHER
from tools import translations
from tools.translations import MARKERS, MO_FILE, PO_FILE, ROOT

RERUN = "Run: python -m tools.translations"
HANGUL = re.compile("[가-힣]")
NAMES = {"Node.js", "a JDK", "Python, C, C++, Java, JavaScript"}

# Calls that put text on the screen, with the positions of that text among their arguments.
SHOWN_AT = {
    **dict.fromkeys(
        (
            *("setText", "setPlainText", "setPlaceholderText", "setToolTip", "setStatusTip", "setWhatsThis"),
            *("setWindowTitle", "setTitle", "setIconText", "setDetailedText", "setInformativeText", "showMessage"),
            *("setAccessibleName", "setAccessibleDescription", "setSuffix", "setPrefix", "setSpecialValueText"),
            *("addItem", "addItems", "addRow", "addButton", "addMenu", "addAction"),
            *("QLabel", "QPushButton", "QCheckBox", "QRadioButton", "QGroupBox", "QAction", "QMenu"),
            *("label", "button", "add_button", "code_box", "as_tooltip", "Card", "verbatim"),
        ),
        (0,),
    ),
    **dict.fromkeys(("say", "action_button", "setTabText", "setTabToolTip", "setItemText"), (1,)),
    **dict.fromkeys(("addTab", "chooser", "Segments"), (0, 1)),
    **dict.fromkeys(("present", "drawText"), (1, 2, 3)),
}
SHOWN_KEYWORDS = {"text", "toolTip", "placeholderText", "windowTitle", "accessibleName", "headline", "detail"}


@pytest.fixture(scope="module")
def entries():
    return translations.extract()


@pytest.fixture(scope="module")
def korean():
    return translations.read_translations(ROOT / PO_FILE)


@pytest.fixture
def in_korean():
    use_language("ko")
    yield
    use_language("en")


def called_name(call):
    return call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")


@cache
def calls_in(path):
    return [node for node in ast.walk(ast.parse(path.read_bytes(), path)) if isinstance(node, ast.Call)]


def calls_under(folder):
    return [(path, call) for path in sorted(folder.rglob("*.py")) for call in calls_in(path)]


def literal_texts(call):
    """The English of a call to one of the markers; nothing for other calls, or if it is not all literal."""
    wanted = len(MARKERS.get(called_name(call), ()))
    texts = [arg.value for arg in call.args[:wanted] if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
    return texts if len(texts) == wanted else []


def placeholders(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def has_words(text):
    return text not in NAMES and bool(re.search("[A-Za-z]{2}", re.sub(r"\{.*?\}|<.*?>|Gridwright", "", text)))


def place(path, node):
    return f"{path.relative_to(ROOT)}:{node.lineno}"


def literals(node):
    """The string literals that can end up in an expression's value, not counting those given to further calls."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.Dict(values=parts):
            pass
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            pass
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            parts = [one, other]
        case _:
            return []
    return [text for part in parts for text in literals(part)]


def bare_english(call):
    """A text that is in both languages at once needs no translation."""
    shown = [call.args[index] for index in SHOWN_AT.get(called_name(call), ()) if index < len(call.args)]
    shown += [keyword.value for keyword in call.keywords if keyword.arg in SHOWN_KEYWORDS]
    return [text for node in shown for text in literals(node) if has_words(text) and not HANGUL.search(text)]


def test_every_message_is_translated(entries, korean):
    assert [english for english in entries if english not in korean] == [], RERUN


def test_translations_are_korean(korean):
    assert [english for english, text in korean.items() if has_words(english) and not HANGUL.search(text)] == []


def test_placeholders_and_their_formats_match(entries, korean):
    fullest = {english: entry.plural or english for english, entry in entries.items() if english in korean}
    assert [english for english, text in fullest.items() if placeholders(text) != placeholders(korean[english])] == []


def test_menus_keep_their_mnemonics(korean):
    menus = {english: found[0].upper() for english in korean if (found := re.search(r"&\w", english))}
    assert menus
    assert [english for english, key in menus.items() if f"({key})" not in korean[english]] == []


def test_no_id_is_both_plain_and_plural():
    """Gettext keeps one entry an id, so one of the two uses would get the other's words."""
    uses = {tuple(texts) for _, call in calls_under(ROOT / "editor") if (texts := literal_texts(call))}
    assert [texts for texts in uses if len(texts) == 2 and texts[:1] in uses] == []


def test_both_catalog_files_are_current(entries, korean):
    po, mo = translations.catalog_files(entries, korean)
    current = {"po": (ROOT / PO_FILE).read_bytes() == po, "mo": (ROOT / MO_FILE).read_bytes() == mo}
    assert current == {"po": True, "mo": True}, RERUN


def test_the_program_shows_what_the_po_file_says(entries, korean, in_korean):
    with (ROOT / MO_FILE).open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for english in entries.keys() & korean.keys():
        many = entries[english].plural
        assert (compiled.ngettext(english, many, 2) if many else compiled.gettext(english)) == korean[english]
    assert tr("&File") == "파일(&F)"
    counts = [show(plural("{n:,} obstacle", "{n:,} obstacles", count)) for count in (1, 1200)]
    assert counts == ["장애물 1개", "장애물 1,200개"]


@pytest.mark.parametrize(
    ("english", "arguments", "words"),
    [
        ("The level has no {piece} ({symbol}).", {"piece": "빨간 사탕", "symbol": "R"}, "빨간 사탕(R)이 없습니다"),
        ("The level has no {piece} ({symbol}).", {"piece": "열쇠", "symbol": "L"}, "열쇠(L)가 없습니다"),
        ("Convert to {puzzle}", {"puzzle": "2개의 사탕"}, "사탕으로 "),
        ("Convert to {puzzle}", {"puzzle": "경주로 건설"}, "건설로 "),
        ("Convert to {puzzle}", {"puzzle": "감시 피하기"}, "피하기로 "),
        ("It ended with exit code {code}.", {"code": 3}, "3으로 "),
        ("It ended with exit code {code}.", {"code": 1}, "1로 "),
        ("{text} is not a whole number.", {"text": "'1,5'"}, "'1,5'는 "),
        ("{text} is not a whole number.", {"text": "'이(가) {n}'"}, "'이(가) {n}'은 "),
        ("{text} is not a whole number.", {"text": "''"}, "''는 "),
    ],
)
def test_a_particle_suits_the_word_before_it(in_korean, english, arguments, words):
    assert words in show(Message(english, arguments))


def test_no_particle_is_fixed_after_a_field_and_counts_do_not_read_as_ordinals(entries, korean):
    for english, text in korean.items():
        assert not re.search(r"\}(?:[이가을를은는과와로]|으로)[ .,]", text), text
        assert not re.search(r"[가-힣]\([가-힣]\)|\([가-힣]\)로", EITHER.sub("", text).replace("시간(초)", "")), text
        assert "tilt" not in english or not re.search(r"[}0-9]번(?!째)", text), text


def test_every_id_is_extracted(entries):
    """Before Python 3.12, Babel does not look inside f-strings."""
    used = {texts[0] for _, call in calls_under(ROOT / "editor") if (texts := literal_texts(call))}
    assert used - entries.keys() == set()


def test_every_id_is_a_literal():
    calls = [(path, call) for path, call in calls_under(ROOT / "editor") if called_name(call) in MARKERS]
    assert calls
    assert [place(path, call) for path, call in calls if not literal_texts(call)] == []


def test_the_window_is_handed_no_bare_english():
    calls = calls_under(ROOT / "editor" / "ui")
    assert [(place(path, call), text) for path, call in calls for text in bare_english(call)] == []


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('box.setText("Save")', ["Save"]),
        ('label(f"{count} levels", "small")', [" levels"]),
        ('button(tr("Stop") if busy else "Start", go)', ["Start"]),
        ('chooser(tr("Mode"), {"edit": "Edit"})', ["Edit"]),
        ('QLineEdit(placeholderText="Title")', ["Title"]),
        ('label(tr("Save") + " · ", "heading")', []),
    ],
)
def test_bare_english_is_recognised(code, found):
    assert bare_english(ast.parse(code, mode="eval").body) == found


def solve_in(language, board):
    variables = {**os.environ, "LANGUAGE": language, "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "editor", "solve", "--json"]
    return subprocess.run(command, input=board, capture_output=True, encoding="utf-8", env=variables, cwd=ROOT)


def test_output_for_programs_is_the_same_in_korean():
    solvable, unsolvable = "3 6\n######\n#BR.O#\n######\n", "3\nT S X\nX X X\nX X X\n"
    english, korean = (solve_in(language, f"{solvable}\n{unsolvable}") for language in ("en", "ko"))
    assert len([json.loads(line) for line in english.stdout.splitlines()]) == 2
    assert (korean.returncode, korean.stdout) == (english.returncode, english.stdout)


def test_an_error_is_in_korean():
    english, korean = (solve_in(language, "no board here") for language in ("en", "ko"))
    assert korean.returncode == english.returncode != 0
    assert korean.stdout == english.stdout
    assert HANGUL.search(korean.stderr)
    assert not HANGUL.search(english.stderr)


def test_the_tool_fills_reports_and_drops(tmp_path, capsys):
    for folder in ("editor", "levels"):
        (tmp_path / folder).mkdir()
    source, additions = tmp_path / "editor" / "words.py", tmp_path / "fill.json"
    source.write_text('msg("Open")\ntr("Open " "all")\nplural("{n} cell", "{n} cells", count)\n')
    (tmp_path / "levels" / "one.grid").write_text('title = "Box"\nnotes = ""\n')
    additions.write_text(json.dumps({"Open": "열기", "Box": "상자", "Typo": "오타"}))

    assert translations.main(["--fill", str(additions)], tmp_path) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"Open all": "", "{n} cell": ""}
    assert "Typo" in printed.err
    with (tmp_path / MO_FILE).open("rb") as file:
        assert gettext.GNUTranslations(file).ngettext("{n} cell", "{n} cells", 2) == "{n} cells"

    source.write_text("")
    assert translations.main([], tmp_path) == 0
    assert translations.read_translations(tmp_path / PO_FILE) == {"Box": "상자"}
    assert "Open" not in (tmp_path / PO_FILE).read_text("utf-8")


@pytest.mark.parametrize("content", ["{", "[]", '{"Open": 1}'])
def test_the_tool_refuses_a_bad_file(tmp_path, capsys, content):
    (tmp_path / "fill.json").write_text(content)
    with pytest.raises(SystemExit):
        translations.main(["--fill", str(tmp_path / "fill.json")], tmp_path)
    assert "fill.json" in capsys.readouterr().err
    assert not (tmp_path / PO_FILE).exists()


def test_no_words_stay_no_words():
    with (ROOT / MO_FILE).open("rb") as file:
        assert joined(()).render(gettext.GNUTranslations(file)) == ""
