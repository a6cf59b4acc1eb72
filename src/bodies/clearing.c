/* A plane has no inside to push a particle out of, so a body that was made across one would stay
 * caught on it. Such a body starts moved clear. */
#include "bodies/sowing.h"

#define TIE_SHARE 1.0e-3F /* Of a body's height: a centre so near a plane is on it. */

/* A body against a plane, along its normal. */
typedef struct crossing {
    skirl_vec3 normal; /* The one that points up, if either does. */
    float low, high;   /* Of the particles that are over or under it. */
    float centre;
} crossing;

static bool is_plane(const skl_vec4 *solid) {
    skl_form form = skl_solid_form(solid);
    return !skl_is_sampled(solid) && form.kind == SKL_FORM_BOX && form.half_size.y == 0;
}

static crossing measure(const skl_blueprint *blueprint, const skl_plot *plot, const skl_vec4 *plane,
                        skirl_vec3 shift, skirl_vec3 gravity) {
    skirl_quat rotation = skl_row_rotation(plane[SKL_SOLID_ROTATION]);
    skirl_vec3 half = skl_solid_form(plane).half_size;
    skirl_vec3 origin = skl_from_centre(plane, plot->centre, skl_add(plot->centre_error, shift));
    skirl_vec3 normal = skl_rotate(rotation, (skirl_vec3){0, 1, 0});
    crossing found = {skl_scale(normal, skl_dot(normal, gravity) > 0 ? -1 : 1), INFINITY,
                      -INFINITY};
    double moment = 0;
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        skirl_vec3 place = skl_add(origin, blueprint->at.places[i].offset);
        skirl_vec3 local = skl_rotate(skl_quat_inverse(rotation), place);
        float height = skl_dot(place, found.normal);
        moment += (double)height * blueprint->at.rests[i].mass;
        if (fabsf(local.x) <= half.x && fabsf(local.z) <= half.z) {
            found.low = skl_min(found.low, height);
            found.high = skl_max(found.high, height);
        }
    }
    /* Grains are sown at random, so theirs is their shape's. */
    found.centre = blueprint->body.kind == SKL_GRAINS ? skl_dot(origin, found.normal)
                                                      : (float)(moment / blueprint->body.mass);
    return found;
}

/* How far it is from clear, along the normal. 0 if it is. */
static float way_out(const crossing *across, float skin) {
    if (across->low >= 0 || across->high <= 0) {
        return 0;
    }
    bool rises = across->centre >= -TIE_SHARE * (across->high - across->low);
    return rises ? skin - across->low : -skin - across->high;
}

static const skl_vec4 *next_plane(const skl_plot *plot, uint32_t *row) {
    const skl_vec4 *rows = plot->colliders->rows;
    const skirl_vec3 far = {INFINITY, INFINITY, INFINITY};
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(rows, row, skl_nodes_end(rows), skl_scale(far, -1), far))) {
        if (is_plane(skl_leaf_solid(rows, leaf))) {
            return skl_leaf_solid(rows, leaf);
        }
    }
    return NULL;
}

/* Between two walls that it overlaps, clearing one would only put more of it beyond the other. */
static bool is_in_the_way(const skl_blueprint *blueprint, const skl_plot *plot, skirl_vec3 shift,
                          skirl_vec3 step, skirl_vec3 gravity) {
    float skin = blueprint->body.skin;
    uint32_t row = SKL_FIRST_NODE_ROW;
    const skl_vec4 *plane = NULL;
    while ((plane = next_plane(plot, &row))) {
        crossing before = measure(blueprint, plot, plane, shift, gravity);
        crossing after = measure(blueprint, plot, plane, skl_add(shift, step), gravity);
        if (fabsf(way_out(&after, skin)) > fabsf(way_out(&before, skin)) + skl_length(step) / 2) {
            return true;
        }
    }
    return false;
}

void skl_clear_of_planes(skl_blueprint *blueprint, const skl_collider_table *colliders,
                         skirl_vec3 gravity) {
    skl_plot plot = skl_plot_for(blueprint, colliders);
    skirl_vec3 shift = {0, 0, 0};
    uint32_t row = SKL_FIRST_NODE_ROW;
    const skl_vec4 *plane = NULL;
    while ((plane = next_plane(&plot, &row))) {
        crossing across = measure(blueprint, &plot, plane, shift, gravity);
        skirl_vec3 step = skl_scale(across.normal, way_out(&across, blueprint->body.skin));
        if (skl_length(step) > 0 && !is_in_the_way(blueprint, &plot, shift, step, gravity)) {
            shift = skl_add(shift, step);
        }
    }
    blueprint->pose.position = skl_point_add(blueprint->pose.position, shift);
}
