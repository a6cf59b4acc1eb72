/* The smallest program: it plays a built-in effect, and prints its sparks. It needs no GPU. */
#include <skirl/skirl.h>
#include <stdio.h>

static char screen[20][72];

static void plot(const skirl_particle *particle, void *user) {
    int x = (int)(36 + 20 * particle->position[0]);
    int y = (int)(18 - 10 * particle->position[1]);
    if (x >= 0 && x < 72 && y >= 0 && y < 20) {
        screen[y][x] = *(const char *)user;
    }
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world;
    skirl_effect knockout;
    if (skirl_world_create(&desc, &world, NULL) != SKIRL_OK ||
        skirl_effect_find(world, "ko", &knockout) != SKIRL_OK) {
        return 1;
    }
    skirl_effect_play_at(world, knockout, (skirl_vec3){0, 0.3F, 0});

    /* Five moments, one over another. A game would draw each in place of capturing it. */
    for (char marks[] = "..:+*", *mark = marks; *mark; mark++) {
        skirl_world_step(world, 0.06);
        skirl_capture_request(world);
        skirl_capture_visit(world, (skirl_selection){0}, plot, mark);
    }
    for (int i = 0; i < 20 * 72; i++) {
        printf("%c%s", screen[i / 72][i % 72] | ' ', i % 72 == 71 ? "\n" : "");
    }
    skirl_world_destroy(world);
    return 0;
}
