/* The fluids in a snapshot. What each tick works out afresh is left out. */
#include "fluid/solver.h"

#define FLUID(member) SKL_FIELD(skl_fluid, member)

/* A solver is made for these, and serves for as long as they stay. */
SKL_LAYOUT(grid_layout, skl_fluid, 13944, FLUID(seed), FLUID(desc.type), FLUID(desc.particle_count),
           FLUID(desc.max_particles), FLUID(desc.boundary), FLUID(desc.rest_density),
           FLUID(desc.whitewater), FLUID(desc.turbulence), FLUID(outline.walls),
           FLUID(outline.spacing), FLUID(outline.cell_size), FLUID(tick.high_walls));

SKL_LAYOUT(fluid_layout, skl_fluid, 13944, FLUID(desc.shape), FLUID(desc.viscosity),
           FLUID(desc.bulk_modulus), FLUID(desc.max_substeps), FLUID(desc.lifetime),
           FLUID(outline.corner), FLUID(outline.depth), FLUID(outline.usual_speed),
           FLUID(outline.levelness), FLUID(outline.viscosity), FLUID(outline.law),
           FLUID(outline.most), FLUID(sown), FLUID(push_count), FLUID(drive.sources),
           FLUID(drive.start), FLUID(drive.source_speed), FLUID(drive.stirring),
           FLUID(pace.substeps), FLUID(tick.top_speed), FLUID(eddy_drift), FLUID(grid_top_speed),
           FLUID(counts.tallies), FLUID(counts.last_seen), FLUID(seeded), FLUID(spilled),
           FLUID(lost), FLUID(total_substeps), FLUID(softened_ticks));

#define TAP(member) SKL_FIELD(skl_tap, member)
SKL_LAYOUT(tap_layout, skl_tap, 120, TAP(id), TAP(desc.type), TAP(desc.shape), TAP(desc.position),
           TAP(desc.rotation), TAP(desc.scale), TAP(desc.velocity), TAP(nozzle.site_count),
           TAP(nozzle.aim), TAP(nozzle.layer_gap), TAP(poured), TAP(layers), TAP(desc.is_open));

#define PUSH(member) SKL_FIELD(skl_push, member)
SKL_LAYOUT(push_layout, skl_push, 64, PUSH(desc.position), PUSH(desc.radius), PUSH(desc.velocity),
           PUSH(desc.outward), PUSH(desc.spin), PUSH(ticks), PUSH(ticks_left));

#define LOOK(member) SKL_FIELD(skirl_fluid_look_desc, member)
SKL_LAYOUT(look_layout, skirl_fluid_look_desc, 72, LOOK(display), LOOK(color),
           LOOK(absorption_color), LOOK(absorption_distance), LOOK(emissive),
           LOOK(resolution_scale), LOOK(filter_iterations));

SKL_LAYOUT(fluids_layout, skl_fluids, 768, SKL_FIELD(skl_fluids, ever_made),
           SKL_FIELD(skl_fluids, room));

_Static_assert(sizeof(skl_drop) == 32 && sizeof(skl_fluid_particle) == 16 && SKL_TALLIES == 8 &&
                   SKL_CELL_BITS == 20 && SKL_PAGE_SIDE == 4 && SKL_BLOCK_INSET == 2 &&
                   SKL_STAMP_SHIFT == 19,
               "see 'Changing the format' in docs/snapshots.md");

#define MOST_CELLS_POURED 1.01F /* Between two sorts. */

static void replace_solver(skl_archive *archive, skl_fluid *fluid) {
    skl_archive_free(archive, fluid->seeds.positions);
    skl_archive_free(archive, fluid->seeds.velocities);
    skl_archive_set(archive, &fluid->seeds, NULL, sizeof fluid->seeds);
    skl_archive_set(archive, &fluid->desc.velocity, NULL, sizeof fluid->desc.velocity);
    if (!skl_archive_keep(archive, &fluid->outline, sizeof fluid->outline) ||
        !skl_archive_keep(archive, &fluid->tick, sizeof fluid->tick) ||
        !skl_archive_check(archive, skl_restore_layout(fluid), "a fluid's grid")) {
        return;
    }
    skl_fluid_solver *made = NULL;
    skl_archive_try(archive, skl_make_fluid_solver(fluid, fluid->owner->engine, &made));
    if (skl_archive_else(archive, skl_destroy_fluid_solver, made)) {
        skl_archive_then(archive, skl_destroy_fluid_solver, fluid->solver);
        skl_archive_set(archive, (void *)&fluid->solver, (const void *)&made, sizeof(void *));
        fluid->outline.drops = made->drops;
    }
}

/* If its device is lost, a fluid that a snapshot brought starts again as it was then. */
static void take_seeds(skl_archive *archive, skl_fluid *fluid) {
    const skl_drop *drops = fluid->solver->saved.drops;
    uint32_t most = fluid->outline.most;
    skl_seeds seeds = {skl_archive_alloc(archive, skl_max_u32(most, 1), sizeof(skirl_vec3)),
                       skl_archive_alloc(archive, skl_max_u32(most, 1), sizeof(skirl_vec3))};
    for (const skl_drop *drop = drops; drop < drops + most && seeds.velocities; drop++) {
        if (drop->density > 0) {
            seeds.positions[seeds.count] = drop->position;
            seeds.velocities[seeds.count++] = drop->velocity;
        }
    }
    skl_archive_set(archive, &fluid->seeds, &seeds, sizeof seeds);
}

static bool tap_is_sound(const skl_fluid *fluid, const skl_tap *tap) {
    float gap = tap->nozzle.layer_gap;
    bool can_pour = tap->nozzle.site_count > 0 &&
                    gap >= SKL_LEAST_LAYER_GAP * fluid->outline.spacing &&
                    tap->poured <= gap + MOST_CELLS_POURED * fluid->outline.cell_size;
    bool drains = tap->desc.type == SKIRL_TAP_DRAIN && tap->nozzle.site_count == 0;
    return (uint32_t)tap->desc.shape <= SKIRL_PRIMITIVE_ICOSAHEDRON &&
           (drains || (tap->desc.type == SKIRL_TAP_INFLOW && can_pour));
}

static void archive_tap(skl_archive *archive, skl_fluid *fluid, skl_tap *tap) {
    skl_nozzle *nozzle = &tap->nozzle;
    skl_archive_record(archive, &tap_layout, tap);
    skl_archive_check(archive, nozzle->site_count <= fluid->outline.capacity, "a tap's size");
    SKL_ARCHIVE_RESERVE(archive, nozzle->sites, nozzle->site_capacity, nozzle->site_count);
    skl_archive_words(archive, nozzle->sites, nozzle->site_count * sizeof *nozzle->sites);
    skl_fluid **owner = skl_handles_find(&fluid->owner->tap_handles, tap->id);
    if (skl_archive_check(archive, owner && tap_is_sound(fluid, tap), "a tap")) {
        skl_archive_set(archive, (void *)owner, (const void *)&fluid, sizeof(void *));
    }
}

static void archive_taps(skl_archive *archive, skl_fluid *fluid) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < SKIRL_MAX_TAPS; i++) {
        used |= (uint32_t)(fluid->taps[i].id != 0) << i;
    }
    used = skl_archive_number(archive, used, (1U << SKIRL_MAX_TAPS) - 1, "the set of taps");
    size_t births = 0;
    for (skl_tap *tap = fluid->taps; tap < fluid->taps + SKIRL_MAX_TAPS; tap++, used >>= 1) {
        if (used & 1) {
            archive_tap(archive, fluid, tap);
            births += skl_archive_ok(archive) ? skl_most_births(fluid, &tap->nozzle) : 0;
        } else {
            skl_archive_free(archive, tap->nozzle.sites);
            skl_archive_set(archive, tap, NULL, sizeof *tap);
        }
    }
    SKL_ARCHIVE_RESERVE(archive, fluid->births, fluid->birth_capacity, births);
}

static void archive_forces(skl_archive *archive, skl_fluid *fluid) {
    skl_archive_check(archive, fluid->push_count <= SKIRL_MAX_PUSHES, "a count of pushes");
    for (uint32_t i = 0; i < fluid->push_count && skl_archive_ok(archive); i++) {
        skl_archive_record(archive, &push_layout, &fluid->pushes[i]);
    }
    skirl_vec3(*reactions)[2] = fluid->counts.reactions;
    uint32_t count = archive->is_loading ? 0 : SKIRL_MAX_SENSORS;
    while (count > 0 &&
           skl_length(reactions[count - 1][0]) + skl_length(reactions[count - 1][1]) == 0) {
        count--;
    }
    count = skl_archive_number(archive, count, SKIRL_MAX_SENSORS, "a count of sensors");
    skl_archive_words(archive, reactions, count * sizeof *reactions);
    skl_archive_set(archive, reactions + count, NULL,
                    (SKIRL_MAX_SENSORS - count) * sizeof *reactions);
}

/* An array with at least so many items. NULL if it is empty. */
static const void *take_at_least(skl_archive *archive, uint32_t count, size_t item_bytes,
                                 bool may_be_empty) {
    size_t bytes = 0;
    const void *items = skl_archive_take(archive, &bytes);
    skl_archive_check(archive, bytes / item_bytes >= count || (may_be_empty && bytes == 0),
                      "an array's length");
    return bytes > 0 ? items : NULL;
}

static uint32_t listed_particles(const skl_fluid_solver *solver) {
    return solver->saved.ids ? solver->saved.totals.slots : solver->fluid->outline.most;
}

static bool is_within(uint32_t position, uint32_t high_wall) {
    return position >= SKL_LOW_WALL && position <= high_wall;
}

static bool saved_is_sound(const skl_fluid_solver *solver) {
    const skl_saved_fluid *saved = &solver->saved;
    const skl_fluid_tick *tick = &solver->fluid->tick;
    uint32_t most = solver->fluid->outline.most;
    uint32_t particles = 0;
    uint32_t drops = 0;
    bool is_sound = true;
    for (uint32_t i = 0; i < listed_particles(solver); i++) {
        skl_fluid_particle each = saved->particles[i];
        if (!(each.y & SKL_GONE_BIT)) {
            particles++;
            is_sound &= is_within(each.x & SKL_POSITION_MASK, tick->high_walls.x) &&
                        is_within(each.y, tick->high_walls.y) &&
                        is_within(each.z, tick->high_walls.z) &&
                        (!saved->ids || saved->ids[i] < most);
        }
    }
    for (uint32_t id = 0; id < most; id++) {
        drops += saved->drops[id].density > 0;
    }
    for (uint32_t i = 0; i < saved->totals.pages; i++) {
        is_sound &= saved->pages[i] < tick->pages.w;
    }
    return is_sound && particles == drops && particles <= saved->totals.slots;
}

void skl_unpack_fluid(const skl_fluid_solver *solver, skl_fluid_particle *particles, uint32_t *ids,
                      uint32_t *table) {
    const skl_saved_fluid *saved = &solver->saved;
    uint32_t slot = 0;
    for (uint32_t i = 0; i < listed_particles(solver); i++) {
        if (!(saved->particles[i].y & SKL_GONE_BIT)) {
            particles[slot] = saved->particles[i];
            ids[slot++] = saved->ids ? saved->ids[i] : i;
        }
    }
    for (; slot < saved->totals.slots; slot++) {
        particles[slot] = (skl_fluid_particle){.y = SKL_GONE_BIT};
    }
    for (uint32_t i = 0; i < saved->totals.pages; i++) {
        table[saved->pages[i]] = SKL_FIRST_PAGE + i;
    }
}

static void finish_loading(void *object) {
    skl_fluid *fluid = object;
    const skl_saved_fluid *saved = &fluid->solver->saved;
    skl_take_counts(fluid, saved->tallies, saved->reactions, saved->sensor_count,
                    fluid->tick.top_speed);
    fluid->counts.wet_blocks = saved->totals.wet_blocks;
    fluid->capture = (skl_fluid_capture){.drops = fluid->capture.drops};
    fluid->outline.version = ++fluid->owner->restores << 32; /* Unlike any that a view has seen. */
}

static void load_particles(skl_archive *archive, skl_fluid *fluid) {
    skl_saved_fluid *saved = &fluid->solver->saved;
    skl_fluid_totals *totals = &saved->totals;
    uint32_t most = fluid->outline.most;
    const skl_fluid_totals *stored = skl_archive_get(archive, sizeof *stored);
    if (!stored ||
        !skl_archive_check(archive, stored->slots <= most && most <= fluid->tick.capacity,
                           "a count of particles")) {
        return;
    }
    *totals = *stored;
    totals->pages = skl_min_u32(totals->pages, fluid->tick.page_capacity - SKL_FIRST_PAGE);
    saved->tallies = skl_archive_items(archive, SKL_TALLIES, sizeof *saved->tallies);
    saved->sensor_count = skl_archive_number(archive, 0, SKIRL_MAX_SENSORS, "a count of sensors");
    saved->reactions =
        skl_archive_items(archive, saved->sensor_count, SKL_REACTION_SUMS * sizeof(int64_t));
    saved->drops = skl_archive_items(archive, most, sizeof *saved->drops);
    saved->particles = take_at_least(archive, most, sizeof *saved->particles, false);
    saved->ids = take_at_least(archive, totals->slots, sizeof *saved->ids, true);
    saved->pages = take_at_least(archive, totals->pages, sizeof *saved->pages, false);
    saved->nodes = take_at_least(archive, totals->pages, SKL_PAGE_BYTES, false);
    if (skl_archive_ok(archive) &&
        skl_archive_check(archive, saved_is_sound(fluid->solver), "a fluid's particle")) {
        fluid->solver->calls->load(fluid->solver, archive);
        skl_archive_then(archive, finish_loading, fluid);
    }
}

static skl_fluid *fluid_for(skl_archive *archive, skl_fluids *fluids, skl_fluid **item) {
    skl_fluid *made = *item ? NULL : skl_archive_alloc(archive, 1, sizeof *made);
    if (made) {
        made->owner = fluids;
        made->desc = skirl_fluid_defaults();
        skl_archive_set(archive, (void *)item, (const void *)&made, sizeof(void *));
    }
    return *item;
}

/* What placed its first particles is not saved. */
static bool desc_is_sound(const skl_fluid *fluid) {
    skirl_fluid_desc desc = fluid->desc;
    desc.shape = SKIRL_PRIMITIVE_BOX;
    desc.scale = (skirl_vec3){1, 1, 1};
    desc.velocity = desc.boundary_min = desc.boundary_max = (skirl_vec3){0, 0, 0};
    return skl_check_fluid_desc(&desc, NULL) == SKIRL_OK && desc.max_particles > 0 &&
           desc.rest_density > 0 && desc.viscosity >= 0;
}

static void archive_fluid(skl_archive *archive, void *item, uint32_t slot, void *context) {
    skl_fluids *fluids = context;
    skl_fluid *fluid = fluid_for(archive, fluids, (skl_fluid **)item);
    if (!fluid) {
        return;
    }
    uint64_t changes = archive->changes;
    skl_archive_record(archive, &grid_layout, fluid);
    bool is_new = archive->changes != changes || !fluid->solver ||
                  !skl_room_suits(fluid->solver->room, fluids->room);
    skl_archive_record(archive, &fluid_layout, fluid);
    SKL_ARCHIVE_SET(archive, fluid->outline.handle.id, uint64_t,
                    skl_handles_id(&fluids->fluid_handles, slot));
    if (skl_archive_loads(archive) && skl_archive_check(archive, desc_is_sound(fluid), "a fluid") &&
        is_new) {
        replace_solver(archive, fluid);
    }
    skirl_fluid_look_desc *look = &fluid->outline.look;
    skl_archive_optional(archive, &look_layout, look, sizeof *look);
    skl_archive_check(archive, (uint32_t)look->display <= SKIRL_DISPLAY_HIDDEN, "a fluid's look");
    archive_taps(archive, fluid);
    archive_forces(archive, fluid);
    if (skl_archive_loads(archive)) {
        load_particles(archive, fluid);
    } else if (!archive->is_loading) {
        fluid->solver->calls->save(fluid->solver, archive);
    }
    if (skl_archive_loads(archive) && is_new) {
        take_seeds(archive, fluid);
    }
    if (skl_archive_ok(archive)) {
        skl_archive_berth(fluid->solver, archive);
    }
}

static void forget_fluid(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    skl_archive_then(archive, skl_destroy_fluid, *(skl_fluid **)item);
}

static void archive_order(skl_archive *archive, skl_fluids *fluids) {
    const skl_handles *handles = &fluids->fluid_handles;
    uint64_t listed = 0;
    uint32_t taps = 0;
    SKL_ARCHIVE_SET(archive, fluids->count, uint32_t, handles->count);
    skl_archive_check(archive, handles->slots <= SKIRL_MAX_FLUIDS, "a count of fluids");
    for (uint32_t i = 0; i < fluids->count && skl_archive_ok(archive); i++) {
        uint32_t slot =
            archive->is_loading ? 0 : skl_handle_slot(fluids->list[i]->outline.handle.id);
        slot = skl_archive_number(archive, slot, handles->slots - 1, "a fluid's slot");
        skl_fluid **item = skl_handles_at(handles, slot);
        if (!skl_archive_check(archive, item && !(listed >> slot & 1), "a fluid's slot") || !item) {
            return;
        }
        listed |= UINT64_C(1) << slot;
        skl_archive_set(archive, (void *)&fluids->list[i], (const void *)item, sizeof(void *));
        for (uint32_t tap = 0; tap < SKIRL_MAX_TAPS; tap++) {
            taps += (*item)->taps[tap].id != 0;
        }
    }
    skl_archive_check(archive, taps == fluids->tap_handles.count, "a count of taps");
}

void skl_fluids_archive(skl_fluids *fluids, skl_archive *archive, float tick_rate, uint32_t seed,
                        skl_berth_room needed) {
    _Static_assert(SKIRL_MAX_FLUIDS <= 64 && SKIRL_MAX_TAPS < 32, "each has a bit");
    skl_archive_section(archive, "FLUI");
    SKL_ARCHIVE_SET(archive, fluids->world.tick_rate, float, tick_rate);
    SKL_ARCHIVE_SET(archive, fluids->world.seed, uint32_t, seed);
    skl_archive_record(archive, &fluids_layout, fluids);
    /* A body that found no room in the berths has left its mark on the bodies' all the same. */
    if (skl_archive_number(archive, fluids->count > 0, 1, "a flag") &&
        !skl_room_holds(fluids->room, needed)) {
        skl_berth_room room = skl_grown_room(fluids->room, needed);
        skl_archive_set(archive, &fluids->room, &room, sizeof room);
    }
    skl_archive_handles(archive, &fluids->tap_handles, NULL, NULL, NULL);
    skl_archive_handles(archive, &fluids->fluid_handles, archive_fluid, forget_fluid, fluids);
    archive_order(archive, fluids);
}
