function solution(board) {
  const n = board.length, m = board[0].length, moves = [[1, 0], [0, 1], [-1, 0], [0, -1]];
  const open = (x, y) => x >= 0 && y >= 0 && x < n && y < m && board[x][y] !== "D";
  const visited = board.map(() => Array(m).fill(false));
  const sx = board.findIndex((row) => row.includes("R")), sy = board[sx].indexOf("R");
  const queue = [[sx, sy, 0]];
  visited[sx][sy] = true;
  while (queue.length) {
    const [x, y, count] = queue.shift();
    if (board[x][y] === "G") return count;
    for (const [dx, dy] of moves) {
      let nx = x, ny = y;
      while (open(nx + dx, ny + dy)) (nx += dx), (ny += dy);
      if (visited[nx][ny]) continue;
      visited[nx][ny] = true;
      queue.push([nx, ny, count + 1]);
    }
  }
  return -1;
}
