/* skirl sim */
#include "messages.h"
#include "output.h"
#include "ply.h"
#include "progress.h"
#include "session.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct world_state {
    double time;
    skirl_stats stats;
    char hash[17];
} world_state;

static bool write_frames(scene_session *session, const command_options *options,
                         frame_range frames) {
    for (uint32_t frame = frames.first; frame <= frames.last; frame++) {
        if (!session_capture(session, frame / options->frame_rate) ||
            !ply_write(options->ply_folder, frame, session)) {
            return false;
        }
        progress_show("writing", (frame + 1.0 - frames.first) / count_frames(frames));
    }
    return true;
}

/* The library's own call for a file would leave its temporary one behind after Ctrl-C. */
static bool write_snapshot(const scene_session *session, const char *path) {
    session_snapshot snapshot;
    FILE *file = session_save(session, &snapshot) ? output_open(path) : NULL;
    if (file) {
        fwrite(snapshot.data, 1, snapshot.bytes, file);
    }
    bool is_written = file && output_close(file, true);
    free(snapshot.data);
    return is_written;
}

static json_t *vector_json(const double *vector) {
    return json_pack("[fff]", vector[0], vector[1], vector[2]);
}

static json_t *corner_json(skirl_vec3 corner) {
    return vector_json((double[]){corner.x, corner.y, corner.z});
}

static json_t *fluid_json(const skirl_fluid_stats *stats) {
    json_t *fluid = json_pack(
        "{so so sf sf sf sf sf sf}", "boundary_min", corner_json(stats->boundary_min),
        "boundary_max", corner_json(stats->boundary_max), "cell_size", stats->cell_size, "spacing",
        stats->spacing, "particle_mass", stats->particle_mass, "bulk_modulus", stats->bulk_modulus,
        "viscosity", stats->viscosity, "top_speed", stats->top_speed);
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"max_particles", stats->max_particles},
        {"substeps", stats->substeps},
        {"total_substeps", stats->total_substeps},
        {"softened_ticks", stats->softened_ticks},
        {"drained", stats->drained},
        {"escaped", stats->escaped},
        {"faded", stats->faded},
        {"lost", stats->lost},
        {"wet_blocks", stats->wet_blocks},
        {"clamps", stats->clamps},
        {"saturations", stats->saturations},
        {"grid_overflows", stats->grid_overflows},
        {"bytes", stats->bytes},
    };
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        json_object_set_new(fluid, counts[i].name, json_integer((json_int_t)counts[i].value));
    }
    return fluid;
}

/* Summed over an object's instances. */
static json_t *body_json(skirl_world *world, const skirl_scene_entry *entry) {
    json_int_t pieces = 0;
    json_int_t constraints = 0;
    double mass = 0;
    for (uint32_t i = 0; i < entry->body_count; i++) {
        skirl_body_info info = {.size = sizeof info};
        (void)skirl_body_get_info(world, entry->bodies[i], &info);
        pieces += info.pieces;
        constraints += info.constraints;
        mass += info.mass;
    }
    return json_pack("{sI sI sI sf}", "bodies", (json_int_t)entry->body_count, "pieces", pieces,
                     "constraints", constraints, "mass", mass);
}

/* Where a rigid body is, and how many of its fragments are there instead. */
static json_t *rigid_json(skirl_world *world, skirl_body body) {
    skirl_body_info info = {.size = sizeof info};
    skirl_transform piece = {.size = sizeof piece};
    (void)skirl_body_get_info(world, body, &info);
    json_int_t fragments = 0;
    for (uint32_t i = info.pieces; i-- > 0;) {
        (void)skirl_rigid_get_transform(world, body, i, &piece);
        fragments += i > 0 && piece.scale > 0;
    }
    skirl_quat turn = piece.rotation;
    return json_pack("{so s[ffff] sb sb sI}", "position", corner_json(piece.position), "rotation",
                     turn.x, turn.y, turn.z, turn.w, "asleep", piece.is_asleep, "broken",
                     piece.scale == 0, "fragments", fragments);
}

static json_t *entry_json(skirl_world *world, const skirl_scene_entry *entry,
                          const skirl_summary *summary) {
    json_t *json =
        json_pack("{ss ss sI sI sI so so so sf}", "name", entry->name, "kind", entry->kind, "count",
                  (json_int_t)summary->count, "spawned", (json_int_t)summary->spawned, "dropped",
                  (json_int_t)summary->dropped, "min", vector_json(summary->min), "max",
                  vector_json(summary->max), "centre", vector_json(summary->centre), "rms_speed",
                  summary->rms_speed);
    if (entry->selection.fluid.id) {
        skirl_fluid_stats stats = session_fluid_stats(world, entry);
        json_object_update_new(json, fluid_json(&stats));
    }
    if (entry->body_count > 0) {
        json_object_update_new(json, body_json(world, entry));
    }
    if (entry->body_count == 1 && strcmp(entry->kind, "rigid") == 0) {
        json_object_update_new(json, rigid_json(world, entry->bodies[0]));
    }
    return json;
}

static void add_summary(skirl_summary *sum, const skirl_summary *part) {
    sum->spawned += part->spawned;
    sum->dropped += part->dropped;
    if (part->count == 0) {
        return;
    }
    double share = (double)part->count / (double)(sum->count + part->count);
    for (int axis = 0; axis < 3; axis++) {
        sum->min[axis] = sum->count ? fmin(sum->min[axis], part->min[axis]) : part->min[axis];
        sum->max[axis] = sum->count ? fmax(sum->max[axis], part->max[axis]) : part->max[axis];
        sum->centre[axis] += (part->centre[axis] - sum->centre[axis]) * share;
    }
    sum->rms_speed = hypot(sum->rms_speed * sqrt(1 - share), part->rms_speed * sqrt(share));
    sum->count += part->count;
}

static bool get_entry(const scene_session *session, uint32_t index, skirl_scene_entry *entry,
                      skirl_summary *summary, skirl_result *result) {
    *entry = (skirl_scene_entry){.size = sizeof *entry};
    *summary = (skirl_summary){.size = sizeof *summary};
    if (!skirl_scene_get_entry(session->scene, index, entry)) {
        return false;
    }
    *result = skirl_capture_summary(session->world, entry->selection, summary);
    for (uint32_t i = 1; i < entry->body_count && *result == SKIRL_OK; i++) {
        skirl_summary part = {.size = sizeof part};
        *result = skirl_capture_summary(session->world, (skirl_selection){.body = entry->bodies[i]},
                                        &part);
        add_summary(summary, &part);
    }
    return *result == SKIRL_OK;
}

static json_t *events_json(const skirl_stats *stats) {
    uint64_t impacts = stats->impacts + stats->body_impact_events;
    return json_pack("{sI sI sI sI sI sI}", "impact", (json_int_t)impacts, "death",
                     (json_int_t)stats->deaths, "body_impact",
                     (json_int_t)stats->body_impact_events, "slide",
                     (json_int_t)stats->slide_events, "tear", (json_int_t)stats->tear_events,
                     "break", (json_int_t)stats->break_events);
}

static json_t *solver_json(const skirl_stats *stats) {
    return json_pack(
        "{sI sI sI sI sI sI sI}", "particles", (json_int_t)stats->body_particles, "substeps",
        (json_int_t)stats->body_substeps, "bytes", (json_int_t)stats->body_bytes, "torn",
        (json_int_t)stats->tears, "clamps", (json_int_t)stats->body_clamps, "contacts_dropped",
        (json_int_t)stats->contacts_dropped, "pairs_dropped", (json_int_t)stats->pairs_dropped);
}

static bool print_as_json(const scene_session *session, const world_state *state) {
    json_t *objects = json_array();
    skirl_scene_entry entry;
    skirl_summary summary;
    skirl_result result = SKIRL_OK;
    for (uint32_t i = 0; objects && get_entry(session, i, &entry, &summary, &result); i++) {
        if (json_array_append_new(objects, entry_json(session->world, &entry, &summary)) != 0) {
            json_decref(objects);
            objects = NULL;
        }
    }
    if (!world_ok(session->world, result)) {
        json_decref(objects);
        return false;
    }
    const skirl_stats *stats = &state->stats;
    return print_json(json_pack("{sf ss ss ss so so so}", "time", state->time, "backend",
                                skirl_backend_name(stats->backend), "tier",
                                skirl_tier_name(stats->tier), "state_hash", state->hash, "objects",
                                objects, "events", events_json(stats), "bodies",
                                solver_json(stats)));
}

static void print_fluids(const scene_session *session) {
    const char *heading =
        " substeps  softened    clamps   drained   escaped     faded  cell, m  fluid\n";
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(session->scene, i, &entry); i++) {
        if (!entry.selection.fluid.id) {
            continue;
        }
        skirl_fluid_stats stats = session_fluid_stats(session->world, &entry);
        printf("%s%9u %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %9" PRIu64 " %8.3g  ",
               heading, stats.substeps, stats.softened_ticks, stats.clamps, stats.drained,
               stats.escaped, stats.faded, stats.cell_size);
        print_text(stdout, entry.name);
        putchar('\n');
        heading = "";
    }
}

static bool print_as_table(const scene_session *session, const world_state *state) {
    const skirl_stats *stats = &state->stats;
    printf("%g s on the %s back end at %s: %" PRIu64 " impacts, %" PRIu64 " deaths, state %s\n",
           state->time, skirl_backend_name(stats->backend), skirl_tier_name(stats->tier),
           stats->impacts, stats->deaths, state->hash);
    if (stats->bodies > 0) {
        printf("%u %s in %u substep%s: %" PRIu64 " impacts, %" PRIu64 " slides, %" PRIu64
               " tears, %" PRIu64 " breaks\n",
               stats->bodies, stats->bodies == 1 ? "body" : "bodies", stats->body_substeps,
               stats->body_substeps == 1 ? "" : "s", stats->body_impact_events, stats->slide_events,
               stats->tear_events, stats->break_events);
    }
    printf("%9s %10s %9s %9s  %-26s  %s\n", "count", "spawned", "dropped", "rms m/s", "centre",
           "name");
    skirl_scene_entry entry;
    skirl_summary summary;
    skirl_result result = SKIRL_OK;
    for (uint32_t i = 0; get_entry(session, i, &entry, &summary, &result); i++) {
        printf("%9" PRIu64 " %10" PRIu64 " %9" PRIu64 " %9.2f  %8.2f %8.2f %8.2f  ", summary.count,
               summary.spawned, summary.dropped, summary.rms_speed, summary.centre[0],
               summary.centre[1], summary.centre[2]);
        print_text(stdout, entry.name);
        putchar('\n');
    }
    print_fluids(session);
    return world_ok(session->world, result);
}

static bool summarise(scene_session *session, const command_options *options, double time) {
    uint64_t hash = 0;
    if (!session_capture(session, time) ||
        (options->snapshot_to && !write_snapshot(session, options->snapshot_to)) ||
        !world_ok(session->world, skirl_capture_hash(session->world, &hash))) {
        return false;
    }
    progress_erase();
    world_state state = {.time = time, .stats = session_stats(session->world)};
    snprintf(state.hash, sizeof state.hash, "%016" PRIx64, hash);
    return options->json ? print_as_json(session, &state) : print_as_table(session, &state);
}

static int simulate(scene_session *session, const command_options *options) {
    double time = session_moment(session, options);
    frame_range frames = session_frames(session, options, time - skirl_scene_time(session->scene));
    double last_frame_time = frames.last / options->frame_rate;
    if (options_name_frames(options) && options->seconds < 0) {
        time = last_frame_time;
    } else if (options->ply_folder && last_frame_time > time) {
        fail("--frames ends at %g s, which is past --time", last_frame_time);
        return EXIT_USAGE;
    }
    bool is_done = (!options->snapshot_to || output_prepare(options->snapshot_to)) &&
                   (!options->ply_folder || write_frames(session, options, frames)) &&
                   summarise(session, options, time);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_sim(const command_options *options) {
    if (options_name_frames(options) && !options->ply_folder) {
        fail("--frames chooses the files of --ply, which is not given");
        return EXIT_USAGE;
    }
    scene_session session;
    int status =
        session_open(&session, options, false) ? simulate(&session, options) : EXIT_FAILURE;
    session_close(&session);
    return status;
}
