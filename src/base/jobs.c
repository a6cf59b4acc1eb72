#include "base/jobs.h"

#include "base/alloc.h"
#include "base/thread.h"
#include "base/vector.h"

/* Particle steps are bound by memory beyond this, and the game has other uses for its cores. */
#define MOST_DEFAULT_THREADS 8

struct skl_jobs {
    const skirl_allocator *allocator;
    skirl_tasks host;
    skl_thread *workers[SKL_MAX_THREADS];
    uint32_t worker_count;

    skl_monitor *monitor; /* Guards the rest. */
    skl_task *task;
    void *context;
    uint32_t count, started, finished;
    bool closing;
};

/* Called, and returns, inside the monitor. */
static void take_tasks(skl_jobs *jobs) {
    while (jobs->started < jobs->count) {
        uint32_t index = jobs->started++;
        skl_monitor_leave(jobs->monitor);
        jobs->task(index, jobs->context);
        skl_monitor_enter(jobs->monitor);
        if (++jobs->finished == jobs->count) {
            skl_monitor_wake_all(jobs->monitor);
        }
    }
}

static void work(void *context) {
    skl_jobs *jobs = context;
    skl_monitor_enter(jobs->monitor);
    take_tasks(jobs);
    while (!jobs->closing) {
        skl_monitor_wait(jobs->monitor);
        take_tasks(jobs);
    }
    skl_monitor_leave(jobs->monitor);
}

skl_jobs *skl_jobs_create(const skirl_allocator *allocator, skirl_tasks host, uint32_t threads) {
    skl_jobs *jobs = skl_alloc(allocator, 1, sizeof *jobs);
    skl_monitor *monitor = jobs ? skl_monitor_create(allocator) : NULL;
    if (!monitor) {
        skl_free(allocator, jobs);
        return NULL;
    }
    *jobs = (skl_jobs){.allocator = allocator, .host = host, .monitor = monitor};
    uint32_t wanted = threads ? threads : skl_min_u32(skl_core_count(), MOST_DEFAULT_THREADS);
    /* It makes do with as many threads as the system gives. */
    skirl_result result = SKIRL_OK;
    while (!host.run && jobs->worker_count + 1 < wanted && result == SKIRL_OK) {
        result = skl_thread_start(allocator, work, jobs, &jobs->workers[jobs->worker_count]);
        jobs->worker_count += result == SKIRL_OK;
    }
    if (result == SKIRL_ERROR_OUT_OF_MEMORY) {
        skl_jobs_destroy(jobs);
        return NULL;
    }
    return jobs;
}

void skl_jobs_destroy(skl_jobs *jobs) {
    if (!jobs) {
        return;
    }
    skl_monitor_enter(jobs->monitor);
    jobs->closing = true;
    skl_monitor_wake_all(jobs->monitor);
    skl_monitor_leave(jobs->monitor);
    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        skl_thread_join(jobs->allocator, jobs->workers[i]);
    }
    skl_monitor_destroy(jobs->allocator, jobs->monitor);
    skl_free(jobs->allocator, jobs);
}

uint32_t skl_jobs_threads(const skl_jobs *jobs) {
    return jobs ? jobs->worker_count + 1 : 1;
}

static void run_on_pool(skl_jobs *jobs, skl_task *task, void *context, uint32_t count) {
    skl_monitor_enter(jobs->monitor);
    jobs->task = task;
    jobs->context = context;
    jobs->count = count;
    jobs->started = 0;
    jobs->finished = 0;
    skl_monitor_wake_all(jobs->monitor);
    take_tasks(jobs);
    while (jobs->finished < count) {
        skl_monitor_wait(jobs->monitor);
    }
    skl_monitor_leave(jobs->monitor);
}

void skl_jobs_run(skl_jobs *jobs, skl_task *task, void *context, uint32_t count) {
    bool worth_sharing = jobs && count > 1;
    if (worth_sharing && jobs->host.run) {
        jobs->host.run(task, context, count, jobs->host.user);
    } else if (worth_sharing && jobs->worker_count > 0) {
        run_on_pool(jobs, task, context, count);
    } else {
        for (uint32_t index = 0; index < count; index++) {
            task(index, context);
        }
    }
}
