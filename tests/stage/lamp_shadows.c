/* The shadows of lamps with no map, and the clipmap that they are traced through. */
#include "chart.h"

#include "base/alloc.h"

#define OVERHEAD "camera C { position: [0, 9, 0.01] look_at: [0, 0, 0] fov: 35 }"
#define LAMP_AT(place) "light L { type: point position: " place " radius: 0.02 range: 60 }"
#define SHADOWS SKIRL_DEBUG_LAMP_SHADOWS

#define VOXEL_METRES 0.25F /* On the floor, from OVERHEAD. */

static chart drawn, other;

/* Where the floor's share rises through a level, along x. */
static float rising_edge(float level) {
    const float step = 0.01F;
    for (int i = 0; i < 400; i++) {
        float x = 0.1F + step * (float)i;
        if (share_at(&drawn, x, 0, 0) >= level) {
            return x;
        }
    }
    fail_msg("the share never reaches %g", level);
    return 0;
}

/* A lamp of radius r, twice as high as an edge, has a penumbra 2 r wide. A disc shows a tenth of
 * itself 0.687 r from its middle. The slab is seen from below its level. */
static void a_penumbra_is_as_wide_as_theory_says(void **state) {
    (void)state;
    static const float radii[] = {0.4F, 0.8F};
    for (size_t i = 0; i < how_many(1, SKL_COUNT(radii)); i++) {
        drawn.zoom = 2;
        draw_once(open_view(SHADOWS, SKIRL_BACKEND_CPU,
                            WIDE_GROUND
                            "object Slab { geometry: box position: [-2, 4, 0] scale: [6, 0.02, 9] }"
                            "light L { type: point position: [0, 8, 0] radius: %g range: 60 }"
                            "camera C { position: [2, 3, 0.01] look_at: [2, 0, 0] fov: 45 }",
                            radii[i]),
                  &drawn);
        assert_near(rising_edge(0.9F) - rising_edge(0.1F), 2 * 0.687 * radii[i], 0.2 * radii[i]);
        assert_near(rising_edge(0.5F), 2, 0.15);
    }
    drawn.zoom = 1;
}

/* The wall has no thickness, and lies across the voxels in each way. The red lamp is close behind
 * it, and some hundreds of times the brighter there. Its own side is clear from three voxels out.
 */
static void a_lamp_behind_a_thin_wall_lights_nothing_on_this_side(void **state) {
    (void)state;
    static const float turns[] = {17, 0, 45};
    for (size_t i = 0; i < how_many(1, SKL_COUNT(turns)); i++) {
        draw_once(
            open_view(SHADOWS, SKIRL_BACKEND_CPU,
                      WIDE_GROUND OVERHEAD
                      "group G { rotation: [0, %g, 0]"
                      "object Wall { geometry: box position: [0, 1.5, 0] scale: [0.001, 3, 40] }"
                      "light Red { type: point position: [-0.1, 1, 0] color: [1, 0, 0] radius: 0.02"
                      "  intensity: 9 range: 60 }"
                      "light Green { type: point position: [3, 2, 0] color: [0, 1, 0] radius: 0.02"
                      "  intensity: 0.2 range: 60 } }",
                      turns[i]),
            &drawn);
        float turn = turns[i] * (float)SKL_PI / 180;
        skirl_vec3 out = {cosf(turn), 0, -sinf(turn)};
        for (int k = 0; k < 15; k++) {
            int row = k / 5;
            skirl_vec3 along = skl_scale((skirl_vec3){-out.z, 0, out.x}, (float)(row - 1));
            float gap = 0.6F + 0.35F * (float)(k % 5);
            skirl_vec3 here = shares_at(&drawn, skl_add_scaled(along, out, gap));
            skirl_vec3 there = shares_at(&drawn, skl_add_scaled(along, out, -gap - VOXEL_METRES));
            assert_near(here.x, 0, 0.002);
            assert_true(here.y > 0.5F);
            assert_near(there.x, 1, 0.03);
        }
    }
}

/* Far more lamps than rays, in two equal rows, of which the wall hides one. */
static void many_lamps_are_shadowed_in_proportion(void **state) {
    (void)state;
    skip_unless_long();
    draw_once(open_view(SHADOWS, SKIRL_BACKEND_CPU,
                        WIDE_GROUND OVERHEAD
                        "object Wall { geometry: box position: [-3, 2, 0] scale: [0.3, 4, 40] }"
                        "object Lamps { instances { grid: [2, 1, 12] spacing: [12, 0, 0.5] }"
                        "  geometry: sphere position: [-6, 3, -2.75] scale: 0.6"
                        "  emissive: [1, 1, 1] emissive_intensity: 50 }"),
              &drawn);
    assert_near(share_at(&drawn, 0, 0, 0), 0.5, 0.07);
}

static void only_what_is_solid_and_seen_casts_a_shadow(void **state) {
    (void)state;
    skip_unless_long();
    static const struct {
        const char *keys;
        float share;
    } slabs[] = {{"", 0},
                 {"@collidable", 0},
                 {"@collidable opacity: 0.3", 1},
                 {"@collidable visible: false", 1},
                 {"@collidable cast_shadows: false", 1},
                 {"@collidable emissive: [1, 1, 1] cast_light: false", 1},
                 {"@physics(mass: 1)", 0},
                 {"@physics(mass: 1) cast_shadows: false", 1}};
    for (size_t i = 0; i < SKL_COUNT(slabs); i++) {
        draw_once(open_view(SHADOWS, SKIRL_BACKEND_CPU,
                            WIDE_GROUND OVERHEAD LAMP_AT(
                                "[-4, 4, 0]") "object Slab { %s geometry: "
                                              "box position: [-2, 2, 0] scale: [1, 0.2, 1] }",
                            slabs[i].keys),
                  &drawn);
        assert_near(share_at(&drawn, 0, 0, 0), slabs[i].share, 0.01);
    }
}

static void the_shadow_follows_a_collider_that_comes_moves_and_goes(void **state) {
    (void)state;
    studio room = open_view(SHADOWS, SKIRL_BACKEND_CPU, WIDE_GROUND OVERHEAD LAMP_AT("[0, 4, 0]"));
    draw_chart(&room, 0.1, &drawn);
    assert_near(least_share(&drawn), 1, 0.01);

    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position = (skirl_vec3){-1, 2, 0};
    skirl_collider collider;
    assert_ok(room.world, skirl_collider_create(room.world, &desc, &collider));
    draw_chart(&room, 0.2, &drawn);
    assert_near(share_at(&drawn, -2, 0, 0), 0, 0.01);
    assert_near(share_at(&drawn, 2, 0, 0), 1, 0.01);

    assert_ok(room.world,
              skirl_collider_move(room.world, collider, (skirl_vec3){1, 2, 0}, SKL_NO_ROTATION));
    draw_chart(&room, 0.3, &drawn);
    assert_near(share_at(&drawn, -2, 0, 0), 1, 0.01);
    assert_near(share_at(&drawn, 2, 0, 0), 0, 0.01);

    assert_ok(room.world, skirl_collider_destroy(room.world, collider));
    draw_chart(&room, 0.4, &drawn);
    assert_near(least_share(&drawn), 1, 0.01);
    close_studio(&room);
}

/* There is nothing for the fragments to land on. */
static void the_shadow_stays_with_the_fragments_of_a_wall_and_goes_with_them(void **state) {
    if (test_backend(state) == SKIRL_BACKEND_GPU) {
        skip_unless_long();
    }
    studio room =
        open_view(SHADOWS, test_backend(state),
                  WIDE_GROUND OVERHEAD LAMP_AT(
                      "[-4, 2, 0]") "object Wall { geometry: box scale: [0.3, 3, 5]"
                                    "  position: [-2, 1.5, 0] @physics(static: true) "
                                    "  @destruction(fragment_count: 6, fragment_lifetime: 0) }"
                                    "cue { time: 0.05, break: \"Wall\" }");
    draw_chart(&room, 1.0 / 30, &drawn);
    assert_near(share_at(&drawn, 1, 0, 0), 0, 0.01);
    draw_chart(&room, 0.1, &drawn);
    assert_near(share_at(&drawn, 1, 0, 0), 0, 0.1);
    draw_chart(&room, 1.1, &drawn);
    assert_near(least_share(&drawn), 1, 0.01);
    close_studio(&room);
}

/* The ridge is 1 m high and the lamp 3 m, so the shadow ends half as far again from the lamp. */
static void height_fields_distance_fields_and_meshes_occlude(void **state) {
    (void)state;
    skip_unless_long();
    static const char *const ridges[] = {
        "@collidable geometry { heights: [[0, 1, 0], [0, 1, 0]] } scale: [1.5, 1, 8]",
        "@collidable geometry { vertices: [[0, 0, -4], [0, 0, 4], [0, 1, 4], [0, 1, -4]]"
        "  faces: [[0, 1, 2], [0, 2, 3]] }",
        "geometry { vertices: [[-1, 0, -1], [1, 0, -1], [0, 1, -1], [-1, 0, 1], [1, 0, 1],"
        "  [0, 1, 1]] faces: [[0, 2, 1], [3, 4, 5], [0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4],"
        "  [2, 0, 3], [2, 3, 5]] } scale: [0.75, 1, 2]"};
    for (size_t i = 0; i < SKL_COUNT(ridges); i++) {
        studio room =
            open_view(SHADOWS, SKIRL_BACKEND_CPU,
                      WIDE_GROUND OVERHEAD LAMP_AT("[-5, 3, 0]") "object Ridge { %s }", ridges[i]);
        draw_chart(&room, 0.1, &drawn);
        assert_near(share_at(&drawn, -1.5F, 0, 0), 1, 0.01);
        assert_near(share_at(&drawn, 1.3F, 0, 0), 0, 0.01);
        assert_near(share_at(&drawn, 4, 0, 0), 1, 0.01);
        assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_OCCLUSION));
        assert_ok(room.world, skirl_stage_set_without(room.stage, SKIRL_FEATURE_SCREEN_OCCLUSION));
        draw_once(room, &drawn);
        assert_true(share_at(&drawn, 0.85F, 0, 0) < 0.93F);
        assert_near(share_at(&drawn, 4, 0, 0), 1, 0.01);
    }
}

/* The camera travels, turns and closes in, past things that stand, move and break. */
static void a_scrolled_clipmap_equals_a_fresh_one(void **state) {
    (void)state;
    const char *text = WIDE_GROUND
        "object Posts { instances { grid: [12, 1, 6] spacing: [3, 0, 3] } geometry: cylinder"
        "  position: [-9, 1, -9] scale: [0.5, 2, 0.5] }"
        "object Cart { geometry: box position: [9, 1, 1.5] velocity: [5, 0, 0] }"
        "object Wall { geometry: box position: [16, 3, -1] scale: [3, 2, 0.3]"
        "  @physics(static: true) @destruction(fragment_count: 4) }"
        "cue { time: 0.3, break: \"Wall\" }"
        "camera C { @keyframes(keys: [{time: 0, position: [-9, 12, 22], look_at: [0, 0, 0]},"
        "  {time: 1, position: [21, 3, 6], look_at: [15, 1, 0]}]) }";
    studio room = open_view(SKIRL_DEBUG_CLIPMAP, SKIRL_BACKEND_CPU, "%s", text);
    static const double times[] = {0.1, 0.5, 0.6, 0.65, 0.7};
    for (size_t i = 0; i < SKL_COUNT(times); i++) {
        other = drawn;
        draw_chart(&room, times[i], &drawn);
    }
    close_studio(&room);
    const size_t bytes = sizeof(float[HEIGHT][WIDTH][4]);
    assert_memory_not_equal(drawn.shares, other.shares, bytes);
    room = open_view(SKIRL_DEBUG_CLIPMAP, SKIRL_BACKEND_CPU, "%s", text);
    draw_chart(&room, 0.7, &other);
    close_studio(&room);
    assert_memory_equal(drawn.shares, other.shares, bytes);
}

static void moving_props_past_the_limit_are_counted(void **state) {
    (void)state;
    skip_unless_long();
    studio room = open_view(SHADOWS, SKIRL_BACKEND_CPU,
                            WIDE_GROUND OVERHEAD
                            "object Motes { instances { grid: [100, 1, 82] spacing: [1, 0, 1] }"
                            "  geometry: box scale: 0.01 velocity: [1, 0, 0] }");
    draw_chart(&room, 0.1, &drawn);
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(room.world, skirl_stage_get_stats(room.stage, &stats));
    assert_int_equal(stats.dropped_occluders, 8200 - 8192);
    close_studio(&room);
}

/* The map looks straight down, and so reaches 1 m from the middle of the floor. */
static void a_mapped_lamp_is_traced_beyond_its_map(void **state) {
    (void)state;
    draw_once(open_view(SHADOWS, SKIRL_BACKEND_CPU,
                        WIDE_GROUND OVERHEAD
                        "object Wall { geometry: box position: [1.5, 0.5, 0] scale: [0.3, 1, 3] }"
                        "light L { type: point position: [0, 0.5, 0] cast_shadows: true }"),
              &drawn);
    assert_near(share_at(&drawn, 2.6F, 0, 0), 0, 0.02);
    assert_near(share_at(&drawn, -2.6F, 0, 0), 1, 0.1);
}

int test_lamp_shadows(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_penumbra_is_as_wide_as_theory_says),
        cmocka_unit_test(a_lamp_behind_a_thin_wall_lights_nothing_on_this_side),
        cmocka_unit_test(a_mapped_lamp_is_traced_beyond_its_map),
        cmocka_unit_test(many_lamps_are_shadowed_in_proportion),
        cmocka_unit_test(only_what_is_solid_and_seen_casts_a_shadow),
        cmocka_unit_test(the_shadow_follows_a_collider_that_comes_moves_and_goes),
        TEST_ON_BOTH(the_shadow_stays_with_the_fragments_of_a_wall_and_goes_with_them),
        cmocka_unit_test(height_fields_distance_fields_and_meshes_occlude),
        cmocka_unit_test(a_scrolled_clipmap_equals_a_fresh_one),
        cmocka_unit_test(moving_props_past_the_limit_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
