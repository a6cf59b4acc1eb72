/* Single sprites against their geometry, on both paths. */
#include "base/alloc.h"
#include "scenes.h"

#define HALF_FLOAT_ERROR 0.004

static const skirl_color red = {1, 0, 0, 0.5F};
static const skirl_color green = {0, 1, 0, 0.5F};
static const skirl_color blue = {0, 0, 1, 0.5F};

/* The integral of (1 - r²)² over an ellipse with these diameters, in pixels. */
static double soft_total(const test_shot *shot, double width, double length) {
    return SKL_PI / 3 * pow(shot_pixels_per_metre(shot) / 2, 2) * width * length;
}

static skirl_color middle_of(skirl_world *world, const test_shot *shot) {
    test_picture picture = host_take(world, shot);
    skirl_color middle = picture_middle(picture);
    picture_free(picture);
    return middle;
}

static void assert_color(skirl_color color, double r, double g, double b) {
    assert_near(color.r, r, HALF_FLOAT_ERROR);
    assert_near(color.g, g, HALF_FLOAT_ERROR);
    assert_near(color.b, b, HALF_FLOAT_ERROR);
}

static void a_soft_sprite_has_its_place_size_and_opacity(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    double scale = shot_pixels_per_metre(&shot);
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, 3, green);
    desc.renderer.intensity = 8;
    test_light light = light_of(&desc, (skirl_vec3){2, 1, 0}, &shot);
    assert_near(light.peak, 4, 0.02);
    assert_near(light.total / soft_total(&shot, 3, 3), 4, 0.02);
    assert_near(light.x, SHOT_WIDTH / 2.0 + 2 * scale, 0.02);
    assert_near(light.y, SHOT_HEIGHT / 2.0 - scale, 0.02);
}

static void a_disc_covers_its_area(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 2, WHITE);
    double area = SKL_PI * pow(shot_pixels_per_metre(&shot), 2);
    assert_near(light_of(&desc, ORIGIN, &shot).total / area, 1, 0.01);
}

static void every_look_shows_and_ends_inside_its_quad(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    for (skirl_look look = SKIRL_LOOK_SOFT; look <= SKIRL_LOOK_FLAME; look++) {
        skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, look, 8, WHITE);
        skirl_world *world = world_with(&desc, ORIGIN);
        test_picture picture = host_take(world, &shot);
        assert_true(picture_light(picture).peak > 0.5);
        uint32_t radius = (uint32_t)(4 * shot_pixels_per_metre(&shot));
        uint32_t corner = radius * 4 / 5;
        assert_near(picture_at(picture, SHOT_WIDTH / 2 + corner, SHOT_HEIGHT / 2 + corner).a, 0, 0);
        assert_near(picture_at(picture, SHOT_WIDTH / 2 + radius + 1, SHOT_HEIGHT / 2).a, 0, 0);
        picture_free(picture);
        skirl_world_destroy(world);
    }
}

static void alpha_is_sorted_across_effects(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_world *world = host_world();
    const skirl_color colors[] = {green, red, blue};
    const float places[] = {0, 1, -0.001F};
    for (size_t i = 0; i < SKL_COUNT(colors); i++) {
        skirl_particles_desc desc =
            still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 1, colors[i]);
        test_start(world, &desc, (skirl_vec3){0, 0, places[i]});
    }
    test_ticks(world, 1);
    assert_color(middle_of(world, &shot), 0.5, 0.25, 0.125);
    shot.eye.z = -SHOT_METRES;
    assert_color(middle_of(world, &shot), 0.125, 0.25, 0.5);
    skirl_world_destroy(world);
}

static void at_equal_depths_the_later_effect_is_in_front(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_world *world = host_world();
    const skirl_color colors[] = {red, green, blue};
    for (size_t i = 0; i < SKL_COUNT(colors); i++) {
        skirl_particles_desc desc =
            still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 1, colors[i]);
        test_start(world, &desc, ORIGIN);
    }
    test_ticks(world, 1);
    assert_color(middle_of(world, &shot), 0.125, 0.25, 0.5);
    skirl_world_destroy(world);
}

static void smoke_dims_the_light_behind_it_and_not_that_in_front(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc smoke =
        still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 1, (skirl_color){0, 0, 0, 0.75F});
    skirl_particles_desc behind = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 1, red);
    skirl_particles_desc ahead = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 1, green);
    skirl_world *world = world_with(&smoke, ORIGIN);
    test_start(world, &behind, (skirl_vec3){0, 0, -1});
    test_start(world, &ahead, (skirl_vec3){0, 0, 1});
    test_ticks(world, 1);
    shot.background = (skirl_color){0, 0, 1, 1};
    assert_color(middle_of(world, &shot), 0.125, 0.5, 0.25);
    skirl_world_destroy(world);
}

static void a_sprite_fades_in_front_of_a_surface(void **state) {
    test_block wall = {.size = {50, 50, 1}};
    test_shot shot = shot_on_path(test_path(state));
    shot.blocks = &wall;
    shot.block_count = 1;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 4, WHITE);
    desc.renderer.softness = 0.5F;
    skirl_world *world = world_with(&desc, ORIGIN);
    const float gaps[] = {-0.1F, 0.5F, 1, 1.5F, 3};
    for (size_t i = 0; i < SKL_COUNT(gaps); i++) {
        wall.centre.z = -0.5F - gaps[i];
        assert_near(middle_of(world, &shot).g, skl_clamp(gaps[i] / 2, 0, 1), HALF_FLOAT_ERROR);
    }
    skirl_world_destroy(world);
}

static skirl_particles_desc streak(skirl_vec3 direction, float width, float length) {
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, width, WHITE);
    desc.velocity.direction = direction;
    desc.velocity.speed = (skirl_range){1, 1};
    desc.renderer.mode = SKIRL_RENDER_STREAK;
    desc.renderer.length_scale = 0;
    desc.renderer.speed_scale = length;
    return desc;
}

static void a_streak_lies_along_its_velocity(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    const double angle = 0.6;
    skirl_particles_desc desc = streak((skirl_vec3){cos(angle), sin(angle), 0}, 0.4F, 8);
    test_light light = light_of(&desc, ORIGIN, &shot);
    assert_near(0.5 * atan2(-2 * light.xy, light.xx - light.yy), angle, 0.002);
    assert_near(light.total / soft_total(&shot, 0.4, 8), 1, 0.02);

    desc = streak((skirl_vec3){0, 0, 1}, 1, 2);
    light = light_of(&desc, ORIGIN, &shot);
    assert_near(light.total / soft_total(&shot, 1, 1), 1, 0.05);
}

/* The profile's samples sum to between 0.955 and 1.075 of its integral, wherever they fall. */
static void what_is_thinner_than_a_pixel_gets_fainter_and_does_not_flicker(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    const float width = 0.02F;
    skirl_particles_desc thin = streak((skirl_vec3){0, 1, 0}, width, 3);
    skirl_particles_desc dot = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, width, WHITE);
    for (int step = 0; step < 4; step++) {
        skirl_vec3 place = {(float)(step / 6.0 / shot_pixels_per_metre(&shot)), 0, 0};
        assert_near(light_of(&thin, place, &shot).total / soft_total(&shot, width, 3), 1, 0.08);
        assert_near(light_of(&dot, place, &shot).total / soft_total(&shot, width, width), 1, 0.08);
    }
}

static void a_sprite_fades_as_it_reaches_the_camera(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 2, WHITE);
    skirl_world *world = world_with(&desc, ORIGIN);
    const float distances[] = {2.2F, 1.35F, 0.55F, -1};
    const float opacities[] = {1, 0.5F, 0, 0};
    for (size_t i = 0; i < SKL_COUNT(distances); i++) {
        shot.eye.z = distances[i];
        shot.target.z = -SHOT_METRES;
        assert_near(middle_of(world, &shot).g, opacities[i], HALF_FLOAT_ERROR);
    }
    skirl_world_destroy(world);
}

/* A circle of radius r, at distance d on the axis and seen at an elevation e, is an ellipse of area
 * pi r² sin(e) / (1 - (r cos(e) / d)²)^1.5, on a screen through its centre. */
static void a_horizontal_sprite_lies_on_the_floor_in_perspective(void **state) {
    const test_block floor = {{0, -0.5F, 0}, {100, 1, 100}};
    test_shot shot = shot_on_path(test_path(state));
    shot.eye = (skirl_vec3){0, 6, 8};
    shot.blocks = &floor;
    shot.block_count = 1;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 8, WHITE);
    desc.renderer.mode = SKIRL_RENDER_HORIZONTAL;
    desc.renderer.softness = 0.1F;
    double radius = 4 * shot_pixels_per_metre(&shot);
    double area = SKL_PI * radius * radius * 0.6 / pow(1 - pow(0.4 * 0.8, 2), 1.5);
    assert_near(light_of(&desc, ORIGIN, &shot).total / area, 1, 0.02);
}

static void hidden_and_dead_particles_are_not_drawn(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 2, WHITE);
    desc.lifetime = (skirl_range){0.1F, 0.1F};
    skirl_world *world = host_world();
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    assert_ok(world, skirl_instance_show(world, instance, SKIRL_SHOW_RIBBON));
    test_ticks(world, 1);
    assert_color(middle_of(world, &shot), 0, 0, 0);
    assert_ok(world, skirl_instance_show(world, instance, SKIRL_SHOW_ALL));
    test_ticks(world, 1);
    assert_color(middle_of(world, &shot), 1, 1, 1);
    test_ticks(world, 6);
    assert_color(middle_of(world, &shot), 0, 0, 0);
    skirl_world_destroy(world);
}

static void a_sprite_is_drawn_between_ticks(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, 1, WHITE);
    desc.velocity.direction = (skirl_vec3){1, 0, 0};
    desc.velocity.speed = (skirl_range){60, 60};
    skirl_world *world = world_with(&desc, ORIGIN);
    assert_ok(world, skirl_world_step_ticks(world, 2, 0.25F));
    test_picture picture = host_take(world, &shot);
    double metres = (picture_light(picture).x - SHOT_WIDTH / 2.0) / shot_pixels_per_metre(&shot);
    assert_near(metres, 2.25, 0.005);
    picture_free(picture);
    skirl_world_destroy(world);
}

/* The default sun is up and to the right. */
static void puffs_are_brighter_toward_the_sun(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_PUFF, 8, WHITE, 12);
    desc.shape.type = SKIRL_SHAPE_POINT;
    desc.start_size.min = desc.start_size.max;
    test_light light = light_of(&desc, ORIGIN, &shot);
    assert_true(light.x > SHOT_WIDTH / 2.0 + 0.5);
    assert_true(light.y < SHOT_HEIGHT / 2.0 - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_PATHS(a_soft_sprite_has_its_place_size_and_opacity),
        TEST_ON_PATHS(a_disc_covers_its_area),
        TEST_ON_PATHS(every_look_shows_and_ends_inside_its_quad),
        TEST_ON_PATHS(alpha_is_sorted_across_effects),
        TEST_ON_PATHS(at_equal_depths_the_later_effect_is_in_front),
        TEST_ON_PATHS(smoke_dims_the_light_behind_it_and_not_that_in_front),
        TEST_ON_PATHS(a_sprite_fades_in_front_of_a_surface),
        TEST_ON_PATHS(a_streak_lies_along_its_velocity),
        TEST_ON_PATHS(what_is_thinner_than_a_pixel_gets_fainter_and_does_not_flicker),
        TEST_ON_PATHS(a_sprite_fades_as_it_reaches_the_camera),
        TEST_ON_PATHS(a_horizontal_sprite_lies_on_the_floor_in_perspective),
        TEST_ON_PATHS(hidden_and_dead_particles_are_not_drawn),
        TEST_ON_PATHS(a_sprite_is_drawn_between_ticks),
        TEST_ON_PATHS(puffs_are_brighter_toward_the_sun),
    };
    return TEST_RUN(tests);
}
