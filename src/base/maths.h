/* Functions whose last bit differs between C libraries, written out so that it does not here. */
#ifndef SKL_BASE_MATHS_H
#define SKL_BASE_MATHS_H

#include "base/vector.h"

/* Each is within 1e-14 of the true value, relatively for exp and log. Angles are in radians. */
double skl_sin(double angle);
double skl_cos(double angle);
double skl_exp(double power);
double skl_log(double value); /* value > 0 */

/* The cosine and sine of `turns` whole circles, from 0 to 1, within 1e-6. */
skl_vec2 skl_circle(float turns);

float skl_cube_root(float value); /* 0 to 1 */

/* IEEE half floats. Packing rounds toward zero, and takes 0 to 65504. */
uint32_t skl_pack_half(float value);
float skl_unpack_half(uint32_t bits);

#endif
