/* Bakes the looks of looks.wgsl and mesh.wgsl, less the colours and light of each particle. */
#include "draw/lists/atlas.h"

#include "base/alloc.h"
#include "draw/lists/texels.h"
#include "skirl/draw_lists.h"
#include "world/world.h"

#define LEAST_SIDE 256U
#define MOST_SIDE 4096U
#define LEAST_CELL_TEXELS 16U /* In the last level. With fewer, thin sparks would smear. */

typedef struct owned_atlas {
    skirl_atlas base;
    skirl_allocator allocator;
    uint8_t pixels[];
} owned_atlas;

/* A point of a look, and the column and row of that look among its kind. */
typedef struct spot {
    const uint8_t *noise;
    float u, v, squared;
    float column, row;
    float blur; /* The size of a pixel, in u and v. */
} spot;

static float saturate(float value) {
    return skl_clamp(value, 0, 1);
}

static float ease(float share) {
    share = saturate(share);
    return share * share * (3 - 2 * share);
}

static float bell(float squared) {
    return saturate(1 - squared) * saturate(1 - squared);
}

/* `x` and `y` are in periods, above -1. */
static float sample_noise(const spot *at, float x, float y, uint32_t channel) {
    x = (x + 1) * SKL_NOISE_TEXELS;
    y = (y + 1) * SKL_NOISE_TEXELS;
    uint32_t left = (uint32_t)x;
    uint32_t top = (uint32_t)y;
    float rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t first = (top + i) % SKL_NOISE_TEXELS * SKL_NOISE_TEXELS;
        rows[i] =
            skl_mix(at->noise[(first + left % SKL_NOISE_TEXELS) * SKL_TEXEL_BYTES + channel],
                    at->noise[(first + (left + 1) % SKL_NOISE_TEXELS) * SKL_TEXEL_BYTES + channel],
                    x - (float)left);
    }
    return skl_mix(rows[0], rows[1], y - (float)top) / UINT8_MAX;
}

/* This stride through the noise gives puffs that differ, and are together as dense as all are. */
static skirl_color puff_look(const spot *at) {
    float x = at->row * (5 / 32.0F) + at->u * SKL_PUFF_NOISE_SPAN;
    float y = at->row * (20 / 32.0F) + at->v * SKL_PUFF_NOISE_SPAN;
    float height = sample_noise(at, x, y, 0);
    float dome = saturate(1 - at->squared);
    float life = (at->column + 0.5F) / SKL_ATLAS_CELLS;
    float erosion = skl_mix(1.4F, 2.3F, life) * (1 - height) * (1 - 0.4F * dome);
    float opacity = ease((dome - 0.8F * erosion) / 0.65F);
    if (opacity == 0) {
        return (skirl_color){0};
    }
    const float steepness = 0.35F * SKL_NOISE_SLOPE_RANGE * SKL_PUFF_NOISE_SPAN;
    skirl_vec3 normal = {at->u - steepness * (2 * sample_noise(at, x, y, 1) - 1),
                         at->v - steepness * (2 * sample_noise(at, x, y, 2) - 1),
                         0.35F + 0.5F * dome};
    normal = skl_scale(normal, 0.5F / skl_length(normal));
    float core = height * height * height * (0.3F + 0.7F * dome);
    return (skirl_color){0.5F + normal.x, 0.5F + normal.y, core, opacity};
}

static skirl_color flame_look(const spot *at) {
    float phase = (at->row + at->column / SKL_ATLAS_CELLS) / SKL_FLAME_ROWS;
    float x = at->u * SKL_FLAME_NOISE_WIDTH;
    float y = at->v * SKL_FLAME_NOISE_HEIGHT + phase;
    float height = 0.5F + 0.5F * at->v;
    float sway = (sample_noise(at, x, y, 3) - 0.5F) * 1.5F * height;
    float across = (at->u + sway) * (1 + 1.2F * height * height);
    float body = saturate(1 - across * across - at->v * at->v) * saturate(4 * (1 - at->squared));
    float heat = saturate(body - sample_noise(at, x, y, 0) * (0.15F + 0.85F * height));
    float opacity = ease(height / SKL_FLAME_ROOT_SHARE) * ease(heat / 0.6F);
    return (skirl_color){heat, heat * heat, 0, opacity};
}

static skirl_color spark_look(const spot *at) {
    float streaking = at->column / (SKL_SPARK_COLUMNS - 1);
    float tail = 1 - 0.4F * streaking * saturate(0.5F - at->v);
    float width = skl_mix(SKL_SPARK_CORE_RADIUS, SKL_SPARK_NEEDLE_WIDTH, streaking) * tail;
    float length = skl_mix(SKL_SPARK_CORE_RADIUS, SKL_SPARK_NEEDLE_LENGTH, streaking);
    float across = 1 / skl_max(width, at->blur);
    float along = 1 / skl_max(length, at->blur);
    float core = bell(at->u * at->u * across * across + at->v * at->v * along * along) * tail *
                 width * length * across * along;
    float reach = saturate(1 - sqrtf(at->squared));
    float light =
        core + SKL_SPARK_HALO * skl_mix(reach * reach, 0.5F * bell(at->squared), at->blur);
    float heat = core / skl_max(light, 1.0e-6F);
    return (skirl_color){heat * heat, light - 1, 0, saturate(light)};
}

static skirl_color disc_look(const spot *at) {
    return (skirl_color){.a = saturate((1 - sqrtf(at->squared)) / at->blur)};
}

static skirl_color ring_look(const spot *at) {
    float half_width = skl_max(SKL_RING_HALF_WIDTH, at->blur);
    float off = (sqrtf(at->squared) - 1) / half_width + 1;
    return (skirl_color){.a = bell(off * off) * SKL_RING_HALF_WIDTH / half_width};
}

static skirl_color soft_look(const spot *at) {
    return (skirl_color){.a = bell(at->squared)};
}

/* A face's first corner is at the least u and v. The far edge of half a square does not glow. */
static skirl_color face_look(const spot *at) {
    float second = 0.5F + 0.5F * at->u;
    float third = 0.5F + 0.5F * at->v;
    float first = at->column > 0 ? 1 : 1 - second - third;
    float edge = saturate(1 - skl_min(first, skl_min(second, third)) / SKL_EDGE_SHARE);
    float glow = skl_mix(SKL_FACE_GLOW / SKL_EDGE_GLOW, 1, edge * edge * edge);
    return (skirl_color){.a = at->row > 0 ? 1 : glow};
}

/* So many columns and rows of a look, each `cells` across. A look gives a straight colour. */
static const struct region {
    skirl_color (*look)(const spot *at);
    uint8_t column, row, columns, rows, cells;
} regions[] = {
    {puff_look, 0, 0, SKL_ATLAS_CELLS, SKL_PUFF_ROWS, 1},
    {flame_look, 0, SKL_PUFF_ROWS, SKL_ATLAS_CELLS, SKL_FLAME_ROWS, 1},
    {disc_look, SKL_LARGE_DISC_COLUMN, SKL_SIZED_ROW, 1, 1, SKL_SIZES},
    {ring_look, SKL_LARGE_RING_COLUMN, SKL_SIZED_ROW, 1, 1, SKL_SIZES},
    {spark_look, SKL_SPARK_COLUMN, SKL_SIZED_ROW, SKL_SPARK_COLUMNS, SKL_SIZES, 1},
    {disc_look, SKL_DISC_COLUMN, SKL_SIZED_ROW, 1, SKL_SIZES, 1},
    {ring_look, SKL_RING_COLUMN, SKL_SIZED_ROW, 1, SKL_SIZES, 1},
    {soft_look, SKL_SOFT_COLUMN, SKL_SIZED_ROW, 1, 1, 2},
    {face_look, SKL_SOFT_COLUMN, SKL_GLOWING_ROW, 2, 2, 1},
};

static void bake_region(const struct region *region, const uint8_t *noise, owned_atlas *atlas) {
    size_t cell = atlas->base.side / SKL_ATLAS_CELLS;
    uint32_t side = (uint32_t)cell * region->cells;
    float margin = region->row < SKL_SIZED_ROW ? 0 : SKL_CELL_MARGIN;
    float reach = 1 / (1 - 2 * margin / (float)region->cells);
    for (uint32_t y = 0; y < region->rows * side; y++) {
        uint32_t row = y / side;
        spot at = {noise, .row = (float)row};
        at.v = reach * ((float)(y % side * 2 + 1) / (float)side - 1);
        at.blur = region->cells > 1 ? SKL_LARGE_BLUR : 1 / (float)(1U << row);
        size_t first = (region->row * cell + y) * atlas->base.side + region->column * cell;
        uint8_t *texel = &atlas->pixels[first * SKL_TEXEL_BYTES];
        for (uint32_t x = 0; x < region->columns * side; x++) {
            uint32_t column = x / side;
            at.column = (float)column;
            at.u = reach * ((float)(x % side * 2 + 1) / (float)side - 1);
            at.squared = at.u * at.u + at.v * at.v;
            skirl_color color = region->look(&at);
            *texel++ = skl_to_byte(color.r * color.a);
            *texel++ = skl_to_byte(color.g * color.a);
            *texel++ = skl_to_byte(color.b * color.a);
            *texel++ = skl_to_byte(color.a);
        }
    }
}

static void add_levels(owned_atlas *atlas) {
    uint8_t *level = atlas->pixels;
    atlas->base.pixels[atlas->base.levels++] = level;
    for (size_t side = atlas->base.side; side / SKL_ATLAS_CELLS > LEAST_CELL_TEXELS; side /= 2) {
        uint8_t *next = level + side * side * SKL_TEXEL_BYTES;
        skl_halve_texels(level, next, side / 2);
        atlas->base.pixels[atlas->base.levels++] = next;
        level = next;
    }
}

skirl_result skirl_atlas_create(skirl_world *world, uint32_t side, skirl_atlas **atlas) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, atlas));
    *atlas = NULL;
    if (side < LEAST_SIDE || side > MOST_SIDE || (side & (side - 1)) != 0) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID,
                        "side is %u; it must be a power of two from %u to %u", (unsigned)side,
                        LEAST_SIDE, MOST_SIDE);
    }
    size_t bytes = (size_t)side * side * SKL_TEXEL_BYTES * 4 / 3;
    owned_atlas *made = skl_alloc(&world->allocator, 1, sizeof *made + bytes);
    uint8_t *noise = made ? skl_noise_texels(&world->allocator) : NULL;
    if (!noise) {
        skl_free(&world->allocator, made);
        return SKL_OUT_OF_MEMORY(&world->error, "the atlas");
    }
    made->base.side = side;
    made->allocator = world->allocator;
    for (size_t i = 0; i < SKL_COUNT(regions); i++) {
        bake_region(&regions[i], noise, made);
    }
    skl_free(&world->allocator, noise);
    add_levels(made);
    *atlas = &made->base;
    return SKIRL_OK;
}

void skirl_atlas_destroy(skirl_atlas *atlas) {
    if (atlas) {
        skirl_allocator allocator = ((owned_atlas *)atlas)->allocator;
        skl_free(&allocator, atlas);
    }
}
