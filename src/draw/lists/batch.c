#include "draw/lists/batch.h"

#include <float.h>

_Static_assert(SKL_FORM_BILLBOARD == SKIRL_RENDER_BILLBOARD &&
                   SKL_FORM_STREAK == SKIRL_RENDER_STREAK &&
                   SKL_FORM_HORIZONTAL == SKIRL_RENDER_HORIZONTAL &&
                   SKL_FORM_MESH == SKIRL_RENDER_MESH,
               "forms are render modes");
_Static_assert(SKL_LOOK_SOFT == SKIRL_LOOK_SOFT && SKL_LOOK_DISC == SKIRL_LOOK_DISC &&
                   SKL_LOOK_SPARK == SKIRL_LOOK_SPARK && SKL_LOOK_RING == SKIRL_LOOK_RING &&
                   SKL_LOOK_PUFF == SKIRL_LOOK_PUFF && SKL_LOOK_FLAME == SKIRL_LOOK_FLAME,
               "the shaders' looks are the public ones");

static uint32_t mesh_of(skirl_primitive primitive) {
    if (primitive == SKIRL_PRIMITIVE_BOX) {
        return SKL_MESH_BOX;
    }
    return primitive == SKIRL_PRIMITIVE_OCTAHEDRON ? SKL_MESH_OCTAHEDRON : SKL_MESH_ICOSAHEDRON;
}

/* A trail that the tier thins is drawn in more pieces, in the slots that the thinning has freed. */
static uint32_t pieces_of(const skl_drawable *pool, uint32_t particles, float rate) {
    if (!pool->desc->lod || pool->desc->budget != SKIRL_BUDGET_RATE) {
        return 1;
    }
    uint32_t wanted = (uint32_t)(1 / skl_clamp(rate, 1.0F / SKL_MOST_PIECES, 1));
    return skl_min_u32(wanted, pool->capacity / particles);
}

skl_batch skl_batch_of(const skl_drawable *pool, uint32_t index, uint32_t form, float rate) {
    const skirl_renderer *renderer = &pool->desc->renderer;
    const skirl_ribbon *ribbon = &pool->desc->ribbon;
    bool stretches = renderer->stretch_along_path && form < SKL_FORM_MESH;
    uint32_t particles = skl_min_u32(pool->most, pool->capacity);
    bool is_trail = particles > 0 && (stretches || form == SKL_FORM_RIBBON);
    uint32_t pieces = is_trail ? pieces_of(pool, particles, rate) : 1;
    return (skl_batch){
        .slots = particles * pieces,
        .pool = index,
        .form = form,
        .look = form == SKL_FORM_MESH ? mesh_of(renderer->mesh) : (uint32_t)renderer->look,
        .flags = (renderer->blend == SKIRL_BLEND_ADDITIVE ? SKL_BATCH_ADDITIVE : 0) |
                 (stretches ? SKL_BATCH_STRETCHES : 0),
        .intensity = renderer->intensity,
        .softness = renderer->softness,
        .length_scale = renderer->length_scale,
        .speed_scale = renderer->speed_scale,
        .ribbon_width = ribbon->width,
        .ribbon_opacity = ribbon->opacity,
        .ribbon_lifetime = ribbon->lifetime > 0 ? ribbon->lifetime : pool->desc->lifetime.min,
        /* Neighbours that faded at different times would leave a row of dashes. */
        .longest_life = stretches ? pool->desc->lifetime.min : FLT_MAX,
        .pieces = pieces,
    };
}
