/* A host's meshes and props, and the set that keeps them from picture to picture. */
#include "yard.h"

#include "base/alloc.h"
#include "stage/stage.h"
#include "world/world.h"

#include <string.h>

static const skirl_color white = {1, 1, 1, 1};

static void assert_same(const photo *a, const photo *b) {
    assert_memory_equal(a->pixels, b->pixels, sizeof a->pixels);
}

static void a_prop_looks_as_the_same_object_does(void **state) {
    (void)state;
    studio room = open_studio("object { geometry: capsule position: [1, 0, 0] scale: [2, 5, 2] "
                              "color: [1, 0.5, 0] roughness: 0.6 metallic: 0 }",
                              SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    photo object;
    photo prop;
    look_from(&room, (skirl_vec3){0, 0, 10}, (skirl_vec3){0});
    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_NORMALS));
    take_photo(&room, 0, &object);
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    assert_ok(yard.world, skirl_stage_set_debug_view(yard.stage, SKIRL_DEBUG_NORMALS));
    add_shape(&yard, SKIRL_PRIMITIVE_CAPSULE, (skirl_color){1, 0.5F, 0, 1},
              (skirl_prop_pose){{1, 0, 0}, {0, 0, 0, 2}, {2, 5, 2}});
    assert_int_equal(snap(&yard, &prop).drawn_instances, 1);
    assert_same(&object, &prop);
    close_studio(&room);
    close_studio(&yard);
}

static skirl_prop_pose pose_in_grid(uint32_t i, float z) {
    uint32_t row = i / 6;
    return pose_at(2 * (float)(i % 6) - 5, 2 * (float)row - 3, z, 1.5F);
}

static skirl_prop add_to_grid(const studio *yard, uint32_t i, float z, skirl_stage_mesh mesh) {
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.mesh = mesh;
    desc.tint = (skirl_color){(float)i / 24, 0.5F, 1 - (float)i / 24, 1};
    desc.moves = i % 2 == 1;
    skirl_prop_pose pose = pose_in_grid(i, z);
    skirl_prop prop;
    assert_ok(yard->world, skirl_props_add(yard->stage, &desc, &pose, 1, &prop));
    return prop;
}

/* The later meshes take the room of those that were destroyed. */
static void a_set_that_was_changed_equals_one_made_so(void **state) {
    (void)state;
    enum { COUNT = 24 };
    studio changed = open_yard(SKIRL_STAGE_DRAFT, 0);
    studio made = open_yard(SKIRL_STAGE_DRAFT, 0);
    skirl_scene *crowd = read_scene("object { geometry: sphere instances { count: 9 } }"
                                    "object { geometry: cube velocity: [1, 0, 0] }");
    skirl_scene *lone = read_scene("object { geometry: torus scale: 3 velocity: [1, 0, 0] }");
    skirl_stage_mesh meshes[COUNT];
    skirl_prop props[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        meshes[i] = make_sheet(&changed, 1 + i % 5);
        props[i] = add_to_grid(&changed, i, -9, meshes[i]);
    }
    assert_ok(changed.world, skirl_stage_show_scene(changed.stage, crowd));
    assert_int_equal(snap(&changed, NULL).instances, COUNT + 10);
    for (uint32_t i = 0; i < COUNT; i++) {
        skirl_prop_pose pose = pose_in_grid(i, 0);
        if (i % 5 < 2) {
            assert_ok(changed.world, skirl_props_move(changed.stage, &props[i], &pose, 1));
        } else {
            assert_ok(changed.world, skirl_props_remove(changed.stage, &props[i], 1));
            assert_ok(changed.world, skirl_stage_mesh_destroy(changed.stage, meshes[i]));
        }
    }
    assert_ok(changed.world, skirl_stage_show_scene(changed.stage, lone));
    assert_ok(made.world, skirl_stage_show_scene(made.stage, lone));
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i % 5 == 4) {
            add_to_grid(&changed, i, 0, make_sheet(&changed, 4));
        }
        if (i % 5 < 2 || i % 5 == 4) {
            add_to_grid(&made, i, 0, make_sheet(&made, i % 5 == 4 ? 4 : 1 + i % 5));
        }
    }
    photo pictures[2];
    assert_int_equal(snap(&changed, &pictures[0]).drawn_instances, 15);
    assert_int_equal(snap(&made, &pictures[1]).drawn_instances, 15);
    assert_same(&pictures[0], &pictures[1]);
    skirl_scene_destroy(crowd);
    skirl_scene_destroy(lone);
    close_studio(&changed);
    close_studio(&made);
}

static void a_kept_scene_shows_what_a_new_one_would(void **state) {
    (void)state;
    static const char text[] = FROM_ABOVE MATT_FLOOR
        "object { geometry: cube position: [0, 1, 0] velocity: [2, 0, 0] }"
        "object { geometry: cube position: [0, 1, 2] emissive: [1, 0, 0] flicker: 1 "
        "cast_light: false }";
    studio kept = open_studio(text, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    studio fresh = open_studio(text, SKIRL_STAGE_DRAFT, SKIRL_TIER_LOW);
    photo pictures[3];
    take_photo(&kept, 0, &pictures[0]);
    uint64_t version = kept.stage->set.still_version;
    take_photo(&kept, 1, &pictures[1]);
    take_photo(&fresh, 1, &pictures[2]);
    assert_same(&pictures[1], &pictures[2]);
    skirl_vec3 lamp = {0, 1.5F, 2};
    assert_true(fabsf(light_at(&pictures[0], lamp).x - light_at(&pictures[1], lamp).x) > 0.01F);
    assert_int_equal(kept.stage->set.still_count, 1);
    assert_int_equal(kept.stage->set.still_version, version);
    close_studio(&kept);
    close_studio(&fresh);
}

static void a_mesh_with_normals_has_one_side_even_when_mirrored(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.mesh = make_sheet(&yard, 1);
    skirl_prop_pose pose = pose_at(0, 0, 0, 3);
    skirl_prop prop;
    photo pictures[2];
    assert_ok(yard.world, skirl_props_add(yard.stage, &desc, &pose, 1, &prop));
    assert_int_equal(snap(&yard, &pictures[0]).drawn_triangles, 2);
    pose.scale.x = -3;
    assert_ok(yard.world, skirl_props_move(yard.stage, &prop, &pose, 1));
    assert_int_equal(snap(&yard, &pictures[1]).drawn_triangles, 2);
    assert_same(&pictures[0], &pictures[1]);
    look_from(&yard, (skirl_vec3){0, 0, -10}, (skirl_vec3){0});
    assert_int_equal(snap(&yard, NULL).drawn_triangles, 0);
    close_studio(&yard);
}

/* Floats there are 6 cm apart. */
static void props_are_as_exact_far_from_the_origin(void **state) {
    (void)state;
    photo pictures[2];
    for (int far = 0; far < 2; far++) {
        float x = far ? 1.0e6F : 0;
        studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
        assert_ok(yard.world, skirl_stage_set_debug_view(yard.stage, SKIRL_DEBUG_NORMALS));
        add_shape(&yard, SKIRL_PRIMITIVE_TORUS, white,
                  (skirl_prop_pose){{x, 0, 0}, {1, 2, 3, 4}, {0.1F, 0.1F, 0.1F}});
        look_from(&yard, (skirl_vec3){x, 0, 0.125F}, (skirl_vec3){x, 0, 0});
        assert_in_range(snap(&yard, &pictures[far]).drawn_triangles, 200, 5000);
        close_studio(&yard);
    }
    assert_same(&pictures[0], &pictures[1]);
}

static skirl_vec3 travel_at_centre(const studio *yard) {
    static const unsigned char source[] =
        "@group(0) @binding(0) var travels: texture_2d<f32>;"
        "@group(0) @binding(1) var<storage, read_write> found: vec4f;"
        "@compute @workgroup_size(1) fn main() {"
        "    found = textureLoad(travels, textureDimensions(travels) / 2u, 0); }";
    static const skl_program_desc desc = {"travel", source, {{SKL_SLOT_TEXELS}, {SKL_SLOT_WRITE}}};
    photo picture;
    assert_ok(yard->world, skirl_stage_render(yard->stage, (uint8_t *)picture.pixels));
    skl_gpu *gpu = yard->world->gpu;
    const skl_program *program = NULL;
    skl_readback *readback = NULL;
    assert_ok(yard->world, skl_gpu_program(gpu, &desc, &program));
    assert_ok(yard->world, skl_readback_create(gpu, "travel", sizeof(skl_vec4), &readback));
    assert_ok(yard->world, skl_gpu_open(gpu));
    skl_binding bindings[] = {{.texture = yard->stage->main.travel.view}, {yard->stage->pixels}};
    skl_gpu_dispatch(gpu, program, bindings, 1, 1);
    skl_gpu_copy(gpu, bindings[1], skl_readback_target(readback), 0, sizeof(skl_vec4));
    assert_ok(yard->world, skl_gpu_close(gpu));
    assert_ok(yard->world, skl_gpu_wait(gpu));
    skirl_vec3 travel;
    memcpy(&travel, skl_readback_data(readback), sizeof travel);
    skl_readback_destroy(readback);
    return travel;
}

/* The point of the ball that faces the camera was, before it turned, 0.2 radians further left. */
static void a_moving_prop_writes_how_far_it_has_travelled(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_LIVE, 0);
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.moves = true;
    skirl_prop_pose start = pose_at(0, -0.5F, 0, 4);
    skirl_prop_pose end = pose_at(0, 0, 0, 4);
    end.rotation = (skirl_quat){0, sinf(0.1F), 0, cosf(0.1F)};
    skirl_prop ball;
    assert_ok(yard.world, skirl_props_add(yard.stage, &desc, &start, 1, &ball));
    assert_near(skl_length(travel_at_centre(&yard)), 0, 0);

    assert_ok(yard.world, skirl_props_move(yard.stage, &ball, &end, 1));
    skirl_vec3 travel = travel_at_centre(&yard);
    assert_near(travel.x, 2 * sinf(0.2F), 0.005);
    assert_near(travel.y, 0.5, 0.001);
    assert_near(travel.z, 2 - 2 * cosf(0.2F), 0.02);
    assert_near(skl_length(travel_at_centre(&yard)), 0, 0);

    assert_ok(yard.world, skirl_props_teleport(yard.stage, &ball, &start, 1));
    assert_near(skl_length(travel_at_centre(&yard)), 0, 0);
    assert_ok(yard.world, skirl_props_move(yard.stage, &ball, &end, 1));
    assert_ok(yard.world, skirl_stage_cut(yard.stage));
    assert_near(skl_length(travel_at_centre(&yard)), 0, 0);
    close_studio(&yard);
}

static void a_bad_prop_is_refused_and_changes_nothing(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    skirl_world *world = yard.world;
    skirl_stage *stage = yard.stage;
    skirl_prop props[2] = {add_shape(&yard, SKIRL_PRIMITIVE_BOX, white, pose_at(0, 0, 0, 1)),
                           add_shape(&yard, SKIRL_PRIMITIVE_BOX, white, pose_at(2, 0, 0, 1))};
    assert_ok(world, skirl_props_remove(stage, (skirl_prop[]){props[1], props[1]}, 2));
    photo pictures[2];
    snap(&yard, &pictures[0]);

    const skirl_prop_desc good = skirl_prop_defaults();
    skirl_prop_desc bad[6] = {good, good, good, good, good, good};
    static const char *const words[] = {"shape", "tint", "wetness", "paisley", "mesh", "material"};
    bad[0].shape = SKIRL_PRIMITIVE_ICOSAHEDRON + 1;
    bad[1].tint.g = -1;
    bad[2].wetness = NAN;
    bad[3].pattern = "paisley";
    bad[4].mesh.id = props[0].id;
    bad[5].material.id = props[0].id;
    skirl_prop_pose poses[2] = {pose_at(0, 2, 0, 1), pose_at(0, 3, 0, 1)};
    for (size_t i = 0; i < SKL_COUNT(bad); i++) {
        assert_refused(world, skirl_props_add(stage, &bad[i], poses, 2, NULL),
                       i < 4 ? SKIRL_ERROR_INVALID : SKIRL_ERROR_STALE_HANDLE, words[i]);
    }
    assert_refused(world, skirl_props_add(stage, &good, poses, UINT32_MAX, NULL), SKIRL_ERROR_LIMIT,
                   "500000");
    assert_refused(world, skirl_props_add(stage, &good, NULL, 1, NULL), SKIRL_ERROR_INVALID,
                   "poses");
    assert_refused(world, skirl_props_move(stage, props, poses, 2), SKIRL_ERROR_STALE_HANDLE,
                   "props[1]");
    assert_refused(world, skirl_props_remove(stage, props, 2), SKIRL_ERROR_STALE_HANDLE,
                   "props[1]");
    poses[1].position.z = INFINITY;
    assert_refused(world, skirl_props_add(stage, &good, poses, 2, NULL), SKIRL_ERROR_INVALID,
                   "poses[1].position");
    poses[0].rotation.w = 0;
    assert_refused(world, skirl_props_teleport(stage, props, poses, 1), SKIRL_ERROR_INVALID,
                   "poses[0].rotation");
    assert_int_equal(snap(&yard, &pictures[1]).instances, 1);
    assert_same(&pictures[0], &pictures[1]);
    close_studio(&yard);
}

static void a_bad_mesh_or_one_in_use_is_refused(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    skirl_world *world = yard.world;
    skirl_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    uint32_t indices[] = {0, 1, 3};
    skirl_mesh triangle = {corners, NULL, 3, indices, 1};
    skirl_stage_mesh_desc desc = skirl_stage_mesh_defaults();
    skirl_prop_desc prop_desc = skirl_prop_defaults();
    skirl_stage_mesh *mesh = &prop_desc.mesh;
    assert_refused(world, skirl_stage_mesh_create(yard.stage, &desc, mesh), SKIRL_ERROR_INVALID,
                   "positions");
    desc.mesh = &triangle;
    assert_refused(world, skirl_stage_mesh_create(yard.stage, &desc, mesh), SKIRL_ERROR_INVALID,
                   "indices[2]");
    indices[2] = 2;
    desc.normals = (skirl_vec3[]){{0, 0, 1}, {0, NAN, 1}, {0, 0, 1}};
    assert_refused(world, skirl_stage_mesh_create(yard.stage, &desc, mesh), SKIRL_ERROR_INVALID,
                   "normals[1]");
    desc.normals = NULL;
    assert_ok(world, skirl_stage_mesh_create(yard.stage, &desc, mesh));

    skirl_prop_pose pose = pose_at(0, 0, 0, 1);
    skirl_prop prop;
    skirl_stage *other = NULL;
    skirl_stage_desc other_desc = skirl_stage_defaults();
    assert_ok(world, skirl_stage_create(world, &other_desc, &other));
    assert_refused(world, skirl_props_add(other, &prop_desc, &pose, 1, &prop),
                   SKIRL_ERROR_STALE_HANDLE, "this stage's");
    skirl_stage_destroy(other);
    assert_ok(world, skirl_props_add(yard.stage, &prop_desc, &pose, 1, &prop));
    assert_refused(world, skirl_stage_mesh_destroy(yard.stage, *mesh), SKIRL_ERROR_ORDER, "props");
    assert_ok(world, skirl_props_remove(yard.stage, &prop, 1));
    assert_ok(world, skirl_stage_mesh_destroy(yard.stage, *mesh));
    assert_refused(world, skirl_stage_mesh_destroy(yard.stage, *mesh), SKIRL_ERROR_STALE_HANDLE,
                   "destroyed");
    close_studio(&yard);
}

int test_props(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_looks_as_the_same_object_does),
        cmocka_unit_test(a_set_that_was_changed_equals_one_made_so),
        cmocka_unit_test(a_kept_scene_shows_what_a_new_one_would),
        cmocka_unit_test(a_mesh_with_normals_has_one_side_even_when_mirrored),
        cmocka_unit_test(props_are_as_exact_far_from_the_origin),
        cmocka_unit_test(a_moving_prop_writes_how_far_it_has_travelled),
        cmocka_unit_test(a_bad_prop_is_refused_and_changes_nothing),
        cmocka_unit_test(a_bad_mesh_or_one_in_use_is_refused),
    };
    return TEST_RUN(tests);
}
