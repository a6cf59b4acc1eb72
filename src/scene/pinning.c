/* The vertices of cloth and soft bodies, and which of them are pinned. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "bodies/flexible/web.h"

#define SHEET_SHARE 0.1F     /* A box thinner than this, times its next side, is a sheet. */
#define FINEST_STAND_IN 128U /* Vertices a side. */
#define EDGE_SLACK 4.0e-4F   /* Of its size: less than half a step of the finest grid. */
#define ALL_CORNERS 4

/* A surface's vertices, with its scale and before its rotation. */
typedef struct vertex_set {
    const skirl_mesh *mesh; /* NULL for a grid. */
    uint32_t columns, count;
    skirl_vec3 scale;
    skirl_vec3 right, down; /* As it is seen from the front, or from above if it lies. */
    uint8_t *is_pinned;
} vertex_set;

/* Each is a direction: x to the right, and y down. */
static const struct {
    const char *names;
    float x, y;
} parts[] = {{"top_left", -1, -1},   {"top_right", 1, -1}, {"bottom_left", -1, 1},
             {"bottom_right", 1, 1}, {"top", 0, -1},       {"bottom", 0, 1},
             {"left", -1, 0},        {"right", 1, 0}};

/* Turns a thin box's thinnest axis to y. False if it is not thin. */
static bool flatten(skirl_scene_object *shown) {
    const float quarter = (float)(SKL_PI / 2);
    skirl_vec3 size = shown->scale;
    skirl_vec3 turn = {0};
    if (size.z < skl_min(size.x, size.y)) {
        turn = (skirl_vec3){quarter, 0, 0};
        size = (skirl_vec3){size.x, size.z, size.y};
    } else if (size.x < size.y) {
        turn = (skirl_vec3){quarter, 0, quarter};
        size = (skirl_vec3){size.z, size.x, size.y};
    }
    if (size.y > SHEET_SHARE * skl_min(size.x, size.z)) {
        return false;
    }
    shown->rotation = skl_quat_mul(shown->rotation, skl_euler_rotation(turn));
    shown->scale = (skirl_vec3){size.x, 1, size.z};
    return true;
}

/* The mesh that the solver gives a primitive, at its full size. */
static const skirl_mesh *shell_of(skl_reader *reader, const skl_scene_body *body,
                                  const skirl_scene_object *shown, uint32_t resolution) {
    skl_mesh shell = {&reader->store->allocator};
    skirl_error error;
    skirl_result result = skl_make_shell(shown->shape, shown->scale, resolution, &shell, &error);
    const skirl_mesh *kept = NULL;
    if (result == SKIRL_OK && skl_afford(reader, shell.vertex_count, body->keys.place)) {
        kept = skl_keep_mesh(reader, &shell);
    } else if (result == SKIRL_ERROR_OUT_OF_MEMORY) {
        reader->store->is_exhausted = true;
    } else if (result != SKIRL_OK) {
        skl_reject(reader->document, body->keys.place, "out-of-range", "in \"%.60s\", %s",
                   shown->name, error.message);
    }
    skl_mesh_free(&shell);
    return kept;
}

void skl_cut_cloth(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_cloth_desc *desc = &body->keys.cloth;
    uint32_t finest = body->keys.is_stand_in ? FINEST_STAND_IN : SKIRL_MAX_CLOTH_RESOLUTION;
    desc->columns = skl_min_u32((uint32_t)(body->keys.resolution.x + 0.5F), finest);
    desc->rows = skl_min_u32((uint32_t)(body->keys.resolution.y + 0.5F), finest);
    if (body->keys.is_stand_in) {
        skl_note(reader->document, body->keys.place, "stand-in",
                 "cloth of %u × %u stands in for this solver; `@cloth` takes any resolution",
                 desc->columns, desc->rows);
    }
    bool is_sheet = shown->mesh || shown->shape == SKIRL_PRIMITIVE_PLANE ||
                    (shown->shape == SKIRL_PRIMITIVE_BOX && flatten(shown));
    if (!is_sheet) {
        uint32_t across = skl_max_u32(skl_min_u32(desc->columns, SKIRL_MAX_SOFT_RESOLUTION), 3);
        shown->mesh = shell_of(reader, body, shown, across);
        shown->scale = (skirl_vec3){1, 1, 1};
    }
}

static skirl_vec3 vertex_at(const vertex_set *set, uint32_t index) {
    if (set->mesh) {
        return skl_mul(set->mesh->positions[index], set->scale);
    }
    uint32_t row = index / set->columns;
    uint32_t rows = set->count / set->columns;
    return (skirl_vec3){((float)(index % set->columns) / (float)(set->columns - 1) - 0.5F) *
                            set->scale.x,
                        0, ((float)row / (float)(rows - 1) - 0.5F) * set->scale.z};
}

/* Scaled so that each spans the surface once. */
static void choose_axes(vertex_set *set, skirl_vec3 size) {
    bool is_edge_on = size.x < skl_min(size.y, size.z);
    bool stands = is_edge_on || size.y >= size.z;
    set->right = is_edge_on ? (skirl_vec3){0, 0, -1 / size.z} : (skirl_vec3){1 / size.x, 0, 0};
    set->down = stands ? (skirl_vec3){0, -1 / size.y, 0} : (skirl_vec3){0, 0, 1 / size.z};
}

static void pin_part(vertex_set *set, size_t part) {
    skirl_vec3 way = skl_add_scaled(skl_scale(set->right, parts[part].x), set->down, parts[part].y);
    uint32_t farthest = 0;
    float most = -INFINITY;
    for (uint32_t i = 0; i < set->count; i++) {
        float reach = skl_dot(vertex_at(set, i), way);
        farthest = reach > most ? i : farthest;
        most = skl_max(reach, most);
    }
    set->is_pinned[farthest] = true;
    for (uint32_t i = 0; part >= ALL_CORNERS && i < set->count; i++) {
        set->is_pinned[i] |= skl_dot(vertex_at(set, i), way) >= most - EDGE_SLACK;
    }
}

static void pin_named(skl_reader *reader, vertex_set *set, const skl_node *list,
                      const skl_node *node, size_t first) {
    char name[32];
    skl_as_key(node->kind == SKL_NODE_TEXT ? node->text : NULL, name, sizeof name);
    bool is_known = skl_names_have("false none", name);
    for (size_t part = 0; part < SKL_COUNT(parts); part++) {
        bool is_own = part >= first && part < first + ALL_CORNERS;
        /* Among corners, a side stands for the two at its ends. */
        bool is_on_side = is_own && first == 0 && skl_names_have_word_of(name, parts[part].names);
        if (is_on_side || (is_own && skl_names_have("true all", name)) ||
            (is_own && skl_names_have(parts[part].names, name))) {
            pin_part(set, part);
            is_known = true;
        }
    }
    if (!is_known) {
        skl_reject(reader->document, node->value_place, "bad-pin",
                   "`%s` has \"%.40s\"; it takes %s, %s, %s and %s, or true for all", list->key,
                   node->text ? node->text : "", parts[first].names, parts[first + 1].names,
                   parts[first + 2].names, parts[first + 3].names);
    }
}

/* A stand-in's vertices are numbered as those of the grid that the file asks for. */
static void pin_numbered(skl_reader *reader, const skl_scene_body *body, vertex_set *set,
                         const skl_node *node) {
    const skl_body_keys *keys = &body->keys;
    uint32_t columns = (uint32_t)(keys->resolution.x + 0.5F);
    uint32_t rows = (uint32_t)(keys->resolution.y + 0.5F);
    uint32_t vertex = 0;
    if (!skl_read_index(reader, node, keys->pins.vertices->key, body->block->name,
                        set->mesh ? set->count : columns * rows, &vertex)) {
        return;
    }
    if (!set->mesh) {
        vertex = vertex / columns * (keys->cloth.rows - 1) / (rows - 1) * set->columns +
                 vertex % columns * (set->columns - 1) / (columns - 1);
    }
    set->is_pinned[vertex] = true;
}

/* The nearest, and those that are no farther by half the distance between vertices. */
static void pin_nearest(vertex_set *set, const skirl_scene_object *shown, const skl_object *holder,
                        skirl_vec3 size) {
    float slack = 0.5F * skl_peak(size) / sqrtf((float)set->count);
    slack = set->mesh ? slack / 2 : skl_min(slack, 0.5F * size.x / (float)set->columns);
    float least = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < set->count; i++) {
            skirl_vec3 offset = skl_rotate(shown->rotation, vertex_at(set, i));
            float gap = skl_gap_to_object(holder, skl_add(shown->position, offset));
            least = skl_min(least, gap);
            set->is_pinned[i] = pass == 1 && gap <= least + slack;
        }
    }
}

static void keep_pins(skl_reader *reader, skl_scene_body *body, const vertex_set *set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        count += set->is_pinned[i];
    }
    if (count > SKIRL_MAX_PINS) {
        skl_reject(reader->document, body->keys.place, "too-many",
                   "\"%.60s\" has %u pins, past the limit of %d", body->block->name, count,
                   SKIRL_MAX_PINS);
        return;
    }
    body->pins = skl_store_take(reader->store, count, sizeof *body->pins);
    for (uint32_t i = 0; body->pins && i < set->count; i++) {
        if (set->is_pinned[i]) {
            body->pins[body->pin_count++].vertex = i;
        }
    }
}

/* A list's items, or a value that stands for a list of one. */
static const skl_node *next_item(const skl_node *list, const skl_node *item) {
    if (list && list->kind == SKL_NODE_LIST) {
        return item ? item->next : list->first;
    }
    return item ? NULL : list;
}

static void choose_pins(skl_reader *reader, skl_scene_body *body, vertex_set *set,
                        const skirl_scene_object *shown) {
    const skl_pin_keys *keys = &body->keys.pins;
    skl_box box = skl_object_own_box(shown);
    skirl_vec3 size = skl_sub(box.max, box.min);
    size.y = set->mesh ? size.y : 0;
    choose_axes(set, size);
    const skl_node *const lists[] = {keys->corners, keys->edges};
    for (size_t i = 0; i < SKL_COUNT(lists); i++) {
        for (const skl_node *item = NULL; (item = next_item(lists[i], item)) != NULL &&
                                          skl_afford(reader, set->count / 64, item->value_place);) {
            pin_named(reader, set, lists[i], item, i * ALL_CORNERS);
        }
    }
    for (const skl_node *item = NULL; (item = next_item(keys->vertices, item)) != NULL;) {
        pin_numbered(reader, body, set, item);
    }
    if (keys->holder) {
        body->holders[0] = body->holders[1] = skl_find_holder(reader, body, keys->holder);
    }
    if (body->holders[0].object && !keys->corners && !keys->edges && !keys->vertices) {
        pin_nearest(set, shown, body->holders[0].object, size);
    }
    keep_pins(reader, body, set);
}

void skl_pin_surface(skl_reader *reader, skl_scene_body *body, const skirl_scene_object *shown) {
    const skl_body_keys *keys = &body->keys;
    if (!(keys->pins.corners || keys->pins.edges || keys->pins.vertices || keys->pins.holder) ||
        (keys->kind == SKIRL_BODY_SOFT && shown->shape == SKIRL_PRIMITIVE_PLANE && !shown->mesh)) {
        return;
    }
    vertex_set set = {shown->mesh, keys->cloth.columns, keys->cloth.columns * keys->cloth.rows,
                      shown->scale};
    if (keys->kind == SKIRL_BODY_SOFT && !shown->mesh) {
        set.mesh = shell_of(reader, body, shown, keys->soft.resolution);
        set.scale = (skirl_vec3){1, 1, 1};
        if (!set.mesh) {
            return;
        }
    }
    set.count = set.mesh ? set.mesh->vertex_count : set.count;
    set.is_pinned = skl_alloc(&reader->store->allocator, set.count, 1);
    reader->store->is_exhausted |= !set.is_pinned;
    if (set.is_pinned) {
        choose_pins(reader, body, &set, shown);
    }
    skl_free(&reader->store->allocator, set.is_pinned);
}
