/* The little that the job pool needs of an operating system's threads. */
#ifndef SKL_BASE_THREAD_H
#define SKL_BASE_THREAD_H

#include "skirl/base.h"

typedef struct skl_thread skl_thread;

/* SKIRL_ERROR_LIMIT if the system refuses. */
skirl_result skl_thread_start(const skirl_allocator *allocator, void (*run)(void *), void *context,
                              skl_thread **started);
void skl_thread_join(const skirl_allocator *allocator, skl_thread *thread);

uint32_t skl_core_count(void);

/* Atomically: if `word` is `*seen`, sets it and returns true. Otherwise updates `*seen`. */
bool skl_exchange_if(uint32_t *word, uint32_t *seen, uint32_t value);

/* A lock, and a condition to wait for while holding it. */
typedef struct skl_monitor skl_monitor;

skl_monitor *skl_monitor_create(const skirl_allocator *allocator);
void skl_monitor_destroy(const skirl_allocator *allocator, skl_monitor *monitor);
void skl_monitor_enter(skl_monitor *monitor);
void skl_monitor_leave(skl_monitor *monitor);
void skl_monitor_wait(skl_monitor *monitor);
void skl_monitor_wake_all(skl_monitor *monitor);

#endif
