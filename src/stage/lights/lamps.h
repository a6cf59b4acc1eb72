/* A scene's lamps, kept from one moment to the next. */
#ifndef SKL_STAGE_LIGHTS_LAMPS_H
#define SKL_STAGE_LIGHTS_LAMPS_H

#include "stage/lights/lights_shared.h"

/* Those that are not among the set's few `lamps`. */
typedef struct skl_lamp_roll {
    skl_light_source *sources; /* The still ones, then those that move or hide. */
    uint32_t count, capacity;
    uint32_t still_count;
    uint64_t still_version;
    float still_dimming;
    uint32_t *watched; /* The indices of the scene's lights that are taken anew each time. */
    uint32_t watched_count, watched_capacity;
    uint64_t scene_identity;
    float sunlight;       /* As an intensity. */
    float key_sunlight;   /* The host's, which replaces that... */
    bool has_key_sun;     /* ...if it has any directional light. */
    bool has_default_sun; /* The scene has no light. */
} skl_lamp_roll;

/* A camera stops down in daylight: otherwise a sun in lux would burn the picture out. */
static inline float skl_lamp_dimming(const skl_lamp_roll *roll) {
    const float brightest_sunlight = 1.5F;
    float sunlight = roll->has_key_sun ? roll->key_sunlight : roll->sunlight;
    return brightest_sunlight / skl_max(sunlight, brightest_sunlight);
}

#endif
