/* The order of a view's passes in a frame. */
#include "draw/fluids.h"
#include "draw/veil.h"

#define KEY_BITS 32U
#define QUAD_VERTICES 6U
#define MESH_VERTICES 60U /* Those of an icosahedron, which has the most. */

/* Only the GPU knows the tile list's length. These guesses decide how many threads share it. */
#define EXPECTED_ENTRIES_PER_SLOT 2U
#define EXPECTED_ENTRIES_PER_TILE 8U

/* With more sprites, reading each tile's list several times costs more than sharing it saves. */
#define MOST_SLOTS_IN_SHARED_TILES 524288U

#define FRAMES_PER_REPORT 32U /* Mapping a buffer in every frame would cost CPU time. */

/* Where draws go. */
typedef struct target {
    skl_gpu *gpu;
    WGPURenderPassEncoder encoder;
    skl_pass_owner owner;
} target;

static void draw_meshes(target into, skl_view *view, skl_pass pass, skl_group group) {
    skl_binding bindings[SKL_MAX_SLOTS];
    view->resources[SKL_BATCHES] = view->groups[group].table;
    skl_view_bind(view, pass, bindings);
    skl_gpu_draw(into.gpu, into.encoder, view->programs[into.owner][pass], bindings, MESH_VERTICES,
                 (uint32_t)view->groups[group].slots);
}

static void draw_split(target into, const skl_view *view, skl_pass pass, size_t arguments) {
    skl_binding bindings[SKL_MAX_SLOTS];
    skl_view_bind(view, pass, bindings);
    skl_gpu_draw_indirect(into.gpu, into.encoder, view->programs[into.owner][pass], bindings,
                          view->resources[SKL_SPLIT].buffer, arguments);
}

static WGPURenderPassColorAttachment attach(WGPUTextureView texture, WGPULoadOp load) {
    return (WGPURenderPassColorAttachment){.view = texture,
                                           .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                           .loadOp = load,
                                           .storeOp = WGPUStoreOp_Store};
}

static bool has_flag(const skl_view *view, uint32_t flag) {
    return (view->params.flags & flag) != 0;
}

static bool has_fluids(const skl_view *view) {
    return view->params.fluid_pixels.z > 0;
}

/* The haze knows nothing of fluids, so it could not lie partly behind one. */
static bool may_reduce(const skl_view *view) {
    uint32_t rows = skl_min_u32(view->params.width, view->params.height) / view->params.haze_step;
    return view->desc.reduce_soft_sprites && rows >= view->tuning.least_haze_rows &&
           !has_fluids(view);
}

static bool is_lit(const skirl_world *world, const skl_view *view) {
    return view->lighting.stamp == skl_frame_stamp(world->gpu);
}

/* Uploads all that the view's passes read of the world and of the view itself. */
static void upload_frame(skirl_world *world, skl_view *view) {
    skl_view_gather(world, view);
    view->has_solid_bodies = !view->is_hosted && skl_figures_any(world, SKL_SOLID);
    view->has_blended_bodies = !view->is_hosted && (skl_figures_any(world, SKL_CLEAR) ||
                                                    skl_figures_any(world, SKL_SHEER));
    const skl_batches *sprites = &view->groups[SKL_GROUP_SPRITES];
    skl_view_params *params = &view->params;
    WGPUTextureView color = view->resources[SKL_HOST_COLOR].texture;
    view->resources[SKL_BACKDROP].texture = color ? color : view->resources[SKL_NOISE].texture;
    params->serial++;
    params->fluid_pixels = skl_view_fluid_pixels(world, view);
    bool merges = sprites->slots > 0 && skl_view_is_tiled(view) && view->desc.sample_count == 1 &&
                  view->groups[SKL_GROUP_SOLID_MESHES].slots == 0 && !view->has_blended_bodies;
    params->flags = (color ? SKL_VIEW_HAS_COLOR : 0) | (merges ? SKL_VIEW_MERGES_FLUIDS : 0) |
                    (sprites->has_alpha ? SKL_VIEW_SORTS : 0) |
                    (sprites->has_soft && may_reduce(view) ? SKL_VIEW_REDUCES : 0) |
                    (view->resources[SKL_HOST_DEPTH].texture ? SKL_VIEW_HAS_DEPTH : 0) |
                    (view->desc.sample_count > 1 ? SKL_VIEW_MULTISAMPLED : 0);
    const skl_drawing *drawing = world->drawing.state;
    params->tile_list_capacity = skl_view_tile_list_capacity(view, drawing->pool_needs.slots);
    params->chunks = skl_sort_chunks(world->gpu, (uint32_t)sprites->slots);
    view->resources[SKL_PARAMS] = skl_gpu_upload(world->gpu, params, sizeof *params);
    if (!is_lit(world, view)) {
        skl_light_grid none = {0};
        view->resources[SKL_LIGHT_GRID] = skl_gpu_upload(world->gpu, &none, sizeof none);
        view->lighting.count = 0;
    }
}

static bool is_empty(const skl_view *view) {
    return !skl_view_has_particles(view) && !has_fluids(view) && !view->has_blended_bodies;
}

/* Leaves the visible sprites in SKL_ORDER, from front to back. */
static void order_sprites(skl_gpu *gpu, const skl_drawing *drawing, skl_view *view) {
    const skl_batches *sprites = &view->groups[SKL_GROUP_SPRITES];
    view->resources[SKL_BATCHES] = sprites->table;
    if (sprites->links > 0) {
        skl_gpu_clear(gpu, view->resources[SKL_LINKS].buffer, 0, sprites->links * sizeof(uint32_t));
        skl_view_dispatch_over(gpu, view, SKL_PASS_LINK, sprites->slots);
    }
    skl_view_dispatch_over(gpu, view, SKL_PASS_PROJECT, sprites->slots);
    if (sprites->scatters && view->lighting.count > 0) {
        skl_view_dispatch_over(gpu, view, SKL_PASS_LIGHT_SPRITES, sprites->slots);
    }

    /* Light adds in any order, so without alpha one digit is enough: it parts haze from the rest.
     */
    enum { DEPTH_DIGITS = (KEY_BITS - SKL_DEPTH_KEY_BIT) / SKL_SORT_DIGIT_BITS };
    _Static_assert(DEPTH_DIGITS % 2 == 1, "an odd number of digits ends in the spare list");
    uint32_t digits = sprites->has_alpha ? DEPTH_DIGITS : 1;
    skl_sort_desc sort = {
        .list = view->resources[SKL_UNSORTED].buffer,
        .spare = view->resources[SKL_ORDER].buffer,
        .expected = (uint32_t)sprites->slots,
        .first_bit = KEY_BITS - digits * SKL_SORT_DIGIT_BITS,
        .digits = digits,
    };
    skl_sort(gpu, &drawing->sorter, &sort);
    skl_view_dispatch(gpu, view, SKL_PASS_SPLIT, 1, 1);
}

static void shade_haze(skl_gpu *gpu, const skl_view *view) {
    skl_view_dispatch(gpu, view,
                      skl_view_is_tiled(view) ? SKL_PASS_HAZE_TILES : SKL_PASS_HAZE_DEPTHS,
                      skl_divide_up(view->params.nodes_across, SKL_HAZE_PATCH_NODES),
                      skl_divide_up(view->params.nodes_down, SKL_HAZE_PATCH_NODES));
    if (skl_view_is_tiled(view)) {
        return;
    }
    WGPURenderPassColorAttachment colors[] = {
        attach(view->resources[SKL_NEAR_HAZE].texture, WGPULoadOp_Clear),
        attach(view->resources[SKL_FAR_HAZE].texture, WGPULoadOp_Clear),
    };
    WGPURenderPassDescriptor desc = {.colorAttachmentCount = 2, .colorAttachments = colors};
    target into = {gpu, skl_gpu_begin_render(gpu, "haze", &desc), SKL_OWN_PASS};
    draw_split(into, view, SKL_PASS_HAZE_RASTER, offsetof(skl_split, haze_draw));
    skl_gpu_end_render(gpu, into.encoder);
}

/* Entries are listed in the sprites' order, which a stable sort by tile keeps within each tile. */
static void shade_tiles(skl_gpu *gpu, const skl_drawing *drawing, skl_view *view) {
    const skl_view_params *params = &view->params;
    uint32_t tiles = params->tiles_across * params->tiles_down;
    uint32_t slots = (uint32_t)view->groups[SKL_GROUP_SPRITES].slots;
    skl_sort_desc sort = {
        .list = view->resources[SKL_UNSORTED].buffer,
        .spare = view->resources[SKL_SPARE_ENTRIES].buffer,
        .expected = EXPECTED_ENTRIES_PER_SLOT * slots + EXPECTED_ENTRIES_PER_TILE * tiles,
        .digits = 1,
    };
    while ((tiles - 1) >> (sort.digits * SKL_SORT_DIGIT_BITS)) {
        sort.digits++;
    }
    skl_view_dispatch(gpu, view, SKL_PASS_TILE_COUNT, params->chunks, 1);
    skl_view_dispatch(gpu, view, SKL_PASS_TILE_PLAN, 1, 1);
    skl_view_dispatch_over(gpu, view, SKL_PASS_TILE_LIST, sort.expected);
    view->resources[SKL_SORTED_ENTRIES].buffer = skl_sort(gpu, &drawing->sorter, &sort);
    skl_view_dispatch_over(gpu, view, SKL_PASS_TILE_STARTS, tiles + 1);
    bool has_detail = view->groups[SKL_GROUP_SPRITES].has_detail;
    skl_pass plain = has_detail ? SKL_PASS_TILES : SKL_PASS_SOFT_TILES;
    bool shares = has_fluids(view) && slots <= MOST_SLOTS_IN_SHARED_TILES;
    skl_view_dispatch(gpu, view, has_fluids(view) ? SKL_PASS_VEILED_TILES : plain,
                      params->tiles_across * (shares ? SKL_STRIP_PIXELS : 1), params->tiles_down);
}

/* Adds what the count has gained to `total`, as its reports arrive. */
static void follow_count(skl_gpu *gpu, skl_view_tally *tally, skl_binding count, uint64_t *total) {
    const uint32_t *arrived = skl_readback_data(tally->readback);
    if (arrived) {
        *total += *arrived - tally->known;
        tally->known = *arrived;
        skl_readback_reset(tally->readback);
    }
    if (skl_frame_stamp(gpu) >= tally->next_stamp && skl_readback_is_free(tally->readback)) {
        skl_gpu_copy(gpu, count, skl_readback_target(tally->readback), 0, sizeof *arrived);
        tally->next_stamp = skl_frame_stamp(gpu) + FRAMES_PER_REPORT;
    }
}

static bool takes_light(const skl_view *view) {
    return view->is_hosted || view->groups[SKL_GROUP_SPRITES].scatters ||
           view->groups[SKL_GROUP_SOLID_MESHES].scatters || has_fluids(view) ||
           view->has_solid_bodies || view->has_blended_bodies;
}

/* Once a frame, after it is uploaded. */
static void light_frame(skirl_world *world, skl_view *view) {
    if (is_lit(world, view)) {
        return;
    }
    view->lighting.stamp = skl_frame_stamp(world->gpu);
    if (takes_light(view)) {
        skl_view_cluster_lights(world, view);
    }
    if (view->lighting.count > 0) {
        skl_binding count = {view->resources[SKL_DROPPED].buffer,
                             SKL_DROPPED_EVER * sizeof(uint32_t)};
        follow_count(world->gpu, &view->dropped_lights, count, &world->dropped_lights);
    }
}

void skl_view_record_light(skirl_world *world, skl_view *view) {
    view->lighting.stamp = 0;
    upload_frame(world, view);
    light_frame(world, view);
}

static void prepare(skirl_world *world, skl_view *view) {
    skl_gpu *gpu = world->gpu;
    skl_figures_flush(world);
    upload_frame(world, view);
    light_frame(world, view);
    view->prepared_stamp = skl_frame_stamp(gpu);
    view->has_lent_tiles = false;
    if (has_flag(view, SKL_VIEW_HAS_DEPTH) && !is_empty(view)) {
        bool multisampled = has_flag(view, SKL_VIEW_MULTISAMPLED);
        skl_view_dispatch(gpu, view, multisampled ? SKL_PASS_DEPTH_MULTISAMPLED : SKL_PASS_DEPTH,
                          view->params.tiles_across, view->params.tiles_down);
    }
    skl_view_record_fluids(world, view);
    if (view->groups[SKL_GROUP_SPRITES].slots == 0) {
        return;
    }
    order_sprites(gpu, world->drawing.state, view);
    if (has_flag(view, SKL_VIEW_REDUCES)) {
        shade_haze(gpu, view);
    }
    if (skl_view_is_tiled(view)) {
        shade_tiles(gpu, world->drawing.state, view);
        skl_binding count = {view->resources[SKL_SPLIT].buffer, offsetof(skl_split, overflows)};
        follow_count(gpu, &view->overflows, count, &world->tile_overflows);
    }
}

void skl_view_record_prepare(skirl_world *world, skl_view *view) {
    prepare(world, view);
    WGPUTextureView mask = view->resources[SKL_HOST_MASK].texture;
    if (mask) {
        WGPURenderPassColorAttachment attachment = attach(mask, WGPULoadOp_Clear);
        WGPURenderPassDescriptor desc = {.colorAttachmentCount = 1,
                                         .colorAttachments = &attachment};
        WGPURenderPassEncoder pass = skl_gpu_begin_render(world->gpu, "reactive mask", &desc);
        skl_view_record_draw(world, view, pass, SKL_MASK_PASS);
        skl_gpu_end_render(world->gpu, pass);
    }
}

/* Only glowing meshes are drawn over the tiles, and only fluids into them. */
skl_texture skl_view_lend_tiles(skirl_world *world, skirl_view view) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view *found = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    found->has_lent_tiles = found->groups[SKL_GROUP_SPRITES].slots > 0 &&
                            skl_view_is_tiled(found) && !has_fluids(found) &&
                            found->groups[SKL_GROUP_GLOWING_MESHES].slots == 0;
    return found->has_lent_tiles ? found->textures[SKL_LAYER - SKL_OWN_BUFFERS] : (skl_texture){0};
}

static void draw_cells(target into, const skl_view *view, skl_pass pass) {
    skl_binding bindings[SKL_MAX_SLOTS];
    skl_view_bind(view, pass, bindings);
    skl_gpu_draw(into.gpu, into.encoder, view->programs[into.owner][pass], bindings,
                 QUAD_VERTICES * skl_view_cells(view->params.width, view->params.height), 1);
}

static void draw_sprites(target into, const skl_view *view) {
    draw_split(into, view, has_fluids(view) ? SKL_PASS_VEILED_RASTER : SKL_PASS_RASTER,
               offsetof(skl_split, raster_draw));
    if (view->has_lent_tiles) {
        return;
    }
    if (skl_view_is_tiled(view) && has_fluids(view)) {
        draw_cells(into, view, SKL_PASS_COMPOSITE_CELLS);
    } else if (skl_view_is_tiled(view)) {
        draw_split(into, view, SKL_PASS_COMPOSITE_TILES, offsetof(skl_split, composite_draw));
    } else if (has_flag(view, SKL_VIEW_REDUCES)) {
        draw_split(into, view, SKL_PASS_COMPOSITE_HAZE, offsetof(skl_split, composite_draw));
    }
}

static void warn_of_unlit_solids(const skirl_world *world, skl_view *view) {
    bool has_solids = view->has_solid_bodies || view->groups[SKL_GROUP_SOLID_MESHES].scatters;
    if (has_solids && skl_world_light_count(world) > 0 && !is_lit(world, view) &&
        !view->lighting.has_warned) {
        view->lighting.has_warned = true;
        skl_world_log(world, SKIRL_LOG_NOTE,
                      "solid bodies and meshes took no lights: they need skirl_view_light before "
                      "skirl_view_draw_opaque");
    }
}

void skl_view_record_opaque(skirl_world *world, skl_view *view, WGPURenderPassEncoder pass) {
    if (view->prepared_stamp != skl_frame_stamp(world->gpu)) {
        upload_frame(world, view);
    }
    view->opaque_stamp = skl_frame_stamp(world->gpu);
    warn_of_unlit_solids(world, view);
    if (view->has_solid_bodies && view->desc.depth_format) {
        skl_view_draw_bodies(world, view, pass, SKL_HOSTS_PASS, SKL_SOLID);
    }
    draw_meshes((target){world->gpu, pass, SKL_HOSTS_PASS}, view, SKL_PASS_OPAQUE_MESHES,
                SKL_GROUP_SOLID_MESHES);
}

static bool has_drawn_solid_bodies(const skirl_world *world, const skl_view *view) {
    return view->opaque_stamp == skl_frame_stamp(world->gpu) && view->desc.depth_format;
}

static void warn_of_undrawn_bodies(const skirl_world *world, skl_view *view) {
    if (view->has_solid_bodies && !has_drawn_solid_bodies(world, view) && !view->has_warned) {
        view->has_warned = true;
        skl_world_log(world, SKIRL_LOG_NOTE,
                      "solid bodies were not drawn: they need skirl_view_draw_opaque in a view "
                      "with a depth_format, or skirl_view_render");
    }
}

void skl_view_record_draw(skirl_world *world, skl_view *view, WGPURenderPassEncoder pass,
                          skl_pass_owner owner) {
    skl_gpu *gpu = world->gpu;
    target into = {gpu, pass, owner};
    skl_pass meshes = has_fluids(view) ? SKL_PASS_VEILED_MESHES : SKL_PASS_MESHES;
    bool is_mask = owner == SKL_MASK_PASS;
    if (has_fluids(view)) {
        bool multisampled = has_flag(view, SKL_VIEW_MULTISAMPLED) && !is_mask;
        draw_cells(into, view,
                   multisampled ? SKL_PASS_COMPOSITE_FLUID_SAMPLES : SKL_PASS_COMPOSITE_FLUIDS);
    }
    if (view->opaque_stamp != skl_frame_stamp(gpu) || is_mask) {
        draw_meshes(into, view, meshes, SKL_GROUP_SOLID_MESHES);
    }
    if (owner == SKL_HOSTS_PASS) {
        warn_of_undrawn_bodies(world, view);
    }
    if (view->has_blended_bodies && !is_mask) {
        skl_view_draw_bodies(world, view, pass, owner, SKL_CLEAR);
        skl_view_draw_bodies(world, view, pass, owner, SKL_SHEER);
    }
    if (view->groups[SKL_GROUP_SPRITES].slots > 0) {
        draw_sprites(into, view);
    }
    draw_meshes(into, view, meshes, SKL_GROUP_GLOWING_MESHES);
}

void skl_view_record_render(skirl_world *world, skl_view *view, WGPUTextureView color) {
    WGPURenderPassColorAttachment attachment = attach(color, WGPULoadOp_Load);
    skl_binding host_depth = view->resources[SKL_HOST_DEPTH];
    skl_figures_flush(world);
    if (!has_drawn_solid_bodies(world, view) && skl_figures_any(world, SKL_SOLID)) {
        upload_frame(world, view);
        light_frame(world, view);
        skl_view_render_bodies(world, view, attachment);
        view->resources[SKL_HOST_DEPTH] = view->resources[SKL_BODY_DEPTH];
    }
    skl_view_record_prepare(world, view);
    view->resources[SKL_HOST_DEPTH] = host_depth;
    if (is_empty(view)) {
        return;
    }
    WGPURenderPassDescriptor desc = {.colorAttachmentCount = 1, .colorAttachments = &attachment};
    WGPURenderPassEncoder pass = skl_gpu_begin_render(world->gpu, "blend", &desc);
    skl_view_record_draw(world, view, pass, SKL_OWN_PASS);
    skl_gpu_end_render(world->gpu, pass);
}
