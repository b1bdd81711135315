// The usual C++ solutions of the other puzzles. Each takes the cells row by row, in level-file symbols, and returns
// the best, or -1. The arrays are static and fit the largest level, so call one at a time; a call clears only the part
// that its board uses.
#include <algorithm>
#include <cstring>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

namespace {

constexpr int LARGE = 1024 * 1024, MEDIUM = 256 * 256, SMALL = 64 * 64, MOST_BREAKS = 10;
constexpr int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};
using Cell = std::pair<int, int>;

struct Board {
    const char* cells;
    int height, width;
    int size() const { return height * width; }
    int index(int row, int column) const { return row * width + column; }
    bool inside(int row, int column) const { return row >= 0 && row < height && column >= 0 && column < width; }
    bool open(int row, int column) const { return inside(row, column) && cells[index(row, column)] != '#'; }
    int find(char symbol) const { return static_cast<const char*>(memchr(cells, symbol, size())) - cells; }
};

// Every combination of empty cells, each with a flood of a fresh copy of the board.
struct Laboratory {
    Board board;
    char walled[SMALL], flooded[SMALL];
    std::vector<int> empty;
    std::vector<Cell> viruses;

    int clean() {
        memcpy(flooded, walled, board.size());
        std::queue<Cell> queue;
        for (Cell virus : viruses) queue.push(virus);
        while (!queue.empty()) {
            auto [row, column] = queue.front();
            queue.pop();
            for (int way = 0; way < 4; way++) {
                int r = row + DOWN[way], c = column + RIGHT[way];
                if (!board.inside(r, c) || flooded[board.index(r, c)] != '.') continue;
                flooded[board.index(r, c)] = 'V';
                queue.push({r, c});
            }
        }
        return std::count(flooded, flooded + board.size(), '.');
    }

    int build(size_t from, int left) {
        if (!left) return clean();
        int best = -1;
        for (size_t i = from; i + left <= empty.size(); i++) {
            walled[empty[i]] = '#';
            best = std::max(best, build(i + 1, left - 1));
            walled[empty[i]] = '.';
        }
        return best;
    }
};

// Every distinct turn of every camera, with a count for each cell of the cameras that see it.
struct Cameras {
    static constexpr int LOOKS[5] = {0b0001, 0b0101, 0b0011, 0b0111, 0b1111}, TURNS[5] = {4, 2, 4, 4, 1};
    struct Camera { int row, column, kind; };
    Board board;
    int watchers[SMALL];
    std::vector<Camera> all;

    void watch(Camera camera, int turn, int change) {
        for (int look = 0; look < 4; look++) {
            if (!(LOOKS[camera.kind] >> look & 1)) continue;
            int down = DOWN[(look + turn) % 4], right = RIGHT[(look + turn) % 4];
            for (int r = camera.row + down, c = camera.column + right; board.open(r, c); r += down, c += right)
                watchers[board.index(r, c)] += change;
        }
    }

    int unseen(size_t next) {
        if (next == all.size()) {
            int count = 0;
            for (int cell = 0; cell < board.size(); cell++) count += (board.cells[cell] == '.') & !watchers[cell];
            return count;
        }
        int best = board.size();
        for (int turn = 0; turn < TURNS[all[next].kind]; turn++) {
            watch(all[next], turn, 1);
            best = std::min(best, unseen(next + 1));
            watch(all[next], turn, -1);
        }
        return best;
    }
};

}  // namespace

// Breadth-first search over (cell, walls broken). It stops at the finish.
extern "C" int maze(const char* cells, int height, int width, int breaks) {
    struct State { int row, column, broken, length; };
    static bool seen[LARGE * (MOST_BREAKS + 1)];
    const Board board{cells, height, width};
    if (board.size() == 1) return 1;
    const int start = board.find('S'), layers = breaks + 1;
    memset(seen, 0, board.size() * layers);
    seen[start * layers] = true;
    std::queue<State> queue;
    queue.push({start / width, start % width, 0, 1});
    while (!queue.empty()) {
        auto [row, column, broken, length] = queue.front();
        queue.pop();
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = column + RIGHT[way];
            if (!board.inside(r, c)) continue;
            int cell = board.index(r, c), total = broken + (cells[cell] == '#');
            if (total > breaks || seen[cell * layers + total]) continue;
            if (cells[cell] == 'F') return length + 1;
            seen[cell * layers + total] = true;
            queue.push({r, c, total, length + 1});
        }
    }
    return -1;
}

// One breadth-first search, with the fires ahead of the runner in the queue. A fire's minute is 0.
extern "C" int fire(const char* cells, int height, int width, int) {
    struct State { int row, column, minute; };
    static char grid[LARGE];
    const Board board{cells, height, width};
    memcpy(grid, cells, board.size());
    std::queue<State> queue;
    for (int cell = 0; cell < board.size(); cell++)
        if (cells[cell] == 'F') queue.push({cell / width, cell % width, 0});
    const int start = board.find('J');
    queue.push({start / width, start % width, 1});
    for (int runners = 1; runners;) {
        auto [row, column, minute] = queue.front();
        queue.pop();
        runners -= minute > 0;
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = column + RIGHT[way];
            if (!board.inside(r, c)) {
                if (minute) return minute;
            } else if (grid[board.index(r, c)] == '.') {
                grid[board.index(r, c)] = '#';
                runners += minute > 0;
                queue.push({r, c, minute ? minute + 1 : 0});
            }
        }
    }
    return -1;
}

// Breadth-first search over resting cells, sliding a cell at a time.
extern "C" int ricochet(const char* cells, int height, int width, int) {
    struct State { int row, column, slides; };
    static bool seen[MEDIUM];
    const Board board{cells, height, width};
    const int start = board.find('R');
    memset(seen, 0, board.size());
    seen[start] = true;
    std::queue<State> queue;
    queue.push({start / width, start % width, 0});
    while (!queue.empty()) {
        auto [row, column, slides] = queue.front();
        queue.pop();
        for (int way = 0; way < 4; way++) {
            int r = row, c = column;
            while (board.open(r + DOWN[way], c + RIGHT[way])) r += DOWN[way], c += RIGHT[way];
            int cell = board.index(r, c);
            if (seen[cell]) continue;
            if (cells[cell] == 'G') return slides + 1;
            seen[cell] = true;
            queue.push({r, c, slides + 1});
        }
    }
    return -1;
}

// Breadth-first search over (top or left cell, orientation).
extern "C" int robot(const char* cells, int height, int width, int) {
    struct State { int row, column, upright, moves; };
    static bool seen[MEDIUM][2];
    const Board board{cells, height, width};
    const int start = board.find('R');
    memset(seen, 0, board.size() * sizeof seen[0]);
    std::queue<State> queue;
    auto visit = [&](int row, int column, int upright, int moves) {
        if (seen[board.index(row, column)][upright]) return;
        seen[board.index(row, column)][upright] = true;
        queue.push({row, column, upright, moves});
    };
    visit(start / width, start % width, start + width < board.size() && cells[start + width] == 'R', 0);
    while (!queue.empty()) {
        auto [row, column, upright, moves] = queue.front();
        queue.pop();
        int end_row = row + upright, end_column = column + !upright;
        if (cells[board.index(row, column)] == 'F' || cells[board.index(end_row, end_column)] == 'F') return moves;
        for (int way = 0; way < 4; way++) {
            int down = DOWN[way], right = RIGHT[way];
            if (!board.open(row + down, column + right) || !board.open(end_row + down, end_column + right)) continue;
            visit(row + down, column + right, upright, moves + 1);
            if (upright ? down : right) continue;
            visit(row - (down < 0), column - (right < 0), !upright, moves + 1);
            visit(end_row - (down < 0), end_column - (right < 0), !upright, moves + 1);
        }
    }
    return -1;
}

extern "C" int laboratory(const char* cells, int height, int width, int walls) {
    static Laboratory search;
    search.board = {cells, height, width};
    search.empty.clear();
    search.viruses.clear();
    memcpy(search.walled, cells, height * width);
    for (int cell = 0; cell < height * width; cell++) {
        if (cells[cell] == '.') search.empty.push_back(cell);
        if (cells[cell] == 'V') search.viruses.push_back({cell / width, cell % width});
    }
    return search.build(0, walls);
}

// Each search takes back all its marks, so `watchers` needs no clearing.
extern "C" int cameras(const char* cells, int height, int width, int) {
    static Cameras search;
    search.board = {cells, height, width};
    search.all.clear();
    for (int cell = 0; cell < height * width; cell++) {
        int kind = cells[cell] - '1';
        if (kind >= 0 && kind < 5) search.all.push_back({cell / width, cell % width, kind});
    }
    return search.unseen(0);
}

// Breadth-first search from all ripe tomatoes at once, with each one's day kept in the box.
extern "C" int tomatoes(const char* cells, int height, int width, int) {
    static int box[LARGE];
    const Board board{cells, height, width};
    std::queue<Cell> queue;
    int unripe = 0, last = 1;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            char symbol = cells[board.index(row, column)];
            box[board.index(row, column)] = (symbol == 'R') - (symbol == '#');
            unripe += symbol == '.';
            if (symbol == 'R') queue.push({row, column});
        }
    while (!queue.empty()) {
        auto [row, column] = queue.front();
        queue.pop();
        last = box[board.index(row, column)];
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = column + RIGHT[way];
            if (!board.inside(r, c) || box[board.index(r, c)]) continue;
            box[board.index(r, c)] = last + 1;
            unripe--;
            queue.push({r, c});
        }
    }
    return unripe ? -1 : last - 1;
}

// Dijkstra's algorithm with a binary heap, from the top left corner. It stops at the bottom right.
extern "C" int toll(const int* tolls, int height, int width) {
    using Entry = std::pair<int, int>;
    static int sums[LARGE];
    const Board board{nullptr, height, width};
    std::fill(sums, sums + board.size(), 1 << 30);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> heap;
    heap.push({sums[0] = tolls[0], 0});
    while (true) {
        auto [sum, cell] = heap.top();
        heap.pop();
        if (cell == board.size() - 1) return sum;
        if (sum > sums[cell]) continue;
        for (int way = 0; way < 4; way++) {
            int r = cell / width + DOWN[way], c = cell % width + RIGHT[way], next = board.index(r, c);
            if (board.inside(r, c) && sum + tolls[next] < sums[next]) heap.push({sums[next] = sum + tolls[next], next});
        }
    }
}
