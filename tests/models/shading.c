/* The energy of the stage's shading, by integrating its shader. */
#include "albedo.wgsl.h"
#include "base/alloc.h"
#include "gpu/record.h"
#include "stage/stage_shared.h"
#include "support/support.h"

#include <string.h>

#define GROUP_SIZE 16
#define FACINGS 6
#define ROUGHNESSES 8
#define METALS 3
#define CASES (FACINGS * ROUGHNESSES * METALS)

static const float facings[FACINGS] = {0.15F, 0.3F, 0.5F, 0.7F, 0.9F, 1};
static const float roughnesses[ROUGHNESSES] = {0.12F, 0.2F, 0.3F, 0.45F, 0.6F, 0.75F, 0.9F, 1};

static void integrate(const skl_vec4 *cases, skl_vec4 *albedos) {
    static const skirl_allocator standard = {0};
    const skl_program_desc desc = {
        "albedo", skl_albedo_wgsl, {{SKL_SLOT_UNIFORM}, {SKL_SLOT_TABLE}, {SKL_SLOT_WRITE}}};
    const size_t bytes = sizeof(skl_vec4[CASES]);
    skirl_error error = {0};
    skl_gpu *gpu = NULL;
    const skl_program *program = NULL;
    skl_readback *readback = NULL;
    skl_binding bindings[3] = {{0}};
    assert_ok(NULL, skl_gpu_create(test_device(), &standard, &error, &gpu));
    if (skl_gpu_program(gpu, &desc, &program) != SKIRL_OK) {
        fail_msg("%s", error.message);
    }
    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
    assert_ok(NULL, skl_readback_create(gpu, "albedos", bytes, &readback));
    assert_ok(NULL, skl_gpu_buffer(gpu, "albedos", bytes, usage, &bindings[2].buffer));
    assert_ok(NULL, skl_gpu_open(gpu));
    bindings[0] = skl_gpu_upload(gpu, &(skl_stage_view){0}, sizeof(skl_stage_view));
    bindings[1] = skl_gpu_upload(gpu, cases, bytes);
    skl_gpu_dispatch(gpu, program, bindings, CASES / GROUP_SIZE, 1);
    skl_gpu_copy(gpu, bindings[2], skl_readback_target(readback), 0, bytes);
    assert_ok(NULL, skl_gpu_close(gpu));
    assert_ok(NULL, skl_gpu_wait(gpu));
    memcpy(albedos, skl_readback_data(readback), bytes);
    wgpuBufferRelease(bindings[2].buffer);
    skl_readback_destroy(readback);
    skl_gpu_destroy(gpu);
}

/* Lamps all round must light a surface as a sky of the same radiance does. Two per cent is the
 * error of the fits. */
static void a_white_surface_gives_back_all_direct_light_and_no_more(void **state) {
    (void)state;
    skl_vec4 cases[CASES];
    skl_vec4 albedos[CASES];
    for (int i = 0; i < CASES; i++) {
        int metal = i / (FACINGS * ROUGHNESSES);
        cases[i] = (skl_vec4){facings[i % FACINGS], roughnesses[i / FACINGS % ROUGHNESSES],
                              (float)metal / (METALS - 1)};
    }
    integrate(cases, albedos);
    for (int i = 0; i < CASES; i++) {
        assert_near(albedos[i].y + albedos[i].z, 1, 1e-4);
        assert_near(albedos[i].x + albedos[i].z, 1, 0.02);
    }
    /* Head on, a smooth dielectric mirrors Fresnel's 4%. */
    assert_near(albedos[FACINGS - 1].x, 0.04, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_white_surface_gives_back_all_direct_light_and_no_more)};
    return TEST_RUN(tests);
}
