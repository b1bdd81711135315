#include <cstdio>
#include <queue>
char g[1000][1002];
bool seen[1000][1000][4];
struct Step { int r, c, broken; int far; };
int main() {
    int n, m, k = 1, Y[] = {1, -1, 0, 0}, X[] = {0, 0, 1, -1};
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", g[r]);
    std::queue<Step> q;
    for (q.push({0, 0, 0, 1}); !q.empty(); q.pop()) {
        Step s = q.front();
        if (s.r == n - 1 && s.c == m - 1) return printf("%d\n", s.far), 0;
        for (int d = 0; d < 4; d++) {
            Step t = s;
            t.r += Y[d], t.c += X[d], t.far++;
            if (t.r < 0 || t.c < 0 || t.r >= n || t.c >= m || (t.broken += g[t.r][t.c] - '0') > k) continue;
            if (!seen[t.r][t.c][t.broken & 3]) seen[t.r][t.c][t.broken & 3] = true, q.push(t);
        }
    }
    puts("-1");
}
