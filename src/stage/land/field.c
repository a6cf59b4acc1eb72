/* A ground's samples, and the pyramid of their spans. */
#include "stage/land/state.h"

#include "base/alloc.h"
#include "base/error.h"

#include <float.h>
#include <string.h>

#define BLOCK (1U << SKL_LAND_BLOCK_SHIFT)
#define BARENESS_SHIFT 3U /* From a byte to SKL_LAND_BARENESS. */

static float float_of(uint32_t word) {
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

static uint32_t word_of(float value) {
    uint32_t word = 0;
    memcpy(&word, &value, sizeof word);
    return word;
}

static uint32_t sample_word(float height, uint32_t bareness) {
    return (word_of(height) & ~SKL_LAND_BARENESS) | (bareness & SKL_LAND_BARENESS);
}

/* These count the border. */
static float height_at(const skl_heights *field, uint32_t column, uint32_t row) {
    return float_of(field->words[(size_t)row * (field->columns + 2) + column] & ~SKL_LAND_BARENESS);
}

static uint32_t blocks_along(uint32_t samples, uint32_t level) {
    return ((samples - 1) >> (SKL_LAND_BLOCK_SHIFT + level)) + 1;
}

/* Indices are clamped. */
static uint32_t *span_at(const skl_heights *field, uint32_t level, int column, int row) {
    uint32_t across = blocks_along(field->columns, level);
    uint32_t down = blocks_along(field->rows, level);
    size_t x = skl_min_u32(column < 0 ? 0 : (uint32_t)column, across - 1);
    size_t z = skl_min_u32(row < 0 ? 0 : (uint32_t)row, down - 1);
    return field->words + field->first_level + field->words[field->first_level + level] +
           2 * (z * across + x);
}

/* As a collider's border does, it carries the slope on. */
static void carry_on(uint32_t *edge, ptrdiff_t inward) {
    float next = float_of(edge[inward] & ~SKL_LAND_BARENESS);
    *edge = sample_word(2 * next - float_of(edge[2 * inward] & ~SKL_LAND_BARENESS), edge[inward]);
}

static skirl_result fill_samples(skl_heights *field, const skirl_terrain_desc *desc,
                                 skirl_error *error) {
    size_t width = field->columns + 2;
    for (uint32_t i = 0; desc->heights && i < field->columns * field->rows; i++) {
        float height = desc->heights[i] * desc->scale.y;
        if (!(fabsf(height) <= SKIRL_MAX_TERRAIN_METRES)) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "heights[%u] is %g m at its scale; it must be from -%d to %d", i,
                            height, SKIRL_MAX_TERRAIN_METRES, SKIRL_MAX_TERRAIN_METRES);
        }
        field->words[(i / field->columns + 1) * width + i % field->columns + 1] =
            sample_word(height, desc->bareness ? desc->bareness[i] >> BARENESS_SHIFT : 0);
    }
    for (size_t row = 1; row <= field->rows; row++) {
        carry_on(field->words + row * width, 1);
        carry_on(field->words + (row + 1) * width - 1, -1);
    }
    for (size_t column = 0; column < width; column++) {
        carry_on(field->words + column, (ptrdiff_t)width);
        carry_on(field->words + (field->rows + 1) * width + column, -(ptrdiff_t)width);
    }
    return SKIRL_OK;
}

static skl_vec2 widened(skl_vec2 span, float low, float high) {
    return (skl_vec2){skl_min(span.x, low), skl_max(span.y, high)};
}

/* With one more sample on each side, which the spline reaches. */
static skl_vec2 span_of_samples(const skl_heights *field, uint32_t column, uint32_t row) {
    skl_vec2 span = {FLT_MAX, -FLT_MAX};
    uint32_t last_column = skl_min_u32((column + 2) * BLOCK + 2, field->columns + 1);
    uint32_t last_row = skl_min_u32((row + 2) * BLOCK + 2, field->rows + 1);
    for (uint32_t z = row ? (row - 1) * BLOCK : 0; z <= last_row; z++) {
        for (uint32_t x = column ? (column - 1) * BLOCK : 0; x <= last_column; x++) {
            float height = height_at(field, x, z);
            span = widened(span, height, height);
        }
    }
    return span;
}

/* Four spans of the level below, each three blocks across, tile the six that this one covers. */
static skl_vec2 span_of_spans(const skl_heights *field, uint32_t level, int column, int row) {
    skl_vec2 span = {FLT_MAX, -FLT_MAX};
    for (int i = 0; i < 4; i++) {
        const uint32_t *part =
            span_at(field, level - 1, 2 * column - 1 + i % 2 * 3, 2 * row - 1 + i / 2 * 3);
        span = widened(span, float_of(part[0]), float_of(part[1]));
    }
    return span;
}

static void fill_level(skl_heights *field, uint32_t level) {
    for (uint32_t row = 0; row < blocks_along(field->rows, level); row++) {
        for (uint32_t column = 0; column < blocks_along(field->columns, level); column++) {
            skl_vec2 span = level ? span_of_spans(field, level, (int)column, (int)row)
                                  : span_of_samples(field, column, row);
            uint32_t *words = span_at(field, level, (int)column, (int)row);
            words[0] = word_of(span.x);
            words[1] = word_of(span.y);
            field->lowest = span.x;
            field->highest = span.y;
        }
    }
}

/* Twice the fourth root of the mean fourth power: near the worst, but not ruled by one sample. */
static float error_at(const skl_heights *field, uint32_t stride) {
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t z = stride + 1; z + stride <= field->rows; z += stride) {
        for (uint32_t x = stride + 1; x + stride <= field->columns; x += stride) {
            float twice = 2 * height_at(field, x, z);
            double across =
                height_at(field, x - stride, z) + height_at(field, x + stride, z) - twice;
            double along =
                height_at(field, x, z - stride) + height_at(field, x, z + stride) - twice;
            sum += (across * across + along * along) * (across * across + along * along);
            count++;
        }
    }
    return count > 0 ? (float)sqrt(sqrt(sum / count)) : field->highest - field->lowest;
}

skirl_result skl_heights_fill(skl_heights *field, const skirl_terrain_desc *desc,
                              const skirl_allocator *allocator, skirl_error *error) {
    *field = (skl_heights){.columns = desc->heights ? desc->columns : 2,
                           .rows = desc->heights ? desc->rows : 2,
                           .size = {desc->scale.x, desc->scale.z}};
    field->first_level = (field->columns + 2) * (field->rows + 2);
    uint32_t starts[SKL_LAND_LEVELS + 1] = {SKL_LAND_LEVELS};
    for (uint32_t level = 0; level < SKL_LAND_LEVELS; level++) {
        starts[level + 1] = starts[level] + 2 * blocks_along(field->columns, level) *
                                                blocks_along(field->rows, level);
    }
    field->word_count = field->first_level + starts[SKL_LAND_LEVELS];
    field->words = skl_alloc(allocator, field->word_count, sizeof *field->words);
    if (!field->words) {
        return SKL_OUT_OF_MEMORY(error, "a terrain");
    }
    SKL_TRY(fill_samples(field, desc, error));
    memcpy(field->words + field->first_level, starts, sizeof(uint32_t[SKL_LAND_LEVELS]));
    for (uint32_t level = 0; level < SKL_LAND_LEVELS; level++) {
        fill_level(field, level);
    }
    for (uint32_t level = 0; level < SKL_LAND_LEVELS; level++) {
        field->errors[level] = error_at(field, 1U << level);
    }
    return SKIRL_OK;
}

static skl_vec2 cells_at(const skl_heights *field, skl_vec2 place) {
    return (skl_vec2){skl_clamp(place.x / field->size.x, 0, 1) * (float)(field->columns - 1),
                      skl_clamp(place.y / field->size.y, 0, 1) * (float)(field->rows - 1)};
}

float skl_heights_at(const skl_heights *field, skl_vec2 place) {
    skl_vec2 cells = cells_at(field, place);
    uint32_t x = (uint32_t)cells.x + 1;
    uint32_t z = (uint32_t)cells.y + 1;
    float across = cells.x - floorf(cells.x);
    return skl_mix(skl_mix(height_at(field, x, z), height_at(field, x + 1, z), across),
                   skl_mix(height_at(field, x, z + 1), height_at(field, x + 1, z + 1), across),
                   cells.y - floorf(cells.y));
}

skl_vec2 skl_heights_span(const skl_heights *field, skl_vec2 place, float reach) {
    skl_vec2 cells = cells_at(field, place);
    skl_vec2 reached = cells_at(field, (skl_vec2){reach, reach});
    uint32_t level = 0;
    while (level + 1 < SKL_LAND_LEVELS && (float)(BLOCK << level) < skl_max(reached.x, reached.y)) {
        level++;
    }
    uint32_t shift = SKL_LAND_BLOCK_SHIFT + level;
    const uint32_t *span =
        span_at(field, level, (int)((uint32_t)cells.x >> shift), (int)((uint32_t)cells.y >> shift));
    return (skl_vec2){float_of(span[0]), float_of(span[1])};
}
