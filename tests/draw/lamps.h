/* Lamps for the tests of a host's lights. */
#ifndef TESTS_DRAW_LAMPS_H
#define TESTS_DRAW_LAMPS_H

#include "scenes.h"

/* A shot's light: no sun or sky, and a white surface shows its lux. */
void only_lamps(skirl_frame_desc *frame);

/* A white point that reaches far enough not to fade. */
skirl_light_desc lamp_at(skirl_vec3 position, float candela);

skirl_lights add_lights(skirl_world *world, const skirl_light_desc *lights, uint32_t count);

#endif
