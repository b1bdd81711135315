"""A small problem: each hour, every cell takes the largest of itself and its neighbours, less one."""

SAMPLE = "3 4 2\n0 0 5 0\n0 1 0 0\n7 0 0 2\n"
RIGHT = """n, m, hours = map(int, input().split())
heat = [list(map(int, input().split())) for _ in range(n)]
for hour in range(hours):
    old = [row[:] for row in heat]
    for r in range(n):
        for c in range(m):
            for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                if 0 <= y < n and 0 <= x < m and old[y][x] - 1 > heat[r][c]:
                    heat[r][c] = old[y][x] - 1
print(sum(map(sum, heat)))
"""
WRONG = RIGHT.replace("(r, c - 1), ", "")
