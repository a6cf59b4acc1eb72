/* Where two cores touch: the side of one, cut to the outline of the other's. */
#include "bodies/rigid/piece_spots.h"

typedef struct outline {
    uint32_t count;
    skirl_vec3 corners[SKL_CLIPPED_CORNERS];
} outline;

/* Keeps what is no further than `slack` behind a plane. */
static void cut(outline *shape, skirl_vec3 origin, skirl_vec3 inward, float slack) {
    outline kept;
    kept.count = 0;
    skirl_vec3 from = shape->corners[shape->count - 1];
    float from_depth = skl_dot(inward, skl_sub(from, origin)) + slack;
    for (uint32_t i = 0; i < shape->count && kept.count + 2 <= SKL_CLIPPED_CORNERS; i++) {
        skirl_vec3 to = shape->corners[i];
        float to_depth = skl_dot(inward, skl_sub(to, origin)) + slack;
        if ((from_depth < 0) != (to_depth < 0)) {
            kept.corners[kept.count++] = skl_mix3(from, to, from_depth / (from_depth - to_depth));
        }
        if (to_depth >= 0) {
            kept.corners[kept.count++] = to;
        }
        from = to;
        from_depth = to_depth;
    }
    for (shape->count = 0; shape->count < kept.count; shape->count++) {
        shape->corners[shape->count] = kept.corners[shape->count];
    }
}

/* As seen along the normal. A line is taken as a narrow strip. */
static void cut_to_side(outline *shape, skl_side side, skirl_vec3 normal, float slack) {
    skirl_vec3 *corners = side.corners;
    if (side.count == 2) {
        skirl_vec3 across =
            skl_normalize(skl_cross(normal, skl_sub(corners[1], corners[0])), SKL_UP);
        corners[2] = skl_add_scaled(corners[1], across, -slack);
        corners[3] = skl_add_scaled(corners[0], across, -slack);
        corners[0] = skl_add_scaled(corners[0], across, slack);
        corners[1] = skl_add_scaled(corners[1], across, slack);
        side.count = 4;
    }
    float area = 0;
    for (uint32_t i = 2; i < side.count; i++) {
        area += skl_dot(normal, skl_cross(skl_sub(corners[i - 1], corners[0]),
                                          skl_sub(corners[i], corners[0])));
    }
    normal = skl_scale(normal, area < 0 ? -1 : 1);
    for (uint32_t i = 0; i < side.count && shape->count > 0; i++) {
        skirl_vec3 edge = skl_sub(corners[(i + 1) % side.count], corners[i]);
        cut(shape, corners[i], skl_normalize(skl_cross(normal, edge), SKL_ZERO), slack);
    }
}

/* From a point of each core. The owner's is placed where its lead takes it. */
static skl_pair_point spot_of(const skl_core *core, const skl_core *other, skl_closest at) {
    skirl_vec3 lever = skl_sub(at.point, core->centre);
    return (skl_pair_point){.lever = skl_add_scaled(lever, at.normal, -core->rounding),
                            .gap = skl_dot(at.normal, skl_sub(lever, at.other_point)) -
                                   core->rounding - other->rounding,
                            .other_lever = skl_add_scaled(skl_sub(at.other_point, other->centre),
                                                          at.normal, other->rounding),
                            .normal = at.normal};
}

/* It returns the least gap that it found. */
static float add_overlap(skl_spots *spots, const skl_core *core, const skl_core *other,
                         skirl_vec3 normal) {
    skl_side sides[2];
    skl_core_side(core, skl_scale(normal, -1), &sides[0]);
    skl_core_side(other, normal, &sides[1]);
    const float facings[] = {-skl_dot(sides[0].normal, normal), skl_dot(sides[1].normal, normal)};
    uint32_t flat = facings[1] + (float)skl_min_u32(sides[1].count, 3) >=
                    facings[0] + (float)skl_min_u32(sides[0].count, 3);
    const skl_side *face = &sides[flat];
    if (face->count < 2 || facings[flat] < SKL_LEAST_FACING) {
        return INFINITY;
    }
    if (face->count > 2 && facings[flat] > SKL_FLUSH_COSINE) {
        normal = skl_scale(face->normal, flat ? 1 : -1);
    }
    outline shape;
    for (shape.count = 0; shape.count < sides[!flat].count; shape.count++) {
        shape.corners[shape.count] = sides[!flat].corners[shape.count];
    }
    cut_to_side(&shape, *face, normal, SKL_CLIP_SLACK * spots->size);
    float least = INFINITY;
    for (uint32_t i = 0; i < shape.count; i++) {
        skirl_vec3 corner = shape.corners[i];
        float height = skl_dot(face->normal, skl_sub(face->corners[0], corner));
        skirl_vec3 foot = skl_add_scaled(corner, normal, height / skl_dot(face->normal, normal));
        skl_pair_point spot = spot_of(
            core, other, (skl_closest){normal, 0, flat ? corner : foot, flat ? foot : corner});
        skl_add_spot(spots, spot);
        least = skl_min(least, spot.gap);
    }
    return least;
}

void skl_clip_cores(skl_spots *spots, skl_core core, const skl_core *other, skirl_vec3 *normal) {
    float rounding = core.rounding + other->rounding;
    skirl_vec3 lead;
    skl_closest closest = skl_find_closest(&core, other, spots->travel, *normal,
                                           1.3F * rounding + spots->margin, &lead);
    *normal = closest.normal;
    float gap = closest.separation - rounding;
    if (gap + skl_min(skl_dot(closest.normal, spots->travel), 0) > spots->margin) {
        return;
    }
    skl_pair_point witness = spot_of(&core, other, closest);
    witness.gap = gap;
    core.centre = lead;
    if (add_overlap(spots, &core, other, closest.normal) > gap + SKL_CLIP_SLACK * spots->size) {
        skl_add_spot(spots, witness);
    }
}
