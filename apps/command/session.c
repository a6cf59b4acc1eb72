#include "session.h"

#include "messages.h"
#include "progress.h"
#include "scene_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Simulated between two looks at the progress bar. */
#define STRIDE_SECONDS 1.0

#define DEFAULT_MOMENT_SECONDS 2.0
#define ROUNDING_SECONDS 1.0e-9

skirl_stats session_stats(skirl_world *world) {
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    return stats;
}

skirl_fluid_stats session_fluid_stats(skirl_world *world, const skirl_scene_entry *entry) {
    skirl_fluid_stats stats = {.size = sizeof stats};
    if (entry->selection.fluid.id) {
        (void)skirl_fluid_get_stats(world, entry->selection.fluid, &stats);
    }
    return stats;
}

static void note_fallbacks(skirl_world *world, const skirl_world_desc *desc) {
    skirl_stats stats = session_stats(world);
    if (desc->backend == SKIRL_BACKEND_GPU && stats.backend != desc->backend) {
        print_note("simulating on the CPU: %s", stats.backend_reason);
    }
    skirl_device_info adapter = {.size = sizeof adapter};
    skirl_device_get_info(skirl_world_device(world), &adapter);
    if (desc->draws && strstr(adapter.graphics_api, "OpenGL")) {
        print_note("WebGPU fell back to OpenGL, which may lack what drawing needs; install a "
                   "Vulkan driver, such as Debian's mesa-vulkan-drivers");
    }
}

skirl_world *session_create_world(const skirl_world_desc *desc) {
    skirl_world *world = NULL;
    skirl_error error;
    if (skirl_world_create(desc, &world, &error) != SKIRL_OK) {
        fail("%s", error.message);
        return NULL;
    }
    note_fallbacks(world, desc);
    return world;
}

bool session_open(scene_session *session, const command_options *options, bool draws) {
    *session = (scene_session){.scene = scene_file_read(options, NULL)};
    return session->scene && session_start(session, options, draws);
}

bool session_start(scene_session *session, const command_options *options, bool draws) {
    skirl_world_desc desc = options_world_desc(options);
    desc.draws = draws;
    session->world = session_create_world(&desc);
    if (!session->world) {
        return false;
    }
    const char *from = options->snapshot_from;
    skirl_result result = from ? skirl_snapshot_restore_file(session->world, session->scene, from)
                               : skirl_scene_start(session->scene, session->world);
    return result == SKIRL_OK || fail("%s: %s", from ? from : options->operands.items[0],
                                      skirl_world_error(session->world)->message);
}

/* What a fluid gave up, which no picture would explain. */
static void note_fluids(const scene_session *session) {
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(session->scene, i, &entry); i++) {
        skirl_fluid_stats stats = session_fluid_stats(session->world, &entry);
        if (stats.softened_ticks > 0) {
            print_note("the fluid \"%s\" was softened in %" PRIu64 " ticks, to keep within its "
                       "`max_substeps`",
                       entry.name, stats.softened_ticks);
        }
        if (stats.dropped > 0) {
            print_note("the fluid \"%s\" had no room for %" PRIu64
                       " poured particles, within its boundary and its `max_particles` of %u",
                       entry.name, stats.dropped, stats.max_particles);
        }
    }
}

static void note_bodies(skirl_world *world) {
    skirl_stats stats = session_stats(world);
    if (stats.contacts_dropped + stats.pairs_dropped > 0) {
        print_note("bodies were so crowded that %" PRIu64 " of their contacts were left out",
                   stats.contacts_dropped + stats.pairs_dropped);
    }
}

void session_close(scene_session *session) {
    progress_erase();
    note_fluids(session);
    if (session->world) {
        note_bodies(session->world);
    }
    skirl_world_destroy(session->world);
    skirl_scene_destroy(session->scene);
}

/* --time at the nearest tick, or else `by_default`. */
static double seconds_or(const command_options *options, double by_default) {
    double tick_rate = skirl_world_defaults().tick_rate;
    return options->seconds < 0 ? by_default : round(options->seconds * tick_rate) / tick_rate;
}

double session_moment(const scene_session *session, const command_options *options) {
    return seconds_or(options, options->snapshot_from ? skirl_scene_time(session->scene)
                                                      : DEFAULT_MOMENT_SECONDS);
}

frame_range session_frames(const scene_session *session, const command_options *options,
                           double seconds) {
    if (options_name_frames(options)) {
        return (frame_range){options->frames[0], options->frames[1]};
    }
    double now = skirl_scene_time(session->scene);
    double end = seconds_or(options, now + seconds);
    double first = fmax(ceil((fmin(now, end) - ROUNDING_SECONDS) * options->frame_rate), 0);
    return (frame_range){(uint32_t)first,
                         (uint32_t)fmax(round(end * options->frame_rate) - 1, first)};
}

bool session_advance(scene_session *session, double time) {
    double now = skirl_scene_time(session->scene);
    if (time < now - ROUNDING_SECONDS) {
        return fail("the snapshot is of %g s, so it cannot give %g s; --time and --frames count "
                    "from the scene's start",
                    now, time);
    }
    bool is_far = time - now > 2 * STRIDE_SECONDS;
    do {
        if (is_far) {
            progress_show("simulating", now / time);
        }
        now = fmin(now + STRIDE_SECONDS, time);
        if (!world_ok(session->world, skirl_scene_advance(session->scene, session->world, now))) {
            return false;
        }
    } while (now < time);
    return true;
}

bool session_capture(scene_session *session, double time) {
    skirl_world *world = session->world;
    return session_advance(session, time) && world_ok(world, skirl_capture_request(world)) &&
           world_ok(world, skirl_world_wait(world)) && world_ok(world, skirl_capture_poll(world));
}

bool session_save(const scene_session *session, session_snapshot *snapshot) {
    skirl_world *world = session->world;
    *snapshot = (session_snapshot){0};
    if (!world_ok(world, skirl_snapshot_save(world, session->scene, NULL, 0, &snapshot->bytes))) {
        return false;
    }
    snapshot->data = malloc(snapshot->bytes);
    return snapshot->data
               ? world_ok(world, skirl_snapshot_save(world, session->scene, snapshot->data,
                                                     snapshot->bytes, &snapshot->bytes))
               : fail("out of memory for a snapshot");
}
