/* Recording on the shared device: uploads, the caches, readback and refusals. */
#include "rig.h"

#include "paint.wgsl.h"

static int set_up(void **state) {
    static test_rig shared;
    rig_create(&shared, test_device());
    *state = &shared;
    return 0;
}

static int tear_down(void **state) {
    rig_destroy(*state);
    return 0;
}

static void each_upload_of_a_frame_keeps_its_value(void **state) {
    test_rig *rig = *state;
    const uint32_t count = 3000; /* Enough to outgrow the arena half way. */
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    for (uint32_t i = 1; i <= count; i++) {
        rig_add(rig, i);
    }
    assert_int_equal(skl_gpu_frame_number(rig->gpu), 0);
    rig_request_total(rig);
    assert_rig_ok(rig, skl_gpu_close(rig->gpu));
    assert_int_equal(rig_take_total(rig), count * (count + 1) / 2);

    uint32_t dispatches = 0;
    uint32_t draw_calls = 0;
    skl_gpu_get_counts(rig->gpu, &dispatches, &draw_calls);
    assert_int_equal(dispatches, count);
    assert_int_equal(skl_gpu_frame_number(rig->gpu), 1);
}

static void add_last_of_table(test_rig *rig, uint32_t words, uint32_t amount) {
    uint32_t last = words - 1;
    skl_binding bindings[3] = {[2] = {.buffer = rig->total}};
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    bindings[0] = skl_gpu_upload(rig->gpu, &last, sizeof last);
    uint32_t *table = skl_gpu_reserve(rig->gpu, words * sizeof *table, &bindings[1]);
    if (table) {
        table[last] = amount;
    }
    skl_gpu_dispatch(rig->gpu, rig->add, bindings, 1, 1);
    assert_rig_ok(rig, skl_gpu_close(rig->gpu));
}

static void frames_stop_allocating_once_the_arena_has_grown(void **state) {
    test_rig *rig = *state;
    const uint32_t words = 400000;
    add_last_of_table(rig, words, 1);
    long allocations = rig->counts.allocations;
    for (uint32_t frame = 0; frame < 50; frame++) {
        add_last_of_table(rig, words - 7000 * frame, 1);
    }
    assert_int_equal(rig->counts.allocations, allocations);
    assert_int_equal(rig_add_now(rig, 0), 51);
}

static void a_new_buffer_never_gets_a_released_ones_bind_group(void **state) {
    test_rig *rig = *state;
    for (uint32_t i = 1; i <= 40; i++) {
        WGPUBufferUsage usage = wgpuBufferGetUsage(rig->total);
        wgpuBufferRelease(rig->total);
        assert_rig_ok(rig, skl_gpu_buffer(rig->gpu, "total", 4, usage, &rig->total));
        assert_int_equal(rig_add_now(rig, i), i);
    }
}

static void equal_programs_are_compiled_once(void **state) {
    test_rig *rig = *state;
    skl_program_desc desc = rig_add_desc();
    const skl_program *program = NULL;
    assert_rig_ok(rig, skl_gpu_program(rig->gpu, &desc, &program));
    assert_ptr_equal(program, rig->add);

    desc.constants[0] = (skl_constant){"scale", 3};
    assert_rig_ok(rig, skl_gpu_program(rig->gpu, &desc, &rig->add));
    assert_int_equal(rig_add_now(rig, 5), 15);
}

static void a_program_that_does_not_fit_its_slots_is_an_error(void **state) {
    test_rig *rig = *state;
    skl_program_desc desc = rig_add_desc();
    desc.slots[2].kind = SKL_SLOT_NONE;
    const skl_program *program = NULL;
    assert_int_equal(skl_gpu_program(rig->gpu, &desc, &program), SKIRL_ERROR_DEVICE);
    assert_contains(rig->error.message, "refused add");
    assert_null(program);
}

static void requests_past_the_limits_are_refused(void **state) {
    test_rig *rig = *state;
    WGPUBuffer buffer = NULL;
    assert_int_equal(
        skl_gpu_buffer(rig->gpu, "huge", UINT64_C(1) << 40, WGPUBufferUsage_Storage, &buffer),
        SKIRL_ERROR_LIMIT);
    assert_contains(rig->error.message, "limit is 134217728");

    skl_texture texture = {0};
    skl_texture_desc wide = {"wide", 9000, 1, WGPUTextureFormat_R8Unorm, WGPUTextureUsage_CopyDst};
    assert_int_equal(skl_gpu_texture(rig->gpu, &wide, &texture), SKIRL_ERROR_LIMIT);
    assert_contains(rig->error.message, "limit is 8192");

    skl_binding binding;
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    assert_null(skl_gpu_reserve(rig->gpu, (size_t)1 << 30, &binding));
    assert_int_equal(skl_gpu_close(rig->gpu), SKIRL_ERROR_LIMIT);

    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    skl_gpu_dispatch(rig->gpu, rig->add, NULL, 65536, 1);
    assert_int_equal(skl_gpu_close(rig->gpu), SKIRL_ERROR_LIMIT);
    assert_contains(rig->error.message, "limit is 65535");
}

static void invalid_work_is_not_submitted(void **state) {
    test_rig *rig = *state;
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    rig_add(rig, 100);
    rig_request_total(rig);
    skl_gpu_clear(rig->gpu, rig->total, 0, 4096);
    assert_int_equal(skl_gpu_close(rig->gpu), SKIRL_ERROR_DEVICE);
    assert_int_equal(rig_add_now(rig, 7), 7);
}

static void a_readback_in_flight_is_not_filled_again(void **state) {
    test_rig *rig = *state;
    for (int frame = 0; frame < 2; frame++) {
        assert_rig_ok(rig, skl_gpu_open(rig->gpu));
        rig_add(rig, 1);
        rig_request_total(rig);
        assert_int_equal(skl_gpu_close(rig->gpu), frame == 0 ? SKIRL_OK : SKIRL_ERROR_ORDER);
        assert_false(skl_readback_is_free(rig->readback));
    }
    skl_readback_reset(rig->readback);
    assert_rig_ok(rig, skl_gpu_wait(rig->gpu));
    assert_null(skl_readback_data(rig->readback));
    assert_int_equal(rig_add_now(rig, 1), 2);

    /* The tear-down destroys it while it is being mapped. */
    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    rig_request_total(rig);
    assert_rig_ok(rig, skl_gpu_close(rig->gpu));
}

static void paint_twice(test_rig *rig, const skl_texture *picture, const skl_texture *target) {
    skl_program_desc desc = {
        .label = "paint",
        .source = skl_paint_wgsl,
        .slots = {{SKL_SLOT_TEXTURE}, {SKL_SLOT_SAMPLER}},
        .targets = {WGPUTextureFormat_RGBA8Unorm},
        .blending = SKL_BLEND_ADD,
    };
    const skl_program *paint = NULL;
    assert_rig_ok(rig, skl_gpu_program(rig->gpu, &desc, &paint));
    WGPURenderPassColorAttachment color = {
        .view = target->view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
    };
    WGPURenderPassDescriptor pass_desc = {.colorAttachmentCount = 1, .colorAttachments = &color};
    skl_binding bindings[] = {{.texture = picture->view},
                              {.sampler = skl_gpu_sampler(rig->gpu, WGPUAddressMode_ClampToEdge)}};
    WGPURenderPassEncoder pass = skl_gpu_begin_render(rig->gpu, "paint", &pass_desc);
    skl_gpu_draw(rig->gpu, pass, paint, bindings, 3, 2);
    skl_gpu_end_render(rig->gpu, pass);
}

static void a_draw_filters_and_blends(void **state) {
    test_rig *rig = *state;
    skl_texture picture;
    skl_texture target;
    skl_texture_desc desc = {"picture", 2, 1, WGPUTextureFormat_RGBA8Unorm,
                             WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst};
    assert_rig_ok(rig, skl_gpu_texture(rig->gpu, &desc, &picture));
    desc.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc;
    assert_rig_ok(rig, skl_gpu_texture(rig->gpu, &desc, &target));
    const uint32_t texels[] = {0x00002010, 0x40000030};
    skl_gpu_fill_texture(rig->gpu, &picture, 0, texels, sizeof *texels);

    assert_rig_ok(rig, skl_gpu_open(rig->gpu));
    paint_twice(rig, &picture, &target);
    WGPUTexelCopyTextureInfo from = {.texture = target.texture, .aspect = WGPUTextureAspect_All};
    WGPUTexelCopyBufferInfo to = {.layout = {0, 256, 1}, skl_readback_target(rig->readback)};
    wgpuCommandEncoderCopyTextureToBuffer(skl_gpu_encoder(rig->gpu), &from, &to,
                                          &(WGPUExtent3D){1, 1, 1});
    assert_rig_ok(rig, skl_gpu_close(rig->gpu));
    assert_int_equal(rig_take_total(rig), texels[0] + texels[1]);
    skl_texture_release(&picture);
    skl_texture_release(&target);
}

#define RIG_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_upload_of_a_frame_keeps_its_value),
        RIG_TEST(frames_stop_allocating_once_the_arena_has_grown),
        RIG_TEST(a_new_buffer_never_gets_a_released_ones_bind_group),
        RIG_TEST(equal_programs_are_compiled_once),
        RIG_TEST(a_program_that_does_not_fit_its_slots_is_an_error),
        RIG_TEST(requests_past_the_limits_are_refused),
        RIG_TEST(invalid_work_is_not_submitted),
        RIG_TEST(a_readback_in_flight_is_not_filled_again),
        RIG_TEST(a_draw_filters_and_blends),
    };
    return TEST_RUN(tests);
}
