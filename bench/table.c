/* The results, as a Markdown table or as JSON. */
#include "bench.h"
#include "command/messages.h"

#include <inttypes.h>

#define CELL_BYTES 64
#define ROW_FORMAT "| %-40s | %9s | %13s | %14s | %-33s | %-30s | %7s |\n"

static const struct {
    const char *name;
    const char *symbol;
} units[] = {
    [UNIT_MILLISECONDS] = {"ms", " ms"},
    [UNIT_TIMES_AS_FAST] = {"times as fast", " x"},
    [UNIT_TIMES_AS_LONG] = {"times as long", " x"},
    [UNIT_BYTES] = {"bytes", " B"},
};

typedef struct table_cell {
    char text[CELL_BYTES];
} table_cell;

static table_cell figure(const char *label, double value, bench_unit unit) {
    table_cell cell;
    int decimals = value < 1 ? 3 : value < 10 ? 2 : 1;
    snprintf(cell.text, sizeof cell.text, "%s%s%.*f%s", label ? label : "", label ? ", " : "",
             decimals, value, units[unit].symbol);
    return cell;
}

/* Times on a software adapter say nothing of the targets. */
static bool is_comparable(const bench_settings *settings, const bench_case *of) {
    bool is_time = of->unit == UNIT_MILLISECONDS || of->unit == UNIT_TIMES_AS_LONG;
    return of->target > 0 &&
           (!is_time || of->is_on_cpu || (!is_software(settings) && settings->is_1080p));
}

static bool meets_target(const bench_result *result) {
    const bench_case *of = result->of;
    bool is_enough =
        of->unit == UNIT_TIMES_AS_FAST ? result->value >= of->target : result->value <= of->target;
    return is_enough && !result->is_flawed;
}

static void print_row(const bench_settings *settings, const bench_result *result) {
    const bench_case *of = result->of;
    table_cell particles;
    table_cell target = {""};
    table_cell peer = {""};
    table_cell psnr = {""};
    table_cell baseline = {""};
    table_cell value = figure(result->variant, result->value, of->unit);
    const char *verdict = meets_target(result) ? ", met" : ", missed";
    snprintf(particles.text, CELL_BYTES, "%" PRIu64, result->particles);
    if (of->target > 0) {
        snprintf(target.text, CELL_BYTES, "%g%s%s", of->target, units[of->unit].symbol,
                 is_comparable(settings, of) ? verdict : "");
    }
    if (result->baseline) {
        baseline = figure(result->baseline, result->baseline_value, result->baseline_unit);
    }
    if (of->peer) {
        snprintf(peer.text, CELL_BYTES, "%s, %g ms", of->peer, of->peer_milliseconds);
    }
    if (result->has_picture) {
        snprintf(psnr.text, CELL_BYTES, result->psnr < PSNR_OF_EQUALS_DB ? "%.1f dB" : "same",
                 result->psnr);
    }
    printf(ROW_FORMAT, of->title, particles.text, value.text, target.text, baseline.text, peer.text,
           psnr.text);
}

static void print_details(const bench_result *result) {
    if (result->details[0].key) {
        printf("\n`%s`:\n", result->of->name);
    }
    for (const bench_detail *detail = result->details; detail->key; detail++) {
        printf("    %-56s %10.6g\n", detail->title, detail->value);
    }
}

/* On a software adapter the case is smaller, and still too slow. */
static bool suits_game(const bench_settings *settings, const bench_result *result) {
    return !is_software(settings) && result->game_frame_milliseconds * result->of->game_fps <= 1000;
}

static void print_verdict(const bench_settings *settings, const bench_result *result) {
    const bench_case *of = result->of;
    printf("Can this machine run %uk fluid particles at %u fps? %s", of->count / 1000, of->game_fps,
           suits_game(settings, result) ? "Yes" : "No");
    if (is_software(settings)) {
        puts(": it has no GPU.");
    } else {
        printf(": stepping and drawing at %u x %u take %.2f ms of a frame's %.1f.\n",
               settings->width, settings->height, result->game_frame_milliseconds,
               1000.0 / of->game_fps);
    }
}

static void print_verdicts(const bench_settings *settings, const bench_result *results,
                           uint32_t count) {
    const char *gap = "\n";
    for (uint32_t i = 0; i < count; i++) {
        if (results[i].of->game_fps) {
            fputs(gap, stdout);
            print_verdict(settings, &results[i]);
            gap = "";
        }
    }
}

static void print_passes(const bench_result *result) {
    if (result->pass_count > 0) {
        printf("\nGPU time of the passes of `%s`, but for the draw in the host's own pass:\n",
               result->of->name);
    }
    for (uint32_t i = 0; i < result->pass_count; i++) {
        printf("    %-32s %8.3f ms\n", result->passes[i].name, 1000.0 * result->passes[i].seconds);
    }
}

void print_table(const bench_settings *settings, const bench_result *results, uint32_t count) {
    const skirl_device_info *adapter = &settings->adapter;
    printf("%s (%s, %s), %u x %u RGBA16F, %s back end at %s.\n", adapter->name,
           adapter->graphics_api, adapter->driver, settings->width, settings->height,
           skirl_backend_name(settings->world.backend), skirl_tier_name(settings->world.tier));
    if (is_software(settings)) {
        puts("This is a software adapter: the cases are smaller, and their times say nothing of a "
             "GPU's.");
    }
    putchar('\n');
    printf(ROW_FORMAT, "Case", "Particles", "Skirl", "Target", "Baseline, measured here",
           "Peer, quoted", "PSNR");
    printf(ROW_FORMAT, "---", "---:", "---:", "---:", "---", "---", "---:");
    for (uint32_t i = 0; i < count; i++) {
        print_row(settings, &results[i]);
    }
    puts("\nTargets and quoted figures are for an H100 at 1080p; the peers were not run here. An "
         "H100 has\nlittle raster hardware, so it flatters compute drawing. PSNR is against the "
         "raster path at\nfull resolution, and should be 45 dB or more.");
    for (uint32_t i = 0; i < count; i++) {
        print_details(&results[i]);
        print_passes(&results[i]);
    }
    print_verdicts(settings, results, count);
}

static json_t *figure_json(const char *name, double value, bench_unit unit) {
    return name ? json_pack("{ss sf ss}", "name", name, "value", value, "unit", units[unit].name)
                : json_null();
}

static json_t *details_json(const bench_result *result) {
    json_t *details = json_object();
    for (const bench_detail *detail = result->details; detail->key; detail++) {
        json_object_set_new(details, detail->key, json_real(detail->value));
    }
    return details;
}

static json_t *game_json(const bench_settings *settings, const bench_result *result) {
    return result->of->game_fps
               ? json_pack("{si sf sb}", "fps", (int)result->of->game_fps, "frame_ms",
                           result->game_frame_milliseconds, "met", suits_game(settings, result))
               : json_null();
}

static json_t *result_json(const bench_settings *settings, const bench_result *result) {
    const bench_case *of = result->of;
    json_t *passes = json_object();
    for (uint32_t i = 0; i < result->pass_count; i++) {
        json_object_set_new(passes, result->passes[i].name,
                            json_real(1000.0 * result->passes[i].seconds));
    }
    return json_pack(
        "{ss ss ss? sI sf ss sf so so so so so so so}", "name", of->name, "title", of->title,
        "kernel", result->variant, "particles", (json_int_t)result->particles, "value",
        result->value, "unit", units[of->unit].name, "target", of->target, "met",
        is_comparable(settings, of) ? json_boolean(meets_target(result)) : json_null(), "baseline",
        figure_json(result->baseline, result->baseline_value, result->baseline_unit), "quoted_peer",
        figure_json(of->peer, of->peer_milliseconds, UNIT_MILLISECONDS), "psnr_db",
        result->has_picture ? json_real(result->psnr) : json_null(), "details",
        details_json(result), "game", game_json(settings, result), "pass_ms", passes);
}

bool print_results_json(const bench_settings *settings, const bench_result *results,
                        uint32_t count) {
    json_t *cases = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(cases, result_json(settings, &results[i]));
    }
    return print_json(json_pack("{ss ss sb si si ss ss so}", "adapter", settings->adapter.name,
                                "graphics_api", settings->adapter.graphics_api, "software",
                                is_software(settings), "width", (int)settings->width, "height",
                                (int)settings->height, "backend",
                                skirl_backend_name(settings->world.backend), "tier",
                                skirl_tier_name(settings->world.tier), "cases", cases));
}
