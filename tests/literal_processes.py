"""The rules of the puzzles with numbers or turns, stated literally. Nothing here uses the product's code.

A board is a list of rows of whole numbers, as the puzzle's first judge writes it.
"""

SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def cells(board):
    return {(r, c): value for r, row in enumerate(board) for c, value in enumerate(row)}


def around(cell, among, steps=SIDES):
    return [other for down, right in steps if (other := (cell[0] + down, cell[1] + right)) in among]


def groups(among, steps=SIDES):
    """In reading order."""
    left, found = set(among), []
    while left:
        found.append(group := [min(left)])
        left.remove(group[0])
        for cell in group:
            group += (new := around(cell, left, steps))
            left -= set(new)
    return found


def islands(board, diagonals=0):
    return len(groups([cell for cell, value in cells(board).items() if value], SIDES + CORNERS * diagonals))


def tomatoes(board):
    box, days = cells(board), 0
    while 0 in box.values():
        today = [cell for cell in box if box[cell] == 0 and any(box[other] == 1 for other in around(cell, box))]
        if not today:
            return None
        box, days = box | dict.fromkeys(today, 1), days + 1
    return days


def least_sums(board, start):
    tolls = cells(board)
    least, before = {start: tolls[start]}, None
    while least != before:
        before = dict(least)
        for cell, paid in before.items():
            for other in around(cell, tolls):
                least[other] = min(least.get(other, paid + tolls[other]), paid + tolls[other])
    return least


def toll(board, start=(0, 0), finish=None):
    return least_sums(board, start)[finish or (len(board) - 1, len(board[0]) - 1)]


def dust(board, seconds):
    room, height, width = cells(board), len(board), len(board[0])
    upper, lower = (r for (r, _), value in room.items() if value == -1)
    room = {cell: value for cell, value in room.items() if value >= 0}

    def downwind(r, c):
        edge, outwards = (0, -1) if r <= upper else (height - 1, 1)
        if r in (upper, lower) and c < width - 1:
            return r, c + 1
        if c == width - 1 and r != edge:
            return r + outwards, c
        if r == edge and c > 0:
            return r, c - 1
        return (r - outwards, c) if c == 0 else (r, c)

    for _ in range(seconds):
        room = {
            cell: value + sum(room[other] // 5 - value // 5 for other in around(cell, room))
            for cell, value in room.items()
        }
        room = dict.fromkeys(room, 0) | {downwind(*cell): v for cell, v in room.items() if downwind(*cell) in room}
    return sum(room.values())


def best(level):
    """Of a level, from its rows, numbers and rules alone."""
    words = {"islands": {"L": 1}, "tomatoes": {"R": 1, "#": -1}, "dust": {"P": -1}}.get(level.puzzle, {})
    board = [
        [words.get(symbol, level.number((r, c))) for c, symbol in enumerate(row)] for r, row in enumerate(level.rows)
    ]
    if level.puzzle == "toll":
        places = {symbol: cell for cell, symbol in cells(level.rows).items()}
        return toll(board, places["S"], places["F"])
    return globals()[level.puzzle](board, **level.rules)
