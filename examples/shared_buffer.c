/* Reading a fluid's particles through the shared buffer: here as an array, to follow the front of a
 * dam break. A shader reads the same layout from skirl_shared_buffer. */
#include <skirl/skirl.h>

#include <stdio.h>

#define PARTICLES 1000

static skirl_shared_particle particles[PARTICLES];

static void report(int tick, skirl_shared_range range) {
    float front = 0;
    float pressure = 0;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const skirl_shared_particle *particle = &particles[i];
        if (particle->radius > 0) { /* Else the place is not in use. */
            front = particle->position.x > front ? particle->position.x : front;
            pressure = particle->pressure > pressure ? particle->pressure : pressure;
        }
    }
    printf("tick %2d: the front is at %.2f m, and the highest pressure is %.0f Pa\n", tick, front,
           pressure);
}

static skirl_result run(skirl_world *world) {
    skirl_fluid_desc water = skirl_fluid_defaults();
    water.particle_count = PARTICLES;
    water.position = (skirl_vec3){0.5F, 0.5F, 0.5F};
    water.boundary_max = (skirl_vec3){4, 2, 1};
    skirl_result result = skirl_fluid_create(world, &water, NULL);

    skirl_shared_range range = {.size = sizeof range};
    skirl_shared_get_range(world, 0, &range);
    for (int tick = 0; result == SKIRL_OK && tick <= 40; tick += 10) {
        result = skirl_shared_fill_array(world, particles, PARTICLES);
        if (result == SKIRL_OK) {
            report(tick, range);
            result = skirl_world_step_ticks(world, 10, 1);
        }
    }
    return result;
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = NULL;
    skirl_error error;
    if (skirl_world_create(&desc, &world, &error) != SKIRL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    skirl_result result = run(world);
    if (result != SKIRL_OK) {
        fprintf(stderr, "%s\n", skirl_world_error(world)->message);
    }
    skirl_world_destroy(world);
    return result != SKIRL_OK;
}
