/* Ambient and specular occlusion, against the integrals that they estimate. */
#include "chart.h"

#include "base/alloc.h"

#define WEST "object West { geometry: box position: [-1, 20, 0] scale: [2, 40, 80] }"
#define NORTH "object North { geometry: box position: [0, 20, -1] scale: [80, 40, 2] }"

#define TRACED_ALONE SKIRL_FEATURE_SCREEN_OCCLUSION
#define SCREEN_ALONE SKIRL_FEATURE_TRACED_OCCLUSION
#define REACH_OF_SCALE 0.25
#define HORIZON_OF_HEIGHT 0.12

static chart drawn;

/* Of a floor so far from two endless walls: the cosine-weighted integral over the hemisphere, where
 * what is t away blocks 1 - (t / reach)². */
static double corner_openness(double west, double north, double reach) {
    const int count = 200;
    double blocked = 0;
    for (int ring = 0; ring < count; ring++) {
        for (int spoke = 0; spoke < count; spoke++) {
            double across = sqrt((ring + 0.5) / count);
            double turn = 2 * SKL_PI * (spoke + 0.5) / count;
            double nearness = fmax(across * cos(turn) / west, across * sin(turn) / north);
            blocked += nearness * reach > 1 ? 1 - pow(nearness * reach, -2) : 0;
        }
    }
    return 1 - blocked / (count * count);
}

/* On the floor and on a wall, which by symmetry are alike. */
static void check_corner(int walls, float gap, double reach, double tolerance) {
    double expected = corner_openness(gap, walls == 2 ? gap : INFINITY, reach);
    assert_near(share_at(&drawn, gap, 0, gap), expected, tolerance);
    assert_near(share_at(&drawn, 0, gap, gap), expected, tolerance);
}

static void occlusion_in_a_corner_is_near_its_analytic_value(void **state) {
    (void)state;
    assert_near(corner_openness(1, INFINITY, 1e6), 0.5, 0.001);
    assert_near(corner_openness(1, 1, 1e6), 0.25, 0.001);
    static const float gaps[] = {0.35F, 0.5F, 1, 1.5F};
    static const uint32_t ways[] = {0, TRACED_ALONE};
    for (int walls = 1; walls <= 2; walls++) {
        studio room = open_view(SKIRL_DEBUG_OCCLUSION, SKIRL_BACKEND_CPU,
                                WIDE_GROUND WEST
                                "%s camera C { position: [4, 6, 4] look_at: [0, 0, 0] fov: 30 }",
                                walls == 2 ? NORTH : "");
        for (size_t way = 0; way < how_many(1, SKL_COUNT(ways)); way++) {
            assert_ok(room.world, skirl_stage_set_without(room.stage, ways[way]));
            drawn.zoom = 2;
            draw_chart(&room, 0.1, &drawn);
            for (size_t i = 0; i < SKL_COUNT(gaps); i++) {
                check_corner(walls, gaps[i], REACH_OF_SCALE * sqrt(68), 0.06);
            }
        }
        close_studio(&room);
    }
    drawn.zoom = 1;
}

/* Its radius has to be many sites wide, so the picture is larger. */
static void the_screen_alone_comes_near_the_analytic_value(void **state) {
    (void)state;
    skip_unless_long();
    static const float gaps[] = {0.07F, 0.12F, 0.2F, 0.3F};
    const double radius = HORIZON_OF_HEIGHT * 2 * sqrt(48) * tan(SKL_PI / 18);
    for (int walls = 1; walls <= 2; walls++) {
        studio room = open_view(SKIRL_DEBUG_OCCLUSION, SKIRL_BACKEND_CPU,
                                WIDE_GROUND WEST
                                "%s camera C { position: [4, 4, 4] look_at: [0, 0, 0] fov: 20 }",
                                walls == 2 ? NORTH : "");
        assert_ok(room.world, skirl_stage_set_without(room.stage, SCREEN_ALONE));
        drawn.zoom = CHART_MOST_ZOOM;
        draw_once(room, &drawn);
        for (size_t i = 0; i < SKL_COUNT(gaps); i++) {
            check_corner(walls, gaps[i], radius, 0.08);
        }
    }
    drawn.zoom = 1;
}

/* Out to the horizon, through every level, and lying across the voxels. */
static void open_surfaces_do_not_shade_themselves(void **state) {
    (void)state;
    static const char *const surfaces[] = {
        WIDE_GROUND, "object Slope { geometry: plane scale: [400, 1, 400] rotation: [13, 0, 21] }",
        "object Roof { geometry: plane position: [0, 3, 0] scale: [400, 1, 400] }",
        "object Ball { geometry: sphere position: [0, 1, 0] scale: 4 }"};
    for (size_t i = 0; i < how_many(1, SKL_COUNT(surfaces)); i++) {
        draw_once(open_view(SKIRL_DEBUG_OCCLUSION, SKIRL_BACKEND_CPU,
                            "%s camera C { position: [0, 1.7, 9] look_at: [0, 1, 0] }",
                            surfaces[i]),
                  &drawn);
        assert_near(least_share(&drawn), 1, 0.02);
    }
}

/* The wall is just past the picture's left edge, and is thinner than any voxel. */
static void an_occluder_off_the_screen_still_occludes(void **state) {
    (void)state;
    studio room = open_view(SKIRL_DEBUG_OCCLUSION, SKIRL_BACKEND_CPU,
                            WIDE_GROUND
                            "object Wall { geometry: box position: [0, 2, 0] scale: [0.01, 4, 9] }"
                            "camera C { position: [2.9, 8, 0.01] look_at: [2.9, 0, 0] fov: 20 }");
    draw_chart(&room, 0.1, &drawn);
    assert_near(share_at(&drawn, 0.7F, 0, 0), corner_openness(0.7, INFINITY, 2), 0.06);
    if (test_is_long()) {
        assert_ok(room.world, skirl_stage_set_without(room.stage, SCREEN_ALONE));
        draw_chart(&room, 0.1, &drawn);
        assert_near(least_share(&drawn), 1, 0.01);
    }
    close_studio(&room);
}

/* The floor's image of the slab is where the lines from the eye to the slab's mirror image land. */
static void specular_occlusion_lies_where_the_image_of_an_occluder_does(void **state) {
    (void)state;
    skip_unless_long();
    draw_once(open_view(SKIRL_DEBUG_SPECULAR_OCCLUSION, SKIRL_BACKEND_CPU,
                        "object Floor { geometry: plane scale: [40, 1, 40] roughness: 0.1 }"
                        "object Slab { geometry: box position: [0, 1, 0] scale: [2, 0.1, 2] }"
                        "camera C { position: [0, 5, 12] look_at: [0, 0, 0] fov: 30 }"),
              &drawn);
    assert_near(share_at(&drawn, 0, 0, 2), 0, 0.15);
    assert_near(share_at(&drawn, 2.5F, 0, 2), 1, 0.02);
    assert_near(share_at(&drawn, 0, 0, 4), 1, 0.02);
}

int test_occlusion(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_in_a_corner_is_near_its_analytic_value),
        cmocka_unit_test(the_screen_alone_comes_near_the_analytic_value),
        cmocka_unit_test(open_surfaces_do_not_shade_themselves),
        cmocka_unit_test(an_occluder_off_the_screen_still_occludes),
        cmocka_unit_test(specular_occlusion_lies_where_the_image_of_an_occluder_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
