/* Flat rings and stairs: shapes that are drawn as a mesh and collide as a set of boxes, which keep
 * the sharp edges that a distance field would round off. */
#include "scene/reader.h"

#include "base/alloc.h"

#define RING_SIDES 64U
#define QUAD_CORNERS 4U
#define BOX_FACES 6U
#define RING_FACES 4U /* Of each side: its top, its bottom, and its two walls. */

typedef struct mould {
    skl_scene_mesh *shape;
    skirl_vec3 *positions;
    uint32_t *indices;
    skl_part *parts;
} mould;

static bool start_mould(skl_reader *reader, const skl_block *block, uint32_t parts, uint32_t faces,
                        mould *made) {
    size_t quads = (size_t)parts * faces;
    if (!skl_afford(reader, parts * faces * QUAD_CORNERS, block->node->place)) {
        return false;
    }
    *made = (mould){skl_store_take(reader->store, 1, sizeof *made->shape),
                    skl_store_take(reader->store, quads, QUAD_CORNERS * sizeof(skirl_vec3)),
                    skl_store_take(reader->store, quads, 2 * sizeof(skl_triangle)),
                    skl_store_take(reader->store, parts, sizeof(skl_part))};
    if (!made->shape || !made->positions || !made->indices || !made->parts) {
        return false;
    }
    *made->shape = (skl_scene_mesh){.mesh = {made->positions, .indices = made->indices},
                                    .box = skl_empty_box(),
                                    .parts = made->parts,
                                    .part_count = parts};
    return true;
}

/* Its corners go anticlockwise, as seen from outside. */
static void add_quad(const mould *made, const skirl_vec3 corners[QUAD_CORNERS]) {
    static const uint32_t halves[] = {0, 1, 2, 0, 2, 3};
    skirl_mesh *mesh = &made->shape->mesh;
    for (size_t i = 0; i < SKL_COUNT(halves); i++) {
        made->indices[(size_t)3 * mesh->triangle_count + i] = mesh->vertex_count + halves[i];
    }
    mesh->triangle_count += 2;
    for (uint32_t i = 0; i < QUAD_CORNERS; i++) {
        made->positions[mesh->vertex_count++] = corners[i];
        made->shape->box = skl_box_union(made->shape->box, (skl_box){corners[i], corners[i]});
    }
}

static skirl_vec3 turned(float sides, skirl_vec3 point) {
    float angle = (float)(2 * SKL_PI) * fmodf(sides, RING_SIDES) / RING_SIDES;
    return skl_rotate(skl_euler_rotation((skirl_vec3){0, angle, 0}), point);
}

const skirl_mesh *skl_make_ring(skl_reader *reader, const skl_block *block, float inner,
                                float outer, float height) {
    mould made;
    if (!start_mould(reader, block, RING_SIDES, RING_FACES, &made)) {
        return NULL;
    }
    const skirl_vec3 section[RING_FACES] = {{0, height / 2, inner},
                                            {0, height / 2, outer},
                                            {0, -height / 2, outer},
                                            {0, -height / 2, inner}};
    skirl_vec3 outer_side = skl_sub(turned(1, section[1]), section[1]);
    for (uint32_t side = 0; side < RING_SIDES; side++) {
        float first = (float)side;
        for (uint32_t face = 0; face < RING_FACES; face++) {
            skirl_vec3 from = section[face];
            skirl_vec3 to = section[(face + 1) % RING_FACES];
            add_quad(&made, (skirl_vec3[]){turned(first, from), turned(first, to),
                                           turned(first + 1, to), turned(first + 1, from)});
        }
        made.parts[side] = (skl_part){turned(first + 0.5F, (skirl_vec3){0, 0, (inner + outer) / 2}),
                                      {skl_length(outer_side), height, outer - inner},
                                      (float)(2 * SKL_PI) * (first + 0.5F) / RING_SIDES};
    }
    return &made.shape->mesh;
}

static void add_box(const mould *made, skl_box box) {
    /* A corner's bits are its x, y and z, from the lowest. */
    static const int faces[BOX_FACES][QUAD_CORNERS] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (uint32_t face = 0; face < BOX_FACES; face++) {
        skirl_vec3 corners[QUAD_CORNERS];
        for (uint32_t i = 0; i < QUAD_CORNERS; i++) {
            corners[i] = skl_box_corner(box, faces[face][i]);
        }
        add_quad(made, corners);
    }
}

const skirl_mesh *skl_make_stairs(skl_reader *reader, const skl_block *block, uint32_t count,
                                  skirl_vec3 step) {
    mould made;
    if (!start_mould(reader, block, count, BOX_FACES, &made)) {
        return NULL;
    }
    skirl_vec3 half = {step.x / 2, step.y * (float)count / 2, step.z * (float)count / 2};
    for (uint32_t i = 0; i < count; i++) {
        /* Each is a slab that reaches the back, so that a tread has no seam to catch on. */
        skl_box box = {{-half.x, step.y * (float)i - half.y, -half.z},
                       {half.x, step.y * (float)(i + 1) - half.y, half.z - step.z * (float)i}};
        add_box(&made, box);
        made.parts[i] = (skl_part){skl_mix3(box.min, box.max, 0.5F), skl_sub(box.max, box.min)};
    }
    return &made.shape->mesh;
}

void skl_add_parts(skl_reader *reader, const skl_block *block, skl_object *object,
                   const skl_body_keys *keys) {
    const skl_scene_mesh *shape = (const skl_scene_mesh *)object->shown.mesh;
    skl_node node = {SKL_NODE_BLOCK, .place = block->node->place};
    skl_block whole = {.node = &node, .parent = block};
    if (!skl_start_frame(reader, &whole)) {
        return;
    }
    whole.frame->scale = object->shown.scale;
    skl_settle_frame(reader, &whole);
    for (uint32_t i = 0; i < shape->part_count && !reader->has_stopped; i++) {
        skl_block place = {.node = &node, .parent = &whole};
        skl_object *part = skl_store_take(reader->store, 1, sizeof *part);
        if (!part || !skl_start_frame(reader, &place)) {
            return;
        }
        place.frame->position = shape->parts[i].position;
        skl_settle_frame(reader, &place);
        *part =
            (skl_object){place.frame,
                         {.name = object->shown.name,
                          .shape = SKIRL_PRIMITIVE_BOX,
                          .rotation = skl_euler_rotation((skirl_vec3){0, shape->parts[i].turn, 0}),
                          .scale = shape->parts[i].size,
                          .color = object->shown.color,
                          .emissive = object->shown.emissive,
                          .visible = object->shown.visible},
                         .finish = object->finish};
        skl_add_solid(reader, block, part, keys);
        object->solid = part->solid;
    }
}
