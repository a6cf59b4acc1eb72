/* The game lends Skirl its device. Skirl then never submits or waits. */
#ifndef EXAMPLES_LEND_H
#define EXAMPLES_LEND_H

#include "engine.h"

static inline skirl_world *create_lent_world(const game_engine *engine, skirl_world_desc desc) {
    skirl_lend_desc lend = skirl_lend_defaults();
    lend.instance = engine->instance;
    lend.adapter = engine->adapter;
    lend.device = engine->device;
    skirl_error error;
    require(skirl_device_lend(&lend, &desc.device, &error) == SKIRL_OK, error.message);
    skirl_world *world = create_world(&desc);
    skirl_device_release(desc.device); /* The world has its own reference. */
    return world;
}

#endif
