/* The lights of a view, and the host's that all views share. docs/lights.md has the method. */
#ifndef SKL_DRAW_LIGHTING_H
#define SKL_DRAW_LIGHTING_H

#include "base/handles.h"
#include "draw/light_store.h"
#include "skirl/particles.h"

/* Where the passes that take light bind it. */
enum { SKL_LIGHT_GRID_SLOT = 20, SKL_LIGHT_QUADS_SLOT };

typedef struct skl_light_group {
    uint32_t first, capacity, count;
} skl_light_group;

typedef struct skl_host_lights {
    skl_handles groups;
    skl_light_store store; /* In candela. A group's spare room is dark. */
    skl_point origin;      /* The world's, when the store's positions were last set. */
    uint32_t count;
    uint32_t edits; /* It changes whenever a light does. */
} skl_host_lights;

/* What the world's pools ask of lighting. */
typedef struct skl_light_needs {
    uint32_t hosts;     /* The room in the host's groups. */
    uint32_t particles; /* That may be lights by themselves. */
    bool sums_emitters;
    bool has_takers; /* Something that a view may draw takes light. */
} skl_light_needs;

/* The pools that cast light in this frame. */
typedef struct skl_glows {
    skl_binding table;
    uint32_t count;
    uint32_t threads; /* That the busiest could use. */
    uint32_t emitters, particles;
} skl_glows;

typedef struct skl_view_lighting {
    bool is_compiled; /* Its passes take light. */
    float value_per_nit;
    skl_light_request request;
    uint32_t most_lights, most_emitters; /* That its storage is to hold. */
    skl_glows glows;
    uint32_t count; /* In its lists... */
    uint64_t stamp; /* ...which are of this frame. */
    bool has_warned;
} skl_view_lighting;

static inline bool skl_casts_light(const skirl_particles_desc *desc) {
    return desc->light.lumens > 0;
}

/* Sparks and flames are hot, however they are blended. */
static inline bool skl_scatters_light(const skirl_renderer *renderer) {
    skirl_color albedo = renderer->albedo;
    if (albedo.a > 0) {
        return albedo.r + albedo.g + albedo.b > 0;
    }
    bool is_hot = renderer->look == SKIRL_LOOK_SPARK || renderer->look == SKIRL_LOOK_FLAME;
    return renderer->blend == SKIRL_BLEND_ALPHA && (!is_hot || renderer->mode == SKIRL_RENDER_MESH);
}

#endif
