/* The force of pieces on the colliders that feel it. piece_force.wgsl is its twin. */
#include "base/thread.h"
#include "bodies/reports/reports.h"
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/pieces.h"

_Static_assert(SKL_COUNT_FORCES + SKIRL_MAX_SENSORS * SKL_FORCE_WORDS == SKL_BODY_COUNTS,
               "the counts end with each sensor's sums");

static void add_wide(skl_atomic words[2], float impulse) {
    float kept = skl_clamp(impulse, -SKL_MOST_IMPULSE, SKL_MOST_IMPULSE);
    uint64_t amount = (uint64_t)(int64_t)(kept * SKL_IMPULSE_UNITS);
    uint32_t low = (uint32_t)amount;
    uint32_t seen = 0;
    while (!skl_exchange_if(&words[0], &seen, seen + low)) {
    }
    skl_add_count(&words[1], (uint32_t)(amount >> 32) + (seen + low < seen));
}

static void add_to_sensor(const skl_body_work *work, const skl_pair *pair, skirl_vec3 impulse,
                          skirl_vec3 torque) {
    skl_atomic *words =
        work->at.counts + SKL_COUNT_FORCES + (size_t)(pair->sensor - 1) * SKL_FORCE_WORDS;
    const float parts[] = {impulse.x, impulse.y, impulse.z, torque.x, torque.y, torque.z};
    for (size_t i = 0; i < SKL_FORCE_WORDS / 2; i++) {
        add_wide(words + 2 * i, parts[i]);
    }
}

void skl_feel_pair(const skl_body_work *work, skl_pair *pair, skirl_vec3 impulse,
                   skirl_vec3 torque) {
    if (pair->felt_tick != work->tick->number) {
        pair->felt_tick = work->tick->number;
        pair->felt_impulse = pair->felt_torque = SKL_ZERO;
    }
    torque = skl_add(torque, skl_cross(pair->solid_lever, impulse));
    pair->felt_impulse = skl_add(pair->felt_impulse, impulse);
    pair->felt_torque = skl_add(pair->felt_torque, torque);
    add_to_sensor(work, pair, impulse, torque);
}

void skl_feel_sleeper(const skl_body_work *work, const skl_pair *pair) {
    if (work->turn.substep + 1 == work->tick->substeps && pair->felt_tick != work->tick->number) {
        add_to_sensor(work, pair, pair->felt_impulse, pair->felt_torque);
    }
}

void skl_get_piece_force(const skl_bodies *bodies, uint32_t sensor, skirl_vec3 *force,
                         skirl_vec3 *torque) {
    const uint32_t *words =
        bodies->reports->counts_seen + SKL_COUNT_FORCES + (size_t)sensor * SKL_FORCE_WORDS;
    bool has_pieces = bodies->stock.vacancies[SKL_PER_PIECE].end > 0;
    float parts[SKL_FORCE_WORDS / 2] = {0};
    for (size_t i = 0; has_pieces && i < SKL_FORCE_WORDS / 2; i++) {
        int64_t units = (int64_t)((uint64_t)words[2 * i + 1] << 32 | words[2 * i]);
        parts[i] = (float)-units * bodies->world.tick_rate / SKL_IMPULSE_UNITS;
    }
    *force = (skirl_vec3){parts[0], parts[1], parts[2]};
    *torque = (skirl_vec3){parts[3], parts[4], parts[5]};
}
