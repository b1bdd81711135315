"""What is known of a document's file, by which another program's changes are told from ours."""

from pathlib import Path
from typing import NamedTuple

from editor.files import disk
from editor.model.errors import LevelError


class OnDisk(NamedTuple):
    digest: str | None = None  # of what it held when we last read or wrote it; None if it is gone
    disputed: bool = False  # it holds another program's version, which saving would replace


def digest(data: bytes) -> str:
    import hashlib  # OpenSSL is slow to load, and a start need not open any file of the user's

    return hashlib.sha256(data).hexdigest()


def digest_on_disk(path: Path) -> str | None:
    try:
        return digest(disk.read_bytes(path))
    except FileNotFoundError:
        return None
    except LevelError:  # grown past the limit
        return ""
