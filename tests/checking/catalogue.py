"""Mistakes on the puzzles that have no traps, each as an edit to a right program."""

from dataclasses import replace

from tests.checking import submitted

RIGHT = {file.name.removesuffix(".txt"): file for file in submitted.files("catalogue")}
_TOLL = {
    "right-and-down": [(", (y - 1, x), (y, x - 1)", "")],
    "visited": [
        ("heapq.heappop(heap)", "heap.pop(0)"),
        ("heapq.heappush(heap, ", "heap.append("),
        ("cost + tolls[ny][nx] < best[ny][nx]", "best[ny][nx] == 10**9"),
    ],
}
# For each program and mistake, what is replaced by what.
EDITS = {
    "boj2667-bfs.py": {"unsorted": [("sorted(sizes)", "sizes")]},
    "boj2667-dfs.js": {"sorted-as-text": [("(a, b) => a - b", "")]},
    "boj1012-dfs.py": {
        "swapped": [("x, y = map", "y, x = map")],
        "marks-kept": [("    seen = [[False] * m for _ in range(n)]\n", "")],
        "recursion": [("sys.setrecursionlimit(10000)", "")],
    },
    "boj1012-dfs.cpp": {
        "marks-kept": [("memset(seen, 0, sizeof seen);", "")],
        "field-kept": [("memset(field, 0, sizeof field);", "")],
    },
    "boj4963-dfs.py": {
        "swapped": [("w, h = map", "h, w = map")],
        "marks-kept": [("    seen.clear()\n", "")],
        "recursion": [("sys.setrecursionlimit(10000)", "")],
    },
    "boj4963-dfs.java": {
        "count-kept": [("count = 0;", "")],
        "no-corners": [("d = 0; d < 9; d++", "d = 1; d < 9; d += 2")],
    },
    "boj7576-bfs.py": {
        "swapped": [("m, n = map", "n, m = map")],
        "search-per-source": [("spread(ripe)", "for each in ripe: spread([each])")],
        "search-per-source-mending": [
            ("spread(ripe)", "for each in ripe: spread([each])"),
            ("box[ny][nx] == 0", "(box[ny][nx] == 0 or box[ny][nx] > box[y][x] + 1)"),
        ],
        "one-too-high": [("box)) - 1", "box))")],
        "pop-0": [("deque(sources)", "list(sources)"), ("popleft()", "pop(0)")],
    },
    "boj7576-bfs.js": {"shift": [("queue[head++]", "queue.shift()")]},
    "boj7576-bfs.cpp": {"swapped": [("&m, &n", "&n, &m")]},
    "boj4485-dijkstra.py": {
        **_TOLL,
        "first-toll": [("= tolls[0][0]", "= 0")],
        "wording": [("{number}: ", "{number} : ")],
        "from-0": [("number = 1", "number = 0")],
        "never-counted": [("    number += 1\n", "")],
    },
    "swea1249-dijkstra.py": {**_TOLL, "wording": [("#{number}", "{number}")]},
    "swea1249-relaxing.java": {"right-and-down": [("d < 4", "d < 2")], "from-0": [('"#" + t', '"#" + (t - 1)')]},
    "boj17144-simulation.py": {
        "in-place": [("[row[:] for row in room]", "room")],
        "corner": [("range(edge, row, step)", "range(edge + step, row, step)")],
        "purifier-summed": [(" + 2)", ")")],
    },
    "boj17144-simulation.java": {"corner": [("y != edge; y -= step", "y != edge + step; y -= step")]},
    "boj2468-bfs.py": {"no-dry-day": [("range(0, ", "range(1, ")]},
    "boj2573-simulation.py": {
        "in-place": [("[row[:] for row in sea]", "sea")],
        "endless": [("    if not ice:\n        year = 0\n        break\n", "")],
    },
    "programmers159993-bfs.py": {
        "marks-kept": [("        seen.clear()\n", "")],
        "minus-one-added": [("there < 0 or on < 0", "there < 0")],
    },
    "programmers42898-table.js": {
        "swapped": [("[x, y]", "[y, x]")],
        "reduced-at-the-end": [(" % 1000000007", ""), ("ways[n][m]", "ways[n][m] % 1000000007")],
    },
    "programmers42898-table.java": {
        "swapped": [("each[1]][each[0]", "each[0]][each[1]")],
        "row-past-a-puddle": [(" && !wet[1][x]; x++)", "; x++) if (!wet[1][x])")],
        "column-past-a-puddle": [(" && !wet[y][1]; y++)", "; y++) if (!wet[y][1])")],
        "not-reduced": [("(ways[y - 1][x] + ways[y][x - 1]) %", "ways[y - 1][x] % 1000000007 + ways[y][x - 1] %")],
    },
    "boj15686-combinations.py": {
        "greedy": [
            (
                "print(min(map(total, combinations(shops, m))))",
                "kept = []\nfor _ in range(m):\n    kept.append(min(shops, key=lambda shop: total(kept + [shop])))\n"
                "print(total(kept))",
            )
        ],
        "permutations": [("combinations(shops", "permutations(shops")],
        "search-per-distance": [("sum(by_formula", "sum(by_search")],
    },
    "boj15686-backtracking.cpp": {"permutations": [("i = from", "i = 0")]},
    "programmers17679-simulation.py": {
        "removed-in-the-scan": [("+= square\n", "+= square\n" + " " * 20 + 'for r, c in square: board[r][c] = " "\n')],
        "counted-twice": [("set(marked)", "marked")],
        "square-of-gaps": [('board[y][x] != " " and ', "")],
    },
    "boj16236-bfs.py": {
        "ties-by-direction": [("min(prey)", "prey[0]")],
        "out-of-reach": [
            (
                "(steps[r, c], r, c) for r, c in queue",
                "(steps.get((r, c), 400), r, c) for r in range(n) for c in range(n)",
            )
        ],
        "start-not-cleared": [("sea[y][x] = 0\n", "")],
    },
    "boj16234-bfs.py": {
        "low-left-out": [("low <=", "low <")],
        "high-left-out": [("<= high", "< high")],
        "marks-reset": [("            seen.add((i, j))\n", "            seen = {(i, j)}\n")],
    },
    "boj14503-simulation.py": {
        "looks-ahead-first": [("d = (d + 3) % 4", "d = d if count == 1 and dirty(d) else (d + 3) % 4")],
        "start-not-marked": [("clean[y][x] = True\n", "")],
        "square-table": [("[False] * m", "[False] * n")],
    },
    "boj3190-simulation.py": {
        "tail-freed-first": [("(y, x) in body", "(y, x) in list(body)[1:]")],
        "apples-stay": [("apples.remove((y, x))", "pass")],
        "turns-before-moving": [("int(second): way", "int(second) - 1: way")],
        "stops-after-last-turn": [("while True", "while second < max(turns)")],
    },
    "codetree-maze-runner-simulation.py": {
        "two-as-one": [("[cell for cell in after if cell != (ey, ex)]", "list(set(after) - {(ey, ex)})")],
        "far-edge": [("top in range(n - side + 1)", "top in range(n - side)"), ("(n - side + 1)", "(n - side)")],
        "offsets-swapped": [("(top + x - left, left + side", "(left + x - left, top + side")],
    },
}
# Rarer ones, which show on few inputs.
FURTHER = {
    "boj2468-bfs.py": {
        "water-to-98": [("max(map(max, land))", "99")],
        "stops-at-first-fall": [("    best = max", "    if count < best:\n        break\n    best = max")],
    },
    "boj2573-simulation.py": {
        "exactly-two": [("pieces() < 2", "pieces() != 2")],
        "ten-years": [("if not ice:", "if not ice or year == 10:")],
    },
    "programmers159993-bfs.py": {"exit-blocks": [('not in "X"', 'not in ("XE" if goal == "L" else "X")')]},
    "programmers42898-table.java": {"table-of-100": [("new int[101][101]", "new int[100][100]")]},
    "boj15686-backtracking.cpp": {
        "infinity-50": [("nearest = 1e9", "nearest = 50")],
        "infinity-2500": [("best = 1e9", "best = 2500")],
    },
    "programmers17679-simulation.py": {
        "three-rounds": [("while True", "for _ in range(3)"), ("column[y]\n", "column[y]\n    return removed\n")],
    },
    "boj16236-bfs.py": {
        "eats-its-start": [
            ("sea[y][x] = 0\n", ""),
            ("sea[nr][nc] <= size", "(sea[nr][nc] <= size or sea[nr][nc] == 9)"),
        ],
        "stops-growing-at-6": [("eaten == size", "eaten == size < 6")],
    },
    "boj16234-bfs.py": {
        "mean-not-rounded": [("// len", "/ len")],
        "twenty-days": [("while True", "while days < 20")],
    },
    "boj14503-simulation.py": {"500-cells": [("while True", "while count < 500")]},
    "boj3190-simulation.py": {
        "tail-left-behind": [
            ("(y, x) in body", "(y, x) in track"),
            ("    body.append", "    track.add((y, x))\n    body.append"),
            ("while True", "track = {(1, 1)}\nwhile True"),
        ],
        "turns-to-100": [("second in turns", "second <= 100 and second in turns")],
        "turns-to-1000": [("second in turns", "second <= 1000 and second in turns")],
    },
    "codetree-maze-runner-simulation.py": {
        "leftmost-first": [
            (
                "for top in range(n - side + 1):\n            for left",
                "for left in range(n - side + 1):\n            for top",
            )
        ],
        "sideways-first": [
            ("(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)", "(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)")
        ],
        "side-to-9": [("range(2, n + 1)", "range(2, n)"), ("return 0, 0, n", "return 0, 0, min(n, 9)")],
    },
}


def wrong(table):
    return [(program, mistake) for program, mistakes in table.items() for mistake in mistakes]


def judge_of(program):
    return program.rsplit("-", 1)[0]


def source_of(program, mistake=None):
    source = submitted.runnable(RIGHT[program])
    for old, new in (EDITS[program] | FURTHER.get(program, {}))[mistake] if mistake else ():
        assert source.code.count(old) == 1, old
        source = replace(source, code=source.code.replace(old, new))
    return source
