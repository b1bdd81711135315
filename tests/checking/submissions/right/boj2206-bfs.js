const [first, ...g] = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [n, m] = first.split(" ").map(Number), moves = [[1, 0], [0, 1], [-1, 0], [0, -1]];
function bfs() {
  const visited = [0, 1].map(() => Array.from({ length: n }, () => new Uint8Array(m)));
  visited[0][0][0] = 1;
  let layer = [[0, 0, 0]];
  for (let count = 1; layer.length; count++) {
    const next = [];
    for (const [x, y, broken] of layer) {
      if (x === n - 1 && y === m - 1) return count;
      for (const [dx, dy] of moves) {
        const nx = x + dx, ny = y + dy;
        if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
        const b = broken + Number(g[nx][ny]);
        if (b > 1 || visited[b][nx][ny]) continue;
        visited[b][nx][ny] = 1;
        next.push([nx, ny, b]);
      }
    }
    layer = next;
  }
  return -1;
}
console.log(bfs());
