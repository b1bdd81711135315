import pytest

from editor.cli.main import main


def write(folder, *options):
    return main(["testset", "--judge", "boj15644", "-o", str(folder), "--count", "4", "--seed", "1", *options])


def test_it_writes_pairs_and_warns_that_other_outputs_are_right(tmp_path, capsys):
    assert write(tmp_path) == 0
    assert sorted(file.suffix for file in tmp_path.iterdir()) == [".in"] * 4 + [".out"] * 4
    out, err = capsys.readouterr()
    assert out == "" and "more than one output" in err


def test_existing_files_are_replaced_only_by_force(tmp_path, capsys):
    mine = tmp_path / "001-edge.out"
    mine.write_text("mine")
    assert write(tmp_path) == 2
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "mine"
    assert "--force" in capsys.readouterr().err
    assert write(tmp_path, "--force") == 0
    assert mine.read_text() == "-1\n"


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert write(tmp_path / "file") == 2
    assert "not a folder" in capsys.readouterr().err


@pytest.mark.parametrize("now", [(), ("--numbered",)])
@pytest.mark.parametrize("before", [(), ("--numbered",)])
def test_force_leaves_no_part_of_an_earlier_set_and_all_of_the_users_files(tmp_path, before, now):
    assert main(["testset", "--judge", "boj18428", "-o", str(tmp_path), "--count", "12", *before]) == 0
    own = {"sample-1.in": "3\nT X S\nX X X\nX X X\n", "13.in": "mine", "13.out": "mine", "notes.txt": "mine"}
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    assert write(tmp_path, *now) == 2
    assert write(tmp_path, "--force", *now) == write(tmp_path / "fresh", *now) == 0
    files, fresh = (
        {file.name: file.read_text() for file in each.glob("*.*")} for each in (tmp_path, tmp_path / "fresh")
    )
    assert files == fresh | own


def test_the_users_own_numbered_tests_are_no_earlier_set(tmp_path):
    (tmp_path / "1.in").write_bytes(b"4 5\n#####\n#R..#\n#B#O#\n#####\n")
    (tmp_path / "1.out").write_text("2\nRD\n")
    assert write(tmp_path) == write(tmp_path, "--force") == 0
    assert (tmp_path / "1.in").exists() and (tmp_path / "1.out").exists()


@pytest.mark.parametrize("judge", ["boj15683", "boj2206", "boj13460"])  # two of them start with the same test
@pytest.mark.parametrize("deleted", [1, 5])
def test_an_earlier_set_goes_though_it_lacks_a_test_and_has_windows_line_ends(tmp_path, judge, deleted):
    assert main(["testset", "--judge", judge, "-o", str(tmp_path), "--count", "12", "--numbered"]) == 0
    for file in tmp_path.iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    for file in tmp_path.glob(f"{deleted}.*"):
        file.unlink()
    assert write(tmp_path, "--force") == 0
    assert not [file.name for file in tmp_path.iterdir() if file.stem.isdigit()]
