/* The shader's sweep against the C one. */
#include "fields/fixture.h"
#include "gpu/record.h"
#include "probe.wgsl.h"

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
    bindings[0] = skl_gpu_upload(gpu, table->rows, table->row_count * sizeof *table->rows);
    bindings[1] = skl_gpu_upload(gpu, balls, BALLS * sizeof *balls);
    skl_gpu_dispatch(gpu, program, bindings, BALLS / GROUP_SIZE, 1);
    skl_gpu_copy(gpu, bindings[2], skl_readback_target(readback), 0, bytes);
    assert_ok(NULL, skl_gpu_close(gpu));
    assert_ok(NULL, skl_gpu_wait(gpu));
    memcpy(contacts, skl_readback_data(readback), bytes);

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

static void test_both_sweeps_agree_near_and_far(void **state) {
    (void)state;
    static probe_ball balls[BALLS];
    static probe_contact contacts[BALLS];
    uint64_t seed = 4;
    for (int far = 0; far < 2; far++) {
        skirl_vec3 centre = {far ? 1e5F : 0, 0, far ? -1e5F : 0};
        skl_colliders *colliders = scatter_colliders(centre, &seed);
        const skl_collider_table *table = tick_colliders(colliders);
        for (int i = 0; i < BALLS; i++) {
            balls[i] = (probe_ball){centre, i % 2 ? 0.1F : 0, draw_vec3(&seed, -6, 6)};
            balls[i].to = skl_add(balls[i].from, draw_vec3(&seed, -3, 3));
        }
        sweep_on_gpu(table, balls, contacts);
        int hits = 0;
        int differences = 0;
        for (int i = 0; i < BALLS; i++) {
            hits += contacts[i].hit == 1;
            differences += !agree(table, &balls[i], &contacts[i]);
        }
        assert_in_range(hits, BALLS / 4, BALLS * 3 / 4);
        /* Rounding decides a path that only just grazes a surface. */
        assert_in_range(differences, 0, 2);
        skl_colliders_destroy(colliders);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_GPU(test_both_sweeps_agree_near_and_far)};
    return TEST_RUN(tests);
}
