/* A game's side of the frame: its targets, its camera and its opaque geometry. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include "skirl/scene.h"
#include "skirl/webgpu.h"

/* What a case is seen from, and against. */
typedef struct host_outlook {
    skirl_camera camera;
    float floor_height;
    bool is_daylit;  /* Else the backdrop is dim, and the sky black. */
    bool has_bodies; /* Then each frame has an opaque pass, which clears both targets. */
} host_outlook;

typedef struct bench_host {
    bool is_daylit;
    bool has_bodies;
    bool is_posing; /* Only then does that pass draw the backdrop, whose cost is not Skirl's. */
    WGPUDevice device;
    WGPUTexture color;
    WGPUTextureView color_view;
    skirl_frame_desc frame; /* It holds the depth's view. */
    WGPURenderPipeline backdrop;
    WGPUBindGroup backdrop_group;
} bench_host;

host_outlook host_default_outlook(void);

/* Its targets start with the backdrop. */
bench_host host_create(WGPUDevice device, uint32_t width, uint32_t height,
                       const host_outlook *outlook);
void host_destroy(bench_host *host);

/* Clears both targets and draws the backdrop, in a submit of its own. */
void host_draw_backdrop(const bench_host *host);

/* Prepares the view, and draws it over what the colour target holds. */
bool host_draw_view(const bench_host *host, skirl_world *world, skirl_view view,
                    WGPUCommandEncoder encoder);

/* Takes the encoder's reference. */
void submit_encoder(WGPUDevice device, WGPUCommandEncoder encoder);

WGPUShaderModule compile_shader(WGPUDevice device, const unsigned char *source);

/* Takes the layout's reference. */
WGPUBindGroup bind_buffers(WGPUDevice device, WGPUBindGroupLayout layout, WGPUBuffer first,
                           WGPUBuffer second_or_null);

#endif
