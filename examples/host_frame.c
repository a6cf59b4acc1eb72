/* Skirl inside a game's own WebGPU frame: the game lends its device, its encoder and its passes. */
#include <skirl/skirl.h>
#include <skirl/webgpu.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE_PIXELS 256
#define COLOR_FORMAT WGPUTextureFormat_RGBA16Float
#define DEPTH_FORMAT WGPUTextureFormat_Depth32Float

/* What the game has before it meets Skirl. */

typedef struct game_gpu {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUTextureView color;
    WGPUTextureView depth;
} game_gpu;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *game, void *unused) {
    (void)status, (void)message, (void)unused;
    ((game_gpu *)game)->adapter = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *game, void *unused) {
    (void)status, (void)message, (void)unused;
    ((game_gpu *)game)->device = device;
}

/* Skirl reads the depth as a texture, to fade sprites where they meet surfaces. */
static WGPUTextureView create_target(WGPUDevice device, WGPUTextureFormat format) {
    WGPUTextureDescriptor target = {
        .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
        .dimension = WGPUTextureDimension_2D,
        .size = {SIDE_PIXELS, SIDE_PIXELS, 1},
        .format = format,
        .mipLevelCount = 1,
        .sampleCount = 1,
    };
    return wgpuTextureCreateView(wgpuDeviceCreateTexture(device, &target), NULL);
}

/* wgpu-native answers both requests before it returns. */
static game_gpu start_game(void) {
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
    game_gpu game = {.instance = wgpuCreateInstance(NULL)};
    wgpuInstanceRequestAdapter(game.instance, NULL,
                               (WGPURequestAdapterCallbackInfo){NULL, mode, on_adapter, &game});
    if (game.adapter) {
        wgpuAdapterRequestDevice(game.adapter, NULL,
                                 (WGPURequestDeviceCallbackInfo){NULL, mode, on_device, &game});
    }
    if (!game.device) {
        fputs("WebGPU gave no device\n", stderr);
        exit(1);
    }
    game.color = create_target(game.device, COLOR_FORMAT);
    game.depth = create_target(game.device, DEPTH_FORMAT);
    game.queue = wgpuDeviceGetQueue(game.device);
    return game;
}

/* The opaque pass clears both targets. The transparent one keeps them, and only reads depth. */
static WGPURenderPassEncoder begin_pass(const game_gpu *game, WGPUCommandEncoder encoder,
                                        bool opaque) {
    WGPURenderPassColorAttachment color = {
        .view = game->color,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = opaque ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store,
    };
    WGPURenderPassDepthStencilAttachment depth = {.view = game->depth, .depthReadOnly = !opaque};
    if (opaque) {
        depth.depthLoadOp = WGPULoadOp_Clear;
        depth.depthStoreOp = WGPUStoreOp_Store;
        depth.depthClearValue = 1;
    }
    WGPURenderPassDescriptor pass = {
        .colorAttachmentCount = 1,
        .colorAttachments = &color,
        .depthStencilAttachment = &depth,
    };
    return wgpuCommandEncoderBeginRenderPass(encoder, &pass);
}

static void end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

/* What Skirl adds. */

static void check(const skirl_world *world, skirl_result result) {
    if (result != SKIRL_OK) {
        fprintf(stderr, "%s\n", skirl_world_error(world)->message);
        exit(1);
    }
}

static skirl_world *create_world(const game_gpu *game) {
    skirl_lend_desc lend = skirl_lend_defaults();
    lend.instance = game->instance;
    lend.adapter = game->adapter;
    lend.device = game->device;
    skirl_world_desc desc = skirl_world_defaults();
    desc.draws = true;
    skirl_world *world = NULL;
    skirl_error error;
    if (skirl_device_lend(&lend, &desc.device, &error) != SKIRL_OK ||
        skirl_world_create(&desc, &world, &error) != SKIRL_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    skirl_device_release(desc.device); /* The world has its own reference. */
    return world;
}

/* At the origin, looking down -Z, with a field of 90 degrees and no far plane. */
static skirl_frame_desc camera(void) {
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.1F, 0};
    skirl_frame_desc frame = skirl_frame_defaults();
    memcpy(frame.projection, projection, sizeof projection);
    frame.width = SIDE_PIXELS;
    frame.height = SIDE_PIXELS;
    return frame;
}

static void run_frame(const game_gpu *game, skirl_world *world, skirl_view view) {
    skirl_frame_desc frame = camera();
    frame.depth = game->depth;
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(game->device, NULL);
    check(world, skirl_world_begin_frame(world, encoder));
    check(world, skirl_world_step(world, 1.0 / 60));
    check(world, skirl_view_set_frame(world, view, &frame));

    /* The game draws its own geometry in this pass too. */
    WGPURenderPassEncoder opaque = begin_pass(game, encoder, true);
    check(world, skirl_view_draw_opaque(world, view, opaque));
    end_pass(opaque);

    check(world, skirl_view_prepare(world, view));

    WGPURenderPassEncoder transparent = begin_pass(game, encoder, false);
    check(world, skirl_view_draw(world, view, transparent));
    end_pass(transparent);

    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(game->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    check(world, skirl_world_submitted(world));
}

int main(void) {
    game_gpu game = start_game();
    skirl_world *world = create_world(&game);

    skirl_view_desc view_desc = skirl_view_defaults();
    view_desc.color_format = COLOR_FORMAT;
    view_desc.depth_format = DEPTH_FORMAT;
    skirl_view view;
    check(world, skirl_view_create(world, &view_desc, &view));

    skirl_effect knockout;
    skirl_play_desc play = skirl_play_defaults();
    play.position.z = -4;
    check(world, skirl_effect_find(world, "ko", &knockout));
    check(world, skirl_effect_play(world, knockout, &play, NULL));

    for (int frame = 0; frame < 10; frame++) {
        run_frame(&game, world, view);
    }

    check(world, skirl_world_wait(world));
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    printf("%u particles; the last frame had %u dispatches and %u draw calls\n",
           (unsigned)stats.particles, stats.dispatches, stats.draw_calls);
    skirl_world_destroy(world);
    return stats.particles == 0;
}
