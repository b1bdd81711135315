const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n")
const [n, m] = lines[0].split(" ").map(Number)
const rows = lines.slice(1)
const dx = [0, 1, 0, -1], dy = [1, 0, -1, 0]
const dist = Array.from({ length: 101 }, () => Array(101).fill(0))

// No semicolons, as some write it.


const inside = (x, y) => 0 <= x && x < n && 0 <= y && y < m

function search() {
    const queue = []
    queue.push([0, 0])
    dist[0][0] = 1
    while (queue.length) {
        const [x, y] = queue.shift()
        for (let i = 0; i < 4; i++) {
            const nx = x + dx[i], ny = y + dy[i]
            if (!inside(nx, ny)) continue
            if (rows[nx][ny] !== "0" && dist[nx][ny] === 0) {
                dist[nx][ny] = dist[x][y] + 1
                queue.push([nx, ny])
            }
        }
    }
}

search()
console.log(dist[n - 1][m - 1])
