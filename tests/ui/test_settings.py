"""The settings, as several windows change them."""

import json

import pytest

from editor.ui.widgets.settings import Settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("editor.ui.widgets.settings.settings_folder", lambda: tmp_path)
    return tmp_path / "settings.json"


def test_changes_to_a_list_merge_and_reach_the_other_window(file):
    file.write_text(json.dumps({"packs": ["old", "kept"], "theme": "dark"}))
    one, other = Settings(), Settings()
    one.change_list("packs", lambda packs: [*packs, "first"])
    one.set("theme", "light")
    other.change_list("packs", lambda packs: [*(pack for pack in packs if pack != "old"), "second"])
    for settings in (one, other, one):
        settings.synchronise()
    assert one.items("packs", str) == other.items("packs", str) == ["kept", "first", "second"]
    assert (other.get("theme", ""), Settings().get("theme", "")) == ("dark", "light")


@pytest.mark.parametrize("step", ["read_bytes", "write_safely"])
def test_a_disk_that_fails_for_a_while_loses_nothing(file, monkeypatch, step):
    def refuse(*arguments):
        raise PermissionError

    file.write_text(json.dumps({"played_best": ["a"]}))
    settings = Settings()
    settings.change_list("played_best", lambda marks: [*marks, "b"])
    with monkeypatch.context() as failing:
        failing.setattr(f"editor.ui.widgets.stored.{step}", refuse)
        settings.synchronise()
    settings.synchronise()
    assert json.loads(file.read_text())["played_best"] == ["a", "b"]


def test_a_damaged_file_is_set_aside(file):
    file.write_text(damaged := '{"played_best": ["a"],}')
    settings = Settings()
    settings.set("live", True)
    settings.synchronise()
    assert file.with_suffix(".damaged").read_text() == damaged and Settings().get("live", False)
