#include "reel.h"

#define FASTEST_PIXELS 64.0F /* That the debug view shows. */

skirl_stage_desc reel_desc(skirl_stage_quality quality) {
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.quality = quality;
    for (uint32_t number = 0; skirl_stage_feature_name(number); number++) {
        desc.without |= 1U << number;
    }
    desc.without &=
        ~(uint32_t)(SKIRL_FEATURE_CULLING | SKIRL_FEATURE_CLUSTERS | SKIRL_FEATURE_REACTIVE);
    return desc;
}

studio open_reel(const char *text, skirl_stage_desc desc) {
    studio room = {.world = drawing_world(SKIRL_TIER_ULTRA), .scene = read_scene(text)};
    assert_ok(room.world, skirl_scene_start(room.scene, room.world));
    assert_ok(room.world, skirl_stage_create(room.world, &desc, &room.stage));
    return room;
}

void expose(const studio *room, double time, exposure *picture) {
    assert_ok(room->world, skirl_scene_advance(room->scene, room->world, time));
    assert_ok(room->world, skirl_stage_show_scene(room->stage, room->scene));
    assert_ok(room->world, skirl_stage_render_linear(room->stage, (float *)picture->pixels));
}

void roll(const studio *room, double frame_rate, int first, int last, exposure *picture) {
    for (int frame = first; frame <= last; frame++) {
        expose(room, frame / frame_rate, picture);
    }
}

difference compare(const exposure *picture, const exposure *reference, skl_uvec4 box) {
    difference found = {0};
    for (uint32_t y = box.y; y < box.w; y++) {
        for (uint32_t x = box.x; x < box.z; x++) {
            float step = picture->pixels[y][x].g - reference->pixels[y][x].g;
            found.sum += step;
            found.mean_size += fabsf(step) / (float)((box.z - box.x) * (box.w - box.y));
            found.most = skl_max(found.most, fabsf(step));
        }
    }
    return found;
}

static float decoded(float shown) {
    float root = 2 * shown - 1;
    return root * fabsf(root) * FASTEST_PIXELS;
}

skl_vec2 motion_at(const exposure *picture, int x, int y) {
    assert_in_range(x, 0, WIDTH - 1);
    assert_in_range(y, 0, HEIGHT - 1);
    return (skl_vec2){decoded(picture->pixels[y][x].r), decoded(picture->pixels[y][x].g)};
}
