import errno
import os
import stat
import threading

import pytest

from editor.files import disk
from editor.files.board import MAX_BYTES
from editor.files.saving import save_level
from editor.model.errors import LevelError
from editor.model.level import Level
from editor.paste.reader import read
from tests.boards import level

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.grid"
    path.write_bytes(b"old")
    return path


def test_save_returns_what_it_wrote_and_leaves_nothing_else(old):
    assert save_level(level("candies", "R.BO"), old) == old.read_bytes()
    assert read(old.read_bytes())[0].level == level("candies", "R.BO")
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("rows", [(), ("R.", "B"), ("R?",), ("R" * 257,)])
def test_a_malformed_level_is_not_saved(old, rows):
    with pytest.raises(LevelError):
        save_level(Level("candies", rows), old)
    assert old.read_bytes() == b"old"


def test_short_writes_are_continued(old, monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:2]))
    disk.write_safely(old, b"all of it")
    monkeypatch.undo()
    assert old.read_bytes() == b"all of it"


@pytest.mark.parametrize("step", ["write", "fsync"])
def test_a_full_disk_leaves_the_old_file_whole(old, monkeypatch, step):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch, pytest.raises(OSError) as caught:
        patch.setattr(os, step, full)
        disk.write_safely(old, b"new")
    assert (str(disk.explain_os_error(caught.value)), caught.value.filename) == ("The disk is full.", str(old))
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError):
        disk.write_safely(old, b"new")
    assert old.read_bytes() == b"old"


@posix_only
def test_a_link_stays_a_link_and_the_mode_is_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.grid")
    link.symlink_to(old)
    disk.write_safely(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (True, b"new", 0o640)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe, got = tmp_path / "pipe", []
    os.mkfifo(pipe)
    listener = threading.Thread(target=lambda: got.append(pipe.read_bytes()), daemon=True)
    listener.start()
    disk.write_safely(pipe, b"new")
    listener.join(10)
    assert (got, pipe.is_fifo()) == ([b"new"], True)


def test_a_file_past_the_limit_is_refused_without_reading_the_rest(old):
    os.truncate(old, 3 * MAX_BYTES)
    with old.open("rb") as stream:
        with pytest.raises(LevelError, match="16 MiB"):
            disk.read_stream(stream)
        assert stream.tell() == MAX_BYTES + 1
