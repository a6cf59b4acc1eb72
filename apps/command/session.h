/* A scene running in a world, as the command line asks for them. */
#ifndef APPS_SESSION_H
#define APPS_SESSION_H

#include "options.h"

/* The moment of a still or a summary, if --time does not give one. */
#define DEFAULT_MOMENT_SECONDS 2.0

typedef struct scene_session {
    skirl_scene *scene;
    skirl_world *world;
    double time; /* Seconds since the start. */
} scene_session;

#define session_world_desc options_world_desc

/* NULL after printing why. */
skirl_world *session_create_world(const skirl_world_desc *desc);

/* Close it even if this fails. */
bool session_open(scene_session *session, const command_options *options, bool draws);
void session_close(scene_session *session);

/* Zero for an entry that is no fluid. */
skirl_fluid_stats session_fluid_stats(skirl_world *world, const skirl_scene_entry *entry);

skirl_stats session_stats(skirl_world *world);

/* --time, or else `by_default`, at the nearest tick. */
double session_seconds(const command_options *options, double by_default);

/* Shows its progress, if it has far to go. */
bool session_advance(scene_session *session, double time);

#endif
