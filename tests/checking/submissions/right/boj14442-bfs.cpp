#include <iostream>
#include <queue>
#include <string>
using namespace std;
struct State { int x, y, broken, count; };
int n, m, k, dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
string g[1000];
bool visited[1000][1000][11];
int bfs() {
    queue<State> q;
    q.push({0, 0, 0, 1});
    visited[0][0][0] = true;
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        if (s.x == n - 1 && s.y == m - 1) return s.count;
        for (int d = 0; d < 4; d++) {
            int x = s.x + dx[d], y = s.y + dy[d];
            if (x < 0 || y < 0 || x >= n || y >= m) continue;
            int broken = s.broken + (g[x][y] == '1');
            if (broken > k || visited[x][y][broken]) continue;
            visited[x][y][broken] = true;
            q.push({x, y, broken, s.count + 1});
        }
    }
    return -1;
}
int main() {
    ios::sync_with_stdio(false);
    cin >> n >> m >> k;
    for (int i = 0; i < n; i++) cin >> g[i];
    cout << bfs() << '\n';
}
