/* The inside of a stage, and its passes in the order of a frame. A pass that fails sets `failure`,
 * and later ones do nothing. */
#ifndef SKL_STAGE_STAGE_H
#define SKL_STAGE_STAGE_H

#include "draw/figures.h"
#include "draw/veil.h"
#include "skirl/stage.h"
#include "skirl/webgpu.h"
#include "stage/eye.h"
#include "stage/set.h"

#define SKL_LIGHT_FORMAT WGPUTextureFormat_RGBA16Float
#define SKL_DEPTH_FORMAT WGPUTextureFormat_Depth32Float
#define SKL_ALBEDO_FORMAT WGPUTextureFormat_RGBA8Unorm
#define SKL_OCCLUSION_FORMAT WGPUTextureFormat_RG32Float
#define SKL_AIR_FORMAT WGPUTextureFormat_RGBA32Uint
#define SKL_COVERAGE_FORMAT WGPUTextureFormat_R8Unorm
#define SKL_BACKDROP_FORMAT WGPUTextureFormat_RGBA32Float
#define SKL_STAIN_FORMAT WGPUTextureFormat_RGBA8Unorm
#define SKL_COVERAGE_SAMPLES 4U
#define SKL_SHADOW_COLUMNS 2U /* The atlas is a square of squares. */
#define SKL_MAX_LEVELS 8

/* What a quality pays for. 0 turns a feature off. */
typedef struct skl_budget {
    uint32_t samples;  /* Of each pixel. */
    bool has_coverage; /* With one sample, edges are smoothed from a multisampled outline. */
    uint32_t mirror_samples;
    uint32_t mirror_shrink; /* The reflection is this many times smaller than the picture. */
    uint32_t mirror_taps;
    uint32_t occlusion_taps;
    uint32_t shadow_texels; /* A side, for each light. */
    bool shares_atlas;      /* A light that alone casts shadows gets the room of all. */
    float penumbra_texels;
    bool has_bloom;
    bool has_plain_liquids;
    uint32_t body_vertices; /* Of one draw, unless its coarsest detail has more. */
} skl_budget;

/* A picture, and halvings of it. */
typedef struct skl_pyramid {
    skl_texture whole;
    skl_texture levels[SKL_MAX_LEVELS]; /* Views only. */
    uint32_t count;
} skl_pyramid;

/* All that goes into the picture from one eye. */
typedef struct skl_shot {
    skl_texture albedo, normal, glow, depth; /* The G-buffer. */
    skl_texture occlusion, air;
    skl_texture coverage, coverage_depth;
    skl_texture backs, backdrop; /* Made for the first clear body. */
    skl_texture drops[2];        /* Likewise for clear grains, once joined and twice. */
    WGPUBuffer tile_lights;
    skl_texture lit;     /* One sample. */
    skl_texture earlier; /* The mean of samples goes back and forth between this and the picture. */
    skl_pyramid picture;
    skirl_view particles;
    uint32_t samples;
    bool has_coverage;
    bool is_mirror;
    float card; /* The grey that stands in for a transparent backdrop. */

    skl_eye eye;
    skl_binding view; /* Of the current sample. */
    skl_veil veil;    /* While glass is drawn among fluids. */
} skl_shot;

/* A prop that an eye sees. Those with one `batch` are drawn together. */
typedef struct skl_sighting {
    uint64_t batch;
    uint32_t prop;
    uint32_t detail;
    float distance;
} skl_sighting;

struct skirl_stage {
    skirl_world *world;
    skl_gpu *gpu;
    WGPUDevice device;
    skl_budget budget;
    skirl_stage_backdrop backdrop;
    skl_set set;
    skirl_camera own_camera; /* Its size is 0 while the scene's is used. */
    skl_sighting *sightings; /* Room for every prop. */
    uint32_t sighting_capacity;

    skl_shapes shapes;

    /* A new size replaces all from here on. */
    skl_texture shadow_atlas;
    skl_texture stains; /* Like the atlas. Made for the first body that is not solid. */
    skl_shot main, mirror;
    skl_pyramid over_white; /* With a transparent backdrop: the picture again, to find its alpha. */
    skl_pyramid bright, bloom;
    WGPUBuffer pixels; /* Room for four half floats each. */

    /* Of the frame being recorded. */
    skirl_result failure;
    bool has_mirror;
    bool has_bodies[SKL_CLARITIES];
    bool has_drops; /* Clear grains. */
    bool has_stains;
    uint32_t body_patterns; /* A bit for each. */
    float floor_height;
    skl_stage_lights lights;
    const skl_lamp *shadow_lamps[SKL_STAGE_MAX_SHADOWS];
    skl_binding lights_binding, sky_binding, dressings_binding;
};

/* stage.c: fails unless the stage's device works, and is outside a host's frame. */
skirl_result skl_stage_check_device(skirl_stage *stage);

/* targets.c */
skirl_result skl_stage_create_targets(skirl_stage *stage, uint32_t width, uint32_t height);

/* A failure leaves the old ones. */
skirl_result skl_stage_resize_targets(skirl_stage *stage, uint32_t width, uint32_t height);

/* Makes what the world's bodies now need, and notes which there are. Flush them first. */
skirl_result skl_stage_fit_bodies(skirl_stage *stage);
void skl_stage_release_targets(skirl_stage *stage);

/* frame.c: records everything, and leaves the picture in `pixels`. */
void skl_stage_record_frame(skirl_stage *stage, bool is_linear);

/* lights.c */
void skl_stage_gather_lights(skirl_stage *stage);
void skl_stage_light_particles(const skirl_stage *stage, skirl_frame_desc *frame);

/* shadows.c */
void skl_stage_cast_shadows(skirl_stage *stage);

/* shot.c */
void skl_stage_shoot(skirl_stage *stage, skl_shot *shot);

/* props.c */
typedef enum skl_layer {
    SKL_LAYER_SHADOW,
    SKL_LAYER_OPAQUE,
    SKL_LAYER_COVERAGE,
    SKL_LAYER_GLASS,
    /* Only bodies are in these. */
    SKL_LAYER_STAINS,
    SKL_LAYER_DROPS,
    SKL_LAYER_BACKS,  /* The far sides of the clear ones. */
    SKL_LAYER_BEHIND, /* Clear ones behind the nearest... */
    SKL_LAYER_JELLY,  /* ...and the nearest. */
    SKL_LAYERS
} skl_layer;

typedef struct skl_props_pass {
    WGPURenderPassEncoder encoder;
    skl_layer layer;
    const skl_eye *eye;
    skl_binding view;
    const skl_shot *shot; /* NULL for shadows. */
} skl_props_pass;

/* The bodies and then the props. */
void skl_stage_draw_layer(skirl_stage *stage, const skl_props_pass *pass);

/* bodies.c */
void skl_stage_dress_bodies(skirl_stage *stage);
void skl_stage_draw_bodies(skirl_stage *stage, const skl_props_pass *pass);

/* film.c */
void skl_stage_fill_pyramid(skirl_stage *stage, const skl_pyramid *pyramid);
void skl_stage_develop(skirl_stage *stage, bool is_linear);

#endif
