/* A stage's sky, suns, air and film. Colours are linear, and their alpha is not used. */
#ifndef SKIRL_STAGE_ENVIRONMENT_H
#define SKIRL_STAGE_ENVIRONMENT_H

#include "skirl/lights.h"
#include "skirl/stage.h"

#define SKIRL_MAX_KEY_LIGHTS 12U

/* The defaults are a dim studio, which is what a scene that says nothing gets. */
typedef struct skirl_environment_desc {
    size_t size;
    skirl_color zenith, horizon; /* Of the sky. */
    skirl_color ground;          /* Where the eye looks below the horizon and meets nothing. */
    skirl_color city_glow;       /* Lights the horizon, and the clouds from below. Black */
    float clouds;                /* Cover, 0 to 1. 0 */
    float stars;                 /* 0 to 1. 0 */
    float moon; /* The size of a disc where the first sun's light comes from; 1 is 2° across. To 20.
                   0 */

    skirl_color ambient_color;
    float ambient_light;      /* From every side: 1 shows a white floor as 0.6. 0.35 */
    float ambient_from_below; /* As a share of that from above. 0 to 1. 0.4 */

    skirl_color haze_color;
    float haze_density; /* Per metre, to 1000. It thins with height above the camera. 0 */
    float beams;        /* How much lamps glow in the air, to 1000. 0 */

    float exposure; /* A factor, over 0 and up to 10,000. 1 */
    float bloom;    /* To 100. 1 */
    float vignette; /* How dark the corners get, 0 to 1. 0 */
} skirl_environment_desc;
SKIRL_DEFAULTS(skirl_environment)

/* Sets the colours, clouds and stars as a scene's `skybox` does: any name gives some sky. */
SKIRL_API skirl_result skirl_environment_set_sky(skirl_environment_desc *desc, const char *name);

/* Replaces the scenes' environments, and their ambient lights, from now on. NULL gives them back,
 * from the next scene shown. */
SKIRL_API skirl_result skirl_stage_set_environment(skirl_stage *stage,
                                                   const skirl_environment_desc *desc);

/* Replaces the stage's own few lights with a copy of these: suns, moons, and lamps that ask for a
 * shadow map. They are in metres with Y up. If any is directional, the scenes' directional lights
 * are left out. Other lamps belong in a group: see skirl/lights.h. */
SKIRL_API skirl_result skirl_stage_set_key_lights(skirl_stage *stage,
                                                  const skirl_light_desc *lights, uint32_t count);

#endif
