/* The particles of one set of lanes, as each stage of pool_lanes.h leaves them for the next. */
#ifndef SKL_DRAW_LISTS_GROUP_LANES_H
#define SKL_DRAW_LISTS_GROUP_LANES_H

#include "base/lanes.h"
#include "draw/lists/lists.h"

#define SPRITE_WORDS (sizeof(skirl_sprite) / sizeof(float))

typedef struct group {
    uint32_t first; /* Its index in the pool. */
    const void *emitters[SKL_LANES];
    skl_drawn_emitter spares[SKL_LANES];

    /* The particle itself. Its `flags` are its emitter's, or 0 if it is not there. */
    wide_bits id, id_hash, flags, is_child;
    wide3 place, start, velocity;
    wide own_age, lifetime, scale, start_size;
    wide start_color[4];
    wide stands_for;
    wide3 head; /* From the particle. */
    wide_bits from_newest;
    wide3 turn_axis;
    wide turn_cosine;

    /* The span from it along its trail, as in span.wgsl. */
    wide3 ahead, chord, leaving, handles[2];
    wide ahead_length, spacing, bend;
    wide age_step, size_step;
    wide_bits on_trail, goes_on, is_tail, meets_head;

    /* A point of that span, or the particle. */
    wide3 position, tangent, kept_tangent;
    wide3 along, side; /* See see_tangents. */
    wide extent;
    wide_bits seed, shown; /* All ones where the sprites show. */
    wide age, life, size, depth, pixel_metres;
    wide color[4]; /* Straight, with its intensity. */

    /* Its quad. `width` and `height` are how long `right` and `up` look. */
    wide3 right, up;
    wide right_length, up_length, width, height;
    wide opacity, layers, fade_size, streaking;
    wide words[SPRITE_WORDS];

    wide_bits has_knot;
    wide knot_words[12];
} group;

/* A stage runs over several groups in turn, which keeps the processor's queue full. */
typedef void stage(const skl_listing *listing, group *groups, group *end);

SKL_WIDE wide wide_saturate(wide a) {
    return wide_clamp(a, 0, 1);
}

SKL_WIDE wide wide_mix(wide a, wide b, wide share) {
    return wide_add(a, wide_mul(wide_sub(b, a), share));
}

/* start + slope * a */
SKL_WIDE wide wide_line(float start, float slope, wide a) {
    return wide_plus(start, wide_times(slope, a));
}

SKL_WIDE wide wide_ease(wide share) {
    return wide_mul(wide_mul(share, share), wide_line(3, -2, share));
}

SKL_WIDE wide wide_at_least(float least, wide a) {
    return wide_max(a, wide_of(least));
}

SKL_WIDE wide wide_hypot(wide a, wide b) {
    return wide_sqrt(wide_add(wide_mul(a, a), wide_mul(b, b)));
}

/* Of a value that is not negative. */
SKL_WIDE wide wide_whole(wide a) {
    return wide_from_bits(wide_truncate(a));
}

SKL_WIDE wide_bits wide_above(wide a, float limit) {
    return wide_greater(a, wide_of(limit));
}

SKL_WIDE wide_bits bits_have(wide_bits bits, uint32_t flags) {
    return bits_greater(bits_and(bits, bits_of(flags)), bits_of(0));
}

SKL_WIDE wide_bits bits_differ(wide_bits a, wide_bits b) {
    return bits_or(bits_greater(a, b), bits_greater(b, a));
}

SKL_WIDE wide wide3_along(wide3 a, skirl_vec3 direction) {
    return wide3_dot(a, wide3_of(direction));
}

SKL_WIDE wide3 wide3_where(wide_bits mask, wide3 a) {
    return (wide3){wide_where(mask, a.x), wide_where(mask, a.y), wide_where(mask, a.z)};
}

/* A unit vector, or zero. */
SKL_WIDE wide3 wide3_heading(wide3 a, wide length) {
    return wide3_scale(a, wide_inverse(wide_at_least(1.0e-12F, length)));
}

SKL_WIDE wide_bits bits_hash(wide_bits x) {
    x = bits_mul(bits_xor(x, bits_right(x, 16)), bits_of(0x7FEB352DU));
    x = bits_mul(bits_xor(x, bits_right(x, 15)), bits_of(0x846CA68BU));
    return bits_xor(x, bits_right(x, 16));
}

/* skl_random, given the hash of the id. */
SKL_WIDE wide wide_random(wide_bits id_hash, uint32_t channel) {
    wide_bits bits = bits_hash(bits_add(id_hash, bits_of((channel + 1) * 0x9E3779B9U)));
    return wide_times(0x1p-24F, wide_from_bits(bits_right(bits, 8)));
}

SKL_WIDE wide wide_random_in(skl_vec2 range, wide_bits id_hash, uint32_t channel) {
    return wide_line(range.x, range.y - range.x, wide_random(id_hash, channel));
}

/* Four words from each lane's own address, as four planes. */
SKL_WIDE void gather_quads(const void *const from[SKL_LANES], size_t offset, wide planes[4]) {
    for (uint32_t i = 0; i < 4; i++) {
        planes[i] = quads_load((const float *)((const char *)from[i] + offset),
                               (const float *)((const char *)from[i + SKL_SECOND_QUAD] + offset));
    }
    quads_transpose(planes);
}

SKL_WIDE void scatter_quads(const wide planes[4], float *const to[SKL_LANES], size_t word) {
    wide rows[4] = {planes[0], planes[1], planes[2], planes[3]};
    quads_transpose(rows);
    for (uint32_t i = 0; i < 4; i++) {
        quads_store(to[i] + word, to[i + SKL_SECOND_QUAD] + word, rows[i]);
    }
}

/* Leaves the first `room` of some lanes, and counts the others as dropped. */
SKL_WIDE uint32_t keep_within(skl_lists *lists, uint32_t lanes, uint32_t room) {
    uint32_t excess = room < SKL_LANES ? lanes : 0;
    for (uint32_t i = 0; excess != 0 && i < room; i++) {
        excess &= excess - 1;
    }
    for (uint32_t left = excess; left != 0; left &= left - 1) {
        lists->base.dropped++;
    }
    return lanes & ~excess;
}

/* skl_sight_out, into three planes. */
SKL_WIDE void planes_out(const skl_sight *sight, wide3 vector, wide planes[3]) {
    planes[0] = wide_times(sight->units.x, vector.x);
    planes[1 + sight->is_z_up] = wide_times(sight->units.y, vector.y);
    planes[2 - sight->is_z_up] = wide_times(sight->units.z, vector.z);
}

/* The first four words of a sprite or a vertex. */
SKL_WIDE void position_out(const skl_sight *sight, wide3 position, wide fade, wide planes[4]) {
    planes_out(sight, position, planes);
    planes[0] = wide_plus(sight->host_eye.x, planes[0]);
    planes[1] = wide_plus(sight->host_eye.y, planes[1]);
    planes[2] = wide_plus(sight->host_eye.z, planes[2]);
    planes[3] = fade;
}

SKL_WIDE wide fade_out(const skl_sight *sight, wide metres) {
    return wide_div(wide_of(1 / sight->units.x), wide_at_least(SKL_SHARPEST_FADE_METRES, metres));
}

/* Whether a point is within `reach` of the sides of the view, and `slack` of its ends. */
SKL_WIDE wide_bits is_in_view(const skl_sight *sight, const group *g, wide reach, wide slack) {
    wide ends = wide_min(wide_plus(-sight->near_depth, g->depth),
                         wide_sub(wide_of(sight->far_depth), g->depth));
    wide inside = wide_add(ends, slack);
    for (uint32_t i = 0; i < 4; i++) {
        const skl_plane *side = &sight->sides[i];
        wide distance = wide_plus(side->offset, wide3_along(g->position, side->normal));
        inside = wide_min(inside, wide_add(distance, reach));
    }
    return wide_above(inside, 0);
}

SKL_WIDE wide near_fade(const skl_sight *sight, wide depth, wide diameter) {
    const float slope = 1 / (SKL_WHOLE_DIAMETERS - SKL_GONE_DIAMETERS);
    wide diameters =
        wide_div(wide_plus(-sight->near_depth, depth), wide_at_least(1.0e-6F, diameter));
    return wide_ease(wide_saturate(wide_line(-SKL_GONE_DIAMETERS * slope, slope, diameters)));
}

/* How an axis looks from the eye, in the plane that billboards lie in, times the point's w. */
SKL_WIDE wide3 flattened(const skl_sight *sight, const group *g, wide3 axis) {
    wide toward = wide3_along(axis, sight->depth.normal);
    if (sight->is_perspective) {
        return wide3_sub_scaled(wide3_scale(axis, g->depth), g->position, toward);
    }
    return wide3_sub_scaled(axis, wide3_of(sight->depth.normal), toward);
}

#endif
