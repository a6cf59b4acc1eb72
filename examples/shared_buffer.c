/* A game's own shader reads the particles of a fluid and a cloth from the shared buffer, and draws
 * each as a bead. Skirl only simulates. It saves shared_buffer.bmp. */
#include "lend.h"

/* A wall of water that collapses, and a sheet that hangs over it by its corners. */
static void create_matter(skirl_world *world) {
    skirl_fluid_desc water = skirl_fluid_defaults();
    water.particle_count = 4000;
    water.position = (skirl_vec3){-1.5F, 0.7F, 0};
    water.scale = (skirl_vec3){1, 1.4F, 1};
    water.boundary_min = (skirl_vec3){-2, 0, -0.5F};
    water.boundary_max = (skirl_vec3){2, 3, 0.5F};
    check(world, skirl_fluid_create(world, &water, NULL));

    skirl_cloth_desc sheet = skirl_cloth_defaults();
    sheet.columns = sheet.rows = 20;
    sheet.position = (skirl_vec3){1, 1.9F, 0};
    sheet.pins = (const skirl_pin[]){{.vertex = 0}, {.vertex = sheet.columns - 1}};
    sheet.pin_count = 2;
    check(world, skirl_cloth_create(world, &sheet, NULL));
}

int main(void) {
    game_engine engine = start_engine();
    skirl_world *world = create_lent_world(&engine, skirl_world_defaults());
    create_matter(world);

    /* While loading: make the buffer, and bind it like any other. */
    uint32_t count = skirl_shared_count(world);
    check(world, skirl_shared_reserve(world, count));
    game_camera camera =
        look_at((skirl_vec3){1.2F, 2.2F, 4.6F}, (skirl_vec3){0, 0.7F, 0}, (skirl_vec3){0, 1, 0});
    WGPUBindGroupEntry bindings[] = {{.buffer = upload_camera(&engine, &camera)},
                                     {.buffer = skirl_shared_buffer(world)}};
    game_material beads = create_material(&engine, EXAMPLES_FOLDER "/beads.wgsl", SCREEN_FORMAT, 1,
                                          true, bindings, 2);
    WGPUTextureView depth = create_target(&engine, DEPTH_FORMAT, 1);

    for (int frame = 0; frame < 8; frame++) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(engine.device, NULL);
        check(world, skirl_world_begin_frame(world, encoder));
        check(world, skirl_world_step(world, 0.1));

        /* After the step and outside any pass. From a world on the GPU, nothing is read back. */
        check(world, skirl_shared_fill_buffer(world));

        WGPURenderPassEncoder pass =
            begin_pass(encoder, engine.screen, NULL, depth, &(WGPUColor){0.01, 0.012, 0.02, 1});
        draw_quads(pass, beads, count);
        end_pass(pass);
        submit(&engine, encoder);
        check(world, skirl_world_submitted(world));
    }
    save_screen(&engine, "shared_buffer.bmp");
    skirl_world_destroy(world);
    return 0;
}
