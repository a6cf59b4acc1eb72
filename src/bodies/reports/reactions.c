/* From a tick's notices to bursts in the spawn queue. reactions.wgsl is its twin. */
#include "base/random.h"
#include "bodies/place.h"
#include "bodies/reports/reports.h"

typedef struct reacting {
    const skl_arrays *at;
    const skl_outlet *outlet;
    const skl_rule *rules;
} reacting;

uint32_t skl_first_rule_from(const skl_rule *rules, uint32_t count, uint32_t key) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2;
        if (rules[middle].key < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static bool has_rule(const reacting *job, uint32_t slot, const skl_notice *notice) {
    uint32_t key = job->outlet->number << SKL_OUTLET_SHIFT | slot;
    uint32_t count = job->outlet->rule_count;
    for (uint32_t i = skl_first_rule_from(job->rules, count, key);
         i < count && job->rules[i].key == key; i++) {
        if (job->rules[i].happening == notice->happening &&
            notice->impulse >= job->rules[i].least_impulse) {
            return true;
        }
    }
    return false;
}

uint32_t skl_dust_bursts(const skl_body *body) {
    float fragments = (float)body->count[SKL_PER_PIECE] - 1;
    float usual = skl_clamp(fragments, SKL_LEAST_DUST_BURSTS, SKL_MOST_DUST_BURSTS);
    return fragments > 0 ? (uint32_t)ceilf(body->dust * usual) : 0;
}

static uint32_t bursts_of(const reacting *job, const skl_notice *notice) {
    if (job->outlet->number != SKL_DUST_OUTLET) {
        return has_rule(job, SKL_EVERY_BODY, notice) || has_rule(job, notice->body, notice) ||
               (notice->met < SKL_MET_COLLIDER && has_rule(job, notice->met, notice));
    }
    return notice->happening == SKL_NOTICE_BREAK ? skl_dust_bursts(&job->at->bodies[notice->body])
                                                 : 0;
}

/* The fragments give the dust the body's own shape: a wall's is a sheet. Where there are more of
 * them than bursts, each burst covers the area of several. */
static skl_burst dust_burst(const skl_arrays *at, const skl_body *body, uint32_t id,
                            uint32_t index) {
    uint32_t fragments = body->count[SKL_PER_PIECE] - 1;
    uint32_t count = skl_max_u32(skl_dust_bursts(body), 1);
    uint32_t piece = body->first[SKL_PER_PIECE] + 1 + index * fragments / count;
    float cover = sqrtf(skl_max((float)fragments / SKL_MOST_DUST_BURSTS, 1));
    return (skl_burst){at->poses[piece].centre, at->pieces[piece].radius * cover,
                       at->poses[piece].velocity, id, SKL_UP};
}

static skl_burst burst_of(const reacting *job, const skl_notice *notice, uint32_t index) {
    const skl_body *body = &job->at->bodies[notice->body];
    uint32_t event = skl_hash_pair(skl_hash_pair(body->seed, notice->piece), notice->happening);
    uint32_t id = skl_hash_pair(job->outlet->seed + index, event);
    if (job->outlet->number == SKL_DUST_OUTLET) {
        return dust_burst(job->at, body, id, index);
    }
    return (skl_burst){notice->position, 1, notice->velocity, id,
                       skl_normalize(notice->normal, SKL_UP)};
}

static void fill_run(const reacting *job, uint32_t gathered, skl_spawns *spawns) {
    const skl_notice *notices = job->at->gathered;
    uint32_t total = 0;
    for (uint32_t i = 0; i < gathered; i++) {
        total += bursts_of(job, &notices[i]);
    }
    skl_spawns_count(spawns, job->outlet->run, total);
    for (uint32_t i = 0, rank = 0; rank < total; i++) {
        uint32_t count = bursts_of(job, &notices[i]);
        for (uint32_t index = 0; index < count; index++) {
            skl_burst *place = skl_spawns_place_burst(spawns, job->outlet->run, rank++, total);
            if (place) {
                *place = burst_of(job, &notices[i], index);
            }
        }
    }
}

void skl_bodies_react(const skl_bodies *bodies, const skl_outlet *outlets, uint32_t count,
                      const skl_rule *rules, skl_spawns *spawns) {
    if (bodies->reports->device) {
        skl_report_device_react(bodies, outlets, count, rules, spawns);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        fill_run(&(reacting){&bodies->stock.host, &outlets[i], rules}, bodies->reports->gathered,
                 spawns);
    }
}
