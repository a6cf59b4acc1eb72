/* The CPU's share of a frame of the stage, with very many props. */
#include "command/messages.h"
#include "command/session.h"
#include "stage_run.h"

#include "skirl/stage_props.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MESHES 20U /* Prisms of 3 sides and up, beside as many kinds of primitive. */
#define KINDS (2 * MESHES)
#define MOST_SIDES (MESHES + 2)
#define SPACING_METRES 3.0F
#define FEW_PROPS (2 * KINDS)
#define MOST_DRAW_CALLS 49

static bool add_prism(const stage_run *run, uint32_t sides, skirl_stage_mesh *made) {
    skirl_vec3 corners[2 * MOST_SIDES];
    uint32_t triangles[3 * MOST_SIDES][3];
    uint32_t count = 0;
    for (uint32_t side = 0; side < sides; side++) {
        float angle = 2 * (float)M_PI * (float)side / (float)sides;
        uint32_t next = (side + 1) % sides;
        corners[side] = (skirl_vec3){0.5F * cosf(angle), -0.5F, 0.5F * sinf(angle)};
        corners[sides + side] = (skirl_vec3){corners[side].x, 0.5F, corners[side].z};
        const uint32_t faces[3][3] = {{side, sides + side, next},
                                      {next, sides + side, sides + next},
                                      {sides, sides + next, sides + side}};
        uint32_t fresh = side > 0 && next > 0 ? 3 : 2;
        memcpy(triangles[count], faces, fresh * sizeof *faces);
        count += fresh;
    }
    skirl_mesh mesh = {.positions = corners,
                       .vertex_count = 2 * sides,
                       .indices = triangles[0],
                       .triangle_count = count};
    skirl_stage_mesh_desc desc = skirl_stage_mesh_defaults();
    desc.mesh = &mesh;
    return world_ok(run->world, skirl_stage_mesh_create(run->stage, &desc, made));
}

/* The kinds take turns over a square, each prop with a height of its own. */
static bool add_kind(const stage_run *run, uint32_t kind, uint32_t total, skirl_prop_pose *poses) {
    static const skirl_primitive shapes[] = {SKIRL_PRIMITIVE_BOX, SKIRL_PRIMITIVE_CYLINDER,
                                             SKIRL_PRIMITIVE_CONE, SKIRL_PRIMITIVE_SPHERE};
    uint32_t columns = (uint32_t)ceil(sqrt(total));
    float middle = 0.5F * (float)columns;
    uint32_t count = 0;
    for (uint32_t index = kind; index < total; index += KINDS) {
        uint32_t row = index / columns;
        float height = 2 + 1.5F * sinf((float)index);
        poses[count++] = (skirl_prop_pose){{((float)(index % columns) - middle) * SPACING_METRES,
                                            height / 2, ((float)row - middle) * SPACING_METRES},
                                           {0, 0, 0, 1},
                                           {2, height, 2}};
    }
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.shape = shapes[kind % COUNT(shapes)];
    desc.tint = (skirl_color){0.2F + 0.6F * (float)kind / KINDS, 0.3F,
                              0.8F - 0.6F * (float)kind / KINDS, 1};
    return (kind >= MESHES || add_prism(run, kind + 3, &desc.mesh)) &&
           world_ok(run->world, skirl_props_add(run->stage, &desc, poses, count, NULL));
}

static bool add_props(const stage_run *run, uint32_t total) {
    skirl_prop_pose *poses = calloc(total / KINDS + 1, sizeof *poses);
    bool is_ok = poses || fail("out of memory for the props");
    for (uint32_t kind = 0; is_ok && kind < KINDS; kind++) {
        is_ok = add_kind(run, kind, total, poses);
    }
    free(poses);
    return is_ok;
}

/* The camera circles the middle, low enough for props to hide each other. */
static bool circle(void *context) {
    const float metres = 40;
    const float radians_per_frame = 0.002F;
    stage_run *run = context;
    float angle = radians_per_frame * (float)run->frame;
    skirl_camera camera = {
        sizeof camera, {metres * cosf(angle), 8, metres * sinf(angle)}, .fov = 0.9F};
    return world_ok(run->world, skirl_stage_set_camera(run->stage, &camera)) &&
           stage_run_frame(run);
}

static bool start(stage_run *run, const bench_settings *settings, skirl_device *device,
                  uint32_t props) {
    return stage_run_start(run, settings, device, NULL) && add_props(run, props) && circle(run);
}

bool measure_props(const bench_settings *settings, bench_result *result) {
    result->baseline = "80 props";
    uint32_t props = case_count(settings, result->of);
    stage_run run;
    timed_work work = {circle, &run, skirl_device_webgpu(settings->device)};
    bool is_ok = start(&run, settings, settings->device, FEW_PROPS) &&
                 time_calls(&work, &result->baseline_value);
    stage_run_stop(&run);
    if (!is_ok) {
        return false;
    }
    double whole = 0;
    is_ok = start(&run, settings, settings->device, props) && time_calls(&work, &result->value) &&
            time_to_idle(&work, &whole);
    if (is_ok) {
        result->is_flawed = session_stats(run.world).draw_calls > MOST_DRAW_CALLS;
        add_detail(result, "frame_ms", "A whole frame, ms", whole);
        is_ok =
            stage_run_count(&run, result) && stage_run_photograph(&run, settings, result->of->name);
    }
    stage_run_stop(&run);
    if (is_ok && settings->timed_device) {
        is_ok = start(&run, settings, settings->timed_device, props) && circle(&run) &&
                stage_run_time_passes(&run, 2, result);
        stage_run_stop(&run);
    }
    return is_ok;
}
