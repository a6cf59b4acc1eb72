/* Boxes, and an estimate of where an effect's particles will be. */
#include "scene/reader.h"

#include "base/maths.h"
#include "fluid/state.h"

#include <float.h>

#define LONGEST_WATCHED 4.0F /* Seconds of a particle's flight. */
#define FLIGHT_SAMPLES 4
#define MAX_FLOORS 1000U /* Colliders that are looked at for one fall. */

skl_box skl_empty_box(void) {
    return (skl_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

bool skl_box_is_empty(skl_box box) {
    return box.min.x > box.max.x;
}

skl_box skl_box_round(skirl_vec3 centre, skirl_vec3 half) {
    return (skl_box){skl_sub(centre, half), skl_add(centre, half)};
}

skirl_vec3 skl_box_corner(skl_box box, int corner) {
    return (skirl_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

skl_box skl_box_placed(skl_box box, float scale, skirl_quat rotation, skirl_vec3 position) {
    skl_box placed = skl_empty_box();
    for (int corner = 0; corner < 8 && !skl_box_is_empty(box); corner++) {
        skirl_vec3 point =
            skl_add_scaled(position, skl_rotate(rotation, skl_box_corner(box, corner)), scale);
        placed = skl_box_union(placed, (skl_box){point, point});
    }
    return placed;
}

bool skl_boxes_are_apart(skl_box a, skl_box b) {
    return a.min.x > b.max.x || a.min.y > b.max.y || a.min.z > b.max.z || b.min.x > a.max.x ||
           b.min.y > a.max.y || b.min.z > a.max.z;
}

skl_box skl_object_own_box(const skirl_scene_object *shown) {
    if (shown->mesh) {
        skl_box box = ((const skl_scene_mesh *)shown->mesh)->box;
        return (skl_box){skl_mul(box.min, shown->scale), skl_mul(box.max, shown->scale)};
    }
    skirl_vec3 half = skl_scale(shown->scale, 0.5F);
    half.y = shown->shape == SKIRL_PRIMITIVE_PLANE ? 0 : half.y;
    return skl_box_round((skirl_vec3){0}, half);
}

skl_box skl_object_box(const skirl_scene_object *shown) {
    return skl_box_placed(skl_object_own_box(shown), 1, shown->rotation, shown->position);
}

/* What a mesh encloses, as seen from the middle of its box. */
static float mesh_volume(const skl_scene_mesh *given) {
    const skirl_mesh *mesh = &given->mesh;
    skirl_vec3 middle = skl_mix3(given->box.min, given->box.max, 0.5F);
    double volume = 0;
    for (size_t i = 0; i < (size_t)3 * mesh->triangle_count; i += 3) {
        skirl_vec3 a = skl_sub(mesh->positions[mesh->indices[i]], middle);
        skirl_vec3 b = skl_sub(mesh->positions[mesh->indices[i + 1]], middle);
        skirl_vec3 c = skl_sub(mesh->positions[mesh->indices[i + 2]], middle);
        volume += skl_dot(a, skl_cross(b, c)) / 6.0;
    }
    return (float)fabs(volume);
}

float skl_object_volume(const skirl_scene_object *shown) {
    skirl_vec3 size = shown->scale;
    skl_form form = skl_form_of(shown->shape, size);
    return shown->mesh ? mesh_volume((const skl_scene_mesh *)shown->mesh) * size.x * size.y * size.z
                       : skl_form_volume(&form);
}

float skl_fall_to_collider(const skirl_scene *scene, skl_box start) {
    skl_box below = start;
    below.min.y = -INFINITY;
    float fall = INFINITY;
    for (uint32_t i = 0; i < scene->solids.count && i < MAX_FLOORS; i++) {
        const skl_solid *solid = scene->solids.items[i];
        skirl_scene_object object = skl_object_in_world(solid->object);
        skl_box box = skl_object_box(&object);
        bool is_under = !skl_boxes_are_apart(below, box) && box.max.y <= start.max.y;
        fall = is_under ? skl_min(fall, start.min.y - box.max.y) : fall;
    }
    return isinf(fall) ? 0 : skl_max(fall, 0);
}

static skirl_vec3 all_axes(float value) {
    return (skirl_vec3){value, value, value};
}

static skirl_vec3 half_shape(const skirl_shape *shape, skirl_vec3 direction) {
    if (shape->type == SKIRL_SHAPE_BOX) {
        return skl_scale(shape->size, 0.5F);
    }
    if (shape->type == SKIRL_SHAPE_CIRCLE || shape->type == SKIRL_SHAPE_CONE) {
        skirl_vec3 axis = skl_normalize(direction, (skirl_vec3){0, 1, 0});
        skirl_vec3 half = {hypotf(axis.y, axis.z), hypotf(axis.x, axis.z), hypotf(axis.x, axis.y)};
        return skl_scale(half, shape->radius);
    }
    return all_axes(shape->type == SKIRL_SHAPE_POINT ? 0 : shape->radius);
}

/* The centre and radius of a ball that holds every direction of launch. */
static float launch_ball(const skirl_particles_desc *desc, skirl_vec3 *centre) {
    const skirl_velocity *velocity = &desc->velocity;
    float cone = desc->shape.type == SKIRL_SHAPE_CONE ? desc->shape.angle : 0;
    bool is_wide = velocity->radial || velocity->rise.max != 0;
    double angle = fmin(is_wide ? SKL_PI : fmaxf(velocity->spread, cone), SKL_PI / 2);
    skirl_vec3 direction = skl_normalize(velocity->direction, (skirl_vec3){0, 1, 0});
    *centre = skl_scale(direction, (float)skl_cos(angle));
    return (float)skl_sin(angle);
}

/* Flight under steady forces and drag, without noise. What collides is not followed down. */
skl_box skl_particles_reach(const skirl_particles_desc *desc, skirl_vec3 gravity) {
    if (desc->ambient.enabled) {
        const skirl_ambient *layer = &desc->ambient;
        return (skl_box){{-layer->radius, layer->height.min, -layer->radius},
                         {layer->radius, layer->height.max, layer->radius}};
    }
    skirl_vec3 heading = {0};
    float fan = launch_ball(desc, &heading);
    skirl_vec3 push =
        skl_add_scaled(desc->force.acceleration, gravity, desc->force.gravity_modifier);
    float speed = (desc->velocity.speed.min + desc->velocity.speed.max) / 2;
    float life = skl_min((desc->lifetime.min + desc->lifetime.max) / 2, LONGEST_WATCHED);
    if (push.y < 0 && heading.y * speed > 0) {
        /* A fountain is watched until it is back where it rose from, and for one bounce. */
        float arcs = desc->collision.enabled ? 2 : 1;
        life = skl_min(life, arcs * 2 * speed / -push.y);
    }
    double drag = fmax(desc->force.drag, 1.0e-3);
    skirl_vec3 half = skl_add(half_shape(&desc->shape, desc->velocity.direction),
                              all_axes(desc->start_size.max / 2));
    skl_box start = skl_box_round(desc->shape.offset, half);
    skl_box reach = start;
    for (int i = 1; i <= FLIGHT_SAMPLES; i++) {
        double time = (double)life * i / FLIGHT_SAMPLES;
        double coasting = (1 - skl_exp(-drag * time)) / drag;
        skirl_vec3 centre = skl_add_scaled(desc->shape.offset, heading, speed * (float)coasting);
        centre = skl_add_scaled(centre, push, (float)((time - coasting) / drag));
        skirl_vec3 widening = all_axes(fan * fabsf(speed) * (float)coasting);
        reach = skl_box_union(reach, skl_box_round(centre, skl_add(half, widening)));
    }
    reach.min.y = desc->collision.enabled ? start.min.y : reach.min.y;
    return reach;
}
