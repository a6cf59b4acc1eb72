#include "fields/baking.h"

#include <stdlib.h>
#include <string.h>

#define ARC_POINTS 49
#define MOST_SIDES 64

const skirl_mesh *lathe_mesh(const skl_vec2 *profile, uint32_t count, uint32_t sides) {
    static skirl_vec3 positions[ARC_POINTS * (MOST_SIDES + 1)];
    static uint32_t indices[6 * ARC_POINTS * MOST_SIDES];
    static skirl_mesh mesh;
    assert_true(count <= ARC_POINTS && sides <= MOST_SIDES);
    mesh = (skirl_mesh){.positions = positions, .indices = indices};
    for (uint32_t side = 0; side <= sides; side++) {
        double angle = 2 * SKL_PI * (side % sides + 0.5) / sides;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t at = mesh.vertex_count++;
            positions[at] = (skirl_vec3){profile[i].x * (float)cos(angle), profile[i].y,
                                         profile[i].x * (float)sin(angle)};
            const uint32_t quad[] = {at, at + 1, at + count, at + 1, at + count + 1, at + count};
            if (side < sides && i + 1 < count) {
                memcpy(indices + 3 * mesh.triangle_count, quad, sizeof quad);
                mesh.triangle_count += 2;
            }
        }
    }
    return &mesh;
}

const skirl_mesh *arc_mesh(float ring, float radius, float turns) {
    skl_vec2 profile[ARC_POINTS];
    for (uint32_t i = 0; i < ARC_POINTS; i++) {
        double angle = 2 * SKL_PI * turns * i / (ARC_POINTS - 1);
        profile[i] = (skl_vec2){ring + radius * (float)sin(angle), -radius * (float)cos(angle)};
    }
    return lathe_mesh(profile, ARC_POINTS, MOST_SIDES);
}

const skirl_mesh *cube_mesh(float half) {
    const float corner = sqrtf(2) * half;
    return lathe_mesh((skl_vec2[]){{0, -half}, {corner, -half}, {corner, half}, {0, half}}, 4, 4);
}

skirl_surface bake_mesh(skirl_world *world, const skirl_mesh *mesh, uint32_t resolution) {
    skirl_distance_field_desc desc = skirl_distance_field_defaults();
    desc.mesh = mesh;
    desc.resolution = resolution;
    skirl_surface surface = {0};
    assert_ok(world, skirl_distance_field_create(world, &desc, &surface));
    return surface;
}

skirl_surface bake_ground(skirl_world *world, float (*height)(float x, float z), uint32_t side) {
    skirl_height_field_desc desc = skirl_height_field_defaults();
    desc.columns = side;
    desc.rows = side + 2;
    float *heights = calloc((size_t)desc.columns * desc.rows, sizeof *heights);
    assert_non_null(heights);
    for (uint32_t row = 0; row < desc.rows; row++) {
        for (uint32_t column = 0; column < desc.columns; column++) {
            heights[column + row * desc.columns] =
                height((float)column / (float)(desc.columns - 1) - 0.5F,
                       (float)row / (float)(desc.rows - 1) - 0.5F);
        }
    }
    desc.heights = heights;
    skirl_surface surface = {0};
    assert_ok(world, skirl_height_field_create(world, &desc, &surface));
    free(heights);
    return surface;
}

skirl_collider place_surface(skirl_world *world, skirl_surface surface, skirl_vec3 position,
                             skirl_vec3 scale) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.surface = surface;
    desc.position = position;
    desc.scale = scale;
    desc.feels_forces = true;
    skirl_collider collider = {0};
    assert_ok(world, skirl_collider_create(world, &desc, &collider));
    return collider;
}

float hills(float x, float z) {
    return (float)(sin(4 * SKL_PI * x) * cos(4 * SKL_PI * z));
}
