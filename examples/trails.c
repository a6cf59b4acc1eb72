/* A strategy game's missile trails. The game has Z up and moves its missiles at a 30 Hz logic tick.
 * It draws at another rate, and Skirl interpolates as the game does. It saves trails.bmp. */
#include "lend.h"

#define TICK_RATE 30  /* Hz */
#define FRAME_RATE 40 /* Hz */
#define FRAMES 70
#define MISSILES 7
#define GRAVITY 120.0F /* The game's own, in m/s², along -Z. */

typedef struct game_missile {
    skirl_vec3 position, velocity;
    int launch_tick;
    skirl_instance trail; /* Its id is 0 while the missile is not flying. */
} game_missile;

typedef struct game_battle {
    skirl_world *world;
    skirl_effect exhaust, explosion;
    game_missile missiles[MISSILES];
    int ticks;
} game_battle;

static void tick_missile(const game_battle *battle, game_missile *missile) {
    skirl_world *world = battle->world;
    skirl_play_desc play = skirl_play_defaults();
    if (battle->ticks == missile->launch_tick) {
        play.position = missile->position;
        play.scale = 0.45F;
        check(world, skirl_effect_play(world, battle->exhaust, &play, &missile->trail));
    }
    if (missile->trail.id == 0) {
        return;
    }
    missile->velocity.z -= GRAVITY / TICK_RATE;
    missile->position.x += missile->velocity.x / TICK_RATE;
    missile->position.y += missile->velocity.y / TICK_RATE;
    missile->position.z += missile->velocity.z / TICK_RATE;

    /* Smoke is laid evenly along the way, however far the missile goes in a tick. */
    check(world, skirl_instance_move(world, missile->trail, missile->position, play.rotation));

    if (missile->position.z < 0) {
        /* What has been laid lingers, and then the instance ends by itself. */
        check(world, skirl_instance_stop(world, missile->trail));
        missile->trail.id = 0;
        play.position = missile->position;
        play.scale = 3;
        check(world, skirl_effect_play(world, battle->explosion, &play, NULL));
    }
}

/* One of Skirl's ticks for each of the game's. */
static void tick(game_battle *battle) {
    for (int i = 0; i < MISSILES; i++) {
        tick_missile(battle, &battle->missiles[i]);
    }
    check(battle->world, skirl_world_step_ticks(battle->world, 1, 1));
    battle->ticks++;
}

static game_battle start_battle(const game_engine *engine) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.up_axis = SKIRL_UP_Z; /* Smoke now rises along Z. The effects need no change. */
    desc.tick_rate = TICK_RATE;
    desc.tier = SKIRL_TIER_ULTRA;
    game_battle battle = {.world = create_lent_world(engine, desc)};
    check(battle.world, skirl_effect_find(battle.world, "exhaust", &battle.exhaust));
    check(battle.world, skirl_effect_find(battle.world, "explosion", &battle.explosion));
    for (int i = 0; i < MISSILES; i++) {
        float lane = (float)(i * 3 % MISSILES) - 3;
        battle.missiles[i] = (game_missile){.position = {-75, 5 * lane, 0},
                                            .velocity = {102, 9 * lane, 84 + 3.5F * (float)i},
                                            .launch_tick = 4 * i};
    }
    return battle;
}

/* This game has no depth buffer, and lets Skirl draw over its map in a pass of Skirl's own. */
static skirl_view create_view(skirl_world *world) {
    skirl_view_desc desc = skirl_view_defaults();
    desc.color_format = SCREEN_FORMAT;
    desc.depth_format = WGPUTextureFormat_Undefined;
    desc.reversed_depth = true;
    game_camera camera =
        look_at((skirl_vec3){10, -170, 75}, (skirl_vec3){10, 0, 14}, (skirl_vec3){0, 0, 1});
    skirl_frame_desc frame = skirl_frame_defaults();
    memcpy(frame.view, camera.view, sizeof frame.view);
    memcpy(frame.projection, camera.projection, sizeof frame.projection);
    frame.width = WIDTH;
    frame.height = HEIGHT;
    skirl_view view;
    check(world, skirl_view_create(world, &desc, &view));
    check(world, skirl_view_set_frame(world, view, &frame));
    return view;
}

int main(void) {
    game_engine engine = start_engine();
    game_battle battle = start_battle(&engine);
    skirl_world *world = battle.world;
    skirl_view view = create_view(world);

    for (int frame = 1; frame <= FRAMES; frame++) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(engine.device, NULL);
        check(world, skirl_world_begin_frame(world, encoder));
        double now = (double)frame * TICK_RATE / FRAME_RATE; /* In ticks. */
        while (battle.ticks < (int)now) {
            tick(&battle);
        }
        /* The game draws its units this far between their last two ticks, and so does Skirl. */
        check(world, skirl_world_step_ticks(world, 0, (float)(now - battle.ticks)));

        end_pass(begin_pass(encoder, engine.screen, NULL, NULL, &(WGPUColor){0.01, 0.03, 0.05, 1}));
        check(world, skirl_view_render(world, view, engine.screen));
        submit(&engine, encoder);
        check(world, skirl_world_submitted(world));
    }
    skirl_stats stats = {0};
    skirl_world_get_stats(world, &stats);
    printf("%d frames and %d ticks; the last frame is %.1f of the way through its tick\n", FRAMES,
           (int)stats.ticks, stats.fraction);
    save_screen(&engine, "trails.bmp");
    skirl_world_destroy(world);
    return 0;
}
