/* What the host keeps of the bodies, in a snapshot. Each body comes back to the slot and the ranges
 * that it had, since ties are broken by index. */
#include "bodies/grabs/grabs.h"
#include "bodies/saving/saving.h"
#include "skirl/fluid.h"

#define BODIES(member) SKL_FIELD(skl_bodies, member)
SKL_LAYOUT(bodies_layout, skl_bodies, 10816, BODIES(made), BODIES(anchor), BODIES(room),
           BODIES(removals), BODIES(upheavals), BODIES(world.substeps), BODIES(tick.gravity),
           BODIES(tick.number), BODIES(tick.substeps), BODIES(tick.blast_count), BODIES(has_jumps));

#define ITEM(member) SKL_FIELD(skl_body_item, member)
SKL_LAYOUT(item_layout, skl_body_item, 520, ITEM(handle), ITEM(number), ITEM(skin.vertex_count),
           ITEM(skin.triangle_count), ITEM(skin.shape), ITEM(skin.size), ITEM(phase_ends),
           ITEM(longest_substep), ITEM(radii), ITEM(skin.is_primitive), ITEM(skin.is_chain),
           ITEM(skin.is_flock));
SKL_LAYOUT(held_layout, skl_body_item, 520, ITEM(frame), ITEM(leap.leader), ITEM(leap.from),
           ITEM(leap.to), ITEM(leap.velocity));

SKL_LAYOUT(holder_layout, skirl_pin, 24, SKL_FIELD(skirl_pin, vertex),
           SKL_FIELD(skirl_pin, collider), SKL_FIELD(skirl_pin, body));

#define LOOK(member) SKL_FIELD(skirl_body_look_desc, member)
SKL_LAYOUT(look_layout, skirl_body_look_desc, 80, LOOK(color), LOOK(emissive), LOOK(roughness),
           LOOK(metallic), LOOK(second_color), LOOK(stripes_u), LOOK(stripes_v), LOOK(variety),
           LOOK(visible));

#define GRAB(member) SKL_FIELD(skl_grab, member)
SKL_LAYOUT(grab_layout, skl_grab, 216, GRAB(desc.reach), GRAB(desc.radius), GRAB(desc.max_speed),
           GRAB(desc.strength), GRAB(desc.body), GRAB(motion), GRAB(ticks));

_Static_assert(sizeof(skl_skin_vertex) == 40 && sizeof(skl_triangle) == 12 &&
                   sizeof(skl_blast) == 48 && sizeof(skl_motion) == 160 && SKL_PHASES == 16,
               "see 'Changing the format' in docs/snapshots.md");

static void archive_slot(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    uint32_t loaded = skl_archive_number(archive, *(uint32_t *)item, SKIRL_MAX_BODIES, "a slot");
    skl_archive_set(archive, item, &loaded, sizeof loaded);
}

static void archive_grab(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)context;
    skl_archive_check(archive, slot < SKIRL_MAX_GRABS, "a grab");
    skl_archive_record(archive, &grab_layout, item);
}

static void archive_totals(skl_archive *archive, skl_bodies *bodies) {
    skl_archive_record(archive, &bodies_layout, bodies);
    if (skl_archive_check(archive,
                          bodies->tick.blast_count <= SKL_BLASTS &&
                              bodies->world.substeps <= SKIRL_MAX_SUBSTEPS,
                          "a count")) {
        skl_archive_words(archive, bodies->tick.blasts,
                          bodies->tick.blast_count * sizeof(skl_blast));
    }
    skl_archive_handles(archive, &bodies->grabs, archive_grab, NULL, NULL);
    if (skl_archive_loads(archive) && bodies->grabs.count > 0) {
        skl_archive_try(archive, skl_compile_passes(bodies, skl_grab_passes));
    }
}

/* `place` has the address of an array that had `had` items. Returns the one that it has now. */
static void *resize(skl_archive *archive, void *place, uint32_t had, uint32_t count,
                    size_t item_bytes) {
    void *items = *(void **)place;
    if (archive->is_loading && had != count) {
        skl_archive_free(archive, items);
        items = count > 0 ? skl_archive_alloc(archive, count, item_bytes) : NULL;
        skl_archive_set(archive, place, (const void *)&items, sizeof items);
    }
    return items;
}

static void archive_owned(skl_archive *archive, void *place, uint32_t had, uint32_t count,
                          size_t item_bytes) {
    if (archive->is_loading) {
        const void *items = skl_archive_items(archive, count, item_bytes);
        skl_archive_set(archive, resize(archive, place, had, count, item_bytes), items,
                        count * item_bytes);
    } else {
        skl_archive_words(archive, *(void **)place, count * item_bytes);
    }
}

static void archive_holders(skl_archive *archive, skl_body_item *item, uint32_t had,
                            uint32_t count) {
    archive_owned(archive, (void *)&item->held_at, had, count, sizeof *item->held_at);
    skirl_pin *holders = resize(archive, (void *)&item->holders, had, count, sizeof *holders);
    for (uint32_t i = 0; i < count && skl_archive_ok(archive); i++) {
        skl_archive_record(archive, &holder_layout, &holders[i]);
    }
    if (count > 0) {
        skl_archive_record(archive, &held_layout, item);
    } else {
        SKL_ARCHIVE_SET(archive, item->leap.leader, uint32_t, 0);
    }
}

static void archive_item(skl_body_saving *saving, uint32_t index) {
    skl_archive *archive = saving->archive;
    uint32_t slot = saving->bodies->order[index];
    if (!skl_archive_check(archive, slot < saving->slots, "a body's slot")) {
        return;
    }
    skl_body_item *item = &saving->bodies->items[slot];
    const skl_body *body = &saving->records[slot];
    skl_skin *skin = &item->skin;
    skl_skin had = *skin;
    uint64_t changes = archive->changes;
    skl_archive_record(archive, &item_layout, item);
    archive_owned(archive, (void *)&skin->vertices, had.vertex_count, skin->vertex_count,
                  sizeof *skin->vertices);
    archive_owned(archive, (void *)&skin->triangles, had.triangle_count, skin->triangle_count,
                  sizeof *skin->triangles);
    if (skl_archive_loads(archive) && archive->changes != changes) {
        saving->first_new = skl_min_u32(saving->first_new, index);
        SKL_ARCHIVE_SET(archive, item->slot, uint32_t, slot);
        skl_archive_check(archive, skl_skin_is_sound(body, skin), "a body's skin");
    }
    archive_holders(archive, item, skl_body_at(saving->bodies, slot)->count[SKL_PER_PIN],
                    body->count[SKL_PER_PIN]);
    skl_archive_optional(archive, &look_layout, &item->look, sizeof item->look);
}

static void forget_items(const skl_body_saving *saving) {
    skl_archive *archive = saving->archive;
    for (uint32_t i = 0; i < saving->bodies->count; i++) {
        uint32_t slot = saving->bodies->order[i];
        skl_body_item *item = &saving->bodies->items[slot];
        if (slot >= saving->slots || saving->records[slot].kind == SKL_NO_BODY) {
            skl_archive_free(archive, item->skin.vertices);
            skl_archive_free(archive, item->skin.triangles);
            skl_archive_free(archive, item->holders);
            skl_archive_free(archive, item->held_at);
            skl_archive_set(archive, item, NULL, sizeof *item);
        }
    }
}

static void archive_items(skl_body_saving *saving) {
    skl_archive *archive = saving->archive;
    skl_bodies *bodies = saving->bodies;
    uint32_t count = saving->first_new = bodies->handles.count;
    if (skl_archive_loads(archive)) {
        forget_items(saving);
    }
    SKL_ARCHIVE_SET(archive, bodies->count, uint32_t, count);
    SKL_ARCHIVE_RESERVE(archive, bodies->items, bodies->item_capacity, saving->slots);
    SKL_ARCHIVE_RESERVE(archive, bodies->order, bodies->order_capacity, count);
    skl_archive_words(archive, bodies->order, count * sizeof *bodies->order);
    for (uint32_t i = 0; i < count && skl_archive_ok(archive); i++) {
        archive_item(saving, i);
    }
}

/* The gaps are in order, and each has a body after it. */
static void archive_vacancies(const skl_body_saving *saving, uint32_t indexing) {
    skl_archive *archive = saving->archive;
    skl_vacancies *free = &saving->bodies->stock.vacancies[indexing];
    uint32_t most = saving->bodies->count;
    uint32_t count = skl_archive_number(archive, free->gap_count, most, "a count of gaps");
    SKL_ARCHIVE_RESERVE(archive, free->gaps, free->gap_capacity, most > 0 ? most + 1 : 0);
    if (!skl_archive_words(archive, free->gaps, count * sizeof *free->gaps) ||
        !archive->is_loading) {
        return;
    }
    uint32_t end = 0;
    for (const skl_body *body = saving->records; body < saving->records + saving->slots; body++) {
        if (body->kind != SKL_NO_BODY) {
            end = skl_max_u32(end, body->first[indexing] + body->count[indexing]);
        }
    }
    SKL_ARCHIVE_SET(archive, free->gap_count, uint32_t, count);
    SKL_ARCHIVE_SET(archive, free->end, uint32_t, end);
    while (count-- > 0) {
        skl_span gap = free->gaps[count];
        skl_archive_check(archive, (uint64_t)gap.first + gap.count < end, "a gap");
        end = gap.first;
    }
}

static bool item_agrees(const skl_bodies *bodies, uint32_t index) {
    uint32_t slot = bodies->order[index];
    const skl_body_item *item = &bodies->items[slot];
    const skl_body *body = skl_body_at(bodies, slot);
    const uint32_t *found = skl_handles_find(&bodies->handles, item->handle.id);
    uint32_t pieces = body->count[SKL_PER_PIECE];
    uint32_t notices = pieces > 0                ? 1 + SKL_PIECE_NOTICES * pieces
                       : body->kind == SKL_CROWD ? 0
                                                 : 2;
    bool agrees = found && *found == slot && body->kind != SKL_NO_BODY &&
                  body->first[SKL_PER_BODY] == slot && item->number < bodies->made &&
                  (index == 0 || bodies->items[bodies->order[index - 1]].number < item->number) &&
                  (pieces > 0) == (body->kind == SKL_RIGID) &&
                  body->count[SKL_PER_NOTICE] == notices &&
                  body->first[SKL_PER_PAIR] == SKL_PAIR_SLOTS * body->first[SKL_PER_PIECE] &&
                  body->count[SKL_PER_PAIR] == SKL_PAIR_SLOTS * pieces &&
                  (item->leap.leader == 0 || item->leap.leader == slot + 1);
    uint64_t patches = 0;
    for (uint32_t phase = 0, end = 0; phase < SKL_PHASES; end = item->phase_ends[phase++]) {
        patches += skl_max_u32(item->phase_ends[phase], end) - end;
    }
    return agrees && patches == body->count[SKL_PER_PATCH];
}

static void outdate(void *bodies) {
    ((skl_bodies *)bodies)->version++;
}

/* Views take in the bodies whose serials they have not seen, which must be the last in order. */
static void take_on_bodies(const skl_body_saving *saving) {
    skl_archive *archive = saving->archive;
    skl_bodies *bodies = saving->bodies;
    uint64_t particles = 0;
    uint32_t runs = 0;
    for (uint32_t i = 0; i < bodies->count && skl_archive_ok(archive); i++) {
        const skl_body *body = skl_body_at(bodies, bodies->order[i]);
        particles += body->count[SKL_PER_PARTICLE];
        runs += skl_runs_of(body);
        if (skl_archive_check(archive,
                              item_agrees(bodies, i) && particles <= SKIRL_MAX_BODY_PARTICLES,
                              "a body")) {
            skl_archive_try(archive, skl_equip_body(bodies, body, runs));
        }
        if (i >= saving->first_new) {
            SKL_ARCHIVE_SET(archive, bodies->items[bodies->order[i]].serial, uint64_t,
                            bodies->ever_made++);
        }
    }
    SKL_ARCHIVE_SET(archive, bodies->particles, uint32_t, (uint32_t)particles);
    SKL_ARCHIVE_SET(archive, bodies->most_runs, uint32_t, runs);
    /* Whatever is worked out while the load is under way is out of date either way. */
    outdate(bodies);
    skl_archive_then(archive, outdate, bodies);
    skl_archive_else(archive, outdate, bodies);
}

static void archive_records(skl_body_saving *saving) {
    skl_archive *archive = saving->archive;
    skl_bodies *bodies = saving->bodies;
    skl_archive_handles(archive, &bodies->handles, archive_slot, NULL, NULL);
    skl_archive_check(archive, bodies->handles.slots <= SKIRL_MAX_BODIES, "a count of bodies");
    saving->slots = skl_archive_number(archive, bodies->stock.vacancies[SKL_PER_BODY].end,
                                       bodies->handles.slots, "a count of bodies");
    saving->records = bodies->stock.host.bodies;
    if (archive->is_loading) {
        saving->records = skl_archive_items(archive, saving->slots, sizeof(skl_body));
    } else {
        skl_archive_words(archive, bodies->stock.host.bodies, saving->slots * sizeof(skl_body));
    }
}

void skl_bodies_archive(skl_bodies *bodies, skl_archive *archive, float tick_rate, uint32_t seed) {
    skl_archive_section(archive, "BODY");
    archive_totals(archive, bodies);
    skl_body_saving saving = {archive, bodies, .changes = archive->changes};
    SKL_ARCHIVE_SET(archive, bodies->world.tick_rate, float, tick_rate);
    SKL_ARCHIVE_SET(archive, bodies->world.seed, uint32_t, seed);
    archive_records(&saving);
    if (!skl_archive_ok(archive)) {
        return;
    }
    skl_measure_arrays(&saving);
    archive_items(&saving);
    size_t bytes = saving.slots * sizeof(skl_body);
    skl_archive_set(archive, bodies->stock.host.bodies, saving.records, bytes);
    if (archive->gpu) {
        skl_archive_upload(archive, bodies->stock.buffers[SKL_BODIES].buffer, 0, saving.records,
                           bytes);
    }
    for (uint32_t indexing = 0; indexing < SKL_INDEXINGS && skl_archive_ok(archive); indexing++) {
        archive_vacancies(&saving, indexing);
    }
    skl_archive_builds(&saving);
    if (skl_archive_loads(archive) && skl_has_reshaped(&saving)) {
        take_on_bodies(&saving);
    }
    bodies->ticks += archive->is_loading;
    skl_archive_motions(&saving);
}

void skl_bodies_renumber(skl_bodies *bodies) {
    for (uint32_t i = 0; i < bodies->count; i++) {
        bodies->items[bodies->order[i]].serial = bodies->ever_made++;
    }
}
