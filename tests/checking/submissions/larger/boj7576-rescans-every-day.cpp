#include <cstdio>
int box[1002][1002];
int main() {
    int m, n, unripe = 0, day = 1;
    scanf("%d %d", &m, &n);
    for (int r = 0; r < n + 2; r++) for (int c = 0; c < m + 2; c++) box[r][c] = -1;
    for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) scanf("%d", &box[r][c]), unripe += !box[r][c];
    for (; unripe; day++) {
        int before = unripe;
        for (int r = 1; r <= n; r++) for (int c = 1; c <= m; c++) if (box[r][c] == day) {
            int *beside[] = {&box[r - 1][c], &box[r + 1][c], &box[r][c - 1], &box[r][c + 1]};
            for (int *p : beside) if (!*p) *p = day + 1, unripe--;
        }
        if (unripe == before) return puts("-1"), 0;
    }
    printf("%d\n", day - 1);
}
