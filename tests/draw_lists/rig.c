#include "rig.h"

skirl_lists_frame_desc rig_frame(void) {
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    frame.view[14] = -EYE_METRES;
    frame.projection[10] = FAR_METRES / (NEAR_METRES - FAR_METRES);
    frame.projection[11] = -1;
    frame.projection[14] = NEAR_METRES * frame.projection[10];
    frame.projection[15] = 0;
    frame.width = frame.height = 1000;
    return frame;
}

skirl_lists_desc rig_room(void) {
    skirl_lists_desc room = skirl_lists_defaults();
    room.max_sprites = 2048;
    room.max_vertices = 4096;
    return room;
}

test_rig rig_start(const skirl_world_desc *world, const skirl_lists_desc *room) {
    skirl_lists_desc usual = rig_room();
    test_rig rig = {world ? test_world_from(world) : test_world(SKIRL_BACKEND_CPU), NULL,
                    rig_frame()};
    assert_ok(rig.world, skirl_lists_create(rig.world, room ? room : &usual, &rig.lists));
    return rig;
}

void rig_stop(test_rig *rig) {
    skirl_world_destroy(rig->world);
    skirl_lists_destroy(rig->lists);
}

static void check_numbers(const void *item, size_t bytes) {
    const float *numbers = item;
    float sum = 0;
    for (size_t i = 0; i < bytes / sizeof *numbers; i++) {
        sum += 0 * numbers[i];
    }
    assert_true(sum == 0 && numbers[offsetof(skirl_sprite, fade) / sizeof *numbers] > 0);
}

const skirl_lists *rig_fill(test_rig *rig) {
    const skirl_lists *lists = rig->lists;
    assert_ok(rig->world, skirl_lists_fill(rig->world, &rig->frame, rig->lists));
    uint32_t sprites = 0;
    uint32_t indices = 0;
    for (uint32_t i = 0; i < lists->draw_count; i++) {
        skirl_draw draw = lists->draws[i];
        uint32_t *drawn = draw.kind == SKIRL_DRAW_SPRITES ? &sprites : &indices;
        assert_true(draw.first == *drawn && draw.count > 0 && draw.texture == 0);
        assert_true(i == 0 ||
                    (draw.kind != SKIRL_DRAW_SOLIDS && draw.kind != lists->draws[i - 1].kind));
        *drawn += draw.count;
    }
    assert_true(sprites == lists->sprite_count && sprites <= lists->max_sprites);
    assert_true(indices == lists->index_count && indices <= lists->max_indices && indices % 3 == 0);
    assert_true(lists->vertex_count <= lists->max_vertices);
    for (uint32_t i = 0; i < sprites; i++) {
        check_numbers(&lists->sprites[i], sizeof(skirl_sprite));
        assert_int_equal(lists->sprites[i].reserved, 0);
    }
    for (uint32_t i = 0; i < indices; i++) {
        assert_true(lists->indices[i] < lists->vertex_count);
        check_numbers(&lists->vertices[lists->indices[i]], offsetof(skirl_vertex, normal));
    }
    return lists;
}

skirl_particles_desc trail_desc(void) {
    skirl_particles_desc desc = test_burst(0);
    desc.max_particles = 1024;
    desc.emission.rate_over_distance = 1;
    desc.start_size = (skirl_range){0.2F, 0.2F};
    desc.renderer.mode = SKIRL_RENDER_NONE;
    desc.ribbon.enabled = true;
    return desc;
}

static void play_clouds(skirl_world *world) {
    for (uint32_t i = 0; i < 24; i++) {
        skirl_particles_desc desc = test_burst(i % 4 == SKIRL_RENDER_MESH ? 3 : 11);
        desc.max_particles = 16;
        desc.start_size = (skirl_range){0.005F, 1.5F};
        desc.start_rotation.max = 6;
        desc.shape.type = SKIRL_SHAPE_SPHERE;
        desc.shape.radius = 4;
        desc.velocity.speed.max = 2;
        desc.velocity.spread = 3;
        desc.local_space = i % 5 == 0;
        desc.color_over_life = (skirl_gradient){2, {0, 0.1F}, {{3, 1, 0, 1}, {0, 1, 1, 0.5F}}};
        desc.renderer.mode = (skirl_render_mode)(i % 4);
        desc.renderer.look = (skirl_look)(i / 4);
        desc.renderer.blend = i % 3 ? SKIRL_BLEND_ALPHA : SKIRL_BLEND_ADDITIVE;
        desc.renderer.speed_scale = 0.5F;
        test_start(world, &desc, ORIGIN);
    }
}

void play_everything(skirl_world *world, skirl_vec3 (*to_host)(skirl_vec3 position)) {
    play_clouds(world);
    skirl_particles_desc desc = trail_desc();
    desc.emission.rate_over_distance = 4;
    desc.renderer.mode = SKIRL_RENDER_BILLBOARD;
    desc.renderer.look = SKIRL_LOOK_PUFF;
    desc.renderer.stretch_along_path = true;
    skirl_effect effect = test_define(world, &desc);
    skirl_instance trails[] = {test_play(world, effect, ORIGIN), test_play(world, effect, ORIGIN)};
    for (int tick = 0; tick < 30; tick++) {
        for (int i = 0; i < 2; i++) {
            float t = (float)(tick * (2 * i - 1)) / 8;
            skirl_vec3 at = {t * t / 4, t, t * (3 - fabsf(t))};
            assert_ok(world, skirl_instance_move(world, trails[i], to_host ? to_host(at) : at,
                                                 TEST_NO_TURN));
        }
        assert_ok(world, skirl_world_step_ticks(world, 1, 0.5F));
    }
}
