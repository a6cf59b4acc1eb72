/* Queries on the collider table. sweep.wgsl is the twin of skl_sweep.
 *
 * A ball advances along its path by steps that cannot cross the surface (conservative advancement),
 * in the solid's own frame. That is Newton's method from outside: one step for a flat face. */
#include "fields/colliders.h"

#include "fields/solids.h"

#include <float.h>

typedef struct ball {
    skirl_vec3 origin, from, to;
    float radius;
} ball;

/* A ball's way through a tick, in a solid's frame. */
typedef struct passage {
    skl_form form;
    skirl_vec3 start, path;
    float radius; /* With the skin. */
    float skin;
} passage;

static float largest_part(skirl_vec3 v) {
    return skl_max(skl_max(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
}

/* The passage as if the solid had stood all through the tick where it ends. */
static passage passage_by(const skl_vec4 *solid, const ball *moving) {
    skirl_quat inward = skl_quat_inverse(skl_row_rotation(solid[SKL_SOLID_ROTATION]));
    skirl_vec3 offset = skl_from_centre(solid, moving->origin, moving->from);
    float skin =
        SKL_SKIN + SKL_SKIN_PER_METRE * (largest_part(offset) + largest_part(moving->from));
    return (passage){.form = skl_solid_form(solid),
                     .start = skl_rotate(inward, offset),
                     .path = skl_rotate(inward, skl_sub(moving->to, moving->from)),
                     .radius = moving->radius + skin,
                     .skin = skin};
}

static void add_solid_motion(passage *way, const skl_vec4 *solid, const ball *moving) {
    skirl_quat inward = skl_quat_inverse(skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]));
    skirl_vec3 offset = skl_from_centre(solid, moving->origin, moving->from);
    skirl_vec3 start = skl_rotate(inward, skl_add(offset, skl_row_vector(solid[SKL_SOLID_TRAVEL])));
    way->path = skl_add(way->path, skl_sub(way->start, start));
    way->start = start;
}

static bool starts_inside(const passage *way) {
    return skl_surface_near(&way->form, way->start, 0, way->path).gap < -way->skin;
}

static bool first_touch(const passage *way, float *share, skl_surface *surface) {
    float slack = way->skin * SKL_SKIN_SLACK;
    *share = 0;
    for (uint32_t step = 1;; step++) {
        skirl_vec3 centre = skl_add_scaled(way->start, way->path, *share);
        *surface = skl_surface_near(&way->form, centre, way->radius, way->path);
        float closing = -skl_dot(surface->normal, way->path);
        float left = 1 - *share;
        bool sinks = closing > 0 && surface->gap - closing * left < -slack;
        if (step == SKL_SWEEP_STEPS || (sinks && surface->gap <= slack)) {
            return sinks;
        }
        float gap = skl_max(surface->gap, slack);
        float pace = 0.5F * (closing + sqrtf(closing * closing + 4 * surface->bend * gap));
        if (gap >= pace * left) {
            return false;
        }
        *share += gap / pace;
    }
}

/* Replaces `contact` if the ball meets this solid sooner. */
static bool meet_solid(const skl_vec4 *solid, const ball *moving, skl_contact *contact) {
    skl_vec4 travel = solid[SKL_SOLID_TRAVEL];
    passage way = passage_by(solid, moving);
    if (travel.w > 0) {
        add_solid_motion(&way, solid, moving);
    }
    float share = 0;
    skl_surface surface;
    if (!first_touch(&way, &share, &surface) || share >= contact->share) {
        return false;
    }
    bool sunk = surface.gap < -way.skin * SKL_SKIN_SLACK;
    if (sunk && starts_inside(&way)) {
        return false;
    }
    skirl_quat rotation = skl_row_rotation(solid[SKL_SOLID_ROTATION]);
    *contact = (skl_contact){.share = share,
                             .position = skl_mix3(moving->from, moving->to, share),
                             .normal = skl_rotate(rotation, surface.normal)};
    if (travel.w > 0) {
        skirl_vec3 local = skl_add_scaled(way.start, way.path, share);
        skirl_vec3 now = skl_rotate(rotation, local);
        skirl_vec3 before = skl_rotate(skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]), local);
        contact->position =
            skl_sub(now, skl_from_centre(solid, moving->origin, (skirl_vec3){0, 0, 0}));
        contact->surface_velocity =
            skl_scale(skl_add(skl_sub(now, before), skl_row_vector(travel)), travel.w);
    }
    if (sunk) {
        float depth = skl_min(-surface.gap, way.radius + way.skin);
        contact->position = skl_add_scaled(contact->position, contact->normal, depth);
    }
    return true;
}

/* The solid that the ball meets first, apart from `ignored`; or NULL. */
static const skl_vec4 *first_solid(const skl_vec4 *rows, const ball *moving,
                                   const skl_vec4 *ignored, skl_contact *contact) {
    skirl_vec3 from = skl_add(moving->origin, moving->from);
    skirl_vec3 to = skl_add(moving->origin, moving->to);
    float reach = moving->radius + 2 * SKL_SKIN_PER_METRE * largest_part(moving->from);
    skirl_vec3 min = {skl_min(from.x, to.x) - reach, skl_min(from.y, to.y) - reach,
                      skl_min(from.z, to.z) - reach};
    skirl_vec3 max = {skl_max(from.x, to.x) + reach, skl_max(from.y, to.y) + reach,
                      skl_max(from.z, to.z) + reach};

    const skl_vec4 *first = NULL;
    skl_contact soonest = {.share = FLT_MAX};
    uint32_t node = SKL_FIRST_NODE_ROW;
    uint32_t end = skl_nodes_end(rows);
    for (const skl_vec4 *leaf = skl_next_leaf(rows, &node, end, min, max); leaf;
         leaf = skl_next_leaf(rows, &node, end, min, max)) {
        const skl_vec4 *solid = skl_leaf_solid(rows, leaf);
        if (solid != ignored && meet_solid(solid, moving, &soonest)) {
            first = solid;
            *contact = soonest;
        }
    }
    return first;
}

bool skl_sweep(const skl_collider_table *table, skirl_vec3 origin, skirl_vec3 from, skirl_vec3 to,
               float radius, skl_contact *contact) {
    ball moving = {origin, from, to, radius};
    const skl_vec4 *first = first_solid(table->rows, &moving, NULL, contact);
    if (first && table->rows[0].y > 0) {
        /* A ball that has stopped on one solid can still be run into by another. */
        moving.to = contact->position;
        first_solid(table->rows, &moving, first, contact);
    }
    return first != NULL;
}

bool skl_colliders_under(const skl_collider_table *table, skirl_vec3 point) {
    skirl_vec3 min = {point.x, -FLT_MAX, point.z};
    uint32_t node = SKL_FIRST_NODE_ROW;
    uint32_t end = skl_nodes_end(table->rows);
    for (const skl_vec4 *leaf = skl_next_leaf(table->rows, &node, end, min, point); leaf;
         leaf = skl_next_leaf(table->rows, &node, end, min, point)) {
        skirl_vec3 top = {point.x, skl_min(point.y + SKL_SKIN, leaf[1].y), point.z};
        ball dropped = {.origin = top, .to = {0, leaf[0].y - top.y, 0}};
        passage way = passage_by(skl_leaf_solid(table->rows, leaf), &dropped);
        float share = 0;
        skl_surface surface;
        if (starts_inside(&way) || first_touch(&way, &share, &surface)) {
            return true;
        }
    }
    return false;
}
