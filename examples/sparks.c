/* Sparks with no GPU: define an effect in C, play it, and hear where its particles land. */
#include <skirl/skirl.h>

#include <stdio.h>

static skirl_particles_desc sparks_desc(void) {
    skirl_particles_desc sparks = skirl_particles_defaults();
    sparks.name = "sparks";
    sparks.emission.burst_count = 12;
    sparks.lifetime = (skirl_range){2, 3};
    sparks.velocity.speed = (skirl_range){2, 5};
    sparks.velocity.spread = 0.8F;
    sparks.force.gravity_modifier = 1;
    sparks.collision.enabled = true;
    sparks.collision.has_floor = true;
    sparks.collision.lifetime_loss = 1;
    sparks.report_impacts = true;
    return sparks;
}

static skirl_result run(skirl_world *world) {
    skirl_particles_desc sparks = sparks_desc();
    skirl_play_desc play = skirl_play_defaults();
    play.position.y = 1;
    skirl_effect effect;
    skirl_instance instance = {0};
    skirl_result result = skirl_particles_create(world, &sparks, &effect);
    if (result == SKIRL_OK) {
        result = skirl_effect_play(world, effect, &play, &instance);
    }

    /* The instance ends by itself, with its last particle. */
    while (result == SKIRL_OK && skirl_instance_is_alive(world, instance)) {
        result = skirl_world_step(world, 1.0 / 60);
        skirl_event event = {.size = sizeof event};
        while (skirl_world_next_event(world, &event)) {
            if (event.type == SKIRL_EVENT_IMPACT) {
                printf("tick %3u: a spark lands at x %5.2f, z %5.2f\n", (unsigned)event.tick,
                       event.position.x, event.position.z);
            }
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
