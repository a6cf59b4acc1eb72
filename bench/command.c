/* skirl bench */
#include "bench.h"
#include "command/messages.h"
#include "command/progress.h"
#include "command/session.h"

#include <stdlib.h>
#include <string.h>

#define FULL_WIDTH 1920
#define FULL_HEIGHT 1080
#define SOFTWARE_SIZE_DIVISOR 3

/* So that a picture's readback fits in any device's buffers. */
#define MAX_SIDE_PIXELS 4096

static bool choose_case(const char *name, bool *chosen) {
    char names[512] = "";
    for (size_t i = 0; i < BENCH_CASE_COUNT; i++) {
        if (strcmp(name, bench_cases[i].name) == 0) {
            chosen[i] = true;
            return true;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, " %s", bench_cases[i].name);
    }
    return fail("there is no case '%s'; these are:%s", name, names);
}

static bool check_usage(const command_options *options, bool *chosen) {
    for (size_t i = 0; i < BENCH_CASE_COUNT; i++) {
        chosen[i] = options->operands.count == 0;
    }
    for (uint32_t i = 0; i < options->operands.count; i++) {
        if (!choose_case(options->operands.items[i], chosen)) {
            return false;
        }
    }
    return (options->size[0] <= MAX_SIDE_PIXELS && options->size[1] <= MAX_SIDE_PIXELS) ||
           fail("--size is %ux%u; bench's limit is %d a side", options->size[0], options->size[1],
                MAX_SIDE_PIXELS);
}

static bool open_device(bool timestamps, skirl_device **device) {
    skirl_device_desc desc = skirl_device_defaults();
    desc.timestamps = timestamps;
    skirl_error error;
    return skirl_device_open(&desc, device, &error) == SKIRL_OK || fail("%s", error.message);
}

static bool set_up(const command_options *options, bench_settings *settings) {
    if (!open_device(false, &settings->device) ||
        (options->passes && !open_device(true, &settings->timed_device))) {
        return false;
    }
    settings->adapter.size = sizeof settings->adapter;
    skirl_device_get_info(options->passes ? settings->timed_device : settings->device,
                          &settings->adapter);
    if (options->passes && !settings->adapter.timestamps) {
        print_note("this adapter has no timestamps, so --passes shows nothing");
    }
    uint32_t divisor = is_software(settings) ? SOFTWARE_SIZE_DIVISOR : 1;
    settings->width = options->size[0] ? options->size[0] : FULL_WIDTH / divisor;
    settings->height = options->size[1] ? options->size[1] : FULL_HEIGHT / divisor;
    settings->is_1080p = settings->width == FULL_WIDTH && settings->height == FULL_HEIGHT;
    settings->picture_folder = options->picture_folder;
    settings->world = options_world_desc(options);
    if (settings->world.backend == SKIRL_BACKEND_AUTO) {
        settings->world.backend = SKIRL_BACKEND_GPU;
    }
    return true;
}

/* A case that fails is left out of the results, and the others still run. */
static bool run_cases(const bench_settings *settings, const bool *chosen, bool json) {
    bench_result results[BENCH_CASE_COUNT];
    uint32_t count = 0;
    bool all_ran = true;
    for (size_t i = 0; i < BENCH_CASE_COUNT; i++) {
        if (!chosen[i]) {
            continue;
        }
        progress_show(bench_cases[i].name, (double)i / BENCH_CASE_COUNT);
        results[count] = (bench_result){.of = &bench_cases[i]};
        if (bench_cases[i].measure(settings, &results[count])) {
            count += !results[count].is_left_out;
        } else {
            all_ran = fail("the case '%s' did not run", bench_cases[i].name);
        }
    }
    progress_erase();
    if (json) {
        return print_results_json(settings, results, count) && all_ran;
    }
    print_table(settings, results, count);
    return all_ran;
}

int run_bench(const command_options *options) {
    bool chosen[BENCH_CASE_COUNT];
    if (!check_usage(options, chosen)) {
        return EXIT_USAGE;
    }
    bench_settings settings = {0};
    bool is_done = set_up(options, &settings) && run_cases(&settings, chosen, options->json);
    skirl_device_release(settings.timed_device);
    skirl_device_release(settings.device);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
