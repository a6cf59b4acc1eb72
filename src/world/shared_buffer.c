/* The shared buffer's ranges, and filling an array with it. */
#include "world/world.h"

_Static_assert(sizeof(skirl_shared_particle) == 3 * sizeof(skl_vec4), "a particle is three vec4f");

static skl_export export_of(const skirl_world *world, skirl_shared_range range, uint32_t index,
                            skl_point origin) {
    const skl_space *space = &world->space;
    return (skl_export){.origin = skl_point_to_vec3(skl_point_out(space, origin)),
                        .rewind = world->ticks > 0 ? (1 - world->fraction) / world->tick_rate : 0,
                        .x = skl_vector_out(space, (skirl_vec3){1, 0, 0}),
                        .y = skl_vector_out(space, (skirl_vec3){0, 1, 0}),
                        .z = skl_vector_out(space, (skirl_vec3){0, 0, 1}),
                        .units_per_metre = space->units_per_metre,
                        .type_code = (float)range.type,
                        .phase = (float)index,
                        .first = range.first,
                        .count = range.count};
}

bool skl_shared_next_fluid(const skirl_world *world, skl_shared_object *object) {
    uint32_t index = object->next_index;
    skl_fluid_outline *fluid = skl_fluids_outline(world->fluids, index);
    if (!fluid) {
        return false;
    }
    skirl_shared_range range = {.type = SKIRL_SHARED_FLUID,
                                .first = object->range.first + object->range.count,
                                .count = fluid->capacity,
                                .fluid = fluid->handle};
    *object =
        (skl_shared_object){index + 1, range, export_of(world, range, index, fluid->corner), fluid};
    return true;
}

/* The last fluid before that index, or a zeroed object. */
static skl_shared_object fluid_before(const skirl_world *world, uint32_t index) {
    skl_shared_object object = {0};
    while (object.next_index < index && skl_shared_next_fluid(world, &object)) {
    }
    return object;
}

skl_export skl_shared_bodies(const skirl_world *world) {
    skl_shared_object last = fluid_before(world, UINT32_MAX);
    skirl_shared_range all = {.first = last.range.first + last.range.count,
                              .count = skl_bodies_shared_count(world->bodies)};
    return export_of(world, all, last.next_index, (skl_point){0, 0, 0});
}

bool skirl_shared_get_range(const skirl_world *world, uint32_t index, skirl_shared_range *range) {
    if (!world || !range) {
        return false;
    }
    skl_shared_object object = fluid_before(world, index);
    if (!skl_shared_next_fluid(world, &object)) {
        uint32_t first = object.range.first + object.range.count;
        if (!skl_bodies_get_range(world->bodies, index - object.next_index, &object.range)) {
            return false;
        }
        object.range.first += first;
    }
    skl_give_struct(range, range->size, &object.range, sizeof object.range);
    return true;
}

uint32_t skirl_shared_count(const skirl_world *world) {
    skl_export bodies = world ? skl_shared_bodies(world) : (skl_export){0};
    return bodies.first + bodies.count;
}

skirl_result skl_shared_check_room(skirl_world *world, const char *what, uint32_t capacity) {
    uint32_t count = skirl_shared_count(world);
    if (count > capacity) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "%s is %u, and the world's objects need %u places (skirl_shared_count)",
                        what, capacity, count);
    }
    return SKIRL_OK;
}

typedef struct captured_range {
    const skl_shared_object *object;
    skirl_shared_particle *places;
} captured_range;

/* It is in the host's space already. */
static void take_captured(const skirl_particle *particle, void *user) {
    const captured_range *range = user;
    skirl_shared_particle *place = &range->places[particle->id];
    const double *position = particle->position;
    place->position = skl_point_to_vec3((skl_point){position[0], position[1], position[2]});
    place->radius = particle->size / 2;
    place->velocity = particle->velocity;
    place->mass = range->object->fluid->particle_mass;
    place->density = particle->density;
    place->pressure = particle->pressure;
}

static skirl_result fill_from_capture(skirl_world *world, const skl_shared_object *object,
                                      skirl_shared_particle *particles) {
    captured_range range = {object, &particles[object->range.first]};
    for (uint32_t i = 0; i < object->range.count; i++) {
        range.places[i] = skl_export_vacancy(&object->to);
    }
    skirl_selection selection = {.fluid = object->range.fluid};
    return skirl_capture_visit(world, selection, take_captured, &range);
}

skirl_result skirl_shared_fill_array(skirl_world *world, skirl_shared_particle *particles,
                                     uint32_t capacity) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, particles));
    SKL_TRY(skl_shared_check_room(world, "capacity", capacity));
    bool is_on_gpu = world->backend == SKIRL_BACKEND_GPU;
    SKL_TRY(is_on_gpu ? skirl_capture_poll(world) : SKIRL_OK);
    skl_shared_object object = {0};
    while (skl_shared_next_fluid(world, &object)) {
        if (is_on_gpu) {
            SKL_TRY(fill_from_capture(world, &object, particles));
        } else {
            skl_fluid_export_array(object.fluid, &object.to, particles);
        }
    }
    skl_export bodies = skl_shared_bodies(world);
    skl_bodies_export_array(world->bodies, &bodies, particles + bodies.first);
    return SKIRL_OK;
}

struct WGPUBufferImpl *skirl_shared_buffer(const skirl_world *world) {
    return world ? world->shared.buffer : NULL;
}
