/* Bullet's fastest way to swing a sheet with no more than a given stretch. */
#ifndef BENCH_RIVAL_H
#define BENCH_RIVAL_H

#include "sheet.h"

#include <stdbool.h>

typedef struct rival_swing {
    uint32_t substeps, iterations;
    sheet_stretch stretch;
    double milliseconds; /* A tick. */
} rival_swing;

/* False if this build, or this machine, has no Bullet. */
bool rival_is_there(void);

/* Prints why it fails. */
bool rival_match(uint32_t side, uint32_t ticks, double mean_stretch, rival_swing *best);

#endif
