/* The OpenGL example's drawing of the lists, against Skirl's own drawing of the same moment. */
#include "base/alloc.h"
#include "draw/scenes.h"
#include "renderer.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH 256U
#define HEIGHT 144U
#define GREY 0.02F

/* Leaving out one kind of particle must miss a threshold by this much. */
#define CLEAR_MISS_DB 1.0

/* Whatever their noise, the two pictures hold the same light in each channel to within this. */
#define LIGHT_SHARE 0.12

static renderer engine = {.sky = {GREY, GREY, GREY}, .lines = {GREY, GREY, GREY}};
static const test_block floor_block = {{0, -0.5F, 0}, {60, 1, 60}, {GREY, GREY, GREY, 1}};

static void start_engine(skirl_world *world) {
    if (engine.floor) {
        return;
    }
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    skirl_atlas *atlas = NULL;
    assert_ok(world, skirl_atlas_create(world, 1024, &atlas));
    if (!gl_open_window("test", WIDTH, HEIGHT, 0) || !renderer_start(&engine, atlas)) {
        fail_msg("%s", SDL_GetError());
    }
    skirl_atlas_destroy(atlas);
}

static test_shot shot_from(skirl_vec3 eye, skirl_vec3 target) {
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.width = WIDTH;
    shot.height = HEIGHT;
    shot.eye = eye;
    shot.target = target;
    shot.blocks = &floor_block;
    shot.block_count = 1;
    shot.background = floor_block.color;
    shot.view.reduce_soft_sprites = false;
    return shot;
}

/* As a screen would show it, so that neither the brightest sparks nor the dark count for all. */
static test_picture developed(test_picture picture) {
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        float *channels = &picture.pixels[i].r;
        for (int c = 0; c < 3; c++) {
            float light = fmaxf(channels[c], 0);
            channels[c] = sqrtf(light / (1 + light));
        }
    }
    return picture;
}

static test_picture draw_with_opengl(skirl_world *world, const test_shot *shot) {
    start_engine(world);
    skirl_frame_desc own = shot_frame(shot);
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    memcpy(frame.view, own.view, sizeof own.view);
    memcpy(frame.projection, own.projection, sizeof own.projection);
    for (size_t z = 2; z < 16; z += 4) {
        frame.projection[z] = 2 * own.projection[z] - own.projection[z + 1];
    }
    frame.clip_depth = SKIRL_CLIP_MINUS_ONE_TO_ONE;
    frame.width = WIDTH;
    frame.height = HEIGHT;
    skirl_lists_desc desc = skirl_lists_defaults();
    desc.max_sprites = desc.max_vertices = 8192;
    skirl_lists *lists = NULL;
    assert_ok(world, skirl_lists_create(world, &desc, &lists));
    assert_ok(world, skirl_lists_fill(world, &frame, lists));
    assert_int_equal(lists->dropped, 0);
    renderer_draw(&engine, &frame, lists);
    skirl_lists_destroy(lists);

    test_picture picture = {WIDTH, HEIGHT, calloc((size_t)WIDTH * HEIGHT, sizeof(skirl_color))};
    assert_non_null(picture.pixels);
    for (size_t row = 0; row < HEIGHT; row++) {
        gl.ReadPixels(0, (GLint)(HEIGHT - 1 - row), WIDTH, 1, GL_RGBA, GL_FLOAT,
                      &picture.pixels[row * WIDTH]);
    }
    return developed(picture);
}

/* What the particles have added to a channel of a developed picture, in linear light. */
static double light_added(test_picture picture, int channel) {
    double sum = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        double squared = pow((&picture.pixels[i].r)[channel], 2);
        sum += squared / (1 - squared) - GREY;
    }
    return sum;
}

/* Something that the picture would be wrong without. A NULL effect ends a list of them. */
typedef struct part {
    const char *effect;
    uint32_t shown_without;
} part;

static void compare(skirl_world *world, const test_shot *shot, double least_db, const part *parts) {
    test_picture reference = developed(host_take(world, shot));
    test_picture picture = draw_with_opengl(world, shot);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(light_added(picture, channel) / light_added(reference, channel), 1,
                    LIGHT_SHARE);
    }
    assert_same_picture(picture, reference, least_db);
    for (const part *left_out = parts; left_out->effect; left_out++) {
        skirl_effect effect = {0};
        assert_ok(world, skirl_effect_find(world, left_out->effect, &effect));
        assert_ok(world, skirl_effect_show(world, effect, left_out->shown_without));
        picture = draw_with_opengl(world, shot);
        double decibels = picture_psnr(picture, reference);
        picture_free(picture);
        print_message("    %.1f dB without some of %s\n", decibels, left_out->effect);
        assert_true(decibels < least_db - CLEAR_MISS_DB);
        assert_ok(world, skirl_effect_show(world, effect, SKIRL_SHOW_ALL));
    }
    picture_free(reference);
}

/* As a blow lands, and when its debris has flown clear. */
static void arena_looks_the_same(void **state) {
    (void)state;
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = skirl_builtin_scene_text("arena");
    desc.length = strlen(desc.text);
    skirl_scene *scene = NULL;
    assert_ok(NULL, skirl_scene_read(&desc, &scene, NULL));
    skirl_world_desc settings = host_world_desc(SKIRL_BACKEND_CPU);
    settings.tier = SKIRL_TIER_HIGH;
    skirl_world *world = test_world_from(&settings);
    assert_ok(world, skirl_scene_start(scene, world));
    const test_shot shot = shot_from((skirl_vec3){0, 1.3F, 2}, (skirl_vec3){0.5F, 1.4F, 0});
    assert_ok(world, skirl_scene_advance(scene, world, 1.96));
    compare(world, &shot, 31.5,
            (part[]){
                {"spark"}, {"ImpactFlash"}, {"ImpactRays"}, {"ImpactRing"}, {"ImpactSparks"}, {0}});
    assert_ok(world, skirl_scene_advance(scene, world, 2.2));
    compare(world, &shot, 32.5, (part[]){{"spark"}, {"debris"}, {0}});
    skirl_scene_destroy(scene);
    skirl_world_destroy(world);
}

/* clang-format off */
#define FORM(mode, blend, look, mesh, ...) \
    {#mode " " #blend " " #look " " #mesh, SKIRL_RENDER_##mode, SKIRL_BLEND_##blend, \
     SKIRL_LOOK_##look, SKIRL_PRIMITIVE_##mesh, __VA_ARGS__}
/* clang-format on */

/* Each threshold is a little under what is measured. Puffs and flames show other noise than Skirl's
 * own, so they agree least. */
static const struct form {
    const char *name;
    skirl_render_mode mode;
    skirl_blend blend;
    skirl_look look;
    skirl_primitive mesh;
    float size, intensity;
    double least_db;
} forms[] = {
    FORM(BILLBOARD, ALPHA, SOFT, BOX, 2, 1, 53),
    FORM(BILLBOARD, ADDITIVE, SOFT, BOX, 0.1F, 9, 60),
    FORM(BILLBOARD, ALPHA, DISC, BOX, 0.3F, 1, 45),
    FORM(BILLBOARD, ALPHA, DISC, BOX, 2.5F, 1, 38),
    FORM(BILLBOARD, ADDITIVE, SPARK, BOX, 1.5F, 4, 39),
    FORM(STREAK, ADDITIVE, SPARK, BOX, 0.3F, 4, 42),
    FORM(HORIZONTAL, ADDITIVE, RING, BOX, 4, 1, 28),
    FORM(BILLBOARD, ALPHA, PUFF, BOX, 4, 1, 23),
    FORM(BILLBOARD, ALPHA, PUFF, BOX, 4, 4, 16),
    FORM(BILLBOARD, ADDITIVE, PUFF, BOX, 4, 1, 18.5),
    FORM(BILLBOARD, ADDITIVE, FLAME, BOX, 3, 1, 27),
    FORM(MESH, ALPHA, SOFT, BOX, 1, 1, 60),
    FORM(MESH, ALPHA, SOFT, OCTAHEDRON, 1.5F, 1, 60),
    FORM(MESH, ADDITIVE, SOFT, ICOSAHEDRON, 2, 1, 33),
    FORM(MESH, ADDITIVE, SOFT, BOX, 1.2F, 1, 30),
};

/* Some of each lie in the floor, and fade into it. */
static void every_form_and_look_is_the_same(void **state) {
    (void)state;
    const test_shot shot = shot_from((skirl_vec3){2, 5, 10}, (skirl_vec3){0, 2, 0});
    for (const struct form *form = forms; form < forms + SKL_COUNT(forms); form++) {
        skirl_particles_desc desc =
            cloud(form->blend, form->look, form->size, (skirl_color){0.9F, 0.6F, 0.3F, 0.8F}, 40);
        desc.name = "cloud";
        desc.lifetime = (skirl_range){0.2F, 1};
        desc.shape.size = (skirl_vec3){12, 5, 6};
        desc.shape.offset.y = 2;
        desc.velocity.speed = (skirl_range){1, 2};
        desc.velocity.spread = (float)SKL_PI;
        desc.color_over_life = (skirl_gradient){2, {0, 1}, {WHITE, {1, 0.7F, 1, 0.6F}}};
        desc.renderer.mode = form->mode;
        desc.renderer.mesh = form->mesh;
        desc.renderer.intensity = form->intensity;
        desc.renderer.speed_scale = 1;
        skirl_world *world = host_world();
        test_start(world, &desc, ORIGIN);
        assert_ok(world, skirl_world_step_ticks(world, 10, 0.4F));
        print_message("%s: ", form->name);
        compare(world, &shot, form->least_db, (part[]){{"cloud"}, {0}});
        skirl_world_destroy(world);
    }
}

/* Two missiles loop, and one ends its flight. */
static skirl_world *world_with_trails(skirl_tier tier, skirl_look look) {
    skirl_world_desc settings = host_world_desc(SKIRL_BACKEND_CPU);
    settings.tier = tier;
    skirl_world *world = test_world_from(&settings);
    skirl_effect exhaust = {0};
    skirl_particles_desc desc = skirl_particles_defaults();
    assert_ok(world, skirl_effect_find(world, "exhaust", &exhaust));
    assert_ok(world, skirl_particles_get_desc(world, exhaust, &desc));
    desc.name = "trail";
    desc.max_particles = 1024;
    desc.start_color.a = 0.5F;
    desc.renderer.look = look;
    desc.ribbon.opacity = 3;
    skirl_play_desc play = skirl_play_defaults();
    play.scale = 0.12F;
    skirl_effect effect = test_define(world, &desc);
    skirl_instance missiles[2] = {0};
    for (int tick = 0; tick <= 70; tick++) {
        for (int i = 0; i < 2 && (i == 0 || tick < 60); i++) {
            float t = (float)tick / 70;
            float angle = 7 * t + 3 * (float)i;
            play.position = (skirl_vec3){14 * t - 7, 3 + 2 * sinf(angle), 2 * cosf(angle)};
            assert_ok(world, tick == 0 ? skirl_effect_play(world, effect, &play, &missiles[i])
                                       : skirl_instance_move(world, missiles[i], play.position,
                                                             TEST_NO_TURN));
        }
        if (tick == 60) {
            assert_ok(world, skirl_instance_stop(world, missiles[1]));
        }
        assert_ok(world, skirl_world_step_ticks(world, 1, 0.4F));
    }
    return world;
}

static void trails_look_the_same_at_any_tier(void **state) {
    (void)state;
    const test_shot shot = shot_from((skirl_vec3){0, 5, 10}, (skirl_vec3){0, 3, 0});
    const part both[] = {{"trail", SKIRL_SHOW_PARTICLES}, {"trail", SKIRL_SHOW_RIBBON}, {0}};
    const struct {
        skirl_tier tier;
        skirl_look look;
        double least_db;
        const part *parts;
    } cases[] = {
        {SKIRL_TIER_ULTRA, SKIRL_LOOK_SOFT, 50, both},
        {SKIRL_TIER_LOW, SKIRL_LOOK_SOFT, 50, both},
        {SKIRL_TIER_ULTRA, SKIRL_LOOK_PUFF, 30, both + 1}, /* Their noise hides the ribbon. */
    };
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skirl_world *world = world_with_trails(cases[i].tier, cases[i].look);
        compare(world, &shot, cases[i].least_db, cases[i].parts);
        skirl_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_looks_the_same),
        cmocka_unit_test(every_form_and_look_is_the_same),
        cmocka_unit_test(trails_look_the_same_at_any_tier),
    };
    int failures = TEST_RUN(tests);
    SDL_Quit();
    return failures;
}
