/* skirl bench */
#include "bench.h"
#include "command/messages.h"
#include "command/progress.h"
#include "command/session.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FULL_WIDTH 1920
#define FULL_HEIGHT 1080
#define SOFTWARE_SIZE_DIVISOR 3

/* So that a picture's readback fits in any device's buffers. */
#define MAX_SIDE_PIXELS 4096

/* The cases to run: the built-in ones in their order, then scenes. */
typedef struct bench_plan {
    bench_case *cases;
    uint32_t count;
} bench_plan;

static bool is_named(const command_options *options, const char *name) {
    bool is_found = options->operands.count == 0;
    for (uint32_t i = 0; i < options->operands.count; i++) {
        is_found |= strcmp(name, options->operands.items[i]) == 0;
    }
    return is_found;
}

static bool add_if_scene(const char *name, bench_plan *plan) {
    char names[512] = "";
    for (size_t i = 0; i < BENCH_CASE_COUNT; i++) {
        if (strcmp(name, bench_cases[i].name) == 0) {
            return true;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, " %s", bench_cases[i].name);
    }
    plan->cases[plan->count++] = (bench_case){name, name, .measure = measure_scene};
    return skirl_builtin_scene_text(name) || access(name, F_OK) == 0 ||
           fail("there is no case or scene '%s'; the cases are:%s", name, names);
}

static bool make_plan(const command_options *options, bench_plan *plan) {
    for (size_t i = 0; i < BENCH_CASE_COUNT; i++) {
        if (is_named(options, bench_cases[i].name)) {
            plan->cases[plan->count++] = bench_cases[i];
        }
    }
    for (uint32_t i = 0; i < options->operands.count; i++) {
        if (!add_if_scene(options->operands.items[i], plan)) {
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
static bool run_cases(const bench_settings *settings, const bench_plan *plan,
                      bench_result *results) {
    uint32_t count = 0;
    bool all_ran = true;
    for (uint32_t i = 0; i < plan->count; i++) {
        const bench_case *of = &plan->cases[i];
        progress_show(of->name, (double)i / plan->count);
        results[count] = (bench_result){.of = of};
        if (of->measure(settings, &results[count])) {
            count += !results[count].is_left_out;
        } else {
            all_ran = fail("the case '%s' did not run", of->name);
        }
    }
    progress_erase();
    if (settings->options->json) {
        return print_results_json(settings, results, count) && all_ran;
    }
    print_table(settings, results, count);
    return all_ran;
}

static int run_plan(const command_options *options, bench_plan *plan, bench_result *results) {
    if (!make_plan(options, plan)) {
        return EXIT_USAGE;
    }
    bench_settings settings = {options};
    bool is_done = set_up(options, &settings) && run_cases(&settings, plan, results);
    skirl_device_release(settings.timed_device);
    skirl_device_release(settings.device);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_bench(const command_options *options) {
    size_t most = (size_t)BENCH_CASE_COUNT + options->operands.count;
    bench_plan plan = {calloc(most, sizeof *plan.cases)};
    bench_result *results = calloc(most, sizeof *results);
    bool has_room = (plan.cases && results) || fail("out of memory for the results");
    int status = has_room ? run_plan(options, &plan, results) : EXIT_FAILURE;
    free(results);
    free(plan.cases);
    return status;
}
