/* The set of a world's bodies, and where they are simulated. */
#include "base/random.h"
#include "bodies/crowds/crowds.h"
#include "bodies/grabs/grabs.h"
#include "bodies/grains/density.h"
#include "bodies/grains/grain_sand.h"
#include "bodies/grid/grid.h"
#include "bodies/particles/free.h"
#include "bodies/reports/reports.h"
#include "bodies/rigid/pieces.h"
#include "skirl/fluid.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(SKL_CLOTH == SKIRL_BODY_CLOTH && SKL_CROWD == SKIRL_BODY_CROWD, "kinds agree");
_Static_assert(SKL_BLASTS == SKIRL_MAX_BLASTS && SKL_TANKS == SKIRL_MAX_FLUIDS, "a tick has room");

skl_bodies *skl_bodies_create(const skl_bodies_desc *desc) {
    skl_bodies *bodies = skl_alloc(desc->allocator, 1, sizeof *bodies);
    if (bodies) {
        bodies->world = *desc;
        bodies->stock = (skl_stock){.allocator = desc->allocator, .error = desc->error};
        bodies->handles = skl_handles_make(desc->allocator, SKL_HANDLE_BODY, sizeof(uint32_t));
        bodies->grabs = skl_handles_make(desc->allocator, SKL_HANDLE_GRAB, sizeof(skl_grab));
    }
    return bodies;
}

static void free_item(const skirl_allocator *allocator, skl_body_item *item) {
    skl_free(allocator, item->skin.vertices);
    skl_free(allocator, item->skin.triangles);
    skl_free(allocator, item->holders);
    skl_free(allocator, item->held_at);
    *item = (skl_body_item){0};
}

void skl_bodies_destroy(skl_bodies *bodies) {
    if (!bodies) {
        return;
    }
    const skirl_allocator *allocator = bodies->world.allocator;
    for (uint32_t i = 0; i < bodies->count; i++) {
        free_item(allocator, &bodies->items[bodies->order[i]]);
    }
    skl_reports_release(bodies);
    skl_pass_device_destroy(bodies, bodies->device);
    skl_stock_release(&bodies->stock);
    skl_handles_free(&bodies->handles);
    skl_handles_free(&bodies->grabs);
    skl_free(allocator, bodies->items);
    skl_free(allocator, bodies->order);
    skl_free(allocator, bodies);
}

skirl_result skl_bodies_try_engine(skl_bodies *bodies, skl_engine engine) {
    bodies->next_engine = engine;
    SKL_TRY(skl_stock_copy(&bodies->stock, engine.gpu, &bodies->next_stock));
    if (engine.gpu) {
        SKL_TRY(skl_pass_device_create(bodies, engine.gpu, bodies->device, &bodies->next_device));
    }
    return skl_reports_try_engine(bodies);
}

void skl_bodies_settle_engine(skl_bodies *bodies, bool keep) {
    skl_reports_settle_engine(bodies, keep);
    skl_stock_release(keep ? &bodies->stock : &bodies->next_stock);
    skl_pass_device_destroy(bodies, keep ? bodies->device : bodies->next_device);
    if (keep) {
        bodies->engine = bodies->next_engine;
        bodies->stock = bodies->next_stock;
        bodies->device = bodies->next_device;
        bodies->version++;
    }
    bodies->next_stock = (skl_stock){0};
    bodies->next_device = NULL;
}

skl_blueprint skl_bodies_blueprint(const skl_bodies *bodies, skirl_body_kind kind, skl_pose pose,
                                   skirl_material material) {
    uint32_t seed = skl_hash_pair(bodies->world.seed, (uint32_t)bodies->made);
    return (skl_blueprint){
        .allocator = bodies->world.allocator,
        .error = bodies->world.error,
        .pose = pose,
        .body = {.material = skl_material_row(material), .kind = kind, .seed = seed}};
}

skirl_result skl_bodies_check_room(const skl_bodies *bodies, const char *field,
                                   uint64_t particles) {
    if (bodies->count == SKIRL_MAX_BODIES) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_LIMIT, "a world holds at most %d bodies",
                        SKIRL_MAX_BODIES);
    }
    if (bodies->particles + particles > SKIRL_MAX_BODY_PARTICLES) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_LIMIT,
                        "%s gives %" PRIu64 " particles; a world's bodies have at most %u, and "
                        "these have %u already",
                        field, particles, SKIRL_MAX_BODY_PARTICLES, bodies->particles);
    }
    return SKIRL_OK;
}

skirl_result skl_equip_body(skl_bodies *bodies, const skl_body *body, uint32_t runs) {
    static const skl_body_pass *const rope_passes[] = {&skl_segment_pass, NULL};
    static const skl_body_pass *const *const own_passes[SKL_KINDS] = {
        [SKL_ROPE] = rope_passes,
        [SKL_GRAINS] = skl_liquid_passes,
        [SKL_RIGID] = skl_piece_passes,
        [SKL_CROWD] = skl_crowd_passes};
    SKL_TRY(skl_stock_fit(&bodies->stock, SKL_RUNS, runs));
    SKL_TRY(skl_stock_fit(&bodies->stock, SKL_COUNTS, SKL_BODY_COUNTS));
    SKL_TRY(skl_fit_grid(bodies, body));
    SKL_TRY(skl_fit_reports(bodies, body));
    SKL_TRY(skl_compile_passes(bodies, body->kind <= SKL_GRAINS ? skl_free_passes : NULL));
    return skl_compile_passes(bodies,
                              body->flags & SKL_IS_SAND ? skl_sand_passes : own_passes[body->kind]);
}

/* All that can fail. */
static skirl_result make_room(skl_bodies *bodies, skl_blueprint *blueprint) {
    skl_stock *stock = &bodies->stock;
    skl_body *body = &blueprint->body;
    const skirl_allocator *allocator = bodies->world.allocator;
    SKL_TRY(skl_bodies_check_room(bodies, "the body", body->count[SKL_PER_PARTICLE]));
    for (uint32_t indexing = 0; indexing < SKL_INDEXINGS; indexing++) {
        body->first[indexing] = skl_stock_find(stock, indexing, body->count[indexing]);
    }
    if (!skl_handles_reserve(&bodies->handles, 1) ||
        !skl_stock_make_room(stock, bodies->count + 1) ||
        !SKL_RESERVE(allocator, bodies->order, bodies->order_capacity, bodies->count + 1) ||
        !SKL_RESERVE(allocator, bodies->items, bodies->item_capacity,
                     body->first[SKL_PER_BODY] + 1)) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "a body");
    }
    blueprint->uses[SKL_BODIES] = blueprint->uses[SKL_STATES] = true;
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        uint32_t indexing = skl_array_rows[array].indexing;
        bool is_used = blueprint->uses[array] && indexing != SKL_UNINDEXED;
        SKL_TRY(skl_stock_fit(stock, array,
                              is_used ? body->first[indexing] + body->count[indexing] : 0));
    }
    return skl_equip_body(bodies, body, bodies->most_runs + skl_runs_of(body));
}

static void reach_for(skl_berth_room *room, const skl_body *body) {
    const uint32_t *first = body->first;
    const uint32_t *count = body->count;
    if (body->kind <= SKL_GRAINS) {
        room->vertices =
            skl_max_u32(room->vertices, first[SKL_PER_PARTICLE] + count[SKL_PER_PARTICLE]);
    }
    room->faces = skl_max_u32(room->faces, first[SKL_PER_FACE] + count[SKL_PER_FACE]);
    room->pieces = skl_max_u32(room->pieces, first[SKL_PER_PIECE] + count[SKL_PER_PIECE]);
    room->planes = skl_max_u32(room->planes, first[SKL_PER_HULL_ROW] + count[SKL_PER_HULL_ROW]);
}

/* Moves a blueprint's places into the solver's frame, and marks its items with its slot. */
static void place_blueprint(const skl_bodies *bodies, skl_blueprint *blueprint) {
    const skl_arrays *at = &blueprint->at;
    skl_point from_anchor = skl_point_sub(blueprint->pose.position, bodies->anchor);
    skirl_vec3 position = skl_point_to_vec3(from_anchor);
    skirl_vec3 base = skl_lattice_part(position);
    skirl_vec3 offset = skl_point_offset(from_anchor, (skl_point){base.x, base.y, base.z});
    uint32_t slot = blueprint->body.first[SKL_PER_BODY];
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        at->rests[i].body = slot;
        at->shown[i].position = at->shown[i].before = skl_add(at->shown[i].position, position);
        if (at->places) {
            skirl_vec3 part = skl_lattice_part(at->places[i].offset);
            at->places[i].base = skl_add(base, part);
            at->places[i].offset = skl_add(skl_sub(at->places[i].offset, part), offset);
        }
    }
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PATCH]; i++) {
        at->patches[i].first_member += blueprint->body.first[SKL_PER_MEMBER];
        at->patches[i].first_link += blueprint->body.first[SKL_PER_LINK];
        at->patches[i].first_particle = blueprint->body.first[SKL_PER_PARTICLE];
        at->patches[i].first_tick = blueprint->body.first_tick;
    }
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PIN]; i++) {
        at->pins[i].particle += blueprint->body.first[SKL_PER_PARTICLE];
    }
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PIECE]; i++) {
        at->pieces[i].body = slot;
        at->pieces[i].base = base;
        at->pieces[i].offset = skl_add(at->pieces[i].offset, offset);
        at->poses[i].centre = at->poses[i].centre_before = skl_add(at->poses[i].centre, position);
    }
}

/* With no arrays, it leaves zeros. */
static void write_body(skl_stock *stock, const skl_body *body, const skl_arrays *at) {
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        uint32_t indexing = skl_array_rows[array].indexing;
        if (indexing != SKL_UNINDEXED) {
            skl_stock_set(stock, array, skl_body_span(body, indexing), at->by_id[array]);
        }
    }
}

skirl_result skl_bodies_add(skl_bodies *bodies, skl_blueprint *blueprint, skirl_body *handle) {
    skl_body *body = &blueprint->body;
    body->count[SKL_PER_BODY] = 1;
    SKL_TRY(make_room(bodies, blueprint));
    if (bodies->count == 0) {
        skirl_vec3 near = skl_lattice_part(skl_point_to_vec3(blueprint->pose.position));
        bodies->anchor = (skl_point){near.x, near.y, near.z};
    }
    skirl_vec3 *held_at = NULL;
    SKL_TRY(skl_fasten_pins(bodies, blueprint, &held_at));
    body->first_tick = bodies->tick.number + 1;
    place_blueprint(bodies, blueprint);
    for (uint32_t indexing = 0; indexing < SKL_INDEXINGS; indexing++) {
        skl_stock_take(&bodies->stock, indexing, skl_body_span(body, indexing));
    }
    uint32_t slot = body->first[SKL_PER_BODY];
    *(uint32_t *)skl_handles_add(&bodies->handles, &handle->id) = slot;
    body->handle_low = (uint32_t)handle->id;
    body->handle_high = (uint32_t)(handle->id >> 32);
    body->dust = blueprint->dust;
    skl_arrays at = blueprint->at;
    at.bodies = body;
    write_body(&bodies->stock, body, &at);

    skl_body_item *item = &bodies->items[slot];
    *item = (skl_body_item){.handle = *handle,
                            .slot = slot,
                            .number = bodies->made++,
                            .serial = bodies->ever_made++,
                            .skin = blueprint->skin,
                            .longest_substep = blueprint->longest_substep,
                            .radii = blueprint->radii,
                            .holders = blueprint->holders,
                            .held_at = held_at,
                            .frame = skl_motion_at(blueprint->pose)};
    memcpy(item->phase_ends, blueprint->phase_ends, sizeof item->phase_ends);
    blueprint->skin = (skl_skin){0};
    blueprint->holders = NULL;
    bodies->order[bodies->count++] = slot;
    reach_for(&bodies->room, body);
    bodies->particles += body->count[SKL_PER_PARTICLE];
    bodies->most_runs += skl_runs_of(body);
    bodies->version++;
    return SKIRL_OK;
}

skirl_result skl_find_body(const skl_bodies *bodies, skirl_body handle, uint32_t kind,
                           skl_body_item **item) {
    const uint32_t *slot = skl_handles_find(&bodies->handles, handle.id);
    if (!slot) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_STALE_HANDLE,
                        "the body is gone, or never was");
    }
    uint32_t found = skl_body_at(bodies, *slot)->kind;
    if (kind != SKL_NO_BODY && kind != found) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_INVALID, "the body's kind is %s, not %s",
                        skirl_body_kind_name(found), skirl_body_kind_name(kind));
    }
    *item = &bodies->items[*slot];
    return SKIRL_OK;
}

skl_body *skl_edit_body(skl_bodies *bodies, uint32_t slot) {
    skl_stock_changed(&bodies->stock, SKL_BODIES, (skl_span){slot, 1});
    return skl_body_at(bodies, slot);
}

skirl_result skl_bodies_remove(skl_bodies *bodies, skirl_body handle) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_NO_BODY, &item));
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        SKL_TRY(skl_stock_fit(&bodies->stock, array, 0));
    }
    skl_body body = *skl_body_at(bodies, item->slot);
    write_body(&bodies->stock, &body, &(skl_arrays){0});
    for (uint32_t indexing = 0; indexing < SKL_INDEXINGS; indexing++) {
        skl_stock_give_back(&bodies->stock, indexing, skl_body_span(&body, indexing));
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        bodies->order[kept] = bodies->order[i];
        kept += bodies->order[i] != item->slot;
    }
    bodies->count = kept;
    bodies->particles -= body.count[SKL_PER_PARTICLE];
    bodies->most_runs -= skl_runs_of(&body);
    bodies->removals++;
    bodies->version++;
    skl_handles_remove(&bodies->handles, skl_handle_slot(handle.id));
    free_item(bodies->world.allocator, item);
    return SKIRL_OK;
}

skirl_result skl_bodies_get_info(skl_bodies *bodies, skirl_body handle, skirl_body_info *info) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_NO_BODY, &item));
    const skl_body *body = skl_body_at(bodies, item->slot);
    *info = (skirl_body_info){.kind = body->kind,
                              .particles = body->count[SKL_PER_PARTICLE],
                              .pieces = body->count[SKL_PER_PIECE],
                              .constraints = body->count[SKL_PER_LINK] + body->count[SKL_PER_PIN],
                              .mass = body->mass,
                              .substeps = skl_substeps_within(bodies, item->longest_substep)};
    return SKIRL_OK;
}

void skl_bodies_shift_origin(skl_bodies *bodies, skl_point origin) {
    bodies->anchor = skl_point_sub(bodies->anchor, origin);
    skl_shift_grabs(bodies, origin);
    for (uint32_t i = 0; i < bodies->count; i++) {
        skl_motion_shift_origin(&bodies->items[bodies->order[i]].frame, origin);
    }
}

skirl_result skl_bodies_blast(skl_bodies *bodies, const skirl_blast_desc *desc, skl_point centre) {
    skl_body_item *item = NULL;
    SKL_TRY(desc->body.id ? skl_find_body(bodies, desc->body, SKL_NO_BODY, &item) : SKIRL_OK);
    if (bodies->tick.blast_count == SKL_BLASTS) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_LIMIT,
                        "at most %d blasts can wait for one tick", SKIRL_MAX_BLASTS);
    }
    if (bodies->count > 0) {
        bodies->tick.blasts[bodies->tick.blast_count++] =
            (skl_blast){skl_point_offset(centre, bodies->anchor), desc->radius, desc->velocity,
                        desc->outward, item ? item->slot : SKL_ANY_BODY};
    }
    return SKIRL_OK;
}

const char *skirl_body_kind_name(skirl_body_kind kind) {
    static const char *const names[SKL_KINDS] = {"unknown", "cloth", "rope", "soft",
                                                 "grains",  "rigid", "crowd"};
    return names[(uint32_t)kind < SKL_KINDS ? kind : 0];
}
