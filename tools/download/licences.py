"""The licences of all that a download carries."""

import json
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from tools.runtime import Runtime

_SYSTEM_TEXTS = Path("/usr/share/common-licenses")
_ABOUT_QT = """
Qt and PySide6 are used under the GNU LGPL, version 3 (LGPL-3 and GPL-3 here). They are unchanged, and are separate
libraries that you may replace. Their source is at https://download.qt.io/official_releases/, and the notices of
the code within them are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def collect(runtime: Runtime, folder: Path) -> None:
    folder.mkdir()
    names = []
    for record in (runtime.folder / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        names.append(f"{package['name']} {package['version']}: {package.get('license', '')}")
        if (texts := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(texts, folder / package["name"])
    for wheel in distributions(path=[str(runtime.packages)]):
        names.append(f"{wheel.name} {wheel.version}")
        for file in wheel.files or ():
            if file.parts[0].endswith(".dist-info") and re.search(r"(?i)licen[cs]e|copying|notice", str(file)):
                (copy := folder.joinpath(wheel.name, *file.parts[1:])).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), copy)
    for name in ("LGPL-3", "GPL-3"):  # Qt's wheels come without them
        shutil.copy(_SYSTEM_TEXTS / name, folder)
    listing = "\n".join(sorted(names, key=str.lower))
    (folder / "README.txt").write_text(f"This download was made from:\n\n{listing}\n{_ABOUT_QT}", "utf-8")
