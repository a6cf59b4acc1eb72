#include "base/thread.h"
#include "bodies/place.h"
#include "bodies/state.h"

#define MOST_TASKS 64U

void skl_add_count(skl_atomic *count, uint32_t amount) {
    uint32_t seen = 0;
    while (!skl_exchange_if(count, &seen, seen + amount)) {
    }
}

void skl_raise_count(skl_atomic *count, uint32_t least) {
    uint32_t seen = 0;
    while (seen < least && !skl_exchange_if(count, &seen, least)) {
    }
}

skirl_result skl_compile_passes(skl_bodies *bodies, const skl_body_pass *const *passes) {
    for (; bodies->device && passes && *passes; passes++) {
        SKL_TRY(skl_pass_device_compile(bodies->device, *passes));
    }
    return SKIRL_OK;
}

void skl_begin_passes(skl_bodies *bodies) {
    skl_plan_bodies(bodies);
    bodies->colliders = skl_colliders_table(bodies->world.colliders);
    if (bodies->device) {
        skl_stock_flush(&bodies->stock);
        skl_pass_device_begin(bodies);
    }
}

typedef struct shared_pass {
    const skl_body_pass *pass;
    skl_body_work work;
    skl_span groups;
    uint32_t tasks;
} shared_pass;

static void run_task(uint32_t task, void *context) {
    const shared_pass *shared = context;
    uint64_t count = shared->groups.count;
    uint32_t end = (uint32_t)(count * (task + 1) / shared->tasks);
    for (uint32_t i = (uint32_t)(count * task / shared->tasks); i < end; i++) {
        shared->pass->run(&shared->work, shared->groups.first + i);
    }
}

void skl_run_job(skl_bodies *bodies, const skl_body_pass *pass, const skl_job *job) {
    if (job->groups.count == 0) {
        return;
    }
    if (bodies->device) {
        skl_pass_device_run(bodies, pass, job);
        return;
    }
    uint32_t tasks = pass->groups_per_task ? job->groups.count / pass->groups_per_task : 0;
    shared_pass shared = {pass,
                          {bodies->stock.host, &bodies->tick, bodies->turn, bodies->colliders->rows,
                           job->guests, bodies->engine.kernel},
                          job->groups,
                          skl_min_u32(skl_max_u32(tasks, 1), MOST_TASKS)};
    shared.work.turn.given = job->given;
    skl_jobs_run(shared.tasks > 1 ? bodies->engine.jobs : NULL, run_task, &shared, shared.tasks);
}
