/* The game's own physics floats a crate on Skirl's water: each tick it reads the water's force,
 * moves its body, and moves the collider to match. */
#include "check.h"

#define SIDE 0.8F /* Metres. */
#define DENSITY 400.0F
#define MASS (DENSITY * SIDE * SIDE * SIDE)
#define WEIGHT (9.81F * MASS)
#define TICK (1.0F / 60)

/* The force is a tick old, which would shake a light body. The inertia of as much water again
 * steadies it, and leaves its weight as it is. */
#define WET_INERTIA (MASS + 1000 * SIDE * SIDE * SIDE)

static void make_pool(skirl_world *world) {
    skirl_fluid_desc water = skirl_fluid_defaults();
    water.particle_count = 8000;
    water.position = (skirl_vec3){0, -0.5F, 0};
    water.scale = (skirl_vec3){2, 1, 2};
    check(world, skirl_fluid_create(world, &water, NULL));
}

static void drop_crate(skirl_world *world) {
    skirl_collider_desc box = skirl_collider_defaults();
    box.position.y = 0.5F;
    box.scale = (skirl_vec3){SIDE, SIDE, SIDE};
    box.feels_forces = true;
    skirl_collider crate;
    check(world, skirl_collider_create(world, &box, &crate));

    float speed = 0;
    for (int tick = 1; tick <= 360; tick++) {
        skirl_vec3 force = {0};
        check(world, skirl_collider_get_force(world, crate, &force, NULL));
        speed += (force.y - WEIGHT) / (force.y > 0 ? WET_INERTIA : MASS) * TICK;
        box.position.y += speed * TICK;
        check(world, skirl_collider_move(world, crate, box.position, box.rotation));
        check(world, skirl_world_step_ticks(world, 1, 1));
        if (tick % 30 == 0) {
            printf("%.1f s: its centre is at %5.2f m, and the water bears %3.0f%% of its weight\n",
                   (float)tick * TICK, box.position.y, 100 * force.y / WEIGHT);
        }
    }
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = create_world(&desc);
    make_pool(world);
    drop_crate(world);
    skirl_world_destroy(world);
    return 0;
}
