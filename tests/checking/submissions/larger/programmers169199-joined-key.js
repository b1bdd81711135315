function solution(board) {
  const row = board.findIndex((line) => line.includes("R"));
  const queue = [[row, board[row].indexOf("R"), 0]], seen = new Set([`${queue[0][0]}${queue[0][1]}`]);
  for (const [r, c, moves] of queue) {
    if (board[r][c] === "G") return moves;
    for (const [dr, dc] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      let y = r, x = c;
      while ((board[y + dr]?.[x + dc] ?? "D") !== "D") { y += dr; x += dc; }
      if (!seen.has(`${y}${x}`)) { seen.add(`${y}${x}`); queue.push([y, x, moves + 1]); }
    }
  }
  return -1;
}
