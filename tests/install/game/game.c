/* Plays a built-in effect, and says what it was built with. It is C and C++. */
#include <skirl/skirl.h>
#ifdef WITH_WEBGPU
#include <skirl/webgpu.h>
#endif
#ifdef WITH_STAGE
#include <skirl/stage.h>
#endif

#include <stdio.h>

static bool play_hit(skirl_world *world) {
    skirl_play_desc play = skirl_play_defaults();
    skirl_effect hit;
    skirl_instance instance;
    if (skirl_effect_find(world, "hit", &hit) != SKIRL_OK ||
        skirl_effect_play(world, hit, &play, &instance) != SKIRL_OK ||
        skirl_world_step(world, 0.05) != SKIRL_OK) {
        return false;
    }
    skirl_stats stats;
    stats.size = sizeof stats;
    skirl_world_get_stats(world, &stats);
    return stats.particles > 0;
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = NULL;
    bool has_played = skirl_world_create(&desc, &world, NULL) == SKIRL_OK && play_hit(world);
    skirl_world_destroy(world);
    printf("skirl %s:%s", SKIRL_VERSION, has_played ? " sparks" : "");
#ifdef WITH_WEBGPU
    WGPUInstance instance = wgpuCreateInstance(NULL);
    if (instance) {
        wgpuInstanceRelease(instance);
        printf(" webgpu");
    }
#endif
#ifdef WITH_STAGE
    if (skirl_stage_defaults().width > 0) {
        printf(" stage");
    }
#endif
    putchar('\n');
    return !has_played;
}
