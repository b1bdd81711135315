import os
import shutil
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


@pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("makensis") and shutil.which("wine")), reason="needs NSIS and Wine"
)
def test_the_installer_removes_only_what_it_installed(tmp_path, qapp):
    bundle, tools = tmp_path / "made" / "Gridwright", tmp_path / "Tools"
    mine = {tools / "python" / "python.exe", tools / "licences" / "mine.txt"}
    for file in (*mine, bundle / "python" / "python.exe", bundle / "python" / "Lib" / "__pycache__" / "old.pyc"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(str(file))
    launchers._draw_icon(bundle / "gridwright.ico")
    variables = {**os.environ, "WINEPREFIX": str(tmp_path / "prefix"), "WINEDEBUG": "-all"}
    variables["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="

    def run(*command):
        subprocess.run(command, env=variables, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def install():
        launchers.make_installer(bundle, tmp_path / "setup.exe")
        run("wine", tmp_path / "setup.exe", "/S", "/D=Z:" + str(tools).replace("/", "\\"))

    install()
    home = tools / "Gridwright"
    assert (home / "python" / "Lib" / "__pycache__" / "old.pyc").exists()
    mine.add(added := home / "python" / "my script.py")
    added.write_text(str(added))
    (bundle / "python" / "Lib").rename(bundle / "python" / "New")
    install()
    assert {path.name for path in (home / "python").iterdir()} == {"python.exe", "New", added.name}
    run("wine", home / "Uninstall.exe", "/S")
    run("wineserver", "--wait")
    assert {path for path in tools.rglob("*") if path.is_file()} == mine
    assert all(file.read_text() == str(file) for file in mine)
