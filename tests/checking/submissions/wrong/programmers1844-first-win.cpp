#include <vector>
using namespace std;
int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
int dfs(vector<vector<int>> &board, int x, int y, int count) {
    int n = board.size(), m = board[0].size();
    if (x == n - 1 && y == m - 1) return count;
    board[x][y] = 0;
    for (int d = 0; d < 4; d++) {
        int nx = x + dx[d], ny = y + dy[d];
        if (nx < 0 || ny < 0 || nx >= n || ny >= m || !board[nx][ny]) continue;
        int found = dfs(board, nx, ny, count + 1);
        if (found != -1) return found;
    }
    return -1;
}
int solution(vector<vector<int> > board) {
    return dfs(board, 0, 0, 1);
}
