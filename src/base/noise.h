/* Curl noise (Bridson, Hourihan and Nordenstam 2007) on a lattice of unit cells.
 * noise_lanes.h and noise.wgsl are its twins. */
#ifndef SKL_BASE_NOISE_H
#define SKL_BASE_NOISE_H

#include "base/noise_shared.h"
#include "base/vector.h"

/* A vector potential and its derivative along each axis, in levels. */
typedef struct skl_potential {
    skirl_vec3 value, along_x, along_y, along_z;
} skl_potential;

skl_potential skl_noise_potential(skirl_vec3 place);

/* For the noise's own potential, it has a root mean square of 1. */
skirl_vec3 skl_curl_of(skl_potential potential);

/* The sum of `octaves`, each twice as fine and half as strong as the last. */
skirl_vec3 skl_curl_noise(skirl_vec3 place, uint32_t octaves);

/* The place nearest the origin that is a whole number of periods away. */
skirl_vec3 skl_wrap_place(skl_point place, double period);

#endif
