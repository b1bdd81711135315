#include <iostream>
#include <queue>
#include <string>
using namespace std;
int n, m, fire[1000][1000], dist[1000][1000], dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
string g[1000];
int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m;
    queue<pair<int, int>> fires, q;
    for (int i = 0; i < n; i++) {
        cin >> g[i];
        for (int j = 0; j < m; j++) {
            dist[i][j] = -1;
            if (g[i][j] == 'F') fires.push({i, j});
            if (g[i][j] == 'J') dist[i][j] = 0, q.push({i, j});
        }
    }
    for (; !fires.empty(); fires.pop())
        for (int d = 0; d < 4; d++) {
            int x = fires.front().first, y = fires.front().second, nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (g[nx][ny] == '#' || g[nx][ny] == 'F' || fire[nx][ny]) continue;
            fire[nx][ny] = fire[x][y] + 1;
            fires.push({nx, ny});
        }
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            int x = q.front().first, y = q.front().second, nx = x + dx[d], ny = y + dy[d], time = dist[x][y] + 1;
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) {
                cout << time << '\n';
                return 0;
            }
            if (g[nx][ny] == '#' || dist[nx][ny] >= 0) continue;
            if (fire[nx][ny] <= time) continue;
            dist[nx][ny] = time;
            q.push({nx, ny});
        }
    cout << "IMPOSSIBLE\n";
}
