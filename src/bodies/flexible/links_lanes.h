/* The twin of links.c's kernel, with a member or a link in each lane. Include one lanes_*.h first.
 */
#ifndef SKL_BODIES_LINKS_LANES_H
#define SKL_BODIES_LINKS_LANES_H

#include "base/lanes.h"
#include "bodies/flexible/links.h"

/* Four floats of each lane's item. */
typedef struct wide4 {
    wide3 xyz;
    wide w;
} wide4;

/* Each lane's are at `items` + its index × `stride` bytes. */
SKL_WIDE wide4 gather(const void *items, size_t stride, const uint32_t *indices) {
    wide rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = quads_load(
            (const float *)((const char *)items + indices[i] * stride),
            (const float *)((const char *)items + indices[i + SKL_SECOND_QUAD] * stride));
    }
    quads_transpose(rows);
    return (wide4){{rows[0], rows[1], rows[2]}, rows[3]};
}

SKL_WIDE void scatter(void *items, const uint32_t *indices, wide3 xyz, wide w) {
    wide rows[4] = {xyz.x, xyz.y, xyz.z, w};
    quads_transpose(rows);
    for (int i = 0; i < 4; i++) {
        quads_store((float *)items + 4 * (size_t)indices[i],
                    (float *)items + 4 * (size_t)indices[i + SKL_SECOND_QUAD], rows[i]);
    }
}

static const uint32_t in_order[] = {0, 1, 2, 3, 4, 5, 6, 7};

SKL_WIDE wide3 wide_ahead(const skl_open_patch *open, const uint32_t *particles, wide3 base,
                          wide3 velocity) {
    wide3 offset = gather(&open->places->offset, sizeof *open->places, particles).xyz;
    return wide3_add(wide3_sub(base, wide3_of(open->origin)),
                     wide3_add_scaled(offset, velocity, wide_of(open->seconds)));
}

/* Neighbours nearly always share a pin, so the lanes take their pins one at a time. */
SKL_WIDE wide3 wide_tethered(const skl_open_patch *open, wide3 point, wide_bits ends, wide reach) {
    uint32_t pins[SKL_LANES];
    bits_store(pins, ends);
    uint32_t left = ~bits_lanes(wide_greater(wide_of(0), reach)) & SKL_ALL_LANES;
    for (uint32_t lane = 0; left != 0; lane++) {
        const skl_body_place *pin = &open->places[pins[lane]];
        uint32_t others = bits_lanes(bits_greater(bits_xor(ends, bits_of(pins[lane])), bits_of(0)));
        uint32_t lanes = left & ~others;
        left &= others;
        if (lanes != 0 && pin->inverse_mass == 0) {
            skirl_vec3 end =
                skl_ahead(pin, open->goings[pins[lane]].velocity, open->origin, open->seconds);
            wide3 span = wide3_sub(point, wide3_of(end));
            wide length = wide3_length(span);
            wide3 pulled = wide3_add_scaled(point, span, wide_div(wide_sub(reach, length), length));
            point = wide3_select(bits_and(bits_mask(lanes), wide_greater(length, reach)), pulled,
                                 point);
        }
    }
    return point;
}

/* Other tasks read a pin's velocity, so lanes with one among them are never stored. */
static void wide_load_patch(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (; first + SKL_LANES <= end; first += SKL_LANES) {
        const uint32_t *particles = open->members + first;
        wide4 base = gather(open->places, sizeof *open->places, particles);
        if (bits_lanes(wide_greater(base.w, wide_of(0))) != SKL_ALL_LANES) {
            skl_link_kernel_reference.load(open, first, first + SKL_LANES);
            continue;
        }
        wide4 going = gather(open->goings, sizeof *open->goings, particles);
        if (open->kick_seconds > 0) {
            wide3 force = gather(open->nodes, sizeof *open->nodes, particles).xyz;
            going.xyz = wide3_add_scaled(going.xyz, force, wide_times(open->kick_seconds, base.w));
            scatter(open->goings, particles, going.xyz, going.w);
        }
        wide3 point = wide_ahead(open, particles, base.xyz, going.xyz);
        scatter(open->starts + first, in_order, point, base.w);
        if (open->is_tethered) {
            wide4 tethers = gather(open->nodes->tether_ends, sizeof *open->nodes, particles);
            point = wide_tethered(open, point, wide_as_bits(tethers.xyz.x), tethers.xyz.z);
            point = wide_tethered(open, point, wide_as_bits(tethers.xyz.y), tethers.w);
        }
        scatter(open->points + first, in_order, point, base.w);
    }
    skl_link_kernel_reference.load(open, first, end);
}

/* A point's last float is its inverse mass, which is as it started, so a quad is done whole. */
static void wide_store_patch(skl_open_patch *open, uint32_t first, uint32_t end) {
    const uint32_t step = SKL_LANES / 4;
    wide rate = wide_of(1 / open->seconds);
    for (; first + step <= end; first += step) {
        uint32_t last = first + step - 1;
        if (open->points[first].w == 0 || open->points[last].w == 0) {
            skl_link_kernel_reference.store(open, first, first + step);
            continue;
        }
        float *one = &open->goings[open->members[first]].velocity.x;
        float *other = &open->goings[open->members[last]].velocity.x;
        wide shift = wide_sub(wide_load(&open->points[first].x), wide_load(&open->starts[first].x));
        quads_store(one, other, wide_add(quads_load(one, other), wide_mul(shift, rate)));
    }
    skl_link_kernel_reference.store(open, first, end);
}

SKL_WIDE wide wide_yield(const skl_open_patch *open, wide give, wide compliance) {
    wide lagged = wide_add(wide_times(SKL_LAG_SHARE, give), wide_times(open->firmness, compliance));
    return wide_max(wide_max(give, lagged), wide_of(SKL_LEAST_LENGTH));
}

SKL_WIDE void unpack_end(wide packed, int shift, uint32_t *ends) {
    wide_bits bits = wide_as_bits(packed);
    bits_store(ends,
               bits_and(shift ? bits_right(bits, SKL_END_BITS) : bits, bits_of(SKL_END_MASK)));
}

SKL_WIDE bool any_tears(wide compliance, wide stretch, wide most) {
    return bits_lanes(bits_or(wide_greater(wide_of(0), compliance), wide_greater(stretch, most))) !=
           0;
}

static void wide_threads(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (; first + SKL_LANES <= end; first += SKL_LANES) {
        wide4 link = gather(open->links + first, sizeof *open->links, in_order);
        uint32_t ends[2][SKL_LANES];
        unpack_end(link.xyz.x, 0, ends[0]);
        unpack_end(link.xyz.y, 0, ends[1]);
        wide4 a = gather(open->points, sizeof *open->points, ends[0]);
        wide4 c = gather(open->points, sizeof *open->points, ends[1]);
        wide3 span = wide3_sub(a.xyz, c.xyz);
        wide length = wide_max(wide3_length(span), wide_of(SKL_LEAST_LENGTH));
        wide negated = wide_sub(wide_of(0), link.xyz.z);
        wide slack = wide_min(length, negated);
        wide stretch = wide_sub(length, wide_max(link.xyz.z, slack));
        wide yield = wide_yield(open, wide_add(a.w, c.w), link.w);
        wide pull = wide_div(stretch, yield);
        wide longest = wide_times(open->locking, wide_max(link.xyz.z, negated));
        if (bits_lanes(wide_greater(length, longest)) != 0 ||
            (open->can_tear &&
             (any_tears(link.w, pull, wide_of(open->most_pull)) ||
              any_tears(link.w, stretch, wide_times(open->most_strain, link.xyz.z))))) {
            skl_link_kernel_reference.threads(open, first, first + SKL_LANES);
            continue;
        }
        pull = wide_div(pull, length);
        scatter(open->points, ends[0], wide3_sub_scaled(a.xyz, span, wide_mul(pull, a.w)), a.w);
        scatter(open->points, ends[1], wide3_add_scaled(c.xyz, span, wide_mul(pull, c.w)), c.w);
    }
    skl_link_kernel_reference.threads(open, first, end);
}

SKL_WIDE wide weight_in(wide packed) {
    return wide_times(1 / SKL_WEIGHT_STEPS,
                      wide_from_bits(bits_right(wide_as_bits(packed), 2 * SKL_END_BITS)));
}

static void wide_bends(skl_open_patch *open, uint32_t first, uint32_t end) {
    for (; first + SKL_LANES <= end; first += SKL_LANES) {
        wide4 link = gather(open->links + first, sizeof *open->links, in_order);
        uint32_t ends[4][SKL_LANES];
        unpack_end(link.xyz.x, 0, ends[0]);
        unpack_end(link.xyz.x, 1, ends[1]);
        unpack_end(link.xyz.y, 0, ends[2]);
        unpack_end(link.xyz.y, 1, ends[3]);
        bool has_fourth = memcmp(ends[2], ends[3], sizeof ends[2]) != 0;
        wide4 a = gather(open->points, sizeof *open->points, ends[0]);
        wide4 b = gather(open->points, sizeof *open->points, ends[1]);
        wide4 c = gather(open->points, sizeof *open->points, ends[2]);
        wide4 d = has_fourth ? gather(open->points, sizeof *open->points, ends[3]) : c;
        wide of_b = weight_in(link.xyz.x);
        wide of_d = weight_in(link.xyz.y);
        wide gives[4] = {wide_mul(wide_rest(of_b), a.w), wide_mul(of_b, b.w),
                         wide_mul(wide_rest(of_d), c.w), wide_mul(of_d, d.w)};
        wide give =
            wide_add(wide_add(wide_mul(gives[0], wide_rest(of_b)), wide_mul(gives[1], of_b)),
                     wide_add(wide_mul(gives[2], wide_rest(of_d)), wide_mul(gives[3], of_d)));
        wide3 span = wide3_add_scaled(wide3_sub(a.xyz, c.xyz), wide3_sub(b.xyz, a.xyz), of_b);
        span = wide3_add_scaled(span, wide3_sub(c.xyz, d.xyz), of_d);
        wide length = wide_max(wide3_length(span), wide_of(SKL_LEAST_LENGTH));
        wide stretch = wide_sub(length, link.xyz.z);
        if (open->can_tear && any_tears(link.w, stretch, wide_of(open->most_bend))) {
            skl_link_kernel_reference.bends(open, first, first + SKL_LANES);
            continue;
        }
        wide pull = wide_div(stretch, wide_mul(length, wide_yield(open, give, link.w)));
        if (has_fourth) {
            scatter(open->points, ends[3], wide3_add_scaled(d.xyz, span, wide_mul(pull, gives[3])),
                    d.w);
        }
        scatter(open->points, ends[2], wide3_add_scaled(c.xyz, span, wide_mul(pull, gives[2])),
                c.w);
        scatter(open->points, ends[1], wide3_sub_scaled(b.xyz, span, wide_mul(pull, gives[1])),
                b.w);
        scatter(open->points, ends[0], wide3_sub_scaled(a.xyz, span, wide_mul(pull, gives[0])),
                a.w);
    }
    skl_link_kernel_reference.bends(open, first, end);
}

#define SKL_WIDE_LINK_KERNEL                                                                       \
    { wide_load_patch, wide_threads, wide_bends, wide_store_patch }

#endif
