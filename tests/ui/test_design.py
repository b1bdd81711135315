"""The Design menu."""

import editor
from tests import brute
from tests.boards import level


def test_the_what_if_map_follows_the_board(ui):
    ui.open(level("racetrack", "S../##./..F"))
    ui.menu("what_if")
    ui.until(lambda: "Point at a cell" in ui.parts.what_if.state.text())
    assert ui.scene.layers and ui.shell.overlays.about(ui.shell.level, (0, 1)) is not None
    ui.drag((2, 0))
    assert not ui.scene.layers
    ui.until(lambda: ui.scene.layers)
    ui.menu("what_if")
    assert not ui.scene.layers


def test_stepping_through_the_best_solutions(ui):
    ui.open(level("racetrack", "S../.../..F"))
    ui.solve()
    pager, seen = ui.parts.answer.alternatives, set()
    ui.until(pager.forward.isVisible)
    assert pager.text.text().startswith("2 ")
    while pager.forward.isEnabled():
        shown = ui.answer
        ui.click(pager.forward)
        ui.until(lambda shown=shown: ui.answer is not shown)
        seen.add(ui.answer.outcome.moves[0])
    assert seen == {"R", "D"}
    ui.keys("F5")
    assert ui.answer is None and not pager.isVisible()


def test_generating_reaches_the_target_or_says_why_not(ui):
    def ask(dialog):
        dialog.board_size.setText("2x2")
        ui.click(dialog.go)
        ui.until(lambda: "No level" in dialog.card.verdict.text())
        assert not dialog.ok.isEnabled()
        dialog.board_size.setText("6x7")
        dialog.target.setText("6")
        ui.click(dialog.go)
        ui.until(lambda: "Found" in dialog.card.verdict.text())
        ui.click(dialog.ok)

    ui.with_dialog(lambda: ui.keys("Ctrl+G"), ask)
    assert (ui.shell.level.grid.shape, brute.best(ui.shell.level)) == ((6, 7), 6)
    assert ui.document.modified


def test_make_harder_leaves_locked_cells_and_is_one_step(ui):
    def take(dialog):
        ui.until(lambda: dialog.found and dialog.found.reached)
        ui.click(dialog.ok)

    ui.open(start := level("racetrack", "S..../...../...../...../....F"))
    ui.keys("S")
    ui.drag((0, 0), (4, 1))
    ui.menu("lock")
    ui.with_dialog(lambda: ui.menu("harder"), take)
    assert brute.best(ui.shell.level) > brute.best(start)
    assert [row[:2] for row in ui.shell.level.rows] == [row[:2] for row in start.rows]
    assert ui.shell.level.locks == ("xx...",) * 5
    ui.keys("Ctrl+Z")
    assert (ui.shell.level.rows, ui.shell.level.locks) == (start.rows, ("xx...",) * 5)


def test_tidy_removes_what_changes_nothing(ui):
    ui.open(level("racetrack", "S../.#./#.F"))
    ui.menu("tidy")
    assert ui.board == "S../.../..F" and "2 walls" in ui.notice


def test_a_test_set_asks_before_replacing_files(ui, tmp_path):
    def ask(dialog):
        dialog.count.setText("6")
        ui.click(dialog.ok)

    ui.prompts.replies.append(folder := tmp_path / "tests")
    ui.with_dialog(lambda: ui.menu("test_set"), ask)
    inputs = sorted(folder.glob("*.in"))
    assert len(inputs) == 6
    for file in inputs:
        assert editor.solve(editor.load(file)).answer == file.with_suffix(".out").read_text().strip()
        file.write_text("mine")
    ui.prompts.replies += [folder, "cancel"]
    ui.with_dialog(lambda: ui.menu("test_set"), ask)
    assert {file.read_text() for file in inputs} == {"mine"}


def test_the_tools_follow_a_puzzle_of_numbers(ui):
    def ask(dialog):
        ui.until(lambda: "coins" in dialog.hint.text())
        dialog.target.setText("12")
        ui.click(dialog.go)
        ui.until(lambda: "Found" in dialog.card.verdict.text())
        ui.click(dialog.ok)

    ui.open(level("toll", "S.F/...").with_numbers([[1, 2, 3], [7, 7, 0]]))
    ui.menu("what_if")
    ui.until(lambda: "Point at a cell" in ui.parts.what_if.state.text())
    assert "number to 0" in ui.parts.what_if.change.text()
    ui.menu("tidy")
    assert ui.shell.level.numbers.tolist() == [[1, 2, 3], [0, 7, 0]] and "Cleared 1 cell" in ui.notice
    ui.with_dialog(lambda: ui.keys("Ctrl+G"), ask)
    assert (ui.shell.level.puzzle, brute.best(ui.shell.level)) == ("toll", 12)
