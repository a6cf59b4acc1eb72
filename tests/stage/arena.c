/* The built-in arena. */
#include "photo.h"

#include <string.h>

static studio open_arena(skirl_tier tier) {
    return open_studio(skirl_builtin_scene_text("arena"), SKIRL_STAGE_QUICK, tier);
}

static skirl_vec3 position_of(const studio *room, const char *name) {
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(room->scene, i, &object); i++) {
        if (strcmp(object.name, name) == 0) {
            return object.position;
        }
    }
    fail_msg("the arena has no %s", name);
    return object.position;
}

static void fighters_stay_readable_through_the_fog(void **state) {
    (void)state;
    for (int tier = 0; tier < 2; tier++) {
        studio room = open_arena(tier == 0 ? SKIRL_TIER_ULTRA : SKIRL_TIER_LOW);
        photo picture;
        take_photo(&room, 1.2, &picture);
        skirl_vec3 chest = position_of(&room, "VoltRibs");
        float beside = green_at(&picture, skl_add(chest, (skirl_vec3){-1, 0, 0}));
        assert_true(green_at(&picture, chest) > 3 * beside);
        skirl_vec3 red = light_at(&picture, position_of(&room, "EmberRibs"));
        assert_true(red.x > 3 * beside && red.x > 2 * red.z);
        close_studio(&room);
    }
}

static void a_still_depends_only_on_its_moment(void **state) {
    (void)state;
    photo pictures[2];
    for (int run = 0; run < 2; run++) {
        studio room = open_arena(SKIRL_TIER_MEDIUM);
        if (run == 1) {
            take_photo(&room, 1.5, &pictures[run]);
        }
        take_photo(&room, 2, &pictures[run]);
        close_studio(&room);
    }
    assert_memory_equal(pictures[0].pixels, pictures[1].pixels, sizeof pictures[0].pixels);
}

int test_arena(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fighters_stay_readable_through_the_fog),
        cmocka_unit_test(a_still_depends_only_on_its_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
