/* How the cases of bodies are measured. Their cost changes as they move, so each is timed over the
 * same ticks of several fresh worlds. */
#include "command/clock.h"
#include "command/messages.h"
#include "command/session.h"
#include "rival.h"
#include "run.h"
#include "scenes.h"

#include <math.h>
#include <stdlib.h>

#define REPEATS 3
#define SOFTWARE_TICKS_DIVISOR 4

/* A sheet passes the bottom of its swing after about 45 ticks, and is on its way back at the end.
 */
#define SWING_TICKS 120
#define MOST_MEAN_STRETCH 0.02
#define TICKS_BETWEEN_LOOKS 10 /* At many sheets. */

#define COUNTED_AGENTS 256

typedef struct body_trial {
    const bench_case *of;
    uint32_t first_tick, ticks; /* That are timed. */
    bool draws;
    /* Adds its details of the world at the end. May be NULL. */
    bool (*describe)(bench_run *run, bench_result *result);
} body_trial;

/* The positions of all bodies' particles, in order. */
typedef struct point_list {
    float *points;
    size_t count, capacity;
} point_list;

static void keep_point(const skirl_particle *particle, void *user) {
    point_list *list = user;
    for (int axis = 0; axis < 3 && list->count < list->capacity; axis++) {
        list->points[3 * list->count + axis] = (float)particle->position[axis];
    }
    list->count++;
}

/* Free the points even if it fails. */
static bool read_points(skirl_world *world, point_list *list) {
    if (!list->points) {
        list->capacity = session_stats(world).body_particles;
        list->points = calloc(list->capacity, sizeof(float[3]));
    }
    list->count = 0;
    return (list->points || fail("out of memory for the particles")) &&
           world_ok(world, skirl_capture_request(world)) &&
           world_ok(world, skirl_world_wait(world)) &&
           world_ok(world, skirl_capture_visit(world, (skirl_selection){0}, keep_point, list)) &&
           (list->count == list->capacity || fail("the bodies have lost particles"));
}

static bool start_trial(bench_run *run, const bench_settings *settings, skirl_device *device,
                        const body_trial *trial) {
    skirl_world_desc desc = settings->world;
    desc.device = device;
    desc.draws = device && (trial->draws || settings->picture_folder);
    bool is_ok = run_start(run, settings, &desc, trial->of);
    run->scene.outlook.has_bodies = true;
    return is_ok && run_frames(run, trial->first_tick) &&
           (!trial->draws || (run_add_view(run, settings) && run_frame(run)));
}

static bool time_ticks(bench_run *run, uint32_t ticks, double *milliseconds) {
    wait_until_idle(run->device);
    double start = clock_seconds();
    bool is_ok = run_frames(run, ticks);
    wait_until_idle(run->device);
    *milliseconds = 1000 * (clock_seconds() - start) / ticks;
    return is_ok;
}

static bool describe_bodies(bench_run *run, const bench_settings *settings, const body_trial *trial,
                            bench_result *result) {
    uint32_t dispatches = session_stats(run->scene.world).dispatches;
    if (!world_ok(run->scene.world, skirl_world_wait(run->scene.world))) {
        return false;
    }
    skirl_stats stats = session_stats(run->scene.world);
    result->particles = stats.body_particles;
    add_detail(result, "substeps", "Substeps of the bodies in a tick", stats.body_substeps);
    if (stats.backend == SKIRL_BACKEND_GPU) {
        add_detail(result, "dispatches", "Dispatches in a frame", dispatches);
    } else {
        result->variant = skirl_kernel_name(stats.kernel);
    }
    add_detail(result, "given_up", "Speeds clamped, and contacts and pairs dropped",
               (double)(stats.body_clamps + stats.contacts_dropped + stats.pairs_dropped));
    return (!trial->describe || trial->describe(run, result)) &&
           (!run->device || run_photograph(run, settings, trial->of->name));
}

/* `result` is NULL for a trial that is only timed. */
static bool time_trial(const bench_settings *settings, const body_trial *trial,
                       double *milliseconds, bench_result *result) {
    double times[REPEATS] = {0};
    size_t repeats = is_software(settings) && settings->device ? 1 : REPEATS;
    bool is_ok = true;
    for (size_t i = 0; is_ok && i < repeats; i++) {
        bench_run run;
        is_ok = start_trial(&run, settings, settings->device, trial) &&
                time_ticks(&run, trial->ticks, &times[i]) &&
                (!result || i + 1 < repeats || describe_bodies(&run, settings, trial, result));
        run_stop(&run);
    }
    *milliseconds = median_of(times, repeats);
    return is_ok;
}

/* Its passes are those of the middle of its ticks. */
static bool measure_trial(const bench_settings *settings, const body_trial *trial,
                          bench_result *result) {
    bool is_ok = time_trial(settings, trial, &result->value, result);
    if (is_ok && settings->timed_device) {
        bench_run run;
        is_ok = start_trial(&run, settings, settings->timed_device, trial) &&
                run_frames(&run, trial->ticks / 2) && run_time_passes(&run, result);
        run_stop(&run);
    }
    return is_ok;
}

static bool time_variant(const bench_settings *settings, body_trial trial,
                         bool (*fill)(bench_scene *scene, uint32_t count), double *milliseconds) {
    bench_case variant = *trial.of;
    variant.fill = fill;
    trial.of = &variant;
    return time_trial(settings, &trial, milliseconds, NULL);
}

/* A world gives the same bits every time, so this is the swing that was timed. */
static bool watch_swing(const bench_settings *settings, const bench_case *of, bench_result *result,
                        sheet_stretch *highest) {
    bench_run run;
    point_list list = {0};
    bool is_ok = start_trial(&run, settings, settings->device, &(body_trial){of});
    uint32_t stride = run.scene.sheet_count > 1 ? TICKS_BETWEEN_LOOKS : 1;
    for (uint32_t tick = 0; is_ok && tick < SWING_TICKS; tick += stride) {
        is_ok = run_frames(&run, stride) && read_points(run.scene.world, &list);
        if (is_ok) {
            sheet_note_stretch(list.points, run.scene.sheet_side, run.scene.sheet_count, highest);
        }
    }
    free(list.points);
    run_stop(&run);
    add_detail(result, "mean_stretch_percent", "Highest mean stretch, %", 100 * highest->mean);
    add_detail(result, "worst_edge_percent", "Stretch of the worst edge, %", 100 * highest->worst);
    return is_ok && (isfinite(highest->worst) || fail("the cloth has blown up"));
}

/* The first tick also uploads the bodies. */
static body_trial swing_of(const bench_case *of) {
    return (body_trial){of, 1, SWING_TICKS - 1};
}

bool measure_sheet(const bench_settings *settings, bench_result *result) {
    body_trial trial = swing_of(result->of);
    sheet_stretch highest = {0};
    bool is_ok = watch_swing(settings, result->of, result, &highest) &&
                 measure_trial(settings, &trial, result);
    result->is_flawed = highest.mean > MOST_MEAN_STRETCH;
    return is_ok;
}

bool measure_sheets(const bench_settings *settings, bench_result *result) {
    result->baseline = "able to meet";
    return measure_sheet(settings, result) &&
           time_variant(settings, swing_of(result->of), fill_meeting_sheets,
                        &result->baseline_value);
}

bool measure_sheet_on_cpu(const bench_settings *settings, bench_result *result) {
    if (!rival_is_there()) {
        print_note("'%s' is left out: it needs a build that found Bullet (Debian's libbullet-dev)",
                   result->of->name);
        result->is_left_out = true;
        return true;
    }
    bench_settings alone = *settings;
    alone.world = one_thread_desc(settings, SKIRL_KERNEL_AUTO);
    alone.device = NULL;
    body_trial trial = swing_of(result->of);
    uint32_t side = (uint32_t)round(sqrt(case_count(settings, result->of)));
    sheet_stretch highest = {0};
    rival_swing bullet;
    double milliseconds = 1;
    if (!watch_swing(&alone, result->of, result, &highest) ||
        !time_trial(&alone, &trial, &milliseconds, result) ||
        !rival_match(side, SWING_TICKS, highest.mean, &bullet)) {
        return false;
    }
    result->baseline = "Bullet";
    result->baseline_value = bullet.milliseconds;
    result->value = bullet.milliseconds / milliseconds;
    add_detail(result, "tick_ms", "ms for Skirl's tick", milliseconds);
    add_detail(result, "bullet_substeps", "Bullet's substeps", bullet.substeps);
    add_detail(result, "bullet_iterations", "Bullet's iterations in each", bullet.iterations);
    add_detail(result, "bullet_mean_stretch_percent", "Bullet's highest mean stretch, %",
               100 * bullet.stretch.mean);
    add_detail(result, "bullet_worst_edge_percent", "Stretch of Bullet's worst edge, %",
               100 * bullet.stretch.worst);
    return true;
}

static uint32_t ticks_on(const bench_settings *settings, uint32_t ticks) {
    return is_software(settings) ? ticks / SOFTWARE_TICKS_DIVISOR : ticks;
}

static bool count_neighbours(bench_run *run, bench_result *result) {
    point_list list = {0};
    bool is_ok = read_points(run->scene.world, &list);
    double within = 0;
    for (size_t i = 0; is_ok && i < COUNTED_AGENTS; i++) {
        const float *agent = &list.points[3 * (i * (list.count - 1) / (COUNTED_AGENTS - 1))];
        for (const float *other = list.points; other < list.points + 3 * list.count; other += 3) {
            float x = other[0] - agent[0];
            float z = other[2] - agent[2];
            within += other != agent && x * x + z * z < CROWD_SIGHT_METRES * CROWD_SIGHT_METRES;
        }
    }
    free(list.points);
    add_detail(result, "neighbours", "Mean neighbours at the end", within / COUNTED_AGENTS);
    return is_ok;
}

bool measure_crowd(const bench_settings *settings, bench_result *result) {
    body_trial trial = {result->of, ticks_on(settings, 60), ticks_on(settings, 240),
                        .describe = count_neighbours};
    return measure_trial(settings, &trial, result);
}

typedef struct pile_state {
    uint32_t asleep;
    double top, rms_speed;
} pile_state;

static bool look_at_pile(bench_scene *scene, pile_state *pile) {
    bool is_ok = world_ok(scene->world, skirl_world_wait(scene->world));
    for (uint32_t i = 0; is_ok && i < scene->piece_count; i++) {
        skirl_transform piece = {.size = sizeof piece};
        is_ok = world_ok(scene->world,
                         skirl_rigid_get_transform(scene->world, scene->pieces[i], 0, &piece)) &&
                (piece.position.y > 0 || fail("piece %u has left the bin", i));
        skirl_vec3 v = piece.velocity;
        pile->asleep += piece.is_asleep;
        pile->top = fmax(pile->top, piece.position.y);
        pile->rms_speed += (v.x * v.x + v.y * v.y + v.z * v.z) / (double)scene->piece_count;
    }
    pile->rms_speed = sqrt(pile->rms_speed);
    return is_ok;
}

static bool describe_pile(bench_run *run, bench_result *result) {
    pile_state pile = {0};
    bool is_ok = look_at_pile(&run->scene, &pile);
    result->particles = run->scene.piece_count;
    add_detail(result, "asleep", "Pieces asleep at the end", pile.asleep);
    add_detail(result, "top", "Height of the highest, m", pile.top);
    add_detail(result, "rms_speed", "Their RMS speed, m/s", pile.rms_speed);
    return is_ok;
}

static bool let_pile_sleep(const bench_settings *settings, bench_result *result) {
    bench_case alone = *result->of;
    alone.fill = fill_pile;
    result->baseline = "left to sleep";
    pile_state pile = {0};
    bench_run run;
    bool is_ok = start_trial(&run, settings, settings->device,
                             &(body_trial){&alone, is_software(settings) ? 240 : 540}) &&
                 time_ticks(&run, ticks_on(settings, 60), &result->baseline_value) &&
                 look_at_pile(&run.scene, &pile);
    run_stop(&run);
    add_detail(result, "asleep_if_left", "Pieces asleep when left to sleep", pile.asleep);
    return is_ok;
}

/* The top layer lands after about 90 ticks. */
bool measure_pile(const bench_settings *settings, bench_result *result) {
    body_trial trial = {result->of, 150, ticks_on(settings, 90), .describe = describe_pile};
    return measure_trial(settings, &trial, result) && let_pile_sleep(settings, result);
}

static bool describe_drape(bench_run *run, bench_result *result) {
    skirl_fluid_stats water = run_fluid_stats(run);
    add_detail(result, "body_particles", "Particles of bodies", (double)result->particles);
    add_detail(result, "fluid_substeps", "Substeps of the fluid in a tick", water.substeps);
    result->particles = water.particles;
    return true;
}

bool measure_drape(const bench_settings *settings, bench_result *result) {
    body_trial step = {result->of, 60, is_software(settings) ? 4 : 240};
    body_trial frame = step;
    frame.draws = true;
    frame.describe = describe_drape;
    result->baseline = "its step alone";
    return time_trial(settings, &step, &result->baseline_value, NULL) &&
           measure_trial(settings, &frame, result);
}
