/* The inside of a stage. A pass that fails sets `failure`, and later ones do nothing. */
#ifndef SKL_STAGE_STAGE_H
#define SKL_STAGE_STAGE_H

#include "draw/veil.h"
#include "skirl/stage.h"
#include "skirl/stage_environment.h"
#include "skirl/webgpu.h"
#include "stage/eye.h"
#include "stage/pool.h"
#include "stage/set.h"

#define SKL_LIGHT_FORMAT WGPUTextureFormat_RGBA16Float
#define SKL_DEPTH_FORMAT WGPUTextureFormat_Depth32Float
#define SKL_ALBEDO_FORMAT WGPUTextureFormat_RGBA8Unorm
#define SKL_SHARE_FORMAT WGPUTextureFormat_RGBA8Unorm
#define SKL_SEEN_FORMAT WGPUTextureFormat_R32Uint
#define SKL_COVERAGE_FORMAT WGPUTextureFormat_R8Unorm
#define SKL_STAIN_FORMAT WGPUTextureFormat_RGBA8Unorm
#define SKL_GBUFFER_FORMATS                                                                        \
    { SKL_ALBEDO_FORMAT, SKL_LIGHT_FORMAT, SKL_LIGHT_FORMAT, SKL_LIGHT_FORMAT }
#define SKL_COVERAGE_SAMPLES 4U

/* The row of each feature's table of costs: a tier, or a draft. */
typedef enum skl_grade {
    SKL_GRADE_DRAFT,
    SKL_GRADE_LOW,
    SKL_GRADE_MEDIUM,
    SKL_GRADE_HIGH,
    SKL_GRADE_ULTRA,
    SKL_GRADES
} skl_grade;

/* All that goes into the picture from one eye. Its textures are the pool's. */
typedef struct skl_shot {
    skl_eye eye;
    skirl_view particles;
    uint32_t samples;
    bool is_mirror;
    float card; /* The grey that stands in for a transparent backdrop. */

    uint32_t sample;
    skl_binding view;
    skl_texture seen; /* What covers each pixel: see SKL_SEEN_SHIFT. */
    skl_texture albedo, normal, glow, travel, depth; /* The G-buffer: see gbuffer_targets.wgsl. */

    /* Each of these is one white texel while its feature is off. */
    skl_texture openness; /* The share of the surroundings that is seen: diffusely, in a mirror. */
    skl_texture lamp_share; /* Of the light of lamps with no shadow map, what arrives. */
    skl_texture sun_share;  /* Of the sun's, what gets past far terrain. */

    skl_texture direct; /* Light from lamps and suns, on its way to the eye. */
    skl_texture air;
    skl_texture lit; /* All the light of this sample. */
    skl_pyramid picture;
    skl_veil veil; /* While glass is drawn among fluids. */
} skl_shot;

/* What is drawn in one render pass. */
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

typedef enum skl_casters { SKL_CASTERS_ALL, SKL_CASTERS_STILL, SKL_CASTERS_MOVING } skl_casters;

typedef struct skl_layer_pass {
    WGPURenderPassEncoder encoder;
    skl_layer layer;
    const skl_eye *eye;
    skl_binding view;
    const skl_shot *shot; /* NULL for shadows. */
    /* A frame's shadow maps are all culled before any is drawn, so each has a number of its own. */
    uint32_t map;
    skl_casters casters;
} skl_layer_pass;

struct skirl_stage {
    skirl_world *world;
    skl_gpu *gpu;
    WGPUDevice device;
    uint32_t width, height;
    skirl_stage_quality quality;
    skirl_stage_backdrop backdrop;
    uint32_t without;
    skirl_debug_view debug_view;
    skirl_camera own_camera;                /* Its size is 0 while the scene's is used. */
    skirl_environment_desc own_environment; /* Likewise. */
    skl_set set;
    skl_pool pool;
    skl_shot main, mirror;

    /* Each folder's own. parts.c makes and releases them. */
    struct skl_roster *roster;
    struct skl_geometry *geometry;
    struct skl_materials *materials;
    struct skl_cast *cast;
    struct skl_land *land;
    struct skl_lighting *lighting;
    struct skl_shadows *shadows;
    struct skl_trace *trace;
    struct skl_history *history;
    struct skl_floors *floors;

    /* Of the frame being recorded. */
    skirl_result failure;
    skl_grade grade;
    float elapsed; /* As skl_stage_view has it. */
    bool has_mirror;
    float floor_height;
    skl_binding sky_binding;
    skl_texture white;
    WGPUBuffer counters;    /* Zeros at its start. Only the camera's first sample adds to them. */
    skl_texture over_white; /* With a transparent backdrop: the picture again, for its alpha. */
    skl_texture debug;      /* While there is a debug view: what is shown, with no tone mapping. */
    WGPUBuffer pixels;      /* Room for four half floats each. */
};

static inline bool skl_stage_has(const skirl_stage *stage, skirl_stage_feature feature) {
    return (stage->without & (uint32_t)feature) == 0;
}

/* Whether this shot is to fill `debug` with that view. */
static inline bool skl_stage_debugs(const skirl_stage *stage, const skl_shot *shot,
                                    skirl_debug_view view) {
    return stage->debug_view == view && !shot->is_mirror;
}

static inline bool skl_stage_has_card(const skirl_stage *stage, const skl_shot *shot) {
    return stage->backdrop != SKIRL_BACKDROP_SCENE && !shot->is_mirror;
}

/* stage.c: fails unless the stage's device works, and is outside a host's frame. */
skirl_result skl_stage_check_device(skirl_stage *stage);

/* parts.c. Releasing takes a stage whose parts are only partly made. */
skirl_result skl_stage_create_parts(skirl_stage *stage);
void skl_stage_release_parts(skirl_stage *stage);

/* environment.c: once a frame, gives the set the sky and the film that hold. */
void skl_stage_settle_environment(skirl_stage *stage);

/* How a picture lies in `pixels`. */
typedef struct skl_packing {
    bool is_linear; /* Half floats, in place of bytes. */
    bool is_bgra;
    uint32_t row_pixels;
} skl_packing;

#define SKL_COPY_ROW_PIXELS 64U /* A copy to a texture takes rows of a multiple of this. */

/* frame.c: the eye that the next frame will have, with no jitter. */
skl_eye skl_stage_camera_eye(const skirl_stage *stage);

/* frame.c: records everything, and leaves the picture in `pixels`. */
void skl_stage_record_frame(skirl_stage *stage, skl_packing packing);

/* shot.c */
void skl_stage_shoot(skirl_stage *stage, skl_shot *shot);

#endif
