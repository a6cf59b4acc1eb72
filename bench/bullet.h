/* The swinging sheet as Bullet's soft body. It is a module that `bench` loads when it needs it, so
 * that the command does not depend on Bullet. */
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include <stdint.h>

#define BULLET_MODULE "skirl_bench_bullet.so"
#define BULLET_SYMBOL "bench_bullet"

typedef struct bullet_sheet bullet_sheet;

typedef struct bullet_calls {
    bullet_sheet *(*create)(uint32_t side, uint32_t iterations);
    void (*tick)(bullet_sheet *sheet, float seconds, uint32_t substeps);
    void (*read)(const bullet_sheet *sheet, float *vertices);
    void (*destroy)(bullet_sheet *sheet);
} bullet_calls;

#endif
