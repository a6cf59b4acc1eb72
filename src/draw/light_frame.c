/* The lights of a view's frame: their storage, and the passes that cluster them. */
#include "draw/view.h"

#include "base/error.h"

#define LEAST_TILE_PIXELS 16.0F
#define MOST_GLOW_GROUPS 256U /* For each pool. Their threads stride on. */
/* Of lights, in one round of listing. lavapipe ends a thread's loops after 65,535 turns in all, and
 * a full cluster takes four for each light. */
#define ROUND_QUADS (14336U / SKL_LIGHTS_PER_QUAD)

typedef struct cluster_cost {
    uint32_t tiles; /* About so many, whatever the size of the view. */
    uint32_t slices;
    uint32_t capacity;
} cluster_cost;

static const cluster_cost costs[SKL_TIERS] = {
    [SKIRL_TIER_LOW] = {144, 16, 64},
    [SKIRL_TIER_MEDIUM] = {336, 24, 128},
    [SKIRL_TIER_HIGH] = {576, 32, 128},
    [SKIRL_TIER_ULTRA] = {900, 40, 256},
};

static skl_light_grid measure_grid(const skl_light_request *request, uint32_t count, uint32_t width,
                                   uint32_t height) {
    const cluster_cost *cost = &costs[request->tier];
    float tile = sqrtf((float)width * (float)height / (float)cost->tiles);
    tile = ceilf(skl_max(tile, LEAST_TILE_PIXELS));
    return (skl_light_grid){
        .across = skl_divide_up(width, (uint32_t)tile),
        .down = skl_divide_up(height, (uint32_t)tile),
        .slices = cost->slices,
        .tile_pixels = tile,
        .count = count,
        .capacity = request->is_unclustered ? 0 : skl_min_u32(count, cost->capacity),
        .slab_quads = skl_divide_up(count, SKL_LIGHTS_PER_QUAD),
    };
}

static uint32_t slab_count(const skl_light_grid *grid, bool has_beams) {
    return grid->across + grid->down + grid->slices * (has_beams ? 2 : 1);
}

void skl_view_list_light_bytes(const skl_view *view, skl_view_needs needs,
                               uint64_t bytes[SKL_OWN_BUFFERS]) {
    const skl_view_lighting *lighting = &view->lighting;
    bytes[SKL_DROPPED] = sizeof(uint32_t[SKL_DROPPED_WORDS]);
    if (lighting->most_lights == 0) {
        return;
    }
    skl_light_grid grid =
        measure_grid(&lighting->request, lighting->most_lights, needs.width, needs.height);
    uint64_t clusters = (uint64_t)grid.across * grid.down * grid.slices;
    bytes[SKL_LIGHTS] =
        grid.count * sizeof(skl_light) + clusters * (grid.capacity / 4 + 1) * sizeof(skl_uvec4);
    bytes[SKL_LIGHT_SLABS] = sizeof(skl_uvec4) * slab_count(&grid, true) * grid.slab_quads;
    bytes[SKL_GLOW_SUMS] = sizeof(uint32_t[SKL_GLOW_SUM_WORDS]) * lighting->most_emitters;
}

static void add_pool_needs(const skl_drawable *pool, void *user) {
    skl_light_needs *needs = user;
    if (skl_casts_light(pool->desc)) {
        needs->particles += pool->desc->light.max_lights;
        needs->sums_emitters |= pool->desc->light.max_lights == 0;
    }
    needs->has_takers |= skl_scatters_light(&pool->desc->renderer);
}

void skl_add_light_needs(const skirl_world *world, skl_view_needs *needs) {
    const skl_drawing *drawing = world->drawing.state;
    needs->lights = (skl_light_needs){.hosts = drawing->lights.store.count,
                                      .has_takers = needs->fluid_kinds || needs->body_forms};
    skl_effects_visit_pools(world->effects, add_pool_needs, &needs->lights);
}

static uint32_t renderers_lights(const skl_view *view) {
    return view->lighting.request.store ? view->lighting.request.store->count : 0;
}

bool skl_view_needs_lights(const skl_view *view, skl_view_needs needs) {
    const skl_light_needs *lights = &needs.lights;
    bool has_lights =
        lights->sums_emitters || lights->hosts + lights->particles + renderers_lights(view) > 0;
    return has_lights && (lights->has_takers || view->is_hosted);
}

void skl_view_count_lights(const skirl_world *world, skl_view *view, skl_view_needs needs) {
    const skl_light_needs *own = &needs.lights;
    skl_view_lighting *lighting = &view->lighting;
    if (!lighting->request.store) {
        lighting->request.tier = world->tier;
    }
    bool has_lights = skl_view_needs_lights(view, needs);
    lighting->most_emitters =
        has_lights && own->sums_emitters ? skl_effects_moment(world->effects, 0).emitter_slots : 0;
    lighting->most_lights =
        has_lights ? own->hosts + renderers_lights(view) + lighting->most_emitters + own->particles
                   : 0;
}

static bool glows_now(const skl_drawable *pool) {
    return skl_casts_light(pool->desc) && pool->shown != 0;
}

static skl_glow glow_of(const skirl_cast_light *light, uint32_t pool, uint32_t first_light) {
    skirl_vec3 color = {light->color.r, light->color.g, light->color.b};
    return (skl_glow){.candela = skl_scale(color, light->lumens / (4 * (float)SKL_PI)),
                      .range = light->range,
                      .radius = light->radius,
                      .flicker = light->flicker,
                      .decay = light->decay,
                      .pool = pool,
                      .first_light = first_light,
                      .lights = light->max_lights};
}

void skl_view_gather_glows(skirl_world *world, skl_view *view, const skl_drawables *pools) {
    const skl_drawing *drawing = world->drawing.state;
    skl_glows *glows = &view->lighting.glows;
    *glows = (skl_glows){.table = view->resources[SKL_EMITTERS]};
    uint32_t count = 0;
    for (uint32_t i = 0; view->lighting.most_lights > 0 && i < pools->count; i++) {
        count += glows_now(&pools->list[i]);
        if (glows_now(&pools->list[i]) && pools->list[i].desc->light.max_lights == 0) {
            glows->emitters = view->lighting.most_emitters;
        }
    }
    uint32_t first = drawing->lights.store.count + renderers_lights(view) + glows->emitters;
    skl_glow *table =
        count > 0 ? skl_gpu_reserve(world->gpu, count * sizeof *table, &glows->table) : NULL;
    for (uint32_t i = 0; table && i < pools->count; i++) {
        const skl_drawable *pool = &pools->list[i];
        if (glows_now(pool)) {
            uint32_t own = pool->desc->light.max_lights;
            table[glows->count++] = glow_of(&pool->desc->light, i, first + glows->particles);
            glows->particles += own;
            glows->threads = skl_max_u32(glows->threads, own > 0 ? own : pool->most);
        }
    }
}

static skl_light_placing placing_of(uint32_t count, skirl_vec3 offset, float scale, double time) {
    double beats = fmod(time * SKL_LIGHT_FLICKER_HERTZ, UINT32_MAX);
    uint32_t beat = (uint32_t)beats;
    return (skl_light_placing){offset, scale, count, beat, (float)(beats - beat)};
}

static skl_light_grid grid_of(const skirl_world *world, const skl_view *view) {
    const skl_drawing *drawing = world->drawing.state;
    const skl_host_lights *hosts = &drawing->lights;
    const skl_view_lighting *lighting = &view->lighting;
    uint32_t count = hosts->store.count + renderers_lights(view) + lighting->glows.emitters +
                     lighting->glows.particles;
    skl_light_grid grid =
        measure_grid(&lighting->request, count, view->params.width, view->params.height);
    skirl_vec3 offset = skl_point_offset(skl_point_sub(hosts->origin, world->origin), view->eye);
    double time = ((double)world->ticks + world->fraction) / world->tick_rate;
    grid.to_screen = view->params.camera.to_screen;
    grid.hosts = placing_of(hosts->store.count, offset, lighting->value_per_nit, time);
    grid.renderers = placing_of(renderers_lights(view), skl_point_offset((skl_point){0}, view->eye),
                                1, lighting->request.time);
    grid.emitters = lighting->glows.emitters;
    grid.end_quad = skl_min_u32(ROUND_QUADS, grid.slab_quads);
    return grid;
}

/* An empty store has no buffer, and any table fills its slot. */
static skl_binding flush_store(skl_gpu *gpu, const skl_view *view, skl_light_store *store) {
    if (!store || store->count == 0) {
        return view->resources[SKL_EMITTERS];
    }
    skl_light_store_flush(gpu, store);
    return (skl_binding){store->buffer};
}

static uint32_t groups_for(uint32_t threads, uint32_t most) {
    return skl_min_u32(skl_divide_up(threads, SKL_LIGHT_THREADS), most);
}

/* The view already has this grid, which is the first round's. */
static void list_clusters(skl_gpu *gpu, skl_view *view, skl_light_grid grid) {
    uint32_t groups = groups_for(grid.across * grid.down, skl_gpu_max_groups(gpu));
    skl_view_dispatch(gpu, view, SKL_PASS_LIGHT_CLUSTERS, groups, grid.slices);
    while (grid.end_quad < grid.slab_quads) {
        grid.first_quad = grid.end_quad;
        grid.end_quad = skl_min_u32(grid.first_quad + ROUND_QUADS, grid.slab_quads);
        view->resources[SKL_LIGHT_GRID] = skl_gpu_upload(gpu, &grid, sizeof grid);
        skl_view_dispatch(gpu, view, SKL_PASS_LIGHT_CLUSTERS, groups, grid.slices);
    }
}

void skl_view_cluster_lights(skirl_world *world, skl_view *view) {
    skl_gpu *gpu = world->gpu;
    skl_drawing *drawing = world->drawing.state;
    skl_view_lighting *lighting = &view->lighting;
    if (lighting->most_lights == 0 || !lighting->is_compiled) {
        return;
    }
    skl_light_grid grid = grid_of(world, view);
    if (grid.count == 0) {
        return;
    }
    uint32_t most = skl_gpu_max_groups(gpu);
    lighting->count = grid.count;
    view->resources[SKL_LIGHT_GRID] = skl_gpu_upload(gpu, &grid, sizeof grid);
    view->resources[SKL_GLOWS] = lighting->glows.table;
    view->resources[SKL_HOSTS_SOURCES] = flush_store(gpu, view, &drawing->lights.store);
    view->resources[SKL_RENDERERS_SOURCES] = flush_store(gpu, view, lighting->request.store);
    skl_view_dispatch(gpu, view, SKL_PASS_LIGHT_GLOWS,
                      groups_for(lighting->glows.threads, skl_min_u32(most, MOST_GLOW_GROUPS)),
                      lighting->glows.count);
    skl_view_dispatch(gpu, view, SKL_PASS_LIGHT_PLACE, groups_for(grid.count, most), 1);
    if (grid.capacity > 0) {
        skl_view_dispatch(gpu, view, SKL_PASS_LIGHT_SLABS, groups_for(4 * grid.slab_quads, most),
                          slab_count(&grid, lighting->request.has_beams));
        list_clusters(gpu, view, grid);
    }
}

skirl_result skl_view_light_hosted(skirl_world *world, skirl_view view,
                                   const skl_light_request *request, skl_light_lists *lists) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view *found = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    found->lighting.request = *request;
    if (!found->lighting.is_compiled && skl_view_needs_lights(found, drawing->pool_needs)) {
        SKL_TRY(skl_view_compile(world->gpu, found, drawing->pool_needs));
    }
    SKL_TRY(skirl_view_light(world, view));
    const skl_binding *own = found->resources;
    *lists = (skl_light_lists){own[SKL_LIGHT_GRID],
                               own[SKL_LIGHTS],
                               own[SKL_LIGHT_SLABS],
                               {own[SKL_DROPPED].buffer, SKL_DROPPED_NOW * sizeof(uint32_t)},
                               found->lighting.count};
    return SKIRL_OK;
}
