#include <iostream>
#include <queue>
#define X first
#define Y second
#define FOR(i, n) for (int i = 0; i < n; i++) // 한 줄
#define int long long
using namespace std;
int n, m, dist[101][101], dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
string rows[101];
bool inside(int x, int y) { return 0 <= x && x < n && 0 <= y && y < m; }

void search() {
    queue<pair<int, int>> queue;
    queue.push({0, 0});
    dist[0][0] = 1;
    while (!queue.empty()) {
        auto cur = queue.front(); queue.pop();
        FOR(i, 4) {
            int nx = cur.X + dx[i], ny = cur.Y + dy[i];
            if (!inside(nx, ny)) continue;
            if (rows[nx][ny] != '0' && dist[nx][ny] == 0) {
                dist[nx][ny] = dist[cur.X][cur.Y] + 1;
                queue.push({nx, ny});
            }
        }
    }
}

signed main() {
    cin >> n >> m;
    FOR(i, n) cin >> rows[i];
    search();
    cout << dist[n - 1][m - 1] << endl;
}
