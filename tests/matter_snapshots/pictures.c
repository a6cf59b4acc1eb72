/* A restored world is drawn as the saved one was, before any step. */
#include "matter_snapshots/plays.h"
#include "skirl/stage.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH 160
#define HEIGHT 90

typedef struct picture {
    uint8_t pixels[WIDTH * HEIGHT * 4];
} picture;

static skirl_stage *stage_on(skirl_world *world) {
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.quality = SKIRL_STAGE_DRAFT;
    skirl_scene_desc text = skirl_scene_defaults();
    text.text = "camera Eye { position: [-0.3, 1.8, 4.5], look_at: [-0.3, 0.7, 0], fov: 35 }";
    skirl_scene *scene = NULL;
    skirl_stage *stage = NULL;
    assert_int_equal(skirl_scene_read(&text, &scene, NULL), SKIRL_OK);
    assert_ok(world, skirl_stage_create(world, &desc, &stage));
    assert_ok(world, skirl_stage_show_scene(stage, scene));
    skirl_scene_destroy(scene);
    return stage;
}

static uint32_t differing_pixels(skirl_world *world, skirl_stage *stage, const picture *expected) {
    static picture now;
    assert_ok(world, skirl_stage_render(stage, now.pixels));
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof now.pixels; i += 4) {
        count += memcmp(now.pixels + i, expected->pixels + i, 4) != 0;
    }
    return count;
}

/* The two scripts share handles' slots, so each restore gives those to other things. */
static void restored_matter_is_drawn_at_once(void **state) {
    static picture pictures[2];
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.device = test_device();
    desc.draws = true;
    desc.allocator = test_counting_allocator(&ledger);
    play games[] = {play_start(&desc, dry_script), play_start(&desc, wet_script)};
    skirl_stage *stages[2];
    saved snapshots[2];
    for (int i = 0; i < 2; i++) {
        stages[i] = stage_on(games[i].world);
        play_until(&games[i], 15);
        snapshots[i] = save_world(games[i].world, NULL);
        assert_ok(games[i].world, skirl_stage_render(stages[i], pictures[i].pixels));
        play_until(&games[i], 32);
        assert_true(differing_pixels(games[i].world, stages[i], &pictures[i]) > 100);
    }
    for (int i = 0; i < 2; i++) {
        skirl_world *world = games[i].world;
        restore_world(world, NULL, snapshots[i]);
        assert_int_equal(differing_pixels(world, stages[i], &pictures[i]), 0);
        saved other = snapshots[!i];
        skirl_result result = SKIRL_ERROR_OUT_OF_MEMORY;
        for (long failing = 1; result != SKIRL_OK; failing++) {
            ledger.failing = ledger.allocations + failing;
            result = skirl_snapshot_restore(world, NULL, other.data, other.bytes);
            ledger.failing = 0;
            assert_int_equal(
                differing_pixels(world, stages[i], &pictures[result == SKIRL_OK ? !i : i]), 0);
        }
        skirl_stage_destroy(stages[i]);
        skirl_world_destroy(world);
    }
    free(snapshots[0].data);
    free(snapshots[1].data);
    assert_int_equal(ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_LONG_CPU(restored_matter_is_drawn_at_once),
        TEST_ON_LONG_GPU(restored_matter_is_drawn_at_once),
    };
    return TEST_RUN(tests);
}
