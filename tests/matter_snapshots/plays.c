#include "matter_snapshots/plays.h"

#define ok(call) assert_ok(game->world, call)

static skirl_body add_box(play *game, skirl_vec3 position, float size, float density,
                          uint32_t fragments) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.position = position;
    desc.scale = (skirl_vec3){size, size, size};
    desc.density = density;
    desc.fragment_count = fragments;
    desc.fragment_lifetime = 0.5F;
    desc.material.restitution = 0;
    skirl_body body;
    ok(skirl_rigid_create(game->world, &desc, &body));
    return body;
}

static skirl_body add_cloth(play *game, skirl_vec3 position, uint32_t pin_count) {
    const skirl_pin pins[] = {{0}, {5}};
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = 6;
    desc.position = position;
    desc.scale = (skirl_vec3){0.5F, 1, 0.5F};
    desc.pins = pins;
    desc.pin_count = pin_count;
    desc.tear_force = pin_count > 0 ? 12 : 0;
    desc.absorbency = 4;
    skirl_body body;
    ok(skirl_cloth_create(game->world, &desc, &body));
    return body;
}

static skirl_body add_rope(play *game, float x) {
    const skirl_pin pins[] = {{0, game->hook}, {.vertex = 4, .body = game->load}};
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.start = (skirl_vec3){-2 + 3 * x, 2, 0};
    desc.end = (skirl_vec3){-2 + x, 1.1F, 0};
    desc.segments = 4;
    desc.pins = pins;
    desc.pin_count = 2;
    skirl_body body;
    ok(skirl_rope_create(game->world, &desc, &body));
    return body;
}

static skirl_body add_jelly(play *game, skirl_vec3 position) {
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 3;
    desc.position = position;
    desc.scale = (skirl_vec3){0.3F, 0.3F, 0.3F};
    skirl_body body;
    ok(skirl_soft_create(game->world, &desc, &body));
    return body;
}

static void add_grains(play *game, skirl_grains_type type, float z) {
    skirl_grains_desc desc = skirl_grains_defaults();
    desc.type = type;
    desc.particle_count = 27;
    desc.position = (skirl_vec3){2, 0.25F, z};
    desc.scale = (skirl_vec3){0.3F, 0.3F, 0.3F};
    ok(skirl_grains_create(game->world, &desc, NULL));
}

static void add_floor(play *game) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position.y = -0.5F;
    desc.scale = (skirl_vec3){20, 1, 20};
    desc.feels_forces = true;
    ok(skirl_collider_create(game->world, &desc, &game->floor));
}

static void set_up_dry(play *game) {
    add_floor(game);
    game->hook = test_box(game->world, (skirl_vec3){-2, 2.3F, 0}, (skirl_vec3){0.2F, 0.2F, 0.2F});
    game->passing = add_jelly(game, (skirl_vec3){0, 0.3F, 1});
    game->cloth = add_cloth(game, (skirl_vec3){0, 1.5F, 0}, 2);
    game->load = add_box(game, (skirl_vec3){-2, 1, 0}, 0.2F, 200, 0);
    game->ropes[0] = add_rope(game, -0.1F);
    game->ropes[1] = add_rope(game, 0.1F);
    game->sleeper = add_box(game, (skirl_vec3){-1, 0.15F, 1}, 0.3F, 500, 0);
    game->vase = add_box(game, (skirl_vec3){1, 0.3F, 1}, 0.4F, 100, 4);
    add_grains(game, SKIRL_GRAINS_SAND, 0);
    add_grains(game, SKIRL_GRAINS_LIQUID, 1);
    skirl_crowd_desc crowd = skirl_crowd_defaults();
    crowd.agent_count = 5;
    crowd.position = (skirl_vec3){0, 0, -4};
    ok(skirl_crowd_create(game->world, &crowd, &game->crowd));
    skirl_particles_desc chips = test_burst(3);
    skirl_reaction_desc reaction = skirl_reaction_defaults();
    reaction.effect = test_define(game->world, &chips);
    ok(skirl_reaction_create(game->world, &reaction, &game->reaction));
    reaction.body = game->passing;
    reaction.scale = 2;
    ok(skirl_reaction_create(game->world, &reaction, NULL));
}

static void take_cloth(play *game) {
    skirl_grab_desc hand = skirl_grab_defaults();
    hand.position = (skirl_vec3){0, 1.4F, 0.2F};
    ok(skirl_grab_create(game->world, &hand, &game->grab));
    ok(skirl_grab_move(game->world, game->grab, (skirl_vec3){0, 0.5F, 2}));
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.color = (skirl_color){0.9F, 0.1F, 0.1F, 1};
    ok(skirl_body_set_look(game->world, game->cloth, &look));
}

void dry_script(play *game) {
    skirl_world *world = game->world;
    skirl_blast_desc blast = skirl_blast_defaults();
    blast.position = (skirl_vec3){2, 0, 0};
    blast.outward = 1;
    switch (game->tick) {
    case 0:
        set_up_dry(game);
        break;
    case 10:
        take_cloth(game);
        ok(skirl_collider_teleport(world, game->hook, (skirl_vec3){-2, 2.3F, 0.5F}, TEST_NO_TURN));
        ok(skirl_rigid_break(world, game->vase));
        break;
    case 20:
        ok(skirl_body_destroy(world, game->passing));
        ok(skirl_body_release_pins(world, game->ropes[1], 1, 1));
        ok(skirl_body_move_pins(world, game->cloth, (skirl_vec3){0.02F, 1.5F, 0}, TEST_NO_TURN));
        ok(skirl_crowd_set_goal(world, game->crowd, &(skirl_vec3){4, 0, -4}));
        ok(skirl_bodies_blast(world, &blast));
        break;
    case 30:
        game->passing = add_box(game, (skirl_vec3){1, 0.8F, 1}, 0.2F, 300, 0);
        ok(skirl_grab_destroy(world, game->grab));
        ok(skirl_world_shift_origin(world, (skirl_vec3){0.25F, 0, 0}));
        break;
    case 50:
        ok(skirl_body_destroy(world, game->passing));
        ok(skirl_body_destroy(world, game->load));
        ok(skirl_reaction_destroy(world, game->reaction));
        break;
    default:
        break;
    }
}

static skirl_fluid add_smoke(play *game, uint32_t count) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.type = SKIRL_FLUID_GAS;
    desc.particle_count = count;
    desc.position = (skirl_vec3){-2, 0.6F, 0};
    desc.lifetime = 2;
    skirl_fluid fluid;
    ok(skirl_fluid_create(game->world, &desc, &fluid));
    return fluid;
}

static skirl_tap_desc spout_at(float x) {
    skirl_tap_desc desc = skirl_tap_defaults();
    desc.position = (skirl_vec3){x, 0.6F, -0.3F};
    desc.scale = (skirl_vec3){0.25F, 0.05F, 0.25F};
    desc.velocity.y = -3;
    return desc;
}

static void set_up_wet(play *game) {
    add_floor(game);
    game->smoke = add_smoke(game, 40);
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = 300;
    desc.max_particles = 320;
    desc.position.y = 0.2F;
    desc.scale = (skirl_vec3){1, 0.4F, 1};
    desc.whitewater = 10;
    ok(skirl_fluid_create(game->world, &desc, &game->pond));
    skirl_tap_desc tap = spout_at(-0.3F);
    ok(skirl_tap_create(game->world, game->pond, &tap, &game->spout));
    tap.type = SKIRL_TAP_DRAIN;
    tap.position = (skirl_vec3){0.4F, 0.05F, -0.4F};
    ok(skirl_tap_create(game->world, game->pond, &tap, &game->drain));
    game->cloth = add_cloth(game, (skirl_vec3){-0.2F, 0.42F, 0.2F}, 0);
    game->load = add_box(game, (skirl_vec3){0.25F, 0.45F, 0.2F}, 0.35F, 400, 0);
}

void wet_script(play *game) {
    skirl_world *world = game->world;
    skirl_push_desc push = skirl_push_defaults();
    push.spin.y = 2;
    push.duration = 0.25F;
    skirl_tap_desc spout = spout_at(0);
    skirl_fluid_look_desc look = skirl_fluid_look_defaults();
    look.color = (skirl_color){0.8F, 0.3F, 0, 1};
    switch (game->tick) {
    case 0:
        set_up_wet(game);
        break;
    case 10:
        ok(skirl_fluid_push(world, game->pond, &push));
        ok(skirl_fluid_set_look(world, game->pond, &look));
        break;
    case 20:
        ok(skirl_fluid_destroy(world, game->smoke));
        ok(skirl_tap_set(world, game->spout, &spout));
        break;
    case 30:
        game->passing = add_jelly(game, (skirl_vec3){0, 0.6F, -0.2F});
        game->smoke = add_smoke(game, 70);
        break;
    case 50:
        ok(skirl_tap_destroy(world, game->drain));
        ok(skirl_body_destroy(world, game->passing));
        break;
    default:
        break;
    }
}

play play_start(const skirl_world_desc *desc, void (*script)(play *game)) {
    play game = {test_world_from(desc), script};
    script(&game);
    return game;
}

void play_until(play *game, uint32_t tick) {
    while (game->tick < tick) {
        test_ticks(game->world, 1);
        game->tick++;
        game->script(game);
    }
}
