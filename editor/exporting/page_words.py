"""A page's own words, by the keys that its script asks for. It fills in their fields."""

from editor.kit.moves.refusals import NO_SUCH_MOVE
from editor.kit.placements.play import ALL_USED, NEVER_ALLOWED, NOT_WITH_ALL
from editor.model.messages import msg

UNSCRIPTED = msg(
    "This page is a game, and a file preview cannot run it. Open it in a web browser of 2023 or later, with "
    "JavaScript on. On a phone, choose to open the file with a browser such as Chrome. If that is not offered, as on "
    "an iPhone, ask the sender for a link to the page, or open the file on a computer."
)
WORDS = {
    # Controls
    "undo": msg("Undo"),
    "restart": msg("Restart"),
    "hint": msg("Hint"),
    "solution": msg("Solution"),
    "cannot": msg("It cannot be done"),
    "check": msg("Check my answer"),
    "previous": msg("Previous level"),
    "next": msg("Next level"),
    "levels": msg("Levels"),
    "board": msg("Board"),
    "theme": msg("Light or dark"),
    "rules": msg("Rules"),
    "results": msg("Results"),
    "copy": msg("Copy"),
    "copied": msg("Copied."),
    "close": msg("Close"),
    # Playing
    "you": msg("You"),
    "best": msg("Best"),
    "none": msg("No solution"),
    "howToMove": msg("Use the arrow keys or buttons, swipe from the piece, or tap where it should go."),
    "howToAnswer": msg("Some levels may have no solution. If you think that this is one, press “It cannot be done”."),
    "marks": msg("★ is the best possible, and ✓ is any other win."),
    "aidedMarks": msg(
        "★ is the best possible, and ✓ is any other win. After a hint or the solution, they are ☆ and (✓)."
    ),
    "solved": msg("Solved"),
    "solvedAided": msg("Solved with help"),
    "wasBest": msg("That is the best possible."),
    "notBest": msg("There is a better way."),
    "finished": msg("That is not the best yet. Change something."),
    "lost": msg("Undo a move, or restart."),
    "restarted": msg("Undo brings your last attempt back."),
    "asking": msg("This level needs no move. What is its answer?"),
    "rightAnswer": msg("That is the answer."),
    "wrongAnswer": msg("That is not the answer."),
    "rightCannot": msg("Right: it cannot be done."),
    "canBeDone": msg("It can be done. Keep trying."),
    "noSuchMove": NO_SUCH_MOVE,
    "allUsed": ALL_USED,
    "neverAllowed": NEVER_ALLOWED,
    "notWithAll": NOT_WITH_ALL,
    "notWithMarked": msg("The rules do not allow that cell together with the marked one."),
    "cannotWin": msg("From here, no moves can win."),
    "tryMove": msg("Next move: {move}", move="{move}"),
    "tryCell": msg("Try the marked cell."),
    "takeAway": msg("One best solution has something else in the marked cell, or nothing."),
    # Watching
    "answer": msg("Answer"),
    "start": msg("At the start"),
    "shown": msg("This is a best solution."),
    "play": msg("Play the steps"),
    "pause": msg("Pause"),
    "speed": msg("Speed"),
    "back": msg("Previous step"),
    "forward": msg("Next step"),
    "steps": msg("Steps"),
    "leave": msg("Back to my game"),
    # Results
    "withHelp": msg("This page has hints and solutions."),
    "withoutHelp": msg("This page has no hints or solutions."),
    "ownCount": msg(
        "Solved without help: {own} of {all}. At the best: {best}.", own="{own}", all="{all}", best="{best}"
    ),
    "aidedCount": msg("Solved with help: {aided}.", aided="{aided}"),
    "earlierCount": msg("Solved on an older page, perhaps with help: {earlier}.", earlier="{earlier}"),
    "own": msg("without help"),
    "aided": msg("with help"),
    "earlier": msg("on an older page"),
    "unsolved": msg("not solved yet"),
    "untried": msg("not tried"),
    "wrong": msg("wrong answers: {wrong}", wrong="{wrong}"),
}
