#include "picture.h"

#include "command/messages.h"
#include "command/output.h"
#include "command/srgb.h"
#include "command/still.h"
#include "timing.h"

#include <float.h>
#include <stdlib.h>

#define TEXEL_BYTES 8U
#define ROW_ALIGNMENT_BYTES 256U

static size_t count_channels(const hdr_picture *picture) {
    return (size_t)picture->width * picture->height * 3;
}

static float from_half(uint16_t bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    float size = exponent == 0 ? ldexpf((float)fraction, -24)
                               : ldexpf((float)(fraction | 0x400), exponent - 25);
    return bits & 0x8000 ? -size : size;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *is_mapped,
                      void *unused) {
    (void)message;
    (void)unused;
    *(bool *)is_mapped = status == WGPUMapAsyncStatus_Success;
}

/* The colour target's texels in `buffer`, or NULL. */
static const uint16_t *download(const bench_host *host, WGPUBuffer buffer, uint32_t row_bytes) {
    WGPUExtent3D size = {host->frame.width, host->frame.height, 1};
    WGPUTexelCopyTextureInfo from = {.texture = host->color, .aspect = WGPUTextureAspect_All};
    WGPUTexelCopyBufferInfo to = {.layout = {0, row_bytes, size.height}, .buffer = buffer};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host->device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
    submit_encoder(host->device, encoder);

    bool is_mapped = false;
    WGPUBufferMapCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents,
        .callback = on_mapped,
        .userdata1 = &is_mapped,
    };
    size_t bytes = (size_t)row_bytes * size.height;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, bytes, callback);
    wait_until_idle(host->device);
    return is_mapped ? wgpuBufferGetConstMappedRange(buffer, 0, bytes) : NULL;
}

bool picture_read(const bench_host *host, hdr_picture *picture) {
    *picture = (hdr_picture){host->frame.width, host->frame.height};
    uint32_t row_bytes = (picture->width * TEXEL_BYTES + ROW_ALIGNMENT_BYTES - 1) /
                         ROW_ALIGNMENT_BYTES * ROW_ALIGNMENT_BYTES;
    WGPUBufferDescriptor descriptor = {
        .usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
        .size = (uint64_t)row_bytes * picture->height,
    };
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(host->device, &descriptor);
    const uint16_t *halves = download(host, buffer, row_bytes);
    picture->light = halves ? calloc(count_channels(picture), sizeof(float)) : NULL;
    for (size_t i = 0; picture->light && i < count_channels(picture); i++) {
        size_t x = i / 3 % picture->width;
        size_t y = i / 3 / picture->width;
        picture->light[i] = from_half(halves[y * row_bytes / sizeof *halves + x * 4 + i % 3]);
    }
    wgpuBufferRelease(buffer);
    return picture->light || fail("cannot read the picture back");
}

float picture_exposure(const hdr_picture *picture) {
    float brightest = FLT_MIN;
    for (size_t i = 0; i < count_channels(picture); i++) {
        brightest = fmaxf(brightest, picture->light[i]);
    }
    return 1 / brightest;
}

double picture_psnr(const hdr_picture *a, const hdr_picture *b, float exposure) {
    double sum = 0;
    for (size_t i = 0; i < count_channels(a); i++) {
        double error = to_srgb(a->light[i] * exposure) - to_srgb(b->light[i] * exposure);
        sum += error * error;
    }
    return -10 * log10(sum / (double)count_channels(a));
}

bool picture_save(const hdr_picture *picture, float exposure, const char *path) {
    size_t bytes = (size_t)picture->width * picture->height * 4;
    uint8_t *pixels = malloc(bytes);
    if (!pixels) {
        return fail("out of memory for the picture");
    }
    for (size_t i = 0; i < bytes; i++) {
        pixels[i] = i % 4 == 3 ? UINT8_MAX : srgb_byte(picture->light[i - i / 4] * exposure);
    }
    bool is_saved =
        output_make_folders(path) && still_write(path, pixels, picture->width, picture->height);
    free(pixels);
    return is_saved;
}
