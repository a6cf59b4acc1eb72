/* Gives each quad its cell of the atlas, and the colours that the cell's channels stand for. With
 * atlas.c, this is the twin of looks.wgsl. */
#ifndef SKL_DRAW_LISTS_PAINT_LANES_H
#define SKL_DRAW_LISTS_PAINT_LANES_H

#include "draw/lists/atlas.h"
#include "draw/lists/quad_lanes.h"

#define WORD_OF(field) (offsetof(skirl_sprite, field) / sizeof(float))
#define TINT(g, texel_channel, channel)                                                            \
    ((g)->words[WORD_OF(tints) + 3 * (texel_channel) + (channel)])

/* A puff's texels have no room for all that shades it. These follow its blue channel closely, so
 * each is a line in that, fitted by least squares to the baked puffs. */
static const skl_vec2 puff_sky = {0.98F, 0.45F};
static const skl_vec2 puff_normal_z = {0.74F, 0.12F};
static const skl_vec2 puff_thinness = {0.72F, -0.70F};
static const skl_vec2 puff_fire[] = {{0.08F, 3.4F}, {-0.026F, 3.58F}, {-0.041F, 3.53F}};

/* The square of so many cells across, whose first is in that column and row. */
SKL_WIDE void take_cell(group *g, wide column, wide row, wide cells, float margin) {
    wide reach = wide_times(0.5F * SKL_CELL_UV, cells);
    g->words[WORD_OF(uv)] = wide_add(wide_times(SKL_CELL_UV, column), reach);
    g->words[WORD_OF(uv) + 1] = wide_add(wide_times(SKL_CELL_UV, row), reach);
    g->words[WORD_OF(uv_reach)] = g->words[WORD_OF(uv_reach) + 1] =
        wide_plus(-margin * SKL_CELL_UV, reach);
}

SKL_WIDE wide brightest(const wide color[3]) {
    return wide_max(color[0], wide_max(color[1], color[2]));
}

/* Starts each sprite as a plain soft one. */
static void paint_soft(const skl_listing *listing, group *groups, group *end) {
    for (group *g = groups; g < end; g++) {
        for (uint32_t i = 0; i < 3; i++) {
            g->words[WORD_OF(color) + i] = wide_mul(g->color[i], g->opacity);
        }
        g->words[WORD_OF(color) + 3] = is_additive(listing) ? wide_of(0) : g->opacity;
        take_cell(g, wide_of(SKL_SOFT_COLUMN), wide_of(SKL_SIZED_ROW), wide_of(2), SKL_CELL_MARGIN);
    }
}

/* Discs, rings and sparks take the cell that was baked for about their size in pixels. */
static void paint_sized(const skl_listing *listing, group *groups, group *end) {
    bool is_disc = listing->look == SKL_LOOK_DISC;
    const float sharpening = 1.8F; /* The atlas's levels add a blur of their own. */
    for (group *g = groups; g < end; g++) {
        wide pixels = wide_plus(is_disc ? 0.5F : 0, wide_div(g->width, g->pixel_metres));
        wide_bits exponent = bits_right(wide_as_bits(wide_times(sharpening, pixels)), 23);
        wide size = wide_clamp(wide_plus(-127, wide_from_bits(exponent)), 0, SKL_SIZES);
        wide row = wide_plus(SKL_SIZED_ROW, wide_min(size, wide_of(SKL_SIZES - 1)));
        if (listing->look == SKL_LOOK_SPARK) {
            const wide *color = &g->words[WORD_OF(color)];
            wide column = wide_line(SKL_SPARK_COLUMN + 0.5F, SKL_SPARK_COLUMNS - 1, g->streaking);
            take_cell(g, wide_whole(column), row, wide_of(1), SKL_CELL_MARGIN);
            for (uint32_t i = 0; i < 3; i++) {
                TINT(g, 0, i) = wide_sub(brightest(color), color[i]);
                TINT(g, 1, i) = brightest(color);
            }
            continue;
        }
        wide_bits is_large = wide_above(size, SKL_SIZES - 1);
        wide large = wide_of(is_disc ? SKL_LARGE_DISC_COLUMN : SKL_LARGE_RING_COLUMN);
        wide small = wide_of(is_disc ? SKL_DISC_COLUMN : SKL_RING_COLUMN);
        take_cell(g, wide_select(is_large, large, small),
                  wide_select(is_large, wide_of(SKL_SIZED_ROW), row),
                  wide_select(is_large, wide_of(SKL_SIZES), wide_of(1)), SKL_CELL_MARGIN);
        if (is_disc) {
            /* A disc's edge is blurred inward, so its quad grows to keep its area. */
            wide blur = wide_inverse(bits_as_wide(bits_left(exponent, 23)));
            blur = wide_select(is_large, wide_of(SKL_LARGE_BLUR), blur);
            wide area = wide_plus(1, wide_mul(blur, wide_line(-1, 1 / 3.0F, blur)));
            wide growth = wide_inverse(wide_sqrt(area));
            g->right = wide3_scale(g->right, growth);
            g->up = wide3_scale(g->up, growth);
        }
    }
}

/* Half of the puffs and flames are mirrored, which doubles the atlas's variety. */
SKL_WIDE wide mirror_some(group *g) {
    wide_bits sign = bits_left(g->seed, 31);
    wide *reach = &g->words[WORD_OF(uv_reach)];
    *reach = bits_as_wide(bits_xor(wide_as_bits(*reach), sign));
    return bits_as_wide(bits_xor(wide_as_bits(wide_of(1)), sign));
}

SKL_WIDE wide seed_share(const group *g) {
    return wide_times(0x1p-16F, wide_from_bits(bits_right(g->seed, 16)));
}

static void paint_flames(const skl_listing *listing, group *groups, group *end) {
    const float frames = SKL_FLAME_ROWS * SKL_ATLAS_CELLS;
    (void)listing;
    for (group *g = groups; g < end; g++) {
        wide phase = wide_add(seed_share(g), wide_line(1, -SKL_FLAME_RISE, g->life));
        wide_bits frame = wide_truncate(wide_times(frames, phase));
        wide row = wide_from_bits(bits_and(bits_right(frame, 4), bits_of(SKL_FLAME_ROWS - 1)));
        take_cell(g, wide_from_bits(bits_and(frame, bits_of(SKL_ATLAS_CELLS - 1))),
                  wide_plus(SKL_PUFF_ROWS, row), wide_of(1), 0);
        (void)mirror_some(g);
        wide *color = &g->words[WORD_OF(color)];
        TINT(g, 0, 1) = wide_times(1.25F - 0.4F, color[1]);
        TINT(g, 1, 2) = wide_times(1.4F - 0.15F, color[2]);
        color[1] = wide_times(0.4F, color[1]);
        color[2] = wide_times(0.15F, color[2]);
    }
}

/* Light wraps round smoke, and shines through its thin parts from behind. */
static void light_puffs(const skl_listing *listing, group *groups, group *end) {
    const skl_sight *sight = &listing->lists->sight;
    const float wrap = 0.55F;
    for (group *g = groups; g < end; g++) {
        wide column = wide_whole(wide_times(SKL_ATLAS_CELLS - 0.001F, g->life));
        take_cell(g, column, wide_whole(wide_times(SKL_PUFF_ROWS, seed_share(g))), wide_of(1), 0);
        skirl_vec3 across = skl_scale(sight->to_sun, 2 * wrap);
        wide x = wide_div(wide3_along(g->right, across), g->right_length);
        wide y = wide_div(wide3_along(g->up, across), g->up_length);
        x = wide_mul(x, mirror_some(g));
        wide3 ray = sight->is_perspective ? g->position : wide3_of(sight->depth.normal);
        wide behind = wide_div(wide3_along(ray, sight->to_sun), wide3_length(ray));
        wide through = wide_times(0.6F, wide_positive(behind));
        wide base = wide_add(wide_line(0.5F, -0.5F, wide_add(x, y)),
                             wide_add(wide_times(-wrap * puff_normal_z.x, behind),
                                      wide_times(puff_thinness.x, through)));
        wide tops = wide_add(wide_times(-wrap * puff_normal_z.y, behind),
                             wide_times(puff_thinness.y, through));
        for (uint32_t i = 0; i < 3; i++) {
            wide *color = &g->words[WORD_OF(color) + i];
            wide sun = wide_times(sight->sun[i], *color);
            wide sky = wide_times(sight->ambient[i], *color);
            TINT(g, 0, i) = wide_mul(sun, x);
            TINT(g, 1, i) = wide_mul(sun, y);
            TINT(g, 2, i) = wide_add(wide_times(puff_sky.y, sky), wide_mul(sun, tops));
            *color = wide_add(wide_times(puff_sky.x, sky), wide_mul(sun, base));
        }
    }
}

/* Additive puffs, and colours above white, shine by themselves. */
static void paint_puffs(const skl_listing *listing, group *groups, group *end) {
    light_puffs(listing, groups, end);
    for (group *g = groups; g < end; g++) {
        wide peak = is_additive(listing) ? wide_of(2) : brightest(g->color);
        if (bits_lanes(wide_above(peak, 1)) == 0) {
            continue;
        }
        wide burning = wide_saturate(wide_line(-2, 2, peak));
        wide_bits burns = wide_above(peak, 1);
        for (uint32_t i = 0; i < 3; i++) {
            skl_vec2 fire = puff_fire[is_additive(listing) ? 0 : i];
            wide own = wide_mul(g->color[i], g->opacity);
            const float shares[] = {0, 0, fire.y, fire.x};
            for (uint32_t k = 0; k < 4; k++) {
                wide *word = k < 3 ? &TINT(g, k, i) : &g->words[WORD_OF(color) + i];
                *word =
                    wide_select(burns, wide_mix(*word, wide_times(shares[k], own), burning), *word);
            }
        }
    }
}

static stage *const painters[] = {
    [SKL_LOOK_DISC] = paint_sized, [SKL_LOOK_SPARK] = paint_sized,  [SKL_LOOK_RING] = paint_sized,
    [SKL_LOOK_PUFF] = paint_puffs, [SKL_LOOK_FLAME] = paint_flames,
};

#endif
