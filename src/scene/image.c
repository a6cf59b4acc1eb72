#include "scene/image.h"

#include "archive/checksum.h"
#include "base/alloc.h"
#include "base/error.h"
#include "base/vector.h"

#include <string.h>

#define LEVELS 256
#define LIGHT_STEPS 4096      /* Enough to tell the darkest levels of sRGB apart. */
#define FAINTEST_WEIGHT 0.01F /* Of a transparent pixel, where an opaque one has 255. */
#define BRIGHTEST 65504.0     /* The largest half float. */
#define FARTHEST_UV 1.0e6

void skirl_mesh_look_init(skirl_mesh_look_desc *desc, size_t size) {
    static const skirl_mesh_look_desc defaults = {.color = {1, 1, 1, 1},
                                                  .emissive = {0, 0, 0, 1},
                                                  .roughness = 0.6F,
                                                  .refractive_index = 1.5F,
                                                  .normal_strength = 1,
                                                  .tiling_u = 1,
                                                  .tiling_v = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skl_take_mesh_look(const skirl_mesh_look_desc *given, skirl_mesh_look_desc *look,
                                skirl_error *error) {
    *look = skirl_mesh_look_defaults();
    SKL_TRY(given ? skl_take_desc(error, "skirl_mesh_look", given, look) : SKIRL_OK);
    SKL_TRY(skl_check_color(error, "color", look->color));
    const skl_range_row rows[] = {{"emissive.r", look->emissive.r, 0, BRIGHTEST},
                                  {"emissive.g", look->emissive.g, 0, BRIGHTEST},
                                  {"emissive.b", look->emissive.b, 0, BRIGHTEST},
                                  {"roughness", look->roughness, 0, 1},
                                  {"metallic", look->metallic, 0, 1},
                                  {"transmission", look->transmission, 0, 1},
                                  {"refractive_index", look->refractive_index, 1, 3},
                                  {"thickness", look->thickness, 0, 1000},
                                  {"cutout", look->cutout, 0, 1},
                                  {"normal_strength", look->normal_strength, -100, 100},
                                  {"tiling_u", look->tiling_u, -FARTHEST_UV, FARTHEST_UV},
                                  {"tiling_v", look->tiling_v, -FARTHEST_UV, FARTHEST_UV},
                                  {"rotation", look->rotation, -FARTHEST_UV, FARTHEST_UV},
                                  {"offset_u", look->offset_u, -FARTHEST_UV, FARTHEST_UV},
                                  {"offset_v", look->offset_v, -FARTHEST_UV, FARTHEST_UV},
                                  {"wrap_u", look->wrap_u, 0, SKIRL_WRAP_MIRROR},
                                  {"wrap_v", look->wrap_v, 0, SKIRL_WRAP_MIRROR}};
    return skl_check_ranges(error, rows, SKL_COUNT(rows));
}

/* It passes over the padding after `two_sided`. */
uint64_t skl_hash_look(const skirl_mesh_look_desc *look, const skl_image *const *maps,
                       uint64_t seed) {
    typedef skirl_mesh_look_desc desc;
    size_t first_bytes = offsetof(desc, two_sided) + sizeof look->two_sided;
    size_t last_bytes = offsetof(desc, wrap_v) + sizeof look->wrap_v;
    uint64_t hashes[SKIRL_MAX_MAPS];
    for (skirl_map map = 0; map < SKIRL_MAX_MAPS; map++) {
        hashes[map] = maps[map] ? maps[map]->hash : 0;
    }
    seed = skl_checksum(hashes, sizeof hashes, skl_checksum(look, first_bytes, seed));
    return skl_checksum((const char *)look + offsetof(desc, normal_strength),
                        last_bytes - offsetof(desc, normal_strength), seed);
}

skirl_result skl_check_image(const skirl_image *image, skirl_error *error) {
    SKL_TRY(SKL_REQUIRE(error, image));
    SKL_TRY(SKL_REQUIRE(error, image->pixels));
    SKL_TRY(skl_check_range(error, "width", image->width, 1, SKIRL_MAX_IMAGE_PIXELS));
    SKL_TRY(skl_check_range(error, "height", image->height, 1, SKIRL_MAX_IMAGE_PIXELS));
    if ((uint64_t)image->width * image->height > SKIRL_MAX_IMAGE_PIXELS) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "the image is %u × %u; the limit is %u pixels",
                        image->width, image->height, SKIRL_MAX_IMAGE_PIXELS);
    }
    return SKIRL_OK;
}

skl_image skl_measure_image(skirl_image image) {
    size_t bytes = skl_image_bytes(&image);
    uint8_t least = UINT8_MAX;
    for (size_t i = SKL_ALPHA; i < bytes; i += SKL_TEXEL_BYTES) {
        least &= image.pixels[i];
    }
    return (skl_image){image, skl_checksum(image.pixels, bytes, image.width), least != UINT8_MAX};
}

/* Between bytes and what is averaged, which runs from 0 to LIGHT_STEPS - 1. */
typedef struct coding {
    float decoded[LEVELS];
    uint8_t encoded[LIGHT_STEPS];
    bool weighs_alpha, repeats;
} coding;

static void fill_tables(coding *code, bool is_srgb) {
    for (int level = 0; level < LEVELS; level++) {
        float share = (float)level / (LEVELS - 1);
        float light = share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
        code->decoded[level] = (is_srgb ? light : share) * (LIGHT_STEPS - 1);
    }
    int level = 0;
    for (int step = 0; step < LIGHT_STEPS; step++) {
        level += level + 1 < LEVELS &&
                 (float)(2 * step) > code->decoded[level] + code->decoded[level + 1];
        code->encoded[step] = (uint8_t)level;
    }
}

/* The pixels along one axis that go into a new one. It is a tent, which for a halving weighs two
 * alike. */
typedef struct tent {
    int32_t first, count;
    float peak, radius; /* The peak is measured from the first. */
} tent;

static tent tent_of(uint32_t index, uint32_t from, uint32_t to) {
    double ratio = (double)from / to;
    double radius = ratio > 1 ? (ratio + 1) / 2 : 1;
    double centre = (index + 0.5) * ratio - 0.5;
    double first = floor(centre - radius) + 1;
    return (tent){(int32_t)first, (int32_t)(ceil(centre + radius) - first), (float)(centre - first),
                  (float)radius};
}

static size_t within(int32_t index, uint32_t count, bool repeats) {
    if (index < 0) {
        return repeats ? count - 1 : 0;
    }
    return (uint32_t)index < count ? (uint32_t)index : repeats ? 0 : count - 1;
}

static void average(const skirl_image *from, const coding *code, tent across, tent down,
                    uint8_t *to) {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;
    float weights = 0;
    for (int32_t y = 0; y < down.count; y++) {
        size_t row = within(down.first + y, from->height, code->repeats) * from->width;
        float row_weight = down.radius - fabsf((float)y - down.peak);
        for (int32_t x = 0; x < across.count; x++) {
            const uint8_t *pixel =
                from->pixels +
                SKL_TEXEL_BYTES * (row + within(across.first + x, from->width, code->repeats));
            float weight = row_weight * (across.radius - fabsf((float)x - across.peak));
            float cover = weight * (float)pixel[SKL_ALPHA];
            float share = code->weighs_alpha ? cover + weight * FAINTEST_WEIGHT : weight;
            red += share * code->decoded[pixel[0]];
            green += share * code->decoded[pixel[1]];
            blue += share * code->decoded[pixel[2]];
            alpha += cover;
            weights += weight;
        }
    }
    float scale = 1 / (code->weighs_alpha ? alpha + weights * FAINTEST_WEIGHT : weights);
    const float sums[] = {red, green, blue};
    for (size_t i = 0; i < SKL_COUNT(sums); i++) {
        to[i] = code->encoded[(int)skl_min(sums[i] * scale + 0.5F, LIGHT_STEPS - 1)];
    }
    to[SKL_ALPHA] = (uint8_t)skl_min(alpha / weights + 0.5F, UINT8_MAX);
}

void skl_resample(const skirl_image *from, uint8_t *to, uint32_t width, uint32_t height,
                  skl_texels texels, bool repeats) {
    if (width == from->width && height == from->height) {
        memcpy(to, from->pixels, skl_image_bytes(from));
        return;
    }
    coding code = {.weighs_alpha = texels == SKL_TEXELS_SRGB_ALPHA, .repeats = repeats};
    fill_tables(&code, texels != SKL_TEXELS_DATA);
    for (uint32_t y = 0; y < height; y++) {
        tent down = tent_of(y, from->height, height);
        for (uint32_t x = 0; x < width; x++, to += SKL_TEXEL_BYTES) {
            average(from, &code, tent_of(x, from->width, width), down, to);
        }
    }
}
