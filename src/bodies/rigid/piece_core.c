#include "bodies/rigid/piece_core.h"

#define HALF_ROOT 0.70710678F

static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

skirl_vec3 skl_core_size(skirl_vec3 half_size, float rounding) {
    float least = (1 + SKL_LEAST_CORE) * rounding;
    return (skirl_vec3){half_size.x < least ? 0 : half_size.x - rounding,
                        half_size.y < least ? 0 : half_size.y - rounding,
                        half_size.z < least ? 0 : half_size.z - rounding};
}

skl_core skl_core_of(const skl_arrays *at, const skl_piece *piece, skirl_vec3 centre) {
    return (skl_core){piece->core,
                      centre,
                      piece->rotation,
                      skl_scale(skl_core_size(piece->half_size, piece->rounding), piece->scale),
                      piece->rounding * piece->scale,
                      piece->scale,
                      at->hulls + at->bodies[piece->body].first[SKL_PER_HULL_ROW] +
                          piece->first_plane,
                      piece->plane_count,
                      piece->core == SKL_CORE_HULL || piece->sample_count <= 2 ? piece->sample_count
                                                                               : SKL_PLAIN_SAMPLES};
}

/* On the unit circle that a drum's size stretches. */
static skirl_vec3 rim_toward(const skl_core *core, skirl_vec3 toward) {
    skirl_vec3 rim = {toward.x * core->size.x, 0, toward.z * core->size.z};
    float length = skl_length(rim);
    return length > 1.0e-4F * core->size.x ? skl_scale(rim, 1 / length) : axes[0];
}

skirl_vec3 skl_core_sample(const skl_core *core, uint32_t index, skirl_vec3 toward) {
    if (core->kind == SKL_CORE_HULL) {
        return skl_scale(skl_row_vector(core->rows[core->plane_count + index]), core->scale);
    }
    skirl_vec3 unit = {index & 2 ? -1.0F : 1.0F, index & 1 ? -1.0F : 1.0F,
                       index & 4 ? -1.0F : 1.0F};
    if (core->kind == SKL_CORE_DRUM) {
        skirl_vec3 rim = skl_scale(rim_toward(core, toward), unit.x);
        unit = index & 4 ? (skirl_vec3){-rim.z, unit.y, rim.x} : (skirl_vec3){rim.x, unit.y, rim.z};
    }
    return skl_mul(unit, core->size);
}

static skirl_vec3 placed(const skl_core *core, skirl_vec3 point) {
    return skl_add(core->centre, skl_rotate(core->rotation, point));
}

skirl_vec3 skl_core_support(const skl_core *core, skirl_vec3 toward) {
    skirl_vec3 own = skl_rotate(skl_quat_inverse(core->rotation), toward);
    if (core->kind != SKL_CORE_HULL) {
        skirl_vec3 unit = core->kind == SKL_CORE_DRUM
                              ? rim_toward(core, own)
                              : (skirl_vec3){sign_of(own.x), 0, sign_of(own.z)};
        unit.y = sign_of(own.y);
        return placed(core, skl_mul(unit, core->size));
    }
    const skl_vec4 *samples = core->rows + core->plane_count;
    uint32_t best = 0;
    float most = -INFINITY;
    for (uint32_t i = 0; i < core->sample_count; i++) {
        float reach = skl_dot(own, skl_row_vector(samples[i]));
        best = reach > most ? i : best;
        most = skl_max(reach, most);
    }
    return placed(core, skl_scale(skl_row_vector(samples[best]), core->scale));
}

static void box_side(const skl_core *core, skirl_vec3 own, skl_side *side) {
    skirl_vec3 lean = {fabsf(own.x), fabsf(own.y), fabsf(own.z)};
    uint32_t axis = lean.y >= skl_max(lean.x, lean.z) ? 1 : lean.x >= lean.z ? 0 : 2;
    side->normal = skl_scale(axes[axis], sign_of(skl_dot(own, axes[axis])));
    for (side->count = 0; side->count < 4; side->count++) {
        uint32_t i = side->count;
        skirl_vec3 unit = skl_add_scaled(side->normal, axes[(axis + 1) % 3], i & 2 ? -1 : 1);
        unit = skl_add_scaled(unit, axes[(axis + 2) % 3], (i + 1) & 2 ? -1 : 1);
        side->corners[i] = skl_mul(unit, core->size);
    }
}

static void drum_side(const skl_core *core, skirl_vec3 own, skl_side *side) {
    skirl_vec3 rim = rim_toward(core, own);
    if (fabsf(own.y) > SKL_CAP_COSINE && core->size.x > 0 && core->size.z > 0) {
        side->normal = (skirl_vec3){0, sign_of(own.y), 0};
        for (side->count = 0; side->count < SKL_FACE_CORNERS; side->count++) {
            side->corners[side->count] = skl_mul(skl_add(rim, side->normal), core->size);
            rim = skl_scale((skirl_vec3){rim.x - rim.z, 0, rim.x + rim.z}, HALF_ROOT);
        }
        return;
    }
    side->normal = skl_normalize((skirl_vec3){own.x, 0, own.z}, axes[0]);
    side->count = core->size.y > 0 ? 2 : 1;
    side->corners[0] = skl_mul(skl_add(rim, axes[1]), core->size);
    side->corners[1] = skl_mul(skl_sub(rim, axes[1]), core->size);
}

static void hull_side(const skl_core *core, skirl_vec3 own, skl_side *side) {
    const skl_vec4 *lists = core->rows + core->plane_count + core->sample_count;
    uint32_t best = 0;
    float most = -INFINITY;
    for (uint32_t i = 0; i < core->plane_count; i++) {
        float facing = lists[i].x > 0 ? skl_dot(own, skl_row_vector(core->rows[i])) : -2;
        best = facing > most ? i : best;
        most = skl_max(facing, most);
    }
    const float words[] = {lists[best].x, lists[best].y, lists[best].z, lists[best].w};
    side->normal = skl_row_vector(core->rows[best]);
    for (side->count = 0; side->count < SKL_FACE_CORNERS; side->count++) {
        uint32_t i = side->count;
        uint32_t corner = (uint32_t)words[i / 2] >> (i % 2 * SKL_CORNER_BITS) & SKL_CORNER_MASK;
        if (corner == 0) {
            break;
        }
        side->corners[i] = skl_core_sample(core, corner - 1, own);
    }
}

void skl_core_side(const skl_core *core, skirl_vec3 toward, skl_side *side) {
    skirl_vec3 own = skl_rotate(skl_quat_inverse(core->rotation), toward);
    if (core->kind == SKL_CORE_BOX) {
        box_side(core, own, side);
    } else if (core->kind == SKL_CORE_DRUM) {
        drum_side(core, own, side);
    } else {
        hull_side(core, own, side);
    }
    side->normal = skl_rotate(core->rotation, side->normal);
    for (uint32_t i = 0; i < side->count; i++) {
        side->corners[i] = placed(core, side->corners[i]);
    }
}
