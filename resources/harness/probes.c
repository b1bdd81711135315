/* Writes the notes of a watched program, and is compiled as C or as C++, whichever that is. See sites.py for what
   the notes are, and dialects.py for the manners. It calls nothing whose name a program is likely to have taken. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "probes.h"

enum { MOST_NOTES = 600000, MOST_SECONDS = 3, LONGEST_TEXT = 24, MOST_FIELDS = 8, MOST_RANK = 8, SLOTS = 1 << 16 };

/* A container, by its address and rank. Rank 0 is a block from the heap, whose size is in bytes. */
struct known { const void *address; long rank, id, size, owner; struct known *next; };

static struct known *slots[SLOTS];
static char *notes;
static long length, whole, room, values, count, width, last_id, depth, owners[64];
static long is_plain, is_skipped;
static FILE *file;

static void flush(const char *ending) {
    fwrite(notes, 1, whole, file);
    fputs(ending, file);
    length = whole = 0;
}

static void stop(void) {
    flush("");
    _Exit(0);
}

static void end(void) {
    flush("[-1,null],\n");
    file = NULL;
}

static const int crashes[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL,
#ifndef _WIN32
                              SIGBUS, SIGTRAP
#endif
};
enum { CRASHES = sizeof crashes / sizeof *crashes };

#ifdef _WIN32
static void crashed(int number) {
    if (file) end();
    raise(number);
}

static void catch_crashes(void) {
    for (int at = 0; at < CRASHES; at++) signal(crashes[at], crashed);
}

static long seconds(void) { return clock() / CLOCKS_PER_SEC; }
#else
static struct sigaction before[CRASHES];

/* On return the fault happens again, and takes its usual course. */
static void crashed(int number) {
    if (file) end();
    for (int at = 0; at < CRASHES; at++) sigaction(crashes[at], &before[at], NULL);
    if (number != SIGSEGV && number != SIGBUS) raise(number);
}

static void catch_crashes(void) {
    static struct sigaction action;
    action.sa_handler = crashed;
    action.sa_flags = SA_ONSTACK;
    for (int at = 0; at < CRASHES; at++) sigaction(crashes[at], &action, &before[at]);
}

static long seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return used.tv_sec;
}
#endif

static void start(void) {
    long side = atol(getenv("GRIDWRIGHT_SIDE"));
    width = side < 9 ? 12 : side + 3;
    if (!(file = fopen("gridwright-watched", "wb"))) _Exit(1);
    setvbuf(file, NULL, _IONBF, 0);
    atexit(end);
    catch_crashes();
}

/* Every value is followed by a comma, which the end of its list takes away. */
void gridwright_marks(const char *marks) {
    long size = strlen(marks);
    if (length + size > room && !(notes = (char *)realloc(notes, room = 2 * room + (1 << 17)))) _Exit(1);
    if ((*marks == ']' || *marks == '}') && notes[length - 1] == ',') length--;
    memcpy(notes + length, marks, size);
    length += size;
}

static void put_value(const char *text) {
    if (++values > MOST_NOTES && file) stop();
    gridwright_marks(text);
}

static void put_number(const char *before, long long value) {
    char text[24] = {0}, *at = text + 22;
    unsigned long long rest = value < 0 ? 0 - (unsigned long long)value : value;
    *at = ',';
    do *--at = '0' + rest % 10; while (rest /= 10);
    if (value < 0) *--at = '-';
    gridwright_marks(before);
    gridwright_marks(at);
}

void gridwright_begin(long site) {
    if (!width) start();
    length = whole;
    depth = is_skipped = 0;
    is_plain = site & GRIDWRIGHT_PLAIN;
    put_number("[", site >> 5);
}

void gridwright_finish(void) {
    if (is_skipped || !file) return;
    gridwright_marks("],\n");
    whole = length;
    if (whole > 1 << 16) flush("");
    if (++count % 256 == 0 && seconds() >= MOST_SECONDS) stop();
}

void gridwright_null(void) {
    is_skipped = is_plain;
    put_value("null,");
}

void gridwright_number(long long value) {
    put_value("");
    put_number("", value);
}

void gridwright_real(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.17g,", value);
    put_value(value - value == 0 ? text : "null,");
}

void gridwright_boolean(gridwright_truth value) { put_value(value ? "true," : "false,"); }

void gridwright_text(const char *text, long size) {
    put_value("\"");
    for (long at = 0; at < size && at < LONGEST_TEXT; at++) {
        char next[8] = {text[at]};
        if (*next < ' ' || *next > '~' || *next == '"' || *next == '\\') snprintf(next, 8, "\\u%04x", text[at] & 255);
        gridwright_marks(next);
    }
    gridwright_marks("\",");
}

/* A char also serves as a small number. */
void gridwright_character(char value) { value < ' ' ? gridwright_number(value) : gridwright_text(&value, 1); }

gridwright_truth gridwright_test(long site, gridwright_truth value) {
    gridwright_begin(site);
    gridwright_boolean(value);
    gridwright_finish();
    return value;
}

void gridwright_mark(long site) {
    gridwright_begin(site);
    gridwright_null();
    gridwright_finish();
}

/* Where it is linked in, or would be. */
static struct known **link_of(const void *address, long rank) {
    struct known **link = &slots[((uintptr_t)address >> 2) * 40503 % (SLOTS - 15)];
    while (*link && ((*link)->address != address || (*link)->rank != rank)) link = &(*link)->next;
    return link;
}

static struct known *entry_of(const void *address, long rank) {
    struct known **link = link_of(address, rank);
    if (!*link && !(*link = (struct known *)calloc(1, sizeof **link))) _Exit(1);
    (*link)->address = address;
    (*link)->rank = rank;
    return *link;
}

static void forget(const void *address, long rank) {
    struct known **link = link_of(address, rank), *found = *link;
    if (found) *link = found->next;
    free(found);
}

/* Returns the number of items to give before `gridwright_close`; or -1, if it is done. */
long gridwright_open(const void *address, long rank, long size, long manner) {
    long most = MOST_FIELDS, owner = depth ? owners[depth - 1] : 0, id = 0;
    if (is_plain || size < 0 || depth > MOST_RANK || (manner & GRIDWRIGHT_KEY && manner & GRIDWRIGHT_KEYED)) {
        return gridwright_null(), -1;
    }
    put_value("");
    if (!(manner & GRIDWRIGHT_KEY)) {
        struct known *known = entry_of(address, rank);
        /* A row that lies where another table's once did is a new one. */
        long has_moved = owner && known->owner > 0 && known->owner != owner && !(manner & GRIDWRIGHT_APART);
        long is_new = !known->id || manner & GRIDWRIGHT_NEW || has_moved;
        if (is_new) known->id = ++last_id, known->owner = 0;
        if (owner || (manner & GRIDWRIGHT_ITEM && !known->owner)) known->owner = owner ? owner : -1;
        put_number("{\"id\":", id = known->id);
        /* A list that has grown unseen is given again. */
        if (manner & GRIDWRIGHT_BRIEF && !is_new && (known->size == size || manner & GRIDWRIGHT_KEYED)) {
            return gridwright_marks("},"), -1;
        }
        put_number("\"size\":", known->size = size);
        gridwright_marks("\"items\":");
        most = manner & GRIDWRIGHT_KEYED || (rank == 1 && !known->owner) ? 16 * width * width : width;
    }
    gridwright_marks("[");
    owners[depth++] = id;
    return size < most ? size : most;
}

void gridwright_close(void) { gridwright_marks(owners[--depth] ? "]}," : "],"); }

/* Of a string, which may be a row that is reached by a reference. */
gridwright_truth gridwright_is_item(const void *address, long manner) {
    if (manner & (GRIDWRIGHT_KEY | GRIDWRIGHT_PLAIN)) return 0;
    if (manner & GRIDWRIGHT_NEW) forget(address, 1);
    return manner & GRIDWRIGHT_ITEM || (*link_of(address, 1) && (*link_of(address, 1))->owner);
}

/* The number of items that a pointer leads to; or -1, if it is not known to lead to any. */
long gridwright_extent(const void *address, long rank, long item_size) {
    struct known *array = *link_of(address, rank), *block = *link_of(address, 0);
    return array ? array->size : block && item_size ? block->size / item_size : -1;
}

static void *without_past(void *block) {
    for (long rank = 0; rank <= MOST_RANK; rank++) forget(block, rank);
    return block;
}

static void *allocated(void *block, size_t size) {
    if (block) entry_of(without_past(block), 0)->size = size;
    return block;
}

void *gridwright_malloc(size_t size) { return allocated(malloc(size), size); }
void *gridwright_calloc(size_t number, size_t size) { return allocated(calloc(number, size), number * size); }
void *gridwright_realloc(void *block, size_t size) { return allocated(realloc(without_past(block), size), size); }
void gridwright_free(void *block) { free(without_past(block)); }

#ifdef __cplusplus
void *operator new[](size_t size) { return allocated(operator new(size), size); }
void operator delete[](void *block) noexcept { operator delete(without_past(block)); }
void operator delete[](void *block, size_t) noexcept { operator delete[](block); }
#else
static void put_described(const char *address, const struct gridwright_level *level, long manner) {
    long rank = 0, size = level[1].size ? level->size / level[1].size : 0, shown;
    long long number = 0;
    switch (level->kind) {
    case 'b': gridwright_boolean(*address); return;
    case 'c': gridwright_character(*address); return;
    case 'f': gridwright_real(*(const float *)address); return;
    case 'd': gridwright_real(*(const double *)address); return;
    case '?': gridwright_null(); return;
    case 'i': number = address[level->size - 1] < 0 ? -1 : 0; /* falls through */
    case 'u': memcpy(&number, address, level->size < 8 ? level->size : 8); gridwright_number(number); return;
    }
    while (level[rank].kind == '[' || level[rank].kind == '*') rank++;
    if (level->kind == '*') {
        address = *(const char *const *)address;
        size = gridwright_extent(address, rank, level[1].size);
        manner = (manner & ~GRIDWRIGHT_NEW) | GRIDWRIGHT_APART;
    }
    if ((shown = gridwright_open(address, rank, size, manner)) < 0) return;
    manner = (manner & (GRIDWRIGHT_NEW | GRIDWRIGHT_KEY)) | GRIDWRIGHT_ITEM;
    for (long at = 0; at < shown; at++) put_described(address + at * level[1].size, level + 1, manner);
    gridwright_close();
}

void gridwright_describe(long site, const void *address, const struct gridwright_level *levels) {
    gridwright_begin(site);
    put_described((const char *)address, levels, site & 31);
    gridwright_finish();
}
#endif
