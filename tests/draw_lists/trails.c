/* Ribbons and stretched sprites in the lists. */
#include "rig.h"

#define TIP_METRES 0.07 /* Of trail_desc's ribbon. */

/* Along x, at that y. */
static void fly(test_rig *rig, skirl_instance instance, float x, float y) {
    assert_ok(rig->world,
              skirl_instance_move(rig->world, instance, (skirl_vec3){x, y, 0}, TEST_NO_TURN));
    test_ticks(rig->world, 1);
}

/* The area of the triangles, as the length of a ribbon of trail_desc's width. */
static double ribbon_metres(const skirl_lists *lists) {
    double area = 0;
    for (const uint32_t *at = lists->indices; at < lists->indices + lists->index_count; at += 3) {
        skirl_vec3 corner = lists->vertices[at[0]].position;
        area += 0.5 * skl_length(skl_cross(skl_sub(lists->vertices[at[1]].position, corner),
                                           skl_sub(lists->vertices[at[2]].position, corner)));
    }
    return area / 0.2;
}

static float least_x(const skirl_lists *lists) {
    float least = INFINITY;
    for (uint32_t i = 0; i < lists->vertex_count; i++) {
        least = fminf(least, lists->vertices[i].position.x);
    }
    return least;
}

static void a_ribbon_runs_on_to_its_instance_and_breaks_at_a_jump(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = trail_desc();
    skirl_instance instance = test_start(rig.world, &desc, (skirl_vec3){-8, 0, 0});
    fly(&rig, instance, -5.5F, 0);
    /* The host's own puffs are no part of it. */
    assert_ok(rig.world, skirl_instance_emit(rig.world, instance, &(skirl_puff){{0, 5, 0}}, 1));
    fly(&rig, instance, -3.5F, 0);
    fly(&rig, instance, -1.5F, 0);
    float tail = least_x(rig_fill(&rig));
    assert_true(rig.lists->draw_count == 1 && tail < -7);
    assert_near(ribbon_metres(rig.lists), -1.5 + TIP_METRES - tail, 1.0e-3);
    for (uint32_t i = 0; i < rig.lists->vertex_count; i++) {
        assert_near(fabsf(rig.lists->vertices[i].position.y), 0.1, 1.0e-5);
    }
    assert_ok(rig.world,
              skirl_instance_teleport(rig.world, instance, (skirl_vec3){4, 0, 0}, TEST_NO_TURN));
    fly(&rig, instance, 4, 0);
    fly(&rig, instance, 8, 0);
    assert_in_range(10 * ribbon_metres(rig_fill(&rig)), 80, 110);
    assert_ok(rig.world, skirl_instance_show(rig.world, instance, SKIRL_SHOW_PARTICLES));
    assert_int_equal(rig_fill(&rig)->vertex_count, 0);
    rig_stop(&rig);
}

static void a_ribbon_is_cut_to_the_view_and_leaves_no_gap_in_it(void **state) {
    (void)state;
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = trail_desc();
    desc.emission.rate_over_distance = 1 / 30.0F; /* No particle is in view. */
    fly(&rig, test_start(rig.world, &desc, (skirl_vec3){-315, 0, 0}), 315, 0);
    assert_true(least_x(rig_fill(&rig)) < -EYE_METRES);
    assert_in_range(ribbon_metres(rig.lists), 29, 91);
    rig_stop(&rig);
}

static void a_thinned_trail_is_drawn_in_more_pieces(void **state) {
    (void)state;
    uint32_t sprites[2] = {0};
    for (int is_low = 0; is_low < 2; is_low++) {
        skirl_world_desc settings = test_world_desc(SKIRL_BACKEND_CPU);
        settings.tier = is_low ? SKIRL_TIER_LOW : SKIRL_TIER_ULTRA;
        test_rig rig = rig_start(&settings, NULL);
        skirl_particles_desc desc = trail_desc();
        desc.emission.rate_over_distance = 8;
        desc.renderer.mode = SKIRL_RENDER_BILLBOARD;
        desc.renderer.stretch_along_path = true;
        fly(&rig, test_start(rig.world, &desc, (skirl_vec3){-8, 0, 0}), 8.05F, 0);
        sprites[is_low] = rig_fill(&rig)->sprite_count;
        assert_near(ribbon_metres(rig.lists), 8.05 + TIP_METRES - least_x(rig.lists), 1.0e-3);
        assert_true(rig.lists->sprites[sprites[is_low] / 2].up.x > 0.2F);
        assert_true(is_low == (test_stats(rig.world).particles < sprites[is_low] / 2));
        rig_stop(&rig);
    }
    assert_in_range(sprites[1], sprites[0] * 3 / 4, sprites[0] + 4);
}

/* More emitters than the lists' table holds, and than their hash table has places. */
static void thousands_of_trails_keep_apart(void **state) {
    (void)state;
    enum { IDLE = 5000, TRAILS = 20 };
    test_rig rig = rig_start(NULL, NULL);
    skirl_particles_desc desc = trail_desc();
    skirl_effect effect = test_define(rig.world, &desc);
    skirl_instance trails[TRAILS];
    for (uint32_t i = 0; i < IDLE + TRAILS; i++) {
        uint32_t trail = i / 256;
        skirl_vec3 start = {-3, 0.4F * (float)trail, 0};
        skirl_instance instance = test_play(rig.world, effect, start);
        trails[trail] = i % 256 == 0 ? instance : trails[trail];
    }
    for (int x = -1; x <= 3; x += 2) {
        for (uint32_t i = 0; i < TRAILS; i++) {
            skirl_vec3 at = {(float)x + 0.5F, 0.4F * (float)i, 0};
            assert_ok(rig.world, skirl_instance_move(rig.world, trails[i], at, TEST_NO_TURN));
        }
        test_ticks(rig.world, 1);
    }
    float tail = least_x(rig_fill(&rig));
    assert_near(ribbon_metres(rig.lists), TRAILS * (3.5 + TIP_METRES - tail), 0.01);
    rig_stop(&rig);
}

/* The most sprites that are drawn over one piece of ribbon, although they lie behind it. */
static uint32_t worst_misorder(const skirl_lists *lists) {
    uint32_t worst = 0;
    uint32_t drawn = 0;
    for (const skirl_draw *draw = lists->draws; draw < lists->draws + lists->draw_count; draw++) {
        drawn += draw->kind == SKIRL_DRAW_SPRITES ? draw->count : 0;
        for (uint32_t i = 0; draw->kind == SKIRL_DRAW_TRIANGLES && i < draw->count; i += 6) {
            const uint32_t *piece = &lists->indices[draw->first + i];
            float z = 0.5F *
                      (lists->vertices[piece[0]].position.z + lists->vertices[piece[5]].position.z);
            assert_true(drawn == 0 || lists->sprites[drawn - 1].position.z <= z + 1.0e-4F);
            uint32_t behind = drawn;
            while (behind < lists->sprite_count &&
                   lists->sprites[behind].position.z < z - 1.0e-4F) {
                behind++;
            }
            worst = skl_max_u32(worst, behind - drawn);
        }
    }
    return worst;
}

static void ribbons_and_sprites_take_turns(void **state) {
    (void)state;
    const uint32_t layers[] = {1, 4, 1000};
    for (size_t i = 0; i < SKL_COUNT(layers); i++) {
        skirl_lists_desc room = rig_room();
        room.ribbon_layers = layers[i];
        test_rig rig = rig_start(NULL, &room);
        skirl_particles_desc desc = trail_desc();
        desc.renderer.mode = SKIRL_RENDER_BILLBOARD;
        skirl_instance instance = test_start(rig.world, &desc, (skirl_vec3){1, 1, -80});
        assert_ok(rig.world,
                  skirl_instance_move(rig.world, instance, (skirl_vec3){1, 1, 0}, TEST_NO_TURN));
        test_ticks(rig.world, 1);
        const skirl_lists *lists = rig_fill(&rig);
        assert_in_range(lists->sprite_count, 80, 81);
        assert_in_range(lists->draw_count, 2, 2 * layers[i] + 1);
        uint32_t bound = lists->sprite_count / layers[i];
        assert_in_range(worst_misorder(lists), bound / 2, bound);
        rig_stop(&rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ribbon_runs_on_to_its_instance_and_breaks_at_a_jump),
        cmocka_unit_test(a_ribbon_is_cut_to_the_view_and_leaves_no_gap_in_it),
        cmocka_unit_test(a_thinned_trail_is_drawn_in_more_pieces),
        cmocka_unit_test(thousands_of_trails_keep_apart),
        cmocka_unit_test(ribbons_and_sprites_take_turns),
    };
    return TEST_RUN(tests);
}
