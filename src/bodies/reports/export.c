/* export.wgsl is its twin. */
#include "bodies/reports/export.h"

#include "bodies/reports/reports.h"

uint32_t skl_bodies_shared_count(const skl_bodies *bodies) {
    return bodies->particles;
}

static skirl_shared_type type_of(const skl_body *body) {
    switch (body->kind) {
    case SKL_GRAINS:
        return body->flags & SKL_IS_LIQUID ? SKIRL_SHARED_FLUID : SKIRL_SHARED_DEBRIS;
    case SKL_RIGID:
        return SKIRL_SHARED_RIGID;
    case SKL_CROWD:
        return SKIRL_SHARED_CROWD;
    default:
        return SKIRL_SHARED_CLOTH;
    }
}

uint32_t skl_bodies_list_ranges(skl_bodies *bodies) {
    skl_body_reports *reports = bodies->reports;
    if (reports->ranged_version == bodies->version) {
        return reports->range_count;
    }
    uint32_t count = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        uint32_t slot = bodies->order[i];
        const skl_body *body = skl_body_at(bodies, slot);
        skl_span all = skl_body_span(body, SKL_PER_PARTICLE);
        bool breaks = body->count[SKL_PER_PIECE] > 1;
        uint32_t whole =
            breaks ? bodies->stock.host.pieces[body->first[SKL_PER_PIECE]].sample_count : all.count;
        reports->ranges[count++] = (skl_body_range){end + whole, all.first, type_of(body), slot};
        end += all.count;
        if (breaks) {
            reports->ranges[count++] =
                (skl_body_range){end, all.first + whole, SKIRL_SHARED_DEBRIS, slot};
        }
    }
    reports->ranged_version = bodies->version;
    reports->range_count = count;
    return count;
}

static skl_span places_of(const skl_body_range *ranges, uint32_t index) {
    uint32_t first = index > 0 ? ranges[index - 1].end : 0;
    return (skl_span){first, ranges[index].end - first};
}

bool skl_bodies_get_range(skl_bodies *bodies, uint32_t index, skirl_shared_range *range) {
    if (index >= skl_bodies_list_ranges(bodies)) {
        return false;
    }
    const skl_body_range *ranges = bodies->reports->ranges;
    skl_span places = places_of(ranges, index);
    *range = (skirl_shared_range){.type = ranges[index].type_code,
                                  .first = places.first,
                                  .count = places.count,
                                  .body = bodies->items[ranges[index].body].handle};
    return true;
}

skl_body_export skl_body_export_of(const skl_export *to, skl_point anchor, float fraction) {
    skl_body_export job = {.to = *to, .fraction = fraction, .strider_type = SKIRL_SHARED_CROWD};
    job.to.origin = skl_export_vector(to, skl_point_to_vec3(anchor));
    job.to.rewind = 0;
    return job;
}

static skirl_shared_particle export_shown(const skl_body_export *job, const skl_shown *shown,
                                          float mass) {
    bool strides = job->to.type_code == (float)job->strider_type;
    skirl_shared_particle own = {.position =
                                     skl_mix3(shown->before, shown->position, job->fraction),
                                 .radius = shown->radius,
                                 .velocity = shown->velocity,
                                 .mass = mass,
                                 .density = shown->density,
                                 .pressure = strides ? 0 : shown->pressure};
    return skl_export_particle(&job->to, own);
}

void skl_bodies_export_array(skl_bodies *bodies, const skl_export *to,
                             skirl_shared_particle *places) {
    uint32_t count = skl_bodies_list_ranges(bodies);
    const skl_body_range *ranges = bodies->reports->ranges;
    for (uint32_t index = 0; index < count; index++) {
        const skl_body_range *range = &ranges[index];
        skl_body_view view = {0};
        bool is_seen = skl_view_body(bodies, &bodies->items[range->body], &view) == SKIRL_OK;
        skl_body_export job = skl_body_export_of(to, view.anchor, view.fraction);
        job.to.type_code = (float)range->type_code;
        job.to.phase += (float)index;
        uint32_t first_id =
            range->particle - skl_body_at(bodies, range->body)->first[SKL_PER_PARTICLE];
        const skl_rest *rests = bodies->stock.host.rests + range->particle;
        skl_span span = places_of(ranges, index);
        for (uint32_t i = 0; i < span.count; i++) {
            places[span.first + i] =
                is_seen && view.shown[first_id + i].radius > 0
                    ? export_shown(&job, &view.shown[first_id + i], rests[i].mass)
                    : skl_export_vacancy(&job.to);
        }
    }
}
