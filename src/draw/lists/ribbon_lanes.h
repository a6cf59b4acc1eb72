/* A ribbon is a strip that faces the eye, with a knot across it at each point of its trail. */
#ifndef SKL_DRAW_LISTS_RIBBON_LANES_H
#define SKL_DRAW_LISTS_RIBBON_LANES_H

#include "draw/lists/atlas.h"
#include "draw/lists/quad_lanes.h"

#define VERTEX_WORDS (sizeof(skirl_vertex) / sizeof(float))
#define TIP_RADII 0.7F /* How far a ribbon's round end reaches past its last knot. */

/* Fills `words` with the places of each knot's two vertices, and their colour. A knot is kept if
 * a piece that ends at it may show. */
static void shape_knots(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    const skl_batch *batch = &listing->batch;
    float light[3] = {1, 1, 1};
    for (uint32_t i = 0; i < 3 && listing->look == SKL_LOOK_PUFF && !is_additive(listing); i++) {
        light[i] = sight->ambient[i] + SKL_RIBBON_SUN * sight->sun[i];
    }
    for (group *g = groups; g < end; g++) {
        wide own = wide_times(0.5F * batch->ribbon_width, wide_positive(g->size));
        wide least = wide_at_least(1.0e-12F, wide_times(SKL_LEAST_RADIUS_PIXELS, g->pixel_metres));
        g->width = wide_max(own, least);
        wide diameter = wide_times(2, g->width);
        wide worn = wide_ease(wide_saturate(wide_times(1 / batch->ribbon_lifetime, g->age)));
        wide opacity = wide_saturate(wide_times(batch->ribbon_opacity, g->color[3]));
        opacity = wide_mul(wide_mul(opacity, wide_rest(worn)), wide_div(own, g->width));
        opacity = wide_mul(opacity, near_fade(sight, g->depth, diameter));
        wide fade = fade_out(sight, wide_times(batch->softness, diameter));
        wide3 side = wide3_scale(g->side, g->width);
        position_out(sight, wide3_sub(g->position, side), fade, g->knot_words);
        position_out(sight, wide3_add(g->position, side), fade, g->knot_words + 4);
        for (uint32_t i = 0; i < 3; i++) {
            g->knot_words[8 + i] = wide_mul(wide_times(light[i], g->color[i]), opacity);
        }
        g->knot_words[11] = is_additive(listing) ? wide_of(0) : opacity;

        wide reach = wide_add(g->spacing, diameter);
        wide newer_age = wide_add(g->own_age, g->age_step);
        g->has_knot = bits_and(bits_have(g->flags, SKL_DRAWN_RIBBON), g->on_trail);
        g->has_knot =
            bits_and(g->has_knot, wide_greater(wide_of(batch->ribbon_lifetime), newer_age));
        g->has_knot = bits_and(g->has_knot, is_in_view(sight, g, reach, reach));
    }
}

/* Runs a ribbon on to its instance, and rounds off its ends. */
static void end_ribbons(const skl_listing *listing, const group *g, uint32_t piece,
                        const uint32_t *knots) {
    uint32_t kept = bits_lanes(g->has_knot);
    uint32_t has_length = bits_lanes(wide_above(g->ahead_length, 1.0e-12F));
    uint32_t heads =
        piece + 1 == listing->batch.pieces ? bits_lanes(g->meets_head) & has_length : 0;
    uint32_t tails = piece == 0 ? bits_lanes(g->is_tail) : 0;
    uint32_t tips = heads | (~has_length & ~bits_lanes(g->goes_on));
    for (uint32_t i = 0; (kept & (tails | tips)) >> i != 0; i++) {
        if (!(kept >> i & 1)) {
            continue;
        }
        skirl_vec3 tip = skl_scale(wide3_lane(&g->along, i), TIP_RADII * wide_lane(&g->width, i));
        uint32_t knot = knots[i];
        if (tails >> i & 1) {
            (void)skl_extend_ribbon(listing->lists, knot, skl_scale(tip, -1), true);
        }
        if (heads >> i & 1) {
            skirl_vec3 head = skl_add(wide3_lane(&g->start, i), wide3_lane(&g->head, i));
            knot = skl_extend_ribbon(listing->lists, knot,
                                     skl_sub(head, wide3_lane(&g->position, i)), false);
        }
        if (tips >> i & 1) {
            (void)skl_extend_ribbon(listing->lists, knot, tip, true);
        }
    }
}

static void list_knots(const skl_listing *listing, group *groups, group *end, uint32_t piece) {
    skl_lists *lists = listing->lists;
    const float u = (SKL_SOFT_COLUMN + 1) * SKL_CELL_UV;
    const float v = (SKL_SIZED_ROW + 1) * SKL_CELL_UV;
    const float lasts[2][4] = {{u - SKL_SOFT_REACH, v}, {u + SKL_SOFT_REACH, v}};
    uint32_t room = lists->base.max_vertices;
    skirl_vertex *vertices = lists->vertices;
    float *depths = lists->knot_depths;
    for (group *g = groups; g < end; g++) {
        uint32_t *knots =
            &lists->knots_by_slot[(size_t)piece * listing->slots_per_piece + g->first];
        uint32_t count = lists->base.vertex_count;
        uint32_t kept = keep_within(lists, bits_lanes(g->has_knot), (room - count) / 2);
        if (kept == 0) {
            bits_store(knots, bits_of(SKL_NO_KNOT));
            continue;
        }
        float *to[SKL_LANES];
        for (uint32_t i = 0; i < SKL_LANES; i++) {
            uint32_t is_kept = kept >> i & 1;
            uint32_t knot = is_kept ? count : room;
            knots[i] = is_kept ? count : SKL_NO_KNOT;
            count += 2 * is_kept;
            depths[knot / 2] = wide_lane(&g->depth, i);
            to[i] = &vertices[knot].position.x;
            memcpy(to[i] + 8, lasts[0], sizeof lasts[0]);
            memcpy(to[i] + 8 + VERTEX_WORDS, lasts[1], sizeof lasts[1]);
        }
        lists->base.vertex_count = count;
        scatter_quads(g->knot_words, to, 0);
        scatter_quads(g->knot_words + 4, to, VERTEX_WORDS);
        scatter_quads(g->knot_words + 8, to, 4);
        scatter_quads(g->knot_words + 8, to, VERTEX_WORDS + 4);
        end_ribbons(listing, g, piece, knots);
    }
}

#endif
