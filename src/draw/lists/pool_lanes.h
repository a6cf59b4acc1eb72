/* Adds one pool to the lists, a few groups of particles at a time. See base/lanes.h. */
#ifndef SKL_DRAW_LISTS_POOL_LANES_H
#define SKL_DRAW_LISTS_POOL_LANES_H

#include "draw/lists/paint_lanes.h"
#include "draw/lists/ribbon_lanes.h"
#include "draw/lists/span_lanes.h"

/* All their groups together fit in the nearest cache. */
#define BATCH_PARTICLES 32U

static void list_sprites(const skl_listing *listing, group *groups, group *end) {
    skl_lists *lists = listing->lists;
    const skl_sight *sight = &lists->sight;
    uint32_t room = lists->base.max_sprites;
    for (group *g = groups; g < end; g++) {
        uint32_t count = lists->base.sprite_count;
        uint32_t kept = keep_within(lists, bits_lanes(g->shown), room - count);
        if (kept == 0) {
            continue;
        }
        wide fade = fade_out(sight, wide_times(listing->batch.softness, g->size));
        position_out(sight, g->position, fade, g->words);
        planes_out(sight, g->right, &g->words[WORD_OF(right)]);
        planes_out(sight, g->up, &g->words[WORD_OF(up)]);
        int32_t own_depths[SKL_LANES];
        bits_store((uint32_t *)own_depths, wide_as_bits(wide_positive(g->depth)));
        int32_t *depth = &lists->sprite_queue.depths[count];
        skirl_sprite *next = &lists->sprites[count];
        skirl_sprite *culled = &lists->sprites[room];
        float *to[SKL_LANES];
        for (uint32_t i = 0; i < SKL_LANES; i++) {
            size_t is_kept = kept >> i & 1;
            *depth = own_depths[i];
            depth += is_kept;
            to[i] = &(is_kept ? next : culled)->position.x;
            next += is_kept;
        }
        lists->base.sprite_count = (uint32_t)(depth - lists->sprite_queue.depths);
        for (size_t word = 0; word < SPRITE_WORDS; word += 4) {
            scatter_quads(&g->words[word], to, word);
        }
    }
}

static void list_meshes(const skl_listing *listing, group *groups, group *end) {
    for (group *g = groups; g < end; g++) {
        wide reach = wide_add(g->size, g->pixel_metres);
        wide_bits shows = bits_and(wide_above(g->size, 0), wide_above(g->color[3], SKL_FAINTEST));
        shows = bits_and(shows, is_in_view(&listing->lists->sight, g, reach, reach));
        uint32_t kept = bits_lanes(bits_and(shows, g->shown));
        wide turns = drawn_turns(listing, g);
        wide3 color = {g->color[0], g->color[1], g->color[2]};
        uint32_t ids[SKL_LANES];
        bits_store(ids, g->id);
        for (uint32_t i = 0; kept >> i != 0; i++) {
            skl_mesh_particle particle = {g->emitters[i],
                                          ids[i],
                                          wide3_lane(&g->position, i),
                                          wide3_lane(&color, i),
                                          wide_lane(&g->size, i),
                                          skl_min(wide_lane(&g->color[3], i), 1),
                                          wide_lane(&turns, i),
                                          wide_lane(&g->pixel_metres, i)};
            if (kept >> i & 1) {
                skl_list_mesh(listing, &particle);
            }
        }
    }
}

static void list_piece(const skl_listing *listing, group *groups, group *end, uint32_t piece) {
    find_appearance(listing, groups, end);
    if (listing->shows_ribbon) {
        see_tangents(listing, groups, end);
        shape_knots(listing, groups, end);
        list_knots(listing, groups, end, piece);
    }
    if (!listing->shows_particles || (piece > 0 && !(listing->batch.flags & SKL_BATCH_STRETCHES))) {
        return;
    }
    if (listing->batch.form == SKL_FORM_MESH) {
        list_meshes(listing, groups, end);
        return;
    }
    shape_quads(listing, groups, end, piece);
    fit_to_screen(listing, groups, end);
    paint_soft(listing, groups, end);
    if (painters[listing->look]) {
        painters[listing->look](listing, groups, end);
    }
    if (listing->batch.form == SKL_FORM_HORIZONTAL) {
        lift_off_surfaces(listing, groups, end);
    }
    list_sprites(listing, groups, end);
}

static void list_groups(const skl_listing *listing, group *groups, group *end) {
    find_emitters(listing, groups, end);
    read_particles(listing, groups, end);
    if (listing->pool.looks) {
        read_own_looks(listing, groups, end);
    }
    if (listing->pool.appearance->layer_radius > 0) {
        fade_layers(listing, groups, end);
    }
    stand_at_start(listing, groups, end);
    if (listing->has_trails) {
        find_spans(listing, groups, end);
    }
    if (listing->batch.pieces > 1) {
        curve_spans(listing, groups, end);
    }
    for (uint32_t piece = 0; piece < listing->batch.pieces; piece++) {
        if (piece > 0) {
            move_along(listing, groups, end, piece);
        }
        list_piece(listing, groups, end, piece);
    }
}

/* The groups start as zeros, and the tints that the pool's look does not use stay so. */
SKL_WIDE void wide_list_pool(const skl_listing *listing) {
    group groups[BATCH_PARTICLES / SKL_LANES];
    memset(groups, 0, sizeof groups);
    if (listing->has_trails) {
        find_waypoints(listing);
    }
    for (uint32_t first = 0; first < listing->count;) {
        group *end = groups;
        for (; end < groups + BATCH_PARTICLES / SKL_LANES && first < listing->count; end++) {
            end->first = first;
            first += SKL_LANES;
        }
        list_groups(listing, groups, end);
    }
    if (listing->shows_ribbon) {
        skl_join_knots(listing);
    }
}

#endif
