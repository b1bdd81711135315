"""Files as macOS hands them over, with Cocoa and Qt's plug-in for it acted out."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from editor.ui.app import _Application

sys.platform = "darwin"
application = _Application([Path(sys.argv[-1])])
for name in [*sys.orig_argv[1:], "from the Finder.grid"]:
    if name not in application.arguments():
        application.sendEvent(application, QFileOpenEvent(name))
print(ascii([path.name for path in application.paths]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Qt reads its arguments in the code page there")
def test_a_file_opens_once_and_neither_the_launcher_nor_an_option_is_a_file(tmp_path):
    (launcher := tmp_path / "gridwright").write_text(LAUNCH)
    variables = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}
    command = [sys.executable, "-X", "utf8", launcher, "--", "내 레벨.grid"]
    assert subprocess.check_output(command, env=variables, text=True).strip() == ascii(
        ["내 레벨.grid", "from the Finder.grid"]
    )
