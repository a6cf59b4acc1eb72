/* The calls on lists and the atlas: their kernels, their limits and their failures. */
#include "rig.h"

#include "base/processor.h"
#include "draw/lists/lanes_plain.h"

#include "draw/lists/pool_lanes.h"

static void list_plainly(const skl_listing *listing) {
    wide_list_pool(listing);
}

static void every_kernel_gives_the_same_bits(void **state) {
    (void)state;
    for (skirl_kernel kernel = SKIRL_KERNEL_SSE2; kernel <= SKIRL_KERNEL_NEON; kernel++) {
        if (!skl_processor_runs(kernel)) {
            continue;
        }
        skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
        desc.kernel = kernel;
        desc.tier = SKIRL_TIER_MEDIUM;
        test_rig rig = rig_start(&desc, NULL);
        play_everything(rig.world, NULL);
        skirl_lists_desc room = rig_room();
        skirl_lists *plain = NULL;
        assert_ok(rig.world, skirl_lists_create(rig.world, &room, &plain));
        assert_ok(rig.world, skl_fill_lists(rig.world, &rig.frame, list_plainly, plain));
        const skirl_lists *lists = rig_fill(&rig);
        assert_true(lists->sprite_count > 100 && lists->sprite_count == plain->sprite_count);
        assert_true(lists->index_count > 500 && lists->index_count == plain->index_count);
        assert_memory_equal(lists->sprites, plain->sprites,
                            plain->sprite_count * sizeof(skirl_sprite));
        for (uint32_t i = 0; i < lists->index_count; i++) {
            assert_memory_equal(&lists->vertices[lists->indices[i]],
                                &plain->vertices[plain->indices[i]], sizeof(skirl_vertex));
        }
        skirl_lists_destroy(plain);
        rig_stop(&rig);
    }
}

static void what_does_not_fit_is_counted(void **state) {
    (void)state;
    test_rig whole = rig_start(NULL, NULL);
    play_everything(whole.world, NULL);
    const skirl_lists *all = rig_fill(&whole);
    assert_int_equal(all->dropped, 0);
    for (uint32_t most = 0; most < all->vertex_count; most += most / 3 + 1) {
        for (int limits_sprites = 0; limits_sprites < 2; limits_sprites++) {
            skirl_lists_desc room = rig_room();
            *(limits_sprites ? &room.max_sprites : &room.max_vertices) = most;
            test_rig rig = {whole.world, NULL, whole.frame};
            assert_ok(rig.world, skirl_lists_create(rig.world, &room, &rig.lists));
            const skirl_lists *some = rig_fill(&rig);
            assert_int_equal(some->sprite_count, skl_min_u32(all->sprite_count, room.max_sprites));
            if (limits_sprites) {
                assert_int_equal(some->dropped, all->sprite_count - some->sprite_count);
            } else {
                assert_true(some->dropped > 0 && some->vertex_count + 60 > most);
            }
            skirl_lists_destroy(rig.lists);
        }
    }
    rig_stop(&whole);
}

static void a_trail_too_long_for_the_lists_loses_its_oldest(void **state) {
    (void)state;
    skirl_lists_desc room = rig_room();
    room.max_sprites = 300;
    room.max_vertices = 0;
    test_rig rig = rig_start(NULL, &room);
    skirl_particles_desc desc = trail_desc();
    desc.ribbon.enabled = false;
    desc.renderer.mode = SKIRL_RENDER_BILLBOARD;
    desc.renderer.stretch_along_path = true;
    skirl_instance instance = test_start(rig.world, &desc, (skirl_vec3){-1000, 0, 0});
    assert_ok(rig.world, skirl_instance_move(rig.world, instance, ORIGIN, TEST_NO_TURN));
    test_ticks(rig.world, 1);
    assert_in_range(rig_fill(&rig)->sprite_count, 10, 14);
    assert_int_equal(rig.lists->dropped, 512);
    rig_stop(&rig);
}

static void bad_frames_are_refused_and_empty_the_lists(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    play_everything(rig.world, NULL);
    skirl_lists_frame_desc frame;
    const struct {
        float *field, value;
        const char *words;
    } faults[] = {
        {&frame.view[0], 0, "view must be a finite matrix"},
        {&frame.view[13], NAN, "view must be a finite matrix"},
        {&frame.view[11], -10, "transpose"},
        {&frame.projection[5], 0, "projection must be a finite matrix"},
        {&frame.projection[0], 0, "projection must be a finite matrix"},
        {&frame.projection[14], INFINITY, "projection must be a finite matrix"},
        {&frame.projection[10], 0.01F, "by clip_depth"},
        {&frame.to_sun.y, NAN, "to_sun"},
        {&frame.sun_color.g, -1, "sun_color"},
        {&frame.ambient_color.r, INFINITY, "ambient_color"},
    };
    for (size_t i = 0; i < SKL_COUNT(faults); i++) {
        assert_true(rig_fill(&rig)->draw_count > 0);
        frame = rig.frame;
        *faults[i].field = faults[i].value;
        assert_refused(rig.world, skirl_lists_fill(rig.world, &frame, rig.lists),
                       SKIRL_ERROR_INVALID, faults[i].words);
        assert_true(rig.lists->draw_count == 0 && rig.lists->sprite_count == 0);
    }
    frame = rig.frame;
    frame.projection[11] = rig.frame.projection[14];
    frame.projection[14] = rig.frame.projection[11];
    assert_refused(rig.world, skirl_lists_fill(rig.world, &frame, rig.lists), SKIRL_ERROR_INVALID,
                   "element 14; transpose");
    frame = rig.frame;
    frame.clip_depth = (skirl_clip_depth)3;
    assert_refused(rig.world, skirl_lists_fill(rig.world, &frame, rig.lists), SKIRL_ERROR_INVALID,
                   "clip_depth");
    assert_refused(rig.world, skirl_lists_fill(rig.world, NULL, rig.lists), SKIRL_ERROR_INVALID,
                   "NULL");
    assert_refused(rig.world, skirl_lists_fill(rig.world, &frame, NULL), SKIRL_ERROR_INVALID,
                   "NULL");
    assert_int_equal(skirl_lists_fill(NULL, &frame, rig.lists), SKIRL_ERROR_INVALID);
    rig.frame.width = 0;
    assert_int_equal(rig_fill(&rig)->draw_count, 0);
    rig_stop(&rig);
}

static void bad_sizes_are_refused(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_lists *lists = NULL;
    skirl_lists_desc room = skirl_lists_defaults();
    room.max_sprites = UINT32_MAX;
    assert_refused(world, skirl_lists_create(world, &room, &lists), SKIRL_ERROR_INVALID,
                   "max_sprites");
    room = skirl_lists_defaults();
    room.ribbon_layers = 0;
    assert_refused(world, skirl_lists_create(world, &room, &lists), SKIRL_ERROR_INVALID,
                   "ribbon_layers");
    assert_refused(world, skirl_lists_create(world, &room, NULL), SKIRL_ERROR_INVALID, "NULL");
    const uint32_t sides[] = {0, 128, 1000, 8192};
    skirl_atlas *atlas = NULL;
    for (size_t i = 0; i < SKL_COUNT(sides); i++) {
        assert_refused(world, skirl_atlas_create(world, sides[i], &atlas), SKIRL_ERROR_INVALID,
                       "power of two from 256 to 4096");
    }
    skirl_lists_destroy(lists);
    skirl_atlas_destroy(atlas);
    skirl_world_destroy(world);
}

static void a_world_on_the_gpu_is_refused(void **state) {
    test_rig rig = rig_start(NULL, NULL);
    skirl_world *world = test_world(test_backend(state));
    skirl_lists_desc room = rig_room();
    skirl_lists *lists = NULL;
    assert_refused(world, skirl_lists_create(world, &room, &lists), SKIRL_ERROR_INVALID,
                   "SKIRL_BACKEND_CPU");
    assert_refused(world, skirl_lists_fill(world, &rig.frame, rig.lists), SKIRL_ERROR_INVALID,
                   "SKIRL_BACKEND_CPU");
    skirl_world_destroy(world);
    rig_stop(&rig);
}

static void each_allocation_may_fail_and_a_fill_makes_none(void **state) {
    (void)state;
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.allocator = test_counting_allocator(&ledger);
    test_rig rig = {test_world_from(&desc), NULL, rig_frame()};
    play_everything(rig.world, NULL);
    skirl_lists_desc room = rig_room();
    skirl_atlas *atlas = NULL;
    for (int makes_atlas = 0; makes_atlas < 2; makes_atlas++) {
        long blocks = ledger.blocks;
        skirl_result result = SKIRL_ERROR_OUT_OF_MEMORY;
        for (long nth = 1; result != SKIRL_OK; nth++) {
            assert_true(result == SKIRL_ERROR_OUT_OF_MEMORY && ledger.blocks == blocks);
            ledger.failing = ledger.allocations + nth;
            result = makes_atlas ? skirl_atlas_create(rig.world, 256, &atlas)
                                 : skirl_lists_create(rig.world, &room, &rig.lists);
            assert_true((result == SKIRL_OK) == (ledger.allocations < ledger.failing));
        }
    }
    long allocations = ledger.allocations;
    assert_true(rig_fill(&rig)->sprite_count > 0 && ledger.allocations == allocations);
    rig_stop(&rig);
    skirl_atlas_destroy(atlas);
    assert_int_equal(ledger.blocks, 0);
}

/* The mean alpha of the texels under a sprite. */
static double coverage(const skirl_atlas *atlas, uint32_t level, const skirl_sprite *sprite) {
    size_t side = atlas->side >> level;
    size_t across = (size_t)lroundf(2 * fabsf(sprite->uv_reach[0]) * (float)side);
    size_t left = (size_t)(sprite->uv[0] * (float)side) - across / 2;
    size_t top = (size_t)(sprite->uv[1] * (float)side) - across / 2;
    double sum = 0;
    for (size_t i = 0; i < across * across; i++) {
        size_t texel = (top + i / across) * side + left + i % across;
        sum += atlas->pixels[level][4 * texel + 3];
    }
    return sum / UINT8_MAX / (double)(across * across);
}

/* The integrals of the round looks over their squares, and bounds for the noisy ones. */
static void each_look_has_its_light_at_every_level(void **state) {
    (void)state;
    const double expected[][2] = {
        [SKIRL_LOOK_SOFT] = {SKL_PI / 12, 0.003}, [SKIRL_LOOK_DISC] = {SKL_PI / 4, 0.015},
        [SKIRL_LOOK_SPARK] = {0.0537, 0.003},     [SKIRL_LOOK_RING] = {0.1895, 0.003},
        [SKIRL_LOOK_PUFF] = {0.33, 0.12},         [SKIRL_LOOK_FLAME] = {0.2, 0.1},
    };
    test_rig rig = rig_start(NULL, NULL);
    skirl_atlas *atlas = NULL;
    assert_ok(rig.world, skirl_atlas_create(rig.world, 512, &atlas));
    assert_true(atlas->side == 512 && atlas->levels == 2 && atlas->pixels[2] == NULL);
    for (skirl_look look = SKIRL_LOOK_SOFT; look <= SKIRL_LOOK_FLAME; look++) {
        skirl_particles_desc desc = test_burst(1);
        desc.start_size = (skirl_range){2, 2};
        desc.renderer.look = look;
        test_start(rig.world, &desc, ORIGIN);
        test_ticks(rig.world, 1);
        const skirl_sprite *sprite = &rig_fill(&rig)->sprites[look];
        for (uint32_t level = 0; level < atlas->levels; level++) {
            assert_near(coverage(atlas, level, sprite), expected[look][0], expected[look][1]);
        }
    }
    skirl_atlas_destroy(atlas);
    rig_stop(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_same_bits),
        cmocka_unit_test(what_does_not_fit_is_counted),
        cmocka_unit_test(a_trail_too_long_for_the_lists_loses_its_oldest),
        cmocka_unit_test(bad_frames_are_refused_and_empty_the_lists),
        cmocka_unit_test(bad_sizes_are_refused),
        TEST_ON_GPU(a_world_on_the_gpu_is_refused),
        cmocka_unit_test(each_allocation_may_fail_and_a_fill_makes_none),
        cmocka_unit_test(each_look_has_its_light_at_every_level),
    };
    return TEST_RUN(tests);
}
