#include "lamps.h"

void only_lamps(skirl_frame_desc *frame) {
    frame->sun_color = frame->ambient_color = (skirl_color){0, 0, 0, 1};
    frame->value_per_nit = (float)SKL_PI;
}

skirl_light_desc lamp_at(skirl_vec3 position, float candela) {
    skirl_light_desc lamp = skirl_light_defaults();
    lamp.position = position;
    lamp.candela = candela;
    lamp.range = 1000;
    return lamp;
}

skirl_lights add_lights(skirl_world *world, const skirl_light_desc *lights, uint32_t count) {
    skirl_lights group = {0};
    assert_ok(world, skirl_lights_create(world, count, &group));
    assert_ok(world, skirl_lights_set(world, group, lights, count));
    return group;
}
