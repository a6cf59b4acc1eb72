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
    bool is_late; /* The solids have already moved. */
} ball;

/* A ball's way through a tick, in a solid's frame. */
typedef struct passage {
    const skl_vec4 *solid;
    skl_form form;
    skirl_vec3 start, path;
    float radius; /* With the skin. */
    float skin;
} passage;

static float largest_part(skirl_vec3 v) {
    return skl_peak(skl_magnitudes(v));
}

/* The passage as if the solid had stood all through the tick where it ends. */
static passage passage_by(const skl_vec4 *solid, const ball *moving) {
    skirl_quat inward = skl_quat_inverse(skl_row_rotation(solid[SKL_SOLID_ROTATION]));
    skirl_vec3 offset = skl_from_centre(solid, moving->origin, moving->from);
    float skin =
        SKL_SKIN + SKL_SKIN_PER_METRE * (largest_part(offset) + largest_part(moving->from));
    if (skl_is_sampled(solid)) {
        skin += SKL_SKIN_PER_METRE * skl_peak(skl_solid_form(solid).half_size);
    }
    return (passage){.solid = solid,
                     .form = skl_solid_form(solid),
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
    return skl_solid_surface(way->solid, way->start).gap < -way->skin;
}

static bool advance(const passage *way, float *share, skl_surface *surface) {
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

/* The shares of the path between which it is near the box of a grid. */
static skl_vec2 span_in_box(const passage *way, const skl_vec4 *grid) {
    skirl_vec3 from = skl_sub(way->start, skl_row_vector(grid[SKL_GRID_CENTRE]));
    skl_vec4 half = grid[SKL_GRID_HALF_SIZE];
    const skirl_vec3 slabs[] = {{from.x, way->path.x, half.x},
                                {from.y, way->path.y, half.y},
                                {from.z, way->path.z, half.z}};
    skl_vec2 span = {0, 1};
    for (size_t axis = 0; axis < 3; axis++) {
        float pace = skl_max(fabsf(slabs[axis].y), SKL_SWEEP_TINY);
        float to_middle = slabs[axis].y < 0 ? slabs[axis].x : -slabs[axis].x;
        float reach = slabs[axis].z + way->radius + way->skin;
        span = (skl_vec2){skl_max(span.x, (to_middle - reach) / pace),
                          skl_min(span.y, (to_middle + reach) / pace)};
    }
    return span;
}

/* A baked solid may bend towards the path, so no plane bounds it. The ball goes by Newton's steps
 * as before, but no further than it is sure to be clear, or than a stride. A step that ends in the
 * solid is taken again at half the length. */
static bool march(const passage *way, float *share, skl_surface *surface) {
    const skl_vec4 *grid = skl_solid_grid(way->solid);
    skl_vec2 span = span_in_box(way, grid);
    float length = skl_max(skl_length(way->path), SKL_SWEEP_TINY);
    float cells = skl_length(skl_mul(way->path, skl_row_vector(grid[SKL_GRID_PER_METRE])));
    float stride = SKL_MARCH_STRIDE * skl_max(1 / skl_max(cells, 1), way->radius / length);
    float slack = way->skin * SKL_SKIN_SLACK;
    float deepest = -FLT_MAX;
    uint32_t retreats = 0;
    float step = 0;
    *share = span.x;
    for (uint32_t count = 0; count < SKL_MARCH_STEPS && span.x <= span.y; count++) {
        float tried = skl_min(*share + step, span.y);
        skl_surface found = skl_sampled_surface(
            way->solid, skl_add_scaled(way->start, way->path, tried), way->radius);
        if (found.gap < deepest) {
            if (++retreats == SKL_SWEEP_STEPS) {
                return true;
            }
            step = (tried - *share) / 2;
            continue;
        }
        deepest = count == 0 ? skl_min(found.gap, 0) - slack : deepest;
        *share = tried;
        *surface = found;
        float closing = -skl_dot(found.normal, way->path);
        float left = 1 - tried;
        if (closing > 0 && found.gap <= slack && found.gap - closing * left < -slack) {
            return true;
        }
        float sure = found.gap * grid[SKL_GRID_CENTRE].w / length;
        if (tried == span.y || sure > span.y - tried) {
            return false;
        }
        step = skl_max(sure, stride);
        step = closing * step > found.gap && found.gap > slack ? found.gap / closing : step;
    }
    return false;
}

static bool first_touch(const passage *way, float *share, skl_surface *surface) {
    return skl_is_sampled(way->solid) ? march(way, share, surface) : advance(way, share, surface);
}

/* Replaces `contact` if the ball meets this solid sooner. */
static bool meet_solid(const skl_vec4 *solid, const ball *moving, skl_contact *contact) {
    skl_vec4 travel = solid[SKL_SOLID_TRAVEL];
    passage way = passage_by(solid, moving);
    if (travel.w > 0 && !moving->is_late) {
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

bool skl_slide(const skl_collider_table *table, skirl_vec3 origin, skirl_vec3 from, skirl_vec3 to,
               float radius, skl_contact *contact) {
    return first_solid(table->rows, &(ball){origin, from, to, radius, true}, NULL, contact) != NULL;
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
