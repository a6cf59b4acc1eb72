/* Keeps the device's two texture arrays and its table in step with the rows. */
#include "stage/materials/library.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "world/world.h"

#include <string.h>

#define ROLES_PER_BANK (SKL_ROLES / SKL_BANKS)
#define MOST_BANK_BYTES (UINT64_C(1) << 30)
#define FILLED (WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst)

enum { TABLE_SLOT = 24, BANK_SLOT, SAMPLER_SLOT = BANK_SLOT + SKL_BANKS };

_Static_assert(SKL_WRAP_CLAMP == SKIRL_WRAP_CLAMP && SKL_WRAP_MIRROR == SKIRL_WRAP_MIRROR,
               "shaders know a wrap by its public number");

static const uint16_t anisotropies[SKL_GRADES] = {1, 2, 4, 8, 16};

/* By quality and not by tier, since a change of tier must not stall a frame. */
static const uint32_t longest_sides[] = {[SKIRL_STAGE_DRAFT] = 512,
                                         [SKIRL_STAGE_QUICK] = 2048,
                                         [SKIRL_STAGE_FULL] = SKIRL_MAX_TEXTURE_SIZE,
                                         [SKIRL_STAGE_LIVE] = SKIRL_MAX_TEXTURE_SIZE};

static const WGPUTextureFormat bank_formats[SKL_BANKS] = {WGPUTextureFormat_RGBA8UnormSrgb,
                                                          WGPUTextureFormat_RGBA8Unorm};

static uint32_t find_wanted(const skl_bank *bank, uint64_t hash) {
    uint32_t layer = 0;
    while (layer < SKL_MAX_LAYERS && bank->wanted[layer].hash != hash) {
        layer++;
    }
    return layer;
}

/* Those that are filled already stay where they are, so they are placed first. */
static void place_layers(struct skl_materials *all, bool are_filled) {
    for (const skl_look_row *row = all->rows; row < all->rows + all->row_count; row++) {
        for (uint32_t role = 0; role < SKL_ROLES; role++) {
            skl_bank *bank = &all->banks[role / ROLES_PER_BANK];
            skl_layer_recipe recipe = skl_recipe_of(row, role);
            if (recipe.hash == 0 || find_wanted(bank, recipe.hash) < SKL_MAX_LAYERS) {
                continue;
            }
            uint32_t layer = are_filled ? 0 : find_wanted(bank, 0);
            while (are_filled && layer < SKL_MAX_LAYERS && bank->filled[layer] != recipe.hash) {
                layer++;
            }
            if (layer < SKL_MAX_LAYERS) {
                bank->wanted[layer] = recipe;
            } else {
                all->stats.dropped += !are_filled;
            }
        }
    }
}

static skirl_image size_of(const skl_layer_recipe *recipe) {
    skirl_image first = recipe->first ? recipe->first->plain : (skirl_image){0};
    skirl_image second = recipe->second ? recipe->second->plain : (skirl_image){0};
    return (skirl_image){skl_max_u32(first.width, second.width),
                         skl_max_u32(first.height, second.height)};
}

/* Mips add a third. */
static uint64_t bytes_of(uint32_t width, uint32_t height, uint32_t layers) {
    return (uint64_t)width * height * layers * SKL_TEXEL_BYTES * 4 / 3;
}

/* Its size follows from the layers that are wanted, and not from those that it has had. */
static skl_texture_desc plan_bank(const skirl_stage *stage, uint32_t index) {
    const skl_bank *bank = &stage->materials->banks[index];
    skl_texture_desc desc = {"textures", 1, 1, bank_formats[index], FILLED, .layers = 1};
    uint32_t longest = longest_sides[stage->quality];
    uint32_t count = 0;
    for (uint32_t layer = 0; layer < SKL_MAX_LAYERS; layer++) {
        skirl_image size = size_of(&bank->wanted[layer]);
        while (desc.width < skl_min_u32(size.width, longest)) {
            desc.width *= 2;
        }
        while (desc.height < skl_min_u32(size.height, longest)) {
            desc.height *= 2;
        }
        desc.layers = size.width > 0 ? layer + 1 : desc.layers;
        count += size.width > 0;
    }
    while (bytes_of(desc.width, desc.height, count) > MOST_BANK_BYTES) {
        desc.width = skl_max_u32(desc.width / 2, 1);
        desc.height = skl_max_u32(desc.height / 2, 1);
    }
    desc.mips = skl_mip_count(desc.width, desc.height);
    return desc;
}

static skirl_result fill_bank(skirl_stage *stage, uint32_t index) {
    skl_bank *bank = &stage->materials->banks[index];
    skirl_texture_stats *stats = &stage->materials->stats;
    skl_texture_desc desc = plan_bank(stage, index);
    if (desc.width != bank->array.width || desc.height != bank->array.height ||
        desc.layers > bank->capacity) {
        skl_texture_release(&bank->array);
        memset(bank->filled, 0, sizeof bank->filled);
        bank->capacity = desc.layers;
        SKL_TRY(skl_gpu_texture(stage->gpu, &desc, &bank->array));
    }
    for (uint32_t layer = 0; layer < desc.layers; layer++) {
        const skl_layer_recipe *recipe = &bank->wanted[layer];
        if (recipe->hash != 0 && recipe->hash != bank->filled[layer]) {
            SKL_TRY(skl_fill_layer(stage, &bank->array, layer, recipe));
            bank->filled[layer] = recipe->hash;
        }
        skirl_image size = size_of(recipe);
        stats->layers += recipe->hash != 0;
        stats->reduced += size.width > desc.width || size.height > desc.height;
    }
    stats->bytes += bytes_of(desc.width, desc.height, bank->capacity);
    return SKIRL_OK;
}

static void describe_row(struct skl_materials *all, const skl_look_row *row,
                         skl_vec4 texels[SKL_MATERIAL_TEXELS]) {
    const skirl_mesh_look_desc *look = &row->look;
    float layers[SKL_ROLES];
    for (uint32_t role = 0; role < SKL_ROLES; role++) {
        uint64_t hash = skl_recipe_of(row, role).hash;
        uint32_t layer = hash ? find_wanted(&all->banks[role / ROLES_PER_BANK], hash) : UINT32_MAX;
        layers[role] = layer < SKL_MAX_LAYERS ? (float)layer : -1;
        all->maps |= (uint32_t)(layer < SKL_MAX_LAYERS) << role;
    }
    /* With v down, this turns as glTF's KHR_texture_transform does. */
    float cosine = cosf(look->rotation);
    float sine = sinf(look->rotation);
    bool has_alpha = skl_recipe_of(row, SKL_ROLE_COLOR).has_alpha;
    texels[SKL_TEXEL_UV_AXES] = (skl_vec4){cosine * look->tiling_u, -sine * look->tiling_u,
                                           sine * look->tiling_v, cosine * look->tiling_v};
    texels[SKL_TEXEL_UV_PLACE] =
        (skl_vec4){look->offset_u, look->offset_v, (float)look->wrap_u, (float)look->wrap_v};
    texels[SKL_TEXEL_LAYERS] = (skl_vec4){layers[0], layers[1], layers[2], layers[3]};
    texels[SKL_TEXEL_USE] =
        (skl_vec4){has_alpha ? look->cutout : 0, has_alpha && look->blends, look->normal_strength};
    texels[SKL_TEXEL_GLASS] =
        (skl_vec4){look->transmission, look->refractive_index, look->thickness};
    texels[SKL_TEXEL_COLOR] =
        (skl_vec4){look->color.r, look->color.g, look->color.b, look->metallic};
    texels[SKL_TEXEL_GLOW] =
        (skl_vec4){look->emissive.r, look->emissive.g, look->emissive.b, look->roughness};
}

static skirl_result fill_table(skirl_stage *stage) {
    struct skl_materials *all = stage->materials;
    if (all->table.height != all->row_count) {
        skl_texture_desc desc = {"materials", SKL_MATERIAL_TEXELS, all->row_count,
                                 WGPUTextureFormat_RGBA32Float, FILLED};
        skl_texture_release(&all->table);
        SKL_TRY(skl_gpu_texture(stage->gpu, &desc, &all->table));
    }
    skl_vec4 *texels =
        skl_alloc(&stage->world->allocator, all->row_count, sizeof(skl_vec4[SKL_MATERIAL_TEXELS]));
    if (!texels) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "the stage's materials");
    }
    all->maps = all->traits = 0;
    for (uint32_t i = 0; i < all->row_count; i++) {
        describe_row(all, &all->rows[i], texels + (size_t)i * SKL_MATERIAL_TEXELS);
        all->maps |= (uint32_t)(i > 0 && all->rows[i].look.size > 0) << SKL_MAPS_ANY;
        all->traits |= skl_material_traits(stage, i);
    }
    skl_gpu_fill_texture(stage->gpu, &all->table, 0, texels, sizeof *texels);
    skl_free(&stage->world->allocator, texels);
    return SKIRL_OK;
}

static skirl_result refill(skirl_stage *stage) {
    struct skl_materials *all = stage->materials;
    all->stats = (skirl_texture_stats){0};
    for (uint32_t i = 0; i < SKL_BANKS; i++) {
        memset(all->banks[i].wanted, 0, sizeof all->banks[i].wanted);
    }
    place_layers(all, true);
    place_layers(all, false);
    for (uint32_t i = 0; i < SKL_BANKS; i++) {
        SKL_TRY(fill_bank(stage, i));
    }
    return fill_table(stage);
}

/* In software it would take longer than all the rest of a frame. */
static uint16_t anisotropy_of(const skirl_stage *stage) {
    bool is_software = skl_gpu_device(stage->gpu)->info.kind == SKIRL_ADAPTER_SOFTWARE;
    return is_software ? 1 : anisotropies[stage->grade];
}

void skl_materials_update(skirl_stage *stage) {
    struct skl_materials *all = stage->materials;
    if (all->has_changed && stage->failure == SKIRL_OK) {
        all->has_changed = !skl_stage_check(stage, refill(stage));
    }
    if (!all->samplers[stage->grade]) {
        all->samplers[stage->grade] =
            skl_gpu_make_sampler(stage->gpu, WGPUAddressMode_Repeat, WGPUCompareFunction_Undefined,
                                 anisotropy_of(stage));
    }
}

void skl_stage_add_materials(skirl_stage *stage, skl_pass *pass) {
    const struct skl_materials *all = stage->materials;
    skl_pass_set(pass, "MAPS", all->maps);
    skl_pass_set(pass, "IS_ISOTROPIC", anisotropy_of(stage) == 1);
    pass->inputs[TABLE_SLOT] = SKL_TEXELS(all->table);
    for (uint32_t i = 0; i < SKL_BANKS; i++) {
        pass->inputs[BANK_SLOT + i] = SKL_TEXTURE(SKL_SLOT_LAYERS, all->banks[i].array);
    }
    pass->inputs[SAMPLER_SLOT] =
        (skl_input){{SKL_SLOT_SAMPLER}, {.sampler = all->samplers[stage->grade]}};
}

void skirl_stage_get_texture_stats(const skirl_stage *stage, skirl_texture_stats *stats) {
    if (stage && stats) {
        skl_give_struct(stats, stats->size, &stage->materials->stats, sizeof *stats);
    }
}
