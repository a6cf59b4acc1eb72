/* Reads particles as they look at the drawn moment: the twin of effects/drawable.wgsl. */
#ifndef SKL_DRAW_LISTS_PARTICLE_LANES_H
#define SKL_DRAW_LISTS_PARTICLE_LANES_H

#include "draw/lists/group_lanes.h"

static const uint32_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

SKL_WIDE wide_bits load_plane(const uint32_t *words, size_t plane) {
    return bits_load(words + plane * SKL_BLOCK_SIZE);
}

SKL_WIDE wide3 load_planes(const uint32_t *words, size_t plane) {
    return (wide3){bits_as_wide(load_plane(words, plane)),
                   bits_as_wide(load_plane(words, plane + 1)),
                   bits_as_wide(load_plane(words, plane + 2))};
}

SKL_WIDE wide_bits life_left(wide_bits clock) {
    return bits_and(clock, bits_of(0xFFFFU));
}

SKL_WIDE wide drawn_age(const skl_listing *listing, const uint32_t *words) {
    wide_bits clock = load_plane(words, SKL_PLANE_CLOCK);
    wide lived = wide_from_bits(bits_sub(bits_right(clock, 16), life_left(clock)));
    return wide_line(-listing->lists->moment.rewind, listing->pool.appearance->unit_seconds, lived);
}

/* Its velocity does not lead back to where a particle was before a contact. */
SKL_WIDE wide3 drawn_place(const skl_listing *listing, const uint32_t *words) {
    wide_bits touched = bits_have(load_plane(words, SKL_PLANE_TAG), SKL_TAG_TOUCHED);
    wide rewind = wide_select(touched, wide_of(0), wide_of(listing->lists->moment.rewind));
    return wide3_sub_scaled(load_planes(words, SKL_PLANE_POSITION),
                            load_planes(words, SKL_PLANE_VELOCITY), rewind);
}

/* Particles in local space turn with their instance. */
static void turn_with_emitters(const group *g, wide3 *vector) {
    wide3 twice = wide3_scale(wide3_cross(g->turn_axis, *vector), wide_of(2));
    *vector = wide3_add(wide3_add_scaled(*vector, twice, g->turn_cosine),
                        wide3_cross(g->turn_axis, twice));
}

SKL_WIDE bool is_local(const skl_listing *listing) {
    return listing->pool.drawable.desc->local_space;
}

/* Lanes past the pool's last particle hold anything, and may take any emitter of the table. */
static void find_emitters(const skl_listing *listing, group *groups, group *end) {
    const skl_lists *lists = listing->lists;
    for (group *g = groups; g < end; g++) {
        const uint32_t *tags = skl_listed_words(listing, g->first);
        tags += (size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE;
        for (uint32_t i = 0; i < SKL_LANES; i++) {
            g->emitters[i] = &lists->emitters[tags[i] % SKL_TABLED_EMITTERS];
        }
        bool has_more = lists->moment.emitter_slots > SKL_TABLED_EMITTERS;
        for (uint32_t i = 0; has_more && i < skl_min_u32(listing->count - g->first, SKL_LANES);
             i++) {
            g->emitters[i] = skl_listed_emitter(lists, tags[i] & SKL_TAG_EMITTER, &g->spares[i]);
        }
    }
}

static void read_particles(const skl_listing *listing, group *groups, group *end) {
    const skl_appearance *look = listing->pool.appearance;
    const float *own_color = &look->start_color.r;
    for (group *g = groups; g < end; g++) {
        const uint32_t *words = skl_listed_words(listing, g->first);
        wide_bits clock = load_plane(words, SKL_PLANE_CLOCK);
        wide whole = wide_times(look->unit_seconds, wide_from_bits(bits_right(clock, 16)));
        g->lifetime = wide_min(whole, wide_of(listing->batch.longest_life));
        g->own_age = drawn_age(listing, words);
        g->id = load_plane(words, SKL_PLANE_ID);
        g->id_hash = bits_hash(g->id);
        g->start_size = wide_random_in(look->start_size, g->id_hash, SKL_RANDOM_SIZE);
        g->is_child = bits_have(load_plane(words, SKL_PLANE_TAG), SKL_TAG_CHILD);
        g->velocity = load_planes(words, SKL_PLANE_VELOCITY);
        g->place = g->start = drawn_place(listing, words);

        wide planes[4];
        if (is_local(listing)) {
            gather_quads(g->emitters, offsetof(skl_drawn_emitter, turn), planes);
            g->turn_axis = (wide3){planes[0], planes[1], planes[2]};
            g->turn_cosine = planes[3];
            turn_with_emitters(g, &g->start);
        }
        gather_quads(g->emitters, offsetof(skl_drawn_emitter, anchor), planes);
        g->start = wide3_add(g->start, (wide3){planes[0], planes[1], planes[2]});
        g->scale = planes[3];
        gather_quads(g->emitters, offsetof(skl_drawn_emitter, color), planes);
        for (uint32_t i = 0; i < 4; i++) {
            wide color = wide_select(g->is_child, wide_of(own_color[i]), planes[i]);
            g->start_color[i] = wide_times(i < 3 ? listing->batch.intensity : 1, color);
        }
        gather_quads(g->emitters, offsetof(skl_drawn_emitter, flags), planes);
        wide_bits there = bits_greater(bits_of(listing->count - g->first), bits_load(lane_numbers));
        there = bits_and(there, bits_greater(life_left(clock), bits_of(0)));
        there = bits_without(there, wide_greater(wide_of(0), g->own_age));
        g->flags = bits_and(there, wide_as_bits(planes[0]));
        g->stands_for = wide_inverse(wide_at_least(SKL_THINNEST, planes[1]));
    }
}

/* A half float for a size, and the square roots of a tint in 5, 6 and 5 bits. */
static void read_own_looks(const skl_listing *listing, group *groups, group *end) {
    static const uint32_t channels[] = {0xF800U, 0x07E0U, 0x001FU};
    for (group *g = groups; g < end; g++) {
        wide_bits look = bits_load(listing->pool.looks + g->first);
        wide_bits half = bits_right(look, 16);
        wide size = wide_times(0x1p112F, bits_as_wide(bits_left(half, 13)));
        g->start_size = wide_select(bits_greater(half, bits_of(0)), size, g->start_size);
        for (uint32_t i = 0; i < 3; i++) {
            wide root = wide_from_bits(bits_and(look, bits_of(channels[i])));
            root = wide_select(bits_have(look, 0xFFFFU), wide_times(1 / (float)channels[i], root),
                               wide_of(1));
            g->start_color[i] = wide_mul(g->start_color[i], wide_mul(root, root));
        }
    }
}

/* A layer's clock stands at half while a particle is fully there, and runs as it comes or goes. */
static void fade_layers(const skl_listing *listing, group *groups, group *end) {
    const skl_appearance *look = listing->pool.appearance;
    float per_top =
        1 / skl_max(SKL_LAYER_TOP * (look->layer_height.y - look->layer_height.x), 1.0e-6F);
    for (group *g = groups; g < end; g++) {
        wide_bits clock = load_plane(skl_listed_words(listing, g->first), SKL_PLANE_CLOCK);
        wide left =
            wide_div(wide_from_bits(life_left(clock)), wide_from_bits(bits_right(clock, 16)));
        wide out = wide_div(wide_hypot(g->place.x, g->place.z), g->scale);
        wide rim = wide_line(1 / SKL_LAYER_RIM, -1 / (SKL_LAYER_RIM * look->layer_radius), out);
        wide top =
            wide_line(look->layer_height.y * per_top, -per_top, wide_div(g->place.y, g->scale));
        wide present = wide_positive(wide_rest(wide_abs(wide_line(-1, 2, left))));
        wide share = wide_mul(wide_mul(wide_saturate(rim), wide_saturate(top)), present);
        g->start_color[3] = wide_mul(g->start_color[3], share);
    }
}

/* Starts the point at the particle itself. */
static void stand_at_start(const skl_listing *listing, group *groups, group *end) {
    (void)listing;
    for (group *g = groups; g < end; g++) {
        g->position = g->start;
        g->age = g->own_age;
        g->size = g->start_size;
        g->seed = g->id_hash;
        g->shown = bits_have(g->flags, SKL_DRAWN_PARTICLES);
    }
}

SKL_WIDE wide share_of_ramp(const skl_ramp *ramp, wide life) {
    return wide_saturate(wide_times(ramp->slope, wide_plus(ramp->start, life)));
}

/* Turns the point's age and start size into its size and colour. */
static void find_appearance(const skl_listing *listing, group *groups, group *end) {
    const skl_appearance *look = listing->pool.appearance;
    const skl_sight *sight = &listing->lists->sight;
    const skirl_color first = look->color_count ? look->colors[0] : (skirl_color){1, 1, 1, 1};
    for (group *g = groups; g < end; g++) {
        wide life = wide_saturate(wide_div(g->age, g->lifetime));
        wide size = wide_of(look->size_count ? look->sizes[0] : 1);
        for (uint32_t key = 1; key < look->size_count; key++) {
            wide share = share_of_ramp(&listing->size_ramps[key], life);
            share = look->smooth_size ? wide_ease(share) : share;
            size = wide_add(size, wide_times(listing->size_ramps[key].rise[0], share));
        }
        wide3 color = wide3_of((skirl_vec3){first.r, first.g, first.b});
        wide alpha = wide_of(first.a);
        for (uint32_t key = 1; key < look->color_count; key++) {
            const float *rise = listing->color_ramps[key].rise;
            wide share = share_of_ramp(&listing->color_ramps[key], life);
            color =
                wide3_add_scaled(color, wide3_of((skirl_vec3){rise[0], rise[1], rise[2]}), share);
            alpha = wide_add(alpha, wide_times(rise[3], share));
        }
        g->life = life;
        g->color[0] = wide_mul(g->start_color[0], wide_positive(color.x));
        g->color[1] = wide_mul(g->start_color[1], wide_positive(color.y));
        g->color[2] = wide_mul(g->start_color[2], wide_positive(color.z));
        g->color[3] = wide_mul(g->start_color[3], alpha);
        size = wide_add(wide_mul(g->size, size), wide_times(look->growth, g->age));
        g->size = wide_mul(g->scale, wide_min(size, wide_of(look->max_size)));
        g->depth = wide_plus(sight->depth.offset, wide3_along(g->position, sight->depth.normal));
        g->pixel_metres =
            wide_times(sight->pixel_metres, sight->is_perspective ? g->depth : wide_of(1));
    }
}

/* Whole turns about the view direction. */
SKL_WIDE wide drawn_turns(const skl_listing *listing, const group *g) {
    const skl_appearance *look = listing->pool.appearance;
    wide start = wide_random_in(look->start_rotation, g->id_hash, SKL_RANDOM_ROTATION);
    wide spin = wide_random_in(look->angular_velocity, g->id_hash, SKL_RANDOM_SPIN);
    wide turns = wide_times((float)(0.5 / SKL_PI), wide_add(start, wide_mul(spin, g->age)));
    return wide_clamp(turns, -1.0e6F, 1.0e6F);
}

#endif
