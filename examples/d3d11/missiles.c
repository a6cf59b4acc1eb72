#include "missiles.h"

#include <stdio.h>
#include <stdlib.h>

#define ROUND_TICKS (9 * TICK_RATE)

const missile_flight missile_flights[MISSILES] = {
    {{-315, 4, -130}, {255, 16, -125}, 75, 12, 228},
    {{-400, 4, 250}, {440, 20, 250}, 200, 50, 280},
    {{-345, 4, -70}, {400, 26, 20}, 265, 0, 330},
    {{-360, 4, -95}, {420, 24, -40}, 325, 125, 330},
    {{-330, 4, -120}, {330, 24, -90}, 135, 190, 250},
    {{-430, 4, 220}, {380, 26, 60}, 90, 0, 215},
    {{410, 24, -10}, {150, 385, 140}, 70, 140, 105, true},
    {{440, 24, 0}, {130, 330, -40}, 110, 195, 110, true},
    {{470, 20, 100}, {380, 440, 160}, 30, 200, 100, true},
};

skirl_vec3 missile_position(const missile_flight *flight, uint32_t age) {
    float t = (float)age / (float)flight->ticks;
    skirl_vec3 a = flight->from;
    skirl_vec3 b = flight->to;
    return (skirl_vec3){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y + 4 * flight->arc * (1 - t)),
                        a.z + t * (b.z - a.z)};
}

void check(const skirl_world *world, skirl_result result) {
    if (result != SKIRL_OK) {
        fprintf(stderr, "%s\n", skirl_world_error(world)->message);
        exit(1);
    }
}

/* In a game this is an artist's file. */
static const char effects[] =
    "particles smoke {\n"
    "  lifetime: [3.6, 4.6], start_size: [4, 9], growth: 8, start_color: [0.9, 0.88, 0.86]\n"
    "  start_rotation: [0, 360], angular_velocity: [-25, 25]\n"
    "  emission { rate_over_distance: 0.4 }\n"
    "  velocity { speed: [0, 4], spread: 180 }\n"
    "  force { acceleration: [0, 1, 0], drag: 0.6 }\n"
    "  noise { strength: 4, frequency: 0.02 }\n"
    "  color_over_life {\n"
    "    colors: [[1, 0.5, 0.2, 0], [1, 1, 1, 0.8], [1, 1, 1, 0.4], [1, 1, 1, 0]]\n"
    "    times: [0.01, 0.06, 0.45, 1]\n"
    "  }\n"
    "  renderer { look: \"puff\", stretch_along_path: true }\n"
    "}\n"
    "particles motor {\n"
    "  lifetime: 0.22, start_size: 9\n"
    "  emission { rate_over_distance: 0.7 }\n"
    "  size_over_life { values: [0.7, 1, 0.5], times: [0, 0.2, 1] }\n"
    "  color_over_life { colors: [[3, 1.8, 0.8, 1], [1.8, 0.35, 0.02, 0.5], [1, 0.1, 0, 0]] }\n"
    "}\n"
    "particles line {\n"
    "  lifetime: 4, start_size: 3, growth: 1.5\n"
    "  emission { rate_over_distance: 0.15 }\n"
    "  noise { strength: 1.5, frequency: 0.02 }\n"
    "  renderer { mode: \"none\" }\n"
    "  ribbon { opacity: 1 }\n"
    "}\n"
    "particles rubble {\n"
    "  lifetime: 2.5, start_size: [0.15, 0.45], start_color: [0.12, 0.1, 0.09]\n"
    "  emission { burst_count: 30 }\n"
    "  velocity { speed: [7, 13], spread: 50 }\n"
    "  force { acceleration: [0, -10, 0] }\n"
    "  renderer { mode: \"mesh\" }\n"
    "}\n"
    "effect rocket { play { system: \"smoke\" } play { system: \"motor\" } }\n"
    "effect streak { play { system: \"line\" } play { system: \"motor\" } }\n";

missile_game missiles_start(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    desc.tier = SKIRL_TIER_ULTRA;
    desc.tick_rate = TICK_RATE;
    desc.left_handed = true;
    skirl_scene_desc text = skirl_scene_defaults();
    text.text = effects;
    text.length = sizeof effects - 1;

    missile_game game = {0};
    skirl_scene *scene = NULL;
    skirl_error error;
    if (skirl_world_create(&desc, &game.world, &error) != SKIRL_OK ||
        skirl_scene_read(&text, &scene, &error) != SKIRL_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    check(game.world, skirl_scene_define(scene, game.world));
    skirl_scene_destroy(scene);
    check(game.world, skirl_effect_find(game.world, "rocket", &game.rocket));
    check(game.world, skirl_effect_find(game.world, "streak", &game.streak));
    check(game.world, skirl_effect_find(game.world, "explosion", &game.explosion));
    check(game.world, skirl_effect_find(game.world, "rubble", &game.rubble));
    return game;
}

static void fly(const missile_game *game, const missile_flight *flight, skirl_instance *trail) {
    skirl_world *world = game->world;
    uint32_t age = (uint32_t)(game->tick % ROUND_TICKS) - flight->launch;
    skirl_play_desc play = skirl_play_defaults();
    play.position = missile_position(flight, age);
    if (age == 0) {
        skirl_effect effect = flight->ribbon_only ? game->streak : game->rocket;
        check(world, skirl_effect_play(world, effect, &play, trail));
    } else if (age < flight->ticks) {
        check(world, skirl_instance_move(world, *trail, play.position, play.rotation));
    } else if (age == flight->ticks) {
        play.scale = flight->ribbon_only ? 5.0F : 10.0F;
        check(world, skirl_instance_stop(world, *trail));
        check(world, skirl_effect_play(world, game->rubble, &play, NULL));
        /* With no HDR, white heat would clip to yellow. */
        play.color = (skirl_color){0.8F, 0.5F, 0.7F, 1};
        check(world, skirl_effect_play(world, game->explosion, &play, NULL));
    }
}

void missiles_advance(missile_game *game, double seconds) {
    double due = seconds * TICK_RATE;
    for (; (double)game->tick < due; game->tick++) {
        for (size_t i = 0; i < MISSILES; i++) {
            fly(game, &missile_flights[i], &game->trails[i]);
        }
        check(game->world, skirl_world_step_ticks(game->world, 1, 1));
    }
    /* What is drawn lies between the last two ticks. */
    check(game->world,
          skirl_world_step_ticks(game->world, 0, (float)(due + 1 - (double)game->tick)));
}
