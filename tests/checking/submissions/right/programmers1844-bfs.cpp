#include <queue>
#include <vector>
using namespace std;
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};
int solution(vector<vector<int> > board) {
    int n = board.size(), m = board[0].size();
    vector<vector<int>> dist(n, vector<int>(m, -1));
    queue<pair<int, int>> q;
    dist[0][0] = 1;
    for (q.push({0, 0}); !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            int x = q.front().first, y = q.front().second, nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || !board[nx][ny] || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[x][y] + 1;
            q.push({nx, ny});
        }
    return dist[n - 1][m - 1];
}
