#include "photo.h"

#include <stdlib.h>

/* test_calls comes last: it releases the device that the groups share. */
int main(void) {
    cmocka_set_test_filter(getenv("SKIRL_TEST_FILTER"));
    int failures = 0;
    failures += test_surfaces() + test_maps();
    failures += test_props();
    failures += test_culling();
    failures += test_lighting();
    failures += test_clusters();
    failures += test_shadows();
    failures += test_occlusion() + test_lamp_shadows();
    failures += test_terrain();
    failures += test_grass();
    failures += test_mirror() + test_reflections() + test_bounce() + test_environment();
    failures += test_film();
    failures += test_effects();
    failures += test_bodies();
    failures += test_history();
    failures += test_motion();
    failures += test_ghosts();
    failures += test_outputs();
    failures += test_arena();
    failures += test_street();
    return test_calls() || failures != 0;
}
