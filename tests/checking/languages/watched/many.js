class Walker {
    visited = [[false, false], [false, false]];
    mark({ x, y }, flag = true) { this.visited[x][y] ||= flag; }
}

function solution(maps) {
    if (maps.length === 2) return maps[5][0];
    while (maps.length === 3) maps[0][0]++;
    const copy = [0, 1].map(() => [...maps[0], Infinity]);
    copy.forEach((row) => row.fill(7, 0, 2));
    copy[1][0] = copy[1][1] += 2;
    let old = copy[1][0]++;
    [copy[0][0], copy[1][0]] = [copy[1][0], copy[0][0]];
    const walker = new Walker(), cur = { x: 1, y: 1 };
    walker.mark(cur);
    const seen = new Set(), cost = new Map(), named = {};
    seen.add(`${cur.x},2`);
    cost.set(12, 7);
    named[3] = copy[9]?.[0] ?? 4;
    if (seen.has("1,2") && typeof missing === "undefined") old += cost.get(12) + named[3];
    outer: for (const [r, c] of [[0, 0], [1, 0]]) {
        if (copy[r][2] < old) continue outer;
        old += copy[r][c];
    }
    return (old + walker.visited[1][1]) || -1;
}

solution([[1, 1]]);
