/* The game: missiles fly, and it tells Skirl where they are. Nothing here is about Direct3D. */
#ifndef MISSILES_H
#define MISSILES_H

#include <skirl/skirl.h>

#define TICK_RATE 60
#define MISSILES 9

typedef struct missile_flight {
    skirl_vec3 from, to;
    float arc;        /* Metres above the straight line, at half way. */
    uint32_t launch;  /* The tick, in each round. */
    uint32_t ticks;   /* How long it flies. */
    bool ribbon_only; /* An interceptor: it leaves a thin line, and bursts in the air. */
} missile_flight;

extern const missile_flight missile_flights[MISSILES];

/* Where it is, so many ticks after its launch. */
skirl_vec3 missile_position(const missile_flight *flight, uint32_t age);

typedef struct missile_game {
    skirl_world *world;
    skirl_effect rocket, streak, explosion, rubble;
    skirl_instance trails[MISSILES];
    uint64_t tick;
} missile_game;

/* Ends the program if `result` is a failure. */
void check(const skirl_world *world, skirl_result result);

missile_game missiles_start(void);

/* Runs the game's ticks up to a time since the start. */
void missiles_advance(missile_game *game, double seconds);

#endif
