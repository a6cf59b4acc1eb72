/* The shader's sweep against the C one. */
#include "fields/baking.h"
#include "fields/colliders_gpu.h"
#include "fields/fixture.h"
#include "gpu/record.h"
#include "probe.wgsl.h"
#include "world/world.h"

#include <string.h>

#define BALLS 8192
#define GROUP_SIZE 64

typedef struct probe_ball {
    skirl_vec3 origin;
    float radius;
    skirl_vec3 from;
    float padding;
    skirl_vec3 to;
    float more_padding;
} probe_ball;

typedef struct probe_contact {
    skirl_vec3 position;
    float hit;
    skirl_vec3 normal;
    float share;
    skirl_vec3 surface_velocity;
    float padding;
} probe_contact;

static void sweep_on_gpu(const skl_collider_table *table, const probe_ball *balls,
                         probe_contact *contacts) {
    static const skirl_allocator standard = {0};
    const skl_program_desc desc = {.label = "probe",
                                   .source = skl_probe_wgsl,
                                   .slots = {{SKL_SLOT_TABLE}, {SKL_SLOT_TABLE}, {SKL_SLOT_WRITE}}};
    const size_t bytes = BALLS * sizeof *contacts;
    skirl_error error = {0};
    skl_gpu *gpu = NULL;
    const skl_program *program = NULL;
    skl_readback *readback = NULL;
    skl_binding bindings[3] = {{0}};
    assert_ok(NULL, skl_gpu_create(test_device(), &standard, &error, &gpu));
    if (skl_gpu_program(gpu, &desc, &program) != SKIRL_OK) {
        fail_msg("%s", error.message);
    }
    assert_ok(NULL, skl_gpu_buffer(gpu, "contacts", bytes,
                                   WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc,
                                   &bindings[2].buffer));
    assert_ok(NULL, skl_readback_create(gpu, "contacts", bytes, &readback));

    assert_ok(NULL, skl_gpu_open(gpu));
    skl_collider_copy copy = {0};
    bindings[0] = skl_collider_copy_update(&copy, gpu, table);
    bindings[1] = skl_gpu_upload(gpu, balls, BALLS * sizeof *balls);
    skl_gpu_dispatch(gpu, program, bindings, BALLS / GROUP_SIZE, 1);
    skl_gpu_copy(gpu, bindings[2], skl_readback_target(readback), 0, bytes);
    assert_ok(NULL, skl_gpu_close(gpu));
    assert_ok(NULL, skl_gpu_wait(gpu));
    memcpy(contacts, skl_readback_data(readback), bytes);

    skl_collider_copy_release(&copy);
    skl_readback_destroy(readback);
    wgpuBufferRelease(bindings[2].buffer);
    skl_gpu_destroy(gpu);
}

/* Four of each primitive round `centre`, half of them on the move. */
static skl_colliders *scatter_colliders(skirl_vec3 centre, uint64_t *seed) {
    skl_colliders *colliders = new_colliders();
    for (int i = 0; i < PRIMITIVE_COUNT * 4; i++) {
        skl_pose pose = draw_pose(seed, 6);
        pose.position = skl_point_add(pose.position, centre);
        uint64_t id =
            add_collider(colliders, (skirl_primitive)(i / 4), pose, draw_vec3(seed, 1, 7));
        if (i % 2) {
            pose.position = skl_point_add(pose.position, draw_vec3(seed, -0.5F, 0.5F));
            pose.rotation = skl_quat_mix(pose.rotation, SKL_NO_ROTATION, 0.05F);
            move_collider(colliders, id, pose);
        }
    }
    return colliders;
}

static bool agree(const skl_collider_table *table, const probe_ball *ball,
                  const probe_contact *gpu) {
    skl_contact cpu;
    if (!skl_sweep(table, ball->origin, ball->from, ball->to, ball->radius, &cpu)) {
        return gpu->hit == 0;
    }
    return gpu->hit == 1 && fabsf(gpu->share - cpu.share) < 1e-3F &&
           skl_length(skl_sub(gpu->position, cpu.position)) < 1e-3F &&
           skl_length(skl_sub(gpu->normal, cpu.normal)) < 1e-2F &&
           skl_length(skl_sub(gpu->surface_velocity, cpu.surface_velocity)) < 1e-2F;
}

/* Rounding decides a path that only just grazes a surface. */
static void compare_sweeps(const skl_collider_table *table, skirl_vec3 centre, uint64_t *seed) {
    static probe_ball balls[BALLS];
    static probe_contact contacts[BALLS];
    for (int i = 0; i < BALLS; i++) {
        balls[i] = (probe_ball){centre, i % 2 ? 0.1F : 0, draw_vec3(seed, -6, 6)};
        balls[i].to = skl_add(balls[i].from, draw_vec3(seed, -3, 3));
    }
    sweep_on_gpu(table, balls, contacts);
    int hits = 0;
    int differences = 0;
    for (int i = 0; i < BALLS; i++) {
        hits += contacts[i].hit == 1;
        differences += !agree(table, &balls[i], &contacts[i]);
    }
    assert_in_range(hits, BALLS / 4, BALLS * 3 / 4);
    assert_in_range(differences, 0, 2);
}

static void test_both_sweeps_agree_near_and_far(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int far = 0; far < 2; far++) {
        skirl_vec3 centre = {far ? 1e5F : 0, 0, far ? -1e5F : 0};
        skl_colliders *colliders = scatter_colliders(centre, &seed);
        compare_sweeps(tick_colliders(colliders), centre, &seed);
        skl_colliders_destroy(colliders);
    }
}

static void test_both_sweeps_agree_on_baked_surfaces(void **state) {
    (void)state;
    uint64_t seed = 5;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_surface surfaces[3];
    surfaces[0] = bake_ground(world, hills, 33);
    surfaces[1] = bake_mesh(world, bowl_mesh(0.5F), 21);
    surfaces[2] = bake_mesh(world, ring_mesh(0.4F, 0.2F), 22);
    for (int i = 0; i < 30; i++) {
        skirl_vec3 scale = draw_vec3(&seed, 3, 7);
        scale.y *= i % 3 ? 1 : 0.1F;
        scale.z *= i % 4 ? 1 : -1;
        skl_pose pose = draw_pose(&seed, 6);
        skirl_vec3 place = skl_point_to_vec3(pose.position);
        skirl_collider placed = place_surface(world, surfaces[i % 3], place, scale);
        assert_ok(world, skirl_collider_teleport(world, placed, place, pose.rotation));
        if (i % 2) {
            assert_ok(world, skirl_collider_move(
                                 world, placed, skl_add(place, draw_vec3(&seed, -0.5F, 0.5F)),
                                 skl_quat_mix(pose.rotation, SKL_NO_ROTATION, 0.05F)));
        }
    }
    test_ticks(world, 1);
    compare_sweeps(skl_colliders_table(world->colliders), (skirl_vec3){0, 0, 0}, &seed);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_GPU(test_both_sweeps_agree_near_and_far),
        TEST_ON_GPU(test_both_sweeps_agree_on_baked_surfaces),
    };
    return TEST_RUN(tests);
}
