#include "effects/passes.h"

#include "effects/state.h"
#include "effects/step.h"

/* Below these, waking threads costs more than it saves. */
#define FEWEST_SHARED_PARTICLES 4096U
#define FEWEST_SHARED_BIRTHS 1024U

typedef struct pass {
    const skl_work *work;
    skirl_kernel kernel;
} pass;

static uint32_t pool_of_group(const skl_tick *tick, uint32_t numbering, uint32_t group) {
    uint32_t low = 0;
    for (uint32_t count = tick->header.pool_count; count > 1; count -= count / 2) {
        uint32_t middle = low + count / 2;
        low = skl_component(tick->pools[middle].first_groups, numbering) <= group ? middle : low;
    }
    return low;
}

static void mark_task(uint32_t group, void *context) {
    const skl_work *work = ((const pass *)context)->work;
    const skl_pool *pool = &work->tick->pools[pool_of_group(work->tick, SKL_WORK_MARK, group)];
    skl_mark_chunk(work, pool, group - pool->first_groups.x);
}

/* Hands out a chunk's survivors in order. */
typedef struct survivors {
    const skl_marks *marks;
    uint32_t first, count; /* The chunk's particles. */
    uint32_t next;
} survivors;

/* The first from `index` on whose mark of going is as asked, or else `end`. */
static uint32_t next_with_mark(const skl_marks *marks, uint32_t index, uint32_t end, bool gone) {
    for (; index < end; index = index / 32 * 32 + 32) {
        uint32_t bits = (gone ? marks[index / 32].bits.x : ~marks[index / 32].bits.x) >> index % 32;
        if (bits) {
            return skl_min_u32(index + skl_lowest_bit(bits), end);
        }
    }
    return end;
}

/* Takes the next run of at most `most` that lie side by side in one block, and gives its start. */
static uint32_t take_run(survivors *from, uint32_t most, uint32_t *start) {
    *start = next_with_mark(from->marks, from->next, from->count, false);
    uint32_t block_end = *start / SKL_BLOCK_SIZE * SKL_BLOCK_SIZE + SKL_BLOCK_SIZE;
    uint32_t end = skl_min_u32(skl_min_u32(block_end, from->count), *start + most);
    from->next = next_with_mark(from->marks, *start, end, true);
    return from->next - *start;
}

/* Fills a block of the target from `place` on, with as many as `count`. A whole block is stepped
 * where it lies. Part of one is stepped aside, since another thread may have the rest. */
static void step_block(const pass *stepping, const skl_pool *pool, survivors *from, uint32_t place,
                       uint32_t count) {
    const skl_work *work = stepping->work;
    uint32_t aside[SKL_BLOCK_WORDS + SKL_BLOCK_SIZE];
    bool has_looks = pool->looks_word != SKL_NO_LOOKS;
    skl_batch batch;
    batch.count = count;
    batch.memory = aside;
    batch.place = (skl_place){0, has_looks ? SKL_BLOCK_WORDS : SKL_NO_LOOKS};
    if (count == SKL_BLOCK_SIZE) {
        batch.memory = work->target;
        batch.place = (skl_place){(uint32_t)skl_particle_word(skl_place_of(pool), place),
                                  has_looks ? pool->looks_word + place : SKL_NO_LOOKS};
    }
    for (uint32_t filled = 0, start = 0; filled < count;) {
        uint32_t run = take_run(from, count - filled, &start);
        skl_copy_run(work->source, skl_place_of(pool), from->first + start, batch.memory,
                     batch.place, filled, run);
        filled += run;
    }
    skl_step_batch(work->tick, pool, stepping->kernel, &batch);
    if (batch.memory == aside) {
        skl_copy_run(aside, batch.place, 0, work->target, skl_place_of(pool), place, count);
    }
}

static void step_task(uint32_t group, void *context) {
    const pass *stepping = context;
    const skl_work *work = stepping->work;
    uint32_t pool_index = pool_of_group(work->tick, SKL_WORK_MARK, group);
    const skl_pool *pool = &work->tick->pools[pool_index];
    uint32_t first = (group - pool->first_groups.x) * SKL_CHUNK_SIZE;
    survivors from = {skl_chunk_marks(work, pool, first / SKL_CHUNK_SIZE), first,
                      skl_min_u32(pool->most - first, SKL_CHUNK_SIZE), 0};
    const skl_marks *totals = &from.marks[SKL_CHUNK_MARKS];
    uint32_t rank = first - totals->before.x;
    uint32_t end = rank + from.count - totals->bits.x;
    uint32_t evicted = work->plans[pool_index].evicted;
    for (uint32_t start = 0; rank < skl_min_u32(evicted, end);) {
        rank += take_run(&from, evicted - rank, &start);
    }
    while (rank < end) {
        uint32_t place = rank - evicted;
        uint32_t count = skl_min_u32(end - rank, SKL_BLOCK_SIZE - place % SKL_BLOCK_SIZE);
        step_block(stepping, pool, &from, place, count);
        rank += count;
    }
}

static skl_particle queued_birth(const skl_tick *tick, const skl_pool *pool, uint32_t ordinal) {
    const skl_request *intake = skl_intakes_of(tick, pool);
    while (ordinal >= skl_intake_count(tick, intake).queued) {
        ordinal -= skl_intake_count(tick, intake++).queued;
    }
    return skl_queued_particle(tick, pool, intake, ordinal);
}

static skl_particle birth(const skl_work *work, const skl_pool *pool, uint32_t number) {
    const skl_tick *tick = work->tick;
    if (number < pool->requested) {
        const skl_request *request = &tick->requests[pool->first_request];
        for (uint32_t count = pool->request_count; count > 1; count -= count / 2) {
            request += request[count / 2].first <= number ? count / 2 : 0;
        }
        return skl_requested_particle(tick, pool, request, number - request->first);
    }
    const skl_link *link = &tick->links[pool->first_link];
    uint32_t first = pool->requested;
    while (number - first >= skl_link_births(work, link, first)) {
        first += skl_link_births(work, link++, first);
    }
    skl_particle parent = skl_marked_particle(work, link, (number - first) / link->count);
    return skl_child_particle(tick, pool, link, parent, (number - first) % link->count);
}

static void emit_task(uint32_t group, void *context) {
    const skl_work *work = ((const pass *)context)->work;
    uint32_t pool_index = pool_of_group(work->tick, SKL_WORK_EMIT, group);
    const skl_pool *pool = &work->tick->pools[pool_index];
    const skl_plan *plan = &work->plans[pool_index];
    uint32_t kept = plan->count - plan->marked.x - plan->evicted;
    uint32_t first = (group - pool->first_groups.w) * SKL_BLOCK_SIZE;
    for (uint32_t i = first; i < skl_min_u32(first + SKL_BLOCK_SIZE, plan->accepted); i++) {
        uint32_t number = plan->skipped + i;
        skl_particle particle = number < plan->first_queued
                                    ? birth(work, pool, number)
                                    : queued_birth(work->tick, pool, number - plan->first_queued);
        skl_store_particle(work->target, skl_place_of(pool), kept + i, &particle);
    }
}

/* Charges each emitter with its own particles that were overwritten or refused. */
static void charge_emitters(skl_effects *effects, const skl_work *work, uint32_t pool_index) {
    const skl_pool *pool = &work->tick->pools[pool_index];
    const skl_plan *plan = &work->plans[pool_index];
    for (uint32_t index = 0, found = 0; found < plan->evicted; index++) {
        const skl_marks *marks = skl_chunk_marks(work, pool, index / SKL_CHUNK_SIZE);
        if (!(marks[index % SKL_CHUNK_SIZE / 32].bits.x >> index % 32 & 1)) {
            uint32_t tag = skl_load_particle(work->source, skl_place_of(pool), index).tag;
            skl_emitter_at(effects, tag & SKL_TAG_EMITTER)->dropped += !(tag & SKL_TAG_CHILD);
            found++;
        }
    }
    for (uint32_t i = 0; i < pool->request_count; i++) {
        const skl_request *request = &work->tick->requests[pool->first_request + i];
        uint32_t first = skl_max_u32(request->first, plan->skipped);
        uint32_t end = skl_min_u32(request->first + request->count, plan->skipped + plan->accepted);
        uint32_t accepted = skl_max_u32(end, first) - first;
        skl_emitter_at(effects, request->emitter)->dropped += request->count - accepted;
    }
}

/* Returns how many are born. Knowing that, it numbers the emit pass's groups anew. */
static uint32_t plan_all(skl_effects *effects, const skl_work *work, uint32_t *emit_groups) {
    const skl_tick *tick = work->tick;
    uint32_t births = 0;
    for (uint32_t i = 0; i < tick->header.pool_count; i++) {
        skl_scan_pool(work, i);
    }
    for (uint32_t i = 0; i < tick->header.pool_count; i++) {
        uint32_t asked = skl_plan_pool(work, i);
        const skl_plan *plan = &work->plans[i];
        skl_system *system = effects->systems[tick->pools[i].slot];
        skl_tally change = {asked, plan->marked.x, asked - plan->accepted + plan->evicted,
                            plan->marked.w};
        system->tally = skl_tally_sum(system->tally, change);
        effects->tally = skl_tally_sum(effects->tally, change);
        system->live = plan->count - plan->marked.x - plan->evicted + plan->accepted;
        charge_emitters(effects, work, i);
        tick->pools[i].first_groups.w = *emit_groups;
        *emit_groups += skl_divide_up(plan->accepted, SKL_BLOCK_SIZE);
        births += plan->accepted;
    }
    return births;
}

static void report(skl_effects *effects, const skl_work *work, const skl_link *link) {
    skl_events *events = effects->world.events;
    uint32_t count = skl_link_births(work, link, 0);
    uint32_t room = skl_min_u32(count, SKL_EVENT_CAPACITY - events->count);
    events->dropped += count - room;
    for (uint32_t ordinal = 0; ordinal < room; ordinal++) {
        skl_particle particle = skl_marked_particle(work, link, ordinal);
        const skl_emitter *emitter = skl_emitter_at(effects, particle.tag & SKL_TAG_EMITTER);
        const skl_instance *instance = skl_handles_item(&effects->instances, emitter->instance);
        skl_carry(skl_emitter_of(work->tick, particle.tag), &particle);
        skl_event event = {
            {.type = link->mark == SKL_MARK_HIT ? SKIRL_EVENT_IMPACT : SKIRL_EVENT_DEATH,
             .tick = effects->ticks,
             .effect = effects->systems[work->tick->pools[link->parent_pool].slot]->effect,
             .instance = instance->handle,
             .velocity = particle.velocity},
            skl_point_add(skl_point_sum(emitter->anchor, effects->origin), particle.position)};
        skl_events_push(events, &event);
    }
}

void skl_run_passes(skl_effects *effects, skl_engine engine, const skl_work *work) {
    const skl_tick *tick = work->tick;
    pass context = {work, engine.kernel};
    uint32_t particles = 0;
    for (uint32_t i = 0; i < tick->header.pool_count; i++) {
        particles += tick->pools[i].most;
    }
    /* Marking is a tenth of the work of stepping. */
    skl_jobs_run(particles < 10 * FEWEST_SHARED_PARTICLES ? NULL : engine.jobs, mark_task, &context,
                 tick->header.groups.x);
    uint32_t emit_groups = 0;
    uint32_t births = plan_all(effects, work, &emit_groups);
    skl_jobs_run(particles < FEWEST_SHARED_PARTICLES ? NULL : engine.jobs, step_task, &context,
                 tick->header.groups.x);
    skl_jobs_run(births < FEWEST_SHARED_BIRTHS ? NULL : engine.jobs, emit_task, &context,
                 emit_groups);
    for (uint32_t i = tick->header.first_report; i < tick->header.link_count; i++) {
        report(effects, work, &tick->links[i]);
    }
}
