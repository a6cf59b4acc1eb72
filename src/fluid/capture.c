/* Copies of the fluids' particles, for tools and tests. */
#include "base/random.h"
#include "fluid/solver.h"

static skirl_result capture_fluid(skl_fluid *fluid) {
    const skl_fluids_desc *world = &fluid->owner->world;
    skl_fluid_capture earlier = fluid->capture;
    skl_drop *drops =
        skl_alloc(world->allocator, skl_max_u32(fluid->outline.most, 1), sizeof *drops);
    if (!drops) {
        return SKL_OUT_OF_MEMORY(world->error, "a capture");
    }
    skirl_fluid_stats stats;
    skl_fluid_get_stats(fluid, &stats);
    fluid->capture = (skl_fluid_capture){.outline = fluid->outline,
                                         .drops = drops,
                                         .spawned = stats.spawned,
                                         .dropped = stats.dropped,
                                         .is_pending = true};
    memcpy(fluid->capture.counted, fluid->counts.last_seen, sizeof fluid->capture.counted);
    skirl_result result = fluid->solver->calls->capture(fluid->solver);
    skl_free(world->allocator, result == SKIRL_OK ? earlier.drops : drops);
    if (result != SKIRL_OK) {
        fluid->capture = earlier;
    }
    return result;
}

skirl_result skl_fluids_capture(skl_fluids *fluids) {
    for (uint32_t i = 0; i < fluids->count; i++) {
        SKL_TRY(capture_fluid(fluids->list[i]));
    }
    return SKIRL_OK;
}

void skl_finish_capture(skl_fluid *fluid, const skl_drop *drops,
                        const uint32_t tallies[SKL_TALLIES]) {
    skl_fluid_capture *capture = &fluid->capture;
    memcpy(capture->drops, drops, capture->outline.most * sizeof *drops);
    uint32_t born = tallies[SKL_TALLY_BORN] - capture->counted[SKL_TALLY_BORN];
    uint32_t dropped = tallies[SKL_TALLY_DROPPED] - capture->counted[SKL_TALLY_DROPPED];
    capture->spawned += (uint64_t)born + dropped;
    capture->dropped += dropped;
    capture->is_pending = false;
}

bool skl_fluids_capture_is_pending(const skl_fluids *fluids) {
    bool is_pending = false;
    for (uint32_t i = 0; i < fluids->count; i++) {
        is_pending = is_pending || fluids->list[i]->capture.is_pending;
    }
    return is_pending;
}

static void visit_fluid(const skl_fluid_capture *capture, skirl_summary *summary,
                        void (*visit)(const skirl_particle *particle, void *user), void *user) {
    const skl_fluid_outline *outline = &capture->outline;
    summary->spawned += capture->spawned;
    summary->dropped += capture->dropped;
    for (uint32_t id = 0; id < outline->most; id++) {
        const skl_drop *drop = &capture->drops[id];
        if (drop->density > 0) {
            skl_point place = skl_point_add(outline->corner, drop->position);
            skirl_particle particle = {.position = {place.x, place.y, place.z},
                                       .velocity = drop->velocity,
                                       .size = outline->spacing,
                                       .id = id,
                                       .fluid = outline->handle,
                                       .density = drop->density * outline->rest_density,
                                       .pressure = skl_pressure_at(outline->law, drop->density)};
            visit(&particle, user);
        }
    }
}

skirl_result skl_fluids_visit(const skl_fluids *fluids, skirl_fluid handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user) {
    skl_fluid *chosen = NULL;
    if (handle.id != 0) {
        SKL_TRY(skl_find_fluid(fluids, handle, &chosen));
    }
    for (uint32_t i = 0; i < fluids->count; i++) {
        if (!chosen || chosen == fluids->list[i]) {
            visit_fluid(&fluids->list[i]->capture, summary, visit, user);
        }
    }
    return SKIRL_OK;
}

uint64_t skl_fluids_hash(const skl_fluids *fluids) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < fluids->count; i++) {
        const skl_fluid_capture *capture = &fluids->list[i]->capture;
        for (uint32_t id = 0; id < capture->outline.most; id++) {
            uint32_t words[sizeof(skl_drop) / sizeof(uint32_t)];
            memcpy(words, &capture->drops[id], sizeof words);
            uint32_t low = skl_hash_pair(i, id);
            uint32_t high = ~low;
            for (size_t word = 0; word < SKL_COUNT(words); word++) {
                low = skl_hash_pair(low, words[word]);
                high = skl_hash_pair(words[word], high);
            }
            sum += capture->drops[id].density > 0 ? (uint64_t)high << 32 | low : 0;
        }
    }
    return sum;
}
