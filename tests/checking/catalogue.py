"""The usual mistakes on Islands, Tomatoes, Toll Road and Dust, each as an edit to a right program."""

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
}
WRONG = [(program, mistake) for program, mistakes in EDITS.items() for mistake in mistakes]


def source_of(program, mistake=None):
    source = submitted.runnable(RIGHT[program])
    for old, new in EDITS[program][mistake] if mistake else ():
        assert source.code.count(old) == 1, old
        source = replace(source, code=source.code.replace(old, new))
    return source
