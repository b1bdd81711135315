#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int n, m, answer = 64, g[8][8], seen[8][8], dx[] = {-1, 0, 1, 0}, dy[] = {0, 1, 0, -1};
vector<int> looks[] = {{}, {0}, {0, 2}, {0, 1}, {0, 1, 2}, {0, 1, 2, 3}};
int turns[] = {0, 4, 2, 4, 4, 1};
vector<pair<int, int>> cameras;
void watch(int i, int j, int turn, int mark) {
    for (int look : looks[g[i][j]]) {
        int d = (look + turn) % 4;
        for (int x = i + dx[d], y = j + dy[d]; x >= 0 && y >= 0 && x < n && y < m; x += dx[d], y += dy[d]) {
            if (g[x][y] == 6) break;
            seen[x][y] += mark;
        }
    }
}
void dfs(size_t index) {
    if (index == cameras.size()) {
        int blind = 0;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++) blind += !g[i][j] && !seen[i][j];
        answer = min(answer, blind);
        return;
    }
    int x = cameras[index].first, y = cameras[index].second;
    for (int turn = 0; turn < turns[g[x][y]]; turn++) {
        watch(x, y, turn, 1);
        dfs(index + 1);
        watch(x, y, turn, -1);
    }
}
int main() {
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> g[i][j];
            if (g[i][j] >= 1 && g[i][j] <= 5) cameras.push_back({i, j});
        }
    dfs(0);
    cout << answer << '\n';
}
