/* The stage's textures and buffers. */
#include "stage/stage.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

#define RENDERED (WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment)
#define COMPUTED (WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding)
#define EITHER (RENDERED | WGPUTextureUsage_StorageBinding)
#define SMALLEST_LEVEL_PIXELS 4U

typedef struct target {
    skl_texture *texture;
    const char *label;
    WGPUTextureFormat format;
    WGPUTextureUsage usage;
    uint32_t shrink; /* 0 if it is not needed. */
    uint32_t samples;
} target;

static uint32_t count_levels(uint32_t width, uint32_t height) {
    uint32_t count = 1;
    while (count < SKL_MAX_LEVELS && skl_min_u32(width, height) >> count >= SMALLEST_LEVEL_PIXELS) {
        count++;
    }
    return count;
}

static skirl_result create_pyramid(skl_gpu *gpu, const char *label, uint32_t width, uint32_t height,
                                   bool has_levels, skl_pyramid *pyramid) {
    skl_texture_desc desc = {label, width, height, SKL_LIGHT_FORMAT, EITHER};
    desc.mips = has_levels ? count_levels(width, height) : 1;
    SKL_TRY(skl_gpu_texture(gpu, &desc, &pyramid->whole));
    for (uint32_t level = 0; level < desc.mips; level++) {
        WGPUTextureViewDescriptor view = {
            .baseMipLevel = level, .mipLevelCount = 1, .arrayLayerCount = 1};
        pyramid->levels[pyramid->count++] =
            (skl_texture){NULL, wgpuTextureCreateView(pyramid->whole.texture, &view),
                          width >> level, height >> level};
    }
    return SKIRL_OK;
}

static void release_pyramid(skl_pyramid *pyramid) {
    for (uint32_t level = 0; level < pyramid->count; level++) {
        wgpuTextureViewRelease(pyramid->levels[level].view);
    }
    skl_texture_release(&pyramid->whole);
}

static skirl_result create_textures(skirl_stage *stage, skl_shot *shot, uint32_t width,
                                    uint32_t height) {
    const target targets[] = {
        {&shot->albedo, "albedo", SKL_ALBEDO_FORMAT, RENDERED, 1},
        {&shot->normal, "normals", SKL_LIGHT_FORMAT, RENDERED, 1},
        {&shot->glow, "glow", SKL_LIGHT_FORMAT, RENDERED, 1},
        {&shot->depth, "depth", SKL_DEPTH_FORMAT, RENDERED, 1},
        {&shot->occlusion, "occlusion", SKL_OCCLUSION_FORMAT, COMPUTED, 2},
        {&shot->air, "air", SKL_AIR_FORMAT, COMPUTED, 2},
        {&shot->coverage, "coverage", SKL_COVERAGE_FORMAT, RENDERED, shot->has_coverage,
         SKL_COVERAGE_SAMPLES},
        {&shot->coverage_depth, "coverage depth", SKL_DEPTH_FORMAT, RENDERED, shot->has_coverage,
         SKL_COVERAGE_SAMPLES},
        {&shot->lit, "lit sample", SKL_LIGHT_FORMAT, EITHER,
         shot->samples > 1 || shot->has_coverage},
        {&shot->earlier, "earlier samples", SKL_LIGHT_FORMAT, COMPUTED, shot->samples > 1},
    };
    for (const target *row = targets; row < targets + SKL_COUNT(targets); row++) {
        if (row->shrink > 0) {
            skl_texture_desc desc = {row->label,
                                     skl_divide_up(width, row->shrink),
                                     skl_divide_up(height, row->shrink),
                                     row->format,
                                     row->usage,
                                     row->samples};
            SKL_TRY(skl_gpu_texture(stage->gpu, &desc, row->texture));
        }
    }
    return create_pyramid(stage->gpu, "picture", width, height, shot->is_mirror, &shot->picture);
}

static skirl_result create_shot(skirl_stage *stage, skl_shot *shot, uint32_t width,
                                uint32_t height) {
    SKL_TRY(create_textures(stage, shot, width, height));
    uint64_t tiles =
        (uint64_t)skl_divide_up(width, SKL_STAGE_TILE) * skl_divide_up(height, SKL_STAGE_TILE);
    SKL_TRY(skl_gpu_buffer(stage->gpu, "tile lights",
                           tiles * SKL_STAGE_LIGHT_WORDS * sizeof(uint32_t),
                           WGPUBufferUsage_Storage, &shot->tile_lights));
    skirl_view_desc view = skirl_view_defaults();
    view.color_format = SKL_LIGHT_FORMAT;
    view.depth_format = SKL_DEPTH_FORMAT;
    view.reversed_depth = true;
    view.plain_liquids = stage->budget.has_plain_liquids;
    return skl_view_create_hosted(stage->world, &view, &shot->particles);
}

static void release_buffer(WGPUBuffer buffer) {
    if (buffer) {
        wgpuBufferRelease(buffer);
    }
}

static void release_shot(skirl_stage *stage, skl_shot *shot) {
    skl_texture *textures[] = {
        &shot->albedo, &shot->normal,   &shot->glow,     &shot->depth,    &shot->occlusion,
        &shot->air,    &shot->lit,      &shot->earlier,  &shot->coverage, &shot->coverage_depth,
        &shot->backs,  &shot->backdrop, &shot->drops[0], &shot->drops[1]};
    for (size_t i = 0; i < sizeof textures / sizeof(skl_texture *); i++) {
        skl_texture_release(textures[i]);
    }
    release_pyramid(&shot->picture);
    release_buffer(shot->tile_lights);
    if (shot->particles.id != 0) {
        skirl_view_destroy(stage->world, shot->particles);
    }
}

skirl_result skl_stage_create_targets(skirl_stage *stage, uint32_t width, uint32_t height) {
    const skl_budget *budget = &stage->budget;
    stage->main.samples = budget->samples;
    stage->main.has_coverage = budget->has_coverage;
    SKL_TRY(create_shot(stage, &stage->main, width, height));
    if (budget->mirror_samples > 0) {
        stage->mirror.samples = budget->mirror_samples;
        stage->mirror.is_mirror = true;
        SKL_TRY(create_shot(stage, &stage->mirror, skl_divide_up(width, budget->mirror_shrink),
                            skl_divide_up(height, budget->mirror_shrink)));
    }

    if (stage->backdrop != SKIRL_BACKDROP_SCENE) {
        SKL_TRY(create_pyramid(stage->gpu, "over white", width, height, false, &stage->over_white));
    }

    /* A feature that is off still binds a texture, of one texel. */
    uint32_t side = skl_max_u32(budget->shadow_texels * SKL_SHADOW_COLUMNS, 1);
    skl_texture_desc atlas = {"shadow atlas", side, side, SKL_DEPTH_FORMAT, RENDERED};
    SKL_TRY(skl_gpu_texture(stage->gpu, &atlas, &stage->shadow_atlas));
    uint32_t bloom_width = budget->has_bloom ? skl_divide_up(width, 2) : 1;
    uint32_t bloom_height = budget->has_bloom ? skl_divide_up(height, 2) : 1;
    SKL_TRY(create_pyramid(stage->gpu, "bright", bloom_width, bloom_height, true, &stage->bright));
    SKL_TRY(create_pyramid(stage->gpu, "bloom", bloom_width, bloom_height, true, &stage->bloom));

    return skl_gpu_buffer(stage->gpu, "pixels", (uint64_t)width * height * sizeof(uint16_t[4]),
                          WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, &stage->pixels);
}

/* Makes a texture the size of another, unless it is made or the other is not. */
static skirl_result match(skl_gpu *gpu, const target *wanted, const skl_texture *other) {
    skl_texture_desc desc = {wanted->label, other->width, other->height, wanted->format,
                             wanted->usage};
    return wanted->texture->view || !other->view ? SKIRL_OK
                                                 : skl_gpu_texture(gpu, &desc, wanted->texture);
}

static skirl_result fit_clear_bodies(const skirl_stage *stage, skl_shot *shot) {
    skl_gpu *gpu = stage->gpu;
    for (size_t i = 0; stage->has_drops && i < SKL_COUNT(shot->drops); i++) {
        SKL_TRY(match(gpu, &(target){&shot->drops[i], "drops", SKL_LIGHT_FORMAT, COMPUTED},
                      &shot->depth));
    }
    SKL_TRY(
        match(gpu, &(target){&shot->backs, "far sides", SKL_DEPTH_FORMAT, RENDERED}, &shot->depth));
    return match(gpu, &(target){&shot->backdrop, "backdrop", SKL_BACKDROP_FORMAT, COMPUTED},
                 &shot->depth);
}

skirl_result skl_stage_fit_bodies(skirl_stage *stage) {
    for (skl_clarity clarity = 0; clarity < SKL_CLARITIES; clarity++) {
        stage->has_bodies[clarity] = skl_figures_any(stage->world, clarity);
    }
    stage->has_drops =
        skl_world_figures(stage->world)->groups[SKL_CLEAR][SKL_FIGURE_GRAINS].items > 0;
    if (stage->has_bodies[SKL_CLEAR]) {
        SKL_TRY(fit_clear_bodies(stage, &stage->main));
        SKL_TRY(fit_clear_bodies(stage, &stage->mirror));
    }
    stage->has_stains = stage->has_bodies[SKL_CLEAR] || stage->has_bodies[SKL_SHEER];
    target stains = {&stage->stains, "stains", SKL_STAIN_FORMAT, RENDERED};
    return stage->has_stains ? match(stage->gpu, &stains, &stage->shadow_atlas) : SKIRL_OK;
}

void skl_stage_release_targets(skirl_stage *stage) {
    release_shot(stage, &stage->main);
    release_shot(stage, &stage->mirror);
    skl_texture_release(&stage->shadow_atlas);
    skl_texture_release(&stage->stains);
    release_pyramid(&stage->over_white);
    release_pyramid(&stage->bright);
    release_pyramid(&stage->bloom);
    release_buffer(stage->pixels);
}

/* The new ones are made in a copy of the stage, and whichever set loses is released. */
skirl_result skl_stage_resize_targets(skirl_stage *stage, uint32_t width, uint32_t height) {
    const skirl_allocator *allocator = &stage->world->allocator;
    skirl_stage *copy = skl_alloc(allocator, 1, sizeof *copy);
    if (!copy) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    memcpy(copy, stage, offsetof(skirl_stage, shadow_atlas));
    skirl_result result = skl_stage_create_targets(copy, width, height);
    skl_stage_release_targets(result == SKIRL_OK ? stage : copy);
    if (result == SKIRL_OK) {
        *stage = *copy;
    }
    skl_free(allocator, copy);
    return result;
}
