#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;
int n, m, answer, g[8][8], lab[8][8], dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
int safe() {
    memcpy(lab, g, sizeof g);
    queue<pair<int, int>> q;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (lab[i][j] == 2) q.push({i, j});
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            int x = q.front().first + dx[d], y = q.front().second + dy[d];
            if (x < 0 || y < 0 || x >= n || y >= m || lab[x][y]) continue;
            lab[x][y] = 2;
            q.push({x, y});
        }
    int clean = 0;
    for (int i = 0; i < n; i++) clean += count(lab[i], lab[i] + m, 0);
    return clean;
}
void build(int from, int count) {
    answer = max(answer, safe());
    if (count == 3) return;
    for (int p = from; p < n * m; p++) {
        if (g[p / m][p % m]) continue;
        g[p / m][p % m] = 1;
        build(p + 1, count + 1);
        g[p / m][p % m] = 0;
    }
}
int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) cin >> g[i][j];
    build(0, 0);
    cout << answer << '\n';
}
