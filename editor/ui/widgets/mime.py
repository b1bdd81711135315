"""What a drop or the clipboard holds."""

from pathlib import Path

from PySide6.QtCore import QMimeData


def contents(data: QMimeData | None) -> tuple[list[Path], str]:
    if data is None:
        return [], ""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()], data.text()
