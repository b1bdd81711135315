"""How mistakes that many puzzles share are usually mended."""

from editor.model.messages import msg

FULL_STATE = msg(
    "Index the visited marks by everything that can differ between two arrivals. Test and set that whole key "
    "in one place."
)
BREADTH_FIRST = msg(
    "Search breadth first, with a queue in place of the recursion or the stack. The first win that it meets "
    "is then the shortest."
)
EVERY_MOVE = msg(
    "Compare your table of moves with the rules, and see that the loop runs over all of it. "
    "Then see that no test turns a move away by mistake."
)
COUNT_BY_HAND = msg(
    "Work out the smallest board by hand, and see what the start and the last step count for. Then correct "
    "the starting value, or the place where the answer is taken."
)
EVERY_COMBINATION = msg(
    "The board is small enough to try every combination, so leave none out. List the candidates first, and "
    "let one loop or recursion run over that list."
)
FRESH_COPY = msg(
    "Give each try a deep copy of the board, row by row. Or undo every change as soon as that try is over."
)
TWO_SIDES = msg(
    "Compare the row with the number of rows, and the column with the number of columns. Use the same order "
    "where the tables are made."
)
TEST_THE_START = msg(
    "Test for the goal when a position leaves the queue, not when it enters. The start is then tested like any other."
)
CHEAPEST_FIRST = msg(
    "Keep the least cost so far for each position, and go on from one again whenever that falls. A heap that gives the"
    " cheapest first does it quickest."
)
