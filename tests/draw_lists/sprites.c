/* Sprites and meshes in the lists: their places, colours, order and culling. */
#include "rig.h"

#include <stdlib.h>

static void the_layouts_are_those_documented(void **state) {
    (void)state;
    const size_t places[][2] = {
        {offsetof(skirl_sprite, fade), 12},     {offsetof(skirl_sprite, color), 16},
        {offsetof(skirl_sprite, uv), 32},       {offsetof(skirl_sprite, uv_reach), 40},
        {offsetof(skirl_sprite, right), 48},    {offsetof(skirl_sprite, up), 60},
        {offsetof(skirl_sprite, tints), 72},    {offsetof(skirl_sprite, reserved), 108},
        {offsetof(skirl_vertex, fade), 12},     {offsetof(skirl_vertex, color), 16},
        {offsetof(skirl_vertex, uv), 32},       {offsetof(skirl_vertex, normal), 40},
        {offsetof(skirl_vertex, reserved), 44},
    };
    for (size_t i = 0; i < SKL_COUNT(places); i++) {
        assert_int_equal(places[i][0], places[i][1]);
    }
}

static void a_sprite_is_its_particle_at_the_drawn_moment(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.lifetime = (skirl_range){1, 1};
    desc.start_size = (skirl_range){1, 1};
    desc.velocity.speed = (skirl_range){6, 6};
    desc.size_over_life = (skirl_curve){2, {0, 1}, {1, 3}};
    desc.color_over_life = (skirl_gradient){2, {0, 1}, {{1, 1, 0, 1}, {1, 0, 0, 0}}};
    desc.renderer.intensity = 2;
    test_start(rig.world, &desc, (skirl_vec3){1, 0, 0});
    assert_ok(rig.world, skirl_world_step_ticks(rig.world, 31, 0.25F));
    const float age = 30.25F / 60;
    assert_int_equal(rig_fill(&rig)->sprite_count, 1);
    const skirl_sprite *sprite = rig.lists->sprites;
    assert_at(sprite->position, 1, 6 * age, 0);
    assert_at(sprite->right, 0.5F + age, 0, 0);
    assert_at(sprite->up, 0, 0.5F + age, 0);
    assert_near(1 / sprite->fade, desc.renderer.softness * (1 + 2 * age), 1.0e-4);
    const float color[] = {2 * (1 - age), 2 * (1 - age) * (1 - age), 0, 1 - age};
    for (size_t i = 0; i < 4; i++) {
        assert_near(sprite->color[i], color[i], 1.0e-4);
    }
    rig_stop(&rig);
}

static void a_hosts_puffs_keep_their_sizes_and_children_their_tints(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(0);
    desc.name = "child";
    test_define(rig.world, &desc);
    desc.name = NULL;
    desc.start_color = (skirl_color){0.8F, 0.3F, 0.1F, 1};
    desc.sub_emitters[0] = (skirl_sub_emitter){"child", SKIRL_TRIGGER_BIRTH, 1, true, 0.5F};
    skirl_play_desc play = skirl_play_defaults();
    play.emits = false;
    skirl_instance instance = {0};
    assert_ok(rig.world,
              skirl_effect_play(rig.world, test_define(rig.world, &desc), &play, &instance));
    assert_ok(rig.world, skirl_instance_emit(rig.world, instance, &(skirl_puff){.size = 3}, 1));
    test_ticks(rig.world, 3);
    test_particles particles = test_capture(rig.world, (skirl_effect){0});
    assert_true(particles.count == 2 && rig_fill(&rig)->sprite_count == 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_near(particles.at[i].size, 1.5 * (i + 1), 1.0e-3);
        assert_near(2 * rig.lists->sprites[i].right.x, particles.at[i].size, 1.0e-4);
        assert_near(rig.lists->sprites[i].color[0], particles.at[i].color.r, 1.0e-4);
        assert_near(rig.lists->sprites[i].color[1], particles.at[i].color.g, 1.0e-4);
        assert_near(rig.lists->sprites[i].color[2], particles.at[i].color.b, 1.0e-4);
    }
    free(particles.at);
    rig_stop(&rig);
}

static void local_particles_turn_with_their_instance(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.local_space = true;
    desc.shape.offset.x = 2;
    skirl_instance instance = test_start(rig.world, &desc, ORIGIN);
    test_ticks(rig.world, 1);
    const skirl_quat quarter_turn = {0, 0, sqrtf(0.5F), sqrtf(0.5F)};
    assert_ok(rig.world,
              skirl_instance_move(rig.world, instance, (skirl_vec3){2, 0, 0}, quarter_turn));
    assert_ok(rig.world, skirl_world_step_ticks(rig.world, 1, 0.5F));
    assert_at(rig_fill(&rig)->sprites[0].position, 1 + sqrtf(2), sqrtf(2), 0);
    rig_stop(&rig);
}

static void all_effects_share_one_draw_from_back_to_front(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(700);
    desc.shape.type = SKIRL_SHAPE_BOX;
    desc.shape.size = (skirl_vec3){1, 1, 90};
    desc.shape.offset.z = -37;
    test_start(rig.world, &desc, ORIGIN);
    desc.renderer.blend = SKIRL_BLEND_ADDITIVE;
    test_start(rig.world, &desc, ORIGIN);
    test_ticks(rig.world, 1);
    const skirl_lists *lists = rig_fill(&rig);
    assert_true(lists->draw_count == 1 && lists->sprite_count == 1400);
    uint32_t additive = lists->sprites[0].color[3] == 0;
    for (uint32_t i = 1; i < lists->sprite_count; i++) {
        float depth = EYE_METRES - lists->sprites[i].position.z;
        assert_true(depth <= (EYE_METRES - lists->sprites[i - 1].position.z) * (1 + 4.0e-6F));
        additive += lists->sprites[i].color[3] == 0;
    }
    assert_int_equal(additive, 700);
    rig_stop(&rig);
}

/* A lens is the projection's third row, or with `is_flat` an orthographic view 20 m wide. */
static void only_what_may_show_is_listed(void **state) {
    (void)state;
    const float n = NEAR_METRES;
    const float f = FAR_METRES;
    const struct {
        skirl_clip_depth clip_depth;
        float slope, offset;
        bool is_flat, is_endless;
    } lenses[] = {
        {SKIRL_CLIP_ZERO_TO_ONE, f / (n - f), n * f / (n - f)},
        {SKIRL_CLIP_MINUS_ONE_TO_ONE, (n + f) / (n - f), 2 * n * f / (n - f)},
        {SKIRL_CLIP_ONE_TO_ZERO, n / (f - n), n * f / (f - n)},
        {SKIRL_CLIP_ONE_TO_ZERO, 0, n, .is_endless = true},
        {SKIRL_CLIP_ZERO_TO_ONE, 1 / (n - f), n / (n - f), true},
        {SKIRL_CLIP_MINUS_ONE_TO_ONE, 2 / (n - f), (n + f) / (n - f), true},
        {SKIRL_CLIP_ONE_TO_ZERO, 1 / (f - n), f / (f - n), true},
    };
    /* From back to front. The first five show, some only by an edge; then one past the far plane.
     */
    const skirl_vec3 places[] = {{0, 0, -89},  {10.3F, 0, 0}, {0, -10.3F, 0}, {0, 0, 0},
                                 {0, 0, 8.5F}, {0, 0, -91},   {12, 0, 0},     {-12, 0, 0},
                                 {0, 12, 0},   {0, -12, 0},   {0, 0, 8.9F},   {0, 0, 20}};
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.start_size = (skirl_range){1, 1};
    skirl_effect effect = test_define(rig.world, &desc);
    for (size_t i = 0; i < SKL_COUNT(places); i++) {
        test_play(rig.world, effect, places[i]);
    }
    test_ticks(rig.world, 1);
    for (size_t i = 0; i < SKL_COUNT(lenses); i++) {
        float *projection = rig.frame.projection;
        rig.frame.clip_depth = lenses[i].clip_depth;
        projection[0] = projection[5] = lenses[i].is_flat ? 1 / EYE_METRES : 1;
        projection[10] = lenses[i].slope;
        projection[11] = lenses[i].is_flat ? 0 : -1;
        projection[14] = lenses[i].offset;
        projection[15] = lenses[i].is_flat ? 1 : 0;
        assert_int_equal(rig_fill(&rig)->sprite_count, 5 + lenses[i].is_endless);
        const skirl_sprite *sprites = rig.lists->sprites + lenses[i].is_endless;
        for (size_t k = 0; k < 5; k++) {
            assert_at(sprites[k].position, places[k].x, places[k].y, places[k].z);
        }
        assert_near(sprites[4].color[3], 7 / 27.0, 1.0e-3); /* A third through the near fade. */
    }
    assert_ok(rig.world, skirl_effect_show(rig.world, effect, 0));
    assert_int_equal(rig_fill(&rig)->draw_count, 0);
    rig_stop(&rig);
}

static void a_speck_is_two_pixels_wide_and_fainter(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.start_size = (skirl_range){0.01F, 0.01F};
    desc.renderer.softness = 0;
    test_start(rig.world, &desc, ORIGIN);
    test_ticks(rig.world, 1);
    assert_at(rig_fill(&rig)->sprites[0].right, 0.02F, 0, 0);
    assert_near(rig.lists->sprites[0].color[3], 1 / 16.0, 1.0e-5);
    rig_stop(&rig);
}

static void a_streak_lies_along_its_way_and_a_flat_sprite_over_the_ground(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.start_size = (skirl_range){1, 1};
    desc.renderer.mode = SKIRL_RENDER_HORIZONTAL;
    test_start(rig.world, &desc, (skirl_vec3){0, -5, -10});
    desc.renderer.mode = SKIRL_RENDER_STREAK;
    desc.renderer.speed_scale = 1;
    desc.velocity.direction = (skirl_vec3){1, 0, 0};
    desc.velocity.speed = (skirl_range){3, 3};
    test_start(rig.world, &desc, ORIGIN);
    test_ticks(rig.world, 1);
    const skirl_sprite *sprites = rig_fill(&rig)->sprites;
    const float nearer = 1 - (0.5F + 4 * 0.04F) / 20; /* By its softness, and four pixels. */
    assert_at(sprites[0].position, 0, -5 * nearer, EYE_METRES - 20 * nearer);
    assert_at(sprites[0].right, 0.5F * nearer, 0, 0);
    assert_at(sprites[0].up, 0, 0, -0.5F * nearer);
    assert_at(sprites[1].up, 2, 0, 0);
    assert_near(fabsf(sprites[1].right.y), 0.5, 1.0e-5);
    rig_stop(&rig);
}

static void meshes_show_the_faces_toward_the_eye(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = test_burst(1);
    desc.start_size = (skirl_range){2, 2};
    desc.renderer.mode = SKIRL_RENDER_MESH;
    desc.renderer.blend = SKIRL_BLEND_ADDITIVE;
    test_start(rig.world, &desc, ORIGIN);
    desc.renderer.blend = SKIRL_BLEND_ALPHA;
    test_start(rig.world, &desc, ORIGIN);
    test_ticks(rig.world, 1);
    const skirl_lists *lists = rig_fill(&rig);
    assert_true(lists->draw_count == 2 && lists->draws[0].kind == SKIRL_DRAW_SOLIDS);
    assert_in_range(lists->draws[0].count, 3 * 6, 3 * 10);
    assert_in_range(lists->draws[1].count, 3 * 6, 3 * 10);
    for (uint32_t i = 0; i < lists->index_count; i++) {
        const skirl_vertex *vertex = &lists->vertices[lists->indices[i]];
        skirl_vec3 normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
        assert_near(skl_length(vertex->position), 1, 1.0e-4);
        assert_near(skl_dot(normal, vertex->position) / 127, 0.7947, 0.02); /* The inner radius. */
        assert_true(normal.z > 0);
        assert_true(vertex->color[3] == (i < lists->draws[0].count ? 1.0F : 0.0F));
    }
    rig_stop(&rig);
}

static skirl_vec3 z_up_in_centimetres(skirl_vec3 v) {
    return (skirl_vec3){100 * v.x, 100 * v.z, 100 * v.y};
}

static skirl_vec3 z_up(skirl_vec3 v) {
    return (skirl_vec3){v.x, -v.z, v.y};
}

static skirl_vec3 left_handed(skirl_vec3 v) {
    return (skirl_vec3){v.x, v.y, -v.z};
}

typedef struct host {
    skirl_vec3 (*to_host)(skirl_vec3 position);
    skirl_up_axis up_axis;
    bool left_handed;
    float units;
} host;

/* The rig's camera. A left-handed view looks along +z, as Direct3D's do. */
static void set_camera(const host *of, skirl_lists_frame_desc *frame) {
    float ahead = of->left_handed ? 1 : -1;
    const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -ahead}};
    for (size_t row = 0; row < 3; row++) {
        skirl_vec3 axis = skl_scale(of->to_host(axes[row]), 1 / of->units);
        frame->view[row] = axis.x;
        frame->view[4 + row] = axis.y;
        frame->view[8 + row] = axis.z;
    }
    frame->view[14] = ahead * EYE_METRES * of->units;
    frame->projection[10] *= -ahead;
    frame->projection[11] = ahead;
    frame->projection[14] *= of->units;
    frame->to_sun = of->to_host((skirl_vec3){1, 2, 3});
}

static void assert_converted(const host *of, skirl_vec3 value, skirl_vec3 own) {
    assert_near(skl_length(skl_sub(value, of->to_host(own))) / of->units, 0, 2.0e-4);
}

static void lists_are_in_the_hosts_space(void **state) {
    (void)state;
    const host hosts[] = {{z_up, SKIRL_UP_Z, false, 1},
                          {left_handed, SKIRL_UP_Y, true, 1},
                          {z_up_in_centimetres, SKIRL_UP_Z, true, 100}};
    test_rig own = rig_start(NULL, NULL);
    own.frame.to_sun = (skirl_vec3){1, 2, 3};
    play_everything(own.world, NULL);
    const skirl_lists *expected = rig_fill(&own);
    for (const host *of = hosts; of < hosts + SKL_COUNT(hosts); of++) {
        skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
        desc.up_axis = of->up_axis;
        desc.left_handed = of->left_handed;
        desc.units_per_metre = of->units;
        test_rig rig = rig_start(&desc, NULL);
        set_camera(of, &rig.frame);
        play_everything(rig.world, of->to_host);
        const skirl_lists *lists = rig_fill(&rig);
        assert_int_equal(lists->sprite_count, expected->sprite_count);
        assert_int_equal(lists->vertex_count, expected->vertex_count);
        for (uint32_t i = 0; i < lists->sprite_count; i++) {
            const skirl_sprite *sprite = &lists->sprites[i];
            assert_converted(of, sprite->position, expected->sprites[i].position);
            assert_converted(of, sprite->right, expected->sprites[i].right);
            assert_converted(of, sprite->up, expected->sprites[i].up);
            assert_near(sprite->fade * of->units / expected->sprites[i].fade, 1, 1.0e-4);
            assert_near(sprite->tints[0][1], expected->sprites[i].tints[0][1], 1.0e-3);
        }
        for (uint32_t i = 0; i < lists->vertex_count; i++) {
            assert_converted(of, lists->vertices[i].position, expected->vertices[i].position);
            assert_near(lists->vertices[i].color[1], expected->vertices[i].color[1], 1.0e-3);
        }
        rig_stop(&rig);
    }
    rig_stop(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layouts_are_those_documented),
        cmocka_unit_test(a_sprite_is_its_particle_at_the_drawn_moment),
        cmocka_unit_test(a_hosts_puffs_keep_their_sizes_and_children_their_tints),
        cmocka_unit_test(local_particles_turn_with_their_instance),
        cmocka_unit_test(all_effects_share_one_draw_from_back_to_front),
        cmocka_unit_test(only_what_may_show_is_listed),
        cmocka_unit_test(a_speck_is_two_pixels_wide_and_fainter),
        cmocka_unit_test(a_streak_lies_along_its_way_and_a_flat_sprite_over_the_ground),
        cmocka_unit_test(meshes_show_the_faces_toward_the_eye),
        cmocka_unit_test(lists_are_in_the_hosts_space),
    };
    return TEST_RUN(tests);
}
