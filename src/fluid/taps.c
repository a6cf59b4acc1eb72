/* Inflows and drains. */
#include "base/random.h"
#include "fluid/state.h"

#define STREAM_JITTER 0.2F /* Spacings. */
#define JET_CELLS 2.5F     /* The grid joins what is about so near. */
#define JET_SHARE 0.25F    /* Of the height that it would reach. */
#define JET_RISE 0.3F      /* A sine. */
/* A real jet wavers. A steady one would fall back in four arms, along the grid's diagonals. */
#define JET_WAVER 0.1F /* Of its speed, from one extreme to the other. */
#define WAVER_LAYERS 6U
#define SAME_AIM 0.9999F /* A cosine. */

void skirl_tap_init(skirl_tap_desc *desc, size_t size) {
    skirl_tap_desc defaults = {
        .rotation = SKL_NO_ROTATION, .scale = {1, 1, 1}, .velocity = {0, -1, 0}, .is_open = true};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static bool is_running(const skl_tap *tap, skirl_tap_type type) {
    return tap->id != 0 && tap->desc.type == type && tap->desc.is_open;
}

/* Within a cell of the boundary, so that an inflow may be set in a wall. */
static bool can_pour_at(const skl_fluid *fluid, skirl_vec3 place) {
    const skl_fluid_outline *outline = &fluid->outline;
    return skl_length(skl_sub(skl_clear_of_walls(outline, place), place)) <= outline->cell_size;
}

/* A stream goes no further than a cell between sorts. */
size_t skl_most_births(const skl_fluid *fluid, const skl_nozzle *nozzle) {
    return nozzle->site_count == 0
               ? 0
               : nozzle->site_count * (size_t)(fluid->outline.cell_size / nozzle->layer_gap + 2);
}

static bool needs_shaping(const skl_tap *tap, const skirl_tap_desc *desc, skirl_vec3 aim) {
    return tap->nozzle.site_count == 0 || tap->desc.shape != desc->shape ||
           skl_length(skl_sub(tap->desc.scale, desc->scale)) > 0 ||
           skl_dot(aim, tap->nozzle.aim) < SAME_AIM;
}

/* Shapes the fluid's spare nozzle, and exchanges it for the tap's once nothing can fail. */
static skirl_result aim_inflow(skl_fluid *fluid, skl_tap *tap, const skirl_tap_desc *desc) {
    const skl_fluids_desc *world = &fluid->owner->world;
    skirl_vec3 aim = skl_rotate(skl_quat_inverse(desc->rotation),
                                skl_normalize(desc->velocity, (skirl_vec3){0, -1, 0}));
    if (!needs_shaping(tap, desc, aim)) {
        return SKIRL_OK;
    }
    skl_form form = skl_form_of(desc->shape, desc->scale);
    SKL_TRY(skl_shape_nozzle(fluid, &form, aim, &fluid->spare_nozzle));
    size_t births = 0;
    for (const skl_tap *other = fluid->taps; other < fluid->taps + SKIRL_MAX_TAPS; other++) {
        births += skl_most_births(fluid, other == tap ? &fluid->spare_nozzle : &other->nozzle);
    }
    if (!SKL_RESERVE(world->allocator, fluid->births, fluid->birth_capacity, births)) {
        return SKL_OUT_OF_MEMORY(world->error, "an inflow");
    }
    skl_nozzle shaped = fluid->spare_nozzle;
    fluid->spare_nozzle = tap->nozzle;
    tap->nozzle = shaped;
    tap->poured = skl_min(tap->poured, shaped.layer_gap);
    return SKIRL_OK;
}

static skirl_result set_tap(skl_fluid *fluid, skl_tap *tap, const skirl_tap_desc *given,
                            skl_pose pose) {
    skirl_tap_desc desc = *given;
    desc.position = skl_point_offset(pose.position, fluid->outline.corner);
    desc.rotation = pose.rotation;
    if (desc.type == SKIRL_TAP_INFLOW) {
        SKL_TRY(aim_inflow(fluid, tap, &desc));
        skl_drive *drive = &fluid->drive;
        drive->sources = skl_box_union(drive->sources, (skl_box){desc.position, desc.position});
        drive->source_speed = skl_max(drive->source_speed, skl_length(desc.velocity));
    } else {
        tap->nozzle.site_count = 0;
    }
    tap->desc = desc;
    return SKIRL_OK;
}

static skl_tap *tap_with_id(skl_fluid *fluid, uint64_t id) {
    for (skl_tap *tap = fluid->taps; tap < fluid->taps + SKIRL_MAX_TAPS; tap++) {
        if (tap->id == id) {
            return tap;
        }
    }
    return NULL;
}

skirl_result skl_fluids_add_tap(skl_fluids *fluids, skirl_fluid handle, const skirl_tap_desc *desc,
                                skl_pose pose, skirl_tap *added) {
    skirl_error *error = fluids->world.error;
    skl_fluid *fluid = NULL;
    SKL_TRY(skl_find_fluid(fluids, handle, &fluid));
    skl_tap *tap = tap_with_id(fluid, 0);
    if (!tap) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "a fluid has at most %d taps", SKIRL_MAX_TAPS);
    }
    skirl_vec3 place = skl_point_offset(pose.position, fluid->outline.corner);
    if (desc->type == SKIRL_TAP_INFLOW && !can_pour_at(fluid, place)) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "position puts the inflow outside its fluid's boundary; give the fluid a "
                        "boundary_min and boundary_max that take it in");
    }
    if (!skl_handles_reserve(&fluids->tap_handles, 1)) {
        return SKL_OUT_OF_MEMORY(error, "a tap");
    }
    tap->poured = INFINITY; /* Its first layer is due at once. */
    SKL_TRY(set_tap(fluid, tap, desc, pose));
    *(skl_fluid **)skl_handles_add(&fluids->tap_handles, &tap->id) = fluid;
    added->id = tap->id;
    return SKIRL_OK;
}

static skirl_result find_owner(const skl_fluids *fluids, skirl_tap tap, skl_fluid **fluid) {
    skl_fluid **item = skl_handles_find(&fluids->tap_handles, tap.id);
    if (!item) {
        return SKL_FAIL(fluids->world.error, SKIRL_ERROR_STALE_HANDLE,
                        "the tap is gone, or never was");
    }
    *fluid = *item;
    return SKIRL_OK;
}

skirl_result skl_fluids_set_tap(skl_fluids *fluids, skirl_tap tap, const skirl_tap_desc *desc,
                                skl_pose pose) {
    skl_fluid *fluid = NULL;
    SKL_TRY(find_owner(fluids, tap, &fluid));
    return set_tap(fluid, tap_with_id(fluid, tap.id), desc, pose);
}

static void free_tap(skl_fluids *fluids, skl_tap *tap) {
    if (tap->id != 0) {
        skl_handles_remove(&fluids->tap_handles, skl_handle_slot(tap->id));
    }
    skl_free(fluids->world.allocator, tap->nozzle.sites);
    *tap = (skl_tap){0};
}

skirl_result skl_fluids_remove_tap(skl_fluids *fluids, skirl_tap tap) {
    skl_fluid *fluid = NULL;
    SKL_TRY(find_owner(fluids, tap, &fluid));
    free_tap(fluids, tap_with_id(fluid, tap.id));
    return SKIRL_OK;
}

void skl_remove_taps(skl_fluid *fluid) {
    for (size_t i = 0; i < SKIRL_MAX_TAPS; i++) {
        free_tap(fluid->owner, &fluid->taps[i]);
    }
}

void skl_list_drains(skl_fluid *fluid) {
    skl_fluid_tick *tick = &fluid->tick;
    float per_metre = 1 / tick->cell_size;
    tick->zone_count = 0;
    for (const skl_tap *tap = fluid->taps; tap < fluid->taps + SKIRL_MAX_TAPS; tap++) {
        if (is_running(tap, SKIRL_TAP_DRAIN)) {
            skl_form form = skl_form_of(tap->desc.shape, skl_scale(tap->desc.scale, per_metre));
            tick->zones[tick->zone_count++] =
                (skl_fluid_zone){.centre = skl_scale(tap->desc.position, per_metre),
                                 .radius = skl_length(form.half_size),
                                 .rotation = tap->desc.rotation,
                                 .half_size = form.half_size,
                                 .straight = form.straight,
                                 .form = form.kind};
        }
    }
    tick->drain_count = tick->zone_count;
}

/* A fountain's jet is often no wider than a cell, and would give all its momentum to the pool round
 * its nozzle. So the particles of a liquid that is poured upward stay loose until they are clear.
 */
static float jet_length(const skl_fluid *fluid, const skl_tap *tap) {
    const skl_fluid_tick *tick = &fluid->tick;
    skirl_vec3 velocity = skl_scale(tap->desc.velocity, 1 / tick->top_speed);
    float pull = skl_length(tick->gravity);
    float rise = -skl_dot(velocity, skl_normalize(tick->gravity, (skirl_vec3){0, 0, 0}));
    if (!is_running(tap, SKIRL_TAP_INFLOW) || skl_fluid_is_gas(fluid) ||
        rise <= JET_RISE * skl_length(velocity)) {
        return 0;
    }
    return skl_min(JET_SHARE * tick->travel * rise * rise / (2 * pull), JET_CELLS);
}

void skl_list_jets(skl_fluid *fluid) {
    skl_fluid_tick *tick = &fluid->tick;
    float per_metre = 1 / tick->cell_size;
    for (const skl_tap *tap = fluid->taps; tap < fluid->taps + SKIRL_MAX_TAPS; tap++) {
        float length = jet_length(fluid, tap);
        if (length > 0) {
            tick->zones[tick->zone_count++] =
                (skl_fluid_zone){.centre = skl_scale(tap->desc.position, per_metre),
                                 .radius = skl_length(tap->desc.scale) / 2 * per_metre + 1,
                                 .straight = length,
                                 .shove = skl_normalize(tap->desc.velocity, (skirl_vec3){0, 0, 0}),
                                 .outward = skl_length(tap->desc.velocity) / 2 / tick->top_speed};
        }
    }
}

static skirl_vec3 layer_velocity(const skl_fluid *fluid, const skl_tap *tap) {
    float size = jet_length(fluid, tap) > 0 ? JET_WAVER * skl_length(tap->desc.velocity) : 0;
    uint32_t seed = skl_hash_pair(fluid->seed, (uint32_t)(tap - fluid->taps));
    uint32_t knot = tap->layers / WAVER_LAYERS;
    return skl_add(tap->desc.velocity,
                   skl_mix3(skl_jitter(skl_hash_pair(seed, knot), size),
                            skl_jitter(skl_hash_pair(seed, knot + 1), size),
                            (float)(tap->layers % WAVER_LAYERS) / WAVER_LAYERS));
}

/* Appends a layer that has gone `tap->poured` of the way. Its particles are staggered by the golden
 * ratio, or a falling stream would stretch into a stack of discs. */
static uint32_t pour_layer(skl_fluid *fluid, const skl_tap *tap, uint32_t count) {
    const skirl_tap_desc *desc = &tap->desc;
    skirl_vec3 aim = skl_normalize(desc->velocity, (skirl_vec3){0, 0, 0});
    skirl_vec3 velocity = layer_velocity(fluid, tap);
    for (uint32_t site = 0; site < tap->nozzle.site_count; site++) {
        float stagger = (float)(site * 0x9E3779B9U) * 0x1p-32F;
        float along =
            tap->poured + stagger * skl_min(tap->nozzle.layer_gap, fluid->outline.cell_size);
        skirl_vec3 place = skl_add(skl_add_scaled(desc->position, aim, along),
                                   skl_rotate(desc->rotation, tap->nozzle.sites[site]));
        skirl_vec3 jitter = skl_jitter(skl_hash_pair(fluid->seed, (uint32_t)fluid->sown++),
                                       STREAM_JITTER * fluid->outline.spacing);
        if (can_pour_at(fluid, place)) {
            place = skl_clear_of_walls(&fluid->outline, skl_add(place, jitter));
            fluid->births[count++] = skl_newborn(fluid, place, velocity);
        } else {
            fluid->spilled++;
        }
    }
    return count;
}

uint32_t skl_pour(skl_fluid *fluid, float seconds) {
    uint32_t count = 0;
    for (skl_tap *tap = fluid->taps; tap < fluid->taps + SKIRL_MAX_TAPS; tap++) {
        float speed = skl_min(skl_length(tap->desc.velocity), fluid->tick.top_speed);
        if (!is_running(tap, SKIRL_TAP_INFLOW) || speed == 0) {
            continue;
        }
        while (tap->poured >= tap->nozzle.layer_gap) {
            tap->poured -= tap->nozzle.layer_gap;
            count = pour_layer(fluid, tap, count);
            tap->layers++;
        }
        tap->poured += speed * seconds;
    }
    return count;
}
