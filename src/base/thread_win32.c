#include "base/thread.h"

#ifdef _WIN32

#include "base/alloc.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

struct skl_thread {
    HANDLE handle;
    void (*run)(void *);
    void *context;
};

/* Zeroed memory is a valid start for both. */
struct skl_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

static DWORD WINAPI enter_thread(void *argument) {
    skl_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

skirl_result skl_thread_start(const skirl_allocator *allocator, void (*run)(void *), void *context,
                              skl_thread **started) {
    skl_thread *thread = skl_alloc(allocator, 1, sizeof *thread);
    if (thread) {
        *thread = (skl_thread){.run = run, .context = context};
        thread->handle = CreateThread(NULL, 0, enter_thread, thread, 0, NULL);
        if (thread->handle) {
            *started = thread;
            return SKIRL_OK;
        }
        skl_free(allocator, thread);
        return SKIRL_ERROR_LIMIT;
    }
    return SKIRL_ERROR_OUT_OF_MEMORY;
}

void skl_thread_join(const skirl_allocator *allocator, skl_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    skl_free(allocator, thread);
}

bool skl_exchange_if(uint32_t *word, uint32_t *seen, uint32_t value) {
    uint32_t expected = *seen;
    *seen = (uint32_t)InterlockedCompareExchange((LONG *)word, (LONG)value, (LONG)expected);
    return *seen == expected;
}

uint32_t skl_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

skl_monitor *skl_monitor_create(const skirl_allocator *allocator) {
    return skl_alloc(allocator, 1, sizeof(skl_monitor));
}

void skl_monitor_destroy(const skirl_allocator *allocator, skl_monitor *monitor) {
    skl_free(allocator, monitor);
}

void skl_monitor_enter(skl_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void skl_monitor_leave(skl_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void skl_monitor_wait(skl_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void skl_monitor_wake_all(skl_monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

#endif
