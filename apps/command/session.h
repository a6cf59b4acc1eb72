/* A scene running in a world, as the command line asks for them. */
#ifndef APPS_SESSION_H
#define APPS_SESSION_H

#include "options.h"
#include "skirl/snapshot.h"

/* Of a video, a sequence or an export, if --time does not give its end. */
#define DEFAULT_LENGTH_SECONDS 5.0

typedef struct scene_session {
    skirl_scene *scene;
    skirl_world *world;
} scene_session;

/* NULL after printing why. */
skirl_world *session_create_world(const skirl_world_desc *desc);

/* Reads the scene and starts it. Close it even if this fails. */
bool session_open(scene_session *session, const command_options *options, bool draws);

/* The same, for a session that has its scene already. */
bool session_start(scene_session *session, const command_options *options, bool draws);

void session_close(scene_session *session);

/* Zero for an entry that is no fluid. */
skirl_fluid_stats session_fluid_stats(skirl_world *world, const skirl_scene_entry *entry);

skirl_stats session_stats(skirl_world *world);

/* The moment of a still or a summary: --time at the nearest tick, or else that of --from's
 * snapshot, or else 2 s. Ask this and the next before advancing. */
double session_moment(const scene_session *session, const command_options *options);

/* Those of --frames, or else those from now until --time, or for so many seconds. At least one. */
frame_range session_frames(const scene_session *session, const command_options *options,
                           double seconds);

/* Shows its progress, if it has far to go. */
bool session_advance(scene_session *session, double time);

/* Advances, and captures the world's particles and bodies. */
bool session_capture(scene_session *session, double time);

typedef struct session_snapshot {
    void *data; /* To be freed, even if saving fails. */
    size_t bytes;
} session_snapshot;

bool session_save(const scene_session *session, session_snapshot *snapshot);

#endif
