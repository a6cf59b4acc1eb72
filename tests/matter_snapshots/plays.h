/* Games that make every call on bodies and fluids at set ticks, and snapshots of them. */
#ifndef TESTS_MATTER_SNAPSHOTS_PLAYS_H
#define TESTS_MATTER_SNAPSHOTS_PLAYS_H

#include "support/particles.h"

#define PLAY_TICKS 60U

/* It is rolled back by copying. */
typedef struct play {
    skirl_world *world;
    void (*script)(struct play *game);
    uint32_t tick;
    skirl_collider floor, hook;
    skirl_body cloth, load, ropes[2], passing, vase, sleeper, crowd;
    skirl_grab grab;
    skirl_reaction reaction;
    skirl_fluid pond, smoke;
    skirl_tap spout, drain;
} play;

/* Tearing, breaking, sleeping, hanging and jumping; bodies come and go. */
void dry_script(play *game);

/* Pouring, draining, floating and soaking; fluids and bodies come and go. */
void wet_script(play *game);

/* It makes the next tick's calls before it returns, so that a snapshot has some that wait. */
play play_start(const skirl_world_desc *desc, void (*script)(play *game));
void play_until(play *game, uint32_t tick);

/* saved.c */

/* The caller frees `data`. */
typedef struct saved {
    unsigned char *data;
    size_t bytes;
} saved;

/* By request and poll. */
saved save_world(skirl_world *world, const skirl_scene *scene);
void restore_world(skirl_world *world, skirl_scene *scene, saved snapshot);

/* An allocator that fails each allocation of a restore in turn. It starts as zeros. */
typedef struct trial {
    test_ledger ledger;
    long tries, passing, repeats;
    long lasting; /* Blocks that the latest try has left. */
} trial;
skirl_allocator trial_allocator(trial *attempt);

/* Each call fails the next one, until none is left. False once the restore has succeeded. */
bool restore_fails(skirl_world *world, saved snapshot, trial *attempt);

/* Of all that a host can see: particles, counts, forces, poses and looks. */
uint64_t play_outcome(const play *game);

#endif
