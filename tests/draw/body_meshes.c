/* Bodies' vertices, indices and transforms for a host's own renderer. */
#include "body_tests.h"

#include <string.h>

#define ROOM 2048U

typedef struct meshes {
    skirl_mesh_counts counts;
    skirl_body_vertex vertices[ROOM];
    uint32_t indices[ROOM];
    skirl_piece_transform transforms[ROOM];
} meshes;

static meshes got, expected;

static skirl_mesh_arrays_desc arrays_for(const skirl_body *bodies, uint32_t count, meshes *into) {
    skirl_mesh_arrays_desc desc = skirl_mesh_arrays_defaults();
    desc.bodies = bodies;
    desc.body_count = count;
    desc.vertices = into->vertices;
    desc.indices = into->indices;
    desc.transforms = into->transforms;
    desc.vertex_capacity = desc.index_capacity = desc.transform_capacity = ROOM;
    return desc;
}

static void read_arrays(skirl_world *world, const skirl_body *bodies, uint32_t count, bool unplaced,
                        meshes *into) {
    skirl_mesh_arrays_desc desc = arrays_for(bodies, count, into);
    desc.unplaced = unplaced;
    into->counts.size = sizeof into->counts;
    assert_ok(world, skirl_bodies_count_meshes(world, bodies, count, &into->counts));
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_bodies_fill_arrays(world, &desc));
}

static void assert_close(skirl_vec3 a, skirl_vec3 b, double tolerance) {
    assert_near(skl_length(skl_sub(a, b)), 0, tolerance);
}

/* Each triangle must be wound about its normal. */
static double area_of(const meshes *mesh) {
    double sum = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->counts.indices; at += 3) {
        const skirl_body_vertex *first = &mesh->vertices[at[0]];
        skirl_vec3 twice = skl_cross(skl_sub(mesh->vertices[at[1]].position, first->position),
                                     skl_sub(mesh->vertices[at[2]].position, first->position));
        assert_true(skl_dot(twice, first->normal) >= 0.5F * skl_length(twice));
        sum += skl_length(twice) / 2;
    }
    return sum;
}

static void a_cloth_has_its_area_its_uvs_and_its_previous_place(void **state) {
    skirl_world *world = weightless_world(test_world_desc(test_backend(state)));
    skirl_cloth_desc cloth = skirl_cloth_defaults();
    cloth.columns = 5;
    cloth.rows = 3;
    cloth.scale = (skirl_vec3){4, 1, 2};
    cloth.velocity.y = 6;
    cloth.wind_response = 0;
    skirl_body sheet = {0};
    assert_ok(world, skirl_cloth_create(world, &cloth, &sheet));
    assert_ok(world, skirl_world_step_ticks(world, 3, 0.5F));
    read_arrays(world, &sheet, 1, false, &got);
    assert_int_equal(got.counts.vertices, 15);
    assert_near(area_of(&got), 8, 1.0e-3);
    for (const skirl_body_vertex *at = got.vertices; at < got.vertices + 15; at++) {
        assert_close(at->position, (skirl_vec3){4 * at->u - 2, 0.25F, 2 * at->v - 1}, 3.0e-3);
        assert_close(skl_sub(at->position, at->previous), (skirl_vec3){0, 0.1F, 0}, 2.0e-3);
    }
    skirl_world_destroy(world);
}

static void what_has_torn_has_no_size(void **state) {
    (void)state;
    skirl_world *world = weightless_world(test_world_desc(SKIRL_BACKEND_CPU));
    skirl_body bodies[TROUPE];
    add_troupe(world, 1, bodies);
    tear_faces(world, bodies[SHEET], 6);
    read_arrays(world, &bodies[SHEET], 1, false, &got);
    assert_near(area_of(&got), 1 - 6 / 18.0, 1.0e-4);
    tear_faces(world, bodies[ROPE], 1);
    read_arrays(world, &bodies[ROPE], 1, false, &got);
    const uint32_t lines[] = {0, 0, 1, 2, 2, 3, 3, 4, 4, 5};
    assert_int_equal(got.counts.indices, SKL_COUNT(lines));
    assert_memory_equal(got.indices, lines, sizeof lines);
    assert_near(got.vertices[5].radius, 0.15, 1.0e-6);
    skirl_world_destroy(world);
}

/* Z is up, the axes are left-handed, and lengths are in centimetres. */
static skirl_world *foreign_troupe(skirl_backend backend, skirl_body bodies[TROUPE]) {
    skirl_world_desc desc = host_world_desc(backend);
    test_shot unused = {0};
    assert_true(host_take_space(2, &desc, &unused));
    skirl_world *world = weightless_world(desc);
    add_troupe(world, desc.units_per_metre, bodies);
    assert_ok(world, skirl_world_step_ticks(world, 3, 0.4F));
    return world;
}

static void transforms_place_the_unplaced_vertices(void **state) {
    (void)state;
    skirl_body bodies[TROUPE];
    skirl_world *world = foreign_troupe(SKIRL_BACKEND_CPU, bodies);
    read_arrays(world, &bodies[RUBBLE], 1, false, &expected);
    read_arrays(world, &bodies[RUBBLE], 1, true, &got);
    assert_int_equal(got.counts.transforms, 5);
    assert_true(area_of(&expected) > 6 * 100 * 100);
    for (uint32_t i = 0; i < got.counts.vertices; i++) {
        const skirl_piece_transform *by = &got.transforms[got.vertices[i].piece];
        skirl_vec3 point = skl_scale(got.vertices[i].position, by->scale);
        assert_close(skl_add(by->position, skl_rotate(by->rotation, point)),
                     expected.vertices[i].position, 0.01);
        assert_close(skl_add(by->previous_position, skl_rotate(by->previous_rotation, point)),
                     expected.vertices[i].previous, 0.01);
    }
    for (uint32_t piece = 1; piece < 5; piece++) {
        skirl_transform transform = {.size = sizeof transform};
        assert_ok(world, skirl_rigid_get_transform(world, bodies[RUBBLE], piece, &transform));
        assert_close(got.transforms[piece].position, transform.position, 0.01);
    }
    skirl_world_destroy(world);
}

static WGPUBuffer make_buffer(size_t bytes, WGPUBufferUsage usage) {
    WGPUBufferDescriptor desc = {.usage = usage | WGPUBufferUsage_CopySrc, .size = bytes};
    return wgpuDeviceCreateBuffer(skirl_device_webgpu(test_device()), &desc);
}

/* It releases the buffer. */
static void read_buffer(WGPUBuffer buffer, void *into) {
    const skirl_allocator allocator = {0};
    skirl_error error = {0};
    skl_gpu *gpu = NULL;
    skl_readback *readback = NULL;
    size_t bytes = wgpuBufferGetSize(buffer);
    assert_ok(NULL, skl_gpu_create(test_device(), &allocator, &error, &gpu));
    assert_ok(NULL, skl_readback_create(gpu, "a mesh", bytes, &readback));
    assert_ok(NULL, skl_gpu_open(gpu));
    skl_gpu_copy(gpu, (skl_binding){buffer}, skl_readback_target(readback), 0, bytes);
    assert_ok(NULL, skl_gpu_close(gpu));
    assert_ok(NULL, skl_gpu_wait(gpu));
    memcpy(into, skl_readback_data(readback), bytes);
    skl_readback_destroy(readback);
    skl_gpu_destroy(gpu);
    wgpuBufferRelease(buffer);
}

/* Whole numbers read as tiny floats, so they must be equal. */
static void assert_same_words(const void *a, const void *b, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float first = 0;
        float second = 0;
        memcpy(&first, (const char *)a + at, sizeof first);
        memcpy(&second, (const char *)b + at, sizeof second);
        assert_near(first, second, fpclassify(second) == FP_SUBNORMAL ? 0 : 1.0e-3);
    }
}

static void buffers_get_what_arrays_do(void **state) {
    skirl_body bodies[TROUPE];
    skirl_world *world = foreign_troupe(test_backend(state), bodies);
    assert_ok(world, skirl_bodies_prepare_buffers(world));
    for (int unplaced = 0; unplaced < 2; unplaced++) {
        skirl_mesh_buffers_desc desc = skirl_mesh_buffers_defaults();
        desc.bodies = bodies;
        desc.body_count = TROUPE;
        desc.unplaced = unplaced;
        desc.vertices = make_buffer(sizeof got.vertices, WGPUBufferUsage_Storage);
        desc.indices = make_buffer(sizeof got.indices, WGPUBufferUsage_Storage);
        desc.transforms = make_buffer(sizeof got.transforms, WGPUBufferUsage_Storage);
        assert_ok(world, skirl_bodies_fill_buffers(world, &desc));
        read_buffer(desc.vertices, got.vertices);
        read_buffer(desc.indices, got.indices);
        read_buffer(desc.transforms, got.transforms);
        memset(&expected, 0, sizeof expected);
        read_arrays(world, bodies, TROUPE, unplaced, &expected);
        assert_int_equal(expected.counts.transforms, 6);
        assert_same_words(got.vertices, expected.vertices, sizeof got.vertices);
        assert_memory_equal(got.indices, expected.indices, sizeof got.indices);
        assert_same_words(got.transforms, expected.transforms, sizeof got.transforms);
    }
    skirl_world_destroy(world);
}

static void bad_calls_are_refused_by_name(void **state) {
    (void)state;
    skirl_world *world = weightless_world(test_world_desc(SKIRL_BACKEND_GPU));
    skirl_body sheet = add_sheet(world, ORIGIN, 1, 1);
    skirl_mesh_arrays_desc arrays = arrays_for(&sheet, 1, &got);
    assert_refused(world, skirl_bodies_fill_arrays(world, &arrays), SKIRL_PENDING, "capture");
    arrays.index_capacity = 95;
    assert_refused(world, skirl_bodies_fill_arrays(world, &arrays), SKIRL_ERROR_LIMIT,
                   "index_capacity has room for 95; the bodies need 96");

    skirl_mesh_buffers_desc buffers = skirl_mesh_buffers_defaults();
    buffers.bodies = &sheet;
    buffers.body_count = 1;
    assert_refused(world, skirl_bodies_fill_buffers(world, &buffers), SKIRL_ERROR_ORDER,
                   "skirl_bodies_prepare_buffers");
    assert_ok(world, skirl_bodies_prepare_buffers(world));
    buffers.indices = make_buffer(sizeof got.indices, WGPUBufferUsage_Index);
    assert_refused(world, skirl_bodies_fill_buffers(world, &buffers), SKIRL_ERROR_INVALID,
                   "indices must have Storage");
    buffers.vertices = make_buffer(24 * sizeof(skirl_body_vertex), WGPUBufferUsage_Storage);
    assert_refused(world, skirl_bodies_fill_buffers(world, &buffers), SKIRL_ERROR_LIMIT,
                   "vertices has room for 24");
    assert_ok(world, skirl_body_destroy(world, sheet));
    assert_refused(world, skirl_bodies_fill_buffers(world, &buffers), SKIRL_ERROR_STALE_HANDLE,
                   "gone");
    wgpuBufferRelease(buffers.indices);
    wgpuBufferRelease(buffers.vertices);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_cloth_has_its_area_its_uvs_and_its_previous_place),
        cmocka_unit_test(what_has_torn_has_no_size),
        cmocka_unit_test(transforms_place_the_unplaced_vertices),
        TEST_ON_BOTH(buffers_get_what_arrays_do),
        cmocka_unit_test(bad_calls_are_refused_by_name),
    };
    return TEST_RUN(tests);
}
