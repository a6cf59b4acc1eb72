/* What the tests of bodies' drawing share. */
#ifndef TESTS_DRAW_BODY_TESTS_H
#define TESTS_DRAW_BODY_TESTS_H

#include "base/alloc.h"
#include "scenes.h"

/* Turns a cloth's grid to face +z. */
#define UPRIGHT ((skirl_quat){0.70710678F, 0, 0, 0.70710678F})

skirl_world *weightless_world(skirl_world_desc desc);

/* A coarse sheet of that size, facing the camera. */
skirl_body add_sheet(skirl_world *world, skirl_vec3 position, float width, float height);

/* One of each kind and form, side by side and moving, with a broken box among them. `units` are the
 * host's in a metre. */
enum { SHEET, ROPE, CHAIN, BALL, BOX, RUBBLE, SAND, WALKERS, BIRDS, TROUPE };
void add_troupe(skirl_world *world, float units, skirl_body bodies[TROUPE]);

/* These set what the solver would, in a world that simulates on the CPU. */
void tear_faces(skirl_world *world, skirl_body body, uint32_t count);
void soak(skirl_world *world, skirl_body body);

#endif
