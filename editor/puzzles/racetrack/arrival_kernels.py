"""The inner loop of the Race Track search view: the cheapest cost of entering each cell in each direction.

The solver needs only the axis. This is the textbook's table, in which any change of direction is a corner,
turning back included. So a state is `cell * 4 + direction`, on a board with a wall all round.
Walls cost -1, and each of the two prices has its own sorted queue, as in the solver.
"""

from editor.engine.kernels import DONE, MORE, Ints, Longs, kernel

# Fields of `place`.
AHEAD_HEAD, AHEAD_TAIL, TURN_HEAD, TURN_TAIL = range(4)
FIELDS = 4


@kernel
def spread(
    costs: Longs, width: int, straight: int, corner: int, ahead: Ints, turns: Ints, place: Longs, budget: int
) -> int:
    ahead_head, ahead_tail = place[AHEAD_HEAD], place[AHEAD_TAIL]
    turn_head, turn_tail = place[TURN_HEAD], place[TURN_TAIL]
    status = MORE
    for _ in range(budget // 4):
        if turn_head < turn_tail and (ahead_head == ahead_tail or costs[turns[turn_head]] < costs[ahead[ahead_head]]):
            state = turns[turn_head]
            turn_head += 1
        elif ahead_head < ahead_tail:
            state = ahead[ahead_head]
            ahead_head += 1
        else:
            status = DONE
            break
        heading, cost = state & 3, costs[state] + straight
        for direction in range(4):
            stride = width if direction < 2 else 1
            entered = ((state >> 2) + (stride if direction & 1 else -stride)) * 4 + direction
            if direction == heading:
                if cost < costs[entered]:
                    costs[entered] = cost
                    ahead[ahead_tail] = entered
                    ahead_tail += 1
            elif cost + corner < costs[entered]:
                costs[entered] = cost + corner
                turns[turn_tail] = entered
                turn_tail += 1
    place[AHEAD_HEAD], place[AHEAD_TAIL] = ahead_head, ahead_tail
    place[TURN_HEAD], place[TURN_TAIL] = turn_head, turn_tail
    return status
