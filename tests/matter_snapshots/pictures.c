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

/* Views allocate last, so only then can a failure leave them with the wrong world. */
static void restore_through_failures(skirl_world *world, skirl_stage *stage, trial *attempt,
                                     saved snapshot, const picture *before) {
    uint32_t looks = 0;
    while (restore_fails(world, snapshot, attempt)) {
        if (strstr(skirl_world_error(world)->message, "drawing")) {
            assert_int_equal(differing_pixels(world, stage, before), 0);
            looks++;
        }
    }
    assert_true(looks > 0);
}

/* So many that a view has to make room. No step has seen them. */
static void add_boxes(skirl_world *world, int count) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.scale = (skirl_vec3){0.1F, 0.1F, 0.1F};
    for (int i = 0; i < count; i++) {
        desc.position = (skirl_vec3){0.15F * (float)i - 2, 1.8F, 0};
        assert_ok(world, skirl_rigid_create(world, &desc, NULL));
    }
}

static skirl_world_desc drawing_desc(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.device = test_device();
    desc.draws = true;
    return desc;
}

/* The two scripts use the same slots, so each restore gives those to other things. */
static void restored_matter_is_drawn_at_once(void **state) {
    static picture pictures[2];
    saved snapshots[2];
    for (int i = 0; i < 2; i++) {
        skirl_world_desc desc = drawing_desc(SKIRL_BACKEND_CPU);
        play game = play_start(&desc, i == 0 ? wet_script : dry_script);
        play_until(&game, 15);
        add_boxes(game.world, 24 * i);
        snapshots[i] = save_world(game.world, NULL);
        skirl_stage *stage = stage_on(game.world);
        assert_ok(game.world, skirl_stage_render(stage, pictures[i].pixels));
        play_until(&game, 32);
        assert_true(differing_pixels(game.world, stage, &pictures[i]) > 100);
        restore_world(game.world, NULL, snapshots[i]);
        assert_int_equal(differing_pixels(game.world, stage, &pictures[i]), 0);
        skirl_stage_destroy(stage);
        skirl_world_destroy(game.world);
    }
    trial attempt = {0};
    skirl_world_desc desc = drawing_desc(test_backend(state));
    desc.allocator = trial_allocator(&attempt);
    skirl_world *world = test_world_from(&desc);
    skirl_stage *stage = stage_on(world);
    restore_world(world, NULL, snapshots[0]);
    assert_int_equal(differing_pixels(world, stage, &pictures[0]), 0);
    restore_through_failures(world, stage, &attempt, snapshots[1], &pictures[0]);
    assert_int_equal(differing_pixels(world, stage, &pictures[1]), 0);
    skirl_stage_destroy(stage);
    skirl_world_destroy(world);
    free(snapshots[0].data);
    free(snapshots[1].data);
    assert_int_equal(attempt.ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_LONG_GPU(restored_matter_is_drawn_at_once),
    };
    return TEST_RUN(tests);
}
