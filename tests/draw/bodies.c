/* Bodies in a host's frame. */
#include "body_tests.h"

static skirl_world *cpu_world(void) {
    return weightless_world(host_world_desc(SKIRL_BACKEND_CPU));
}

static test_shot flat_shot(void) {
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.lens = LENS_ORTHOGRAPHIC;
    return shot;
}

static void paint(skirl_world *world, skirl_body body, skirl_color color) {
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.color = color;
    assert_ok(world, skirl_body_set_look(world, body, &look));
}

/* What all bodies cover, in square metres. */
static double area_of(skirl_world *world) {
    test_shot shot = flat_shot();
    test_picture picture = host_take(world, &shot);
    double pixels = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        pixels += picture.pixels[i].a;
    }
    picture_free(picture);
    return pixels / pow(shot_pixels_per_metre(&shot), 2);
}

static test_light light_in(skirl_world *world, const test_shot *shot) {
    test_picture picture = host_take(world, shot);
    test_light light = picture_light(picture);
    picture_free(picture);
    return light;
}

static skirl_color middle_of(skirl_world *world, const test_shot *shot) {
    test_picture picture = host_take(world, shot);
    skirl_color middle = picture_middle(picture);
    picture_free(picture);
    return middle;
}

/* It leaves the world empty. */
static void check_area(skirl_world *world, skirl_body body, double expected, double tolerance) {
    assert_near(area_of(world) / expected, 1, tolerance);
    assert_ok(world, skirl_body_destroy(world, body));
}

static void each_body_covers_its_own_outline(void **state) {
    skirl_world *world = weightless_world(host_world_desc(test_backend(state)));
    skirl_body body = add_sheet(world, ORIGIN, 9, 6);
    test_ticks(world, 1);
    check_area(world, body, 9 * 6, 0.03);

    skirl_rope_desc rope = skirl_rope_defaults();
    rope.start = (skirl_vec3){-4, -3, 0};
    rope.end = (skirl_vec3){4, 3, 0};
    rope.radius = 0.3F;
    rope.segments = 8;
    assert_ok(world, skirl_rope_create(world, &rope, &body));
    test_ticks(world, 1);
    check_area(world, body, 10 * 0.6, 0.03);

    skirl_rigid_desc rigid = skirl_rigid_defaults();
    rigid.shape = SKIRL_PRIMITIVE_SPHERE;
    rigid.scale = (skirl_vec3){6, 6, 6};
    assert_ok(world, skirl_rigid_create(world, &rigid, &body));
    test_ticks(world, 1);
    check_area(world, body, SKL_PI * 9, 0.01);
    assert_near(area_of(world), 0, 0);
    skirl_world_destroy(world);
}

static void a_coarse_soft_body_is_drawn_round(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_soft_desc soft = skirl_soft_defaults();
    soft.resolution = 4;
    soft.scale = (skirl_vec3){8, 8, 8};
    skirl_body ball = {0};
    assert_ok(world, skirl_soft_create(world, &soft, &ball));
    check_area(world, ball, SKL_PI * 16, 0.03);
    skirl_world_destroy(world);
}

static void fragments_fill_the_body_that_broke(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_rigid_desc box = skirl_rigid_defaults();
    box.scale = (skirl_vec3){8, 5, 2};
    box.fragment_count = 12;
    box.dust = 0;
    skirl_body wall = {0};
    assert_ok(world, skirl_rigid_create(world, &box, &wall));
    double whole = area_of(world);
    assert_ok(world, skirl_rigid_break(world, wall));
    test_ticks(world, 2);
    skirl_transform first = {.size = sizeof first};
    assert_ok(world, skirl_rigid_get_transform(world, wall, 0, &first));
    assert_near(first.scale, 0, 0);
    assert_near(whole / 40, 1, 0.03);
    check_area(world, wall, whole, 0.03);
    skirl_world_destroy(world);
}

static void torn_faces_and_hidden_bodies_are_not_drawn(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body sheet = add_sheet(world, ORIGIN, 9, 6);
    double whole = area_of(world);
    tear_faces(world, sheet, 8);
    assert_near(area_of(world) / whole, 1 - 8 / 32.0, 0.015);
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.visible = false;
    assert_ok(world, skirl_body_set_look(world, sheet, &look));
    assert_near(area_of(world), 0, 0);
    skirl_world_destroy(world);
}

static void sun_behind_the_camera(skirl_frame_desc *frame) {
    frame->to_sun = (skirl_vec3){0, 0, frame->view[10]};
    frame->ambient_color = (skirl_color){0, 0, 0, 1};
}

static void cloth_is_lit_on_both_sides_and_is_darker_and_glossier_when_wet(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body sheet = add_sheet(world, ORIGIN, 9, 6);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.set_light = sun_behind_the_camera;
    test_light dry = light_in(world, &shot);
    assert_near(dry.peak, 0.6 * 0.75, 0.1);
    shot.eye.z = -shot.eye.z;
    assert_near(light_in(world, &shot).total / dry.total, 1, 0.01);

    test_shot aside = shot;
    aside.eye.x = aside.eye.z; /* Out of the sun's image. */
    double dry_aside = light_in(world, &aside).total;
    soak(world, sheet);
    assert_true(light_in(world, &aside).total < 0.7 * dry_aside);
    assert_true(light_in(world, &shot).peak > 2 * dry.peak);
    skirl_world_destroy(world);
}

static void stripes_follow_the_uvs(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.color = (skirl_color){1, 0, 0, 1};
    look.second_color = (skirl_color){0, 1, 0, 1};
    look.stripes_u = 3;
    assert_ok(world, skirl_body_set_look(world, add_sheet(world, ORIGIN, 9, 6), &look));
    test_shot shot = flat_shot();
    test_picture picture = host_take(world, &shot);
    for (int stripe = 0; stripe < 3; stripe++) {
        double x = SHOT_WIDTH / 2.0 + (stripe - 1) * 3 * shot_pixels_per_metre(&shot);
        skirl_color color = picture_at(picture, (uint32_t)x, SHOT_HEIGHT / 2);
        assert_true(stripe == 1 ? color.g > 5 * color.r : color.r > 5 * color.g);
    }
    picture_free(picture);
    skirl_world_destroy(world);
}

static void bodies_are_drawn_between_ticks(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_rigid_desc box = skirl_rigid_defaults();
    box.velocity.x = 120;
    assert_ok(world, skirl_rigid_create(world, &box, NULL));
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    cloth.columns = cloth.rows = 3;
    cloth.position.y = 3;
    cloth.rotation = UPRIGHT;
    cloth.velocity = box.velocity;
    cloth.wind_response = 0;
    assert_ok(world, skirl_cloth_create(world, &cloth, NULL));
    test_shot shot = flat_shot();
    for (int tick = 0; tick < 3; tick++) {
        float fraction = 0.25F + 0.3F * (float)tick;
        assert_ok(world, skirl_world_step_ticks(world, 1, fraction));
        double x = (light_in(world, &shot).x - SHOT_WIDTH / 2.0) / shot_pixels_per_metre(&shot);
        assert_near(x, 2 * ((float)tick + fraction), 0.1);
    }
    skirl_world_destroy(world);
}

/* A walker's shoulders and a bird's wings lie across its way. */
static void agents_face_their_heading(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        bool goes_along_x = variant % 2;
        skirl_world *world = cpu_world();
        skirl_crowd_desc crowd = skirl_crowd_defaults();
        crowd.mode = variant / 2 ? SKIRL_CROWD_FLOCK : SKIRL_CROWD_GROUND;
        crowd.agent_count = 1;
        crowd.positions = &ORIGIN;
        crowd.speed = 0.3F;
        crowd.has_goal = true;
        crowd.goal = goes_along_x ? (skirl_vec3){100, 0, 0} : (skirl_vec3){0, 0, 100};
        assert_ok(world, skirl_crowd_create(world, &crowd, NULL));
        test_ticks(world, 240);
        test_shot shot = flat_shot();
        shot.target = skl_scale(crowd.goal, 0.01F);
        shot.eye = skl_add(shot.target, (skirl_vec3){0, 3, 0.01F});
        test_light light = light_in(world, &shot);
        assert_true(goes_along_x ? light.yy > 1.3 * light.xx : light.xx > 1.3 * light.yy);
        skirl_world_destroy(world);
    }
}

static void any_hosts_frame_gives_the_same_picture(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    add_sheet(world, (skirl_vec3){-4, 1, 1}, 6, 4);
    paint(world, add_sheet(world, (skirl_vec3){-2, 1, 2}, 4, 3), (skirl_color){1, 0, 0, 0.5F});
    add_sheet(world, (skirl_vec3){-3, 2, -1}, 6, 4);
    test_shot shot = arena_shot(SKIRL_PATH_RASTER);
    test_picture reference = host_take(world, &shot);
    shot.skips_opaque = shot.uses_render = true;
    assert_same_picture(host_take(world, &shot), reference, ROUNDING_DB);
    shot.skips_opaque = shot.uses_render = false;
    shot.view.reversed_depth = true;
    shot.lens = LENS_INFINITE;
    assert_same_picture(host_take(world, &shot), reference, ROUNDING_DB);

    /* Larger, so that rounding the outlines to whole pixels counts for little. */
    shot.width *= 3;
    shot.height *= 3;
    double single = light_in(world, &shot).total;
    shot.view.sample_count = 4;
    assert_near(light_in(world, &shot).total / single, 1, 0.01);
    picture_free(reference);
    skirl_world_destroy(world);
}

/* A wrong winding would show a solid's unlit inside. */
static void a_hosts_own_axes_give_the_same_picture(void **state) {
    (void)state;
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    test_picture reference = {0};
    size_t space = 0;
    do {
        skirl_world *world = weightless_world(desc);
        skirl_rigid_desc ball = skirl_rigid_defaults();
        ball.shape = SKIRL_PRIMITIVE_SPHERE;
        ball.position.x = 2 * desc.units_per_metre;
        ball.scale = skl_scale(ball.scale, 5 * desc.units_per_metre);
        assert_ok(world, skirl_rigid_create(world, &ball, NULL));
        if (space == 0) {
            reference = host_take(world, &shot);
        } else {
            assert_same_picture(host_take(world, &shot), reference, FAST_PATH_DB);
        }
        skirl_world_destroy(world);
    } while (host_take_space(space++, &desc, &shot));
    assert_true(picture_light(reference).peak > 0.4);
    picture_free(reference);
}

static void darkness(skirl_frame_desc *frame) {
    frame->sun_color = frame->ambient_color = (skirl_color){0, 0, 0, 1};
}

static void sheer_cloth_lets_through_what_its_opacity_leaves(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body sheet = add_sheet(world, ORIGIN, 9, 6);
    test_shot shot = flat_shot();
    shot.background = WHITE;
    shot.set_light = darkness;
    paint(world, sheet, (skirl_color){0, 0, 0, 0.3F});
    double thin = middle_of(world, &shot).g;
    paint(world, sheet, (skirl_color){0, 0, 0, 1 - 0.7F * 0.7F});
    assert_true(thin > 0.7 && thin < 0.85);
    assert_near(middle_of(world, &shot).g, thin * thin, 0.01);
    skirl_world_destroy(world);
}

static void every_form_shows_and_draws_do_not_grow_with_the_bodies(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body bodies[TROUPE];
    add_troupe(world, 1, bodies);
    test_ticks(world, 2);
    double area = area_of(world);
    skirl_stats few = {.size = sizeof few};
    skirl_world_get_stats(world, &few);
    skirl_body_look_desc hidden = skirl_body_look_defaults();
    hidden.visible = false;
    for (uint32_t member = 0; member < TROUPE; member++) {
        assert_ok(world, skirl_body_set_look(world, bodies[member], &hidden));
        double left = area_of(world);
        assert_true(left < area - 0.03);
        area = left;
    }
    assert_near(area, 0, 0);

    for (int copy = 0; copy < 20; copy++) {
        add_troupe(world, 1, bodies);
    }
    assert_true(area_of(world) > 1);
    skirl_stats many = {.size = sizeof many};
    skirl_world_get_stats(world, &many);
    assert_int_equal(few.draw_calls, 8);
    assert_int_equal(many.draw_calls, few.draw_calls);
    skirl_world_destroy(world);
}

static void a_bad_look_is_refused_by_name(void **state) {
    (void)state;
    skirl_world *world = cpu_world();
    skirl_body sheet = add_sheet(world, ORIGIN, 1, 1);
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.roughness = 2;
    assert_refused(world, skirl_body_set_look(world, sheet, &look), SKIRL_ERROR_INVALID,
                   "roughness");
    look = skirl_body_look_defaults();
    look.second_color.g = NAN;
    assert_refused(world, skirl_body_set_look(world, sheet, &look), SKIRL_ERROR_INVALID,
                   "second_color");
    assert_ok(world, skirl_body_destroy(world, sheet));
    assert_refused(world, skirl_body_set_look(world, sheet, &look), SKIRL_ERROR_STALE_HANDLE,
                   "gone");
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(each_body_covers_its_own_outline),
        cmocka_unit_test(a_coarse_soft_body_is_drawn_round),
        cmocka_unit_test(fragments_fill_the_body_that_broke),
        cmocka_unit_test(torn_faces_and_hidden_bodies_are_not_drawn),
        cmocka_unit_test(cloth_is_lit_on_both_sides_and_is_darker_and_glossier_when_wet),
        cmocka_unit_test(stripes_follow_the_uvs),
        cmocka_unit_test(bodies_are_drawn_between_ticks),
        cmocka_unit_test(agents_face_their_heading),
        cmocka_unit_test(any_hosts_frame_gives_the_same_picture),
        cmocka_unit_test(a_hosts_own_axes_give_the_same_picture),
        cmocka_unit_test(sheer_cloth_lets_through_what_its_opacity_leaves),
        cmocka_unit_test(every_form_shows_and_draws_do_not_grow_with_the_bodies),
        cmocka_unit_test(a_bad_look_is_refused_by_name),
    };
    return TEST_RUN(tests);
}
