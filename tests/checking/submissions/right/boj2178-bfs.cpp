#include <cstdio>
#include <queue>
using namespace std;
int n, m, g[101][101], dist[101][101], dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%1d", &g[i][j]);
    queue<pair<int, int>> q;
    q.push({0, 0});
    dist[0][0] = 1;
    while (!q.empty()) {
        int x = q.front().first, y = q.front().second;
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || !g[nx][ny] || dist[nx][ny]) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    }
    printf("%d\n", dist[n - 1][m - 1]);
}
