#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;
const int INF = 1e9;
int n, m, dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
string g[1000];
int bfs() {
    vector<vector<int>> dist(n, vector<int>(m, INF));
    queue<pair<int, int>> q;
    dist[0][0] = 1;
    for (q.push({0, 0}); !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            int x = q.front().first, y = q.front().second, nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || g[nx][ny] == '1' || dist[nx][ny] != INF) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    return dist[n - 1][m - 1];
}
int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++) cin >> g[i];
    int answer = bfs();
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (g[i][j] != '1') continue;
            g[i][j] = '0';
            answer = min(answer, bfs());
            g[i][j] = '1';
        }
    cout << (answer == INF ? -1 : answer) << '\n';
}
