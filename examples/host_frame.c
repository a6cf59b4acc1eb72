/* Skirl inside a game's own WebGPU frame. The game lends its device (see lend.h) and its
 * encoder, and keeps its own reversed depth, 4x MSAA, HDR target and tone mapping. It saves
 * host_frame.bmp. */
#include "lend.h"

#define HDR_FORMAT WGPUTextureFormat_RGBA16Float
#define SAMPLES 4
#define BOXES 6 /* In scenery.wgsl. */

typedef struct game_renderer {
    game_camera camera;
    WGPUTextureView color, depth; /* Multisampled. */
    WGPUTextureView resolved;
    game_material scenery, tone_map;
} game_renderer;

/* Skirl reads the depth as a texture, so that target needs TextureBinding usage. */
static game_renderer create_renderer(const game_engine *engine) {
    game_renderer game = {
        .camera = look_at((skirl_vec3){0, 2, 7}, (skirl_vec3){0, 1.1F, 0}, (skirl_vec3){0, 1, 0}),
        .color = create_target(engine, HDR_FORMAT, SAMPLES),
        .depth = create_target(engine, DEPTH_FORMAT, SAMPLES),
        .resolved = create_target(engine, HDR_FORMAT, 1)};
    WGPUBindGroupEntry camera = {.buffer = upload_camera(engine, &game.camera)};
    WGPUBindGroupEntry light = {.textureView = game.resolved};
    game.scenery = create_material(engine, EXAMPLES_FOLDER "/scenery.wgsl", HDR_FORMAT, SAMPLES,
                                   true, &camera, 1);
    game.tone_map = create_material(engine, EXAMPLES_FOLDER "/tone_map.wgsl", SCREEN_FORMAT, 1,
                                    false, &light, 1);
    return game;
}

/* A view is made once, from the formats of the passes that it will draw in. */
static skirl_view create_view(skirl_world *world) {
    skirl_view_desc desc = skirl_view_defaults();
    desc.color_format = HDR_FORMAT;
    desc.depth_format = DEPTH_FORMAT;
    desc.sample_count = SAMPLES;
    desc.reversed_depth = true;
    skirl_view view;
    check(world, skirl_view_create(world, &desc, &view));
    return view;
}

static void run_frame(const game_engine *engine, const game_renderer *game, skirl_world *world,
                      skirl_view view, double seconds) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(engine->device, NULL);
    check(world, skirl_world_begin_frame(world, encoder));
    check(world, skirl_world_step(world, seconds));

    skirl_frame_desc frame = skirl_frame_defaults();
    memcpy(frame.view, game->camera.view, sizeof frame.view);
    memcpy(frame.projection, game->camera.projection, sizeof frame.projection);
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.depth = game->depth;
    check(world, skirl_view_set_frame(world, view, &frame));

    /* The opaque pass: the game's geometry, then Skirl's. */
    const WGPUColor night = {0.004, 0.007, 0.02, 1};
    WGPURenderPassEncoder pass = begin_pass(encoder, game->color, NULL, game->depth, &night);
    draw_quads(pass, game->scenery, 6 * BOXES);
    check(world, skirl_view_draw_opaque(world, view, pass));
    end_pass(pass);

    /* Between passes, with depth complete, Skirl culls and sorts. */
    check(world, skirl_view_prepare(world, view));

    /* The transparent pass only reads depth, and resolves the samples as it ends. */
    pass = begin_pass(encoder, game->color, game->resolved, game->depth, NULL);
    check(world, skirl_view_draw(world, view, pass));
    end_pass(pass);

    /* Sparks are far brighter than white, and the game's tone mapping brings them down. */
    pass = begin_pass(encoder, engine->screen, NULL, NULL, &night);
    draw_quads(pass, game->tone_map, 1);
    end_pass(pass);

    submit(engine, encoder);
    check(world, skirl_world_submitted(world));
}

int main(void) {
    game_engine engine = start_engine();
    game_renderer game = create_renderer(&engine);
    skirl_world_desc desc = skirl_world_defaults();
    desc.tier = SKIRL_TIER_ULTRA; /* AUTO would follow the adapter and the frame time. */
    skirl_world *world = create_lent_world(&engine, desc);
    skirl_view view = create_view(world);

    /* The fire burns behind a post, which the game's depth keeps in front of it. */
    skirl_effect fire;
    skirl_effect knockout;
    check(world, skirl_effect_find(world, "fire", &fire));
    check(world, skirl_effect_find(world, "ko", &knockout));
    skirl_play_desc blaze = skirl_play_defaults();
    blaze.position = (skirl_vec3){-1.7F, 0, 0};
    blaze.scale = 2;
    check(world, skirl_effect_play(world, fire, &blaze, NULL));
    check(world, skirl_effect_play_at(world, knockout, (skirl_vec3){1.7F, 1.2F, 0}));

    for (int frame = 0; frame < 4; frame++) {
        run_frame(&engine, &game, world, view, 1.0 / 20);
    }
    save_screen(&engine, "host_frame.bmp");
    skirl_world_destroy(world);
    return 0;
}
