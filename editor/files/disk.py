"""Reading files within the size limit, and writing them so that a failure never harms what was there."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from editor.files.board import MAX_BYTES, too_much_text
from editor.model.errors import UserError
from editor.model.messages import Message, msg, verbatim

_CAUSES = {
    errno.ENOENT: msg("There is no such file or folder."),
    errno.EACCES: msg("Permission was refused: the file or its folder is read-only or in use, or is someone else's."),
    errno.EPERM: msg("The system does not permit it."),
    errno.EROFS: msg("The disk is read-only."),
    errno.ENOSPC: msg("The disk is full."),
    errno.EDQUOT: msg("Your share of the disk is full."),
    errno.EFBIG: msg("The file would be larger than the system allows."),
    errno.EISDIR: msg("That is a folder, not a file."),
    errno.ENOTDIR: msg("Part of the path is a file, not a folder."),
    errno.EEXIST: msg("A file of that name is in the way."),
    errno.ENAMETOOLONG: msg("The name is too long."),
    errno.ELOOP: msg("The path holds a link that leads back to itself."),
    errno.EIO: msg("The disk reported a fault."),
}


def explain_os_error(error: OSError) -> Message:
    return _CAUSES.get(error.errno or 0) or verbatim(error.strerror or str(error))


def cause_of(error: OSError | UserError) -> Message:
    return error.message if isinstance(error, UserError) else explain_os_error(error)


def identity(path: Path) -> object:
    """The same for every way to spell a file's path: through `..`, a link, or another letter case."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # some network disks number no files
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_much_text()
    return data


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as stream:
        return read_stream(stream)


def write_safely(path: Path, data: bytes) -> None:
    """Replace a file's content, whole or not at all. Links are followed, and the file keeps its mode."""
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):  # a device or a pipe cannot be replaced
        with path.open("wb") as stream:
            stream.write(data)
        return
    # A rename asks only the folder for permission, so it would replace a read-only file.
    if old is not None and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    try:
        _replace(Path(os.path.realpath(path)), data, old)
    except OSError as error:
        error.filename = str(path)  # the draft's name would mean nothing to the user
        raise


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    draft = target.with_name(f".gridwright-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb", buffering=0) as stream:
            if old is not None:
                _inherit(draft, old)
            _write_all(stream.fileno(), data)
            os.fsync(stream.fileno())
        _rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):  # makes the rename itself last; Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anything has the file open, as a virus scanner or our own watcher may for a moment."""
    for _ in range(10 if os.name == "nt" else 0):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


def _inherit(draft: Path, old: os.stat_result) -> None:
    """Owner and mode, as far as the user and the file system allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        count = os.write(descriptor, rest)
        if count == 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        rest = rest[count:]
