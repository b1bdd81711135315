#include <cstdio>
#include <queue>
int box[1000][1000], m, n, dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};
int main() {
    scanf("%d %d", &m, &n);
    std::queue<std::pair<int, int>> queue;
    int unripe = 0, last = 1;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) {
            scanf("%d", &box[y][x]);
            if (box[y][x] == 1) queue.push({y, x});
            unripe += box[y][x] == 0;
        }
    for (; !queue.empty(); queue.pop())
        for (int d = 0; d < 4; d++) {
            auto [y, x] = queue.front();
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny >= n || nx >= m || box[ny][nx]) continue;
            last = box[ny][nx] = box[y][x] + 1, unripe--;
            queue.push({ny, nx});
        }
    printf("%d\n", unripe ? -1 : last - 1);
}
