/* Colliders and baked surfaces in a snapshot. The broad phase is stored too, since the order of
 * its leaves breaks ties, and follows from how they have moved. */
#include "fields/archive.h"
#include "fields/collider_set.h"

#include <string.h>

#define LEAST_SIDE 3U /* Samples that a spline reads along an axis. */

#define BAKE(member) SKL_FIELD(skl_bake, member)
SKL_LAYOUT(bake_layout, skl_bake, 112, BAKE(samples.form), BAKE(samples.counts),
           BAKE(samples.centre), BAKE(samples.half_size), BAKE(samples.cell),
           BAKE(samples.steepest), BAKE(samples.thickness), BAKE(samples.curvature),
           BAKE(colliders), BAKE(has_handle));

#define COLLIDER(member) SKL_FIELD(skl_collider, member)
SKL_LAYOUT(collider_layout, skl_collider, 232, COLLIDER(motion), COLLIDER(form), COLLIDER(sensor),
           COLLIDER(material), COLLIDER(arrival), COLLIDER(scale));

#define SET(member) SKL_FIELD(skl_colliders, member)
SKL_LAYOUT(set_layout, skl_colliders, 560, SET(baked_count), SET(area_when_built),
           SET(needs_building), SET(restless), SET(table.sensor_count), SET(table.upheavals),
           SET(tick_seconds));

_Static_assert(sizeof(skl_leaf) == 28 && sizeof(skl_branch) == 32 && sizeof(skl_motion) == 160 &&
                   sizeof(skl_form) == 20,
               "snapshots hold these whole");

static bool has_sound_counts(const skl_samples *samples) {
    const uint32_t *counts = samples->counts;
    bool has_layers = samples->form == SKL_FORM_HEIGHTS
                          ? counts[1] == 1
                          : samples->form == SKL_FORM_DISTANCES && counts[1] >= LEAST_SIDE;
    return has_layers && counts[0] >= LEAST_SIDE && counts[2] >= LEAST_SIDE &&
           (double)counts[0] * counts[1] * counts[2] <= SKIRL_MAX_SURFACE_SAMPLES;
}

static size_t bytes_of(const skl_bake *bake) {
    return skl_sample_rows(&bake->samples) * sizeof(skl_vec4);
}

/* Into the bake that is at `link` already, if there is one. */
static void load_bake(skl_archive *archive, skl_shelf *shelf, skl_bake **link) {
    if (!*link) {
        skl_bake *made = skl_archive_alloc(archive, 1, sizeof *made);
        if (!SKL_ARCHIVE_SET(archive, *link, skl_bake *, made)) {
            return;
        }
    }
    skl_bake *bake = *link;
    size_t held = bytes_of(bake);
    skl_archive_record(archive, &bake_layout, bake);
    skl_archive_check(archive, has_sound_counts(&bake->samples), "a surface");
    size_t bytes = 0;
    const void *values = skl_archive_take(archive, &bytes);
    if (!skl_archive_check(archive, bytes == bytes_of(bake), "a surface") ||
        (bytes == held && memcmp(values, bake->samples.values, bytes) == 0)) {
        return;
    }
    float *copy = skl_archive_alloc(archive, bytes, 1);
    if (copy) {
        memcpy(copy, values, bytes);
        skl_archive_free(archive, bake->samples.values);
        SKL_ARCHIVE_SET(archive, bake->samples.values, float *, copy);
        SKL_ARCHIVE_SET(archive, shelf->version, uint64_t, shelf->version + 1);
    }
}

static void load_bakes(skl_archive *archive, skl_shelf *shelf) {
    uint32_t count = skl_archive_count(archive, 0, UINT32_MAX, "the count of surfaces");
    SKL_ARCHIVE_RESERVE(archive, shelf->numbered, shelf->numbered_capacity, count);
    skl_bake **link = &shelf->first;
    for (shelf->numbered_count = 0; skl_archive_ok(archive) && shelf->numbered_count < count;) {
        load_bake(archive, shelf, link);
        if (*link) {
            shelf->numbered[shelf->numbered_count++].bake = *link;
            (*link)->uses = 0;
            link = &(*link)->next;
        }
    }
    for (const skl_bake *bake = *link; bake; bake = bake->next) {
        skl_archive_free(archive, bake->samples.values);
        skl_archive_free(archive, bake);
        SKL_ARCHIVE_SET(archive, shelf->version, uint64_t, shelf->version + 1);
    }
    SKL_ARCHIVE_SET(archive, *link, skl_bake *, NULL);
}

static void save_bakes(skl_archive *archive, const skl_shelf *shelf) {
    uint32_t count = 0;
    for (skl_bake *bake = shelf->first; bake; bake = bake->next) {
        bake->number = skl_bake_is_wanted(bake) ? ++count : 0;
    }
    skl_archive_count(archive, count, UINT32_MAX, "");
    for (skl_bake *bake = shelf->first; bake; bake = bake->next) {
        if (bake->number > 0) {
            skl_archive_record(archive, &bake_layout, bake);
            skl_archive_words(archive, bake->samples.values, bytes_of(bake));
        }
    }
}

/* By its number from 1, or 0 for none. */
static void archive_bake_name(skl_archive *archive, const skl_shelf *shelf, skl_bake **bake) {
    uint32_t number = skl_archive_number(archive, *bake ? (*bake)->number : 0,
                                         shelf->numbered_count, "a surface");
    if (skl_archive_loads(archive)) {
        skl_bake *named = number > 0 ? shelf->numbered[number - 1].bake : NULL;
        SKL_ARCHIVE_SET(archive, *bake, skl_bake *, named);
        if (named) {
            named->uses++;
        }
    }
}

static void archive_surface(skl_archive *archive, void *item, uint32_t slot, void *shelf) {
    (void)slot;
    skl_bake **bake = (skl_bake **)item;
    archive_bake_name(archive, shelf, bake);
    skl_archive_check(archive, *bake && (*bake)->has_handle, "a surface's handle");
}

static void archive_collider(skl_archive *archive, void *item, uint32_t slot, void *context) {
    (void)slot;
    skl_collider *collider = item;
    const skl_colliders *set = context;
    skl_archive_record(archive, &collider_layout, collider);
    archive_bake_name(archive, &set->shelf, &collider->bake);
    bool has_form = collider->bake ? collider->form.kind == collider->bake->samples.form
                                   : collider->form.kind < SKL_FORM_HEIGHTS;
    skl_archive_check(archive, has_form && collider->sensor <= set->table.sensor_count,
                      "a collider");
}

static bool has_sound_uses(const skl_colliders *set) {
    uint32_t baked = 0;
    bool is_sound = true;
    for (const skl_bake *bake = set->shelf.first; bake; bake = bake->next) {
        is_sound = is_sound && bake->uses == bake->colliders + bake->has_handle;
        baked += bake->colliders;
    }
    return is_sound && baked == set->baked_count;
}

static bool has_sound_tree(const skl_colliders *set) {
    uint32_t count = set->items.count;
    uint32_t baked = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = set->leaves[i].item;
        const skl_collider *item =
            slot < set->items.slots ? skl_handles_at(&set->items, slot) : NULL;
        if (!item) {
            return false;
        }
        baked += item->bake != NULL;
    }
    bool is_sound = count == 0 || (set->nodes[0].first == 0 && set->nodes[0].count == count);
    for (uint32_t i = 0; is_sound && i < skl_tree_nodes(count); i++) {
        const skl_branch *node = &set->nodes[i];
        if (node->count > 1) {
            uint32_t front = node[1].count;
            is_sound = node[1].first == node->first && front > 0 && front < node->count &&
                       node[1 + skl_tree_nodes(front)].first == node->first + front &&
                       node[1 + skl_tree_nodes(front)].count == node->count - front;
        }
    }
    return is_sound && baked == set->baked_count;
}

static void make_room(skl_archive *archive, skl_colliders *set) {
    uint32_t count = set->items.count;
    if (skl_archive_check(archive, count <= SKIRL_MAX_COLLIDERS && has_sound_uses(set),
                          "a count")) {
        SKL_ARCHIVE_RESERVE(archive, set->leaves, set->leaf_capacity, count);
        SKL_ARCHIVE_RESERVE(archive, set->nodes, set->node_capacity, skl_tree_nodes(count));
        SKL_ARCHIVE_RESERVE(archive, set->rows, set->row_capacity,
                            skl_collider_rows(count, set->baked_count));
        SKL_ARCHIVE_SET(archive, set->table.rows, const skl_vec4 *, set->rows);
    }
}

static void rewrite(void *set) {
    skl_colliders_rewrite(set);
}

void skl_archive_colliders(skl_archive *archive, skl_colliders *colliders) {
    uint64_t changes = archive->changes;
    skl_archive_section(archive, "COLL");
    skl_archive_record(archive, &set_layout, colliders);
    skl_archive_check(archive, colliders->table.sensor_count <= SKIRL_MAX_SENSORS, "a count");
    if (archive->is_loading) {
        load_bakes(archive, &colliders->shelf);
    } else {
        save_bakes(archive, &colliders->shelf);
    }
    skl_archive_handles(archive, &colliders->shelf.handles, archive_surface, NULL,
                        &colliders->shelf);
    skl_archive_handles(archive, &colliders->items, archive_collider, NULL, colliders);
    if (skl_archive_loads(archive)) {
        make_room(archive, colliders);
    }
    if (!colliders->needs_building) {
        uint32_t count = colliders->items.count;
        skl_archive_words(archive, colliders->leaves, count * sizeof(skl_leaf));
        skl_archive_words(archive, colliders->nodes, skl_tree_nodes(count) * sizeof(skl_branch));
        skl_archive_check(archive, !skl_archive_loads(archive) || has_sound_tree(colliders),
                          "the broad phase");
    }
    if (archive->changes != changes) {
        skl_archive_then(archive, rewrite, colliders);
    }
}
