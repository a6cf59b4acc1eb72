#include "support/support.h"

skirl_world_desc test_world_desc(skirl_backend backend) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = backend;
    desc.tier = SKIRL_TIER_ULTRA;
    desc.threads = 1;
    desc.device = backend == SKIRL_BACKEND_GPU ? test_device() : NULL;
    return desc;
}

skirl_world *test_world_from(const skirl_world_desc *desc) {
    skirl_world *world = NULL;
    skirl_error error = {0};
    if (skirl_world_create(desc, &world, &error) != SKIRL_OK) {
        fail_msg("no world: %s", error.message);
    }
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    if (desc->backend != SKIRL_BACKEND_AUTO && stats.backend != desc->backend) {
        fail_msg("the world fell back: %s", stats.backend_reason);
    }
    return world;
}

skirl_world *test_world(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    return test_world_from(&desc);
}

void test_assert_ok(const skirl_world *world, skirl_result result, const char *file, int line) {
    if (result != SKIRL_OK) {
        print_error("%s: %s\n", skirl_result_name(result),
                    world ? skirl_world_error(world)->message : "");
        _fail(file, line);
    }
}
