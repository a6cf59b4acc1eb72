/* What comes back from the GPU: tallies and events each frame, and a capture when asked for. */
#include "base/error.h"
#include "effects/solver_gpu.h"

#define WORD_BYTES sizeof(uint32_t)

static uint64_t join(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

static skl_point origin_at(const skl_gpu_solver *solver, uint32_t tick) {
    uint32_t era = solver->era_count - 1;
    uint32_t oldest = solver->era_count - skl_min_u32(solver->era_count, SKL_ERAS);
    while (era > oldest && (int32_t)(tick - solver->eras[era % SKL_ERAS].first_tick) < 0) {
        era--;
    }
    return solver->eras[era % SKL_ERAS].origin;
}

static void note_origin(skl_gpu_solver *solver, uint32_t tick) {
    skl_point now = solver->base.effects->origin;
    skl_point before = solver->eras[(solver->era_count - 1) % SKL_ERAS].origin;
    if (solver->era_count == 0 || now.x != before.x || now.y != before.y || now.z != before.z) {
        solver->eras[solver->era_count++ % SKL_ERAS] = (skl_era){tick, now};
    }
}

/* A second step in a frame reports over the first, so events are kept until the frame is over. */
void skl_gpu_solver_note_tick(skl_gpu_solver *solver, const skl_tick *tick) {
    if (solver->events_are_reported &&
        solver->reported_frame != skl_gpu_frame_number(solver->gpu)) {
        skl_gpu_clear(solver->gpu, solver->ledger, 0, sizeof(skl_ledger_head));
        solver->events_are_reported = false;
        solver->has_events = false;
    }
    note_origin(solver, tick->header.number);
    solver->has_news = true;
    solver->has_events |= tick->header.first_report < tick->header.link_count;
}

static skl_report *report_at(skl_gpu_solver *solver, uint32_t index) {
    return &solver->reports[(solver->oldest_report + index) % SKL_REPORTS];
}

void skl_gpu_solver_report(skl_solver *base) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    uint64_t frame = skl_gpu_frame_number(solver->gpu);
    bool is_begun =
        solver->report_count > 0 && report_at(solver, solver->report_count - 1)->frame == frame;
    if (!solver->has_news || (!is_begun && solver->report_count == SKL_REPORTS)) {
        return;
    }
    solver->report_count += !is_begun;
    skl_report *report = report_at(solver, solver->report_count - 1);
    const skl_effects *effects = base->effects;
    *report = (skl_report){report->readback, frame, effects->ticks, effects->system_slots,
                           solver->has_events};
    size_t bytes = solver->has_events
                       ? sizeof(skl_ledger)
                       : offsetof(skl_ledger, accounts) + report->accounts * sizeof(skl_account);
    skl_gpu_copy(solver->gpu, (skl_binding){solver->ledger}, skl_readback_target(report->readback),
                 0, bytes);
    solver->has_news = false;
    solver->events_are_reported = solver->has_events;
    solver->reported_frame = frame;
}

static void take_events(const skl_gpu_solver *solver, const skl_report *report,
                        const skl_ledger *ledger) {
    skl_events *events = solver->base.effects->world.events;
    uint32_t count = skl_min_u32(ledger->head.event_count, SKL_LEDGER_EVENTS);
    events->dropped += ledger->head.event_count - count;
    for (const skl_ledger_event *told = ledger->events; told < ledger->events + count; told++) {
        skl_event event = {
            {.type = told->mark == SKL_MARK_HIT ? SKIRL_EVENT_IMPACT : SKIRL_EVENT_DEATH,
             .tick = report->tick - ((uint32_t)report->tick - told->tick),
             .effect = {join(told->ids.z, told->ids.w)},
             .instance = {join(told->ids.x, told->ids.y)},
             .velocity = told->velocity},
            skl_point_add(origin_at(solver, told->tick), told->position)};
        skl_events_push(events, &event);
    }
}

static void take_report(const skl_gpu_solver *solver, const skl_report *report,
                        const skl_ledger *ledger) {
    skl_effects *effects = solver->base.effects;
    effects->tally = (skl_tally){0};
    for (uint32_t slot = 0; slot < report->accounts; slot++) {
        effects->tally = skl_tally_sum(effects->tally, skl_join_tally(ledger->accounts[slot].all));
        skl_system *system = effects->systems[slot];
        if (system && system->pool.serial == ledger->accounts[slot].serial) {
            system->tally = skl_join_tally(ledger->accounts[slot].own);
            system->live = ledger->accounts[slot].live;
        }
    }
    if (report->has_events) {
        take_events(solver, report, ledger);
    }
}

/* A capture comes back as the accounts, its own memory, and then the emitters' drops. */
#define CAPTURED_MEMORY (SKL_MAX_POOLS * sizeof(skl_account))

static void take_capture(skl_capture *capture, const unsigned char *bytes) {
    const skl_account *accounts = (const skl_account *)bytes;
    const uint32_t *memory = (const uint32_t *)(bytes + CAPTURED_MEMORY);
    memcpy(capture->memory, memory, capture->words * WORD_BYTES);
    for (uint32_t i = 0; i < capture->pool_count; i++) {
        skl_captured_pool *pool = &capture->pools[i];
        if (accounts[pool->slot].serial == pool->serial) {
            pool->spawned += skl_join_tally(accounts[pool->slot].own).spawned;
            pool->dropped += skl_join_tally(accounts[pool->slot].own).dropped;
        }
    }
    for (uint32_t slot = 0; slot < capture->emitter_count; slot++) {
        skl_captured_emitter *emitter = &capture->emitters[slot];
        emitter->dropped += emitter->spawned > 0 ? memory[capture->words + slot] : 0;
    }
    capture->state = SKL_CAPTURE_READY;
}

bool skl_gpu_solver_poll(skl_solver *base) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    while (solver->report_count > 0 && skl_readback_data(report_at(solver, 0)->readback)) {
        skl_report *report = report_at(solver, 0);
        take_report(solver, report, skl_readback_data(report->readback));
        skl_readback_reset(report->readback);
        solver->oldest_report = (solver->oldest_report + 1) % SKL_REPORTS;
        solver->report_count--;
    }
    if (solver->capture && skl_readback_data(solver->capture)) {
        take_capture(&base->effects->capture, skl_readback_data(solver->capture));
        skl_readback_destroy(solver->capture);
        solver->capture = NULL;
    }
    return solver->has_news;
}

static void record_capture(skl_gpu_solver *solver, const skl_capture *capture, WGPUBuffer target) {
    skl_gpu *gpu = solver->gpu;
    WGPUBuffer particles = skl_gpu_solver_particles(solver);
    skl_gpu_copy(gpu, (skl_binding){solver->ledger, offsetof(skl_ledger, accounts)}, target, 0,
                 CAPTURED_MEMORY);
    skl_gpu_copy(gpu, (skl_binding){particles}, target, CAPTURED_MEMORY,
                 SKL_MAX_POOLS * WORD_BYTES);
    for (uint32_t i = 0; i < capture->pool_count; i++) {
        const skl_captured_pool *pool = &capture->pools[i];
        skl_pool_copy copy =
            skl_copy_of(solver->base.effects->systems[pool->slot]->place, pool->place, pool->most);
        copy.runs[0].to += CAPTURED_MEMORY / WORD_BYTES;
        copy.runs[1].to += CAPTURED_MEMORY / WORD_BYTES;
        skl_gpu_copy_pool(gpu, particles, target, copy);
    }
    if (capture->emitter_count > 0) {
        skl_gpu_copy(gpu, (skl_binding){solver->drops}, target,
                     CAPTURED_MEMORY + capture->words * WORD_BYTES,
                     capture->emitter_count * WORD_BYTES);
    }
}

skirl_result skl_gpu_solver_capture(skl_solver *base, skl_capture *capture) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    uint64_t bytes =
        CAPTURED_MEMORY + ((uint64_t)capture->words + capture->emitter_count) * WORD_BYTES;
    skl_readback *readback = NULL;
    SKL_TRY(skl_readback_create(solver->gpu, "capture", bytes, &readback));
    skirl_result result = skl_gpu_open(solver->gpu);
    if (result == SKIRL_OK) {
        record_capture(solver, capture, skl_readback_target(readback));
        result = skl_gpu_close(solver->gpu);
    }
    skl_readback_destroy(result == SKIRL_OK ? solver->capture : readback);
    if (result == SKIRL_OK) {
        solver->capture = readback;
    }
    return result;
}
