/* Every assembled shader goes through naga, whether or not another test runs it. */
#include "gpu/device.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>

#define MAX_SHADER_BYTES (1 << 20)

static bool compiles(skirl_device *device, const char *path) {
    static char text[MAX_SHADER_BYTES];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    WGPUShaderSourceWGSL source = {
        .chain.sType = WGPUSType_ShaderSourceWGSL,
        .code = {text, fread(text, 1, sizeof text, file)},
    };
    fclose(file);
    assert_in_range(source.code.length, 1, sizeof text - 1);

    skirl_error error;
    skl_device_begin_catching(device);
    wgpuShaderModuleRelease(
        wgpuDeviceCreateShaderModule(device->handle, &(WGPUShaderModuleDescriptor){&source.chain}));
    if (skl_device_end_catching(device, path, &error) != SKIRL_OK) {
        print_error("%s\n", error.message);
        return false;
    }
    return true;
}

static void naga_compiles_every_shader(void **state) {
    (void)state;
    glob_t shaders;
    assert_int_equal(glob(SHADER_FOLDER "/*/*.wgsl", 0, NULL, &shaders), 0);
    glob(SHADER_FOLDER "/*/*/*.wgsl", GLOB_APPEND, NULL, &shaders);
    size_t failures = 0;
    for (size_t i = 0; i < shaders.gl_pathc; i++) {
        failures += !compiles(test_device(), shaders.gl_pathv[i]);
    }
    globfree(&shaders);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(naga_compiles_every_shader)};
    return TEST_RUN(tests);
}
