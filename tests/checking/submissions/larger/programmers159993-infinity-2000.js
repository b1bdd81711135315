function solution(maps) {
  const find = (s) => { const r = maps.findIndex((row) => row.includes(s)); return [r, maps[r].indexOf(s)]; };
  const far = maps.map((row) => [...row].map(() => 2000)), queue = [find("L")];
  far[queue[0][0]][queue[0][1]] = 0;
  for (const [r, c] of queue)
    for (const [y, x] of [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]])
      if ((maps[y]?.[x] ?? "X") !== "X" && far[y][x] > far[r][c] + 1) { far[y][x] = far[r][c] + 1; queue.push([y, x]); }
  const legs = ["S", "E"].map(find).map(([r, c]) => far[r][c]);
  return legs.includes(2000) ? -1 : legs[0] + legs[1];
}
