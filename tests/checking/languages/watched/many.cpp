#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>
#define pb push_back
#define all(v) (v).begin(), (v).end()
#define MOST 5
using namespace std;
constexpr int twice(int a) { return a < 0 ? 0 : 2 * a; }
const int SIZE = 3, LAST = SIZE - 1;
int wide[twice(SIZE)][MOST];
vector<int> line(SIZE);
struct Node {
    int x, y;
    bool operator<(const Node &other) const { return tie(x, y) < tie(other.x, other.y); }
};
struct State { int cells[2][2]; };
void step(int &x, int rows[][MOST]) { rows[1][1] = ++x; }

int solution(vector<vector<int>> maps) {
    if (maps.size() == 2) return ((int *)0)[maps[0][0]];
    while (maps.size() == 3) maps[0][0]++;
    int n = maps[0].size() + 1, old = 0;
    int copy[n][n];
    memset(copy, 0, sizeof copy);
    copy[1][0] = copy[1][1] += 9;
    old += copy[1][0]++;
    swap(copy[0][0], copy[1][0]);
    sscanf("4", "%d", &copy[0][1]);
    vector<vector<bool>> visited(SIZE, vector<bool>(SIZE));
    Node cur{1, 1};
    visited[cur.x][cur.y] = cur.x < SIZE;
    Node path[2] = {};
    path[1].y = 2;
    old += path[1].y;
    array<array<char, 2>, 2> letters{};
    for (auto &row : letters) for (auto &letter : row) letter = 'a';
    vector<string> words = {"ab", "cd"};
    words[1][0] = letters[1][1];
    int **heap = new int *[2];
    for (int r = 0; r < 2; r++) heap[r] = new int[2]();
    heap[1][1] = copy[0][0] + copy[0][1];
    set<pair<int, int>> seen;
    set<Node> nodes;
    map<tuple<int, int, int>, int> cost;
    seen.insert({1, 2});
    nodes.insert(cur);
    cost[{1, 2, 3}] = 7;
    if (seen.count({1, 2}) and nodes.find(cur) != nodes.end()) old += cost[{1, 2, 3}];
    auto [a, b] = *seen.begin();
    tie(a, b) = make_pair(b, a);
    fill(all(line), a);
    line.pb(b);
    step(old, wide);
    int &kept = wide[2][2];
    kept = line[0] + line[3];
    for (int turn = 0; turn < 2; turn++) {
        State state = {{{turn, 0}, {0, 0}}};
        old += state.cells[0][0];
    }
    if (a < n && b > -1) old += heap[0][0];
    const int local = 2;
    auto is_low = [](int value) { return value < local; };
    switch (old) { case LAST: return 0; default: break; }
    return old + visited[1][1] + words[1][0] + heap[1][1] + wide[1][1] + wide[2][2] + is_low(b);
}
