const lines = require('fs').readFileSync('/dev/stdin').toString().trim().split('\n');
const n = +lines[0], grid = lines.slice(1).map((line) => [...line.trim()].map(Number));
function fill(y, x) {
  if (y < 0 || x < 0 || y >= n || x >= n || !grid[y][x]) return 0;
  grid[y][x] = 0;
  return 1 + fill(y + 1, x) + fill(y - 1, x) + fill(y, x + 1) + fill(y, x - 1);
}
const sizes = [];
for (let y = 0; y < n; y++) for (let x = 0; x < n; x++) if (grid[y][x]) sizes.push(fill(y, x));
sizes.sort((a, b) => a - b);
console.log([sizes.length, ...sizes].join('\n'));
