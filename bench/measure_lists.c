/* What a host without WebGPU pays for a frame of missile trails: a tick, and lists to draw from. */
#include "bench.h"
#include "command/messages.h"
#include "command/session.h"
#include "timing.h"

#include <cglm/cam.h>
#include <stdlib.h>
#include <string.h>

#define MISSILES 128
#define MISSILE_COLUMNS 16
#define METRES_PER_TICK 2.9F /* Enough that the pool is full before any puff fades away. */
#define TURNING_METRES 70.0F
#define SETTLING_TICKS 150
#define DRAWN_FRACTION 0.5F

/* The least that a host could draw a puff from. */
typedef struct plain_puff {
    float depth;
    skirl_vec3 position;
    float size;
    skirl_color color;
} plain_puff;

typedef struct salvo {
    bool is_plain;
    skirl_world *world;
    skirl_effect exhaust;
    skirl_instance missiles[MISSILES];
    uint64_t ticks;
    skirl_lists_frame_desc frame;
    skirl_lists *lists;
    plain_puff *puffs;
    uint32_t puff_count;
} salvo;

/* Each circles its own place on a map, at its own height. */
static skirl_vec3 place_of(uint32_t missile, uint64_t ticks) {
    uint32_t row = missile / MISSILE_COLUMNS;
    float angle = (float)ticks * METRES_PER_TICK / TURNING_METRES + (float)missile;
    return (skirl_vec3){
        60 * (float)(missile % MISSILE_COLUMNS) - 450 + TURNING_METRES * cosf(angle),
        5 * (float)(missile % 7), 60 * (float)row - 210 + TURNING_METRES * sinf(angle)};
}

static bool step(void *context) {
    salvo *run = context;
    run->ticks++;
    skirl_result result = SKIRL_OK;
    for (uint32_t i = 0; result == SKIRL_OK && i < MISSILES; i++) {
        result = skirl_instance_move(run->world, run->missiles[i], place_of(i, run->ticks),
                                     (skirl_quat){0, 0, 0, 1});
    }
    return world_ok(run->world, result) &&
           world_ok(run->world, skirl_world_step_ticks(run->world, 1, DRAWN_FRACTION));
}

static bool step_and_fill(void *context) {
    salvo *run = context;
    return step(run) && world_ok(run->world, skirl_lists_fill(run->world, &run->frame, run->lists));
}

static void keep_puff(const skirl_particle *particle, void *context) {
    salvo *run = context;
    const float *view = run->frame.view;
    skirl_vec3 at = {(float)particle->position[0], (float)particle->position[1],
                     (float)particle->position[2]};
    float depth = -(view[2] * at.x + view[6] * at.y + view[10] * at.z + view[14]);
    run->puffs[run->puff_count++] = (plain_puff){depth, at, particle->size, particle->color};
}

static int farthest_first(const void *a, const void *b) {
    float difference = ((const plain_puff *)b)->depth - ((const plain_puff *)a)->depth;
    return (difference > 0) - (difference < 0);
}

/* It neither stretches, lights nor culls them. */
static bool step_and_qsort(void *context) {
    salvo *run = context;
    skirl_world *world = run->world;
    run->puff_count = 0;
    bool is_ok = step(run) && world_ok(world, skirl_capture_request(world)) &&
                 world_ok(world, skirl_capture_visit(world, (skirl_selection){0}, keep_puff, run));
    qsort(run->puffs, run->puff_count, sizeof *run->puffs, farthest_first);
    return is_ok;
}

/* From where every trail is in view. */
static skirl_lists_frame_desc frame_of_map(void) {
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    frame.width = 1920;
    frame.height = 1080;
    mat4 view;
    mat4 projection;
    glm_lookat((vec3){0, 750, 600}, (vec3){0, 0, 0}, GLM_YUP, view);
    glm_perspective(glm_rad(50), 16.0F / 9, 10, 5000, projection);
    memcpy(frame.view, view, sizeof view);
    memcpy(frame.projection, projection, sizeof projection);
    return frame;
}

/* Plain puffs are the built-in exhaust's, but face the camera and feel no noise. */
static bool define_exhaust(salvo *run) {
    skirl_world *world = run->world;
    skirl_particles_desc desc = skirl_particles_defaults();
    if (!world_ok(world, skirl_effect_find(world, "exhaust", &run->exhaust)) ||
        !world_ok(world, skirl_particles_get_desc(world, run->exhaust, &desc))) {
        return false;
    }
    desc.name = "plain puffs";
    desc.noise.strength = 0;
    desc.renderer.stretch_along_path = false;
    return !run->is_plain || world_ok(world, skirl_particles_create(world, &desc, &run->exhaust));
}

static bool launch(salvo *run, const bench_settings *settings, skirl_kernel kernel) {
    skirl_world_desc desc = one_thread_desc(settings, kernel);
    desc.tier = SKIRL_TIER_ULTRA;
    skirl_world *world = run->world = session_create_world(&desc);
    run->frame = frame_of_map();
    bool is_ok = world && define_exhaust(run);
    skirl_play_desc play = skirl_play_defaults();
    for (uint32_t i = 0; is_ok && i < MISSILES; i++) {
        play.position = place_of(i, 0);
        is_ok = world_ok(world, skirl_effect_play(world, run->exhaust, &play, &run->missiles[i]));
    }
    while (is_ok && run->ticks < SETTLING_TICKS) {
        is_ok = step(run);
    }
    return is_ok;
}

static bool time_frames(bool (*frame)(void *context), salvo *run, double *milliseconds) {
    return time_to_idle(&(timed_work){frame, run}, milliseconds);
}

static bool time_baseline(const bench_settings *settings, bool is_plain, bench_result *result) {
    salvo run = {is_plain, .puffs = calloc(result->of->count, sizeof *run.puffs)};
    bool is_ok = (run.puffs || fail("out of memory")) &&
                 launch(&run, settings, SKIRL_KERNEL_REFERENCE) &&
                 time_frames(step_and_qsort, &run, &result->baseline_value);
    free(run.puffs);
    skirl_world_destroy(run.world);
    return is_ok;
}

static bool measure_salvo(const bench_settings *settings, bool is_plain, bench_result *result) {
    bench_detail *details = result->details;
    details[0] = (bench_detail){"step_ms", "The step alone, in ms"};
    details[1] = (bench_detail){"with_ribbons_ms", "With a ribbon along each trail as well, in ms"};
    details[2] = (bench_detail){"sprites", "Sprites handed over"};
    result->baseline = "reference and qsort";
    salvo run = {is_plain};
    const skirl_lists_desc room = skirl_lists_defaults();
    bool is_ok =
        launch(&run, settings, SKIRL_KERNEL_AUTO) &&
        world_ok(run.world, skirl_lists_create(run.world, &room, &run.lists)) &&
        time_frames(step, &run, &details[0].value) &&
        time_frames(step_and_fill, &run, &details[1].value) &&
        world_ok(run.world, skirl_effect_show(run.world, run.exhaust, SKIRL_SHOW_PARTICLES)) &&
        time_frames(step_and_fill, &run, &result->value);
    if (is_ok) {
        skirl_stats stats = session_stats(run.world);
        result->particles = stats.particles;
        result->variant = skirl_kernel_name(stats.kernel);
        details[2].value = run.lists->sprite_count;
    }
    skirl_lists_destroy(run.lists);
    skirl_world_destroy(run.world);
    return is_ok && time_baseline(settings, is_plain, result);
}

bool measure_puffs(const bench_settings *settings, bench_result *result) {
    return measure_salvo(settings, true, result);
}

bool measure_trails(const bench_settings *settings, bench_result *result) {
    return measure_salvo(settings, false, result);
}
