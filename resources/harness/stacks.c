/* Linked into a C or C++ program that has failed, to note where it is: at a crash, and now and then if GRIDWRIGHT_SAMPLE
   asks for it. A stack is its addresses, a line each and the innermost first, after the address 1. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEPTH 24

#ifdef _WIN32
#include <windows.h>
#define backtrace(frames, most) CaptureStackBackTrace(0, most, frames, NULL)
#else
#include <execinfo.h>
#include <sys/time.h>
#endif
#include <signal.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#define SLIDE _dyld_get_image_vmaddr_slide(0)
#elif defined _WIN32
#define SLIDE ((uintptr_t)GetModuleHandleA(NULL) - 0x400000) /* the base that the linker is given */
#else
#define SLIDE 0
#endif

static FILE *stacks;

static int asks_for(const char *what) {
    const char *asked = getenv("GRIDWRIGHT_SAMPLE");
    return asked && !strcmp(asked, what);
}

/* A return address lies just past its call, perhaps on the next line. The one at `exact` is no return address. */
static void note(void **frames, int count, int exact) {
    int index;
    fputs("0x1\n", stacks);
    for (index = 0; index < count; index++)
        fprintf(stacks, "0x%llx\n", (unsigned long long)((uintptr_t)frames[index] - SLIDE - (index != exact)));
    fflush(stacks);
}

static void on_signal(int number) {
    void *frames[DEPTH];
    note(frames, backtrace(frames, DEPTH), 2);
#ifndef _WIN32
    if (number == SIGPROF) return;
#endif
    signal(number, SIG_DFL);
    raise(number);
}

#ifdef __cplusplus
#include <new>

/* One block is remembered for each STEP bytes that are asked for, until it is freed. */
enum { STEP = 1 << 19, SLOTS = 8191, ENOUGH_STEPS = 512 };
static struct { void *block, *frames[DEPTH]; int count; size_t steps; } kept[SLOTS];
static size_t asked, kept_steps;
static bool is_sampling_memory;

void *operator new(size_t size) {
    void *block = malloc(size ? size : 1);
    if (!block) throw std::bad_alloc();
    auto &slot = kept[(uintptr_t)block % SLOTS];
    if (is_sampling_memory && (asked += size) >= STEP && !slot.block) {
        slot.block = block;
        slot.count = backtrace(slot.frames, DEPTH);
        kept_steps += slot.steps = asked / STEP;
        asked %= STEP;
        if (kept_steps >= ENOUGH_STEPS) {
            for (auto &each : kept)
                for (size_t n = 0; each.block && n < each.steps && n < ENOUGH_STEPS; n++) note(each.frames, each.count, -1);
            _Exit(0);
        }
    }
    return block;
}

void operator delete(void *block) noexcept {
    auto &slot = kept[(uintptr_t)block % SLOTS];
    if (is_sampling_memory && block && slot.block == block) {
        slot.block = NULL;
        kept_steps -= slot.steps;
    }
    free(block);
}

void operator delete(void *block, size_t) noexcept { operator delete(block); }
#endif

#ifdef _WIN32
static HANDLE main_thread;

static void note_context(CONTEXT context) {
#ifdef __x86_64__
    void *frames[DEPTH], *data;
    int count = 0;
    DWORD64 base, frame;
    PRUNTIME_FUNCTION function;
    do {
        frames[count++] = (void *)context.Rip;
        if (!(function = RtlLookupFunctionEntry(context.Rip, &base, NULL))) {
            int words = 3; /* the probe of a large frame has pushed two registers */
            if (count > 1) break;
            do {
                context.Rip = *(DWORD64 *)context.Rsp;
                context.Rsp += 8;
            } while (--words && !RtlLookupFunctionEntry(context.Rip, &base, NULL));
        } else {
            RtlVirtualUnwind(0, base, context.Rip, function, &context, &data, &frame, NULL);
        }
    } while (count < DEPTH && context.Rip);
    note(frames, count, 0);
#endif
}

static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
    DWORD code = crash->ExceptionRecord->ExceptionCode;
    if (code >> 24 != 0xC0) return EXCEPTION_CONTINUE_SEARCH; /* not a fault, but such as C++'s own exceptions */
    note_context(*crash->ContextRecord);
    _exit((int)code);
}

static DWORD WINAPI sample(void *unused) {
    for (;;) {
        CONTEXT context;
        Sleep(10);
        context.ContextFlags = CONTEXT_FULL;
        SuspendThread(main_thread);
        if (GetThreadContext(main_thread, &context)) note_context(context);
        ResumeThread(main_thread);
    }
    return unused != NULL;
}

static void listen_for_signals(void) {
    ULONG room = 1 << 16; /* for the handler, after an overflow */
    SetThreadStackGuarantee(&room);
    AddVectoredExceptionHandler(1, on_crash);
    signal(SIGABRT, on_signal);
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    if (asks_for("time")) CreateThread(NULL, 1 << 20, sample, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
}
#else
static void listen_for_signals(void) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
    static struct sigaction action;
    struct itimerval often = {{0, 4000}, {0, 4000}};
    void *frame;
    size_t index;
    backtrace(&frame, 1); /* its first call loads a library, which a handler must not */
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    for (index = 0; index < sizeof numbers / sizeof *numbers; index++) sigaction(numbers[index], &action, NULL);
    if (asks_for("time")) setitimer(ITIMER_PROF, &often, NULL);
}
#endif

__attribute__((constructor)) static void prepare(void) {
    static char buffer[4096]; /* so that a handler never allocates */
    if (!(stacks = fopen("gridwright-stacks", "w"))) return;
    setvbuf(stacks, buffer, _IOFBF, sizeof buffer);
    listen_for_signals();
#ifdef __cplusplus
    is_sampling_memory = asks_for("memory");
#endif
}
