#include <stdio.h>
int n, m, total, answer = 987654321, g[8][8], seen[8][8], dx[] = {-1, 0, 1, 0}, dy[] = {0, 1, 0, -1};
int looks[] = {0, 1, 5, 3, 7, 15};
void watch(int i, int j, int turn, int mark) {
    for (int d = 0; d < 4; d++) {
        if (!(looks[g[i][j]] >> (d + turn) % 4 & 1)) continue;
        for (int x = i, y = j; x >= 0 && y >= 0 && x < n && y < m && g[x][y] != 6; x += dx[d], y += dy[d])
            seen[x][y] += mark;
    }
}
void update(void) {
    int blind = 0;
    for (int p = 0; p < n * m; p++) blind += !g[p / m][p % m] && !seen[p / m][p % m];
    if (blind < answer) answer = blind;
}
void dfs(int p, int turned) {
    while (p < n * m && g[p / m][p % m] % 6 == 0) p++;
    if (p == n * m) return;
    for (int turn = 0; turn < 4; turn++) {
        watch(p / m, p % m, turn, 1);
        if (turned + 1 == total) update();
        else dfs(p + 1, turned + 1);
        watch(p / m, p % m, turn, -1);
    }
}
int main(void) {
    scanf("%d %d", &n, &m);
    for (int p = 0; p < n * m; p++) {
        scanf("%d", &g[p / m][p % m]);
        total += g[p / m][p % m] % 6 != 0;
    }
    dfs(0, 0);
    printf("%d\n", answer);
    return 0;
}
