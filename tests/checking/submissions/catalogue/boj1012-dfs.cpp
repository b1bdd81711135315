#include <cstdio>
#include <cstring>
int field[50][50], seen[50][50], m, n, k, t;
void fill(int y, int x) {
    if (y < 0 || x < 0 || y >= n || x >= m || !field[y][x] || seen[y][x]) return;
    seen[y][x] = 1;
    fill(y + 1, x), fill(y - 1, x), fill(y, x + 1), fill(y, x - 1);
}
int main() {
    for (scanf("%d", &t); t--;) {
        scanf("%d %d %d", &m, &n, &k);
        memset(field, 0, sizeof field);
        memset(seen, 0, sizeof seen);
        for (int x, y; k--;) scanf("%d %d", &x, &y), field[y][x] = 1;
        int count = 0;
        for (int y = 0; y < n; y++)
            for (int x = 0; x < m; x++)
                if (field[y][x] && !seen[y][x]) fill(y, x), count++;
        printf("%d\n", count);
    }
}
