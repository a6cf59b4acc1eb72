/* What a live picture gains from the frames before, and when it forgets them. */
#include "reel.h"

#include "skirl/land.h"
#include "skirl/lights.h"
#include "skirl/snapshot.h"
#include "skirl/stage_props.h"
#include "stage/temporal/temporal.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#define GLOWING(light) UNLIT "emissive: [" light "] "
#define TILTED_CARD                                                                                \
    "object Card { geometry: box rotation: [0, 0, 20] scale: 0.9 " GLOWING("0.5, 0.5, 0.5") "}"

/* Half a pixel wide, and upright, so that in half of the frames no sample meets it. */
#define WIRE                                                                                       \
    "object Wire { geometry: box position: [1.0085, 0, 0] scale: [0.0097, 1.5, 0.01] " MATT "}"

static exposure picture, other;

static void a_paused_picture_converges_on_a_full_one(void **state) {
    (void)state;
    const char *text = EVEN_LIGHT "}" FROM_FRONT STRIPED_WALL TILTED_CARD;
    studio room = open_reel(text, reel_desc(SKIRL_STAGE_FULL));
    expose(&room, 0.1, &other);
    assert_true(skirl_stage_is_settled(room.stage));
    close_studio(&room);

    room = open_reel(text, reel_desc(SKIRL_STAGE_LIVE));
    expose(&room, 0.1, &picture);
    float first_error = compare(&picture, &other, ALL_PIXELS).mean_size;
    int frames = 1;
    for (; !skirl_stage_is_settled(room.stage) && frames < 100; frames++) {
        expose(&room, 0.1, &picture);
    }
    assert_in_range(frames, 16, 64);
    difference error = compare(&picture, &other, ALL_PIXELS);
    assert_near(error.mean_size, 0, 0.5 * first_error); /* Eight samples err too. */
    expose(&room, 0.2, &picture);
    assert_false(skirl_stage_is_settled(room.stage));
    close_studio(&room);
}

/* The share of a pixel that the tilted card's face covers. */
static float card_cover(int x, int y) {
    const float half_side = 0.45F * PIXELS_A_METRE * 50 / 49.55F;
    const float turn = 20 * (float)SKL_PI / 180;
    int inside = 0;
    for (int row = 0; row < 32; row++) {
        for (int column = 0; column < 32; column++) {
            float right = (float)x + ((float)column + 0.5F) / 32 - 0.5F * WIDTH;
            float up = 0.5F * HEIGHT - (float)y - ((float)row + 0.5F) / 32;
            inside += fabsf(right * cosf(turn) + up * sinf(turn)) < half_side &&
                      fabsf(up * cosf(turn) - right * sinf(turn)) < half_side;
        }
    }
    return (float)inside / (32 * 32);
}

/* While time runs. A sample of 0.5 weighs 0.8 against a black one. */
static void an_edge_at_rest_is_as_sharp_as_its_cover(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT TILTED_CARD, reel_desc(SKIRL_STAGE_LIVE));
    roll(&room, 60, 0, 31, &picture);
    close_studio(&room);
    for (int y = 10; y < HEIGHT - 10; y++) {
        for (int x = 45; x < WIDTH - 45; x++) {
            float cover = card_cover(x, y);
            assert_near(picture.pixels[y][x].g, 0.4 * cover / (1 - 0.2 * cover),
                        cover > 0 && cover < 1 ? 0.075 : 0.003);
        }
    }
}

static void a_wire_thinner_than_a_pixel_is_steady(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT WIRE, reel_desc(SKIRL_STAGE_LIVE));
    roll(&room, 60, 0, 31, &picture);
    memset(&other, 0, sizeof other);
    float least = INFINITY;
    float most = 0;
    for (int frame = 32; frame < 48; frame++) {
        roll(&room, 60, frame, frame, &picture);
        float light = compare(&picture, &other, (skl_uvec4){0, 40, WIDTH, 50}).sum;
        least = skl_min(least, light);
        most = skl_max(most, light);
    }
    close_studio(&room);
    assert_true(least > 0.5F);
    assert_near(least / most, 1, 0.15);
}

static void a_lamp_that_goes_out_is_dark_at_once(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room = open_reel(
        EVEN_LIGHT
        "}" FROM_FRONT "object Neon { geometry: box scale: [0.04, 1, "
        "0.04] " GLOWING("0, 9, 0") "@keyframes(keys: [{ time: 0, "
                                    "position: [0, 0, 0] }, { time: 0.3, position: [9, 0, 0], "
                                    "ease: step }]) }",
        reel_desc(SKIRL_STAGE_LIVE));
    roll(&room, 60, 0, 17, &other);
    assert_true(other.pixels[HEIGHT / 2][WIDTH / 2].g > 1);
    roll(&room, 60, 18, 18, &picture);
    close_studio(&room);
    assert_near(picture.pixels[HEIGHT / 2][WIDTH / 2].g, 0, 0.01);
}

static skirl_prop add_box(const studio *room, skirl_prop_pose pose) {
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.moves = true;
    skirl_prop box;
    assert_ok(room->world, skirl_props_add(room->stage, &desc, &pose, 1, &box));
    return box;
}

/* One box is removed, and another jumps in front of the wire. */
static void a_prop_that_has_rested_leaves_no_outline(void **state) {
    (void)state;
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT WIRE, reel_desc(SKIRL_STAGE_LIVE));
    skirl_prop_pose pose = {{-1, 0, 0}, {0, 0, 0.28F, 0.96F}, {0.5F, 0.5F, 0.5F}};
    skirl_prop removed = add_box(&room, pose);
    pose.position.x = 0;
    skirl_prop jumper = add_box(&room, pose);
    roll(&room, 60, 0, 11, &picture);
    assert_true(picture.pixels[HEIGHT / 2][WIDTH / 2].g > 0.1F);
    pose.position = (skirl_vec3){0.8F, 0, 10};
    assert_ok(room.world, skirl_props_remove(room.stage, &removed, 1));
    assert_ok(room.world, skirl_props_teleport(room.stage, &jumper, &pose, 1));
    roll(&room, 60, 12, 12, &picture);
    assert_ok(room.world, skirl_stage_cut(room.stage));
    roll(&room, 60, 12, 12, &other);
    close_studio(&room);
    assert_near(compare(&picture, &other, (skl_uvec4){0, 0, 104, HEIGHT}).most, 0, 0.005);
    assert_near(compare(&picture, &other, (skl_uvec4){124, 38, 140, 52}).most, 0, 0.005);
}

/* It stands in for the frames of settling, and of the change, which would only take time. */
static bool has_changed(skirl_stage *stage) {
    stage->history->still_frames = UINT16_MAX;
    bool is_settled = skirl_stage_is_settled(stage);
    stage->main.eye = skl_stage_camera_eye(stage);
    skl_history_begin(stage);
    assert_int_equal(stage->history->still_frames > 0, is_settled);
    return !is_settled;
}

static void any_change_unsettles_a_picture_but_a_repeat_does_not(void **state) {
    (void)state;
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT, reel_desc(SKIRL_STAGE_LIVE));
    skirl_world *world = room.world;
    skirl_stage *stage = room.stage;
    expose(&room, 0, &picture);
    assert_false(has_changed(stage));
    skirl_prop_pose pose = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    skirl_prop box = add_box(&room, pose);
    assert_true(has_changed(stage));
    skirl_terrain_desc land = skirl_terrain_defaults();
    skirl_terrain terrain;
    assert_ok(world, skirl_terrain_create(stage, &land, &terrain));
    assert_true(has_changed(stage));
    skirl_lights group;
    assert_ok(world, skirl_lights_create(world, 1, &group));
    skirl_light_desc light = skirl_light_defaults();
    skirl_environment_desc air = skirl_environment_defaults();
    skirl_camera camera = {sizeof camera, {0, 0, 50}, {0, 0, 0}, 0.035F};
    for (int round = 0; round < 3; round++) {
        bool is_new = round < 2;
        float value = round == 0 ? 0.25F : 0.5F;
        pose.position.x = light.position.x = camera.position.x = air.bloom = land.wetness = value;
        assert_ok(world, skirl_props_move(stage, &box, &pose, 1));
        assert_int_equal(has_changed(stage), is_new);
        assert_ok(world, skirl_lights_set(world, group, &light, 1));
        assert_int_equal(has_changed(stage), is_new);
        assert_ok(world, skirl_stage_set_key_lights(stage, &light, 1));
        assert_int_equal(has_changed(stage), is_new);
        assert_ok(world, skirl_terrain_set(stage, terrain, &land));
        assert_int_equal(has_changed(stage), is_new);
        assert_ok(world, skirl_stage_set_environment(stage, &air));
        assert_int_equal(has_changed(stage), is_new);
        assert_ok(world, skirl_stage_set_camera(stage, &camera));
        assert_int_equal(has_changed(stage), is_new);
    }
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_LOW));
    assert_true(has_changed(stage));
    assert_ok(world, skirl_props_remove(stage, &box, 1));
    assert_true(has_changed(stage));
    assert_ok(world, skirl_lights_destroy(world, group));
    assert_true(has_changed(stage));
    assert_ok(world, skirl_terrain_destroy(stage, terrain));
    assert_true(has_changed(stage));
    close_studio(&room);
}

static void a_far_gaze_clips_nothing_near(void **state) {
    (void)state;
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT TILTED_CARD, reel_desc(SKIRL_STAGE_LIVE));
    skirl_camera camera = {sizeof camera, {0, 0, 0.6F}, {0, 0, -900}, 0.8F};
    assert_ok(room.world, skirl_stage_set_camera(room.stage, &camera));
    expose(&room, 0, &picture);
    close_studio(&room);
    assert_near(picture.pixels[HEIGHT / 2][WIDTH / 2].g, 0.5, 0.01);
}

/* A new stage knows nothing of any frame before. */
static bool is_as_if_new(const studio *room, skirl_stage_desc desc) {
    studio fresh = *room;
    assert_ok(room->world, skirl_stage_create(room->world, &desc, &fresh.stage));
    expose(room, skirl_scene_time(room->scene), &picture);
    expose(&fresh, skirl_scene_time(room->scene), &other);
    skirl_stage_destroy(fresh.stage);
    return compare(&picture, &other, ALL_PIXELS).most == 0;
}

/* Its cuts are far too small to be taken for jumps. */
#define CUTTING_CAMERA                                                                             \
    "camera Cuts { position: [0, 0, 50] look_at: [0, 0, 0] fov: 2 @keyframes(keys: ["              \
    "{ time: 0, position: [0, 0, 50], look_at: [0, 0, 0] }, "                                      \
    "{ time: 0.1, position: [0.1, 0, 50], ease: step }, "                                          \
    "{ time: 0.2, look_at: [0.1, 0, 0], ease: step }]) }"

static void a_cut_shows_nothing_of_before(void **state) {
    (void)state;
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_LIVE);
    studio room = open_reel(EVEN_LIGHT "}" CUTTING_CAMERA STRIPED_WALL, desc);
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(room.world, skirl_scene_advance(room.scene, room.world, frame * 0.05));
        assert_int_equal(is_as_if_new(&room, desc), frame % 2 == 0);
    }
    assert_ok(room.world, skirl_stage_cut(room.stage));
    assert_true(is_as_if_new(&room, desc));

    assert_ok(room.world, skirl_stage_resize(room.stage, WIDTH / 2, HEIGHT));
    expose(&room, 0.25, &picture);
    assert_ok(room.world, skirl_stage_resize(room.stage, WIDTH, HEIGHT));
    assert_true(is_as_if_new(&room, desc));

    size_t bytes = 0;
    assert_ok(room.world, skirl_snapshot_save(room.world, room.scene, NULL, 0, &bytes));
    void *snapshot = malloc(bytes);
    assert_ok(room.world, skirl_snapshot_save(room.world, room.scene, snapshot, bytes, &bytes));
    assert_false(is_as_if_new(&room, desc));
    assert_ok(room.world, skirl_snapshot_restore(room.world, room.scene, snapshot, bytes));
    free(snapshot);
    assert_true(is_as_if_new(&room, desc));

    assert_ok(room.world, skirl_scene_advance(room.scene, room.world, 3));
    assert_true(is_as_if_new(&room, desc));

    /* From the far side, and then back to the scene's camera. */
    skirl_camera behind = {sizeof behind, {0, 0, -50}, {0, 0, 0}, 0.035F};
    assert_ok(room.world, skirl_stage_set_camera(room.stage, &behind));
    expose(&room, 3, &picture);
    assert_ok(room.world, skirl_stage_set_camera(room.stage, NULL));
    assert_true(is_as_if_new(&room, desc));
    close_studio(&room);
    assert_int_equal(skirl_stage_cut(NULL), SKIRL_ERROR_INVALID);
}

static void a_live_picture_has_its_transparency(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    const char *text = EVEN_LIGHT
        "}" FROM_FRONT TILTED_CARD
        "particles Puff { position: [-1.1, 0, 0] burst_count: 1 lifetime: 9 direction: [0, 1, 0] "
        "speed: 1 start_size: 0.6 start_color: [0.5, 0.5, 0.5, 0.6] }";
    skirl_stage_desc desc = reel_desc(SKIRL_STAGE_FULL);
    desc.backdrop = SKIRL_BACKDROP_NO_SKY;
    studio room = open_reel(text, desc);
    expose(&room, 0.25, &other);
    close_studio(&room);
    desc.quality = SKIRL_STAGE_LIVE;
    room = open_reel(text, desc);
    roll(&room, 60, 0, 15, &picture);
    close_studio(&room);
    assert_near(picture.pixels[HEIGHT / 2][WIDTH / 2].a, 1, 0.002);
    assert_near(picture.pixels[HEIGHT - 5][WIDTH - 5].a, 0, 0.002);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            assert_near(picture.pixels[y][x].a, other.pixels[y][x].a, 0.2);
            assert_near(picture.pixels[y][x].g, 0.5 * picture.pixels[y][x].a, 0.03);
        }
    }
}

/* Fills the textures that a live stage takes its samples in. */
static void resolve_bits(const studio *room, uint32_t bits) {
    skirl_stage *stage = room->stage;
    uint32_t *texels = malloc(sizeof(uint32_t[HEIGHT][WIDTH][4]));
    for (int i = 0; i < HEIGHT * WIDTH * 4; i++) {
        texels[i] = bits;
    }
    skl_texture_desc desc = {"given", WIDTH, HEIGHT, WGPUTextureFormat_RGBA32Float,
                             WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst};
    skl_texture given = {0};
    assert_ok(room->world, skl_gpu_texture(stage->gpu, &desc, &given));
    skl_gpu_fill_texture(stage->gpu, &given, 0, texels, sizeof(uint32_t[4]));
    free(texels);
    assert_ok(room->world, skl_gpu_open(stage->gpu));
    skl_history_begin(stage);
    skl_stage_resolve(stage, &stage->main, &(skl_live_sample){given, given, given});
    assert_ok(room->world, skl_gpu_close(stage->gpu));
    assert_ok(room->world, stage->failure);
    skl_texture_release(&given);
}

static void nan_and_infinity_do_not_stick(void **state) {
    (void)state;
    studio room = open_reel(EVEN_LIGHT "}" FROM_FRONT TILTED_CARD, reel_desc(SKIRL_STAGE_LIVE));
    expose(&room, 0, &other);
    const uint32_t bits[] = {0x7FC00000, 0x7F800000, 0xFF800000};
    for (size_t i = 0; i < SKL_COUNT(bits); i++) {
        resolve_bits(&room, bits[i]);
        expose(&room, 0, &picture);
        assert_near(compare(&picture, &other, ALL_PIXELS).mean_size, 0, 0.01);
        assert_near(picture.pixels[HEIGHT / 2][WIDTH / 2].g, 0.5, 0.005);
    }
    close_studio(&room);
}

static void debug_views_show_the_gbuffer(void **state) {
    (void)state;
    static const struct {
        skirl_debug_view view;
        skirl_vec3 shown;
    } views[] = {
        {SKIRL_DEBUG_ALBEDO, {0.1F, 0.3F, 0.6F}},    {SKIRL_DEBUG_NORMALS, {0.5F, 0.5F, 1}},
        {SKIRL_DEBUG_ROUGHNESS, {0.7F, 0.7F, 0.7F}}, {SKIRL_DEBUG_METALLIC, {0.2F, 0.2F, 0.2F}},
        {SKIRL_DEBUG_EMISSIVE, {0.4F, 0, 0.9F}},     {SKIRL_DEBUG_DEPTH, {0.074F, 0.074F, 0.074F}}};
    studio room =
        open_reel(EVEN_LIGHT "}" FROM_FRONT
                             "object Thing { geometry: box position: [0, 0, -0.5] roughness: 0.7 "
                             "color: [0.1, 0.3, 0.6] metallic: 0.2 emissive: [0.4, 0, 0.9] }",
                  reel_desc(SKIRL_STAGE_LIVE));
    for (size_t i = 0; i < SKL_COUNT(views); i++) {
        assert_ok(room.world, skirl_stage_set_debug_view(room.stage, views[i].view));
        expose(&room, 0, &picture);
        skirl_color seen = picture.pixels[HEIGHT / 2][WIDTH / 2];
        assert_near(skl_length(skl_sub((skirl_vec3){seen.r, seen.g, seen.b}, views[i].shown)), 0,
                    0.01);
        assert_near(picture.pixels[2][2].b, 0, 0);
    }
    close_studio(&room);
}

int test_history(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_picture_converges_on_a_full_one),
        cmocka_unit_test(an_edge_at_rest_is_as_sharp_as_its_cover),
        cmocka_unit_test(a_wire_thinner_than_a_pixel_is_steady),
        cmocka_unit_test(a_lamp_that_goes_out_is_dark_at_once),
        cmocka_unit_test(a_prop_that_has_rested_leaves_no_outline),
        cmocka_unit_test(any_change_unsettles_a_picture_but_a_repeat_does_not),
        cmocka_unit_test(a_far_gaze_clips_nothing_near),
        cmocka_unit_test(a_cut_shows_nothing_of_before),
        cmocka_unit_test(a_live_picture_has_its_transparency),
        cmocka_unit_test(nan_and_infinity_do_not_stick),
        cmocka_unit_test(debug_views_show_the_gbuffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
