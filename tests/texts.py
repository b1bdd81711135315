"""Three small boards, and helpers to spell them, for the reader's tests."""

from editor.files.board import UnclearError
from editor.paste import reader

BOX = ("#######", "#R..#.#", "#.#..B#", "#...O.#", "#######")
DIGITS = ("00010", "01000", "00011", "11000", "00010")
LETTERS = ("XSXT", "XXXX", "TXSX", "XXXX")

BOX_LEVEL = ("candies", BOX)
TRACK_LEVEL = ("racetrack", ("S..#.", ".#...", "...##", "##...", "...#F"))
HALL_LEVEL = ("surveillance", (".S.T", "....", "T.S.", "...."))


def lines(rows, between="", before="", after="", joint="\n"):
    return joint.join(before + between.join(row) + after for row in rows)


def read(text, **options):
    """A track does not say whose it is. That is answered as a user would: with --puzzle, or else in the window."""
    try:
        return reader.read(text, **options)
    except UnclearError as error:
        if all(board.candidates for board in error.boards):
            return reader.read(text, puzzle="racetrack")
        boards = reader.read(text, prefer="racetrack")
    return boards


def found(text, **options):
    return [(board.level.puzzle, board.level.rows) for board in read(text, **options)]


box = lines(BOX)
sized_box = f"5 7\n{box}"
track = lines(DIGITS, " ")
hall = lines(LETTERS, " ")
sized_hall = f"4\n{hall}"
literal = "[" + lines(DIGITS, ",", "[", "]", ",") + "]"
box_file = f"format = 1\npuzzle = \"candies\"\ngrid = '''\n{box}\n'''\n"
