function solution(m, n, puddles) {
    const wet = new Set(puddles.map(([x, y]) => y + "," + x));
    const ways = Array.from({ length: n + 1 }, () => Array(m + 1).fill(0));
    ways[0][1] = 1;
    for (let y = 1; y <= n; y++) {
        for (let x = 1; x <= m; x++) {
            if (wet.has(y + "," + x)) continue;
            ways[y][x] = (ways[y - 1][x] + ways[y][x - 1]) % 1000000007;
        }
    }
    return ways[n][m];
}
