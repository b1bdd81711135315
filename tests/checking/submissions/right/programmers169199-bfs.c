#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
int dist[100][100], qx[10000], qy[10000], dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
int solution(const char* board[], size_t board_len) {
    int n = board_len, m = strlen(board[0]), head = 0, tail = 0;
    memset(dist, -1, sizeof dist);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (board[i][j] == 'R') dist[i][j] = 0, qx[tail] = i, qy[tail++] = j;
    while (head < tail) {
        int x = qx[head], y = qy[head++];
        if (board[x][y] == 'G') return dist[x][y];
        for (int d = 0; d < 4; d++) {
            int nx = x, ny = y;
            while (nx >= 0 && ny >= 0 && nx < n && ny < m && board[nx][ny] != 'D') nx += dx[d], ny += dy[d];
            nx -= dx[d], ny -= dy[d];
            if (dist[nx][ny] < 0) dist[nx][ny] = dist[x][y] + 1, qx[tail] = nx, qy[tail++] = ny;
        }
    }
    return -1;
}
