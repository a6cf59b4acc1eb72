#include "chart.h"

#include <stdio.h>

studio open_view(skirl_debug_view view, skirl_backend backend, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    skirl_world_desc world = test_world_desc(backend);
    world.device = test_device();
    world.draws = true;
    studio room = {test_world_from(&world), read_scene(text)};
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.quality = SKIRL_STAGE_QUICK;
    desc.debug_view = view;
    assert_ok(room.world, skirl_scene_start(room.scene, room.world));
    assert_ok(room.world, skirl_stage_create(room.world, &desc, &room.stage));
    return room;
}

void draw_chart(const studio *room, double time, chart *drawn) {
    drawn->zoom = drawn->zoom ? drawn->zoom : 1;
    uint32_t zoom = (uint32_t)drawn->zoom;
    assert_ok(room->world, skirl_stage_resize(room->stage, zoom * WIDTH, zoom * HEIGHT));
    assert_ok(room->world, skirl_scene_advance(room->scene, room->world, time));
    assert_ok(room->world, skirl_stage_show_scene(room->stage, room->scene));
    assert_ok(room->world, skirl_stage_render_linear(room->stage, drawn->shares[0]));
    drawn->frame.camera.size = sizeof drawn->frame.camera;
    skirl_scene_get_camera(room->scene, &drawn->frame.camera);
}

void draw_once(studio room, chart *drawn) {
    draw_chart(&room, 0.1, drawn);
    close_studio(&room);
}

skirl_vec3 shares_at(const chart *drawn, skirl_vec3 point) {
    skl_vec2 pixel = project(&drawn->frame, point);
    int x = (int)(pixel.x * (float)drawn->zoom);
    int y = (int)(pixel.y * (float)drawn->zoom);
    assert_in_range(x, 0, drawn->zoom * WIDTH - 1);
    assert_in_range(y, 0, drawn->zoom * HEIGHT - 1);
    const float *shares = drawn->shares[y * drawn->zoom * WIDTH + x];
    return (skirl_vec3){shares[0], shares[1], shares[2]};
}

float share_at(const chart *drawn, float x, float y, float z) {
    return shares_at(drawn, (skirl_vec3){x, y, z}).y;
}

float least_share(const chart *drawn) {
    float least = 1;
    for (int i = 0; i < drawn->zoom * drawn->zoom * WIDTH * HEIGHT; i++) {
        least = skl_min(least, drawn->shares[i][1]);
    }
    return least;
}
