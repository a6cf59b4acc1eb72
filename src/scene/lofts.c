/* Meshes from a few numbers: a skin over cross-sections, and a cloud of leaves. */
#include "scene/reader.h"

#include "base/maths.h"
#include "base/random.h"

#define CORNERS 4U
#define POINTS_IN_A_ROUND_CORNER 4U
#define LEAST_NUMBERS 3U
#define MOST_NUMBERS 5U
#define SPRAYS 14U /* Leaves gather round so many points. */
#define SPRAY_RADIUS 0.19F

typedef struct section {
    float numbers[SKL_MAX_ROW_VALUES];
    uint32_t count;
} section;

enum { ALONG, BOTTOM, TOP, DEPTH, TOP_DEPTH };

static bool read_section(skl_reader *reader, const skl_node *node, section *cut) {
    static const skl_row row = {
        "sections", SKL_NUMBERS, 0, NULL, SKL_COORDINATE, .count_offset = offsetof(section, count)};
    float before = cut->count > 0 ? cut->numbers[ALONG] : -INFINITY;
    float *numbers = cut->numbers;
    bool is_read = skl_read_value(reader->document, &row, node, cut);
    numbers[DEPTH] = cut->count > DEPTH ? numbers[DEPTH] : 1;
    numbers[TOP_DEPTH] = cut->count > TOP_DEPTH ? numbers[TOP_DEPTH] : numbers[DEPTH];
    return is_read && cut->count >= LEAST_NUMBERS && cut->count <= MOST_NUMBERS &&
           numbers[ALONG] >= before && numbers[TOP] >= numbers[BOTTOM] && numbers[DEPTH] >= 0 &&
           numbers[TOP_DEPTH] >= 0;
}

/* They go anticlockwise as seen from +x, starting from the top corner toward +z. */
static void outline(const float *cut, float rounding, uint32_t per_corner, skirl_vec3 *points) {
    for (uint32_t i = 0; i < CORNERS * per_corner; i++) {
        uint32_t corner = i / per_corner;
        bool is_top = corner == 0 || corner == CORNERS - 1;
        float half = cut[is_top ? TOP_DEPTH : DEPTH] / 2;
        float radius = skl_min(rounding, skl_min(half, (cut[TOP] - cut[BOTTOM]) / 2));
        float share = (float)(i % per_corner) / (POINTS_IN_A_ROUND_CORNER - 1);
        skl_vec2 out = skl_circle(((float)corner + share) / CORNERS);
        points[i] = (skirl_vec3){
            cut[ALONG], (is_top ? cut[TOP] - radius : cut[BOTTOM] + radius) + radius * out.x,
            (corner < 2 ? half - radius : radius - half) + radius * out.y};
    }
}

static skl_part part_between(const float *a, const float *b) {
    float bottom = (a[BOTTOM] + b[BOTTOM]) / 2;
    float top = (a[TOP] + b[TOP]) / 2;
    skirl_vec3 size = {b[ALONG] - a[ALONG], top - bottom,
                       (a[DEPTH] + b[DEPTH] + a[TOP_DEPTH] + b[TOP_DEPTH]) / 4};
    return (skl_part){{(a[ALONG] + b[ALONG]) / 2, (bottom + top) / 2, 0}, size};
}

static void skin(uint32_t count, uint32_t ring, skl_triangle *faces) {
    uint32_t last = (count - 1) * ring;
    for (uint32_t i = 0; i < last; i++) {
        uint32_t next = i - i % ring + (i + 1) % ring;
        *faces++ = (skl_triangle){{i, next, next + ring}};
        *faces++ = (skl_triangle){{i, next + ring, i + ring}};
    }
    for (uint32_t i = 2; i < ring; i++) {
        *faces++ = (skl_triangle){{0, i, i - 1}};
        *faces++ = (skl_triangle){{last, last + i - 1, last + i}};
    }
}

bool skl_make_loft(skl_reader *reader, const skl_mesh_keys *keys, skl_scene_mesh *made) {
    uint32_t count = skl_count_children(keys->sections);
    uint32_t per_corner = keys->rounding > 0 ? POINTS_IN_A_ROUND_CORNER : 1;
    uint32_t ring = CORNERS * per_corner;
    if (!skl_afford(reader, count * ring, keys->sections->value_place)) {
        return false;
    }
    skirl_vec3 *points = skl_store_take(reader->store, count, ring * sizeof *points);
    skl_triangle *faces = skl_store_take(reader->store, count, (size_t)2 * ring * sizeof *faces);
    skl_part *parts = skl_store_take(reader->store, count, sizeof *parts);
    if (!points || !faces || !parts) {
        return false;
    }
    const skl_node *node = keys->sections->first;
    section cut = {0};
    for (uint32_t i = 0; node || i < 2; i++, node = node->next) {
        section before = cut;
        if (!node || !read_section(reader, node, &cut)) {
            skl_reject(reader->document, (node ? node : keys->sections)->value_place, "bad-mesh",
                       "`sections` needs two or more of [x, bottom, top, depth, top depth], in "
                       "order of x, with no top under its bottom; the depths may be left out");
            return false;
        }
        outline(cut.numbers, keys->rounding, per_corner, points + (size_t)i * ring);
        parts[made->part_count] = part_between(before.numbers, cut.numbers);
        made->part_count += i > 0 && skl_least(parts[made->part_count].size) > 0;
    }
    skin(count, ring, faces);
    made->mesh = (skirl_mesh){points, NULL, count * ring, faces->corners, 2 * count * ring - 4};
    made->parts = parts;
    return true;
}

static skirl_vec3 on_sphere(uint32_t id, uint32_t channel, float radius) {
    float height = 2 * skl_random(id, channel) - 1;
    skl_vec2 round = skl_circle(skl_random(id, channel + 1));
    float across = sqrtf(1 - height * height);
    return skl_scale((skirl_vec3){across * round.x, height, across * round.y}, radius);
}

bool skl_make_leaves(skl_reader *reader, const skl_block *block, const skl_mesh_keys *keys,
                     skl_scene_mesh *made) {
    if (!skl_afford(reader, 3 * keys->leaves, block->node->place)) {
        return false;
    }
    skirl_vec3 *points = skl_store_take(reader->store, keys->leaves, 3 * sizeof *points);
    skl_triangle *faces = skl_store_take(reader->store, keys->leaves, sizeof *faces);
    for (uint32_t i = 0; points && faces && i < keys->leaves; i++) {
        skirl_vec3 middle = skl_add(on_sphere(~(i % SPRAYS), 0, 0.5F - SPRAY_RADIUS),
                                    on_sphere(i, 0, SPRAY_RADIUS * sqrtf(skl_random(i, 2))));
        skirl_vec3 along = on_sphere(i, 3, keys->leaf_size / 2);
        skirl_vec3 across = skl_normalize(skl_cross(along, on_sphere(i, 5, 1)), SKL_FORWARD);
        across = skl_scale(across, 0.4F * keys->leaf_size);
        faces[i] = (skl_triangle){{3 * i, 3 * i + 1, 3 * i + 2}};
        points[faces[i].corners[0]] = skl_add(middle, along);
        points[faces[i].corners[1]] = skl_add(skl_sub(middle, along), across);
        points[faces[i].corners[2]] = skl_sub(skl_add_scaled(middle, along, -0.4F), across);
    }
    made->mesh =
        (skirl_mesh){points, NULL, 3 * keys->leaves, faces ? faces->corners : NULL, keys->leaves};
    return points && faces;
}
