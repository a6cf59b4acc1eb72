#include "draw/lists/texels.h"

#include "base/alloc.h"
#include "base/random.h"

#define SIDE SKL_NOISE_TEXELS
#define CHANNELS SKL_TEXEL_BYTES

typedef struct octave {
    uint32_t cells; /* Across the period. */
    float weight;
} octave;

static const octave billow_octaves[] = {{7, 0.52F}, {15, 0.27F}, {31, 0.14F}, {61, 0.07F}};
static const octave smooth_octaves[] = {{5, 0.6F}, {11, 0.3F}, {23, 0.1F}};

typedef struct workspace {
    uint8_t texels[SIDE * SIDE * CHANNELS]; /* First, so that freeing them frees all. */
    float heights[SIDE][SIDE];
    float octave[SIDE][SIDE];
} workspace;

static float cell_random(uint32_t cells, uint32_t x, uint32_t y, uint32_t channel) {
    return skl_random(skl_hash_pair(cells, y % cells * cells + x % cells), channel);
}

/* A dome round a point, in texels, which wraps round the edges. The highest dome counts. */
static void raise_dome(workspace *work, float centre_x, float centre_y, float radius) {
    int reach = (int)radius + 1;
    for (int y = (int)centre_y - reach; y <= (int)centre_y + reach; y++) {
        for (int x = (int)centre_x - reach; x <= (int)centre_x + reach; x++) {
            float dx = ((float)x - centre_x) / radius;
            float dy = ((float)y - centre_y) / radius;
            float *height = &work->octave[(uint32_t)y % SIDE][(uint32_t)x % SIDE];
            *height = skl_max(*height, 1 - dx * dx - dy * dy);
        }
    }
}

/* Steven Worley's cellular noise (1996), inverted: a dome stands somewhere in each cell. */
static void add_billows(workspace *work, octave layer) {
    const float dome_cells = 0.8F;
    float cell_texels = (float)SIDE / (float)layer.cells;
    for (uint32_t y = 0; y < layer.cells; y++) {
        for (uint32_t x = 0; x < layer.cells; x++) {
            raise_dome(work, ((float)x + cell_random(layer.cells, x, y, 0)) * cell_texels,
                       ((float)y + cell_random(layer.cells, x, y, 1)) * cell_texels,
                       dome_cells * cell_texels);
        }
    }
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            work->heights[y][x] += layer.weight * work->octave[y][x];
            work->octave[y][x] = 0;
        }
    }
}

static float ease(uint32_t scaled) {
    float share = (float)(scaled % SIDE) / SIDE;
    return share * share * (3 - 2 * share);
}

static float smooth_noise(uint32_t x, uint32_t y) {
    float sum = 0;
    for (size_t i = 0; i < SKL_COUNT(smooth_octaves); i++) {
        uint32_t cells = smooth_octaves[i].cells;
        uint32_t left = x * cells / SIDE;
        float rows[2];
        for (uint32_t row = 0; row < 2; row++) {
            uint32_t cell_y = y * cells / SIDE + row;
            rows[row] = skl_mix(cell_random(cells, left, cell_y, 0),
                                cell_random(cells, left + 1, cell_y, 0), ease(x * cells));
        }
        sum += smooth_octaves[i].weight * skl_mix(rows[0], rows[1], ease(y * cells));
    }
    return sum;
}

/* From the heights one texel before and one after. */
static uint8_t slope_byte(float before, float after) {
    float slope = (after - before) * SIDE / 2;
    return skl_to_byte(0.5F + 0.5F * slope / SKL_NOISE_SLOPE_RANGE);
}

static void fill_texels(workspace *work) {
    uint8_t *texel = work->texels;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            const float *row = work->heights[y];
            *texel++ = skl_to_byte(row[x]);
            *texel++ = slope_byte(row[(x - 1) % SIDE], row[(x + 1) % SIDE]);
            *texel++ =
                slope_byte(work->heights[(y - 1) % SIDE][x], work->heights[(y + 1) % SIDE][x]);
            *texel++ = skl_to_byte(smooth_noise(x, y));
        }
    }
}

uint8_t *skl_noise_texels(const skirl_allocator *allocator) {
    workspace *work = skl_alloc(allocator, 1, sizeof *work);
    if (!work) {
        return NULL;
    }
    for (size_t i = 0; i < SKL_COUNT(billow_octaves); i++) {
        add_billows(work, billow_octaves[i]);
    }
    fill_texels(work);
    return work->texels;
}

void skl_halve_texels(const uint8_t *from, uint8_t *to, size_t side) {
    size_t row_bytes = side * CHANNELS;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < row_bytes; x++) {
            const uint8_t *upper = from + y * 4 * row_bytes + 2 * x - x % CHANNELS;
            const uint8_t *lower = upper + 2 * row_bytes;
            *to++ = (uint8_t)((upper[0] + upper[CHANNELS] + lower[0] + lower[CHANNELS] + 2) / 4);
        }
    }
}
