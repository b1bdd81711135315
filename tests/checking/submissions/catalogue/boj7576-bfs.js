const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const [m, n] = lines[0].split(' ').map(Number);
const box = lines.slice(1).map((line) => line.split(' ').map(Number));
const queue = [];
box.forEach((row, y) => row.forEach((cell, x) => cell === 1 && queue.push([y, x])));
let head = 0, last = 1;
while (head < queue.length) {
  const [y, x] = queue[head++];
  last = box[y][x];
  for (const [ny, nx] of [[y + 1, x], [y - 1, x], [y, x + 1], [y, x - 1]])
    if (ny >= 0 && nx >= 0 && ny < n && nx < m && box[ny][nx] === 0) {
      box[ny][nx] = last + 1;
      queue.push([ny, nx]);
    }
}
console.log(box.some((row) => row.includes(0)) ? -1 : last - 1);
