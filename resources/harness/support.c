/* Linked into every C and C++ program, and compiled as whichever it is. A file of its own, so that neither the
   program's macros nor its names can reach it. */
#include <stdio.h>
#include <stdlib.h>

#ifndef _WIN32
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static uintptr_t stack_top;
static uintptr_t stack_size = GRIDWRIGHT_STACK;

/* A stack overflow and a stray index raise the same signal. Only the address tells them apart. */
static void report_overflow(int number, siginfo_t *info, void *context) {
    uintptr_t depth = stack_top - (uintptr_t)info->si_addr, slack = 1 << 20;
    (void)context;
    if (depth + slack > stack_size && depth < stack_size + 16 * slack) fputs("Stack overflow\n", stderr);
    raise(number);
}

/* For each input of a batch this returns, in a new process, before any of the program has run. It keeps to stdio,
   since programs define a `read` or an `open` of their own. */
static void run_batch(void) {
    static const char mark[] = "\036gridwright\036";
    /* Spelt in two parts, since the whole name in the binary is the sign that the program itself reads the file. */
    volatile char first = 'i';
    char name[] = "?nput.txt", *input;
    size_t at = 0;
    FILE *file;
    /* Not read from `stdin` as it goes: a child's exit would move the position that it shares. */
    size_t size = fseek(stdin, 0, SEEK_END) ? 0 : ftell(stdin);
    rewind(stdin);
    name[0] = first;
    input = (char *)calloc(size + 1, 1);
    if (!input || fread(input, 1, size, stdin) != size) _Exit(1);
    for (; at < size; at += strlen(input + at) + 1) {
        int status = 1, next;
        pid_t child;
        if (!(file = fopen(name, "w")) || fputs(input + at, file) < 0 || fclose(file)) break;
        if ((child = fork()) == 0) {
            if (!freopen(name, "r", stdin)) _Exit(1);
            return;
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status) break;
        fputs(mark, stdout);
        if ((file = fopen("gridwright-returned", "r"))) {
            while ((next = getc(file)) != EOF) putchar(next);
            fclose(file);
            unlink("gridwright-returned");
        }
        fputs(mark, stdout);
        fflush(stdout);
        unlink(name);
    }
    _Exit(0);
}

/* With no priority, which GCC lacks on macOS: being linked first makes it run first. */
__attribute__((constructor)) static void prepare(void) {
    static char spare_stack[1 << 17];
    static stack_t spare;
    static struct sigaction action;
#ifdef __linux__
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0) {
        if (limit.rlim_max < stack_size) stack_size = limit.rlim_max;
        limit.rlim_cur = stack_size;
        setrlimit(RLIMIT_STACK, &limit);
    }
#endif
    stack_top = (uintptr_t)__builtin_frame_address(0);
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    sigaltstack(&spare, NULL);
    action.sa_sigaction = report_overflow;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    if (getenv("GRIDWRIGHT_BATCH")) run_batch();
}
#endif

void *gridwright_allocate(long count, long size) { return calloc(count, size); }

/* An argument is read as rows: each string is one, of its characters; so is each innermost list, or a lone number. */
static long long *cells;
static long *starts, cell_count, row_count;

static void *with_room(void *items, long count, long size) {
    return count & (count - 1) ? items : realloc(items, (2 * count + 2) * size);
}

static void add_cell(long long value) {
    cells = (long long *)with_room(cells, cell_count, sizeof *cells);
    cells[cell_count++] = value;
}

static void start_row(void) {
    starts = (long *)with_room(starts, row_count, sizeof *starts);
    starts[row_count++] = cell_count;
}

/* The next one on standard input. Numbers stand in rows at this depth of brackets. Returns the count of rows. */
long gridwright_read(int row_depth) {
    int next, depth = 0;
    long long number;
    cell_count = row_count = 0;
    if (row_depth == 0) start_row();
    while ((next = getchar()) != EOF) {
        if (next == '[') {
            if (++depth == row_depth) start_row();
        } else if (next == ']') {
            depth--;
        } else if (next == '"') {
            start_row();
            while ((next = getchar()) != '"' && next != EOF) add_cell(next == '\\' ? getchar() : next);
        } else if (next == '-' || (next >= '0' && next <= '9')) {
            if (ungetc(next, stdin) != EOF && scanf("%lld", &number) == 1) add_cell(number);
        } else {
            continue;
        }
        if (depth == 0) break;
    }
    return row_count;
}

long gridwright_length(long row) {
    return row >= row_count ? 0 : (row + 1 < row_count ? starts[row + 1] : cell_count) - starts[row];
}

long long gridwright_cell(long row, long column) { return cells[starts[row] + column]; }

/* What the function returned is written as JSON. */
static FILE *returned(void) {
    static FILE *file;
    if (!file && !(file = fopen("gridwright-returned", "wb"))) exit(1);
    return file;
}

void gridwright_put(const char *marks) { fputs(marks, returned()); }

void gridwright_put_number(long long number) { fprintf(returned(), "%lld", number); }

void gridwright_put_text(const char *text) {
    putc('"', returned());
    for (; text && *text; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n') putc('\\', returned());
        putc(*text == '\n' ? 'n' : *text, returned());
    }
    putc('"', returned());
}

void gridwright_end(void) {
    putc('\n', returned());
    fflush(returned());
}
