/* Makes a layer of a texture array, with its mips, from one image or two. */
#include "stage/materials/library.h"

#include "archive/checksum.h"
#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

#define LEVELS 256
#define GREEN 1
#define BLUE 2
#define HALF_LEVEL 127.5F
#define RELIEF_SHARE                                                                               \
    0.01F /* From black to white in a grey normal map, as a share of its width.                    \
           */

/* The maps that each role is made of. */
static const skirl_map sources[SKL_ROLES][2] = {
    [SKL_ROLE_COLOR] = {SKIRL_MAP_COLOR, SKIRL_MAP_CUTOUT},
    [SKL_ROLE_GLOW] = {SKIRL_MAP_EMISSIVE, SKIRL_MAX_MAPS},
    [SKL_ROLE_NORMAL] = {SKIRL_MAP_NORMAL, SKIRL_MAX_MAPS},
    [SKL_ROLE_METAL_ROUGH] = {SKIRL_MAP_ROUGHNESS, SKIRL_MAP_METALLIC}};

skl_layer_recipe skl_recipe_of(const skl_look_row *row, uint32_t role) {
    const skirl_mesh_look_desc *look = &row->look;
    skl_layer_recipe recipe = {0, role, row->maps[sources[role][0]],
                               sources[role][1] < SKIRL_MAX_MAPS ? row->maps[sources[role][1]]
                                                                 : NULL};
    recipe.repeats = look->wrap_u == SKIRL_WRAP_REPEAT || look->wrap_v == SKIRL_WRAP_REPEAT;
    if (role == SKL_ROLE_COLOR) {
        recipe.has_alpha = (look->cutout > 0 || look->blends) &&
                           (recipe.second || (recipe.first && recipe.first->has_alpha));
        recipe.cutout = recipe.has_alpha && !look->blends ? look->cutout : 0;
        /* An OBJ names one image for both. */
        bool is_said_twice =
            recipe.second == recipe.first && recipe.has_alpha && recipe.first->has_alpha;
        recipe.second = recipe.has_alpha && !is_said_twice ? recipe.second : NULL;
    }
    if (recipe.first || recipe.second) {
        const uint64_t words[] = {role,
                                  recipe.first ? recipe.first->hash : 0,
                                  recipe.second ? recipe.second->hash : 0,
                                  (uint64_t)(recipe.cutout * UINT16_MAX),
                                  recipe.has_alpha,
                                  recipe.repeats};
        recipe.hash = skl_checksum(words, sizeof words, 0) | 1;
    }
    return recipe;
}

uint32_t skl_mip_count(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    while ((width | height) >> count) {
        count++;
    }
    return count;
}

static uint8_t *texels_of(const skirl_image *mip) {
    return (uint8_t *)mip->pixels;
}

static skl_texels coding_of(const skl_layer_recipe *recipe) {
    if (recipe->has_alpha) {
        return SKL_TEXELS_SRGB_ALPHA;
    }
    return recipe->role <= SKL_ROLE_GLOW ? SKL_TEXELS_SRGB : SKL_TEXELS_DATA;
}

static void put_normal(uint8_t *texel, skirl_vec3 normal) {
    const float middle = HALF_LEVEL + 0.49F;
    normal = skl_scale(normal, HALF_LEVEL / skl_length(normal));
    texel[0] = (uint8_t)(normal.x + middle);
    texel[1] = (uint8_t)(normal.y + middle);
    texel[2] = (uint8_t)(normal.z + middle);
}

static bool is_grey(const skirl_image *image) {
    const uint8_t *texel = image->pixels;
    const uint8_t *end = texel + skl_image_bytes(image);
    while (texel < end && texel[0] == texel[GREEN] && texel[0] == texel[BLUE]) {
        texel += SKL_TEXEL_BYTES;
    }
    return texel == end;
}

/* The heights stay in alpha while red and green are overwritten. Each side is a power of two. */
static void slope_heights(const skirl_image *top) {
    uint8_t *texels = texels_of(top);
    size_t width = top->width;
    size_t count = width * top->height;
    for (size_t i = 0; i < count; i++) {
        texels[i * SKL_TEXEL_BYTES + SKL_ALPHA] = texels[i * SKL_TEXEL_BYTES];
    }
    const uint8_t *heights = texels + SKL_ALPHA;
    for (size_t i = 0; i < count; i++) {
        size_t row = i - i % width;
        int across = heights[(row + (i - 1) % width) * SKL_TEXEL_BYTES] -
                     heights[(row + (i + 1) % width) * SKL_TEXEL_BYTES];
        int down = heights[(i + width) % count * SKL_TEXEL_BYTES] -
                   heights[(i - width) % count * SKL_TEXEL_BYTES];
        skirl_vec3 normal = {(float)across * (float)width, (float)down * (float)top->height,
                             2 * UINT8_MAX / RELIEF_SHARE};
        put_normal(texels + i * SKL_TEXEL_BYTES, normal);
    }
}

/* With these 1 long, the length of a mip's says how much they differ. */
static void normalise(const skirl_image *top) {
    uint8_t *end = texels_of(top) + skl_image_bytes(top);
    for (uint8_t *texel = texels_of(top); texel < end; texel += SKL_TEXEL_BYTES) {
        put_normal(texel, (skirl_vec3){(float)texel[0] - HALF_LEVEL, (float)texel[1] - HALF_LEVEL,
                                       (float)texel[2] - HALF_LEVEL});
    }
}

/* `spare` is as large as the top mip. */
static void lay_top(const skl_layer_recipe *recipe, const skirl_image *top, uint8_t *spare) {
    uint8_t *texels = texels_of(top);
    size_t bytes = skl_image_bytes(top);
    if (recipe->first) {
        skl_resample(&recipe->first->plain, texels, top->width, top->height, coding_of(recipe),
                     recipe->repeats);
    } else {
        memset(texels, UINT8_MAX, bytes);
    }
    const skl_image *second = recipe->second;
    bool is_own = second && second != recipe->first;
    if (is_own) {
        skl_resample(&second->plain, spare, top->width, top->height, SKL_TEXELS_DATA,
                     recipe->repeats);
    }
    const uint8_t *other = is_own ? spare : texels;
    for (size_t i = 0; recipe->role == SKL_ROLE_METAL_ROUGH && i < bytes; i += SKL_TEXEL_BYTES) {
        texels[i + BLUE] = second ? other[i + BLUE] : UINT8_MAX;
    }
    for (size_t i = 0; recipe->role == SKL_ROLE_COLOR && second && i < bytes;
         i += SKL_TEXEL_BYTES) {
        uint8_t cover = other[i + (second->has_alpha ? SKL_ALPHA : GREEN)];
        texels[i + SKL_ALPHA] = (uint8_t)(texels[i + SKL_ALPHA] * cover / UINT8_MAX);
    }
    if (recipe->role == SKL_ROLE_NORMAL && is_grey(top)) {
        slope_heights(top);
    } else if (recipe->role == SKL_ROLE_NORMAL) {
        normalise(top);
    }
}

/* A hole's colour is often black, and filtering would bring it to the edges of what is solid. */
static void bleed(const skirl_image *mip, const skirl_image *next) {
    uint8_t *texel = texels_of(mip);
    for (size_t y = 0; y < mip->height; y++) {
        for (size_t x = 0; x < mip->width; x++, texel += SKL_TEXEL_BYTES) {
            if (texel[SKL_ALPHA] == 0) {
                memcpy(texel, next->pixels + SKL_TEXEL_BYTES * (y / 2 * next->width + x / 2),
                       SKL_ALPHA);
            }
        }
    }
}

/* The share of it whose alpha is at each level or above. Filtering narrows the range, so that is
 * read a quarter of the way from each texel to its neighbours. Each side is a power of two. */
static void measure_cover(const skirl_image *mip, float cover[LEVELS]) {
    uint32_t counts[LEVELS] = {0};
    size_t stride = (size_t)mip->width * SKL_TEXEL_BYTES;
    for (size_t y = 0; y < mip->height; y++) {
        const uint8_t *row = mip->pixels + y * stride + SKL_ALPHA;
        const uint8_t *below = mip->pixels + (y + 1) % mip->height * stride + SKL_ALPHA;
        for (size_t x = 0; x < stride; x += SKL_TEXEL_BYTES) {
            size_t next = (x + SKL_TEXEL_BYTES) & (stride - 1);
            counts[(9 * row[x] + 3 * (row[next] + below[x]) + below[next] + 8) / 16]++;
        }
    }
    uint32_t sum = 0;
    for (int level = LEVELS - 1; level >= 0; level--) {
        sum += counts[level];
        cover[level] = (float)sum / (float)(mip->width * mip->height);
    }
}

/* Scales each mip's alpha until as much of it is solid as of the top one, so that leaves and wires
 * do not thin out with distance (Castaño, 2010). */
static void keep_cover(const skirl_image *mips, uint32_t count, float cutout) {
    int cut = (int)ceilf(cutout * UINT8_MAX);
    float cover[LEVELS];
    measure_cover(mips, cover);
    float wanted = cover[cut];
    for (const skirl_image *mip = mips + 1; mip < mips + count; mip++) {
        measure_cover(mip, cover);
        int best = cut;
        for (int level = 1; level < LEVELS; level++) {
            best = fabsf(cover[level] - wanted) < fabsf(cover[best] - wanted) ? level : best;
        }
        /* Of the levels that do as well, the middle one leaves the most room for filtering. */
        int last = best;
        while (best != cut && last + 1 < LEVELS && cover[last + 1] == cover[best]) {
            last++;
        }
        float scale = best == cut ? 1 : 2 * (float)cut / (float)(best + last);
        uint8_t *texels = texels_of(mip);
        for (size_t i = SKL_ALPHA; i < skl_image_bytes(mip); i += SKL_TEXEL_BYTES) {
            texels[i] = (uint8_t)skl_min((float)texels[i] * scale + 0.5F, UINT8_MAX);
        }
    }
}

skirl_result skl_fill_layer(skirl_stage *stage, const skl_texture *array, uint32_t layer,
                            const skl_layer_recipe *recipe) {
    skirl_image mips[SKL_MAX_LEVELS] = {{array->width, array->height}};
    uint32_t count = skl_mip_count(array->width, array->height);
    /* The smaller mips fit in the top one's size. */
    uint8_t *texels = skl_alloc(&stage->world->allocator, 2, skl_image_bytes(mips));
    if (!texels) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a texture");
    }
    mips[0].pixels = texels;
    lay_top(recipe, mips, texels + skl_image_bytes(mips));
    for (uint32_t i = 1; i < count; i++) {
        const skirl_image *last = &mips[i - 1];
        mips[i] = (skirl_image){skl_max_u32(last->width / 2, 1), skl_max_u32(last->height / 2, 1),
                                last->pixels + skl_image_bytes(last)};
        skl_resample(last, texels_of(&mips[i]), mips[i].width, mips[i].height, coding_of(recipe),
                     recipe->repeats);
    }
    for (uint32_t i = count - 1; recipe->has_alpha && i > 0; i--) {
        bleed(&mips[i - 1], &mips[i]);
    }
    if (recipe->cutout > 0) {
        keep_cover(mips, count, recipe->cutout);
    }
    for (uint32_t i = 0; i < count; i++) {
        skl_gpu_fill_layer(stage->gpu, array, layer, i, mips[i].pixels, SKL_TEXEL_BYTES);
    }
    skl_free(&stage->world->allocator, texels);
    return SKIRL_OK;
}
