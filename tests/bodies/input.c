/* What cloth, ropes and soft bodies refuse, and the untidy input that they take. */
#include "bodies/rig.h"

#define INVALID SKIRL_ERROR_INVALID

/* A square in XZ whose triangles share no vertex, with one that has no area and a loose vertex. */
static const skirl_vec3 loose_corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0},
                                           {0, 0, 1}, {1, 0, 1}, {5, 5, 5}};
static const uint32_t loose_indices[] = {0, 1, 2, 3, 4, 5, 2, 3, 5};
static const skirl_mesh loose_square = {loose_corners, NULL, 7, loose_indices, 3};

static void refuse_pin(skirl_world *world, skirl_pin pin, skirl_result result, const char *words) {
    const skirl_pin pins[] = {{0}, pin};
    skirl_cloth_desc cloth = rig_sheet(4, 1);
    skirl_rope_desc rope = skirl_rope_defaults();
    skirl_soft_desc soft = skirl_soft_defaults();
    cloth.pins = rope.pins = soft.pins = pins;
    cloth.pin_count = rope.pin_count = soft.pin_count = 2;
    assert_refused(world, skirl_cloth_create(world, &cloth, NULL), result, words);
    assert_refused(world, skirl_rope_create(world, &rope, NULL), result, words);
    assert_refused(world, skirl_soft_create(world, &soft, NULL), result, words);
}

static void bad_pins_are_refused_by_name(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_cloth_desc desc = rig_sheet(4, 1);
    skirl_body sheet = rig_cloth(world, &desc);
    skirl_collider gone = rig_floor(world);
    assert_ok(world, skirl_collider_destroy(world, gone));
    uint64_t hash = test_hash(world);

    refuse_pin(world, (skirl_pin){100000}, INVALID, "pins[1].vertex is 100000");
    refuse_pin(world, (skirl_pin){1, gone}, SKIRL_ERROR_STALE_HANDLE, "pins[1].collider");
    refuse_pin(world, (skirl_pin){1, .body = sheet}, INVALID, "pins[1].body");
    refuse_pin(world, (skirl_pin){1, gone, sheet}, INVALID, "pins[1] names both");
    desc.pin_count = 1;
    assert_refused(world, skirl_cloth_create(world, &desc, NULL), INVALID, "pins");
    desc.mesh = &loose_square;
    desc.pins = &(skirl_pin){6};
    assert_refused(world, skirl_cloth_create(world, &desc, NULL), INVALID, "in no triangle");
    assert_refused(world, skirl_body_release_pins(world, sheet, 0, 1), INVALID, "no pins");

    assert_int_equal(test_hash(world), hash);
    assert_int_equal(test_stats(world).body_particles, 16);
    skirl_world_destroy(world);
}

static void refuse_mesh(skirl_world *world, skirl_mesh mesh, const char *words) {
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    skirl_soft_desc soft = skirl_soft_defaults();
    cloth.mesh = soft.mesh = &mesh;
    assert_refused(world, skirl_cloth_create(world, &cloth, NULL), INVALID, words);
    assert_refused(world, skirl_soft_create(world, &soft, NULL), INVALID, words);
}

static void bad_meshes_and_numbers_are_refused_by_name(void **state) {
    skirl_world *world = rig_world(state, 0);
    const skirl_vec3 broken[] = {{0, 0, 0}, {0, NAN, 1}, {1, 0, 0}};
    refuse_mesh(world, (skirl_mesh){broken, NULL, 3, loose_indices, 1}, "mesh.positions[1]");
    refuse_mesh(world, (skirl_mesh){loose_corners, NULL, 5, loose_indices, 2}, "mesh.indices[5]");
    refuse_mesh(world, (skirl_mesh){loose_corners, NULL, 7, loose_indices + 6, 1}, "any area");

    skirl_cloth_desc cloth = rig_sheet(SKIRL_MAX_CLOTH_RESOLUTION + 1, 1);
    assert_true(skirl_cloth_create(world, &cloth, NULL) != SKIRL_OK);
    assert_contains(skirl_world_error(world)->message, "columns");
    cloth = rig_sheet(4, 0);
    assert_refused(world, skirl_cloth_create(world, &cloth, NULL), INVALID, "scale");
    skirl_rope_desc rope = skirl_rope_defaults();
    rope.end = rope.start;
    assert_refused(world, skirl_rope_create(world, &rope, NULL), INVALID, "length");
    skirl_soft_desc soft = skirl_soft_defaults();
    soft.stiffness = NAN;
    assert_refused(world, skirl_soft_create(world, &soft, NULL), INVALID, "stiffness");
    skirl_world_destroy(world);
}

static void an_untidy_mesh_hangs_as_one_piece(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_cloth_desc desc = rig_sheet(2, 1);
    desc.mesh = &loose_square;
    desc.damping = 0.1F;
    desc.pins = (const skirl_pin[]){{0}, {3}};
    desc.pin_count = 2;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 90);
    const rig_shot *shot = rig_look(world, cloth);
    assert_int_equal(shot->count, 4);
    assert_near(shot->low.y, -1, 0.02);
    skirl_world_destroy(world);
}

/* A box with no lid has no volume to keep, but keeps its shape. */
static void an_open_soft_body_stands(void **state) {
    const skirl_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1},
                                  {0, 1, 0}, {1, 1, 0}, {1, 1, 1}, {0, 1, 1}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 4, 1, 1, 4, 5, 1, 5, 2,
                                2, 5, 6, 2, 6, 3, 3, 6, 7, 3, 7, 0, 0, 7, 4};
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.mesh = &(skirl_mesh){corners, NULL, 8, indices, 10};
    desc.position.y = 0.2F;
    skirl_body box = rig_soft(world, &desc);
    test_ticks(world, 60);
    const rig_shot *shot = rig_look(world, box);
    assert_near(shot->high.y - shot->low.y, 1, 0.1);
    assert_near(shot->low.y, 0.1, 0.1);
    skirl_world_destroy(world);
}

static void every_solid_shape_makes_a_soft_body_of_its_size(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 9;
    desc.scale = (skirl_vec3){1, 2, 1};
    for (desc.shape = 0; desc.shape < SKIRL_PRIMITIVE_TORUS; desc.shape++) {
        const rig_shot *shot = rig_look(world, rig_soft(world, &desc));
        assert_int_equal(shot->count, 9 * 9 * 9 - 7 * 7 * 7);
        assert_near(rig_distance(skl_sub(shot->high, shot->low), desc.scale), 0, 0.01);
    }
    desc.shape = SKIRL_PRIMITIVE_PLANE;
    assert_refused(world, skirl_soft_create(world, &desc, NULL), INVALID, "plane");
    skirl_world_destroy(world);
}

static void a_destroyed_body_is_stale(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_rope_desc desc = skirl_rope_defaults();
    skirl_body rope = rig_rope(world, &desc);
    assert_ok(world, skirl_body_destroy(world, rope));
    rig_rope(world, &desc);
    assert_int_equal(skirl_body_destroy(world, rope), SKIRL_ERROR_STALE_HANDLE);
    assert_int_equal(skirl_body_release_pins(world, rope, 0, 1), SKIRL_ERROR_STALE_HANDLE);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(bad_pins_are_refused_by_name),
        TEST_ON_CPU(bad_meshes_and_numbers_are_refused_by_name),
        TEST_ON_BOTH(an_untidy_mesh_hangs_as_one_piece),
        TEST_ON_BOTH(an_open_soft_body_stands),
        TEST_ON_CPU(every_solid_shape_makes_a_soft_body_of_its_size),
        TEST_ON_CPU(a_destroyed_body_is_stale),
    };
    return TEST_RUN(tests);
}
