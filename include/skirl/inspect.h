/* Skirl: looking at the particles themselves, for tools and tests.
 *
 * Request a capture, poll or wait until it has arrived, then query it as often as you like. It is
 * a copy: later steps do not change it, and it never feeds the simulation. */
#ifndef SKIRL_INSPECT_H
#define SKIRL_INSPECT_H

#include "skirl/base.h"

/* Captures the state after the last step. This allocates. */
SKIRL_API skirl_result skirl_capture_request(skirl_world *world);

/* SKIRL_PENDING until the capture has arrived. */
SKIRL_API skirl_result skirl_capture_poll(skirl_world *world);

/* Blocks until the GPU is idle, so that a requested capture, the stats and the events are all up
 * to date. Call it outside a frame. */
SKIRL_API skirl_result skirl_world_wait(skirl_world *world);

/* Zero handles select everything. An effect selects the pools of its parts, whoever filled them.
 * An instance selects what it emitted itself, without sub-emitters' children. A fluid or a body
 * selects its own particles, and is not combined with the others. */
typedef struct skirl_selection {
    skirl_effect effect;
    skirl_instance instance;
    skirl_fluid fluid;
    skirl_body body;
} skirl_selection;

typedef struct skirl_summary {
    size_t size; /* Set this to sizeof before the call. */
    uint64_t count;
    uint64_t spawned; /* All that were asked for, the dropped among them. */
    uint64_t dropped;
    double min[3], max[3], centre[3]; /* Of positions; zero if there are none. */
    double rms_speed;
} skirl_summary;

SKIRL_API skirl_result skirl_capture_summary(skirl_world *world, skirl_selection selection,
                                             skirl_summary *summary);

typedef struct skirl_particle {
    double position[3];
    skirl_vec3 velocity;
    float size; /* The diameter now. */
    skirl_color color;
    float age;
    float lifetime;
    uint32_t id;
    skirl_effect effect;
    skirl_instance instance;

    /* A fluid's particle has these, and no colour, age, lifetime, effect or instance. */
    skirl_fluid fluid;
    float density;  /* kg/m³ */
    float pressure; /* Pa */

    /* A body's particle has these and a density, and none of the others from `color` on. */
    skirl_body body;
    float mass;    /* kg */
    float wetness; /* Of cloth and rope, from 0 to 1. */
} skirl_particle;

/* Calls `visit` for each live particle, pool by pool, oldest first; then fluid by fluid and body by
 * body, by id. A body's ids count from 0. */
SKIRL_API skirl_result skirl_capture_visit(skirl_world *world, skirl_selection selection,
                                           void (*visit)(const skirl_particle *particle,
                                                         void *user),
                                           void *user);

/* A hash of every live particle's bits, whatever their order in memory. */
SKIRL_API skirl_result skirl_capture_hash(skirl_world *world, uint64_t *hash);

#endif
