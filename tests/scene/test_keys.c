/* Keeps docs/scene-keys.md in step with the rows. With SKIRL_UPDATE_DOCS set, it writes the page.
 */
#include "reading.h"

#include "scene/reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_BYTES 131072

static void the_page_is_current(void **state) {
    (void)state;
    static char expected[PAGE_BYTES];
    static char found[PAGE_BYTES];
    skl_page page = {expected, sizeof expected};
    skl_describe_scene_keys(&page);
    assert_true(page.length + 1 < sizeof expected);
    bool updates = getenv("SKIRL_UPDATE_DOCS") != NULL;
    FILE *file = fopen(KEYS_PAGE, updates ? "w+" : "r");
    assert_non_null(file);
    if (updates) {
        assert_true(fputs(expected, file) >= 0);
        rewind(file);
    }
    assert_true(fread(found, 1, sizeof found - 1, file) > 0);
    assert_int_equal(fclose(file), 0);
    if (strcmp(found, expected) != 0) {
        fail_msg("%s is out of date; run this test with SKIRL_UPDATE_DOCS=1", KEYS_PAGE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_is_current)};
    return TEST_RUN(tests);
}
