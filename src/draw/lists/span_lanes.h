/* The path of a trail from each particle to the next: the twin of span.wgsl. */
#ifndef SKL_DRAW_LISTS_SPAN_LANES_H
#define SKL_DRAW_LISTS_SPAN_LANES_H

#include "draw/lists/particle_lanes.h"

static void find_waypoints(const skl_listing *listing) {
    skl_lists *lists = listing->lists;
    for (uint32_t first = 0; first < listing->count; first += SKL_LANES) {
        const uint32_t *words = skl_listed_words(listing, first);
        wide3 place = drawn_place(listing, words);
        float *to[SKL_LANES];
        for (uint32_t i = 0; i < SKL_LANES; i++) {
            to[i] = &lists->waypoints[first + i].place.x;
        }
        scatter_quads((wide[]){place.x, place.y, place.z, drawn_age(listing, words)}, to, 0);
    }
}

/* The way from each particle to the one at `indices`, and that one's age. */
static wide find_way_to(const skl_listing *listing, const group *g, const uint32_t *indices,
                        wide3 *way) {
    const void *from[SKL_LANES];
    for (uint32_t i = 0; i < SKL_LANES; i++) {
        from[i] = &listing->lists->waypoints[indices[i]];
    }
    wide planes[4];
    gather_quads(from, 0, planes);
    *way = wide3_sub((wide3){planes[0], planes[1], planes[2]}, g->place);
    if (is_local(listing)) {
        turn_with_emitters(g, way);
    }
    return planes[3];
}

/* The next particle of the trail. If that is still to be born, the span ends at the instance, and
 * if the trail ends here, it has no length. */
static void find_spans(const skl_listing *listing, group *groups, group *end) {
    const skl_lists *lists = listing->lists;
    for (group *g = groups; g < end; g++) {
        wide planes[4];
        gather_quads(g->emitters, offsetof(skl_drawn_emitter, head), planes);
        g->head = wide3_sub((wide3){planes[0], planes[1], planes[2]}, g->start);
        g->from_newest = bits_sub(wide_as_bits(planes[3]), g->id);

        wide_bits own = bits_add(bits_of(g->first), bits_load(lane_numbers));
        wide_bits has_next = bits_greater(bits_load(&lists->newer[g->first]), own);
        wide3 ahead;
        wide age = find_way_to(listing, g, &lists->newer[g->first], &ahead);
        wide_bits is_unborn = wide_greater(wide_of(0), age);
        wide_bits is_older = bits_without(bits_differ(g->from_newest, bits_of(0)), is_unborn);
        g->meets_head = bits_without(bits_have(g->flags, SKL_DRAWN_HEAD), is_older);
        g->meets_head = bits_without(g->meets_head, g->is_child);
        g->goes_on = bits_without(has_next, is_unborn);
        g->ahead = wide3_select(g->meets_head, g->head, wide3_where(g->goes_on, ahead));
        g->age_step = wide_where(g->goes_on, wide_sub(age, g->own_age));
        (void)find_way_to(listing, g, &lists->older[g->first], &g->leaving);
    }
    for (group *g = groups; g < end; g++) {
        wide behind_length = wide3_length(g->leaving);
        g->ahead_length = wide3_length(g->ahead);
        g->spacing = wide_max(behind_length, g->ahead_length);
        g->is_tail = wide_greater(wide_of(1.0e-12F), behind_length);
        g->on_trail = wide_above(g->spacing, 1.0e-12F);
        g->chord = wide3_heading(g->ahead, g->ahead_length);
        /* The way back counts for a little less, so that a path that doubles back has a way. */
        wide3 back = wide3_heading(g->leaving, wide_times(1.001F, behind_length));
        g->leaving = wide3_sub(g->chord, back);
    }
    for (group *g = groups; g < end; g++) {
        g->leaving = g->tangent = wide3_heading(g->leaving, wide3_length(g->leaving));
        g->bend = wide3_length(wide3_sub(g->leaving, g->chord));
    }
}

/* A tangent's mirror image about the chord. */
SKL_WIDE wide3 bent_alike(wide3 tangent, wide3 chord) {
    return wide3_sub(wide3_scale(chord, wide_times(2, wide3_dot(tangent, chord))), tangent);
}

/* Fits a Bezier curve to each span of a thinned trail, as near to an arc of a circle as it can. At
 * an end of the trail, a span goes on bending as it does at its other end. */
static void curve_spans(const skl_listing *listing, group *groups, group *end) {
    const uint32_t *newer = listing->lists->newer;
    for (group *g = groups; g < end; g++) {
        uint32_t afters[SKL_LANES];
        for (uint32_t i = 0; i < SKL_LANES; i++) {
            afters[i] = newer[newer[g->first + i]];
        }
        wide3 beyond;
        wide_bits is_unborn = wide_greater(wide_of(0), find_way_to(listing, g, afters, &beyond));
        wide_bits is_older = bits_without(bits_differ(g->from_newest, bits_of(1)), is_unborn);
        beyond = wide3_select(is_unborn, g->ahead, beyond);
        beyond = wide3_select(bits_without(bits_have(g->flags, SKL_DRAWN_HEAD), is_older), g->head,
                              beyond);
        beyond = wide3_where(g->goes_on, wide3_sub(beyond, g->ahead));
        wide length = wide3_length(beyond);
        wide3 ends[2] = {g->leaving, wide3_add(g->chord, wide3_heading(beyond, length))};
        ends[1] = wide3_heading(ends[1], wide3_length(ends[1]));
        const wide_bits is_open[2] = {g->is_tail, wide_greater(wide_of(1.0e-12F), length)};
        for (uint32_t i = 0; i < 2; i++) {
            wide3 tangent = wide3_select(is_open[i], bent_alike(ends[1 - i], g->chord), ends[i]);
            wide cosine = wide_saturate(wide3_dot(tangent, g->chord));
            g->handles[i] =
                wide3_scale(tangent, wide_div(g->ahead_length, wide_line(1.5F, 1.5F, cosine)));
            g->bend = wide_max(g->bend, wide3_length(wide3_sub(tangent, g->chord)));
            g->tangent = i == 0 ? tangent : g->tangent;
        }
        g->handles[1] = wide3_sub(g->ahead, g->handles[1]);
        wide_bits next_hash = bits_hash(bits_add(g->id, bits_of(1)));
        wide size =
            wide_random_in(listing->pool.appearance->start_size, next_hash, SKL_RANDOM_SIZE);
        g->size_step = wide_where(g->goes_on, wide_sub(size, g->start_size));
    }
}

/* Moves the point on to the start of a later piece. */
static void move_along(const skl_listing *listing, group *groups, group *end, uint32_t piece) {
    float t = (float)piece / (float)listing->batch.pieces;
    float s = 1 - t;
    const float weights[2][3] = {{3 * s * s * t, 3 * s * t * t, t * t * t},
                                 {s * (s - 2 * t), t * (2 * s - t), t * t}};
    for (group *g = groups; g < end; g++) {
        wide3 *sums[] = {&g->position, &g->tangent};
        for (uint32_t i = 0; i < 2; i++) {
            wide3 sum = wide3_scale(g->handles[0], wide_of(weights[i][0]));
            sum = wide3_add_scaled(sum, g->handles[1], wide_of(weights[i][1]));
            *sums[i] = wide3_add_scaled(sum, g->ahead, wide_of(weights[i][2]));
        }
        g->position = wide3_add(g->position, g->start);
        g->tangent = wide3_heading(g->tangent, wide3_length(g->tangent));
        g->age = wide_add(g->own_age, wide_times(t, g->age_step));
        g->size = wide_add(g->start_size, wide_times(t, g->size_step));
        g->seed = bits_add(g->seed, bits_of(SKL_PIECE_ID_STRIDE));
        g->on_trail = wide_above(g->ahead_length, 1.0e-12F);
        g->shown = bits_and(bits_have(g->flags, SKL_DRAWN_PARTICLES), g->on_trail);
    }
}

#endif
