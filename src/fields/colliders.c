/* The set of colliders, and the table that is made from it. */
#include "fields/collider_set.h"

#include "base/alloc.h"
#include "base/error.h"

#include <string.h>

/* The tree is built afresh once movement has made it this many times as costly as when new. */
#define WORN_TREE 1.5
#define LEAST_CELL 1.0e-6 /* Metres. */

static bool same_pose(skl_pose a, skl_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && skl_quat_equal(a.rotation, b.rotation);
}

static uint32_t first_solid_row(uint32_t count) {
    return SKL_FIRST_NODE_ROW + skl_tree_nodes(count) * SKL_NODE_ROWS;
}

uint32_t skl_collider_rows(uint32_t count, uint32_t baked_count) {
    return first_solid_row(count) + count * SKL_SOLID_ROWS + baked_count * SKL_GRID_ROWS;
}

static bool make_room(skl_colliders *colliders, uint32_t count, uint32_t baked_count) {
    const skirl_allocator *allocator = colliders->allocator;
    bool made =
        SKL_RESERVE(allocator, colliders->leaves, colliders->leaf_capacity, count) &&
        SKL_RESERVE(allocator, colliders->nodes, colliders->node_capacity, skl_tree_nodes(count)) &&
        SKL_RESERVE(allocator, colliders->rows, colliders->row_capacity,
                    skl_collider_rows(count, baked_count));
    colliders->table.rows = colliders->rows;
    return made;
}

skl_colliders *skl_colliders_create(const skirl_allocator *allocator) {
    skl_colliders *colliders = skl_alloc(allocator, 1, sizeof *colliders);
    if (!colliders) {
        return NULL;
    }
    colliders->allocator = allocator;
    colliders->items = skl_handles_make(allocator, SKL_HANDLE_COLLIDER, sizeof(skl_collider));
    colliders->shelf = skl_shelf_make(allocator);
    colliders->table = (skl_collider_table){
        .row_count = skl_collider_rows(0, 0), .version = 1, .shelf = &colliders->shelf};
    if (!make_room(colliders, 1, 0)) {
        skl_colliders_destroy(colliders);
        return NULL;
    }
    return colliders;
}

void skl_colliders_destroy(skl_colliders *colliders) {
    if (!colliders) {
        return;
    }
    skl_handles_free(&colliders->items);
    skl_shelf_free(&colliders->shelf);
    skl_free(colliders->allocator, colliders->leaves);
    skl_free(colliders->allocator, colliders->nodes);
    skl_free(colliders->allocator, colliders->rows);
    skl_free(colliders->allocator, colliders);
}

static skirl_result add(skl_colliders *colliders, const skl_collider *item, bool is_sensor,
                        uint64_t *id, skirl_error *error) {
    if (colliders->items.count == SKIRL_MAX_COLLIDERS) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "a world holds at most %d colliders",
                        SKIRL_MAX_COLLIDERS);
    }
    uint32_t sensor = is_sensor ? 1 : 0;
    while (sensor > 0 && colliders->sensors_taken[sensor - 1]) {
        if (sensor++ == SKIRL_MAX_SENSORS) {
            return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "feels_forces is set on at most %d colliders",
                            SKIRL_MAX_SENSORS);
        }
    }
    uint32_t baked_count = colliders->baked_count + (item->bake != NULL);
    bool has_room = make_room(colliders, colliders->items.count + 1, baked_count);
    skl_collider *added = has_room ? skl_handles_add(&colliders->items, id) : NULL;
    if (!added) {
        return SKL_OUT_OF_MEMORY(error, "a collider");
    }
    *added = *item;
    added->sensor = sensor;
    colliders->baked_count = baked_count;
    if (is_sensor) {
        colliders->sensors_taken[sensor - 1] = true;
        colliders->table.sensor_count = skl_max_u32(colliders->table.sensor_count, sensor);
    }
    colliders->needs_building = true;
    added->arrival = (uint32_t)++colliders->table.upheavals;
    return SKIRL_OK;
}

skirl_result skl_colliders_add(skl_colliders *colliders, skirl_primitive shape, skl_pose pose,
                               skirl_vec3 size, bool is_sensor, uint64_t *id, skirl_error *error) {
    SKL_TRY(skl_check_range(error, "shape", shape, 0, SKIRL_PRIMITIVE_ICOSAHEDRON));
    skl_collider item = {skl_motion_at(pose), skl_form_of(shape, size)};
    return add(colliders, &item, is_sensor, id, error);
}

skl_shelf *skl_colliders_shelf(skl_colliders *colliders) {
    return &colliders->shelf;
}

skirl_result skl_colliders_add_baked(skl_colliders *colliders, uint64_t surface, skl_pose pose,
                                     skirl_vec3 scale, bool is_sensor, uint64_t *id,
                                     skirl_error *error) {
    skl_collider item = {skl_motion_at(pose), .scale = scale};
    SKL_TRY(skl_shelf_find(&colliders->shelf, surface, &item.bake, error));
    const skl_samples *samples = &item.bake->samples;
    skirl_vec3 reach = skl_add(skl_magnitudes(samples->centre), samples->half_size);
    item.form = (skl_form){samples->form, skl_mul(reach, skl_magnitudes(scale))};
    skirl_vec3 cell = skl_magnitudes(skl_mul(samples->cell, scale));
    if (!(skl_least(cell) >= LEAST_CELL && skl_peak(item.form.half_size) <= SKL_MAX_MAGNITUDE)) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "scale gives the surface cells of %g m and a reach of %g m; cells must be "
                        "at least %g, and the reach at most %g",
                        skl_least(cell), skl_peak(item.form.half_size), LEAST_CELL,
                        SKL_MAX_MAGNITUDE);
    }
    SKL_TRY(add(colliders, &item, is_sensor, id, error));
    item.bake->colliders++;
    return SKIRL_OK;
}

void skl_colliders_set_material(skl_colliders *colliders, uint64_t id, skirl_material material) {
    skl_collider *item = skl_handles_item(&colliders->items, skl_handle_slot(id));
    item->material = skl_material_row(material);
}

const skl_motion *skl_colliders_motion(const skl_colliders *colliders, uint64_t id) {
    const skl_collider *found = skl_handles_find(&colliders->items, id);
    return found ? &found->motion : NULL;
}

uint64_t skl_colliders_id_as_of(const skl_colliders *colliders, uint32_t slot, uint32_t upheavals) {
    const skl_collider *item =
        slot < colliders->items.slots ? skl_handles_at(&colliders->items, slot) : NULL;
    bool was_there = item && (int32_t)(upheavals - item->arrival) >= 0;
    return was_there ? skl_handles_id(&colliders->items, slot) : 0;
}

static skirl_result fail_stale(skirl_error *error) {
    return SKL_FAIL(error, SKIRL_ERROR_STALE_HANDLE, "the collider is gone, or never was");
}

skirl_result skl_colliders_move(skl_colliders *colliders, uint64_t id, skl_pose pose, bool teleport,
                                skirl_error *error) {
    skl_collider *moved = skl_handles_find(&colliders->items, id);
    if (!moved) {
        return fail_stale(error);
    }
    if (!same_pose(moved->motion.now, pose)) {
        colliders->restless = true;
        colliders->table.upheavals += teleport;
    }
    if (teleport) {
        moved->motion = skl_motion_at(pose);
    }
    moved->motion.target = pose;
    return SKIRL_OK;
}

skirl_result skl_colliders_remove(skl_colliders *colliders, uint64_t id, skirl_error *error) {
    const skl_collider *removed = skl_handles_find(&colliders->items, id);
    if (!removed) {
        return fail_stale(error);
    }
    if (removed->sensor > 0) {
        colliders->sensors_taken[removed->sensor - 1] = false;
    }
    if (removed->bake) {
        removed->bake->colliders--;
        colliders->baked_count--;
    }
    skl_handles_remove(&colliders->items, skl_handle_slot(id));
    colliders->needs_building = true;
    colliders->table.upheavals++;
    return SKIRL_OK;
}

skirl_result skl_colliders_find_sensor(const skl_colliders *colliders, uint64_t id,
                                       uint32_t *sensor, skirl_error *error) {
    const skl_collider *found = skl_handles_find(&colliders->items, id);
    if (!found) {
        return fail_stale(error);
    }
    if (found->sensor == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "the collider was made without feels_forces");
    }
    *sensor = found->sensor - 1;
    return SKIRL_OK;
}

void skl_colliders_shift_origin(skl_colliders *colliders, skl_point origin) {
    for (uint32_t slot = 0; slot < colliders->items.slots; slot++) {
        skl_collider *shifted = skl_handles_at(&colliders->items, slot);
        if (shifted) {
            skl_motion_shift_origin(&shifted->motion, origin);
        }
    }
    colliders->restless = true;
}

/* How far a box reaches from its centre along each of the world's axes. */
static skirl_vec3 reach_of(skirl_vec3 half, skirl_quat rotation) {
    skirl_vec3 reach = skl_magnitudes(skl_rotate(rotation, (skirl_vec3){half.x, 0, 0}));
    reach = skl_add(reach, skl_magnitudes(skl_rotate(rotation, (skirl_vec3){0, half.y, 0})));
    return skl_add(reach, skl_magnitudes(skl_rotate(rotation, (skirl_vec3){0, 0, half.z})));
}

/* The margin covers the skin, and the rounding of a query's own box. */
static skl_box box_round(skl_point position, skirl_vec3 reach) {
    skirl_vec3 centre = skl_point_to_vec3(position);
    float margin = 2 * (SKL_SKIN + SKL_SKIN_PER_METRE * skl_length(reach));
    reach = skl_add(reach, (skirl_vec3){margin, margin, margin});
    reach = skl_add_scaled(reach, skl_magnitudes(centre), SKL_SKIN_PER_METRE);
    return (skl_box){skl_sub(centre, reach), skl_add(centre, reach)};
}

/* A baked solid's box need not be centred on its origin. */
static skl_box swept_box(const skl_collider *item) {
    skl_pose before = item->motion.before;
    skl_pose now = item->motion.now;
    skirl_vec3 reach = reach_of(item->form.half_size, now.rotation);
    if (!skl_quat_equal(now.rotation, before.rotation)) {
        reach = skl_scale((skirl_vec3){1, 1, 1}, skl_length(item->form.half_size));
    } else if (item->bake) {
        const skl_samples *samples = &item->bake->samples;
        skirl_vec3 centre = skl_rotate(now.rotation, skl_mul(samples->centre, item->scale));
        float skin = 2 * SKL_SKIN_PER_METRE * skl_peak(item->form.half_size);
        reach = reach_of(skl_mul(samples->half_size, item->scale), now.rotation);
        reach = skl_add(reach, (skirl_vec3){skin, skin, skin});
        before.position = skl_point_add(before.position, centre);
        now.position = skl_point_add(now.position, centre);
    }
    return skl_box_union(box_round(before.position, reach), box_round(now.position, reach));
}

static void list_leaves(skl_colliders *colliders) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < colliders->items.slots; slot++) {
        if (skl_handles_at(&colliders->items, slot)) {
            colliders->leaves[count++].item = slot;
        }
    }
}

static skl_vec4 rotation_row(skirl_quat q) {
    return (skl_vec4){q.x, q.y, q.z, q.w};
}

static void write_solid(skl_vec4 *rows, const skl_collider *item, float seconds) {
    skl_pose before = item->motion.before;
    skl_pose now = item->motion.now;
    skirl_vec3 centre;
    skirl_vec3 lost;
    skl_split_point(now.position, &centre, &lost);
    float rate = same_pose(before, now) ? 0 : 1 / seconds;
    rows[SKL_SOLID_CENTRE] = skl_row_of(centre, (float)item->form.kind);
    rows[SKL_SOLID_CENTRE_ERROR] = skl_row_of(lost, (float)item->sensor);
    rows[SKL_SOLID_ROTATION] = rotation_row(now.rotation);
    rows[SKL_SOLID_HALF_SIZE] = skl_row_of(item->form.half_size, item->form.straight);
    rows[SKL_SOLID_TRAVEL] = skl_row_of(skl_point_offset(now.position, before.position), rate);
    rows[SKL_SOLID_ROTATION_BEFORE] = rotation_row(before.rotation);
    rows[SKL_SOLID_MATERIAL] = item->material;
}

static void write_table(skl_colliders *colliders, bool moved, float seconds) {
    uint32_t count = colliders->items.count;
    uint32_t solids = first_solid_row(count);
    skl_vec4 *rows = colliders->rows;
    uint32_t grid = skl_collider_rows(count, 0);
    skl_shelf_arrange(&colliders->shelf);
    rows[0] = (skl_vec4){(float)solids, moved ? 1.0F : 0.0F, 0, 0};
    for (uint32_t i = 0; i < skl_tree_nodes(count); i++) {
        const skl_branch *node = &colliders->nodes[i];
        uint32_t row = SKL_FIRST_NODE_ROW + i * SKL_NODE_ROWS;
        uint32_t after = row + skl_tree_nodes(node->count) * SKL_NODE_ROWS;
        uint32_t solid = node->count == 1 ? solids + node->first * SKL_SOLID_ROWS : 0;
        rows[row] = skl_row_of(node->box.min, (float)after);
        rows[row + 1] = skl_row_of(node->box.max, (float)solid);
        if (solid) {
            uint32_t slot = colliders->leaves[node->first].item;
            const skl_collider *item = skl_handles_item(&colliders->items, slot);
            write_solid(rows + solid, item, seconds);
            rows[solid + SKL_SOLID_NAME] = (skl_vec4){(float)slot, (float)(grid - solid)};
            if (item->bake) {
                skl_write_grid(rows + grid, item->bake, item->scale);
                grid += SKL_GRID_ROWS;
            }
        }
    }
    colliders->table.row_count = grid;
    colliders->table.shape_count = count;
    colliders->table.version++;
    colliders->tick_seconds = seconds;
}

static void update_tree(skl_colliders *colliders) {
    uint32_t count = colliders->items.count;
    if (colliders->needs_building || skl_tree_fit(colliders->nodes, colliders->leaves, count) >
                                         WORN_TREE * colliders->area_when_built) {
        skl_tree_build(colliders->nodes, colliders->leaves, count);
        colliders->area_when_built = skl_tree_fit(colliders->nodes, colliders->leaves, count);
        colliders->needs_building = false;
    }
}

void skl_colliders_tick(skl_colliders *colliders, double share, float seconds) {
    if (colliders->needs_building) {
        list_leaves(colliders);
    } else if (!colliders->restless) {
        return;
    }
    bool moved = false;
    bool arrived = true;
    for (uint32_t i = 0; i < colliders->items.count; i++) {
        skl_collider *item = skl_handles_at(&colliders->items, colliders->leaves[i].item);
        skl_motion_tick(&item->motion, share);
        moved = moved || !same_pose(item->motion.before, item->motion.now);
        arrived = arrived && same_pose(item->motion.now, item->motion.target);
        colliders->leaves[i].box = swept_box(item);
    }
    colliders->restless = moved || !arrived;
    update_tree(colliders);
    write_table(colliders, moved, seconds);
}

static void list_boxes(skl_colliders *colliders) {
    list_leaves(colliders);
    for (uint32_t i = 0; i < colliders->items.count; i++) {
        colliders->leaves[i].box =
            swept_box(skl_handles_at(&colliders->items, colliders->leaves[i].item));
    }
}

void skl_colliders_settle(skl_colliders *colliders, float seconds) {
    list_boxes(colliders);
    colliders->needs_building = true;
    colliders->restless = true;
    update_tree(colliders);
    write_table(colliders, true, seconds);
}

void skl_colliders_rewrite(skl_colliders *colliders) {
    bool moved = false;
    memset(colliders->sensors_taken, 0, sizeof colliders->sensors_taken);
    for (uint32_t slot = 0; slot < colliders->items.slots; slot++) {
        const skl_collider *item = skl_handles_at(&colliders->items, slot);
        moved = moved || (item && !same_pose(item->motion.before, item->motion.now));
        if (item && item->sensor > 0) {
            colliders->sensors_taken[item->sensor - 1] = true;
        }
    }
    if (colliders->needs_building) {
        list_boxes(colliders);
        skl_tree_build(colliders->nodes, colliders->leaves, colliders->items.count);
        skl_tree_fit(colliders->nodes, colliders->leaves, colliders->items.count);
    }
    write_table(colliders, moved, colliders->tick_seconds);
}

void skl_colliders_end_step(skl_colliders *colliders) {
    for (uint32_t slot = 0; colliders->restless && slot < colliders->items.slots; slot++) {
        skl_collider *item = skl_handles_at(&colliders->items, slot);
        if (item) {
            skl_motion_end_step(&item->motion);
        }
    }
}

const skl_collider_table *skl_colliders_table(const skl_colliders *colliders) {
    return &colliders->table;
}
