/* The models of ropes, chains, grains and agents. An agent faces +z. */
#include "draw/strips.h"

#include "base/alloc.h"

#define LEAST_LIMBED_SIDES 4U
#define LEAST_JOINTED_SIDES 8U
#define SIDES_PER_BEND 4U /* A tube or a limb has one band along it for so many round it. */

/* Its top is a ball round the builder's offset, and its foot another, `length` below. */
typedef struct limb {
    float top_radius, foot_radius, length;
} limb;

static float turn_of(uint32_t step, uint32_t steps) {
    return 2 * (float)SKL_PI * (float)step / (float)steps;
}

static skl_outline_point on_limb(limb shape, float along, float angle) {
    float radius = skl_mix(shape.top_radius, shape.foot_radius, along);
    return (skl_outline_point){radius * sinf(angle), radius * cosf(angle) - along * shape.length,
                               sinf(angle), cosf(angle)};
}

static void add_limb(skl_strip_builder *mesh, limb shape, uint32_t sides) {
    uint32_t quarter = skl_max_u32(sides / 4, 1);
    uint32_t bands = shape.length > 0 ? quarter : 0;
    for (uint32_t step = 0; step < 2 * quarter; step++) {
        float along = step < quarter ? 0 : 1;
        skl_add_band(mesh, on_limb(shape, along, turn_of(step, 4 * quarter)),
                     on_limb(shape, along, turn_of(step + 1, 4 * quarter)), sides);
    }
    for (uint32_t band = 0; band < bands; band++) {
        skl_add_band(mesh, on_limb(shape, (float)band / (float)bands, turn_of(1, 4)),
                     on_limb(shape, (float)(band + 1) / (float)bands, turn_of(1, 4)), sides);
    }
}

static void add_part(skl_strip_builder *mesh, uint32_t part, skirl_vec3 top, limb shape,
                     uint32_t sides) {
    mesh->part = part;
    mesh->offset = top;
    mesh->face++;
    add_limb(mesh, shape, sides);
}

/* Its v runs from 0 to 1 down its length. Its lids show only at an end or a break. */
void skl_add_tube(skl_strip_builder *mesh, uint32_t sides) {
    uint32_t bands = skl_max_u32(sides / SIDES_PER_BEND, 1);
    skl_outline_point upper = {1, 0.5F, 1, 0};
    skl_add_band(mesh, (skl_outline_point){0, 0.5F, 0, 1}, upper, sides);
    for (uint32_t band = 1; band <= bands; band++) {
        skl_outline_point lower = {1, 0.5F - (float)band / (float)bands, 1, 0};
        skl_add_band(mesh, upper, lower, sides);
        upper = lower;
    }
    skl_add_band(mesh, upper, (skl_outline_point){0, -0.5F, 0, -1}, sides);
}

static skl_shape_vertex on_link(float round_ring, float round_wire, float cap) {
    skirl_vec3 out = {cosf(round_ring), sinf(round_ring), 0};
    skirl_vec3 normal = skl_scale(out, sinf(round_wire));
    normal.z = -cosf(round_wire);
    return (skl_shape_vertex){out, cap, normal};
}

/* Two half rings in XY. A position is on the wire's centre line, and its normal leads out. */
void skl_add_link(skl_strip_builder *mesh, uint32_t sides) {
    uint32_t half = skl_max_u32(sides / 2, 2);
    uint32_t wire_sides = skl_max_u32(sides / 2, 3);
    for (uint32_t side = 0; side < wire_sides; side++) {
        skl_shape_vertex strip[2 * (SKL_MOST_SIDES + 3)];
        uint32_t count = 0;
        for (uint32_t step = 0; step <= 2 * half + 2; step++) {
            uint32_t end = step / (half + 1);
            float angle = turn_of((step - end) % (2 * half), 2 * half);
            float cap = end == 1 ? -1 : 1;
            strip[count++] = on_link(angle, turn_of(side, wire_sides), cap);
            strip[count++] = on_link(angle, turn_of((side + 1) % wire_sides, wire_sides), cap);
        }
        skl_add_strip(mesh, strip, count);
    }
}

void skl_add_grain(skl_strip_builder *mesh, uint32_t sides) {
    add_limb(mesh, (limb){1, 1, 0}, sides);
}

/* A toy figure, whose large head still reads when it is a few pixels high. */
void skl_add_walker(skl_strip_builder *mesh, uint32_t sides) {
    bool has_limbs = sides >= LEAST_LIMBED_SIDES;
    uint32_t limb_sides = sides >= LEAST_JOINTED_SIDES ? sides * 2 / 3 : LEAST_LIMBED_SIDES;
    add_part(mesh, SKL_PART_HEAD, (skirl_vec3){0, 5.3F, 0.05F}, (limb){0.72F, 0.72F, 0}, sides);
    add_part(mesh, SKL_PART_TRUNK, (skirl_vec3){0, 3.95F, 0},
             (limb){0.8F, 0.74F, has_limbs ? 1.1F : 3.2F}, sides);
    for (int side = -1; has_limbs && side <= 1; side += 2) {
        add_part(mesh, SKL_PART_LEG, (skirl_vec3){0.36F * (float)side, SKL_HIP_HEIGHT, 0},
                 (limb){0.37F, 0.3F, SKL_HIP_HEIGHT - 0.3F}, limb_sides);
        add_part(mesh, SKL_PART_ARM, (skirl_vec3){0.86F * (float)side, SKL_SHOULDER_HEIGHT, 0},
                 (limb){0.28F, 0.23F, SKL_SHOULDER_HEIGHT - SKL_WRIST_HEIGHT + 0.1F}, limb_sides);
    }
}

/* Where a flat sheet's edges cross some x: ahead, and behind. */
typedef struct rib {
    float x, front, back;
} rib;

#define MOST_RIBS 9U

/* It has a strip for each of its sides. */
static void add_sheet(skl_strip_builder *mesh, const rib *ribs, uint32_t count, uint32_t stride) {
    mesh->face++;
    for (int side = -1; side <= 1; side += 2) {
        skl_shape_vertex strip[2 * MOST_RIBS];
        skirl_vec3 normal = {0, (float)side, 0};
        uint32_t length = 0;
        for (const rib *at = ribs; at < ribs + count; at += stride) {
            skl_shape_vertex front = {{at->x, 0, at->front}, 0, normal};
            skl_shape_vertex back = {{at->x, 0, at->back}, 0, normal};
            strip[length++] = side > 0 ? front : back;
            strip[length++] = side > 0 ? back : front;
        }
        skl_add_strip(mesh, strip, length);
    }
}

void skl_add_bird(skl_strip_builder *mesh, uint32_t sides) {
    static const rib wings[MOST_RIBS] = {
        {-2.5F, -0.55F, -0.6F}, {-1.9F, 0.2F, -0.4F}, {-1.1F, 0.62F, -0.28F},
        {-0.5F, 0.55F, -0.36F}, {0, 0.45F, -0.4F},    {0.5F, 0.55F, -0.36F},
        {1.1F, 0.62F, -0.28F},  {1.9F, 0.2F, -0.4F},  {2.5F, -0.55F, -0.6F}};
    static const rib tail[] = {{-0.42F, -1.7F, -1.75F}, {0, -0.5F, -1.4F}, {0.42F, -1.7F, -1.75F}};
    const float half_root_2 = 0.70710678F;
    mesh->part = SKL_PART_WING;
    add_sheet(mesh, wings, MOST_RIBS, sides >= LEAST_LIMBED_SIDES ? 1 : 2);
    mesh->part = SKL_PART_TRUNK;
    add_sheet(mesh, tail, SKL_COUNT(tail), 1);
    mesh->rotation = (skirl_quat){half_root_2, 0, 0, half_root_2};
    add_part(mesh, SKL_PART_TRUNK, (skirl_vec3){0, -0.06F, 0.4F}, (limb){0.33F, 0.08F, 1.3F},
             sides);
    if (sides > LEAST_LIMBED_SIDES) {
        add_part(mesh, SKL_PART_TRUNK, (skirl_vec3){0, 0.04F, 0.8F}, (limb){0.22F, 0.25F, 0.3F},
                 sides);
        add_part(mesh, SKL_PART_BEAK, (skirl_vec3){0, 0.02F, 1.28F}, (limb){0.01F, 0.09F, 0.3F},
                 LEAST_LIMBED_SIDES);
    }
}
