/* The clock and the vectors that all parts of the viewer use. */
#ifndef VIEWER_BASICS_H
#define VIEWER_BASICS_H

#include "command/messages.h"
#include "command/options.h"

#include <SDL3/SDL.h>
#include <math.h>

static inline double now_seconds(void) {
    return (double)SDL_GetTicksNS() / SDL_NS_PER_SECOND;
}

static inline skirl_vec3 add_scaled(skirl_vec3 a, skirl_vec3 b, float scale) {
    return (skirl_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline skirl_vec3 scaled(skirl_vec3 a, float scale) {
    return add_scaled((skirl_vec3){0}, a, scale);
}

static inline skirl_vec3 minus(skirl_vec3 a, skirl_vec3 b) {
    return add_scaled(a, b, -1);
}

static inline float dot(skirl_vec3 a, skirl_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float length_of(skirl_vec3 a) {
    return sqrtf(dot(a, a));
}

static inline skirl_stats stats_of(skirl_world *world) {
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    return stats;
}

#endif
