#include "base/thread.h"

#ifndef _WIN32

#include "base/alloc.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

struct skl_thread {
    pthread_t handle;
    void (*run)(void *);
    void *context;
};

struct skl_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

static void *enter_thread(void *argument) {
    skl_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

skirl_result skl_thread_start(const skirl_allocator *allocator, void (*run)(void *), void *context,
                              skl_thread **started) {
    skl_thread *thread = skl_alloc(allocator, 1, sizeof *thread);
    if (thread) {
        *thread = (skl_thread){.run = run, .context = context};
        if (pthread_create(&thread->handle, NULL, enter_thread, thread) == 0) {
            *started = thread;
            return SKIRL_OK;
        }
        skl_free(allocator, thread);
        return SKIRL_ERROR_LIMIT;
    }
    return SKIRL_ERROR_OUT_OF_MEMORY;
}

void skl_thread_join(const skirl_allocator *allocator, skl_thread *thread) {
    pthread_join(thread->handle, NULL);
    skl_free(allocator, thread);
}

bool skl_exchange_if(uint32_t *word, uint32_t *seen, uint32_t value) {
    return atomic_compare_exchange_strong((_Atomic uint32_t *)word, seen, value);
}

uint32_t skl_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

skl_monitor *skl_monitor_create(const skirl_allocator *allocator) {
    skl_monitor *monitor = skl_alloc(allocator, 1, sizeof *monitor);
    if (monitor) {
        pthread_mutex_init(&monitor->lock, NULL);
        pthread_cond_init(&monitor->condition, NULL);
    }
    return monitor;
}

void skl_monitor_destroy(const skirl_allocator *allocator, skl_monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    skl_free(allocator, monitor);
}

void skl_monitor_enter(skl_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void skl_monitor_leave(skl_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void skl_monitor_wait(skl_monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void skl_monitor_wake_all(skl_monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

#endif
