/* Soft bodies. */
#include "bodies/rig.h"

/* An octahedron's faces, each cut in four, and so on, give a ball whose volume can be summed. */
#define MOST_TRIANGLES 512
typedef struct ball {
    skirl_vec3 corners[3 * MOST_TRIANGLES];
    uint32_t indices[3 * MOST_TRIANGLES];
    skirl_mesh mesh;
} ball;

static void add_face(ball *made, skirl_vec3 a, skirl_vec3 b, skirl_vec3 c, int cuts) {
    const skirl_vec3 up = {0, 1, 0};
    if (cuts > 0) {
        skirl_vec3 ab = skl_normalize(skl_add(a, b), up);
        skirl_vec3 bc = skl_normalize(skl_add(b, c), up);
        skirl_vec3 ca = skl_normalize(skl_add(c, a), up);
        add_face(made, a, ab, ca, cuts - 1);
        add_face(made, ab, b, bc, cuts - 1);
        add_face(made, ca, bc, c, cuts - 1);
        add_face(made, ab, bc, ca, cuts - 1);
        return;
    }
    const skirl_vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++, made->mesh.vertex_count++) {
        made->corners[made->mesh.vertex_count] = skl_scale(corners[i], 0.5F);
        made->indices[made->mesh.vertex_count] = made->mesh.vertex_count;
    }
    made->mesh.triangle_count++;
}

static void make_ball(ball *made, int cuts) {
    made->mesh = (skirl_mesh){.positions = made->corners, .indices = made->indices};
    for (int octant = 0; octant < 8; octant++) {
        skirl_vec3 x = {octant & 1 ? -1.0F : 1.0F, 0, 0};
        skirl_vec3 y = {0, octant & 2 ? -1.0F : 1.0F, 0};
        skirl_vec3 z = {0, 0, octant & 4 ? -1.0F : 1.0F};
        bool is_mirrored = x.x * y.y * z.z < 0;
        add_face(made, x, is_mirrored ? z : y, is_mirrored ? y : z, cuts);
    }
}

/* Particles are numbered as their places first appear among the vertices. */
static double volume_of(const ball *made, const rig_shot *shot) {
    uint32_t particles[3 * MOST_TRIANGLES] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < made->mesh.vertex_count; i++) {
        uint32_t same = 0;
        while (rig_distance(made->corners[same], made->corners[i]) > 1.0e-6F) {
            same++;
        }
        particles[i] = same < i ? particles[same] : count++;
    }
    double volume = 0;
    for (uint32_t i = 0; i < made->mesh.vertex_count; i += 3) {
        const skirl_vec3 *at = shot ? shot->at : made->corners;
        const uint32_t *corners = (shot ? particles : made->indices) + i;
        volume += skl_dot(at[corners[0]], skl_cross(at[corners[1]], at[corners[2]])) / 6.0;
    }
    return volume;
}

static void keeps_its_volume_as_it_squashes(void **state) {
    static ball made;
    make_ball(&made, test_is_long() ? 3 : 2);
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.mesh = &made.mesh;
    desc.position.y = 1;
    desc.stiffness = 0.1F;
    skirl_body jelly = rig_soft(world, &desc);
    float least_height = 1;
    for (int i = 0; i < 10; i++) {
        test_ticks(world, 4);
        const rig_shot *shot = rig_look(world, jelly);
        assert_near(volume_of(&made, shot) / volume_of(&made, NULL), 1, 0.02);
        least_height = fminf(least_height, shot->high.y - shot->low.y);
    }
    assert_true(least_height < 0.75);
    skirl_world_destroy(world);
}

static void inflates_to_its_pressure(void **state) {
    static ball made;
    make_ball(&made, 2);
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.mesh = &made.mesh;
    desc.pressure = 3;
    skirl_body balloon = rig_soft(world, &desc);
    test_ticks(world, 45);
    const rig_shot *shot = rig_look(world, balloon);
    assert_near(volume_of(&made, shot) / volume_of(&made, NULL), 3, 0.06);
    assert_near(skl_length(shot->centre), 0, 0.001);
    skirl_world_destroy(world);
}

static const rig_shot *stand(void **state, skirl_soft_desc desc, uint32_t substeps,
                             uint32_t ticks) {
    skirl_world *world = rig_world(state, substeps);
    rig_floor(world);
    desc.stiffness = 0.3F;
    desc.damping = 0.5F;
    desc.position.y = 0.52F;
    skirl_body jelly = rig_soft(world, &desc);
    test_ticks(world, ticks);
    const rig_shot *shot = rig_look(world, jelly);
    skirl_world_destroy(world);
    return shot;
}

static void squashes_alike_however_fine_or_light(void **state) {
    const struct {
        uint32_t resolution, substeps;
        float mass;
    } cases[] = {{6, 0, 1}, {8, 20, 1.0e-5F}, {12, 0, 1000}, {24, 0, 1.0e-5F}};
    float first = 0;
    for (size_t i = 0; i < (test_is_long() ? 4U : 2U); i++) {
        skirl_soft_desc desc = skirl_soft_defaults();
        desc.resolution = cases[i].resolution;
        desc.mass = cases[i].mass;
        const rig_shot *shot = stand(state, desc, cases[i].substeps, test_is_long() ? 180 : 60);
        float squash = 0.5F - (shot->centre.y - shot->low.y);
        first = i == 0 ? squash : first;
        assert_true(squash > 0.05);
        assert_near(squash, first, 0.1 * first);
    }
}

static void a_very_light_and_fine_one_settles(void **state) {
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.shape = SKIRL_PRIMITIVE_BOX;
    desc.resolution = test_is_long() ? 24 : 6;
    desc.mass = 1.0e-5F;
    assert_true(stand(state, desc, 0, test_is_long() ? 180 : 90)->fastest < 0.01);
}

static void a_small_fast_one_bounces_off_a_coarse_one(void **state) {
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.shape = SKIRL_PRIMITIVE_BOX;
    desc.resolution = 6;
    desc.mass = 10;
    skirl_body wall = rig_soft(world, &desc);
    desc = skirl_soft_defaults();
    desc.resolution = 6;
    desc.scale = (skirl_vec3){0.2F, 0.2F, 0.2F};
    desc.mass = 0.1F;
    desc.position.x = -0.7F;
    desc.velocity.x = 6;
    skirl_body thrown = rig_soft(world, &desc);
    test_ticks(world, 20);
    assert_true(rig_look(world, thrown)->high.x < rig_look(world, wall)->low.x);
    skirl_world_destroy(world);
}

static void a_rolling_balloon_does_not_drive_itself(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 6;
    desc.pressure = 3;
    desc.damping = 0.1F;
    desc.position.y = 0.6F;
    desc.velocity.x = 2;
    skirl_body balloon = rig_soft(world, &desc);
    test_ticks(world, test_is_long() ? 360 : 90);
    /* A thin shell that slides and then rolls keeps three fifths of its speed. */
    const rig_shot *shot = rig_look(world, balloon);
    assert_true(shot->centre.x > 1 && shot->velocity.x < 2 * 0.6);
    skirl_world_destroy(world);
}

static void two_that_collide_keep_their_momentum(void **state) {
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 6;
    desc.mass = 3;
    skirl_body struck = rig_soft(world, &desc);
    desc.mass = 1;
    desc.position.x = -1.3F;
    desc.velocity.x = 3;
    skirl_body thrown = rig_soft(world, &desc);
    test_ticks(world, 30);
    const rig_shot *one = rig_look(world, struck);
    const rig_shot *other = rig_look(world, thrown);
    assert_near(3 * one->velocity.x + other->velocity.x, 3, 0.01);
    assert_true(one->velocity.x > 0.75 && one->velocity.x < 1.5);
    assert_true(other->high.x < one->low.x);
    skirl_world_destroy(world);
}

static void two_that_start_in_each_other_part_gently(void **state) {
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 7;
    skirl_body left = rig_soft(world, &desc);
    desc.position.x = 0.5F;
    skirl_body right = rig_soft(world, &desc);
    test_ticks(world, 60);
    const rig_shot *one = rig_look(world, left);
    const rig_shot *other = rig_look(world, right);
    assert_true(one->high.x < other->low.x);
    assert_true(other->velocity.x < 1);
    skirl_world_destroy(world);
}

static void a_heavy_ball_bounces_on_a_jelly(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.shape = SKIRL_PRIMITIVE_BOX;
    desc.scale.y = 0.5F;
    desc.position.y = 0.26F;
    desc.mass = 20;
    rig_soft(world, &desc);
    skirl_body load = rig_rigid(world, SKIRL_PRIMITIVE_SPHERE, 0.3F, 1.5F, 20);
    test_ticks(world, 55);
    assert_true(rig_look(world, load)->centre.y > 0.65);
    skirl_world_destroy(world);
}

static void a_rolling_one_comes_to_rest(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.scale = (skirl_vec3){0.5F, 0.5F, 0.5F};
    desc.position.y = 0.3F;
    desc.velocity.x = 0.5F;
    skirl_body load = rig_soft(world, &desc);
    test_ticks(world, 720);
    assert_true(rig_look(world, load)->fastest == 0);
    skirl_world_destroy(world);
}

static void an_overblown_one_bursts(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 5;
    desc.tear_strain = 0.3F;
    desc.pressure = 1.5F;
    rig_soft(world, &desc);
    test_ticks(world, 35);
    assert_int_equal(test_stats(world).tears, 0);
    desc.pressure = 4;
    rig_soft(world, &desc);
    test_ticks(world, 35);
    assert_true(test_stats(world).tears > 0);
    skirl_world_destroy(world);
}

static void one_that_starts_in_the_floor_comes_out_gently(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 6;
    desc.position.y = 0.2F;
    skirl_body jelly = rig_soft(world, &desc);
    for (int i = 0; i < 10; i++) {
        test_ticks(world, 6);
        assert_true(rig_look(world, jelly)->velocity.y < 1);
    }
    assert_true(rig_look(world, jelly)->low.y > 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(keeps_its_volume_as_it_squashes),
        TEST_ON_BOTH(inflates_to_its_pressure),
        TEST_SLOW_ON_GPU(squashes_alike_however_fine_or_light),
        TEST_SLOW_ON_GPU(a_very_light_and_fine_one_settles),
        TEST_ON_BOTH(a_small_fast_one_bounces_off_a_coarse_one),
        TEST_SLOW_ON_GPU(a_rolling_balloon_does_not_drive_itself),
        TEST_ON_BOTH(two_that_collide_keep_their_momentum),
        TEST_SLOW_ON_GPU(two_that_start_in_each_other_part_gently),
        TEST_SLOW_ON_GPU(a_heavy_ball_bounces_on_a_jelly),
        TEST_SLOW_ON_GPU(a_rolling_one_comes_to_rest),
        TEST_ON_BOTH(an_overblown_one_bursts),
        TEST_ON_BOTH(one_that_starts_in_the_floor_comes_out_gently),
    };
    return TEST_RUN(tests);
}
