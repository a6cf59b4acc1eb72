/* Terrain: its surface, its levels of detail, its shadows and its limits. */
#include "reel.h"

#include "scene/land.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define SIDE 129
#define RUGGED                                                                                     \
    "object Land { scale: [512, 1, 512] rotation: [0, 20, 0] @terrain { resolution: 513 "          \
    "hills { height: 60 size: 60 ridges: 1 roughness: 0.7 } } }"

static studio open_plainly(const char *text, uint32_t features) {
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_LIVE);
    desc.without &= ~features;
    desc.debug_view = features ? SKIRL_DEBUG_TERRAIN_SHADOWS : SKIRL_DEBUG_TERRAIN;
    return open_reel(text, desc);
}

static void look_from(const studio *room, skirl_vec3 position, skirl_vec3 look_at, float fov) {
    skirl_camera camera = {sizeof camera, position, look_at, fov};
    assert_ok(room->world, skirl_stage_set_camera(room->stage, &camera));
}

static skirl_stage_hit pick(const studio *room, float x, float y) {
    skirl_stage_hit hit = {.size = sizeof hit};
    assert_ok(room->world, skirl_stage_pick(room->stage, x, y, &hit));
    return hit;
}

static uint32_t triangles_of(const studio *room) {
    photo picture;
    take_photo(room, 0.1, &picture);
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(room->world, skirl_stage_get_stats(room->stage, &stats));
    return stats.terrain_triangles;
}

static float waves(float x, float z) {
    return 2 * sinf(x / 6) * cosf(z / 5) + 0.1F * x;
}

static void a_hosts_terrain_is_drawn_at_its_heights(void **state) {
    (void)state;
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        heights[i] = waves(0.5F * (float)(i % SIDE) - 32, 0.25F * (float)row - 16) / 2;
    }
    skirl_terrain_desc desc = skirl_terrain_defaults();
    desc.heights = heights;
    desc.columns = desc.rows = SIDE;
    desc.scale = (skirl_vec3){64, 2, 32};
    desc.position = (skirl_vec3){100, 7, -50};
    desc.turn = 0.6F;
    studio room = open_plainly(DARK "}", 0);
    skirl_terrain terrain;
    assert_ok(room.world, skirl_terrain_create(room.stage, &desc, &terrain));
    look_from(&room, (skirl_vec3){100, 19, -46}, desc.position, 0.8F);
    assert_true(triangles_of(&room) > 0);
    skirl_quat back = {0, -sinf(desc.turn / 2), 0, cosf(desc.turn / 2)};
    for (int i = 0; i < 16; i++) {
        int row = i / 4;
        skirl_stage_hit hit = pick(&room, 0.1F + 0.25F * (float)(i % 4), 0.1F + 0.25F * (float)row);
        skirl_vec3 local = skl_rotate(back, skl_sub(hit.position, desc.position));
        assert_true(hit.is_hit);
        assert_near(local.y, waves(local.x, local.z), 0.04);
    }
    assert_ok(room.world, skirl_terrain_destroy(room.stage, terrain));
    assert_int_equal(triangles_of(&room), 0);
    assert_false(pick(&room, 0.5F, 0.5F).is_hit);
    assert_int_equal(skirl_terrain_set(room.stage, terrain, &desc), SKIRL_ERROR_STALE_HANDLE);
    close_studio(&room);
}

static void a_scenes_terrain_collides_where_it_is_drawn(void **state) {
    (void)state;
    studio room = open_plainly(
        DARK "} camera C { position: [3, 24, 5] look_at: [0, 0, 0] fov: 12 }"
             "object Land { position: [2, -3, 1] scale: [60, 1.5, 40] rotation: [0, 30, 0] "
             "@terrain { resolution: 65 hills { height: 4 size: 12 ridges: 0 } } }",
        0);
    assert_true(triangles_of(&room) > 0);
    for (int i = 0; i < 9; i++) {
        skirl_vec3 drawn = pick(&room, 0.1F + 0.1F * (float)i, 0.9F - 0.1F * (float)i).position;
        skl_contact contact;
        assert_true(skl_sweep(skl_colliders_table(room.world->colliders), drawn,
                              (skirl_vec3){0, 1, 0}, (skirl_vec3){0, -1, 0}, 0, &contact));
        assert_near(contact.position.y, 0, 0.04);
    }
    close_studio(&room);
}

/* The sky is red, and lies behind any crack. */
static void assert_no_cracks(skirl_stage_quality quality) {
    studio room =
        open_studio(DARK "background: [1, 0, 0] vignette: 0 }" RUGGED, quality, SKIRL_TIER_ULTRA);
    for (int i = 0; i < (test_is_long() ? 60 : 4); i++) {
        skirl_vec3 place = {0.37F * (float)i, 75, -0.23F * (float)i};
        look_from(&room, place, (skirl_vec3){place.x, 0, place.z - 1}, 1.8F);
        photo picture;
        take_photo(&room, 0.1, &picture);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            assert_true(picture.pixels[at / WIDTH][at % WIDTH][0] < 200);
        }
    }
    /* That view does cross levels. */
    photo levels;
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_TERRAIN));
    take_photo(&room, 0.1, &levels);
    skirl_vec3 middle = skl_normalize(pixel_light(&levels, WIDTH / 2, HEIGHT / 2), (skirl_vec3){0});
    assert_true(skl_dot(middle, skl_normalize(pixel_light(&levels, 0, 0), middle)) < 0.97F);
    close_studio(&room);
}

/* Above a draft, levels are spaced unevenly. */
static void no_sky_shows_between_levels(void **state) {
    (void)state;
    assert_no_cracks(SKIRL_STAGE_DRAFT);
    if (test_is_long()) {
        assert_no_cracks(SKIRL_STAGE_QUICK);
    }
}

/* The camera backs away along one line of sight, through a whole level. */
static void a_change_of_level_is_gradual(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room = open_studio(DARK "}" RUGGED, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    float longest = 0;
    float sum = 0;
    float last = 0;
    for (int i = 0; i < 40; i++) {
        look_from(&room, (skirl_vec3){11.3F, 200 + 6 * (float)i, 7.7F},
                  (skirl_vec3){11.3F, 0, 7.7F}, 0.02F);
        (void)triangles_of(&room);
        float height = pick(&room, 0.5F, 0.5F).position.y;
        longest = i ? skl_max(longest, fabsf(height - last)) : 0;
        sum += i ? fabsf(height - last) : 0;
        last = height;
    }
    assert_true(sum > 0.1F);
    assert_true(longest < 0.2F * sum);
    close_studio(&room);
}

static void triangles_fall_with_distance_and_out_of_view(void **state) {
    (void)state;
    studio room = open_studio(DARK "}" RUGGED, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    uint32_t nearer = 2 * 512 * 512 / 8;
    for (int octave = 0; octave < 3; octave++) {
        float distance = 500 * (float)(1 << octave);
        look_from(&room, (skirl_vec3){0, distance, distance}, (skirl_vec3){0}, 0.9F);
        uint32_t triangles = triangles_of(&room);
        assert_in_range(triangles, 1, nearer / 2);
        nearer = triangles;
    }
    look_from(&room, (skirl_vec3){0, 500, 500}, (skirl_vec3){0, 1000, 1000}, 0.9F);
    assert_int_equal(triangles_of(&room), 0);
    close_studio(&room);
}

/* A flat-topped ridge 40 m high ends at x = -100, and the sun climbs 1 in 5 behind it. So the edge
 * of its shadow is 40 - (x + 100) / 5 high: on the ground at x = 100. */
#define RIDGE                                                                                      \
    DARK "} light Sun { type: directional position: [-5, 1, 0] }"                                  \
         "object Land { scale: [%d, 1, 200] position: [%d, 0, 0] @terrain { resolution: 513 "      \
         "flatten { position: [%d, 40, 0] size: [40, 0, 400] blend: 3 } } } %s"
#define TOWER                                                                                      \
    "object Tower { position: [1, 20, 0] scale: [2, 40, 30] " MATT "}"                             \
    "camera C { position: [-60, 30, 0] look_at: [0, 20, 0] fov: 30 }"

static void shoot_shadow(photo *picture, int width, const char *rest) {
    char text[1024];
    int centre = width / 2 - 200;
    (void)snprintf(text, sizeof text, RIDGE, width, centre, -120 - centre, rest);
    studio room = open_plainly(text, SKIRL_FEATURE_TERRAIN_SHADOWS);
    assert_ok(room.world, skirl_world_set_tier(room.world, SKIRL_TIER_MEDIUM));
    take_photo(&room, 0.1, picture);
    close_studio(&room);
}

static void assert_edge(const photo *picture, skirl_vec3 middle, skirl_vec3 step) {
    float dark = green_at(picture, skl_add_scaled(middle, step, -1));
    float light = green_at(picture, skl_add(middle, step));
    assert_near(dark, 0, 0.01);
    assert_near(light, 1, 0.01);
    assert_true(green_at(picture, skl_add_scaled(middle, step, -0.25F)) < 0.5F);
    assert_true(green_at(picture, skl_add_scaled(middle, step, 0.25F)) > 0.5F);
    assert_in_range((int)(100 * green_at(picture, middle)), 20, 80);
}

static void a_ridges_shadow_ends_where_geometry_says(void **state) {
    (void)state;
    photo picture;
    shoot_shadow(&picture, 400,
                 "camera C { position: [100, 200, 1] look_at: [100, 0, 0] fov: 20 }");
    assert_edge(&picture, (skirl_vec3){100, 0, 0}, (skirl_vec3){22, 0, 0});
    if (test_is_long()) {
        shoot_shadow(&picture, 400, TOWER);
        assert_edge(&picture, (skirl_vec3){0, 20, 0}, (skirl_vec3){0, 2.5F, 0});
    }
    /* The terrain ends short of the tower. */
    shoot_shadow(&picture, 160, TOWER);
    assert_edge(&picture, (skirl_vec3){0, 20, 0}, (skirl_vec3){0, 2.5F, 0});
}

static void earthworks_level_and_bare_the_ground(void **state) {
    (void)state;
    static float heights[SIDE][SIDE];
    static float wild[SIDE][SIDE];
    static uint8_t bareness[SIDE][SIDE];
    const skirl_vec3 river[] = {{-64, -2, 30}, {0, -3, 30}, {64, -4, 30}};
    const skirl_earthwork works[] = {{&(skirl_vec3){-20, 5, -20}, 1, {20, 0, 10}, 0, 8, 1},
                                     {river, 3, {0}, 3, 4, 1, true}};
    skirl_relief_desc desc = skirl_relief_defaults();
    desc.columns = desc.rows = SIDE;
    desc.width = desc.depth = SIDE - 1;
    desc.hills.height = 30;
    desc.hills.size = 40;
    assert_ok(NULL, skirl_relief_shape(&desc, wild[0], NULL, NULL));
    desc.earthworks = works;
    desc.earthwork_count = 2;
    assert_ok(NULL, skirl_relief_shape(&desc, heights[0], bareness[0], NULL));
    assert_near(heights[64 - 25][64 - 30], 5, 0);
    assert_near(heights[64 - 20][64 - 6], (5 + wild[64 - 20][64 - 6]) / 2, 1e-4);
    assert_near(heights[64 - 20][64 - 2], wild[64 - 20][64 - 2], 0);
    assert_near(heights[64 + 32][64], -3, 1e-4);
    assert_near(heights[64 + 28][64 + 32], -3.5, 1e-3);
    assert_int_equal(bareness[64 + 30][64], 255);
    assert_int_equal(bareness[64 + 37][64] + bareness[64 - 20][64 - 20], 0);
    assert_true(fabsf(wild[10][10] - wild[30][40]) > 0.1F);
}

/* Its rows differ by less than 8 bits could tell. */
static bool load_ramp(const char *path, skirl_grey_image *image, skirl_error *why, void *user) {
    static const uint16_t levels[] = {32700, 32700, 32800, 32800};
    (void)why;
    (void)user;
    *image = (skirl_grey_image){2, 2, levels};
    return strcmp(path, "ramp.png") == 0;
}

static void a_heightmap_keeps_sixteen_bits_and_a_missing_one_is_level(void **state) {
    (void)state;
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text =
        "object A @terrain(heightmap: \"ramp.png\", heightmap_height: 655.35, resolution: 3) {}"
        "object B @terrain(heightmap: \"gone.png\", resolution: 2) {}";
    desc.assets.load_heights = load_ramp;
    skirl_scene *scene = NULL;
    assert_ok(NULL, skirl_scene_read(&desc, &scene, NULL));
    skl_scene_land land;
    assert_true(skl_scene_get_land(scene, 0, &land));
    assert_near(land.desc.heights[1], 327, 1e-3);
    assert_near(land.desc.heights[4], 327.5, 1e-3);
    assert_near(land.desc.heights[7], 328, 1e-3);
    assert_true(skl_scene_get_land(scene, 1, &land));
    assert_near(land.desc.heights[3], 0, 0);
    skirl_scene_destroy(scene);
}

/* A lamp's map draws the terrain. So do the cascades, when the march is off. */
static void terrain_is_in_shadow_maps(void **state) {
    (void)state;
    const char *const lights[] = {
        "type: directional position: [-2, 1, 0]",
        "type: spot position: [-20, 9, 0] look_at: [0, 0, 0] intensity: 60 cast_shadows: true"};
    for (int i = 0; i < (test_is_long() ? 2 : 1); i++) {
        photo picture;
        shoot_without(
            &picture, SKIRL_STAGE_QUICK, SKIRL_FEATURE_TERRAIN_SHADOWS | SKIRL_FEATURE_BOUNCE,
            DARK "} camera C { position: [2, 20, 1] look_at: [2, 0, 0] fov: 30 } light L { %s }"
                 "object Land { scale: [40, 1, 40] @terrain { flatten { position: [-3, 2, 0] size: "
                 "[2, 0, 80] blend: 0.5 } } }",
            lights[i]);
        assert_true(green_at(&picture, (skirl_vec3){5, 0, 0}) > 0.02F);
        assert_near(green_at(&picture, (skirl_vec3){0.5F, 0, 0}), 0, 0.002);
    }
}

static void assert_unread(const char *text, const char *words) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    skirl_scene *scene = NULL;
    skirl_error error;
    assert_int_not_equal(skirl_scene_read(&desc, &scene, &error), SKIRL_OK);
    if (!strstr(error.message, words)) {
        fail_msg("%s", error.message);
    }
}

static void bad_terrain_is_refused(void **state) {
    (void)state;
    assert_unread("object A { @terrain { resolution: 4000 } }", "2049");
    assert_unread("object A @terrain { rotation: [20, 0, 0] }", "about y only");
    assert_unread("object A @terrain { scale: [1e6, 1, 10] }", "width");
    assert_unread("object A { @terrain { flatten { points: [1, 2] } } }", "`points` needs");
    assert_unread("object A @terrain(resolution: 2) { instances { count: 9 } }", "limits are 8");

    studio room = open_studio(DARK "}", SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    skirl_terrain terrain;
    skirl_terrain_desc desc = skirl_terrain_defaults();
    desc.columns = desc.rows = 2;
    desc.heights = (const float[]){0, 0, NAN, 0};
    assert_refused(room.world, skirl_terrain_create(room.stage, &desc, &terrain),
                   SKIRL_ERROR_INVALID, "heights[2]");
    desc.heights = NULL;
    for (int i = 0; i < SKIRL_MAX_TERRAINS; i++) {
        assert_ok(room.world, skirl_terrain_create(room.stage, &desc, &terrain));
    }
    assert_int_equal(skirl_terrain_create(room.stage, &desc, &terrain), SKIRL_ERROR_LIMIT);
    skirl_grass_desc grass = skirl_grass_defaults();
    grass.density = -1;
    desc.grass = &grass;
    assert_refused(room.world, skirl_terrain_set(room.stage, terrain, &desc), SKIRL_ERROR_INVALID,
                   "density");
    close_studio(&room);
}

static void gentle_ground_takes_fewer_triangles(void **state) {
    (void)state;
    uint32_t triangles[2];
    for (int i = 0; i < 2; i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       DARK "} camera C { position: [0, 45, 240] look_at: [0, 0, 0] } object Land "
                            "{ scale: [512, 1, 512] @terrain { hills { height: %d size: 80 } } }",
                       i ? 2 : 40);
        studio room = open_plainly(text, 0);
        triangles[i] = triangles_of(&room);
        close_studio(&room);
    }
    assert_in_range(triangles[1], 1, triangles[0] / 3);
}

int test_terrain(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_terrain_is_drawn_at_its_heights),
        cmocka_unit_test(a_scenes_terrain_collides_where_it_is_drawn),
        cmocka_unit_test(no_sky_shows_between_levels),
        cmocka_unit_test(a_change_of_level_is_gradual),
        cmocka_unit_test(triangles_fall_with_distance_and_out_of_view),
        cmocka_unit_test(gentle_ground_takes_fewer_triangles),
        cmocka_unit_test(a_ridges_shadow_ends_where_geometry_says),
        cmocka_unit_test(earthworks_level_and_bare_the_ground),
        cmocka_unit_test(a_heightmap_keeps_sixteen_bits_and_a_missing_one_is_level),
        cmocka_unit_test(terrain_is_in_shadow_maps),
        cmocka_unit_test(bad_terrain_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
