#include "coupling/fixture.h"

#include <stdlib.h>

bool runs_long(void **state) {
    return test_is_long() && test_backend(state) == SKIRL_BACKEND_CPU;
}

skirl_fluid add_pool(skirl_world *world, skirl_vec3 size, uint32_t count) {
    skirl_fluid_desc desc = water_box(size, count);
    desc.boundary_min = (skirl_vec3){0, 0, 0};
    desc.boundary_max = (skirl_vec3){size.x, size.y + 1, size.z};
    return add_fluid(world, &desc);
}

skirl_body add_rigid(skirl_world *world, skirl_primitive shape, skirl_vec3 position,
                     skirl_vec3 size, float density) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = shape;
    desc.position = position;
    desc.scale = size;
    desc.density = density;
    skirl_body body = {0};
    assert_ok(world, skirl_rigid_create(world, &desc, &body));
    return body;
}

skirl_body add_soft_box(skirl_world *world, skirl_vec3 position, skirl_vec3 size, float density) {
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.shape = SKIRL_PRIMITIVE_BOX;
    desc.resolution = 6;
    desc.position = position;
    desc.scale = size;
    desc.mass = density * size.x * size.y * size.z;
    desc.stiffness = 0.9F;
    desc.volume_conservation = 1;
    skirl_body body = {0};
    assert_ok(world, skirl_soft_create(world, &desc, &body));
    return body;
}

skirl_body add_rope(skirl_world *world, skirl_vec3 start, float density) {
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.start = start;
    desc.end = (skirl_vec3){start.x + 1, start.y, start.z};
    desc.segments = 10;
    desc.density = density;
    desc.wind_response = 0;
    desc.meets_bodies = false;
    skirl_body body = {0};
    assert_ok(world, skirl_rope_create(world, &desc, &body));
    return body;
}

skirl_cloth_desc sheet_desc(skirl_vec3 position, float side, uint32_t resolution) {
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = resolution;
    desc.position = position;
    desc.scale = (skirl_vec3){side, 1, side};
    desc.mass = 2 * side * side;
    desc.meets_bodies = false;
    return desc;
}

skirl_body add_cloth(skirl_world *world, const skirl_cloth_desc *desc) {
    skirl_body body = {0};
    assert_ok(world, skirl_cloth_create(world, desc, &body));
    return body;
}

/* From a square grid, each of whose rings becomes a circle. */
skirl_body add_bowl(skirl_world *world, skirl_vec3 centre, float radius, float absorbency) {
    const uint32_t rings = 5;
    const uint32_t side = 2 * rings + 1;
    skirl_vec3 *positions = calloc((size_t)side * side, sizeof *positions);
    uint32_t *indices = calloc((size_t)side * side, 6 * sizeof *indices);
    skirl_pin *pins = calloc(side, 4 * sizeof *pins);
    skirl_mesh mesh = {.positions = positions, .vertex_count = side * side, .indices = indices};
    skirl_cloth_desc desc = skirl_cloth_defaults();
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side;
        uint32_t row = i / side;
        double x = (double)column - rings;
        double z = (double)row - rings;
        double ring = fmax(fabs(x), fabs(z));
        double out = radius * sin(PI / 2 * ring / rings) / fmax(hypot(x, z), 1);
        positions[i] = (skirl_vec3){(float)(x * out), (float)(-radius * cos(PI / 2 * ring / rings)),
                                    (float)(z * out)};
        if (ring == rings) {
            pins[desc.pin_count++].vertex = i;
        }
        if (column + 1 < side && row + 1 < side) {
            bool leans = (x < 0) == (z < 0);
            const uint32_t corners[] = {
                i,           i + side, leans ? i + side + 1 : i + 1, i + 1, leans ? i : i + side,
                i + side + 1};
            for (uint32_t k = 0; k < 6; k++) {
                indices[3 * mesh.triangle_count + k] = corners[k];
            }
            mesh.triangle_count += 2;
        }
    }
    desc.mesh = &mesh;
    desc.position = centre;
    desc.pins = pins;
    desc.absorbency = absorbency;
    skirl_body body = add_cloth(world, &desc);
    free(positions);
    free(indices);
    free(pins);
    return body;
}

static void weigh(const skirl_particle *particle, void *user) {
    body_figures *sums = user;
    const double velocity[] = {particle->velocity.x, particle->velocity.y, particle->velocity.z};
    sums->mass += particle->mass;
    sums->wetness += (double)particle->mass * particle->wetness;
    for (int axis = 0; axis < 3; axis++) {
        sums->centre[axis] += particle->mass * particle->position[axis];
        sums->momentum[axis] += particle->mass * velocity[axis];
    }
    sums->lowest = fmin(sums->lowest, particle->position[1]);
    sums->highest = fmax(sums->highest, particle->position[1]);
    sums->fastest = fmax(sums->fastest, hypot(velocity[0], hypot(velocity[1], velocity[2])));
}

body_figures figures_of(skirl_world *world, skirl_body body) {
    body_figures found = {.lowest = INFINITY, .highest = -INFINITY};
    skirl_selection selection = {.body = body};
    assert_true(test_summary(world, selection).count > 0);
    assert_ok(world, skirl_capture_visit(world, selection, weigh, &found));
    found.wetness /= found.mass;
    for (int axis = 0; axis < 3; axis++) {
        found.centre[axis] /= found.mass;
    }
    return found;
}
