#include "fixture.h"

static skirl_effect find(skirl_world *world, const char *name) {
    skirl_effect effect;
    assert_ok(world, skirl_effect_find(world, name, &effect));
    return effect;
}

static skirl_instance play_silent(skirl_world *world, skirl_effect effect) {
    skirl_play_desc desc = skirl_play_defaults();
    desc.emits = false;
    skirl_instance instance;
    assert_ok(world, skirl_effect_play(world, effect, &desc, &instance));
    return instance;
}

static void build_ground(test_game *game) {
    static const float heights[] = {0, 0.1F, 0, 0.2F, 0.5F, 0.1F, 0, 0.3F, 0};
    skirl_world *world = game->world;
    skirl_height_field_desc hill = skirl_height_field_defaults();
    hill.columns = hill.rows = 3;
    hill.heights = heights;
    assert_ok(world, skirl_height_field_create(world, &hill, &game->hill));
    skirl_collider_desc ground = skirl_collider_defaults();
    ground.surface = game->hill;
    ground.scale = (skirl_vec3){20, 1, 20};
    skirl_collider unwanted;
    assert_ok(world, skirl_collider_create(world, &ground, &unwanted));
    game->paddle = test_box(world, (skirl_vec3){0, 0.6F, 0}, (skirl_vec3){1, 0.2F, 1});
    game->ball = test_box(world, (skirl_vec3){1, 0.6F, 0}, (skirl_vec3){0.5F, 0.5F, 0.5F});
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.gust_frequency = 1;
    wind.gust_strength = 3;
    assert_ok(world, skirl_wind_create(world, &wind, &game->wind));
}

/* Its pool overflows, it reports, and its children have looks of their own. */
static skirl_effect define_sparks(skirl_world *world) {
    skirl_particles_desc ember = test_burst(0);
    ember.name = "ember";
    ember.lifetime = (skirl_range){0.1F, 0.2F};
    ember.max_particles = 1000;
    test_define(world, &ember);
    skirl_particles_desc desc = test_burst(300);
    desc.max_particles = 500;
    desc.lifetime = (skirl_range){0.1F, 0.5F};
    desc.velocity = (skirl_velocity){.direction = {0, -1, 0}, .speed = {2, 6}, .spread = 1};
    desc.noise.strength = 4;
    desc.collision.enabled = desc.report_impacts = desc.report_deaths = true;
    desc.sub_emitters[0].system = "ember";
    desc.sub_emitters[0].inherit_color = true;
    return test_define(world, &desc);
}

test_game game_start(const skirl_world_desc *desc) {
    test_game game = {test_world_from(desc)};
    skirl_world *world = game.world;
    skirl_budgets budgets = {sizeof budgets, .rain = 300, .fog = 100, .burst = 400, .rate = 0.5F};
    assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_ULTRA, &budgets));
    budgets.rain = 100;
    assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_HIGH, &budgets));
    build_ground(&game);
    game.sparks = define_sparks(world);
    game.trail = test_play(world, find(world, "contrail"), (skirl_vec3){0, 3, 0});
    game.laid = play_silent(world, find(world, "contrail"));
    game.rain = test_play(world, find(world, "rain"), (skirl_vec3){0, 0, 0});
    skirl_particles_desc own = test_burst(20);
    own.max_particles = 300;
    game.puffs = test_define(world, &own);
    game.placed = play_silent(world, game.puffs);
    own.local_space = true;
    game.whirl = test_start(world, &own, (skirl_vec3){0, 1, 0});
    return game;
}

static void move_things(const test_game *game) {
    skirl_world *world = game->world;
    float time = (float)game->tick;
    skirl_quat turn = {0, time, 0, 20};
    assert_ok(world, skirl_instance_move(world, game->trail, (skirl_vec3){time * 2, 3, 0}, turn));
    assert_ok(world, skirl_instance_move(world, game->whirl, (skirl_vec3){0, 1, time / 9}, turn));
    assert_ok(world, skirl_instance_move(world, game->rain, (skirl_vec3){time / 5, 0, 0}, turn));
    if (game->tick < 22) {
        skirl_vec3 place = {time / 8 - 1, 0.6F, 0};
        assert_ok(world, skirl_collider_move(world, game->paddle, place, turn));
    }
    skirl_segment segment = {{time, 2, 0}, {time + 1, 2, 0}};
    assert_ok(world, skirl_instance_lay(world, game->laid, &segment, 1, game->tick));
    skirl_puff puff = {{0, time, 0}, {1, 0, 0}, 0.2F, game->tick > 12 ? 0.3F : 0};
    assert_ok(world, skirl_instance_emit(world, game->placed, &puff, 1));
    if (game->tick % 5 == 0) {
        assert_ok(world, skirl_effect_play_at(world, game->sparks, (skirl_vec3){0, 1.2F, 0}));
    }
}

static void change_things(test_game *game) {
    skirl_world *world = game->world;
    skirl_particles_desc passing = test_burst(40);
    passing.name = game->tick < 15 ? "early" : "late";
    passing.max_particles = 40 + game->tick;
    switch (game->tick) {
    case 4:
    case 18:
        game->passing = test_define(world, &passing);
        test_play(world, game->passing, (skirl_vec3){0, 2, 0});
        break;
    case 6:
        game->fire = test_play(world, find(world, "hit"), (skirl_vec3){0, 1, 0});
        break;
    case 10:
        assert_ok(world, skirl_instance_destroy(world, game->fire));
        assert_ok(world, skirl_collider_destroy(world, game->ball));
        assert_ok(world,
                  skirl_instance_teleport(world, game->trail, (skirl_vec3){0}, TEST_NO_TURN));
        break;
    case 14:
        assert_ok(world, skirl_effect_destroy(world, game->passing));
        assert_ok(world, skirl_surface_destroy(world, game->hill));
        assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_HIGH));
        break;
    case 20:
        assert_ok(world, skirl_wind_destroy(world, game->wind));
        assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){0.5F, 0, 0}));
        assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){1, -5, 0}));
        break;
    default:
        break;
    }
}

/* A step is not a whole number of ticks. */
void game_run(test_game *game, uint32_t until) {
    while (game->tick < until) {
        assert_ok(game->world, skirl_world_step(game->world, 0.9 * TEST_TICK));
        game->tick++;
        move_things(game);
        change_things(game);
    }
}
