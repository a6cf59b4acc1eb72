/* Transparent backdrops, linear light, a host's texture, another camera, a new size, and picking.
 */
#include "photo.h"

#include "gpu/record.h"
#include "skirl/stage_webgpu.h"
#include "world/world.h"

#include <string.h>

#define RED_SKY                                                                                    \
    "light Off { intensity: 0 } environment { background: [1, 0, 0] bloom: 0 vignette: 0 }"
#define WALL "object Wall { geometry: box scale: [1, 1, 0.1] " UNLIT

static float light[HEIGHT][WIDTH][4];
static photo picture, other;

static studio open_over(const char *text, skirl_stage_quality quality,
                        skirl_stage_backdrop backdrop) {
    studio room = open_studio(text, quality, SKIRL_TIER_LOW);
    skirl_stage_destroy(room.stage);
    skirl_stage_desc desc = {sizeof desc, WIDTH, HEIGHT, quality, backdrop};
    assert_int_equal(skirl_stage_create(room.world, &desc, &room.stage), SKIRL_OK);
    return room;
}

static void take_both(const studio *room) {
    take_photo(room, 0.1, &picture);
    assert_int_equal(skirl_stage_render_linear(room->stage, light[0][0]), SKIRL_OK);
}

static const float *light_of(skirl_vec3 point) {
    skl_vec2 place = project(&picture, point);
    return light[(int)place.y][(int)place.x];
}

static const uint8_t *bytes_of(skirl_vec3 point) {
    skl_vec2 place = project(&picture, point);
    return picture.pixels[(int)place.y][(int)place.x];
}

static void linear_light_is_not_compressed(void **state) {
    (void)state;
    studio room = open_studio(DARK "vignette: 0 exposure: 2 }" FROM_FRONT WALL
                                   "emissive: [1, 0.05, 0] emissive_intensity: 20 }",
                              SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    take_both(&room);
    const float *seen = light_of((skirl_vec3){0});
    assert_near(seen[0], 40, 0.1);
    assert_near(seen[1], 2, 0.01);
    assert_true(seen[2] == 0 && seen[3] == 1);
    close_studio(&room);
}

static void alpha_adds_up_to_the_area_of_a_disc(void **state) {
    (void)state;
    for (skirl_stage_quality quality = SKIRL_STAGE_QUICK;
         quality <= (test_is_long() ? SKIRL_STAGE_FULL : SKIRL_STAGE_QUICK); quality++) {
        studio room = open_over(RED_SKY FROM_FRONT "object Ball { geometry: sphere " UNLIT "}",
                                quality, SKIRL_BACKDROP_NO_SKY);
        take_both(&room);
        double area = 0;
        int partial = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            float alpha = light[i / WIDTH][i % WIDTH][3];
            area += alpha;
            partial += alpha > 0.1F && alpha < 0.9F;
        }
        double radius = 0.5 * HEIGHT - project(&picture, (skirl_vec3){0, 0.5F, 0}).y;
        assert_near(area, SKL_PI * radius * radius, 0.02 * area);
        assert_true(partial > 2 * radius);
        assert_memory_equal(picture.pixels[0][0], ((uint8_t[4]){0}), 4);
        assert_memory_equal(light[0][0], ((float[4]){0}), sizeof(float[4]));
        close_studio(&room);
    }
}

#define SPRITE(name, x, blend, color)                                                              \
    "particles " name " { position: [" x ", 0, -1] emission { burst_count: 1 } start_speed: 0 "    \
    "start_lifetime: 9 start_size: 0.8 start_color: " color " renderer { blend: " blend " } }"
#define SPRITES                                                                                    \
    SPRITE("Glow", "-1", "additive", "[0, 0.5, 0, 1]")                                             \
    SPRITE("Soot", "1", "alpha", "[0, 0, 0, 0.6]")

static void a_transparent_picture_over_the_sky_is_the_whole_picture(void **state) {
    (void)state;
    static float whole[HEIGHT][WIDTH][4];
    static const char text[] = RED_SKY FROM_FRONT SPRITES WALL "emissive: [0, 0, 0.3] }";
    studio room = open_studio(text, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    take_both(&room);
    memcpy(whole, light, sizeof whole);
    close_studio(&room);

    room = open_over(text, SKIRL_STAGE_DRAFT, SKIRL_BACKDROP_NO_SKY);
    take_both(&room);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        const float *layer = light[i / 3 / WIDTH][i / 3 % WIDTH];
        assert_near(layer[i % 3] + (1 - layer[3]) * whole[0][0][i % 3],
                    whole[i / 3 / WIDTH][i / 3 % WIDTH][i % 3], 0.004);
    }
    const skirl_vec3 glow = {-1, 0, -1};
    assert_true(light_of(glow)[1] > 0.2F && light_of(glow)[3] == 0);
    assert_true(light_of((skirl_vec3){1, 0, -1})[3] > 0.3F);
    /* In bytes the glow is full green, and its alpha carries its light. */
    assert_true(bytes_of(glow)[1] >= 254);
    assert_near(bytes_of(glow)[3] / 255.0, light_of(glow)[1], 0.005);
    close_studio(&room);
}

static void a_holdout_hides_and_does_not_show(void **state) {
    (void)state;
    studio room = open_over(RED_SKY FROM_FRONT SPRITES WALL
                            "position: [1, 0, 0] emissive: [0, 0, 1] }"
                            "object Crate @physics { geometry: box scale: 0.5 }",
                            SKIRL_STAGE_DRAFT, SKIRL_BACKDROP_HOLDOUT);
    take_both(&room);
    assert_memory_equal(light_of((skirl_vec3){1, 0, 0}), ((float[4]){0}), sizeof(float[4]));
    assert_true(light_of((skirl_vec3){-1, 0, -1})[1] > 0.2F);
    assert_true(light_of((skirl_vec3){0})[3] == 1);
    close_studio(&room);
}

static void a_resized_stage_with_a_camera_of_its_own_matches_a_plain_one(void **state) {
    (void)state;
    shoot(&other, SKIRL_STAGE_DRAFT, DARK "}" FROM_ABOVE WALL "emissive: [0, 1, 0] }");
    studio room = open_studio(DARK "}" FROM_FRONT WALL "emissive: [0, 1, 0] }", SKIRL_STAGE_DRAFT,
                              SKIRL_TIER_LOW);
    assert_int_equal(skirl_stage_resize(room.stage, 33, 17), SKIRL_OK);
    take_photo(&room, 0.1, &picture);
    assert_int_equal(skirl_stage_resize(room.stage, WIDTH, HEIGHT), SKIRL_OK);
    assert_int_equal(skirl_stage_resize(room.stage, 0, HEIGHT), SKIRL_ERROR_INVALID);
    assert_int_equal(skirl_stage_resize(room.stage, 1 << 20, 1), SKIRL_ERROR_LIMIT);
    assert_int_equal(skirl_stage_set_camera(room.stage, &other.camera), SKIRL_OK);
    skirl_camera blind = other.camera;
    blind.fov = 0;
    assert_int_equal(skirl_stage_set_camera(room.stage, &blind), SKIRL_ERROR_INVALID);
    take_photo(&room, 0.1, &picture);
    assert_memory_equal(picture.pixels, other.pixels, sizeof other.pixels);

    assert_int_equal(skirl_stage_set_camera(room.stage, NULL), SKIRL_OK);
    take_photo(&room, 0.1, &picture);
    assert_memory_not_equal(picture.pixels, other.pixels, sizeof other.pixels);
    close_studio(&room);
}

/* Rows of a copy are whole multiples of 256 bytes. */
enum { ROW_BYTES = 768 };

static void read_texture(skl_gpu *gpu, const skl_texture *texture) {
    skl_readback *readback = NULL;
    assert_int_equal(skl_readback_create(gpu, "target", (size_t)ROW_BYTES * HEIGHT, &readback),
                     SKIRL_OK);
    assert_int_equal(skl_gpu_open(gpu), SKIRL_OK);
    WGPUTexelCopyTextureInfo from = {.texture = texture->texture};
    WGPUTexelCopyBufferInfo to = {{0, ROW_BYTES, HEIGHT}, skl_readback_target(readback)};
    wgpuCommandEncoderCopyTextureToBuffer(skl_gpu_encoder(gpu), &from, &to,
                                          &(WGPUExtent3D){WIDTH, HEIGHT, 1});
    assert_int_equal(skl_gpu_close(gpu), SKIRL_OK);
    assert_int_equal(skl_gpu_wait(gpu), SKIRL_OK);
    for (size_t y = 0; y < HEIGHT; y++) {
        memcpy(other.pixels[y], (const uint8_t *)skl_readback_data(readback) + y * ROW_BYTES,
               sizeof other.pixels[y]);
    }
    skl_readback_destroy(readback);
}

static void a_hosts_texture_gets_the_same_picture(void **state) {
    (void)state;
    studio room =
        open_studio(DARK "}" FROM_FRONT WALL "position: [1, 0.5, 0] emissive: [0.1, 0.4, 0.02] }",
                    SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    take_photo(&room, 0.1, &picture);
    const WGPUTextureFormat formats[] = {WGPUTextureFormat_RGBA8Unorm,
                                         WGPUTextureFormat_BGRA8UnormSrgb};
    skl_texture target = {0};
    skl_texture_desc unfit = {"window", WIDTH, HEIGHT, WGPUTextureFormat_R8Unorm,
                              WGPUTextureUsage_RenderAttachment};
    assert_int_equal(skl_gpu_texture(room.world->gpu, &unfit, &target), SKIRL_OK);
    assert_refused(room.world, skirl_stage_draw(room.stage, target.texture), SKIRL_ERROR_INVALID,
                   "RGBA8Unorm");
    skl_texture_release(&target);
    for (int way = 0; way < 4; way++) {
        int is_bgra = way % 2;
        skl_texture_desc desc = {"window", WIDTH, HEIGHT, formats[is_bgra],
                                 WGPUTextureUsage_CopySrc};
        desc.usage |= way < 2 ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_CopyDst;
        assert_int_equal(skl_gpu_texture(room.world->gpu, &desc, &target), SKIRL_OK);
        assert_int_equal(skirl_stage_draw(room.stage, target.texture), SKIRL_OK);
        read_texture(room.world->gpu, &target);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const uint8_t *drawn = other.pixels[i / WIDTH][i % WIDTH];
            const uint8_t *rendered = picture.pixels[i / WIDTH][i % WIDTH];
            for (int channel = 0; channel < 3; channel++) {
                assert_near(drawn[is_bgra ? 2 - channel : channel], rendered[channel], 1);
            }
        }
        skl_texture_release(&target);
    }
    close_studio(&room);
}

static skirl_stage_hit pick(const studio *room, skirl_vec3 point) {
    skl_vec2 place = project(&picture, point);
    skirl_stage_hit hit = {.size = sizeof hit};
    assert_int_equal(skirl_stage_pick(room->stage, place.x / WIDTH, place.y / HEIGHT, &hit),
                     SKIRL_OK);
    skirl_vec3 toward = skl_normalize(skl_sub(point, hit.origin), hit.origin);
    assert_near(skl_length(skl_sub(toward, hit.direction)), 0, 1.0e-4);
    return hit;
}

static void picking_finds_solids_fluids_and_sky(void **state) {
    (void)state;
    studio room = open_studio("camera C { position: [0, 4, 4] look_at: [0, 0, 0] }"
                              "object Box { geometry: box position: [-1.5, 0, 0] }"
                              "object Pond @fluid(particle_count: 2000) { position: [1, 0, 0] }",
                              SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    skirl_stage_hit hit = {.size = sizeof hit};
    assert_int_equal(skirl_stage_pick(room.stage, 0, 0, &hit), SKIRL_ERROR_ORDER);
    take_photo(&room, 0.1, &picture);
    assert_int_equal(skirl_stage_pick(room.stage, 1.5F, 0, &hit), SKIRL_ERROR_INVALID);

    const skirl_vec3 lid = {-1.4F, 0.5F, 0.1F};
    hit = pick(&room, lid);
    assert_true(hit.is_hit && !hit.is_fluid);
    assert_near(skl_length(skl_sub(hit.position, lid)), 0, 0.05);
    const skirl_vec3 surface = {1, 0.5F, 0};
    hit = pick(&room, surface);
    assert_true(hit.is_hit && hit.is_fluid);
    assert_near(skl_length(skl_sub(hit.position, surface)), 0, 0.12);
    assert_false(pick(&room, (skirl_vec3){0, 1.5F, 0}).is_hit);
    assert_false(pick(&room, (skirl_vec3){0.3F, 0, 0}).is_hit);
    close_studio(&room);
}

int test_outputs(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_light_is_not_compressed),
        cmocka_unit_test(alpha_adds_up_to_the_area_of_a_disc),
        cmocka_unit_test(a_transparent_picture_over_the_sky_is_the_whole_picture),
        cmocka_unit_test(a_holdout_hides_and_does_not_show),
        cmocka_unit_test(a_resized_stage_with_a_camera_of_its_own_matches_a_plain_one),
        cmocka_unit_test(a_hosts_texture_gets_the_same_picture),
        cmocka_unit_test(picking_finds_solids_fluids_and_sky),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
