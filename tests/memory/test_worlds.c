/* Worlds, and every kind of object in them, where any one allocation may fail. */
#include "trial.h"

#define NO_ROTATION ((skirl_quat){0, 0, 0, 1})

static const skirl_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static const skirl_mesh tetrahedron = {
    .positions = corners, .vertex_count = 4, .indices = faces, .triangle_count = 4};

static skirl_world *start(memory_trial *trial) {
    trial_create_world(trial, NULL);
    return trial->world;
}

static void tick(memory_trial *trial) {
    ATTEMPT(trial, skirl_world_step_ticks(trial->world, 1, 1));
}

static skirl_effect define_sparks(memory_trial *trial, const char *name, const char *child) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.name = name;
    desc.max_particles = 256;
    desc.emission.burst_count = 5;
    desc.emission.rate_over_distance = 4;
    desc.velocity.spread = 1;
    desc.sub_emitters[0].system = child;
    desc.sub_emitters[0].trigger = SKIRL_TRIGGER_BIRTH;
    skirl_effect effect;
    ATTEMPT(trial, skirl_particles_create(trial->world, &desc, &effect));
    return effect;
}

static void threads(memory_trial *trial) {
    skirl_world_desc desc = test_world_desc(trial->backend);
    desc.allocator = trial->allocator;
    desc.threads = 3;
    ATTEMPT(trial, skirl_world_create(&desc, &trial->world, &trial->error));
}

static void instances(memory_trial *trial) {
    skirl_world *world = start(trial);
    skirl_effect unused = define_sparks(trial, "unused", NULL);
    define_sparks(trial, "child", NULL);
    skirl_effect sparks = define_sparks(trial, "sparks", "child");
    skirl_effect_desc group = skirl_effect_defaults();
    group.name = "both";
    group.parts[0].system = "sparks";
    group.parts[1].system = "child";
    skirl_effect both;
    ATTEMPT(trial, skirl_effect_create(world, &group, &both));

    skirl_play_desc play = skirl_play_defaults();
    skirl_instance instance;
    for (int i = 0; i < 5; i++) {
        ATTEMPT(trial, skirl_effect_play(world, i % 2 ? both : sparks, &play, &instance));
    }
    ATTEMPT(trial, skirl_instance_lay(world, instance, &(skirl_segment){.to.x = 2}, 1, 0));
    ATTEMPT(trial, skirl_instance_emit(world, instance, &(skirl_puff){.size = 1}, 1));
    tick(trial);
    ATTEMPT(trial, skirl_effect_destroy(world, unused));
    ATTEMPT(trial, skirl_instance_teleport(world, instance, corners[1], NO_ROTATION));
    ATTEMPT(trial, skirl_world_shift_origin(world, corners[2]));
    tick(trial);
    trial_capture(trial);
}

/* `block` needs a kind of particle from another file, and `rain` has children and a tier's count.
 */
static void builtin_effects(memory_trial *trial) {
    skirl_world *world = start(trial);
    ATTEMPT(trial, skirl_world_set_tier(world, SKIRL_TIER_MEDIUM));
    const char *const names[] = {"block", "rain"};
    skirl_play_desc play = skirl_play_defaults();
    for (int i = 0; i < 2; i++) {
        skirl_effect effect;
        ATTEMPT(trial, skirl_effect_find(world, names[i], &effect));
        ATTEMPT(trial, skirl_effect_play(world, effect, &play, NULL));
    }
    skirl_budgets budgets = {0};
    ATTEMPT(trial, skirl_world_get_budgets(world, SKIRL_TIER_MEDIUM, &budgets));
    budgets.rain = 9000;
    ATTEMPT(trial, skirl_world_set_budgets(world, SKIRL_TIER_HIGH, &budgets));
    ATTEMPT(trial, skirl_world_set_tier(world, SKIRL_TIER_HIGH));
    tick(trial);
}

static void a_pool_that_grows(memory_trial *trial) {
    skirl_world *world = start(trial);
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.emission.rate = 10000;
    skirl_effect effect;
    ATTEMPT(trial, skirl_particles_create(world, &desc, &effect));
    skirl_play_desc play = skirl_play_defaults();
    for (int i = 0; i < 2; i++) {
        ATTEMPT(trial, skirl_effect_play(world, effect, &play, NULL));
        tick(trial);
    }
}

static void fields(memory_trial *trial) {
    skirl_world *world = start(trial);
    skirl_height_field_desc ground = skirl_height_field_defaults();
    ground.columns = ground.rows = 4;
    ground.mesh = &tetrahedron;
    skirl_distance_field_desc solid = skirl_distance_field_defaults();
    solid.resolution = 4;
    solid.mesh = &tetrahedron;
    skirl_collider_desc desc = skirl_collider_defaults();
    skirl_collider collider;
    ATTEMPT(trial, skirl_collider_create(world, &desc, &collider));
    ATTEMPT(trial, skirl_height_field_create(world, &ground, &desc.surface));
    ATTEMPT(trial, skirl_collider_create(world, &desc, &collider));
    ATTEMPT(trial, skirl_distance_field_create(world, &solid, &desc.surface));
    desc.feels_forces = true;
    ATTEMPT(trial, skirl_collider_create(world, &desc, &collider));
    ATTEMPT(trial, skirl_surface_destroy(world, desc.surface));

    skirl_wind_desc breeze = skirl_wind_defaults();
    skirl_wind wind;
    ATTEMPT(trial, skirl_wind_create(world, &breeze, &wind));
    skirl_effect sparks = define_sparks(trial, "sparks", NULL);
    skirl_play_desc play = skirl_play_defaults();
    ATTEMPT(trial, skirl_effect_play(world, sparks, &play, NULL));
    tick(trial);
    ATTEMPT(trial, skirl_collider_destroy(world, collider));
    tick(trial);
}

static skirl_fluid create_pool(memory_trial *trial, float whitewater) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = 100;
    desc.max_particles = 150;
    desc.whitewater = whitewater;
    skirl_fluid fluid;
    ATTEMPT(trial, skirl_fluid_create(trial->world, &desc, &fluid));
    return fluid;
}

static void fluids(memory_trial *trial) {
    skirl_world *world = start(trial);
    define_sparks(trial, "spray", NULL); /* Smaller than the built-in ones. */
    define_sparks(trial, "foam", NULL);
    define_sparks(trial, "bubbles", NULL);
    skirl_fluid pool = create_pool(trial, 1);
    skirl_tap_desc tap = skirl_tap_defaults();
    ATTEMPT(trial, skirl_tap_create(world, pool, &tap, NULL));
    skirl_fluid_desc gas = skirl_fluid_defaults();
    gas.type = SKIRL_FLUID_GAS;
    gas.particle_count = 4;
    gas.positions = corners;
    gas.spacing = 0.5F;
    skirl_fluid steam;
    ATTEMPT(trial, skirl_fluid_create(world, &gas, &steam));
    skirl_collider_desc rock = skirl_collider_defaults();
    rock.position.x = 0.8F;
    skirl_collider collider;
    ATTEMPT(trial, skirl_collider_create(world, &rock, &collider));
    tick(trial);
    ATTEMPT(trial, skirl_fluid_destroy(world, steam));
    trial_capture(trial);
}

static void cloth_and_rope(memory_trial *trial) {
    skirl_world *world = start(trial);
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    cloth.columns = cloth.rows = 4;
    cloth.pins = &(skirl_pin){.vertex = 0};
    cloth.pin_count = 1;
    cloth.self_collision = true;
    skirl_body sheet;
    ATTEMPT(trial, skirl_cloth_create(world, &cloth, &sheet));
    tick(trial);
    cloth.mesh = &tetrahedron;
    cloth.tear_force = 50;
    ATTEMPT(trial, skirl_cloth_create(world, &cloth, NULL));
    skirl_rope_desc rope = skirl_rope_defaults();
    rope.segments = 3;
    rope.pins = cloth.pins;
    rope.pin_count = 1;
    ATTEMPT(trial, skirl_rope_create(world, &rope, NULL));
    ATTEMPT(trial, skirl_body_release_pins(world, sheet, 0, 1));
    ATTEMPT(trial, skirl_body_destroy(world, sheet));
    tick(trial);
    trial_capture(trial);
}

static void soft_and_loose_bodies(memory_trial *trial) {
    skirl_world *world = start(trial);
    skirl_soft_desc jelly = skirl_soft_defaults();
    jelly.shape = SKIRL_PRIMITIVE_BOX;
    jelly.resolution = 3;
    ATTEMPT(trial, skirl_soft_create(world, &jelly, NULL));
    skirl_grains_desc grains = skirl_grains_defaults();
    grains.particle_count = 8;
    ATTEMPT(trial, skirl_grains_create(world, &grains, NULL));
    grains.type = SKIRL_GRAINS_SAND;
    grains.position.x = 3;
    ATTEMPT(trial, skirl_grains_create(world, &grains, NULL));
    skirl_crowd_desc crowd = skirl_crowd_defaults();
    crowd.agent_count = 4;
    ATTEMPT(trial, skirl_crowd_create(world, &crowd, NULL));
    tick(trial);
}

static void rigid_bodies_in_water(memory_trial *trial) {
    skirl_world *world = start(trial);
    create_pool(trial, 0);
    skirl_effect dust = define_sparks(trial, "dust", NULL);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.position.y = 0.8F;
    ATTEMPT(trial, skirl_rigid_create(world, &desc, NULL));
    desc.mesh = &tetrahedron;
    desc.position.y = 3;
    desc.fragment_count = 2;
    skirl_reaction_desc reaction = skirl_reaction_defaults();
    ATTEMPT(trial, skirl_rigid_create(world, &desc, &reaction.body));
    reaction.event = SKIRL_EVENT_BREAK;
    reaction.effect = dust;
    ATTEMPT(trial, skirl_reaction_create(world, &reaction, NULL));
    ATTEMPT(trial, skirl_rigid_break(world, reaction.body));
    tick(trial);
    trial_capture(trial);

    skirl_body_vertex vertices[256];
    skirl_mesh_arrays_desc arrays = skirl_mesh_arrays_defaults();
    arrays.bodies = &reaction.body;
    arrays.body_count = 1;
    arrays.vertices = vertices;
    arrays.vertex_capacity = 256;
    ATTEMPT(trial, skirl_bodies_fill_arrays(world, &arrays));
    static skirl_shared_particle shared[2048];
    ATTEMPT(trial, skirl_shared_fill_array(world, shared, 2048));
}

static void play_scene(memory_trial *trial, const char *text) {
    trial_read_scene(trial, text);
    skirl_world *world = start(trial);
    ATTEMPT(trial, skirl_scene_start(trial->scene, world));
    ATTEMPT(trial, skirl_scene_advance(trial->scene, world, 0));
    ATTEMPT(trial, skirl_scene_advance(trial->scene, world, 0.03));
}

static void a_scene_of_effects(memory_trial *trial) {
    play_scene(trial, effects_scene);
    ATTEMPT(trial, skirl_scene_define(trial->scene, trial->world));
}

static void a_scene_of_fluid(memory_trial *trial) {
    play_scene(trial, fluid_scene);
}

static void a_scene_of_bodies(memory_trial *trial) {
    play_scene(trial, bodies_scene);
}

TRIAL_TEST(threads)
TRIAL_TEST(instances)
TRIAL_TEST(builtin_effects)
TRIAL_TEST(a_pool_that_grows)
TRIAL_TEST(fields)
TRIAL_TEST(fluids)
TRIAL_TEST(cloth_and_rope)
TRIAL_TEST(soft_and_loose_bodies)
TRIAL_TEST(rigid_bodies_in_water)
TRIAL_TEST(a_scene_of_effects)
TRIAL_TEST(a_scene_of_fluid)
TRIAL_TEST(a_scene_of_bodies)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_SLOW_ON_GPU(with_threads),
        TEST_SLOW_ON_GPU(with_instances),
        TEST_ON_LONG_CPU(with_builtin_effects),
        TEST_ON_LONG_GPU(with_builtin_effects),
        TEST_SLOW_ON_GPU(with_a_pool_that_grows),
        TEST_SLOW_ON_GPU(with_fields),
        TEST_SLOW_ON_GPU(with_fluids),
        TEST_SLOW_ON_GPU(with_cloth_and_rope),
        TEST_SLOW_ON_GPU(with_soft_and_loose_bodies),
        TEST_SLOW_ON_GPU(with_rigid_bodies_in_water),
        TEST_SLOW_ON_GPU(with_a_scene_of_effects),
        TEST_SLOW_ON_GPU(with_a_scene_of_fluid),
        TEST_SLOW_ON_GPU(with_a_scene_of_bodies),
    };
    return TEST_RUN(tests);
}
