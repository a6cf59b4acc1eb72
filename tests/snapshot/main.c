/* One program, so that the shaders are compiled once. */
#include "fixture.h"

#include <string.h>

int main(void) {
    const test_list lists[] = {
        rollback_tests,
        scene_tests,
        bad_input_tests,
        file_tests,
        version_tests,
#if SKIRL_WEBGPU
        frame_tests,
#endif
    };
    struct CMUnitTest tests[64];
    size_t count = 0;
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        memcpy(&tests[count], lists[i].tests, lists[i].count * sizeof *tests);
        count += lists[i].count;
    }
    return test_run("snapshots", tests, count);
}
