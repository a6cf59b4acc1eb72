#include "photo.h"

#include <stdio.h>
#include <string.h>

skirl_world *drawing_world(skirl_tier tier) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.device = test_device();
    desc.draws = true;
    desc.tier = tier;
    return test_world_from(&desc);
}

/* A key that the reader skips would make a test say nothing. */
static void fail_on_note(const skirl_diagnostic *diagnostic, void *user) {
    (void)user;
    fail_msg("%u:%u: %s", diagnostic->line, diagnostic->column, diagnostic->message);
}

skirl_scene *read_scene(const char *text) {
    return read_scene_with(text, (skirl_asset_hooks){0});
}

skirl_scene *read_scene_with(const char *text, skirl_asset_hooks assets) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.assets = assets;
    desc.text = text;
    desc.length = strlen(text);
    desc.report = fail_on_note;
    skirl_scene *scene = NULL;
    assert_ok(NULL, skirl_scene_read(&desc, &scene, NULL));
    return scene;
}

studio open_studio(const char *text, skirl_stage_quality quality, skirl_tier tier) {
    studio room = {.world = drawing_world(tier), .scene = read_scene(text)};
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.quality = quality;
    assert_ok(room.world, skirl_scene_start(room.scene, room.world));
    assert_ok(room.world, skirl_stage_create(room.world, &desc, &room.stage));
    return room;
}

void take_photo(const studio *room, double time, photo *picture) {
    assert_ok(room->world, skirl_scene_advance(room->scene, room->world, time));
    assert_ok(room->world, skirl_stage_show_scene(room->stage, room->scene));
    assert_ok(room->world, skirl_stage_render(room->stage, (uint8_t *)picture->pixels));
    picture->camera.size = sizeof picture->camera;
    skirl_scene_get_camera(room->scene, &picture->camera);
}

void close_studio(studio *room) {
    skirl_stage_destroy(room->stage);
    skirl_scene_destroy(room->scene);
    skirl_world_destroy(room->world);
}

static void shoot_text(photo *picture, skirl_stage_quality quality, uint32_t without,
                       const char *format, va_list arguments) {
    char text[2048];
    int length = vsnprintf(text, sizeof text, format, arguments);
    assert_in_range(length, 0, sizeof text - 1);
    studio room = open_studio(text, quality, SKIRL_TIER_ULTRA);
    assert_ok(room.world, skirl_stage_set_without(room.stage, without));
    take_photo(&room, 0.1, picture);
    close_studio(&room);
}

void shoot(photo *picture, skirl_stage_quality quality, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    shoot_text(picture, quality, 0, format, arguments);
    va_end(arguments);
}

void shoot_without(photo *picture, skirl_stage_quality quality, uint32_t features,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    shoot_text(picture, quality, features, format, arguments);
    va_end(arguments);
}

skl_vec2 project(const photo *picture, skirl_vec3 point) {
    const skirl_camera *camera = &picture->camera;
    skirl_vec3 forward = skl_normalize(skl_sub(camera->look_at, camera->position), point);
    skirl_vec3 right = skl_normalize(skl_cross(forward, (skirl_vec3){0, 1, 0}), point);
    skirl_vec3 offset = skl_sub(point, camera->position);
    float pixels_per_metre = 0.5F * HEIGHT / tanf(camera->fov / 2) / skl_dot(offset, forward);
    return (skl_vec2){0.5F * WIDTH + skl_dot(offset, right) * pixels_per_metre,
                      0.5F * HEIGHT -
                          skl_dot(offset, skl_cross(right, forward)) * pixels_per_metre};
}

static float linear(uint8_t code) {
    float value = (float)code / 255;
    return value < 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

skirl_vec3 pixel_light(const photo *picture, int x, int y) {
    assert_in_range(x, 0, WIDTH - 1);
    assert_in_range(y, 0, HEIGHT - 1);
    const uint8_t *pixel = picture->pixels[y][x];
    return (skirl_vec3){linear(pixel[0]), linear(pixel[1]), linear(pixel[2])};
}

skirl_vec3 light_at(const photo *picture, skirl_vec3 point) {
    skl_vec2 centre = project(picture, point);
    skirl_vec3 sum = {0};
    for (int i = 0; i < 9; i++) {
        sum = skl_add(sum,
                      pixel_light(picture, (int)centre.x + i % 3 - 1, (int)centre.y + i / 3 - 1));
    }
    return skl_scale(sum, 1.0F / 9);
}

float green_at(const photo *picture, skirl_vec3 point) {
    return light_at(picture, point).y;
}

blob measure_rows(const photo *picture, int first, int end) {
    double sum = 0;
    double moments[2][2] = {{0}};
    for (int y = first; y < end; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double light = pixel_light(picture, x, y).y;
            const double place[2] = {x + 0.5, y + 0.5};
            sum += light;
            for (int axis = 0; axis < 2; axis++) {
                moments[axis][0] += light * place[axis];
                moments[axis][1] += light * place[axis] * place[axis];
            }
        }
    }
    double x = moments[0][0] / sum;
    double y = moments[1][0] / sum;
    return (blob){
        (float)sum,
        {(float)x, (float)y},
        {(float)sqrt(moments[0][1] / sum - x * x), (float)sqrt(moments[1][1] / sum - y * y)}};
}
