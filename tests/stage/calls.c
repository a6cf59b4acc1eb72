/* What the stage refuses, and the odd input that it takes. */
#include "photo.h"

#include "base/alloc.h"

#include <string.h>

static void a_bad_desc_names_its_field_and_limit(void **state) {
    (void)state;
    static const struct {
        skirl_stage_desc desc;
        skirl_result result;
        const char *words;
    } cases[] = {
        {{.width = 0, .height = 9}, SKIRL_ERROR_INVALID, "width"},
        {{.width = 9, .height = 0}, SKIRL_ERROR_INVALID, "height"},
        {{.width = 9, .height = 9, .quality = SKIRL_STAGE_LIVE + 1},
         SKIRL_ERROR_INVALID,
         "quality"},
        {{.width = 9, .height = UINT32_MAX}, SKIRL_ERROR_LIMIT, "8192 pixels a side"},
        {{.width = 8000, .height = 8000}, SKIRL_ERROR_LIMIT, "16777216 pixels"},
    };
    skirl_world *world = drawing_world(SKIRL_TIER_LOW);
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skirl_stage_desc desc = cases[i].desc;
        desc.size = sizeof desc;
        skirl_stage *stage = NULL;
        assert_refused(world, skirl_stage_create(world, &desc, &stage), cases[i].result,
                       cases[i].words);
        assert_null(stage);
    }
    skirl_world_destroy(world);
}

static void a_world_with_no_device_is_refused(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_stage_desc desc = skirl_stage_defaults();
    skirl_stage *stage = NULL;
    assert_refused(world, skirl_stage_create(world, &desc, &stage), SKIRL_ERROR_NO_DEVICE, "draws");
    skirl_world_destroy(world);
}

static void a_refused_call_leaves_the_stage_as_it_was(void **state) {
    (void)state;
    static const char light[] = "light { type: sun }\n";
    enum { LIGHTS = 13, LENGTH = sizeof light - 1 };
    char text[LIGHTS * LENGTH + 1] = {0};
    for (size_t i = 0; i < LIGHTS; i++) {
        memcpy(text + i * LENGTH, light, LENGTH);
    }
    skirl_scene *crowded = read_scene(text);
    studio room = open_studio(FROM_ABOVE MATT_FLOOR, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    photo before;
    photo after;
    uint8_t *pixels = (uint8_t *)after.pixels;
    assert_refused(room.world, skirl_stage_render(room.stage, pixels), SKIRL_ERROR_ORDER,
                   "skirl_stage_show_scene");
    take_photo(&room, 0, &before);
    assert_refused(room.world, skirl_stage_show_scene(room.stage, crowded), SKIRL_ERROR_LIMIT,
                   "13 are directional");
    assert_refused(room.world, skirl_stage_show_scene(room.stage, NULL), SKIRL_ERROR_INVALID,
                   "scene");
    assert_refused(room.world, skirl_stage_render(room.stage, NULL), SKIRL_ERROR_INVALID, "pixels");
    assert_ok(room.world, skirl_stage_render(room.stage, pixels));
    assert_memory_equal(before.pixels, after.pixels, sizeof after.pixels);
    skirl_scene_destroy(crowded);
    close_studio(&room);
}

static void every_pixel_of_an_odd_size_is_drawn(void **state) {
    (void)state;
    enum { MOST_PIXELS = 33 * 17 };
    static const uint32_t sizes[][2] = {{1, 1}, {33, 17}, {2, 129}};
    skirl_world *world = drawing_world(SKIRL_TIER_LOW);
    skirl_scene *scene =
        read_scene(DARK "} camera Down { position: [0, 5, 0] look_at: [0, 0, 0] }"
                        "object Flat { geometry: sphere scale: 0 }"
                        "object Floor { geometry: plane scale: 99 color: [0, 0, 0] roughness: 0 "
                        "emissive: \"#008000\" cast_light: false }");
    for (size_t i = 0; i < SKL_COUNT(sizes); i++) {
        skirl_stage_desc desc = {sizeof desc, sizes[i][0], sizes[i][1], SKIRL_STAGE_QUICK};
        skirl_stage *stage = NULL;
        uint8_t pixels[MOST_PIXELS][4] = {{0}};
        assert_ok(world, skirl_stage_create(world, &desc, &stage));
        assert_ok(world, skirl_stage_show_scene(stage, scene));
        assert_ok(world, skirl_stage_render(stage, (uint8_t *)pixels));
        for (uint32_t pixel = 0; pixel < desc.width * desc.height; pixel++) {
            assert_near(pixels[pixel][1], 0x80, 1);
        }
        skirl_stage_destroy(stage);
    }
    skirl_scene_destroy(scene);
    skirl_world_destroy(world);
}

/* Last, as it loses the shared device. */
static void a_lost_device_is_an_error(void **state) {
    (void)state;
    studio room = open_studio(FROM_ABOVE MATT_FLOOR, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    photo picture;
    take_photo(&room, 0, &picture);
    uint8_t *pixels = (uint8_t *)picture.pixels;
    skirl_device_report_lost(test_device());
    assert_int_equal(skirl_stage_render(room.stage, pixels), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(room.world, skirl_world_recover(room.world, NULL));
    assert_refused(room.world, skirl_stage_render(room.stage, pixels), SKIRL_ERROR_DEVICE_LOST,
                   "new stage");
    close_studio(&room);
}

int test_calls(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_desc_names_its_field_and_limit),
        cmocka_unit_test(a_world_with_no_device_is_refused),
        cmocka_unit_test(a_refused_call_leaves_the_stage_as_it_was),
        cmocka_unit_test(every_pixel_of_an_odd_size_is_drawn),
        cmocka_unit_test(a_lost_device_is_an_error),
    };
    return TEST_RUN(tests);
}
