#include "workshop.h"

/* assimp loses its own wrapper of a file that is cut short. Nothing else here is C++. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:operator new";
}
/* NOLINTEND(bugprone-reserved-identifier) */

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_gltf_keeps_its_nodes_and_materials),
                                       cmocka_unit_test(maps_come_from_files_or_from_within),
                                       cmocka_unit_test(an_obj_takes_its_materials_from_its_mtl),
                                       cmocka_unit_test(keys_change_a_models_looks),
                                       cmocka_unit_test(paths_are_taken_as_people_type_them),
                                       cmocka_unit_test(what_is_named_often_is_loaded_once),
                                       cmocka_unit_test(a_bad_model_gets_a_note_and_a_box),
                                       cmocka_unit_test(a_bad_texture_gets_a_note_and_a_chequer),
                                       cmocka_unit_test(a_model_cut_anywhere_is_noted),
                                       cmocka_unit_test(a_huge_texture_is_reduced),
                                       TEST_SLOW_ON_GPU(a_model_is_a_collider),
                                       TEST_SLOW_ON_GPU(a_model_is_a_cloth_that_holds_at_its_seams),
                                       TEST_SLOW_ON_GPU(a_model_is_a_soft_or_a_rigid_body),
                                       cmocka_unit_test(fragments_keep_a_models_uvs),
                                       cmocka_unit_test(a_snapshot_notices_a_changed_model)};
    return workshop_open() || (TEST_RUN(tests) | workshop_close());
}
