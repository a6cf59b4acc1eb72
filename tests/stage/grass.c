/* Grass: how it bends, and how it thins out. */
#include "reel.h"

#include <stdio.h>
#include <string.h>

/* A tuft a metre high at the origin, from the side. */
#define TUFT                                                                                       \
    DARK "} camera C { position: [0, 0.5, 3] look_at: [0, 0.5, 0] fov: 32 }"                       \
         "object Tuft @grass(height: 1, density: 2000, width: 0.02, clumping: 0) { geometry: "     \
         "plane scale: [0.2, 1, 0.2] } %s"
#define FIELD                                                                                      \
    DARK "} camera C { position: [0, 1, 0] look_at: [0, 0, -6] fov: 20 }"                          \
         "object Field @grass(height: 0.5) { geometry: plane scale: [400, 1, 400] } object Air { " \
         "@wind }"

static studio open_grass(const char *text, skirl_tier tier) {
    studio room = open_studio(text, SKIRL_STAGE_LIVE, tier);
    uint32_t without = reel_desc(SKIRL_STAGE_LIVE).without & ~(uint32_t)SKIRL_FEATURE_GRASS;
    assert_ok(room.world, skirl_stage_set_without(room.stage, without));
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_GRASS));
    return room;
}

/* Of the pixels that show blades: how many, and their mean place in metres. */
typedef struct tuft {
    int pixels;
    skl_vec2 centre;
} tuft;

static tuft tuft_among(const char *things, double time) {
    char text[1024];
    (void)snprintf(text, sizeof text, TUFT, things);
    studio room = open_grass(text, SKIRL_TIER_MEDIUM);
    photo picture;
    take_photo(&room, time, &picture);
    close_studio(&room);
    skl_vec2 root = project(&picture, (skirl_vec3){0});
    float per_metre = project(&picture, (skirl_vec3){1, 0, 0}).x - root.x;
    tuft seen = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (skl_peak(pixel_light(&picture, x, y)) > 0.1F) {
                seen.pixels++;
                seen.centre.x += ((float)x + 0.5F - root.x) / per_metre;
                seen.centre.y += (root.y - (float)y - 0.5F) / per_metre;
            }
        }
    }
    float pixels = skl_max((float)seen.pixels, 1);
    seen.centre = (skl_vec2){seen.centre.x / pixels, seen.centre.y / pixels};
    return seen;
}

static void blades_lean_downwind_and_more_in_more_wind(void **state) {
    (void)state;
    tuft calm = tuft_among("", 0.1);
    tuft breeze = tuft_among("object Air { @wind(strength: 2, turbulence: 0) }", 0.1);
    tuft gale = tuft_among("object Air { @wind(strength: 12, turbulence: 0) }", 0.1);
    tuft other =
        tuft_among("object Air { @wind(strength: 12, turbulence: 0, direction: [-1, 0, 0]) }", 0.1);
    tuft elsewhere =
        tuft_among("object Air { @wind(strength: 12, radius: 5) position: [20, 0, 0] }", 0.1);
    assert_true(calm.pixels > 300);
    assert_near(calm.centre.x, 0, 0.05);
    assert_true(breeze.centre.x > calm.centre.x + 0.04F);
    assert_true(gale.centre.x > breeze.centre.x + 0.1F);
    assert_true(gale.centre.y < 0.85F * calm.centre.y);
    assert_true(other.centre.x < -0.2F);
    assert_int_equal(elsewhere.pixels, calm.pixels);
}

#define BALL "geometry: sphere scale: 1 "

static void blades_lean_away_from_colliders_and_bodies(void **state) {
    (void)state;
    tuft calm = tuft_among("", 0.1);
    tuft left =
        tuft_among("object B @collidable { " BALL "position: [-0.5, 0.5, 0] visible: false }", 0.1);
    tuft right =
        tuft_among("object B @collidable { " BALL "position: [0.5, 0.5, 0] visible: false }", 0.1);
    tuft body = tuft_among(
        "environment { gravity: 0 } object B @physics { " BALL "position: [-0.5, 0.5, 0] }", 0.1);
    assert_true(left.centre.x > calm.centre.x + 0.15F);
    assert_true(right.centre.x < calm.centre.x - 0.15F);
    assert_near(body.centre.x, left.centre.x, 0.03);
}

static void blades_lie_under_a_collider_and_do_not_grow_in_one(void **state) {
    (void)state;
    tuft low = tuft_among(
        "object Roof @collidable { position: [0, 0.35, 0] scale: [4, 0.1, 4] visible: false }",
        0.1);
    assert_true(low.pixels > 100);
    assert_true(low.centre.y < 0.2F);
    assert_int_equal(
        tuft_among("object Slab @collidable { scale: [1, 0.05, 1] visible: false }", 0.1).pixels,
        0);
}

/* It passes over the tuft at 1 s. */
static void blades_stand_up_again_behind_a_moving_collider(void **state) {
    (void)state;
    const char *ball = "object B @collidable { " BALL
                       "position: [-3, 0.5, 0] velocity: [3, 0, 0] visible: false }";
    float upright = tuft_among("", 0.1).centre.y;
    assert_near(tuft_among(ball, 0.3).centre.y, upright, 0.01);
    assert_true(tuft_among(ball, 1.3).centre.y < 0.5F * upright);
    assert_near(tuft_among(ball, 2.5).centre.y, upright, 0.01);
}

static skirl_stage_stats stats_of(const studio *room, photo *picture) {
    take_photo(room, 0.1, picture);
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(room->world, skirl_stage_get_stats(room->stage, &stats));
    assert_int_equal(stats.dropped_blades, 0);
    return stats;
}

static void blades_follow_the_tier_and_can_be_left_out(void **state) {
    (void)state;
    photo picture;
    studio low = open_grass(FIELD, SKIRL_TIER_LOW);
    studio medium = open_grass(FIELD, SKIRL_TIER_MEDIUM);
    uint32_t few = stats_of(&low, &picture).grass_blades;
    assert_in_range(few, 1000, stats_of(&medium, &picture).grass_blades / 2);
    assert_ok(low.world, skirl_stage_set_without(low.stage, SKIRL_FEATURE_GRASS));
    assert_int_equal(stats_of(&low, &picture).grass_blades, 0);
    close_studio(&low);
    close_studio(&medium);
}

static bool has_blade_near(const photo *picture, int x, int y) {
    bool is_found = false;
    for (int i = 0; i < 9; i++) {
        is_found |= skl_peak(pixel_light(picture, x + i % 3 - 1, y + i / 3 - 1)) > 0.1F;
    }
    return is_found;
}

/* From straight above, sparse blades shift by just as many pixels as the ground does. */
static void blades_stay_put_as_the_camera_moves(void **state) {
    (void)state;
    enum { SHIFT = 60 };
    photo first;
    photo later;
    studio room = open_grass(
        DARK "} camera C { position: [0, 20, 0] look_at: [0, 0, 0] fov: 10 } object Field "
             "@grass(height: 0.25, width: 0.1, density: 2, clumping: 0) { geometry: plane scale: "
             "[400, 1, 400] }",
        SKIRL_TIER_MEDIUM);
    (void)stats_of(&room, &first);
    skirl_camera camera = first.camera;
    camera.position.x = camera.look_at.x = SHIFT * 2 * 20 * tanf(camera.fov / 2) / HEIGHT;
    assert_ok(room.world, skirl_stage_set_camera(room.stage, &camera));
    (void)stats_of(&room, &later);
    int blades = 0;
    int kept = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - SHIFT - 1; x++) {
            bool is_blade = skl_peak(pixel_light(&later, x, y)) > 0.2F;
            blades += is_blade;
            kept += is_blade && has_blade_near(&first, x + SHIFT, y);
        }
    }
    assert_in_range(blades, 20, WIDTH * HEIGHT / 50);
    assert_true(10 * kept >= 9 * blades);
    /* Nor does a picture depend on those before it. */
    assert_ok(room.world, skirl_stage_set_camera(room.stage, NULL));
    (void)stats_of(&room, &later);
    assert_memory_equal(first.pixels, later.pixels, sizeof first.pixels);
    close_studio(&room);
}

static bool is_blade(const exposure *picture, float x, float y) {
    bool is_within = x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT;
    const skirl_color *pixel = is_within ? &picture->pixels[(int)y][(int)x] : NULL;
    return pixel && pixel->r + pixel->g + pixel->b > 0.2F;
}

/* At any of the four pixels' centres round a place, since it falls between them. */
static bool was_blade(const exposure *picture, float x, float y) {
    return is_blade(picture, x - 0.5F, y - 0.5F) || is_blade(picture, x + 0.5F, y - 0.5F) ||
           is_blade(picture, x - 0.5F, y + 0.5F) || is_blade(picture, x + 0.5F, y + 0.5F);
}

static void film_gale(skirl_debug_view view, int last_frame, exposure *picture) {
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_LIVE);
    desc.without &= ~(uint32_t)SKIRL_FEATURE_GRASS;
    desc.debug_view = view;
    studio room =
        open_reel(DARK "} camera C { position: [0, 0.5, 3] look_at: [0, 0.5, 0] fov: 24 }"
                       "object Air { @wind(strength: 6, turbulence: 0) }"
                       "object Row @grass(height: 1, density: 30, width: 0.03, clumping: 0) "
                       "{ geometry: plane scale: [2, 1, 0.2] }",
                  desc);
    roll(&room, 5, last_frame - 1, last_frame, picture);
    close_studio(&room);
}

static void a_blades_motion_leads_back_to_where_it_was(void **state) {
    (void)state;
    static exposure before;
    static exposure now;
    static exposure motions;
    film_gale(SKIRL_DEBUG_GRASS, 4, &before);
    film_gale(SKIRL_DEBUG_GRASS, 5, &now);
    film_gale(SKIRL_DEBUG_MOTION, 5, &motions);
    int lost = 0;
    int moved = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        skl_vec2 at = {(float)(i % WIDTH) + 0.5F, (float)row + 0.5F};
        skl_vec2 motion = motion_at(&motions, i % WIDTH, row);
        if (is_blade(&now, at.x, at.y)) {
            lost += !was_blade(&before, at.x - motion.x, at.y - motion.y);
            moved += !was_blade(&before, at.x, at.y);
        }
    }
    assert_true(moved > 60);
    assert_in_range(lost, 0, moved / 4);
}

int test_grass(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blades_lean_downwind_and_more_in_more_wind),
        cmocka_unit_test(blades_lean_away_from_colliders_and_bodies),
        cmocka_unit_test(blades_lie_under_a_collider_and_do_not_grow_in_one),
        cmocka_unit_test(blades_stand_up_again_behind_a_moving_collider),
        cmocka_unit_test(blades_follow_the_tier_and_can_be_left_out),
        cmocka_unit_test(blades_stay_put_as_the_camera_moves),
        cmocka_unit_test(a_blades_motion_leads_back_to_where_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
