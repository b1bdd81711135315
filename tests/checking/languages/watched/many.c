#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#define SIZE 3
#define LOWER(a, b) ((a) < (b) ? (a) : (b))
enum { LAST = SIZE - 1 };
struct Node { int x, y, marks[2]; } nodes[SIZE];
bool visited[SIZE][SIZE];
inline void swap(int *a, int *b) { int kept = *a; *a = *b; *b = kept; }

int lower(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int solution(int **maps, size_t maps_rows, size_t maps_cols) {
    if (maps_rows == 2) return ((int *)0)[maps[0][0]];
    while (maps_rows == 3) maps[0][0]++;
    static int calls = LAST + 1;
    int n = maps_cols + 1, old = 0, copy[n][n];
    memset(copy, 0, sizeof copy);
    copy[1][0] = copy[1][1] += 9;
    old += copy[1][0]++;
    swap(&copy[0][0], &copy[1][0]);
    qsort(copy[1], n, sizeof **copy, lower);
    long long **heap = malloc(2 * sizeof *heap);
    for (int r = 0; r < 2; r++) heap[r] = calloc(2, sizeof **heap);
    heap[1][1] = -LOWER(copy[0][0], maps[0][0]);
    struct Node *cur = &nodes[1];
    nodes[1].x = nodes[1].marks[1] = 1;
    visited[cur->x][cur->x] = true;
    switch (old) { case LAST: return 0; default: old += heap[1][1]; }
    free(heap[1]);
    return old + calls + visited[1][1] + copy[1][0];
}
