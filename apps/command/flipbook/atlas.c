#include "atlas.h"

#include "command/messages.h"
#include "command/srgb.h"
#include "command/still.h"

#include <stdlib.h>

/* So much of the rim, and at least a pixel, is wholly clear: room for filtering and for mipmaps. */
#define CLEAR_SHARE 0.016F

#define FAR_PIXELS (UINT16_MAX - 1)

static float rim_fade(uint32_t pixel, uint32_t size) {
    float inward = fminf((float)pixel, (float)(size - 1 - pixel)) + 0.5F;
    float clear = fmaxf(CLEAR_SHARE * (float)size, 1);
    float rim = fmaxf(ATLAS_RIM_SHARE * (float)size, clear + 1);
    float share = fminf(fmaxf((inward - clear) / (rim - clear), 0), 1);
    return share * share * (3 - 2 * share);
}

void atlas_add(frame_atlas *atlas, uint32_t cell, const float *frame, float share) {
    uint32_t width = atlas->cell[0];
    uint32_t height = atlas->cell[1];
    for (uint32_t y = 0; y < height; y++) {
        size_t row = (size_t)(cell / atlas->grid[0]) * height + y;
        float *into = atlas->pixels + (row * atlas->grid[0] + cell % atlas->grid[0]) * width * 4;
        float row_share = share * rim_fade(y, height);
        for (uint32_t x = 0; x < width; x++) {
            float weight = row_share * rim_fade(x, width);
            for (int channel = 0; channel < 4; channel++) {
                *into++ += weight * *frame++;
            }
        }
    }
}

void atlas_decode(const uint8_t *bytes, float *frame, uint32_t pixel_count) {
    for (size_t i = 0; i < (size_t)pixel_count * 4; i++) {
        float alpha = (float)bytes[i | 3] / UINT8_MAX;
        frame[i] = i % 4 == 3 ? alpha : alpha * from_srgb((float)bytes[i] / UINT8_MAX);
    }
}

typedef struct bleeding {
    uint8_t (*pixels)[4];
    uint16_t *distances; /* To the pixel whose colour each has. */
} bleeding;

static void offer_color(bleeding picture, size_t from, size_t to) {
    if (picture.distances[from] + 1 < picture.distances[to]) {
        picture.distances[to] = (uint16_t)(picture.distances[from] + 1);
        for (int channel = 0; channel < 3; channel++) {
            picture.pixels[to][channel] = picture.pixels[from][channel];
        }
    }
}

/* Each clear pixel takes the colour of the nearest that is not. Were it black, filtering would draw
 * a dark fringe round everything. One sweep comes from the top left, and one goes back. */
static void bleed(bleeding picture, size_t width, size_t height) {
    for (size_t y = 0, i = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, i++) {
            picture.distances[i] = picture.pixels[i][3] > 0 ? 0 : FAR_PIXELS;
            offer_color(picture, x > 0 ? i - 1 : i, i);
            offer_color(picture, y > 0 ? i - width : i, i);
        }
    }
    for (size_t y = 0, i = width * height - 1; y < height; y++) {
        for (size_t x = 0; x < width; x++, i--) {
            offer_color(picture, x > 0 ? i + 1 : i, i);
            offer_color(picture, y > 0 ? i + width : i, i);
        }
    }
}

bool atlas_write_png(const frame_atlas *atlas, const char *path) {
    uint32_t width = atlas->grid[0] * atlas->cell[0];
    uint32_t height = atlas->grid[1] * atlas->cell[1];
    size_t count = (size_t)width * height;
    bleeding picture = {calloc(count, sizeof *picture.pixels), calloc(count, sizeof(uint16_t))};
    bool is_written = (picture.pixels && picture.distances) || fail("out of memory for the atlas");
    for (size_t i = 0; i < count && is_written; i++) {
        const float *light = &atlas->pixels[4 * i];
        picture.pixels[i][3] = unit_byte(light[3]);
        for (int channel = 0; channel < 3 && light[3] > 0; channel++) {
            picture.pixels[i][channel] = srgb_byte(light[channel] / light[3]);
        }
    }
    if (is_written) {
        bleed(picture, width, height);
        is_written = still_write(path, picture.pixels[0], width, height);
    }
    free(picture.pixels);
    free(picture.distances);
    return is_written;
}
