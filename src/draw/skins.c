/* Keeps every body's skin in one buffer, and measures each body as it comes. */
#include "draw/figures.h"

#include "bodies/state.h"
#include "world/world.h"

#define WORD_BYTES sizeof(uint32_t)
#define TRIANGLE_WORDS 3U
#define LEAST_WORDS 4096U
#define FIGURES_PER_BODY 2U

_Static_assert(sizeof(skl_skin_vertex) == SKL_SKIN_VERTEX_WORDS * WORD_BYTES &&
                   sizeof(skl_shape_vertex) == SKL_SHAPE_VERTEX_WORDS * WORD_BYTES &&
                   offsetof(skl_skin_vertex, normal) == offsetof(skl_shape_vertex, normal) &&
                   offsetof(skl_skin_vertex, uv) == offsetof(skl_shape_vertex, uv),
               "shaders read both kinds of vertex alike");

static const skl_body_item *item_at(const skl_bodies *bodies, uint32_t index) {
    return &bodies->items[bodies->order[index]];
}

/* Of the bodies from some index on. */
static uint64_t count_words(const skl_bodies *bodies, uint32_t first) {
    uint64_t words = 0;
    for (uint32_t i = first; i < bodies->count; i++) {
        const skl_skin *skin = &item_at(bodies, i)->skin;
        words += (uint64_t)skin->vertex_count * SKL_SKIN_VERTEX_WORDS +
                 (uint64_t)skin->triangle_count * TRIANGLE_WORDS;
    }
    return words;
}

/* The new buffer is empty, which clears out the skins of bodies that have gone. */
static skirl_result replace_buffer(skirl_world *world, skl_figures *figures) {
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(world->gpu), &info);
    uint64_t most = info.max_buffer_bytes / WORD_BYTES;
    uint64_t needed = count_words(world->bodies, 0);
    uint64_t roomy = 2 * needed + LEAST_WORDS;
    uint64_t words = roomy <= most ? roomy : needed > most ? needed : most;
    WGPUBuffer buffer = NULL;
    SKL_TRY(skl_gpu_buffer(world->gpu, "drawing the bodies' meshes", words * WORD_BYTES,
                           WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, &buffer));
    if (figures->skins) {
        wgpuBufferRelease(figures->skins);
    }
    figures->skins = buffer;
    figures->skin_words = 0;
    figures->word_capacity = words;
    return SKIRL_OK;
}

static uint32_t append(skl_gpu *gpu, skl_figures *figures, const void *data, size_t bytes) {
    uint64_t first = figures->skin_words;
    skl_gpu_fill_buffer(gpu, figures->skins, first * WORD_BYTES, data, bytes);
    figures->skin_words += bytes / WORD_BYTES;
    return (uint32_t)first;
}

static skirl_vec3 size_at_rest(const skl_rest *rests, uint32_t count) {
    skirl_vec3 low = rests->position;
    skirl_vec3 high = low;
    for (const skl_rest *rest = rests; rest < rests + count; rest++) {
        skirl_vec3 at = rest->position;
        low = (skirl_vec3){skl_min(low.x, at.x), skl_min(low.y, at.y), skl_min(low.z, at.z)};
        high = (skirl_vec3){skl_max(high.x, at.x), skl_max(high.y, at.y), skl_max(high.z, at.z)};
    }
    return skl_sub(high, low);
}

static void measure_rope(const skl_arrays *host, const skl_body *body, const skl_skin *skin,
                         skl_measure *measure) {
    const skl_rest *rests = host->rests + body->first[SKL_PER_PARTICLE];
    const skl_face *first = host->faces + body->first[SKL_PER_FACE];
    const skl_face *last = first + body->count[SKL_PER_FACE] - 1;
    skirl_vec3 start = rests[first->corners[0]].position;
    float segment = skl_length(skl_sub(rests[first->corners[1]].position, start));
    measure->size = (skirl_vec3){skin->size.x, segment, segment * (float)body->count[SKL_PER_FACE]};
    measure->axis =
        skl_normalize(skl_sub(rests[last->corners[1]].position, start), (skirl_vec3){0, -1, 0});
}

static void take_in(skirl_world *world, skl_figures *figures, const skl_body_item *item) {
    const skl_arrays *host = &world->bodies->stock.host;
    const skl_body *body = skl_body_at(world->bodies, item->slot);
    const skl_skin *skin = &item->skin;
    skl_measure *measure = &figures->measures[item->slot];
    *measure = (skl_measure){.size = skin->size};
    measure->vertex_word =
        append(world->gpu, figures, skin->vertices, skin->vertex_count * sizeof *skin->vertices);
    measure->triangle_word = append(world->gpu, figures, skin->triangles,
                                    skin->triangle_count * sizeof *skin->triangles);
    if (body->kind == SKL_ROPE) {
        measure_rope(host, body, skin, measure);
    } else if (body->kind != SKL_CROWD && !skin->is_primitive) {
        skirl_vec3 size = size_at_rest(host->rests + body->first[SKL_PER_PARTICLE],
                                       body->count[SKL_PER_PARTICLE]);
        measure->size = (skirl_vec3){skl_peak(size), skl_least(size), 0};
    }
    figures->forms |= skl_forms_of(world, item->slot);
}

skirl_result skl_figures_follow(skirl_world *world) {
    skl_figures *figures = skl_world_figures(world);
    const skl_bodies *bodies = world->bodies;
    figures->is_listed = false;
    uint32_t first = bodies->count;
    while (first > 0 && item_at(bodies, first - 1)->serial >= figures->known) {
        first--;
    }
    if (first == bodies->count) {
        return SKIRL_OK;
    }
    if (!figures->shapes.vertices) {
        SKL_TRY(skl_shapes_create(world->gpu, &world->allocator, &world->error, &figures->shapes));
    }
    if (!SKL_RESERVE(&world->allocator, figures->measures, figures->measure_capacity,
                     bodies->item_capacity) ||
        !SKL_RESERVE(&world->allocator, figures->list, figures->capacity,
                     (size_t)FIGURES_PER_BODY * bodies->count)) {
        return SKL_OUT_OF_MEMORY(&world->error, "drawing bodies");
    }
    if (figures->skin_words + count_words(bodies, first) >= figures->word_capacity) {
        SKL_TRY(replace_buffer(world, figures));
        first = 0;
    }
    for (uint32_t i = first; i < bodies->count; i++) {
        take_in(world, figures, item_at(bodies, i));
    }
    figures->known = bodies->ever_made;
    return SKIRL_OK;
}

void skl_figures_release(skirl_world *world) {
    skl_figures *figures = skl_world_figures(world);
    if (figures->shapes.vertices) {
        wgpuBufferRelease(figures->shapes.vertices);
    }
    if (figures->skins) {
        wgpuBufferRelease(figures->skins);
    }
    skl_free(&world->allocator, figures->measures);
    skl_free(&world->allocator, figures->list);
    *figures = (skl_figures){0};
}
