#include <queue>
#include <string>
#include <vector>
using namespace std;
struct Robot { int x, y, count; };
int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};
int solution(vector<string> board) {
    int n = board.size(), m = board[0].size();
    vector<vector<bool>> visited(n, vector<bool>(m));
    auto open = [&](int x, int y) { return x >= 0 && y >= 0 && x < n && y < m && board[x][y] != 'D'; };
    queue<Robot> q;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (board[i][j] == 'R') q.push({i, j, 0}), visited[i][j] = true;
    for (; !q.empty(); q.pop()) {
        Robot r = q.front();
        if (board[r.x][r.y] == 'G') return r.count;
        for (int d = 0; d < 4; d++) {
            int x = r.x, y = r.y;
            while (open(x + dx[d], y + dy[d])) {
                visited[x][y] = true;
                x += dx[d], y += dy[d];
            }
            if (visited[x][y]) continue;
            visited[x][y] = true;
            q.push({x, y, r.count + 1});
        }
    }
    return -1;
}
