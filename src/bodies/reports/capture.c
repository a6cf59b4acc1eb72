/* Copies of the bodies' particles, for tools and tests. */
#include "base/random.h"
#include "bodies/reports/reports.h"

#include <stdlib.h>
#include <string.h>

static const skl_array_id captured_arrays[SKL_CAPTURED_ARRAYS] = {SKL_SHOWN, SKL_FACES, SKL_POSES};

void skl_free_body_capture(const skirl_allocator *allocator, skl_body_capture *capture) {
    skl_free(allocator, capture->bodies);
    skl_free(allocator, capture->memory);
    skl_free(allocator, capture->masses);
    *capture = (skl_body_capture){0};
}

void skl_finish_body_capture(skl_body_capture *capture, const void *memory) {
    if (capture->is_pending) {
        memcpy(capture->memory, memory, capture->bytes);
        capture->is_pending = false;
    }
}

static void lay_out(const skl_stock *stock, skl_body_capture *capture) {
    for (uint32_t i = 0; i < SKL_CAPTURED_ARRAYS; i++) {
        skl_array_id array = captured_arrays[i];
        const skl_array_row *row = &skl_array_rows[array];
        uint32_t length = skl_min_u32(stock->vacancies[row->indexing].end, stock->lengths[array]);
        capture->arrays[i] =
            (struct skl_captured_array){array, capture->bytes, length * row->item_bytes};
        capture->bytes += capture->arrays[i].bytes;
    }
}

static void list_bodies(const skl_bodies *bodies, skl_body_capture *capture) {
    for (uint32_t i = 0; i < bodies->count; i++) {
        const skl_body_item *item = &bodies->items[bodies->order[i]];
        const skl_body *body = skl_body_at(bodies, item->slot);
        capture->bodies[i] = (skl_captured_body){.handle = item->handle,
                                                 .number = item->number,
                                                 .particles = skl_body_span(body, SKL_PER_PARTICLE),
                                                 .pieces = skl_body_span(body, SKL_PER_PIECE),
                                                 .has_pressure = body->kind != SKL_CROWD};
    }
}

static skirl_result begin_capture(skl_bodies *bodies, skl_body_capture *capture) {
    const skirl_allocator *allocator = bodies->world.allocator;
    const skl_stock *stock = &bodies->stock;
    uint32_t particles = stock->vacancies[SKL_PER_PARTICLE].end;
    *capture = (skl_body_capture){.body_count = bodies->count,
                                  .anchor = bodies->anchor,
                                  .fraction = bodies->reports->last_step.fraction,
                                  .is_pending = stock->gpu != NULL};
    lay_out(stock, capture);
    capture->bodies = skl_alloc(allocator, bodies->count, sizeof *capture->bodies);
    capture->memory = skl_alloc(allocator, capture->bytes, 1);
    capture->masses = skl_alloc(allocator, particles, sizeof *capture->masses);
    if (!capture->bodies || !capture->memory || !capture->masses) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "a capture");
    }
    list_bodies(bodies, capture);
    for (uint32_t i = 0; i < particles; i++) {
        capture->masses[i] = stock->host.rests[i].mass;
    }
    for (uint32_t i = 0; i < SKL_CAPTURED_ARRAYS; i++) {
        struct skl_captured_array array = capture->arrays[i];
        capture->at.by_id[array.id] = capture->memory + array.offset;
        if (!stock->gpu && array.bytes > 0) {
            memcpy(capture->at.by_id[array.id], stock->host.by_id[array.id], array.bytes);
        }
    }
    return stock->gpu ? skl_report_device_capture(bodies, capture) : SKIRL_OK;
}

skirl_result skl_bodies_capture(skl_bodies *bodies) {
    skl_body_capture *kept = &bodies->reports->capture;
    skl_body_capture made = {0};
    skirl_result result = bodies->particles > 0 ? begin_capture(bodies, &made) : SKIRL_OK;
    skl_free_body_capture(bodies->world.allocator, result == SKIRL_OK ? kept : &made);
    if (result == SKIRL_OK) {
        *kept = made;
    }
    return result;
}

bool skl_bodies_capture_is_pending(const skl_bodies *bodies) {
    return bodies->reports->capture.is_pending;
}

static void visit_body(const skl_body_capture *capture, const skl_captured_body *body,
                       skirl_summary *summary,
                       void (*visit)(const skirl_particle *particle, void *user), void *user) {
    for (uint32_t id = 0; id < body->particles.count; id++) {
        const skl_shown *shown = &capture->at.shown[body->particles.first + id];
        if (shown->radius > 0) {
            skl_point place = skl_point_add(capture->anchor, shown->position);
            skirl_particle particle = {.position = {place.x, place.y, place.z},
                                       .velocity = shown->velocity,
                                       .size = 2 * shown->radius,
                                       .id = id,
                                       .density = shown->density,
                                       .pressure = body->has_pressure ? shown->pressure : 0,
                                       .body = body->handle,
                                       .mass = capture->masses[body->particles.first + id],
                                       .wetness = shown->wetness};
            summary->spawned++;
            visit(&particle, user);
        }
    }
}

static int compare_numbers(const void *number, const void *body) {
    uint64_t a = *(const uint64_t *)number;
    uint64_t b = ((const skl_captured_body *)body)->number;
    return (a > b) - (a < b);
}

static const skl_captured_body *find_captured(const skl_body_capture *capture,
                                              const skl_body_item *item) {
    return capture->bodies && !capture->is_pending
               ? bsearch(&item->number, capture->bodies, capture->body_count,
                         sizeof *capture->bodies, compare_numbers)
               : NULL;
}

skirl_result skl_view_body(const skl_bodies *bodies, const skl_body_item *item,
                           skl_body_view *view) {
    const skl_body *body = skl_body_at(bodies, item->slot);
    const skl_body_capture *capture = &bodies->reports->capture;
    bool is_live = !bodies->stock.gpu;
    if (!is_live && !find_captured(capture, item)) {
        return SKL_FAIL(bodies->world.error, SKIRL_PENDING,
                        "no capture that has the body has arrived yet");
    }
    /* A body keeps its place in the arrays for life. */
    const skl_arrays *at = is_live ? &bodies->stock.host : &capture->at;
    *view = (skl_body_view){
        .shown = at->shown + body->first[SKL_PER_PARTICLE],
        .faces = body->count[SKL_PER_FACE] > 0 ? at->faces + body->first[SKL_PER_FACE] : NULL,
        .poses = body->count[SKL_PER_PIECE] > 0 ? at->poses + body->first[SKL_PER_PIECE] : NULL,
        .anchor = is_live ? bodies->anchor : capture->anchor,
        .fraction = is_live ? bodies->reports->last_step.fraction : capture->fraction};
    return SKIRL_OK;
}

skirl_result skl_bodies_visit(const skl_bodies *bodies, skirl_body handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user) {
    const skl_body_capture *capture = &bodies->reports->capture;
    if (handle.id == 0) {
        for (uint32_t i = 0; i < capture->body_count; i++) {
            visit_body(capture, &capture->bodies[i], summary, visit, user);
        }
        return SKIRL_OK;
    }
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_NO_BODY, &item));
    const skl_captured_body *chosen = find_captured(capture, item);
    if (chosen) {
        visit_body(capture, chosen, summary, visit, user);
    }
    return SKIRL_OK;
}

static uint64_t stir(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = hash << 32 | skl_hash_pair((uint32_t)hash ^ word, (uint32_t)(hash >> 32));
    }
    return hash;
}

uint64_t skl_bodies_hash(const skl_bodies *bodies) {
    const skl_body_capture *capture = &bodies->reports->capture;
    uint64_t frame = stir(0, &capture->anchor, sizeof capture->anchor);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < capture->body_count; i++) {
        skl_span particles = capture->bodies[i].particles;
        for (uint32_t id = 0; id < particles.count; id++) {
            const skl_shown *shown = &capture->at.shown[particles.first + id];
            sum += shown->radius > 0 ? stir(frame ^ skl_hash_pair(i, id), shown, sizeof *shown) : 0;
        }
        /* A ball is one particle, which does not show how it has turned. */
        skl_span pieces = capture->bodies[i].pieces;
        for (uint32_t id = 0; id < pieces.count; id++) {
            const skl_piece_pose *pose = &capture->at.poses[pieces.first + id];
            sum += pose->scale > 0 ? stir(frame ^ skl_hash_pair(i, ~id), pose, sizeof *pose) : 0;
        }
    }
    return sum;
}
