/* A view's buffers and textures, sized for full pools so that no frame has to grow them. */
#include "draw/view.h"

#include "base/error.h"

/* The tile list's room. Hardware raster draws what does not fit. */
#define ENTRIES_PER_SLOT 4U
#define ENTRIES_PER_TILE 256U
#define MOST_ENTRIES ((1U << 24) - 2) /* The sum of 256 such counts fits in 32 bits. */

/* Storage grows with a quarter to spare, and shrinks only when three quarters lie idle. */
#define SPARE_FRACTION 4U
#define MOST_EXCESS 4U
#define LEAST_BYTES 256U

static const char *const labels[SKL_OWN_RESOURCES] = {
    [SKL_LINKS] = "a view's trail links",
    [SKL_SPRITES] = "a view's sprites",
    [SKL_BOXES] = "a view's sprite boxes",
    [SKL_UNSORTED] = "a view's unsorted list",
    [SKL_ORDER] = "a view's sprite order",
    [SKL_SPARE_ENTRIES] = "a view's tile entries",
    [SKL_ENTRY_ENDS] = "a view's tile counts",
    [SKL_TILE_STARTS] = "a view's tile starts",
    [SKL_SPLIT] = "a view's draw counts",
    [SKL_FLUID_LAYER] = "a view's fluid layer",
    [SKL_VEIL_SPANS] = "a view's fluid depths",
    [SKL_VEIL_TINTS] = "a view's fluid tints",
    [SKL_SPLATS] = "a view's fluid drops",
    [SKL_NOTES] = "a view's fluid edges",
    [SKL_LIGHTS] = "a view's lights",
    [SKL_LIGHT_SLABS] = "a view's light slabs",
    [SKL_GLOW_SUMS] = "a view's sums of light",
    [SKL_DROPPED] = "a view's counts of dropped lights",
    [SKL_DEPTHS] = "a view's depths",
    [SKL_LAYER] = "a view's tiles",
    [SKL_BLOCK_RANGES] = "a view's depth ranges",
    [SKL_HAZE_DEPTHS] = "a view's haze depths",
    [SKL_NEAR_HAZE] = "a view's near haze",
    [SKL_FAR_HAZE] = "a view's far haze",
    [SKL_TRACES] = "a view's fluid traces",
    [SKL_BODY_DEPTH] = "a view's depth for bodies",
};

/* What replaces a view's storage. Whatever is left zero stays. */
typedef struct storage {
    WGPUBuffer buffers[SKL_OWN_BUFFERS];
    skl_texture textures[SKL_OWN_TEXTURES];
} storage;

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t largest_buffer_bytes(const skl_gpu *gpu) {
    const WGPULimits *limits = skl_gpu_limits(gpu);
    return least_of(limits->maxBufferSize, limits->maxStorageBufferBindingSize) / LEAST_BYTES *
           LEAST_BYTES;
}

static bool has_tiles(const skl_view *view, skl_view_needs needs) {
    return needs.slots >= view->tuning.least_tiled_slots;
}

#define HAZE_ROWS 128U /* About so many, across the view's shorter side. */

void skl_view_measure(uint32_t width, uint32_t height, skl_view_params *params) {
    uint32_t strips = skl_min_u32(width, height) / (HAZE_ROWS * SKL_STRIP_PIXELS);
    uint32_t step = skl_max_u32(strips, 1) * SKL_STRIP_PIXELS;
    params->width = width;
    params->height = height;
    params->tiles_across = skl_divide_up(width, SKL_TILE_WIDTH);
    params->tiles_down = skl_divide_up(height, SKL_TILE_HEIGHT);
    params->cells_across = skl_divide_up(width, SKL_CELL_PIXELS);
    params->haze_step = step;
    params->nodes_across = skl_divide_up(width, step) + 1;
    params->nodes_down = skl_divide_up(height, step) + 1;
}

static uint64_t tile_entries(const skl_view_params *sizes, uint64_t slots) {
    uint64_t tiles = (uint64_t)sizes->tiles_across * sizes->tiles_down;
    return least_of(ENTRIES_PER_SLOT * slots + ENTRIES_PER_TILE * tiles, MOST_ENTRIES);
}

static void list_fluid_bytes(skl_view_needs needs, uint64_t bytes[SKL_OWN_BUFFERS]) {
    uint64_t a_word_each = sizeof(uint32_t) * needs.width * needs.height;
    bytes[SKL_FLUID_LAYER] = 2 * a_word_each;
    bytes[SKL_VEIL_SPANS] = 2 * a_word_each;
    bytes[SKL_VEIL_TINTS] = 2 * a_word_each;
    bytes[SKL_SPLATS] = a_word_each;
    bytes[SKL_NOTES] =
        sizeof(uint32_t) * (skl_view_cells(needs.width, needs.height) + 1) + a_word_each;
}

static void list_bytes(const skl_gpu *gpu, const skl_view *view, skl_view_needs needs,
                       uint64_t bytes[SKL_OWN_BUFFERS]) {
    skl_view_params sizes;
    skl_view_measure(needs.width, needs.height, &sizes);
    bytes[SKL_LINKS] = needs.links * sizeof(uint32_t);
    bytes[SKL_SPRITES] = needs.slots * sizeof(skl_sprite);
    bytes[SKL_BOXES] = needs.slots * 2 * sizeof(uint32_t);
    bytes[SKL_ORDER] = skl_sort_list_bytes(needs.slots);
    bytes[SKL_UNSORTED] = bytes[SKL_ORDER];
    bytes[SKL_SPLIT] = sizeof(skl_split);
    skl_view_list_light_bytes(view, needs, bytes);
    if (needs.fluid_kinds != 0) {
        list_fluid_bytes(needs, bytes);
    }
    if (has_tiles(view, needs)) {
        uint64_t tiles = (uint64_t)sizes.tiles_across * sizes.tiles_down;
        uint64_t list = skl_sort_list_bytes(tile_entries(&sizes, needs.slots));
        bytes[SKL_SPARE_ENTRIES] = least_of(list, largest_buffer_bytes(gpu));
        bytes[SKL_ENTRY_ENDS] = needs.slots * sizeof(uint32_t);
        bytes[SKL_TILE_STARTS] = (tiles + 1) * sizeof(uint32_t);
        if (bytes[SKL_UNSORTED] < bytes[SKL_SPARE_ENTRIES]) {
            bytes[SKL_UNSORTED] = bytes[SKL_SPARE_ENTRIES];
        }
    }
}

static skirl_result make_buffer(skl_gpu *gpu, const skl_view *view, skl_resource resource,
                                uint64_t needed, WGPUBuffer *buffer) {
    uint64_t held = view->resources[resource].bytes;
    uint64_t bytes = (needed / LEAST_BYTES + 1) * LEAST_BYTES;
    if (held > 0 && held >= needed && held <= MOST_EXCESS * bytes) {
        return SKIRL_OK;
    }
    if (needed <= largest_buffer_bytes(gpu)) {
        bytes = least_of(bytes + bytes / SPARE_FRACTION, largest_buffer_bytes(gpu));
    }
    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect |
                            WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    return skl_gpu_buffer(gpu, labels[resource], bytes, usage, buffer);
}

/* A texture that is not needed is one texel, to fill its slot. */
static skl_texture_desc describe_texture(const skl_view *view, skl_view_needs needs,
                                         skl_resource resource) {
    skl_view_params sizes;
    skl_view_measure(needs.width, needs.height, &sizes);
    skl_texture_desc desc = {labels[resource], needs.width, needs.height,
                             WGPUTextureFormat_RGBA16Float,
                             WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding};
    bool is_needed = has_tiles(view, needs);
    if (resource == SKL_DEPTHS) {
        is_needed = skl_view_needs_depths(view, needs);
        desc.format =
            view->desc.sample_count > 1 ? WGPUTextureFormat_RG32Float : WGPUTextureFormat_R32Float;
    } else if (resource == SKL_BLOCK_RANGES) {
        is_needed = view->desc.reduce_soft_sprites;
        desc.width = skl_divide_up(needs.width, SKL_STRIP_PIXELS);
        desc.height = skl_divide_up(needs.height, SKL_STRIP_PIXELS);
        desc.format = WGPUTextureFormat_RG32Float;
    } else if (resource == SKL_TRACES) {
        is_needed = needs.fluid_kinds != 0;
        desc.width = skl_fluid_texels(needs.width, needs.fluid_scale);
        desc.height = skl_fluid_texels(needs.height, needs.fluid_scale);
        desc.format = WGPUTextureFormat_RGBA32Uint;
    } else if (resource == SKL_BODY_DEPTH) {
        is_needed = skl_view_body_forms(view, needs) != 0;
        desc.format = SKL_BODY_DEPTH_FORMAT;
        desc.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment;
        desc.samples = view->desc.sample_count;
    } else if (resource != SKL_LAYER) {
        is_needed = view->desc.reduce_soft_sprites;
        desc.width = sizes.nodes_across;
        desc.height = sizes.nodes_down;
        desc.format = resource == SKL_HAZE_DEPTHS ? WGPUTextureFormat_RG32Float : desc.format;
        desc.usage |= WGPUTextureUsage_RenderAttachment;
    }
    desc.width = is_needed ? skl_max_u32(desc.width, 1) : 1;
    desc.height = is_needed ? skl_max_u32(desc.height, 1) : 1;
    return desc;
}

/* A pass's depth must be just the size of its colour. */
static bool texture_suits(const skl_texture *held, const skl_texture_desc *desc) {
    if (desc->format == SKL_BODY_DEPTH_FORMAT) {
        return held->width == desc->width && held->height == desc->height;
    }
    return held->width >= desc->width && held->height >= desc->height &&
           held->width * held->height / MOST_EXCESS <= desc->width * desc->height;
}

static skirl_result make_storage(skl_gpu *gpu, const skl_view *view, skl_view_needs needs,
                                 storage *made) {
    for (uint32_t i = 0; i < SKL_OWN_TEXTURES; i++) {
        skl_texture_desc desc = describe_texture(view, needs, SKL_OWN_BUFFERS + i);
        if (!texture_suits(&view->textures[i], &desc)) {
            SKL_TRY(skl_gpu_texture(gpu, &desc, &made->textures[i]));
        }
    }
    uint64_t bytes[SKL_OWN_BUFFERS] = {0};
    list_bytes(gpu, view, needs, bytes);
    for (skl_resource i = 0; i < SKL_OWN_BUFFERS; i++) {
        SKL_TRY(make_buffer(gpu, view, i, bytes[i], &made->buffers[i]));
    }
    return SKIRL_OK;
}

static void release_storage(storage *unused) {
    for (skl_resource i = 0; i < SKL_OWN_BUFFERS; i++) {
        if (unused->buffers[i]) {
            wgpuBufferRelease(unused->buffers[i]);
        }
    }
    for (uint32_t i = 0; i < SKL_OWN_TEXTURES; i++) {
        skl_texture_release(&unused->textures[i]);
    }
}

/* Afterwards `other` has what the view gave up: all of it, or only what `other` replaces. */
static void exchange_storage(skl_view *view, storage *other, bool all) {
    for (skl_resource i = 0; i < SKL_OWN_BUFFERS; i++) {
        WGPUBuffer given = other->buffers[i];
        if (given || all) {
            other->buffers[i] = view->resources[i].buffer;
            view->resources[i] = (skl_binding){given, 0, given ? wgpuBufferGetSize(given) : 0};
            view->lighting.stamp = i >= SKL_LIGHTS ? 0 : view->lighting.stamp;
            view->prepared_stamp = 0;
        }
    }
    for (uint32_t i = 0; i < SKL_OWN_TEXTURES; i++) {
        skl_texture given = other->textures[i];
        if (given.view || all) {
            other->textures[i] = view->textures[i];
            view->textures[i] = given;
            view->resources[SKL_OWN_BUFFERS + i].texture = given.view;
            view->prepared_stamp = 0;
        }
    }
}

skirl_result skl_view_fit(skl_gpu *gpu, skl_view *view, skl_view_needs needs) {
    storage other = {0};
    skirl_result result = make_storage(gpu, view, needs, &other);
    if (result == SKIRL_OK) {
        exchange_storage(view, &other, false);
    }
    release_storage(&other);
    return result;
}

skirl_result skl_view_can_fit(skl_gpu *gpu, const skl_view *view, skl_view_needs needs) {
    storage trial = {0};
    skirl_result result = make_storage(gpu, view, needs, &trial);
    release_storage(&trial);
    return result;
}

void skl_view_release_storage(skl_view *view) {
    storage other = {0};
    exchange_storage(view, &other, true);
    release_storage(&other);
}

/* Spare room is left unused. It depends on what the view drew before, and a picture must not. */
uint32_t skl_view_tile_list_capacity(const skl_view *view, uint64_t slots) {
    uint64_t bytes =
        least_of(view->resources[SKL_UNSORTED].bytes, view->resources[SKL_SPARE_ENTRIES].bytes);
    return (uint32_t)least_of(skl_sort_list_capacity(bytes), tile_entries(&view->params, slots));
}
