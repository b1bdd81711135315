#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;
int n, m, best = 1e9;
bool kept[13];
vector<pair<int, int>> houses, shops;
void choose(int from, int count) {
    if (count == m) {
        int total = 0;
        for (auto house : houses) {
            int nearest = 1e9;
            for (int i = 0; i < (int)shops.size(); i++)
                if (kept[i]) nearest = min(nearest, abs(house.first - shops[i].first) + abs(house.second - shops[i].second));
            total += nearest;
        }
        best = min(best, total);
        return;
    }
    for (int i = from; i < (int)shops.size(); i++) {
        if (kept[i]) continue;
        kept[i] = true;
        choose(i + 1, count + 1);
        kept[i] = false;
    }
}
int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0, cell; i < n * n; i++) {
        scanf("%d", &cell);
        if (cell) (cell == 1 ? houses : shops).push_back({i / n, i % n});
    }
    choose(0, 0);
    printf("%d\n", best);
}
