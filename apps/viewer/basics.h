/* What all parts of the viewer use. */
#ifndef VIEWER_BASICS_H
#define VIEWER_BASICS_H

#include "command/messages.h"
#include "command/options.h"
#include "command/vectors.h"

#include <SDL3/SDL.h>

static inline double now_seconds(void) {
    return (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
}

static inline skirl_stats stats_of(skirl_world *world) {
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    return stats;
}

#endif
