import subprocess
import sys

import pytest

from tools.download import launchers


@pytest.mark.skipif(sys.platform != "linux", reason="the launcher is a script for Linux")
def test_the_linux_launcher_finds_its_python_through_a_link_with_nothing_on_the_path(tmp_path):
    bundle = tmp_path / "내 프로그램"
    python = bundle / "python" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    python.chmod(0o755)
    launchers.for_linux(bundle)
    link = tmp_path / "link"
    link.symlink_to(bundle / "gridwright")

    printed = subprocess.check_output([link, "첫 상자.grid"], env={"PATH": str(tmp_path)}, encoding="utf-8")

    assert printed.splitlines() == ["-I", "-m", "editor", "첫 상자.grid"]
