/* The fluids that the tests draw, and the optics that their pictures are held to. */
#ifndef TESTS_DRAW_FLUID_POOL_H
#define TESTS_DRAW_FLUID_POOL_H

#include "base/alloc.h"
#include "scenes.h"

/* The pool fills its tank's footprint, from y = -POOL_DEPTH up to y = 0. */
#define POOL_SIDE 4.0F
#define POOL_DEPTH 1.0F
#define POOL_PARTICLES 2000U
#define POOL_SPACING 0.2F
#define WATER_INDEX 1.333

/* Of white light, after a metre of the pool. It scatters none. */
#define POOL_LEFT ((skirl_color){0.3F, 0.6F, 0.9F, 1})
#define BLACK ((skirl_color){0, 0, 0, 1})

typedef struct test_pool {
    skirl_world *world;
    skirl_fluid fluid;
    skirl_fluid_look_desc look;
    test_shot shot;
} test_pool;

skirl_fluid_desc pool_desc(void);

/* With no light, it is seen from above and in front, by a host that gives its colour. */
test_pool pool_open_in(const skirl_world_desc *world, const skirl_fluid_desc *desc);
test_pool pool_open(const skirl_fluid_desc *desc);

/* The same over a chequered floor, with a pillar in it and a pole before it, in daylight. */
void pool_furnish(test_pool *pool);

void pool_close(const test_pool *pool);

/* With its look and its shot as they are now. Fails if any pixel is not finite. */
test_picture pool_take(const test_pool *pool);
skirl_color pool_middle(const test_pool *pool);

/* Looks at the origin from that far above the level, in degrees, and that far away. */
void pool_aim(test_pool *pool, double degrees, float metres);

/* Lights for a shot. */
void no_light(skirl_frame_desc *frame);
void white_sky(skirl_frame_desc *frame);
void white_ambient(skirl_frame_desc *frame);

/* Snell's and Fresnel's laws, for light that goes from index `from` to index `to`. */
double bent_cosine(double cosine, double from, double to);
double reflectance(double cosine, double from, double to);

/* Each file's tests. They return how many failed. */
int test_optics(void);
int test_outlines(void);
int test_order(void);
int test_smoke(void);
int test_hosts(void);
int test_calls(void);

#endif
