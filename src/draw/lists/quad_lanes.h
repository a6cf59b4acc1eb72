/* The quad that shows each particle: the twin of quad.wgsl and project.wgsl. */
#ifndef SKL_DRAW_LISTS_QUAD_LANES_H
#define SKL_DRAW_LISTS_QUAD_LANES_H

#include "draw/lists/particle_lanes.h"

SKL_WIDE bool is_additive(const skl_listing *listing) {
    return (listing->batch.flags & SKL_BATCH_ADDITIVE) != 0;
}

SKL_WIDE bool is_noisy(const skl_listing *listing) {
    return listing->look == SKL_LOOK_PUFF || listing->look == SKL_LOOK_FLAME;
}

/* Within 2e-4, by Taylor's series after folding the angle to within a quarter turn. */
SKL_WIDE wide wide_cosine(wide turns) {
    wide off = wide_abs(wide_sub(turns, wide_from_bits(wide_round(turns))));
    wide x = wide_line((float)(0.5 * SKL_PI), (float)(-2 * SKL_PI), off);
    wide s = wide_mul(x, x);
    wide sum = wide_plus(-1 / 6.0F, wide_mul(s, wide_line(1 / 120.0F, -1 / 5040.0F, s)));
    return wide_mul(x, wide_plus(1, wide_mul(s, sum)));
}

/* Makes each opacity that of `layers` of it, 1 - (1 - opacity)^layers, within 1e-3. */
static void stack_layers(const skl_listing *listing, group *groups, group *end) {
    const uint32_t root_half_bits = 0x3F3504F3U;
    (void)listing;
    for (group *g = groups; g < end; g++) {
        wide_bits clear = wide_as_bits(wide_at_least(SKL_CLEAREST_LAYER, wide_rest(g->opacity)));
        wide_bits halvings = bits_right(bits_sub(bits_of(root_half_bits + 0x7FFFFFU), clear), 23);
        wide rest = bits_as_wide(bits_add(clear, bits_left(halvings, 23)));
        wide ratio = wide_div(wide_plus(-1, rest), wide_plus(1, rest));
        wide logarithm = wide_mul(ratio, wide_line(2.88539F, 0.979F, wide_mul(ratio, ratio)));
        logarithm = wide_mul(wide_sub(logarithm, wide_from_bits(halvings)), g->layers);
        g->opacity = wide_at_least(-30, logarithm);
    }
    for (group *g = groups; g < end; g++) {
        wide_bits whole = wide_round(g->opacity);
        wide x = wide_sub(g->opacity, wide_from_bits(whole));
        wide sum = wide_plus(0.693147F, wide_mul(x, wide_line(0.2422F, 0.0557F, x)));
        wide_bits power = wide_as_bits(wide_plus(1, wide_mul(x, sum)));
        g->opacity = wide_rest(bits_as_wide(bits_add(power, bits_left(whole, 23))));
    }
}

/* Billboards and horizontal sprites. Only the noisy looks are turned, for the others are round. */
static void lay_flat(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    skirl_vec3 right = sight->right;
    skirl_vec3 up = sight->up;
    if (listing->batch.form == SKL_FORM_HORIZONTAL) {
        right = skl_normalize((skirl_vec3){right.x, 0, right.z}, (skirl_vec3){1, 0, 0});
        right = is_noisy(listing) ? (skirl_vec3){1, 0, 0} : right;
        up = (skirl_vec3){right.z, 0, -right.x};
    }
    for (group *g = groups; g < end; g++) {
        wide radius = wide_times(0.5F, g->size);
        wide cosine = radius;
        wide sine = wide_of(0);
        if (is_noisy(listing)) {
            wide turns = drawn_turns(listing, g);
            cosine = wide_mul(radius, wide_cosine(turns));
            sine = wide_mul(radius, wide_cosine(wide_plus(-0.25F, turns)));
        }
        g->right = wide3_add_scaled(wide3_scale(wide3_of(right), cosine), wide3_of(up), sine);
        g->up = wide3_sub_scaled(wide3_scale(wide3_of(up), cosine), wide3_of(right), sine);
        g->width = g->height = g->right_length = g->up_length = radius;
    }
}

/* A horizontal sprite looks thinner than it is. */
static void foreshorten(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    for (group *g = groups; g < end; g++) {
        wide3 right = flattened(sight, g, g->right);
        wide3 up = flattened(sight, g, g->up);
        wide area = wide_abs(wide3_along(wide3_cross(right, up), sight->depth.normal));
        area = sight->is_perspective ? wide_div(area, g->depth) : area;
        g->width = wide_div(area, wide3_length(up));
        g->height = wide_div(area, wide3_length(right));
        g->fade_size = wide_times(SKL_HORIZONTAL_FADE_SHARE, g->size);
    }
}

/* Finds how each point's tangent looks: `along` and `side` are unit vectors in the plane that
 * billboards lie in, and `extent` is the share of its length that shows. */
static void see_tangents(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    for (group *g = groups; g < end; g++) {
        wide3 flat = flattened(sight, g, g->tangent);
        wide length = wide3_length(flat);
        g->extent = sight->is_perspective ? wide_div(length, wide_abs(g->depth)) : length;
        g->along = wide3_select(wide_above(g->extent, 1.0e-4F), wide3_heading(flat, length),
                                wide3_of(sight->up));
        g->side = wide3_cross(wide3_of(sight->depth.normal), g->along);
    }
}

/* Lays `up` along the tangent in some lanes. Seen end-on, the quad stays at least `least` long. */
static void lay_along(group *g, wide_bits lanes, wide half_length, wide least) {
    wide radius = wide_times(0.5F, g->size);
    wide seen = wide_mul(g->extent, half_length);
    wide3 up = wide3_scale(g->tangent, half_length);
    up = wide3_add_scaled(up, g->along, wide_positive(wide_sub(least, seen)));
    g->up = wide3_select(lanes, up, g->up);
    g->right = wide3_select(lanes, wide3_scale(g->side, radius), g->right);
    g->right_length = wide_select(lanes, radius, g->right_length);
    g->up_length = wide_select(lanes, wide3_length(up), g->up_length);
    g->width = wide_select(lanes, radius, g->width);
    g->height = wide_select(lanes, wide_max(seen, least), g->height);
}

static void lay_streaks(const skl_listing *listing, group *groups, group *end) {
    for (group *g = groups; g < end; g++) {
        g->kept_tangent = g->tangent;
        g->tangent = wide3_normalize(g->velocity, (skirl_vec3){0, 1, 0});
    }
    see_tangents(listing, groups, end);
    for (group *g = groups; g < end; g++) {
        wide span = wide_times(listing->batch.speed_scale, wide3_dot(g->velocity, g->tangent));
        span = wide_add(span, wide_times(listing->batch.length_scale, g->size));
        lay_along(g, bits_of(UINT32_MAX), wide_times(0.5F, span),
                  wide_times(0.5F, wide_min(g->size, span)));
        g->streaking = wide_saturate(wide_rest(wide_div(g->size, wide_at_least(1.0e-12F, span))));
        g->fade_size =
            wide_min(wide_max(span, g->size), wide_times(SKL_STREAK_FADE_WIDTHS, g->size));
        g->tangent = g->kept_tangent;
    }
}

/* A piece of a span, as a puff that lies along the path and overlaps the next. The trail holds as
 * much smoke as one with every puff laid and fully stretched. */
static void stretch(const skl_listing *listing, group *groups, group *end, uint32_t piece) {
    const float far_metres = 1.0e18F;
    float share = 1 / (float)listing->batch.pieces;
    for (group *g = groups; g < end; g++) {
        wide radius = wide_times(0.5F, g->size);
        wide gap = wide_times(share, g->spacing);
        wide straying = wide_div(wide_times(SKL_STRAY_RADII, wide_mul(g->spacing, radius)),
                                 wide_at_least(5.0e-5F, g->bend));
        wide reach = wide_max(wide_sqrt(straying), wide_times(SKL_LEAST_STRETCH_GAPS, gap));
        reach = wide_min(reach, wide_times(SKL_STRETCH_GAPS, gap));
        wide smoke =
            wide_hypot(wide_mul(radius, g->stands_for), wide_times(SKL_STRETCH_GAPS, g->spacing));
        wide half_length = wide_hypot(radius, reach);
        wide layers = wide_div(wide_times(share, smoke), half_length);
        layers = piece > 0 ? wide_mul(layers, wide_div(g->ahead_length, g->spacing)) : layers;
        g->layers = wide_select(g->on_trail, layers, g->layers);

        wide behind = wide_abs(wide_from_bits(g->from_newest));
        wide_bits near_head = wide_greater(wide_of(SKL_STRETCH_GAPS + 1), behind);
        if (bits_lanes(bits_or(near_head, g->is_tail)) != 0) {
            wide to_head = wide3_length(wide3_sub(wide3_add(g->head, g->start), g->position));
            wide to_tail = wide_times(share * (float)piece, g->ahead_length);
            reach = wide_min(reach, wide_select(near_head, to_head, wide_of(far_metres)));
            reach = wide_min(reach, wide_select(g->is_tail, to_tail, wide_of(far_metres)));
            half_length = wide_hypot(radius, reach);
        }
        lay_along(g, g->on_trail, half_length, radius);
        g->fade_size = wide_select(g->on_trail, g->size, g->fade_size);
        g->streaking = wide_select(g->on_trail, wide_of(0), g->streaking);
    }
}

/* Whether every sprite that shows is stretched, which spares laying them out twice. */
static bool all_on_trail(const group *groups, const group *end) {
    uint32_t others = 0;
    for (const group *g = groups; g < end; g++) {
        others |= bits_lanes(bits_without(g->shown, g->on_trail));
    }
    return others == 0;
}

static void shape_quads(const skl_listing *listing, group *groups, group *end, uint32_t piece) {
    bool stretches = (listing->batch.flags & SKL_BATCH_STRETCHES) != 0;
    bool is_smoke = listing->look == SKL_LOOK_PUFF && !is_additive(listing) && !stretches;
    uint32_t thinned = 0;
    for (group *g = groups; g < end; g++) {
        g->opacity = wide_saturate(g->color[3]);
        g->fade_size = g->size;
        g->streaking = wide_of(0);
        g->layers = is_smoke ? wide_select(g->is_child, wide_of(1), g->stands_for) : wide_of(1);
        thinned |= bits_lanes(wide_above(g->layers, 1));
    }
    bool is_streak = listing->batch.form == SKL_FORM_STREAK;
    if (!stretches || !all_on_trail(groups, end)) {
        (is_streak ? lay_streaks : lay_flat)(listing, groups, end);
        if (listing->batch.form == SKL_FORM_HORIZONTAL) {
            foreshorten(listing, groups, end);
        }
    }
    if (stretches) {
        if (is_streak || !listing->shows_ribbon) {
            see_tangents(listing, groups, end);
        }
        stretch(listing, groups, end, piece);
    }
    if (stretches || thinned != 0) {
        stack_layers(listing, groups, end);
    }
}

/* What is under two pixels wide is drawn that wide and fainter, with the same light in all. Then
 * it is culled, unless some of it may show. */
static void fit_to_screen(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    float least_pixels = SKL_LEAST_RADIUS_PIXELS * (listing->look == SKL_LOOK_DISC ? 0.5F : 1);
    for (group *g = groups; g < end; g++) {
        wide least = wide_times(least_pixels, g->pixel_metres);
        wide narrowest = wide_min(g->width, g->height);
        g->opacity = wide_mul(g->opacity, near_fade(sight, g->depth, g->fade_size));
        g->shown = bits_and(g->shown, wide_above(narrowest, 0));
        if (bits_lanes(wide_greater(least, narrowest)) != 0) {
            wide wider = wide_at_least(1, wide_div(least, g->width));
            wide taller = wide_at_least(1, wide_div(least, g->height));
            g->right = wide3_scale(g->right, wider);
            g->up = wide3_scale(g->up, taller);
            g->right_length = wide_mul(g->right_length, wider);
            g->up_length = wide_mul(g->up_length, taller);
            g->opacity = wide_div(g->opacity, wide_mul(wider, taller));
        }
        g->width = wide_max(narrowest, least);
        wide reach = wide_add(wide_max(g->right_length, g->up_length), g->pixel_metres);
        reach = wide_add(reach, wide_times(0.5F, wide_min(g->right_length, g->up_length)));
        g->shown = bits_and(g->shown, wide_above(g->opacity, SKL_FAINTEST));
        g->shown = bits_and(g->shown, is_in_view(sight, g, reach, wide_of(0)));
    }
}

/* A horizontal sprite shows in full on a surface. So it is brought nearer along the lines of sight,
 * which leaves its picture as it was. */
static void lift_off_surfaces(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    for (group *g = groups; g < end; g++) {
        wide lift = wide_add(wide_times(listing->batch.softness, g->size),
                             wide_times(SKL_SINK_PIXELS, g->pixel_metres));
        lift = wide_min(lift, wide_line(-0.5F * sight->near_depth, 0.5F, g->depth));
        if (listing->batch.flags & SKL_BATCH_STRETCHES) {
            lift = wide_select(g->on_trail, wide_of(0), lift);
        }
        if (sight->is_perspective) {
            wide share = wide_rest(wide_div(lift, g->depth));
            g->position = wide3_scale(g->position, share);
            g->right = wide3_scale(g->right, share);
            g->up = wide3_scale(g->up, share);
        } else {
            g->position = wide3_sub_scaled(g->position, wide3_of(sight->depth.normal), lift);
        }
    }
}

#endif
