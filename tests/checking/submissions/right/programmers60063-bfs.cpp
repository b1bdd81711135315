#include <cstring>
#include <queue>
#include <vector>
using namespace std;
struct Robot { int x, y, vertical, time; };
int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};
bool visited[100][100][2];
int solution(vector<vector<int>> board) {
    int n = board.size();
    memset(visited, 0, sizeof visited);
    queue<Robot> q;
    auto open = [&](int x, int y) { return x >= 0 && y >= 0 && x < n && y < n && !board[x][y]; };
    auto push = [&](int x, int y, int vertical, int time) {
        if (visited[x][y][vertical]) return;
        visited[x][y][vertical] = true;
        q.push({x, y, vertical, time});
    };
    for (push(0, 0, 0, 0); !q.empty(); q.pop()) {
        Robot r = q.front();
        int x2 = r.x + r.vertical, y2 = r.y + !r.vertical;
        if (x2 == n - 1 && y2 == n - 1) return r.time;
        for (int d = 0; d < 4; d++) {
            if (!open(r.x + dx[d], r.y + dy[d]) || !open(x2 + dx[d], y2 + dy[d])) continue;
            push(r.x + dx[d], r.y + dy[d], r.vertical, r.time + 1);
            if (r.vertical ? dx[d] : dy[d]) continue;
            int up = dx[d] < 0, left = dy[d] < 0;
            push(r.x - up, r.y - left, !r.vertical, r.time + 1);
            push(x2 - up, y2 - left, !r.vertical, r.time + 1);
        }
    }
    return -1;
}
