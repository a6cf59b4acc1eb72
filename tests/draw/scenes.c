#include "scenes.h"

#include "base/alloc.h"

#define LONG_LIFE_SECONDS 1000.0F

/* clang-format off */
#define GREY(level) {level, level, level, 1}
static const test_block arena[] = {
    {{0, -0.5F, 0},     {60, 1, 60},         GREY(0.03F)},
    {{-4, 2.5F, 4},     {1, 5, 1},           GREY(0.1F)},
    {{5, 2.5F, 1},      {1, 5, 1},           GREY(0.1F)},
    {{1.5F, 2.5F, -5},  {1, 5, 1},           GREY(0.1F)},
    {{-1.5F, 2.5F, 7},  {0.06F, 5, 0.06F},   GREY(0.2F)},
    {{2.2F, 2.5F, 5},   {0.08F, 5, 0.08F},   GREY(0.2F)},
    {{-7, 2.5F, -2},    {0.12F, 5, 0.12F},   GREY(0.2F)},
    {{0, 1, 6},         {9, 0.06F, 0.06F},   GREY(0.2F)},
};
/* clang-format on */

skirl_particles_desc still_particle(skirl_blend blend, skirl_look look, float size,
                                    skirl_color color) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.max_particles = 1;
    desc.emission.burst_count = 1;
    desc.lifetime = (skirl_range){LONG_LIFE_SECONDS, LONG_LIFE_SECONDS};
    desc.velocity.speed = (skirl_range){0, 0};
    desc.start_size = (skirl_range){size, size};
    desc.start_color = color;
    desc.renderer.blend = blend;
    desc.renderer.look = look;
    desc.renderer.softness = 0;
    return desc;
}

skirl_particles_desc cloud(skirl_blend blend, skirl_look look, float size, skirl_color color,
                           uint32_t count) {
    skirl_particles_desc desc = still_particle(blend, look, size, color);
    desc.max_particles = count;
    desc.emission.burst_count = count;
    desc.start_size.min = size / 2;
    desc.start_rotation.max = 2 * (float)SKL_PI;
    desc.shape.type = SKIRL_SHAPE_BOX;
    desc.shape.size = (skirl_vec3){8, 8, 8};
    desc.renderer.softness = 0.5F;
    return desc;
}

skirl_instance play_named(skirl_world *world, const char *name, skirl_vec3 position) {
    skirl_effect effect = {0};
    assert_ok(world, skirl_effect_find(world, name, &effect));
    return test_play(world, effect, position);
}

skirl_world *world_with(const skirl_particles_desc *desc, skirl_vec3 position) {
    skirl_world *world = host_world();
    test_start(world, desc, position);
    test_ticks(world, 1);
    return world;
}

test_light light_of(const skirl_particles_desc *desc, skirl_vec3 position, const test_shot *shot) {
    skirl_world *world = world_with(desc, position);
    test_picture picture = host_take(world, shot);
    test_light light = picture_light(picture);
    picture_free(picture);
    skirl_world_destroy(world);
    return light;
}

test_shot arena_shot(skirl_draw_path path) {
    test_shot shot = shot_on_path(path);
    shot.eye = (skirl_vec3){0, 5, 14};
    shot.target = (skirl_vec3){0, 1.5F, 0};
    shot.blocks = arena;
    shot.block_count = SKL_COUNT(arena);
    shot.background = (skirl_color){0.01F, 0.01F, 0.02F, 1};
    return shot;
}

typedef struct medley_row {
    skirl_render_mode mode;
    skirl_blend blend;
    skirl_look look;
    float size;
    skirl_color color;
    uint32_t count;
} medley_row;

/* clang-format off */
#define ROW(mode, blend, look, ...) \
    {SKIRL_RENDER_##mode, SKIRL_BLEND_##blend, SKIRL_LOOK_##look, __VA_ARGS__}
static const medley_row medley[] = {
    ROW(BILLBOARD,  ADDITIVE, SOFT,  9,    {0.3F, 0.2F, 0.6F, 0.05F}, 30),
    ROW(BILLBOARD,  ALPHA,    PUFF,  4,    {0.7F, 0.7F, 0.7F, 0.7F},  20),
    ROW(BILLBOARD,  ALPHA,    SOFT,  2,    {0.1F, 0.6F, 0.2F, 0.8F},  30),
    ROW(BILLBOARD,  ALPHA,    DISC,  0.6F, {0.8F, 0.1F, 0.1F, 0.9F},  40),
    ROW(BILLBOARD,  ADDITIVE, FLAME, 2,    {0.6F, 0.3F, 0.1F, 0.5F},  20),
    ROW(STREAK,     ADDITIVE, SPARK, 0.2F, {0.6F, 0.5F, 0.2F, 0.8F},  80),
    ROW(HORIZONTAL, ADDITIVE, RING,  4,    {0.1F, 0.4F, 0.5F, 0.5F},  10),
    ROW(MESH,       ADDITIVE, SOFT,  0.8F, {0.4F, 0.3F, 0, 0.8F},     10),
    ROW(NONE,       ALPHA,    SOFT,  0.4F, {0.2F, 0.3F, 0.9F, 0.8F},  6),
};
/* clang-format on */

void play_medley(skirl_world *world) {
    for (size_t i = 0; i < SKL_COUNT(medley); i++) {
        const medley_row *row = &medley[i];
        skirl_particles_desc desc = cloud(row->blend, row->look, row->size, row->color, row->count);
        desc.name = row->mode == SKIRL_RENDER_MESH ? MEDLEY_MESHES : NULL;
        desc.shape.offset.y = 3;
        desc.velocity.speed = (skirl_range){1, 2};
        desc.velocity.spread = (float)SKL_PI;
        desc.renderer.mode = row->mode;
        desc.renderer.speed_scale = 1;
        desc.ribbon.enabled = row->mode == SKIRL_RENDER_NONE;
        test_start(world, &desc, ORIGIN);
    }
}

skirl_world *medley_world(const skirl_world_desc *desc) {
    skirl_world *world = test_world_from(desc);
    play_medley(world);
    test_ticks(world, MEDLEY_TICKS);
    return world;
}
