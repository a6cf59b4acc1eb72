#include "photo.h"

#include <stdlib.h>

/* test_calls comes last: it releases the device that the groups share. */
int main(void) {
    cmocka_set_test_filter(getenv("SKIRL_TEST_FILTER"));
    int failures = test_surfaces() + test_lighting() + test_mirror() + test_film() +
                   test_effects() + test_bodies() + test_outputs() + test_arena();
    return test_calls() || failures != 0;
}
