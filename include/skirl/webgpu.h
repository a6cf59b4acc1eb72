/* Skirl inside a WebGPU host's frame. This is the only header that includes WebGPU's.
 *
 *     skirl_world_begin_frame(world, encoder);
 *     skirl_world_step(world, seconds);            outside any pass
 *     skirl_view_set_frame(world, view, &frame);   for each view
 *     skirl_view_light(world, view);               outside any pass, if there are lights
 *     skirl_view_draw_opaque(world, view, pass);   in the opaque pass
 *     skirl_view_prepare(world, view);             outside any pass, after opaque depth
 *     skirl_view_draw(world, view, pass);          in a pass whose depth may be read-only
 *     ...submit...
 *     skirl_world_submitted(world);
 */
#ifndef SKIRL_WEBGPU_H
#define SKIRL_WEBGPU_H

#include "skirl/base.h"
#include "skirl/lights.h"

/* Packages keep it in one of two places. To name another, include it before this header. */
#ifndef WEBGPU_H_
#if __has_include(<webgpu.h>)
#include <webgpu.h>
#else
#include <webgpu/webgpu.h>
#endif
#endif

/* webgpu.h has no version number, and its structs change. Earlier ones lack the first of these
 * macros, and later ones have the second. */
#if !defined(WGPU_STRLEN) || defined(WGPU_LIMITS_INIT)
#error "Skirl needs the webgpu.h of wgpu-native 27: webgpu-headers bac5208, of November 2024"
#endif

typedef struct skirl_lend_desc {
    size_t size;
    WGPUInstance instance; /* May be NULL, if the host processes WebGPU's events itself. */
    WGPUAdapter adapter;
    WGPUDevice device;
    /* For a host that hides its encoder: outside a frame, Skirl records and submits its own work.
     * Otherwise Skirl never submits or waits. false */
    bool may_submit;
    bool timestamps; /* Time each pass, if the device has that feature. false */
    skirl_allocator allocator;
} skirl_lend_desc;
SKIRL_DEFAULTS(skirl_lend)

/* Raises `limits` to what a world with pools of so many particles needs, as far as the adapter
 * allows. Call it before requesting your device. WebGPU's defaults are enough for most. */
SKIRL_API skirl_result skirl_device_raise_limits(WGPUAdapter adapter, uint32_t particles,
                                                 WGPULimits *limits);

/* Wraps the host's device, for skirl_world_desc.device. Release it with skirl_device_release. */
SKIRL_API skirl_result skirl_device_lend(const skirl_lend_desc *desc, skirl_device **device,
                                         skirl_error *error);

/* The WebGPU device inside, whether lent or Skirl's own. Use it only while `device` lives. */
SKIRL_API WGPUDevice skirl_device_webgpu(const skirl_device *device);

/* From now until skirl_world_submitted, the world records its work in this encoder. */
SKIRL_API skirl_result skirl_world_begin_frame(skirl_world *world, WGPUCommandEncoder encoder);

/* The host has submitted that encoder. This is the only call that maps a buffer. */
SKIRL_API skirl_result skirl_world_submitted(skirl_world *world);

/* Views */

typedef struct skirl_view {
    uint64_t id;
} skirl_view;

typedef enum skirl_draw_path {
    SKIRL_PATH_AUTO,   /* By the adapter and the number of particles, each frame. */
    SKIRL_PATH_RASTER, /* Hardware raster. */
    SKIRL_PATH_TILES   /* Compute shaders that bin sprites to screen tiles. */
} skirl_draw_path;

typedef struct skirl_view_desc {
    size_t size;
    WGPUTextureFormat color_format; /* RGBA16Float */
    WGPUTextureFormat depth_format; /* Undefined if the host has no depth. Depth32Float */
    uint32_t sample_count;          /* 1 or 4. 1 */
    bool reversed_depth;            /* Near is 1. false */
    skirl_draw_path path;           /* AUTO */
    bool reduce_soft_sprites;       /* Draw large soft sprites at lower resolution. true */
    /* For a weak adapter: liquids mirror only the sky, and have no caustics, coarser ripples and
     * foam, and rougher outlines. false */
    bool plain_liquids;
    bool reactive_mask; /* Frames may have a `mask`. false */
} skirl_view_desc;
SKIRL_DEFAULTS(skirl_view)

typedef struct skirl_frame_desc {
    size_t size;
    /* Column-major. The projection gives depth from 0 to 1, and may be perspective, infinite or
     * orthographic. Identity */
    float view[16];
    float projection[16];
    uint32_t width, height; /* Pixels. While either is 0, drawing pauses. 0 */
    WGPUTextureView depth;  /* Opaque depth, with TextureBinding usage; NULL for none. NULL */
    /* The light on smoke, meshes and fluids. */
    skirl_vec3 to_sun;         /* A direction. Zero is high up and to one side. {0, 0, 0} */
    skirl_color sun_color;     /* What a white surface that faces it shows. 0.75 */
    skirl_color ambient_color; /* 0.4 */
    /* The sky that liquids mirror, overhead and at the horizon. With an alpha of 0, a clear one as
     * bright as ambient_color. {0, 0, 0, 0} */
    skirl_color sky_color;
    skirl_color horizon_color;
    /* The opaque picture, which liquids refract and mirror, with one sample and TextureBinding
     * usage. Only preparing reads it, so it may be the target itself. NULL for none. NULL */
    WGPUTextureView color;
    /* What a luminance of 1 cd/m² is in your picture, for the lights of skirl/lights.h and those of
     * effects. SKIRL_VALUE_PER_NIT */
    float value_per_nit;
    /* For temporal anti-aliasing or upscaling. Preparing fills it with how much of each pixel is
     * particles or fluid, additive ones too. R8Unorm, of the frame's size, with one sample and
     * RenderAttachment usage. NULL for none. NULL */
    WGPUTextureView mask;
} skirl_frame_desc;
SKIRL_DEFAULTS(skirl_frame)

/* Compiles the view's pipelines. A view outlives a lost device, but its frame does not. */
SKIRL_API skirl_result skirl_view_create(skirl_world *world, const skirl_view_desc *desc,
                                         skirl_view *view);
SKIRL_API skirl_result skirl_view_destroy(skirl_world *world, skirl_view view);

/* The camera and target, until the next call. A new size may allocate. */
SKIRL_API skirl_result skirl_view_set_frame(skirl_world *world, skirl_view view,
                                            const skirl_frame_desc *frame);

/* Clusters the world's lights for this frame, after its last step. Preparing does that too, so only
 * what skirl_view_draw_opaque draws needs this call first. */
SKIRL_API skirl_result skirl_view_light(skirl_world *world, skirl_view view);

/* Solid bodies and mesh particles, into a pass with the view's formats that writes depth. In a
 * frame without this call the particles are drawn just before the sprites, and hide none of them,
 * and only skirl_view_render draws the bodies. */
SKIRL_API skirl_result skirl_view_draw_opaque(skirl_world *world, skirl_view view,
                                              WGPURenderPassEncoder pass);

/* Culls, sorts, and renders whatever is drawn off screen. Call it after the frame's last step. */
SKIRL_API skirl_result skirl_view_prepare(skirl_world *world, skirl_view view);

/* Blends fluids, see-through bodies, sprites, ribbons and additive meshes into a pass with the
 * view's formats. The pass's viewport must be the frame's size, at its top left. */
SKIRL_API skirl_result skirl_view_draw(skirl_world *world, skirl_view view,
                                       WGPURenderPassEncoder pass);

/* Prepares and draws in passes of Skirl's own, over what `color` holds. Outside a frame it also
 * submits them. */
SKIRL_API skirl_result skirl_view_render(skirl_world *world, skirl_view view,
                                         WGPUTextureView color);

/* Bodies that the host draws itself. See skirl/body_mesh.h. */

/* Each buffer gets from its start what an array would. It needs Storage usage, and may be NULL. */
typedef struct skirl_mesh_buffers_desc {
    size_t size;
    const skirl_body *bodies;
    uint32_t body_count;
    bool unplaced;         /* As for arrays. false */
    WGPUBuffer vertices;   /* Of skirl_body_vertex. */
    WGPUBuffer indices;    /* Of uint32_t. */
    WGPUBuffer transforms; /* Of skirl_piece_transform. */
} skirl_mesh_buffers_desc;
SKIRL_DEFAULTS(skirl_mesh_buffers)

/* Compiles what the next call needs. Call it while loading, and after skirl_world_recover. */
SKIRL_API skirl_result skirl_bodies_prepare_buffers(skirl_world *world);

/* One dispatch for each buffer, on either back end. In a frame, call it after the step and outside
 * any pass. Outside a frame it submits its own work. */
SKIRL_API skirl_result skirl_bodies_fill_buffers(skirl_world *world,
                                                 const skirl_mesh_buffers_desc *desc);

#endif
