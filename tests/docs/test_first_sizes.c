/* A struct that Skirl fills may start as {0}, which stands for its size in the first release. When
 * one grows, the call that fills it must pass that first size to skl_give_struct in place of 0, or
 * it would overrun older programs' memory. Do that, and then take the struct off this list. */
#include "support/support.h"

#include "skirl/stage.h"
#include "skirl/stage_materials.h"

#define FIRST_SIZE(type, bytes) assert_true(sizeof(void *) != 8 || sizeof(type) == (bytes))

static void no_struct_that_may_start_as_zero_has_grown(void **state) {
    (void)state;
    FIRST_SIZE(skirl_body_info, 32);
    FIRST_SIZE(skirl_mesh_counts, 24);
    FIRST_SIZE(skirl_device_info, 312);
    FIRST_SIZE(skirl_fluid_stats, 184);
    FIRST_SIZE(skirl_summary, 112);
    FIRST_SIZE(skirl_transform, 72);
    FIRST_SIZE(skirl_scene_object, 136);
    FIRST_SIZE(skirl_scene_entry, 72);
    FIRST_SIZE(skirl_camera, 40);
    FIRST_SIZE(skirl_shared_range, 40);
    FIRST_SIZE(skirl_stage_hit, 48);
    FIRST_SIZE(skirl_stage_stats, 56);
    FIRST_SIZE(skirl_texture_stats, 32);
    FIRST_SIZE(skirl_budgets, 24);
    FIRST_SIZE(skirl_stats, 272);
    FIRST_SIZE(skirl_event, 128);
    FIRST_SIZE(skirl_particles_desc, 792);
    FIRST_SIZE(skirl_body_look_desc, 80);
    FIRST_SIZE(skirl_fluid_look_desc, 72);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_struct_that_may_start_as_zero_has_grown)};
    return TEST_RUN(tests);
}
