/* Turns the world's pools into the batches that a view's passes share out among their threads. */
#include "draw/view.h"

#include "draw/lists/batch.h"
#include "draw/veil.h"
#include "skirl/effects.h"

/* The twin of batch.wgsl's Batches. */
typedef struct batch_table {
    uint32_t count;
    uint32_t slots;
    skl_batch list[];
} batch_table;

/* Collects one group's batches. With no table it only counts them. */
typedef struct collector {
    skl_group group;
    float rate; /* The share of emission that the tier leaves. */
    skl_batches batches;
    batch_table *table;
} collector;

static skl_group group_of(const skirl_renderer *renderer) {
    if (renderer->mode != SKIRL_RENDER_MESH) {
        return SKL_GROUP_SPRITES;
    }
    return renderer->blend == SKIRL_BLEND_ALPHA ? SKL_GROUP_SOLID_MESHES : SKL_GROUP_GLOWING_MESHES;
}

/* `first_link` is where the pool's table of links starts. The first batch to need it makes it. */
static void add_batch(collector *into, skl_batch batch, uint64_t first_link) {
    skl_batches *batches = &into->batches;
    batch.first_slot = (uint32_t)batches->slots;
    batch.first_link = (uint32_t)first_link;
    bool follows_trail = batch.form == SKL_FORM_RIBBON || (batch.flags & SKL_BATCH_STRETCHES);
    if (follows_trail && batches->links == first_link) {
        batch.flags |= SKL_BATCH_LINKS;
        batches->links += (uint64_t)SKL_LINKS_PER_SLOT * batch.slots;
    }
    if (into->table) {
        into->table->list[batches->count] = batch;
    }
    batches->count++;
    batches->slots += batch.slots;
    batches->has_alpha |= !(batch.flags & SKL_BATCH_ADDITIVE);
    batches->has_detail |= batch.form == SKL_FORM_RIBBON || batch.look != SKL_LOOK_SOFT;
    batches->has_soft |= batch.form == SKL_FORM_BILLBOARD && batch.look == SKL_LOOK_SOFT;
}

static void add_form(collector *into, const skl_drawable *pool, uint32_t index, uint32_t form,
                     uint64_t first_link) {
    const skirl_renderer *renderer = &pool->desc->renderer;
    skl_batch batch = skl_batch_of(pool, index, form, into->rate);
    if (skl_scatters_light(renderer)) {
        batch.flags |= SKL_BATCH_SCATTERS | (renderer->albedo.a > 0 ? SKL_BATCH_HAS_ALBEDO : 0);
        batch.albedo[0] = renderer->albedo.r;
        batch.albedo[1] = renderer->albedo.g;
        batch.albedo[2] = renderer->albedo.b;
        batch.glint = renderer->glint;
        into->batches.scatters = true;
    }
    add_batch(into, batch, first_link);
}

/* The ribbon comes first, so that at equal depths its particles lie over it. */
static void add_pool(collector *into, const skl_drawable *pool, uint32_t index) {
    const skirl_renderer *renderer = &pool->desc->renderer;
    uint64_t first_link = into->batches.links;
    uint32_t shown = pool->most > 0 ? pool->shown : 0;
    if ((shown & SKIRL_SHOW_RIBBON) && pool->desc->ribbon.enabled &&
        into->group == SKL_GROUP_SPRITES) {
        add_form(into, pool, index, SKL_FORM_RIBBON, first_link);
    }
    if ((shown & SKIRL_SHOW_PARTICLES) && renderer->mode != SKIRL_RENDER_NONE &&
        into->group == group_of(renderer)) {
        add_form(into, pool, index, (uint32_t)renderer->mode, first_link);
    }
}

static void count_full_pool(const skl_drawable *pool, void *user) {
    skl_drawable all_shown = *pool;
    all_shown.shown = SKIRL_SHOW_ALL;
    add_pool(user, &all_shown, 0);
}

skl_view_needs skl_pool_needs(const skl_effects *effects) {
    collector sprites = {.group = SKL_GROUP_SPRITES, .rate = 1};
    skl_effects_visit_pools(effects, count_full_pool, &sprites);
    return (skl_view_needs){sprites.batches.slots, sprites.batches.links};
}

static skl_batches collect(const skl_drawables *pools, collector into) {
    for (uint32_t i = 0; i < pools->count; i++) {
        add_pool(&into, &pools->list[i], i);
    }
    return into.batches;
}

static skl_batches upload_group(skl_gpu *gpu, const skl_drawables *pools, collector into) {
    skl_batches batches = collect(pools, into);
    size_t bytes = sizeof(batch_table) + batches.count * sizeof(skl_batch);
    batch_table *table = batches.count > 0 ? skl_gpu_reserve(gpu, bytes, &batches.table) : NULL;
    if (table) {
        table->count = batches.count;
        table->slots = (uint32_t)batches.slots;
        into.table = table;
        collect(pools, into);
    }
    return batches;
}

void skl_view_gather(skirl_world *world, skl_view *view) {
    skl_drawables pools = {0};
    skl_effects_drawables(world->effects, world->gpu, view->eye, world->fraction, &pools);
    skl_view_hold_particles(view, pools.particles);
    view->resources[SKL_POOLS] = pools.pools;
    view->resources[SKL_EMITTERS] = pools.emitters;
    skl_view_gather_glows(world, view, &pools);
    for (skl_group group = 0; group < SKL_GROUPS; group++) {
        collector into = {.group = group, .rate = world->budgets[world->tier].rate};
        view->groups[group] = upload_group(world->gpu, &pools, into);
    }
}

skl_view_contents skl_view_contents_of(skirl_world *world, skirl_view view) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view *found = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    skl_view_gather(world, found);
    const skl_batches *groups = found->groups;
    return (skl_view_contents){groups[SKL_GROUP_SOLID_MESHES].slots > 0,
                               groups[SKL_GROUP_SPRITES].slots > 0 ||
                                   groups[SKL_GROUP_GLOWING_MESHES].slots > 0};
}
