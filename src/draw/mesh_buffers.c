/* The bodies' meshes in a host's GPU buffers. */
#include "draw/mesh_buffers_shared.h"
#include "draw/view.h"
#include "world/body_mesh.h"

#include "draw/mesh_buffers.wgsl.h"

enum { OUTPUT_SLOT, JOB_SLOT, PARTS_SLOT };

_Static_assert(sizeof(skirl_body_vertex) == 64 && sizeof(skirl_piece_transform) == 64,
               "the shader writes each as four rows");

typedef struct output {
    const char *field;
    WGPUBuffer buffer;
    uint32_t count;
    size_t item_bytes;
} output;

void skirl_mesh_buffers_init(skirl_mesh_buffers_desc *desc, size_t size) {
    skirl_mesh_buffers_desc defaults = {0};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_bodies_prepare_buffers(skirl_world *world) {
    SKL_TRY(skl_world_need_device(world));
    SKL_TRY(skl_drawing_attach(world));
    skl_drawing *drawing = world->drawing.state;
    skl_program_desc desc = {"bodies' meshes",
                             skl_draw_mesh_buffers_wgsl,
                             {{SKL_SLOT_WRITE},
                              {SKL_SLOT_UNIFORM},
                              {SKL_SLOT_TABLE},
                              {SKL_SLOT_READ},
                              {SKL_SLOT_TABLE},
                              {SKL_SLOT_TABLE},
                              {SKL_SLOT_TABLE}}};
    return skl_gpu_program(world->gpu, &desc, &drawing->mesh_buffers);
}

static skirl_result check_output(skirl_world *world, const output *to) {
    if (!(wgpuBufferGetUsage(to->buffer) & WGPUBufferUsage_Storage)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID, "%s must have Storage usage",
                        to->field);
    }
    uint64_t bytes = wgpuBufferGetSize(to->buffer);
    uint64_t most = skl_gpu_limits(world->gpu)->maxStorageBufferBindingSize;
    return skl_check_mesh_room(&world->error, to->field,
                               (bytes < most ? bytes : most) / to->item_bytes, to->count);
}

static skl_binding upload_parts(const skirl_world *world, const skirl_mesh_buffers_desc *desc) {
    skl_binding upload;
    skl_mesh_part *parts = skl_gpu_reserve(world->gpu, desc->body_count * sizeof *parts, &upload);
    skirl_mesh_counts done = {0};
    for (uint32_t i = 0; parts && i < desc->body_count; i++) {
        const skl_body_item *item = skl_listed_body(world->bodies, desc->bodies[i]);
        const skl_body *body = skl_body_at(world->bodies, item->slot);
        const skl_measure *measure = &skl_world_figures(world)->measures[item->slot];
        parts[i] = (skl_mesh_part){.firsts = {done.vertices, done.indices, done.transforms},
                                   .kind = body->kind,
                                   .first_owner = skl_first_owner(body),
                                   .first_face = body->first[SKL_PER_FACE],
                                   .vertex_word = measure->vertex_word,
                                   .triangle_word = measure->triangle_word,
                                   .segments = body->count[SKL_PER_FACE],
                                   .radius = skl_mesh_radius(body, &item->skin)};
        skl_advance_counts(&done, skl_count_mesh(world->bodies, item));
    }
    return upload;
}

static void record(const skirl_world *world, const skirl_mesh_buffers_desc *desc,
                   const output *outputs) {
    const skl_drawing *drawing = world->drawing.state;
    const skl_space *space = &world->space;
    skl_mesh_job job = {.x_axis = skl_direction_out(space, (skirl_vec3){1, 0, 0}),
                        .y_axis = skl_direction_out(space, (skirl_vec3){0, 1, 0}),
                        .z_axis = skl_direction_out(space, (skirl_vec3){0, 0, 1}),
                        .units = space->units_per_metre,
                        .fraction = world->fraction,
                        .is_mirrored = space->left_handed,
                        .origin = skl_point_to_vec3(skl_point_out(space, world->bodies->anchor)),
                        .unplaced = desc->unplaced,
                        .part_count = desc->body_count};
    skl_binding bindings[SKL_MAX_SLOTS] = {0};
    skl_figures_flush(world);
    skl_figures_list(world);
    skl_figures_bind(world, bindings);
    bindings[PARTS_SLOT] = upload_parts(world, desc);
    for (job.output = 0; job.output < SKL_MESH_OUTPUTS; job.output++) {
        const output *to = &outputs[job.output];
        job.count = to->buffer ? to->count : 0;
        bindings[OUTPUT_SLOT] = (skl_binding){to->buffer, 0, job.count * to->item_bytes};
        bindings[JOB_SLOT] = skl_gpu_upload(world->gpu, &job, sizeof job);
        uint32_t groups = skl_divide_up(job.count, SKL_MESH_THREADS);
        skl_gpu_dispatch(world->gpu, drawing->mesh_buffers, bindings,
                         skl_min_u32(groups, skl_gpu_max_groups(world->gpu)), 1);
    }
}

skirl_result skirl_bodies_fill_buffers(skirl_world *world, const skirl_mesh_buffers_desc *desc) {
    SKL_TRY(skl_world_need_device(world));
    skirl_mesh_buffers_desc full = skirl_mesh_buffers_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_mesh_buffers", desc, &full));
    const skl_drawing *drawing = world->drawing.state;
    if (!drawing || !drawing->mesh_buffers) {
        return SKL_FAIL(
            &world->error, SKIRL_ERROR_ORDER,
            "call skirl_bodies_prepare_buffers first, and again after skirl_world_recover");
    }
    skirl_mesh_counts all = {0};
    SKL_TRY(skl_count_meshes(world, full.bodies, full.body_count, &all));
    const output outputs[SKL_MESH_OUTPUTS] = {
        {"vertices", full.vertices, all.vertices, sizeof(skirl_body_vertex)},
        {"indices", full.indices, all.indices, sizeof(uint32_t)},
        {"transforms", full.transforms, all.transforms, sizeof(skirl_piece_transform)}};
    for (const output *to = outputs; to < outputs + SKL_MESH_OUTPUTS; to++) {
        SKL_TRY(to->buffer ? check_output(world, to) : SKIRL_OK);
    }
    SKL_TRY(skl_gpu_open(world->gpu));
    if (full.body_count > 0) {
        record(world, &full, outputs);
    }
    return skl_gpu_close(world->gpu);
}
