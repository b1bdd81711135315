"""The folder in which compiled kernels are kept between runs.

Numba trusts its cache, and damaged machine code could crash the program or change an answer. So each
folder is named after the source that it was built from, and is used only while its checksum holds.
"""

import hashlib
import shutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from editor.locations import cache_folder


class KernelCache:
    def __init__(self, module: ModuleType, compiler_version: str) -> None:
        source = Path(str(module.__file__)).read_bytes()
        constants = sorted((name, value) for name, value in vars(module).items() if isinstance(value, int))
        key = hashlib.sha256(source + repr((constants, compiler_version, sys.version)).encode()).hexdigest()
        self._folder = cache_folder() / "kernels" / key[:16]
        self._seal = self._folder / "checksum"

    def __enter__(self) -> Path:
        if not self._sealed():
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder.mkdir(parents=True)
        # Numba would answer an unwritable folder by quietly using another, which has no checksum.
        tempfile.TemporaryFile(dir=self._folder).close()
        return self._folder

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
        elif not self._sealed():
            self._seal.write_bytes(self._checksum())

    def _sealed(self) -> bool:
        try:
            return self._seal.read_bytes() == self._checksum()
        except OSError:
            return False

    def _checksum(self) -> bytes:
        digest = hashlib.sha256()
        for file in sorted(self._folder.rglob("*.nb[ic]")):
            digest.update(file.name.encode() + file.read_bytes())
        return digest.digest()
