/* Runs numbered tasks on the host's job system, or else on a small pool of threads. */
#ifndef SKL_BASE_JOBS_H
#define SKL_BASE_JOBS_H

#include "skirl/world.h"

#define SKL_MAX_THREADS 64

typedef struct skl_jobs skl_jobs;
typedef void skl_task(uint32_t index, void *context);

/* `threads` counts the caller's; 0 is one a core, up to 8. NULL if memory is short. */
skl_jobs *skl_jobs_create(const skirl_allocator *allocator, skirl_tasks host, uint32_t threads);
void skl_jobs_destroy(skl_jobs *jobs);

/* How many it has, with the caller's. */
uint32_t skl_jobs_threads(const skl_jobs *jobs);

/* Calls `task` for each index below `count`, and returns when all are done. With no `jobs`, they
 * run on the caller's thread. */
void skl_jobs_run(skl_jobs *jobs, skl_task *task, void *context, uint32_t count);

#endif
