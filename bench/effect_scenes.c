/* What the cases of particle effects simulate. */
#include "scenes.h"

#include "command/messages.h"

#define PARTICLES_PER_INSTANCE 100

/* Lifetimes are spread evenly from one to two seconds, so deaths fall all through a pool. */
#define MEAN_LIFETIME_SECONDS 1.5F

/* Room for the chance swings of a steady population. */
#define POOL_HEADROOM 1.03

static bool play(skirl_world *world, skirl_effect effect, skirl_instance *instance) {
    skirl_play_desc desc = skirl_play_defaults();
    return world_ok(world, skirl_effect_play(world, effect, &desc, instance));
}

static bool play_built_in(skirl_world *world, const char *name) {
    skirl_effect effect;
    return world_ok(world, skirl_effect_find(world, name, &effect)) && play(world, effect, NULL);
}

static bool create_and_play(skirl_world *world, const skirl_particles_desc *desc) {
    skirl_effect effect;
    return world_ok(world, skirl_particles_create(world, desc, &effect)) &&
           play(world, effect, NULL);
}

/* The floor makes the rain splash. */
bool fill_ambient(bench_scene *scene, uint32_t count) {
    (void)count;
    skirl_world *world = scene->world;
    skirl_collider_desc floor = skirl_collider_defaults();
    floor.position.y = -0.5F;
    floor.scale = (skirl_vec3){60, 1, 60};
    skirl_collider collider;
    return world_ok(world, skirl_collider_create(world, &floor, &collider)) &&
           play_built_in(world, "rain") && play_built_in(world, "fog");
}

/* With nothing to hit, so that the count is of drops alone, as the peer's is. */
bool fill_rain(bench_scene *scene, uint32_t count) {
    skirl_world *world = scene->world;
    skirl_effect rain;
    skirl_particles_desc desc = skirl_particles_defaults();
    if (!world_ok(world, skirl_effect_find(world, "rain", &rain)) ||
        !world_ok(world, skirl_particles_get_desc(world, rain, &desc))) {
        return false;
    }
    desc.name = "downpour";
    desc.ambient.count = count;
    desc.max_particles = count;
    return create_and_play(world, &desc);
}

/* As many are born in each tick as die, and `count` are alive. */
static skirl_particles_desc steady_desc(uint32_t count) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.name = "steady";
    desc.max_particles = (uint32_t)(count * POOL_HEADROOM);
    desc.lifetime = (skirl_range){MEAN_LIFETIME_SECONDS - 0.5F, MEAN_LIFETIME_SECONDS + 0.5F};
    desc.emission.rate = (float)count / MEAN_LIFETIME_SECONDS;
    desc.start_size = (skirl_range){0.05F, 0.05F}; /* 4 pixels at the camera's aim, at 1080p. */
    desc.velocity.spread = 1;
    return desc;
}

/* Their colours differ, so a wrong order shows in the picture. */
bool fill_sprites(bench_scene *scene, uint32_t count) {
    skirl_particles_desc desc = steady_desc(count);
    desc.shape.type = SKIRL_SHAPE_BOX;
    desc.shape.size = (skirl_vec3){16, 6, 8};
    desc.shape.offset.y = 3.1F;
    desc.velocity.speed = (skirl_range){0.1F, 0.3F};
    desc.color_over_life = (skirl_gradient){
        .count = 3,
        .times = {0, 0.5F, 1},
        .colors = {{1, 0.3F, 0.05F, 0.6F}, {0.1F, 0.8F, 0.3F, 0.6F}, {0.1F, 0.3F, 1, 0.6F}},
    };
    desc.renderer.blend = SKIRL_BLEND_ALPHA;
    return create_and_play(scene->world, &desc);
}

static skirl_particles_desc fountain_desc(uint32_t count) {
    skirl_particles_desc desc = steady_desc(count);
    desc.velocity.speed = (skirl_range){4, 9};
    desc.force.gravity_modifier = 1;
    desc.force.drag = 0.5F;
    return desc;
}

bool fill_fountain(bench_scene *scene, uint32_t count) {
    skirl_particles_desc desc = fountain_desc(count);
    return create_and_play(scene->world, &desc);
}

bool fill_noisy_fountain(bench_scene *scene, uint32_t count) {
    skirl_particles_desc desc = fountain_desc(count);
    desc.noise.strength = 4;
    return create_and_play(scene->world, &desc);
}

bool fill_instances(bench_scene *scene, uint32_t count) {
    skirl_particles_desc desc = steady_desc(count);
    desc.emission.rate = PARTICLES_PER_INSTANCE / MEAN_LIFETIME_SECONDS;
    skirl_effect effect;
    bool is_ok = world_ok(scene->world, skirl_particles_create(scene->world, &desc, &effect));
    while (is_ok && scene->mover_count < count / PARTICLES_PER_INSTANCE &&
           scene->mover_count < MAX_MOVERS) {
        is_ok = play(scene->world, effect, &scene->movers[scene->mover_count++]);
    }
    return is_ok;
}
