/* Telling what has happened: to the user on the screen, and with --json to a script. */
#include "viewer.h"

#include <inttypes.h>

#define TOAST_SECONDS 2.0
#define READING_SECONDS_A_LETTER 0.05

void news_toast(scene_viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(viewer->toast, sizeof viewer->toast, format, arguments);
    va_end(arguments);
    viewer->toast_until =
        now_seconds() + TOAST_SECONDS + READING_SECONDS_A_LETTER * canvas_letters(viewer->toast);
    viewer->must_present = true;
}

void news_add(scene_viewer *viewer, const char *event, json_t *details) {
    if (viewer->news) {
        json_t *line = json_pack("{ss}", "event", event);
        json_object_update(line, details);
        json_array_append_new(viewer->news, line);
        viewer->must_present = true;
    }
    json_decref(details);
}

static json_t *describe_camera(const camera_rig *rig) {
    skirl_vec3 from = rig->camera.position;
    skirl_vec3 to = rig->camera.look_at;
    return json_pack("{s[fff] s[fff]}", "position", from.x, from.y, from.z, "look_at", to.x, to.y,
                     to.z);
}

static json_t *describe_passes(const frame_meters *meters) {
    json_t *passes = json_object();
    for (size_t i = 0; i < meters->pass_count; i++) {
        json_object_set_new(passes, meters->passes[i].name, json_real(meters->passes[i].seconds));
    }
    return passes;
}

/* A capture is too dear for a scene that is moving. */
static json_t *describe_hash(const scene_viewer *viewer) {
    skirl_world *world = viewer->playback.world;
    uint64_t hash = 0;
    bool has_hash =
        viewer->is_paused && !viewer->is_seeking && skirl_capture_request(world) == SKIRL_OK &&
        skirl_world_wait(world) == SKIRL_OK && skirl_capture_hash(world, &hash) == SKIRL_OK;
    return has_hash ? json_sprintf("%016" PRIx64, hash) : json_null();
}

static json_t *describe_state(const scene_viewer *viewer) {
    const scene_playback *playback = &viewer->playback;
    skirl_stats stats = stats_of(playback->world);
    return json_pack("{sf sb sf ss ss ss ss ss ss sI so so so}", "time", playback->time, "paused",
                     viewer->is_paused, "speed", viewer->speed, "backend",
                     skirl_backend_name(stats.backend), "tier", skirl_tier_name(stats.tier),
                     "quality", quality_names[playback->stage_desc.quality], "debug_view",
                     skirl_debug_view_name(playback->stage_desc.debug_view), "tool",
                     tool_names[viewer->tool], "effect", viewer->effect, "particles",
                     (json_int_t)stats.particles, "state_hash", describe_hash(viewer), "camera",
                     describe_camera(&viewer->rig), "passes", describe_passes(&viewer->meters));
}

void news_print(scene_viewer *viewer) {
    if (json_array_size(viewer->news) == 0) {
        return;
    }
    json_t *state = describe_state(viewer);
    for (size_t i = 0; i < json_array_size(viewer->news); i++) {
        json_t *line = json_incref(json_array_get(viewer->news, i));
        json_object_update(line, state);
        print_json(line);
    }
    fflush(stdout);
    json_decref(state);
    json_array_clear(viewer->news);
}
