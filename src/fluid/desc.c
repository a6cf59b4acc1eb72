/* The defaults of a fluid, and the checks of its fields one by one. */
#include "fluid/state.h"

#define MOST_VISCOSITY 1.0e6
#define MOST_MODULUS 1.0e12
#define MOST_LIFETIME 600

void skirl_fluid_init(skirl_fluid_desc *desc, size_t size) {
    skirl_fluid_desc defaults = {.particle_count = 10000,
                                 .rotation = SKL_NO_ROTATION,
                                 .scale = {1, 1, 1},
                                 .viscosity = -1,
                                 .max_substeps = 128,
                                 .whitewater = 1,
                                 .turbulence = 0.5F};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_numbers(const skirl_fluid_desc *desc, skirl_error *error) {
    const struct {
        const char *field;
        double value, min, max;
        bool is_left_to_skirl;
    } rows[] = {
        {"type", desc->type, SKIRL_FLUID_LIQUID, SKIRL_FLUID_GAS},
        {"particle_count", desc->particle_count, desc->max_particles ? 0 : 1,
         SKIRL_MAX_FLUID_PARTICLES},
        {"max_particles", desc->max_particles, desc->particle_count, SKIRL_MAX_FLUID_PARTICLES,
         desc->max_particles == 0},
        {"shape", desc->shape, SKIRL_PRIMITIVE_BOX, SKIRL_PRIMITIVE_ICOSAHEDRON},
        {"spacing", desc->spacing, 1.0e-6, SKL_MAX_MAGNITUDE, !desc->positions},
        {"boundary", desc->boundary, SKIRL_BOUNDARY_TANK, SKIRL_BOUNDARY_OPEN},
        {"viscosity", desc->viscosity, 0, MOST_VISCOSITY, desc->viscosity == -1},
        {"rest_density", desc->rest_density, 1.0e-3, 1.0e6, desc->rest_density == 0},
        {"bulk_modulus", desc->bulk_modulus, 1.0e-3, MOST_MODULUS, desc->bulk_modulus == 0},
        {"grid_resolution", desc->grid_resolution, 0, SKIRL_MAX_GRID_RESOLUTION},
        {"max_substeps", desc->max_substeps, 1, SKIRL_MAX_SUBSTEPS},
        {"whitewater", desc->whitewater, 0, 10},
        {"turbulence", desc->turbulence, 0, 10},
        {"lifetime", desc->lifetime, 0, MOST_LIFETIME},
    };
    for (size_t i = 0; i < SKL_COUNT(rows); i++) {
        if (!rows[i].is_left_to_skirl) {
            SKL_TRY(skl_check_range(error, rows[i].field, rows[i].value, rows[i].min, rows[i].max));
        }
    }
    return SKIRL_OK;
}

static skirl_result check_each(skirl_error *error, const char *field, const skirl_vec3 *values,
                               uint32_t count) {
    for (uint32_t i = 0; values && i < count; i++) {
        if (skl_check_vec3(NULL, field, values[i]) != SKIRL_OK) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "%s[%u] is (%g, %g, %g); each part must be within ±%g", field, i,
                            values[i].x, values[i].y, values[i].z, SKL_MAX_MAGNITUDE);
        }
    }
    return SKIRL_OK;
}

static skirl_result check_boundary(const skirl_fluid_desc *desc, skirl_error *error) {
    SKL_TRY(skl_check_vec3(error, "boundary_min", desc->boundary_min));
    SKL_TRY(skl_check_vec3(error, "boundary_max", desc->boundary_max));
    const float low[] = {desc->boundary_min.x, desc->boundary_min.y, desc->boundary_min.z};
    const float high[] = {desc->boundary_max.x, desc->boundary_max.y, desc->boundary_max.z};
    for (int axis = 0; axis < 3 && skl_fluid_has_boundary(desc); axis++) {
        if (high[axis] <= low[axis]) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "boundary_max has %c = %g; it must be above boundary_min's, %g",
                            "xyz"[axis], high[axis], low[axis]);
        }
    }
    return SKIRL_OK;
}

bool skl_fluid_has_boundary(const skirl_fluid_desc *desc) {
    return skl_length(desc->boundary_min) > 0 || skl_length(desc->boundary_max) > 0;
}

skirl_result skl_check_fluid_desc(const skirl_fluid_desc *desc, skirl_error *error) {
    SKL_TRY(check_numbers(desc, error));
    SKL_TRY(skl_check_vec3(error, "scale", desc->scale));
    SKL_TRY(skl_check_vec3(error, "velocity", desc->velocity));
    SKL_TRY(check_boundary(desc, error));
    if (desc->positions && desc->particle_count == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "particle_count is 0; with positions it must be at least 1");
    }
    if (desc->velocities && !desc->positions) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "velocities are given, but no positions");
    }
    if (!desc->positions && desc->shape == SKIRL_PRIMITIVE_PLANE) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "shape is a plane, which holds no fluid; use a box");
    }
    if (!desc->positions && (desc->scale.x == 0 || desc->scale.y == 0 || desc->scale.z == 0)) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "scale is (%g, %g, %g), which holds no fluid; no side may be 0",
                        desc->scale.x, desc->scale.y, desc->scale.z);
    }
    SKL_TRY(check_each(error, "positions", desc->positions, desc->particle_count));
    return check_each(error, "velocities", desc->velocities, desc->particle_count);
}
