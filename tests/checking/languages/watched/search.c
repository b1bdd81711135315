#include <stdio.h>
#include <stdlib.h>

typedef struct { int x, y; } Cell;
int n, m, dist[101][101], dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
char rows[101][102];
Cell queue[10001];
int head, tail;

int inside(int x, int y) { return 0 <= x && x < n && 0 <= y && y < m; }

void search(void) {
    queue[tail].x = queue[tail].y = 0;
    tail++;
    dist[0][0] = 1;
    while (head < tail) {
        Cell cur = queue[head++];
        for (int i = 0; i < 4; i++) {
            int nx = cur.x + dx[i], ny = cur.y + dy[i];
            if (!inside(nx, ny)) continue;
            if (rows[nx][ny] != '0' && dist[nx][ny] == 0) {
                dist[nx][ny] = dist[cur.x][cur.y] + 1;
                queue[tail++] = (Cell){nx, ny};
            }
        }
    }
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", rows[i]);
    search();
    printf("%d\n", dist[n - 1][m - 1]);
    exit(0);
}
