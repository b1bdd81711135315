"""Where each command stands, in groups that separators part. One that has a button in sight is in no menu."""

from editor.model.messages import msg
from editor.ui.shell.commands import Command

_C = Command

MENU_BAR = {
    msg("&File"): (
        (_C.NEW, _C.NEW_PACK, _C.OPEN, _C.RECENT),
        (_C.SAVE, _C.SAVE_AS, _C.SAVE_ALL),
        (_C.EXPORTS, _C.PRINT),
        (_C.CLOSE, _C.QUIT),
    ),
    msg("&Edit"): (
        (_C.UNDO, _C.REDO),
        (_C.CUT, _C.COPY, _C.PASTE, _C.DELETE),
        (_C.COPY_AS, _C.COPY_PICTURE),
        (_C.SELECT_ALL, _C.SELECT_NONE),
        (_C.RAISE, _C.LOWER, _C.RANDOM_FILL, _C.TURN_PIECE),
        (_C.ROTATE_RIGHT, _C.ROTATE_LEFT, _C.MIRROR_ACROSS, _C.MIRROR_DOWN),
        (_C.INSERT_ROW, _C.INSERT_COLUMN, _C.DELETE_ROW, _C.DELETE_COLUMN, _C.CLEAR),
    ),
    msg("&View"): (
        (_C.ZOOM_IN, _C.ZOOM_OUT, _C.FIT),
        (_C.PRESENT,),
        (_C.SHOW_TOOLS, _C.SHOW_SIDE, _C.RESTORE_LAYOUT),
        (_C.COUNT_FROM, _C.THEME, _C.LANGUAGE),
    ),
    msg("&Solve"): (
        (_C.SOLVE, _C.SEARCH_VIEW),
        (_C.CHECK_CLASS,),
    ),
    msg("&Design"): (
        (_C.WHAT_IF, _C.COUNT),
        (_C.GENERATE, _C.GENERATE_PACK, _C.HARDER, _C.TIDY),
        (_C.LOCK, _C.UNLOCK),
        (_C.ANOTHER_PROBLEM, _C.PROBLEM_FORM, _C.INPUT_NOT_ALLOWED),
        (_C.NEW_PUZZLE, _C.RELOAD_PUZZLES),
    ),
    msg("&Help"): ((_C.HELP_RULES, _C.HELP_MANUAL, _C.HELP_KEYS), (_C.ABOUT,)),
}
EXPORT_MENU = ((_C.EXPORT, _C.EXPORT_PACK, _C.EXPORT_TILED, _C.TEST_SET),)
CELL_MENU = (
    (_C.INSERT_ROW, _C.INSERT_COLUMN, _C.DELETE_ROW, _C.DELETE_COLUMN),
    (_C.CUT, _C.COPY, _C.PASTE, _C.DELETE),
    (_C.RAISE, _C.LOWER, _C.RANDOM_FILL, _C.TURN_PIECE),
    (_C.LOCK,),
)
