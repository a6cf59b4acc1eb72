/* How the cases of fluid are measured. */
#include "command/clock.h"
#include "command/messages.h"
#include "command/session.h"
#include "run.h"
#include "scenes.h"

#include <math.h>

/* With a million particles the front meets the far wall after about 15 ticks, and its wave has run
 * back by the end. */
#define DAM_BREAK_TICKS 75
#define SPLASH_TICKS 32
#define CPU_DAM_BREAK_TICKS 3

/* Until the first waves have crossed the basin. */
#define OCEAN_SETTLING_TICKS 480
#define OCEAN_TICK_RATE 60
#define OCEAN_WAVE_TICKS 228 /* The wave maker's period, over which a frame's cost varies. */

#define SOFTWARE_TICKS_DIVISOR 32

#define TICKS_BEFORE_FILLING 8

/* A fill takes less time than a submit, which a host pays for anyway. */
#define FILLS_IN_A_FRAME 16

/* A first collapse that takes longer has had a GPU's clocks up for nearly all of it. */
#define SLOW_COLLAPSE_MILLISECONDS 5000

/* A dam break has blown up if it has gained this share of its energy, and has lost volume if its
 * centre is this share below that of a level pool. */
#define MOST_ENERGY_GAINED 0.02
#define MOST_LEVEL_LOST 0.05

static uint32_t ticks_on(const bench_settings *settings, uint32_t ticks) {
    return is_software(settings) ? ticks / SOFTWARE_TICKS_DIVISOR : ticks;
}

static bench_settings in_grid_units(const bench_settings *settings) {
    bench_settings changed = *settings;
    changed.world.gravity = (skirl_vec3){0, -DAM_BREAK_GRAVITY, 0};
    changed.world.tick_rate = DAM_BREAK_TICK_RATE;
    return changed;
}

static bool summarise(bench_run *run, skirl_summary *summary) {
    skirl_world *world = run->scene.world;
    *summary = (skirl_summary){.size = sizeof *summary};
    skirl_selection water = {.fluid = run->scene.fluid};
    return world_ok(world, skirl_capture_request(world)) &&
           world_ok(world, skirl_world_wait(world)) &&
           world_ok(world, skirl_capture_summary(world, water, summary));
}

/* One dam break, from its first tick. */
typedef struct collapse {
    double milliseconds;
    skirl_fluid_stats stats;
    skirl_summary before, after;
    skirl_kernel kernel;
} collapse;

static double energy_of(const skirl_summary *water) {
    return DAM_BREAK_GRAVITY * water->centre[1] + water->rms_speed * water->rms_speed / 2;
}

static double energy_kept(const collapse *done) {
    return energy_of(&done->after) / energy_of(&done->before);
}

/* The height of the centre of a pool that would be `depth` deep if its own weight did not squeeze
 * it. Under the peer's soft law that takes a fifth off. */
static double centre_at_rest(double depth) {
    enum { LAYERS = 64 };
    double centre = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        double above = (layer + 0.5) / LAYERS;
        double pressure = DAM_BREAK_DENSITY * DAM_BREAK_GRAVITY * depth * above;
        centre += above * depth / LAYERS / pow(1 + 5 * pressure / DAM_BREAK_MODULUS, 0.2);
    }
    return centre;
}

/* Spread over the whole floor, the water is half as deep. */
static bool check_water(const collapse *done) {
    double level = done->after.centre[1] / centre_at_rest(done->before.centre[1]);
    bool is_sane = done->after.count == done->before.count &&
                   energy_kept(done) < 1 + MOST_ENERGY_GAINED && level > 1 - MOST_LEVEL_LOST;
    return is_sane ||
           fail("the water went wrong: %.0f of %.0f particles are left, with %.3g of "
                "their energy, at %.3g of a level pool's height",
                (double)done->after.count, (double)done->before.count, energy_kept(done), level);
}

static bool time_collapse(const bench_settings *settings, const skirl_world_desc *desc,
                          const bench_case *of, uint32_t ticks, collapse *done) {
    bench_run run;
    bool is_ok = run_start(&run, settings, desc, of) && summarise(&run, &done->before);
    double start = clock_seconds();
    is_ok = is_ok && run_frames(&run, ticks);
    wait_until_idle(run.device);
    done->milliseconds = 1000 * (clock_seconds() - start);
    is_ok = is_ok && summarise(&run, &done->after);
    if (is_ok) {
        done->stats = run_fluid_stats(&run);
        done->kernel = session_stats(run.scene.world).kernel;
    }
    run_stop(&run);
    return is_ok && check_water(done);
}

static double substep_milliseconds(const collapse *done) {
    return done->milliseconds / (double)done->stats.total_substeps;
}

static bool start_on(bench_run *run, const bench_settings *settings, skirl_device *device,
                     const bench_case *of, uint32_t ticks) {
    skirl_world_desc desc = settings->world;
    desc.device = device;
    desc.draws = true;
    return run_start(run, settings, &desc, of) && run_frames(run, ticks_on(settings, ticks));
}

/* Its passes and its picture, at the height of the splash. */
static bool look_at_splash(const bench_settings *settings, bench_result *result) {
    if (!settings->timed_device && !settings->picture_folder) {
        return true;
    }
    skirl_device *device = settings->timed_device ? settings->timed_device : settings->device;
    bench_run run;
    bool is_ok = start_on(&run, settings, device, result->of, SPLASH_TICKS) &&
                 (!settings->timed_device || run_time_passes(&run, result)) &&
                 run_photograph(&run, settings, result->of->name);
    run_stop(&run);
    return is_ok;
}

static void describe_collapse(const collapse *done, uint32_t ticks, bench_result *result) {
    double time = ticks * (double)DAM_BREAK_PACE / DAM_BREAK_TICK_RATE;
    double substeps = (double)done->stats.total_substeps;
    result->particles = done->after.count;
    result->value = substep_milliseconds(done);
    bench_detail *detail = result->details;
    *detail++ =
        (bench_detail){"dt", "Mean substep; the target is for 0.15 or more", time / substeps};
    *detail++ =
        (bench_detail){"ms_per_time", "ms for a unit of simulated time", done->milliseconds / time};
    *detail++ = (bench_detail){"peer_ms_per_time", "The peer's, quoted, with substeps of 0.2",
                               result->of->peer_milliseconds / DAM_BREAK_PEER_SUBSTEP};
    *detail++ =
        (bench_detail){"clamps_per_million", "Speed clamps in a million particle substeps",
                       1.0e6 * (double)done->stats.clamps / substeps / (double)result->particles};
    *detail++ =
        (bench_detail){"energy_kept", "Share of the first energy that is left", energy_kept(done)};
}

bool measure_dam_break(const bench_settings *settings, bench_result *result) {
    bench_settings scaled = in_grid_units(settings);
    scaled.world.device = settings->device;
    uint32_t ticks = ticks_on(settings, DAM_BREAK_TICKS);
    collapse done = {0};
    if (!time_collapse(&scaled, &scaled.world, result->of, ticks, &done)) {
        return false;
    }
    bool was_warm_up = !is_software(settings) && done.milliseconds < SLOW_COLLAPSE_MILLISECONDS;
    if (was_warm_up && !time_collapse(&scaled, &scaled.world, result->of, ticks, &done)) {
        return false;
    }
    describe_collapse(&done, ticks, result);
    return look_at_splash(&scaled, result);
}

/* Both kernels give the same bits, so they do the same work. */
bool measure_fluid_kernel(const bench_settings *settings, bench_result *result) {
    bench_settings scaled = in_grid_units(settings);
    skirl_world_desc plain = one_thread_desc(&scaled, SKIRL_KERNEL_REFERENCE);
    skirl_world_desc wide = one_thread_desc(&scaled, SKIRL_KERNEL_AUTO);
    collapse reference = {0};
    collapse tuned = {0};
    if (!time_collapse(&scaled, &plain, result->of, CPU_DAM_BREAK_TICKS, &reference) ||
        !time_collapse(&scaled, &wide, result->of, CPU_DAM_BREAK_TICKS, &tuned)) {
        return false;
    }
    result->particles = tuned.after.count;
    result->variant = skirl_kernel_name(tuned.kernel);
    result->baseline = "reference kernel";
    result->baseline_value = substep_milliseconds(&reference);
    result->value = result->baseline_value / substep_milliseconds(&tuned);
    return true;
}

bool measure_fluid_memory(const bench_settings *settings, bench_result *result) {
    bench_settings scaled = in_grid_units(settings);
    return measure_memory(&scaled, result);
}

static bool start_filling(bench_run *run, const bench_settings *settings, skirl_device *device,
                          const bench_case *of) {
    bench_settings scaled = in_grid_units(settings);
    bool is_ok = start_on(run, &scaled, device, of, TICKS_BEFORE_FILLING);
    skirl_world *world = run->scene.world;
    run->ticks = 0;
    run->shared_fills = 1;
    return is_ok && world_ok(world, skirl_shared_reserve(world, skirl_shared_count(world)));
}

bool measure_shared_buffer(const bench_settings *settings, bench_result *result) {
    bench_detail *alone = result->details;
    *alone = (bench_detail){"own_submit_ms", "ms for a fill in a submit of its own"};
    result->particles = case_count(settings, result->of);
    bench_run run;
    bool is_ok = start_filling(&run, settings, settings->device, result->of) &&
                 run_time_frames(&run, &alone->value);
    run.shared_fills = FILLS_IN_A_FRAME;
    is_ok = is_ok && run_time_frames(&run, &result->value);
    result->value /= FILLS_IN_A_FRAME;
    run_stop(&run);
    if (is_ok && settings->timed_device) {
        is_ok = start_filling(&run, settings, settings->timed_device, result->of) &&
                run_time_passes(&run, result);
        run_stop(&run);
    }
    return is_ok;
}

static bool describe_ocean(bench_run *run, bench_result *result) {
    skirl_world *world = run->scene.world;
    uint32_t dispatches = session_stats(world).dispatches;
    if (!world_ok(world, skirl_world_wait(world))) {
        return false;
    }
    skirl_fluid_stats water = run_fluid_stats(run);
    skirl_stats stats = session_stats(world);
    result->particles = water.particles;
    bench_detail *detail = result->details + 1; /* After measure_plain_ocean's. */
    *detail++ = (bench_detail){"substeps", "Substeps in a tick", water.substeps};
    *detail++ = (bench_detail){"wet_blocks", "Wet blocks", water.wet_blocks};
    *detail++ = (bench_detail){"effect_particles", "Particles of effects, such as whitewater",
                               (double)stats.particles};
    *detail++ = (bench_detail){"dispatches", "Dispatches in a frame", dispatches};
    return true;
}

static bool time_wave(const bench_settings *settings, bench_run *run, double *milliseconds) {
    return run_time_cycles(run, is_software(settings) ? 0 : OCEAN_WAVE_TICKS / run->ticks,
                           milliseconds);
}

/* A slower frame rate has more ticks in each frame. */
static bool time_game_frame(const bench_settings *settings, bench_run *run, bench_result *result) {
    run->ticks = OCEAN_TICK_RATE / result->of->game_fps;
    result->game_frame_milliseconds = result->value;
    return run->ticks == 1 || time_wave(settings, run, &result->game_frame_milliseconds);
}

static bool measure_ocean_passes(const bench_settings *settings, bench_result *result) {
    bench_run run;
    bool is_ok =
        start_on(&run, settings, settings->timed_device, result->of, OCEAN_SETTLING_TICKS) &&
        run_add_view(&run, settings) && run_time_passes(&run, result);
    run_stop(&run);
    return is_ok;
}

static bool measure_plain_ocean(const bench_settings *settings, bench_result *result) {
    bench_case plain = *result->of;
    plain.fill = fill_plain_ocean;
    result->details[0] = (bench_detail){"no_whitewater_ms", "ms for a frame with `whitewater: 0`"};
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, &plain, OCEAN_SETTLING_TICKS) &&
                 run_add_view(&run, settings) &&
                 time_wave(settings, &run, &result->details[0].value);
    run_stop(&run);
    return is_ok;
}

bool measure_ocean(const bench_settings *settings, bench_result *result) {
    result->baseline = "its step alone";
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, OCEAN_SETTLING_TICKS) &&
                 time_wave(settings, &run, &result->baseline_value) &&
                 run_add_view(&run, settings) && time_wave(settings, &run, &result->value) &&
                 describe_ocean(&run, result) && run_photograph(&run, settings, result->of->name) &&
                 time_game_frame(settings, &run, result);
    run_stop(&run);
    return is_ok && measure_plain_ocean(settings, result) &&
           (!settings->timed_device || measure_ocean_passes(settings, result));
}
