/* Mesh particles. */
#include "base/alloc.h"
#include "scenes.h"

#include <stdlib.h>

static skirl_particles_desc solid(skirl_blend blend, skirl_primitive mesh, float size) {
    skirl_particles_desc desc = still_particle(blend, SKIRL_LOOK_SOFT, size, WHITE);
    desc.renderer.mode = SKIRL_RENDER_MESH;
    desc.renderer.mesh = mesh;
    return desc;
}

static double covered_pixels(test_picture picture) {
    double sum = 0;
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        sum += picture.pixels[i].a;
    }
    return sum;
}

/* Cauchy's theorem: a convex solid's mean shadow is a quarter of its surface. */
static void each_mesh_casts_the_shadow_of_its_solid(void **state) {
    (void)state;
    const skirl_primitive meshes[] = {SKIRL_PRIMITIVE_BOX, SKIRL_PRIMITIVE_OCTAHEDRON,
                                      SKIRL_PRIMITIVE_ICOSAHEDRON};
    const double surfaces[] = {6, sqrt(3), 5 * sqrt(3) * pow(0.5 / sin(2 * SKL_PI / 5), 2)};
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.lens = LENS_ORTHOGRAPHIC;
    shot.width = 400;
    shot.height = 400;
    shot.eye.z = 25;
    enum { SIDE = 10, COUNT = SIDE * SIDE };
    skirl_puff grid[COUNT];
    for (int i = 0; i < COUNT; i++) {
        div_t cell = div(i, SIDE);
        grid[i] = (skirl_puff){{(float)(2 * cell.rem - 9), (float)(2 * cell.quot - 9), 0}};
    }
    for (size_t i = 0; i < SKL_COUNT(meshes); i++) {
        skirl_particles_desc desc = solid(SKIRL_BLEND_ALPHA, meshes[i], 1);
        desc.max_particles = COUNT;
        desc.emission.burst_count = 0;
        skirl_world *world = host_world();
        assert_ok(world, skirl_instance_emit(world, test_start(world, &desc, ORIGIN), grid, COUNT));
        test_ticks(world, 1);
        test_picture picture = host_take(world, &shot);
        double shadow = covered_pixels(picture) / COUNT / pow(shot_pixels_per_metre(&shot), 2);
        assert_near(shadow / (surfaces[i] / 4), 1, 0.04);
        picture_free(picture);
        skirl_world_destroy(world);
    }
}

static void a_solid_hides_the_sprites_behind_it(void **state) {
    skirl_particles_desc mesh = solid(SKIRL_BLEND_ALPHA, SKIRL_PRIMITIVE_ICOSAHEDRON, 2);
    mesh.start_color = (skirl_color){0, 1, 0, 1};
    skirl_particles_desc glow =
        still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 6, (skirl_color){1, 0, 0, 1});
    skirl_world *world = world_with(&mesh, ORIGIN);
    test_start(world, &glow, (skirl_vec3){0, 0, -2});
    test_ticks(world, 1);
    test_shot shot = shot_on_path(test_path(state));
    for (int reversed = 0; reversed < 2; reversed++) {
        shot.view.reversed_depth = reversed;
        test_picture picture = host_take(world, &shot);
        assert_true(picture_middle(picture).g > 0.2);
        assert_near(picture_middle(picture).r, 0, 0);
        assert_near(picture_at(picture, SHOT_WIDTH / 2 + 15, SHOT_HEIGHT / 2).r, 1, 0);
        picture_free(picture);
    }
    skirl_world_destroy(world);
}

static void solids_show_without_an_opaque_pass(void **state) {
    (void)state;
    skirl_particles_desc desc = solid(SKIRL_BLEND_ALPHA, SKIRL_PRIMITIVE_BOX, 3);
    skirl_world *world = world_with(&desc, (skirl_vec3){-4, 1, 1});
    test_shot shot = arena_shot(SKIRL_PATH_RASTER);
    test_picture in_opaque_pass = host_take(world, &shot);
    assert_true(picture_light(in_opaque_pass).peak > 0.4);
    shot.skips_opaque = true;
    assert_same_picture(host_take(world, &shot), in_opaque_pass, FAST_PATH_DB);
    picture_free(in_opaque_pass);
    skirl_world_destroy(world);
}

static void an_additive_mesh_adds_light_in_facets_and_hides_behind_walls(void **state) {
    (void)state;
    skirl_particles_desc desc = solid(SKIRL_BLEND_ADDITIVE, SKIRL_PRIMITIVE_ICOSAHEDRON, 4);
    desc.start_color = (skirl_color){0, 1, 0, 1};
    const test_block wall = {{-5, 0, 3}, {10, 10, 0.1F}};
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.background = (skirl_color){1, 0, 0, 1};
    shot.blocks = &wall;
    shot.block_count = 1;
    skirl_world *world = world_with(&desc, ORIGIN);
    test_picture picture = host_take(world, &shot);
    skirl_color upper = picture_at(picture, SHOT_WIDTH / 2 + 4, SHOT_HEIGHT / 2 - 12);
    skirl_color lower = picture_at(picture, SHOT_WIDTH / 2 + 4, SHOT_HEIGHT / 2 + 12);
    assert_near(upper.r, 1, 0);
    assert_true(lower.g > 0 && upper.g > 1.2 * lower.g);
    assert_near(picture_at(picture, SHOT_WIDTH / 2 - 4, SHOT_HEIGHT / 2).g, 0, 0);
    picture_free(picture);
    skirl_world_destroy(world);
}

static void an_additive_mesh_is_hottest_along_its_edges(void **state) {
    (void)state;
    skirl_particles_desc desc = solid(SKIRL_BLEND_ADDITIVE, SKIRL_PRIMITIVE_ICOSAHEDRON, 8);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    test_light light = light_of(&desc, ORIGIN, &shot);
    double mean = light.total / (SKL_PI * pow(4 * shot_pixels_per_metre(&shot), 2));
    assert_true(light.peak > 10 * mean);
}

/* The camera follows the mesh, so that only its turning shows. */
static double change_over_a_second(float speed) {
    skirl_particles_desc desc = solid(SKIRL_BLEND_ALPHA, SKIRL_PRIMITIVE_BOX, 2);
    desc.velocity.direction = (skirl_vec3){1, 0, 0};
    desc.velocity.speed = (skirl_range){speed, speed};
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    skirl_world *world = world_with(&desc, ORIGIN);
    test_picture before = host_take(world, &shot);
    test_ticks(world, 60);
    shot.eye.x = speed;
    shot.target.x = speed;
    test_picture after = host_take(world, &shot);
    double psnr = picture_psnr(before, after);
    picture_free(before);
    picture_free(after);
    skirl_world_destroy(world);
    return psnr;
}

static void a_mesh_tumbles_as_it_moves_and_rests_when_it_stops(void **state) {
    (void)state;
    assert_true(isinf(change_over_a_second(0)));
    assert_true(change_over_a_second(1.5F) < 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mesh_casts_the_shadow_of_its_solid),
        TEST_ON_PATHS(a_solid_hides_the_sprites_behind_it),
        cmocka_unit_test(solids_show_without_an_opaque_pass),
        cmocka_unit_test(an_additive_mesh_adds_light_in_facets_and_hides_behind_walls),
        cmocka_unit_test(an_additive_mesh_is_hottest_along_its_edges),
        cmocka_unit_test(a_mesh_tumbles_as_it_moves_and_rests_when_it_stops),
    };
    return TEST_RUN(tests);
}
