import os
import subprocess
import sys
import unicodedata

import pytest

import editor
from editor.engine.jobs import finish
from editor.files.packs import add_level, beside, in_order, read_pack, write_index
from editor.locations import bundled
from editor.model.errors import UserError
from editor.puzzles import built_in
from tests.boards import level

ROAD = level("racetrack", "S./.F")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "3주 차").mkdir()
    for name in ("a10.grid", "a2.grid", "미로.grid", "sub/B.grid", ".hidden/c.grid", "../outside.grid"):
        (folder / name).parent.mkdir(exist_ok=True)
        editor.save(ROAD, folder / name)
    return folder


def read(folder, text=None, encoding="utf-8"):
    if text is not None:
        (folder / "pack.toml").write_bytes(text.encode(encoding))
    return finish(read_pack(folder))


def test_a_plain_folder_is_a_pack_in_natural_order(folder):
    pack = read(folder)
    assert (str(pack.title), pack.names, pack.faults) == (
        "3주 차",
        ("a2.grid", "a10.grid", "sub/B.grid", "미로.grid"),
        (),
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('format = 1\ntitle = "셋째 주"\nlevels = ["미로.grid", "sub/B.grid"]', "utf-8"),
        ('title = "셋째 주"\r\nlevels = ["미로.grid", "sub\\\\b.GRID", "./미로.grid"]\r\n', "cp949"),
        ("title = “셋째 주”\nlevels = [“미로.grid”, “sub/B.grid”]", "utf-8-sig"),
        (f'title = "셋째 주"\nlevels = ["{unicodedata.normalize("NFD", "미로")}.grid", " sub/B.grid "]', "utf-16"),
    ],
)
def test_the_listed_come_first_however_the_file_was_saved(folder, text, encoding):
    pack = read(folder, text, encoding)
    assert (str(pack.title), pack.names) == ("셋째 주", ("미로.grid", "sub/B.grid", "a2.grid", "a10.grid"))


@pytest.mark.parametrize(
    "name", ["../outside.grid", "..\\outside.grid", "sub/../../outside.grid", "C:a.grid", "ABS", "link.grid"]
)
def test_no_name_leads_outside(folder, name):
    if name == "link.grid":
        if os.name == "nt":
            pytest.skip("links need a privilege there")
        (folder / name).symlink_to(folder.parent / "outside.grid")
    pack = read(folder, f"levels = ['{name.replace('ABS', str(folder.parent / 'outside.grid'))}', 'gone.grid']")
    assert pack.names == ("gone.grid", "a2.grid", "a10.grid", "sub/B.grid", "미로.grid")
    assert "outside the pack's folder" in str(pack.faults[0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("title = 'a'\nlevels = [a]", "Line 2"),
        ("format = 2", "newer"),
        ("levels = 'a'", "list"),
        ("Levels = []", "spelt"),
    ],
)
def test_a_damaged_index_is_named_and_never_written_over(folder, text, words):
    pack = read(folder, text)
    assert words in str(pack.faults[0]) and len(pack.names) == 4
    with pytest.raises(UserError, match=words):
        write_index(folder, in_order(pack.names))
    assert (folder / "pack.toml").read_text() == text


def test_changes_keep_comments_and_unknown_keys(folder):
    read(folder, '# mine\nformat = 1\nlevels = [\n  "a10.grid", # hard\n  "a2.grid",\n]\n[class]\nroom = 3\n')
    assert add_level(folder, ROAD, "a2", after="a10.grid").name == "a2-2.grid"
    write_index(folder, lambda names: names[::-1], title='"Week" 3')
    pack, text = read(folder), (folder / "pack.toml").read_text("utf-8")
    assert (str(pack.title), pack.names[2:]) == ('"Week" 3', ("a2.grid", "a2-2.grid", "a10.grid"))
    assert "# mine" in text and '"a10.grid", # hard' in text and "room = 3" in text


@pytest.mark.parametrize("puzzle", built_in(), ids=lambda puzzle: puzzle.id)
def test_bundled_levels_are_packs(puzzle):
    pack = read(bundled("levels") / puzzle.id)
    assert (pack.title, pack.faults) == (puzzle.name, ()) and all(path.is_file() for path in pack.paths)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names do not follow the locale")
def test_a_name_that_the_locale_cannot_spell_harms_no_other_level(folder):
    write_index(folder, lambda _: ["미로.grid", "a10.grid"])
    script = "import sys, pathlib; from editor.files.packs import read_pack; from editor.engine.jobs import finish\n"
    script += "pack = finish(read_pack(pathlib.Path(sys.argv[1]))); print(pack.names[0], len(pack.faults))"
    variables = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert subprocess.check_output([sys.executable, "-c", script, folder], env=variables) == b"a10.grid 1\n"


def test_a_change_is_made_to_the_pack_as_it_is_now(folder):
    seen = read(folder).names
    add_level(folder, ROAD, "new", after="a2.grid")
    write_index(folder, in_order(seen[::-1]))
    assert read(folder).names == ("미로.grid", "new.grid", "sub/B.grid", "a10.grid", "a2.grid")
    write_index(folder, beside("a2.grid", "new.grid", is_after=False))
    assert read(folder).names == ("미로.grid", "a2.grid", "new.grid", "sub/B.grid", "a10.grid")


def test_a_full_pack_takes_no_more_and_an_overfull_one_still_opens(folder):
    listed = [f"{number}.grid" for number in range(10_001)]
    pack = read(folder, f"title = 'All'\nlevels = {listed}")
    assert (str(pack.title), pack.faults, list(pack.names[:10_001])) == ("All", (), listed)
    with pytest.raises(UserError, match="at most 10,000"):
        add_level(folder, ROAD, "more")
    assert not (folder / "more.grid").exists()


def test_an_index_with_a_stray_byte_is_not_rewritten(folder):
    (index := folder / "pack.toml").write_bytes(data := "title = '셋째 주'\n# ".encode() + b"\xff\n")
    with pytest.raises(UserError, match="Line 2"):
        add_level(folder, ROAD, "more")
    assert index.read_bytes() == data
