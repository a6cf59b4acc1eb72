/* What a renderer takes from a scene besides its objects: lights, environment and look. */
#ifndef SKL_SCENE_SETTING_H
#define SKL_SCENE_SETTING_H

#include "skirl/scene.h"

typedef enum skl_light_type {
    SKL_LIGHT_DIRECTIONAL,
    SKL_LIGHT_POINT,
    SKL_LIGHT_SPOT,
    SKL_LIGHT_AMBIENT
} skl_light_type;

typedef struct skl_scene_light {
    skl_light_type type;
    skirl_vec3 position;
    skirl_vec3 direction; /* The way that its light travels; a unit vector. */
    skirl_color color;
    float intensity; /* 1 gives a well-exposed picture. Lux and lumens are converted to this. */
    float range;     /* Metres; 0 if the scene does not say. */
    float angle;     /* A spot's half-angle. */
    float penumbra;  /* The share of that angle over which it fades. */
    bool cast_shadows;
} skl_scene_light;

/* A light where it is at the scene's current time. False past the last index. */
bool skl_scene_get_light(const skirl_scene *scene, uint32_t index, skl_scene_light *light);

/* The `environment` and `post_processing` blocks, merged in the order of the file. */
typedef struct skl_environment {
    skirl_vec3 gravity;
    skirl_color background; /* Its alpha is 0 if the scene does not say. */
    const char *skybox;     /* Any name, or NULL. */
    float ambient_light;    /* Negative if the scene does not say. */
    skirl_color ambient_color;
    bool shadows;
    bool has_fog;
    float fog_density;     /* 1/m */
    skirl_color fog_color; /* Its alpha is 0 if the scene does not say. */
    float exposure;        /* A factor. */
    bool has_bloom;
    float bloom_intensity; /* Negative if the scene does not say. */
    float vignette;        /* Negative if the scene does not say. */
} skl_environment;

const skl_environment *skl_scene_environment(const skirl_scene *scene);

/* A box round the visible objects and the effects, at time 0. */
void skl_scene_get_bounds(const skirl_scene *scene, skirl_vec3 *min, skirl_vec3 *max);

#endif
